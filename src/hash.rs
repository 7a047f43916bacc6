//! Hashing state for the digest, alike on every platform and whatever the code calls its fields.

use xxhash_rust::xxh3::xxh3_64;

use crate::geometry::{Point, Rect};

/// State that lists its own values, in an order that is part of every digest.
pub(crate) trait HashState {
    fn hash_state(&self, hasher: &mut StateHasher);
}

/// Gathers values as bytes. A number is its little-endian bits, a flag is a byte, an option is a flag and
/// then any value, and text or a list is its length and then its parts.
#[derive(Default)]
pub(crate) struct StateHasher(Vec<u8>);

impl StateHasher {
    pub fn add(&mut self, state: impl HashState) {
        state.hash_state(self);
    }

    /// Returns the XXH3 hash of what was added, and resets.
    pub fn finish(&mut self) -> u64 {
        let hash = xxh3_64(&self.0);
        self.0.clear();
        hash
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {
        $(impl HashState for $number {
            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.0.extend(self.to_le_bytes());
            }
        })+
    };
}

// Not `usize`, whose width differs between platforms.
numbers!(u8, u16, u32, u64, i64, f32, f64);

macro_rules! tuples {
    ($(($($part:ident $at:tt),+))+) => {
        $(impl<$($part: HashState),+> HashState for ($($part,)+) {
            fn hash_state(&self, hasher: &mut StateHasher) {
                $(self.$at.hash_state(hasher);)+
            }
        })+
    };
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

impl HashState for () {
    fn hash_state(&self, _: &mut StateHasher) {}
}

impl HashState for bool {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(u8::from(*self));
    }
}

impl HashState for str {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.len() as u64);
        hasher.0.extend(self.as_bytes());
    }
}

impl<Item: HashState> HashState for [Item] {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.len() as u64);
        self.iter().for_each(|item| hasher.add(item));
    }
}

impl<Inner: HashState> HashState for Option<Inner> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.is_some());
        self.iter().for_each(|inner| hasher.add(inner));
    }
}

impl<Inner: HashState + ?Sized> HashState for &Inner {
    fn hash_state(&self, hasher: &mut StateHasher) {
        (**self).hash_state(hasher);
    }
}

impl HashState for Point {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add((self.x, self.y));
    }
}

impl HashState for Rect {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add((self.min, self.max));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(state: impl HashState) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.add(state);
        hasher.finish()
    }

    #[test]
    fn values_become_the_documented_bytes() {
        let bytes = [1, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, b'h', b'i', 0, 0, 0x80, 0x3f, 0];
        assert_eq!(hash((Some(2_u16), "hi", 1.0_f32, None::<u8>)), xxh3_64(&bytes));
    }
}
