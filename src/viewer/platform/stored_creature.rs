use std::sync::Arc;

/// A creature file in the collection, which may be damaged or from a newer release.
#[derive(Clone, Debug, serde::Deserialize)]
pub(crate) struct StoredCreature {
    pub id: String,
    pub text: Arc<str>,
}
