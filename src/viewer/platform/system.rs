#[cfg(not(target_family = "wasm"))]
pub(crate) use super::desktop::*;
#[cfg(target_family = "wasm")]
pub(crate) use super::web::*;
