//! One animal's call of its script: what it may read, and what it has decided so far.

use std::cell::Cell;

use super::convert::ToLuau;
use super::lazy_memory::{LazyMemory, MemoryRefs, MemoryUpdate};
use super::tables::{GeneTable, Params};
use crate::behaviour::{Effect, Intent, Senses};
use crate::organism::Table;

use crate::script::vm::{Call, CallResult, LuaRef, LuaValue, Native, Role, StackFrame};

/// The role of a script that thinks for an animal.
pub struct AnimalRole;

impl Role for AnimalRole {
    type Context<'t> = AnimalTurn<'t>;
}

impl AnimalRole {
    #[inline(always)]
    pub(super) fn with_turn(call: &Call, act: impl FnOnce(&AnimalTurn) -> CallResult) -> CallResult {
        call.with_turn::<Self, _>(act).unwrap_or_else(|| {
            Err("this needs an animal, so it works only inside the function that the script returns".to_owned())
        })
    }
}

/// The Luau objects that a machine reuses for every turn.
pub struct Objects {
    pub me: LuaRef,
    pub(super) trails: LuaRef,
    memory: MemoryRefs,
    genes: LuaRef,
    params: Params,
}

impl Objects {
    pub(super) fn new(frame: StackFrame, me: LuaRef, trails: LuaRef) -> Self {
        let fetch = Native::new(|call| AnimalRole::with_turn(call, |turn| turn.memory.fetch(call, turn.stored_memory)));
        let fill_in = Native::new(|call| {
            AnimalRole::with_turn(call, |turn| {
                turn.memory.fill_in(call.frame(), turn.stored_memory);
                Ok(())
            })
        });
        let memory = MemoryRefs::new(frame, fetch, fill_in);
        Self { me, trails, memory, genes: LuaRef::new(frame, LuaValue::Nil), params: Params::default() }
    }
}

pub struct AnimalTurn<'a> {
    pub(super) senses: &'a Senses<'a>,
    pub(super) objects: &'a Objects,
    pub(super) stored_memory: &'a Table,
    pub(super) memory: LazyMemory,
    /// Whether `objects.genes` holds this animal's genes, which are converted on first use.
    has_genes: Cell<bool>,
    intent: Cell<Intent>,
}

impl<'a> AnimalTurn<'a> {
    #[inline]
    pub fn new(senses: &'a Senses<'a>, stored_memory: &'a Table, objects: &'a Objects) -> Self {
        let memory = LazyMemory::at(objects.memory);
        Self { senses, objects, stored_memory, memory, has_genes: Cell::new(false), intent: Cell::default() }
    }

    /// The new memory, if the script has changed it.
    #[inline]
    pub fn changed_memory(&self, frame: StackFrame) -> Result<Option<MemoryUpdate>, String> {
        self.memory.changed(frame, self.stored_memory, "me.memory", self.senses.rules().memory_limit)
    }

    #[inline]
    pub fn into_intent(self) -> Intent {
        self.intent.into_inner()
    }

    #[inline]
    pub(super) fn memory_table(&self, frame: StackFrame) -> LuaRef {
        self.memory.open(frame, self.stored_memory)
    }

    #[inline]
    pub(super) fn params(&self, frame: StackFrame) -> LuaRef {
        let species = usize::from(self.senses.species_index());
        self.objects.params.get(frame, species, &self.senses.environment().niches[species].params)
    }

    pub(super) fn genes(&self, frame: StackFrame) -> LuaRef {
        if !self.has_genes.get() {
            self.objects.genes.set(frame, GeneTable(&self.senses.own_species().genes, self.senses.genes()).to_luau());
            self.has_genes.set(true);
        }
        self.objects.genes
    }

    /// Adds an effect to the intent. It is checked now, so that a fault has its line.
    #[inline]
    pub(super) fn add_effect(&self, effect: Effect) -> Result<LuaRef, String> {
        let mut intent = self.intent.take();
        let effects = intent.effects.get_or_insert_default();
        let added = effect.check(effects, self.senses).and_then(|()| effect.add_to(effects));
        self.intent.set(intent);
        added.map(|()| self.objects.me)
    }

    /// Changes the intent, and gives `me` back so that calls can be chained.
    #[inline]
    pub(super) fn intend(&self, change: impl FnOnce(Intent) -> Intent) -> LuaRef {
        // The placeholder owns nothing, so dropping it would only cost a call.
        std::mem::forget(self.intent.replace(change(self.intent.take())));
        self.objects.me
    }

    /// As [`Self::intend`], for a method with an argument.
    #[inline]
    pub(super) fn intend_with<Given>(&self, change: impl FnOnce(Intent, Given) -> Intent, args: Given) -> LuaRef {
        self.intend(|intent| change(intent, args))
    }
}
