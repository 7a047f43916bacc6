/// How hard a walker looks for the quickest way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// For going after a body, which will not stay: only the ground nearby is searched.
    Hasty,
    Fair,
    Exact,
}

impl Care {
    /// How much slower than the quickest a plain way may be, and how many nodes a short trip is searched with.
    pub fn standards(self) -> (f64, f64) {
        match self {
            Self::Hasty => (1.1, 6.0),
            Self::Fair => (1.07, 10.0),
            Self::Exact => (1.015, 16.0),
        }
    }
}
