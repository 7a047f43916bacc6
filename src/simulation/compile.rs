//! A scenario's Luau scripts made ready to run, in a build that has Luau.

use std::sync::Arc;

use crate::behaviour::{Behaviour, WorldScript};
#[cfg(feature = "luau")]
use crate::scenario::Bundle;
use crate::scenario::Scenario;
#[cfg(feature = "luau")]
use crate::script::{Script, ScriptOfWorld};
use crate::{Error, ErrorKind};

/// A script, and what it printed at file level.
type Compiled<Mind> = Result<(Arc<Mind>, Vec<String>), Error>;

#[cfg(feature = "luau")]
pub(super) fn compile(name: &str, scenario: &Scenario) -> Compiled<dyn Behaviour> {
    let script = Script::new(bundle(name, scenario)?)?;
    let printed = script.printed_at_load().to_vec();
    Ok((Arc::new(script), printed))
}

#[cfg(feature = "luau")]
pub(super) fn compile_for_world(name: &str, scenario: &Scenario) -> Compiled<dyn WorldScript> {
    let (script, printed) = ScriptOfWorld::new(bundle(name, scenario)?)?;
    Ok((Arc::new(script), printed))
}

#[cfg(feature = "luau")]
fn bundle(name: &str, scenario: &Scenario) -> Result<Bundle, Error> {
    scenario
        .files
        .bundle(name)
        .ok_or_else(|| Error::new(ErrorKind::Script, format!("the script {name} has not been read")))
}

#[cfg(not(feature = "luau"))]
pub(super) fn compile(_name: &str, _scenario: &Scenario) -> Compiled<dyn Behaviour> {
    Err(no_luau())
}

#[cfg(not(feature = "luau"))]
pub(super) fn compile_for_world(_name: &str, _scenario: &Scenario) -> Compiled<dyn WorldScript> {
    Err(no_luau())
}

#[cfg(not(feature = "luau"))]
fn no_luau() -> Error {
    Error::new(ErrorKind::Script, "this build has no Luau; turn on the crate's `luau` feature")
}
