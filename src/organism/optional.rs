use serde::Serialize;
use serde::de::DeserializeOwned;

/// A component that only some organisms carry.
///
/// Write it in a file of its own, as `goal.rs` is, and give it a line in `simulation/persist/registry.rs`.
/// It is then saved and rewound, and hashed if that line says so.
pub(crate) trait OptionalComponent: hecs::Component + Clone {
    /// Its name in saves and in the digest, which never changes.
    const KEY: &str;
    /// Its form in a save, which later releases must still read. It must not be written as null.
    type Stored: Serialize + DeserializeOwned;

    fn stored(&self) -> Self::Stored;

    fn restored(stored: Self::Stored) -> Self;

    /// A generous estimate of what it holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}
