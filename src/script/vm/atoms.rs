//! Interned names, for look-ups that compare no text. Luau asks once for each string's number (its atom) and caches it.

use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// The names of every [`AtomMap`]. It never shrinks, so all machines agree.
static ATOMS: LazyLock<RwLock<FxHashMap<&[u8], i16>>> = LazyLock::new(RwLock::default);

/// A name that a script has used. Negative if it is in no map.
#[derive(Clone, Copy)]
pub struct Atom(pub(super) i32);

impl Atom {
    pub(super) const NONE: Self = Self(-1);

    pub(super) fn number_of(text: &[u8]) -> i16 {
        ATOMS.read().unwrap_or_else(PoisonError::into_inner).get(text).copied().unwrap_or(-1)
    }
}

/// A map keyed by atom. A machine finds only the names of maps that were made before its script ran.
pub struct AtomMap<Named>(Vec<Option<Named>>);

impl<Named: Copy> AtomMap<Named> {
    pub fn new(entries: impl IntoIterator<Item = (&'static str, Named)>) -> Self {
        let (mut atoms, mut by_atom) = (ATOMS.write().unwrap_or_else(PoisonError::into_inner), Vec::new());
        for (name, named) in entries {
            let unused = i16::try_from(atoms.len()).expect("there are few names");
            let atom = *atoms.entry(name.as_bytes()).or_insert(unused) as usize;
            by_atom.resize(by_atom.len().max(atom + 1), None);
            by_atom[atom] = Some(named);
        }
        Self(by_atom)
    }

    #[inline]
    pub fn get(&self, atom: Atom) -> Option<Named> {
        *self.0.get(atom.0 as usize)?
    }
}
