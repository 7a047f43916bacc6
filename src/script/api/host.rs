//! `print`, `require` and `math.random`, which depend on what the script is being run for.

use std::cell::RefCell;

use super::animal::Animal;
use super::overseer::Overseer;
use super::require::Modules;
use crate::behaviour::Printed;
use crate::script::arguments::Arguments;
use crate::script::sandbox::{self, Host};
use crate::script::source::Source;
use crate::script::vm::{Answer, Call, Kept, Native, Role};

pub const HOST: Host =
    Host { random: Native::new(random), print_line: Native::new(print_line), require: Native::new(require) };

/// The role of a script's top level.
pub struct Loading;

impl Role for Loading {
    type Turn<'t> = FileLevel<'t>;
}

pub struct FileLevel<'f> {
    printed: RefCell<Printed>,
    modules: Modules<'f>,
}

impl<'f> FileLevel<'f> {
    pub fn new(source: &'f Source, top_levels: &[Kept]) -> Self {
        Self { printed: RefCell::default(), modules: Modules::new(source, top_levels) }
    }

    pub fn into_printed(self) -> Vec<String> {
        self.printed.into_inner().into_lines()
    }
}

fn require(call: &mut Call) -> Answer {
    call.with_turn::<Loading, _>(|file_level| file_level.modules.require(call)).unwrap_or_else(|| {
        Err("require works only at file level; write `local name = require(\"./name\")` above the function".to_owned())
    })
}

fn print_line(call: &mut Call) -> Answer {
    let line = Arguments::of(call, "print").words(1)?;
    call.with_turn::<Loading, _>(|file_level| file_level.printed.borrow_mut().add(&line));
    call.with_turn::<Animal, _>(|turn| turn.senses.print(&line));
    call.with_turn::<Overseer, _>(|turn| turn.with_world(|world| world.print(&line)));
    Ok(())
}

fn random(call: &mut Call) -> Answer {
    let of_the_world = || call.with_turn::<Overseer, _>(|turn| turn.with_world(|world| world.random()));
    let fraction = call.with_turn::<Animal, _>(|turn| turn.senses.random()).or_else(of_the_world).ok_or(
        "math.random is seeded anew for each turn, so it works only inside a function that the script returns",
    )?;
    sandbox::random(call, fraction)
}
