use std::sync::{Arc, Mutex, PoisonError};

/// Lookup is a linear search.
const MAX_ENTRIES: usize = 1024;

#[derive(Debug)]
pub(super) struct LruCache<Key, Value> {
    capacity: usize,
    /// The most recently used is last.
    entries: Mutex<Vec<(Key, Arc<Value>)>>,
}

impl<Key: PartialEq, Value: Default> LruCache<Key, Value> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: Mutex::default() }
    }

    /// Holds as many values of `size` as fit in `budget`, but at least `min`.
    pub fn within(budget: usize, size: usize, min: usize) -> Self {
        Self::new((budget / size.max(1)).clamp(min, MAX_ENTRIES))
    }

    /// The value kept for `key`, or a fresh one. Callers fill it in outside the lock.
    pub fn get(&self, key: Key) -> Arc<Value> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let value =
            entries.iter().rposition(|(held, _)| *held == key).map(|at| entries.remove(at).1).unwrap_or_default();
        if entries.len() == self.capacity {
            entries.remove(0);
        }
        entries.push((key, Arc::clone(&value)));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_is_forgotten() {
        let cache = LruCache::<char, u8>::new(2);
        let (a, b) = (cache.get('a'), cache.get('b'));
        cache.get('a');
        cache.get('c');
        assert!(Arc::ptr_eq(&a, &cache.get('a')));
        assert!(!Arc::ptr_eq(&b, &cache.get('b')));
    }
}
