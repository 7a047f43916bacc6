/// How thoroughly a walker searches for the quickest path.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Precision {
    /// For following a body, which will move: only nearby ground is searched.
    Low,
    Medium,
    High,
}

impl Precision {
    /// The factor by which the shortest path may be slower than the quickest and still be taken, and the number of
    /// lattice nodes along the path in a local search.
    pub fn slack_and_nodes(self) -> (f64, f64) {
        match self {
            Self::Low => (1.1, 6.0),
            Self::Medium => (1.07, 10.0),
            Self::High => (1.015, 16.0),
        }
    }
}
