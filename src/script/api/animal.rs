//! One animal's call of its script: what it may read, and what it has decided so far.

use std::cell::Cell;

use super::convert::ToLuau;
use super::open_memory::{MemoryPlace, OpenMemory, Rewritten};
use super::tables::{GeneTable, Params};
use crate::behaviour::{Effect, Intent, Senses};
use crate::organism::Table;

use crate::script::vm::{Answer, Call, Frame, Kept, Native, Role, Value};

/// The role of a script that thinks for an animal.
pub struct Animal;

impl Role for Animal {
    type Turn<'t> = Turn<'t>;
}

impl Animal {
    #[inline(always)]
    pub(super) fn with_turn(call: &Call, act: impl FnOnce(&Turn) -> Answer) -> Answer {
        call.with_turn::<Self, _>(act).unwrap_or_else(|| {
            Err("this needs an animal, so it works only inside the function that the script returns".to_owned())
        })
    }
}

/// What a machine gives to every turn.
pub struct Objects {
    pub me: Kept,
    pub(super) trails: Kept,
    memory: MemoryPlace,
    genes: Kept,
    params: Params,
}

impl Objects {
    pub(super) fn new(frame: Frame, me: Kept, trails: Kept) -> Self {
        let fetch = Native::new(|call| Animal::with_turn(call, |turn| turn.memory.fetch(call, turn.stored_memory)));
        let fill_in = Native::new(|call| {
            Animal::with_turn(call, |turn| {
                turn.memory.fill_in(call.frame(), turn.stored_memory);
                Ok(())
            })
        });
        let memory = MemoryPlace::new(frame, fetch, fill_in);
        Self { me, trails, memory, genes: Kept::new(frame, Value::Nil), params: Params::default() }
    }
}

pub struct Turn<'a> {
    pub(super) senses: &'a Senses<'a>,
    pub(super) objects: &'a Objects,
    pub(super) stored_memory: &'a Table,
    pub(super) memory: OpenMemory,
    /// They are converted once, if the script asks for them.
    has_genes: Cell<bool>,
    intent: Cell<Intent>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(senses: &'a Senses<'a>, stored_memory: &'a Table, objects: &'a Objects) -> Self {
        let memory = OpenMemory::at(objects.memory);
        Self { senses, objects, stored_memory, memory, has_genes: Cell::new(false), intent: Cell::default() }
    }

    /// The memory as the script has left it, unless that is as it was.
    #[inline]
    pub fn changed_memory(&self, frame: Frame) -> Result<Option<Rewritten>, String> {
        self.memory.changed(frame, self.stored_memory, "me.memory", self.senses.rules().memory_limit)
    }

    #[inline]
    pub fn into_intent(self) -> Intent {
        self.intent.into_inner()
    }

    #[inline]
    pub(super) fn open_memory(&self, frame: Frame) -> Kept {
        self.memory.open(frame, self.stored_memory)
    }

    #[inline]
    pub(super) fn params(&self, frame: Frame) -> Kept {
        let species = usize::from(self.senses.species_position());
        self.objects.params.get(frame, species, &self.senses.environment().niches[species].params)
    }

    pub(super) fn genes(&self, frame: Frame) -> Kept {
        if !self.has_genes.get() {
            self.objects.genes.set(frame, GeneTable(&self.senses.own_species().genes, self.senses.genes()).to_luau());
            self.has_genes.set(true);
        }
        self.objects.genes
    }

    /// Adds an effect to the intent. It is checked now, so that a fault has its line.
    #[inline]
    pub(super) fn affect(&self, effect: Effect) -> Result<Kept, String> {
        let mut intent = self.intent.take();
        let effects = intent.effects.get_or_insert_default();
        let added = effect.check(effects, self.senses).and_then(|()| effect.add_to(effects));
        self.intent.set(intent);
        added.map(|()| self.objects.me)
    }

    /// Changes the intent, and gives `me` back so that calls can be chained.
    #[inline]
    pub(super) fn intend(&self, change: impl FnOnce(Intent) -> Intent) -> Kept {
        // What stood in for it owns nothing, so dropping that would only cost a call.
        std::mem::forget(self.intent.replace(change(self.intent.take())));
        self.objects.me
    }

    /// As [`Self::intend`], for a method with an argument.
    #[inline]
    pub(super) fn intend_with<Given>(&self, change: impl FnOnce(Intent, Given) -> Intent, given: Given) -> Kept {
        self.intend(|intent| change(intent, given))
    }
}
