//! Replaces `script` in a build without Luau.

use std::sync::Arc;

use crate::behaviour::{Behaviour, WorldScript};
use crate::organism::Table;
use crate::scenario::Bundle;
use crate::{Error, ErrorKind};

fn no_luau<Never>() -> Result<Never, Error> {
    Err(Error::new(ErrorKind::Script, "this build has no Luau; turn on the crate's `luau` feature"))
}

pub(crate) fn compile(_: Bundle) -> Result<(Arc<dyn Behaviour>, Vec<String>), Error> {
    no_luau()
}

pub(crate) fn compile_for_world(_: Bundle) -> Result<(Arc<dyn WorldScript>, Vec<String>), Error> {
    no_luau()
}

pub(crate) fn declarations(_: Bundle) -> Result<Table, Error> {
    no_luau()
}

pub(crate) fn is_for_a_world(_: Bundle) -> bool {
    false
}
