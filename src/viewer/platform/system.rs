//! The kind of machine that this build is for.

#[cfg(not(target_family = "wasm"))]
pub(crate) use super::desktop::*;
#[cfg(target_family = "wasm")]
pub(crate) use super::web::*;
