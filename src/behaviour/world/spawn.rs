use crate::organism::Table;

/// Options for an organism that the world's script places. The rest come from its species or are random.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Spawn {
    pub(super) age: Option<u64>,
    pub(super) memory: Table,
    pub(super) genes: Vec<(String, f64)>,
}

impl Spawn {
    /// An adult that remembers nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ticks since its birth, which decide its size too.
    pub fn age(self, ticks: u64) -> Self {
        Self { age: Some(ticks), ..self }
    }

    /// What it remembers at first.
    pub fn memory(self, memory: Table) -> Self {
        Self { memory, ..self }
    }

    /// Its value of one of its species' genes.
    pub fn gene(mut self, name: &str, value: f64) -> Self {
        self.genes.push((name.to_owned(), value));
        self
    }
}
