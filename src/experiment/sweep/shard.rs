use std::fmt;
use std::str::FromStr;

use super::MAX_RUNS;

/// Runs are dealt round-robin, to balance slow combinations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard {
    /// From 1.
    pub(super) number: usize,
    pub(super) count: usize,
}

impl Shard {
    pub(super) fn of(run: usize, count: usize) -> Self {
        Self { number: run % count + 1, count }
    }

    pub fn includes(self, run: usize) -> bool {
        Self::of(run, self.count) == self
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((_, count)) if count > MAX_RUNS => Err(format!("there may be at most {MAX_RUNS} shards")),
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected K/N with K from 1 to N, as in 1/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}
