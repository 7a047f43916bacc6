use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::tooling::fault_identity;
use crate::{Event, Id, Simulation};

/// The limit is per species, so that one that prints a lot does not push out the rest.
const MAX_LINES: usize = 300;
const MAX_FAULTS: usize = 20;

pub(crate) struct ConsoleLine {
    pub tick: u64,
    /// The animal that printed it. `None` for the world's script, and for a script's top-level code.
    pub by: Option<Id>,
    pub text: String,
}

/// All the failures on one line.
#[derive(Clone, Debug)]
pub(crate) struct FaultGroup {
    identity: String,
    /// This and `animal` are from the first occurrence, from which the rest may follow.
    pub text: String,
    pub animal: Id,
    pub count: u64,
    pub first_tick: u64,
}

impl FaultGroup {
    /// Its file and line, if it has them.
    pub fn place(&self) -> Option<(&str, usize)> {
        let (file, line) = self.identity.rsplit_once(':')?;
        Some((file, line.parse().ok()?))
    }

    pub fn cause(&self) -> &str {
        self.text.split_once(": ").map_or(&self.text, |(_, cause)| cause)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Console {
    /// Oldest first, by species. Lines that no animal printed have the empty name.
    pub lines: BTreeMap<String, VecDeque<Arc<ConsoleLine>>>,
    pub faults: Vec<FaultGroup>,
}

impl Console {
    pub(super) fn new(world: &Simulation) -> Self {
        let mut console = Self::default();
        world.printed_at_load().for_each(|text| console.add("", ConsoleLine { tick: world.tick(), by: None, text }));
        console.record(world);
        console
    }

    /// Call once for each tick.
    pub(super) fn record(&mut self, world: &Simulation) {
        let (mut kept, mut counts) = (Vec::new(), BTreeMap::<&str, usize>::new());
        for event in world.events().iter().rev() {
            let (species, by, line) = match event {
                Event::Printed { id, species, line } => (&**species, Some(*id), line),
                Event::WorldPrinted { line } => ("", None, line),
                Event::Faulted { id, fault, .. } => {
                    self.count(fault, *id, world.tick());
                    continue;
                }
                _ => continue,
            };
            let count = counts.entry(species).or_default();
            *count += 1;
            kept.extend(
                (*count <= MAX_LINES).then(|| (species, ConsoleLine { tick: world.tick(), by, text: line.clone() })),
            );
        }
        kept.into_iter().rev().for_each(|(species, line)| self.add(species, line));
    }

    fn add(&mut self, species: &str, line: ConsoleLine) {
        let lines = self.lines.entry(species.to_owned()).or_default();
        lines.drain(..(lines.len() + 1).saturating_sub(MAX_LINES));
        lines.push_back(Arc::new(line));
    }

    fn count(&mut self, text: &str, animal: Id, tick: u64) {
        let (identity, has_room) = (fault_identity(text), self.faults.len() < MAX_FAULTS);
        match self.faults.iter_mut().find(|fault| fault.identity == identity) {
            Some(fault) => fault.count += 1,
            None if has_room => {
                self.faults.push(FaultGroup { identity, text: text.to_owned(), animal, count: 1, first_tick: tick })
            }
            None => {}
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.lines.values_mut().for_each(|lines| lines.retain(|line| line.tick <= tick));
        self.faults.retain(|fault| fault.first_tick <= tick);
    }
}
