//! `print` and `math.random`, which depend on what the script is being run for.

use std::cell::RefCell;

use super::animal::Animal;
use crate::behaviour::Printed;
use crate::script::arguments::Arguments;
use crate::script::sandbox::{self, Host};
use crate::script::vm::{Answer, Call, Native, Role};

pub const HOST: Host = Host { random: Native::new(random), print_line: Native::new(print_line) };

/// The role of a script's top level.
pub struct Loading;

impl Role for Loading {
    type Turn<'t> = RefCell<Printed>;
}

fn print_line(call: &mut Call) -> Answer {
    let line = Arguments::of(call, "print").words(1)?;
    call.with_turn::<Loading, _>(|printed| printed.borrow_mut().add(&line));
    call.with_turn::<Animal, _>(|turn| turn.senses.print(&line));
    Ok(())
}

fn random(call: &mut Call) -> Answer {
    let fraction = call.with_turn::<Animal, _>(|turn| turn.senses.random()).ok_or(
        "math.random is seeded by the animal and the tick, so it works only inside the function that the script returns",
    )?;
    sandbox::random(call, fraction)
}
