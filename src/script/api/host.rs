//! `print`, `require`, `math.random` and unknown names, which depend on what the script is being run for.

use std::cell::RefCell;

use super::animal::AnimalRole;
use super::require::Modules;
use super::world_role::WorldRole;
use crate::behaviour::Printed;
use crate::script::arguments::Arguments;
use crate::script::failure::Failure;
use crate::script::sandbox::{self, Host};
use crate::script::source::ScriptSource;
use crate::script::vm::{Call, CallResult, Line, LuaRef, Native, Role};

pub const HOST: Host = Host {
    random: Native::new(random),
    print_line: Native::new(print_line),
    require: Native::new(require),
    unknown_name: Native::new(unknown_name),
};

/// The role of a script's top level.
pub struct LoadRole;

impl Role for LoadRole {
    type Context<'t> = LoadContext<'t>;
}

pub struct LoadContext<'f> {
    printed: RefCell<Printed>,
    modules: Modules<'f>,
    /// The last name that a module read as nil: its line, and the error that it would be elsewhere.
    unknown: RefCell<Option<(Line, String)>>,
}

impl<'f> LoadContext<'f> {
    pub fn new(source: &'f ScriptSource, top_levels: &[LuaRef]) -> Self {
        Self { printed: RefCell::default(), modules: Modules::new(source, top_levels), unknown: RefCell::default() }
    }

    /// The result of loading, with any error that the script caught but may not ignore, and a hint for an unknown name.
    pub fn finish<Loaded>(&self, loaded: Result<Loaded, Failure>) -> Result<Loaded, Failure> {
        self.modules.refusal().map_or(loaded, Err).map_err(|failure| match self.unknown.take() {
            Some((line, why)) if failure.line == Some(line) && failure.cause.contains("nil") => {
                Failure { cause: format!("{}: {why}", failure.cause), ..failure }
            }
            _ => failure,
        })
    }

    pub fn into_printed(self) -> Vec<String> {
        self.printed.into_inner().into_lines()
    }
}

fn require(call: &mut Call) -> CallResult {
    call.with_turn::<LoadRole, _>(|context| context.modules.require(call)).unwrap_or_else(|| {
        Err("require works only at file level; write `local name = require(\"./name\")` above the function".to_owned())
    })
}

/// An unknown name is nil while a module loads, since libraries test for optional ones, as in `bit or bit32`.
fn unknown_name(call: &mut Call) -> CallResult {
    let cause = Arguments::of(call, "a name").text(1)?.into_owned();
    let is_nil = call.with_turn::<LoadRole, _>(|context| {
        let is_nil = context.modules.is_running_one();
        context.unknown.replace(call.frame().line().filter(|_| is_nil).map(|line| (line, cause.clone())));
        is_nil
    });
    if is_nil == Some(true) { Ok(()) } else { Err(cause) }
}

fn print_line(call: &mut Call) -> CallResult {
    let line = Arguments::of(call, "print").text(1)?;
    call.with_turn::<LoadRole, _>(|context| context.printed.borrow_mut().add(&line));
    call.with_turn::<AnimalRole, _>(|turn| turn.senses.print(&line));
    call.with_turn::<WorldRole, _>(|turn| turn.with_world(|world| world.print(&line)));
    Ok(())
}

fn random(call: &mut Call) -> CallResult {
    sandbox::random(call, fractions(call, "math.random")?())
}

/// The turn's stream of numbers from 0 up to 1, for the function of this `name`.
#[inline]
pub(super) fn fractions(call: &Call, name: &str) -> Result<impl FnMut() -> f64, String> {
    if call.with_turn::<AnimalRole, _>(|_| ()).or_else(|| call.with_turn::<WorldRole, _>(|_| ())).is_none() {
        return Err(format!(
            "{name} is seeded anew for each turn, so it works only inside a function that the script returns"
        ));
    }
    let of_the_world = || call.with_turn::<WorldRole, _>(|turn| turn.with_world(|world| world.random()));
    Ok(move || call.with_turn::<AnimalRole, _>(|turn| turn.senses.random()).or_else(of_the_world).unwrap_or_default())
}
