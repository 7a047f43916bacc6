//! One animal's call of its script: what it may read, and what it has decided so far.

use std::cell::Cell;

use super::memory;
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

use crate::script::vm::{self, Answer, Call, Frame, Kept, Lend, Role, Value};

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
    memory: Kept,
    /// A machine serves one species, so this is converted once.
    params: Cell<Option<Kept>>,
}

impl Objects {
    pub(super) fn new(frame: Frame, me: Kept, trails: Kept) -> Self {
        Self { me, trails, memory: Kept::new(frame, Value::Nil), params: Cell::new(None) }
    }
}

pub struct Turn<'a> {
    pub(super) senses: &'a Senses<'a>,
    pub(super) objects: &'a Objects,
    memory: &'a Table,
    /// Memory is converted only if the script asks for it.
    has_memory: Cell<bool>,
    intent: Cell<Intent>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(senses: &'a Senses<'a>, memory: &'a Table, objects: &'a Objects) -> Self {
        Self { senses, memory, objects, has_memory: Cell::new(false), intent: Cell::default() }
    }

    /// The memory as the script has left it, unless that is as it was.
    #[inline]
    pub fn changed_memory(&self, frame: Frame) -> Result<Option<Table>, String> {
        if !self.has_memory.get() {
            return Ok(None);
        }
        self.objects.memory.lend_table(frame, |table| {
            let read = || memory::read_memory(table, self.senses.rules().memory_limit);
            (!memory::holds(table, self.memory)).then(read).transpose()
        })
    }

    #[inline]
    pub fn into_intent(self) -> Intent {
        self.intent.into_inner()
    }

    #[inline]
    pub(super) fn memory(&self, frame: Frame) -> Kept {
        if !self.has_memory.get() {
            self.objects.memory.set(frame, memory::to_luau(self.memory, false));
            self.has_memory.set(true);
        }
        self.objects.memory
    }

    pub(super) fn replace_memory(&self, table: vm::Table) {
        self.objects.memory.set(table.frame(), table);
        self.has_memory.set(true);
    }

    pub(super) fn params(&self, frame: Frame) -> Kept {
        let convert = || Kept::new(frame, memory::to_luau(self.senses.params(), true));
        let params = self.objects.params.get().unwrap_or_else(convert);
        self.objects.params.set(Some(params));
        params
    }

    /// Changes the intent, and gives `me` back so that calls can be chained.
    #[inline]
    pub(super) fn intend(&self, change: impl FnOnce(Intent) -> Intent) -> Kept {
        self.intent.set(change(self.intent.take()));
        self.objects.me
    }

    /// As [`Self::intend`], for a method with an argument.
    #[inline]
    pub(super) fn intend_with<Given>(&self, change: impl FnOnce(Intent, Given) -> Intent, given: Given) -> Kept {
        self.intend(|intent| change(intent, given))
    }
}
