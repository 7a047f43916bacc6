//! Gathers the rows that the world's script writes in one run, to be stored with its outcome.

use std::collections::BTreeMap;

use crate::experiment::outcome::StoredTable;
use crate::experiment::output_table::{RowSpool, new_rows};
use crate::{Error, Simulation};

const MAX_TABLES: usize = 100;
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct RunRows {
    spools: BTreeMap<String, RowSpool<Vec<u8>>>,
    bytes: usize,
}

impl RunRows {
    /// Call it at the start, and after every tick.
    pub fn record(&mut self, world: &Simulation) -> Result<(), Error> {
        for (name, values) in new_rows(world) {
            let spool = self.spools.entry(name.to_owned()).or_insert_with(|| RowSpool::new(Vec::new()));
            self.bytes += spool.add(name, world.tick(), values)?;
            if self.bytes > MAX_BYTES || self.spools.len() > MAX_TABLES {
                let limit = format!("{MAX_TABLES} tables, or of {} MB of rows", MAX_BYTES >> 20);
                return Err(Error::refused(format!(
                    "the world's script has passed the limit of {limit}, in one run of a sweep"
                )));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<BTreeMap<String, StoredTable>, Error> {
        let stored =
            |(columns, rows)| StoredTable { columns, rows: String::from_utf8(rows).expect("every cell is text") };
        self.spools.into_iter().map(|(name, spool)| Ok((name, stored(spool.finish()?)))).collect()
    }
}
