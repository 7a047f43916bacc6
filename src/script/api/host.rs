//! `print` and `math.random`, which depend on what the script is being run for.

use std::cell::RefCell;

use super::animal::Animal;
use crate::script::arguments::Arguments;
use crate::script::sandbox::{self, Host};
use crate::script::vm::{Answer, Call, Native, Role};
use crate::words::clipped;

/// Lines that a top level may print, and the characters in each.
const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 200;

pub const HOST: Host = Host { random: Native::new(random), print_line: Native::new(print_line) };

/// The role of a script's top level.
pub struct Loading;

impl Role for Loading {
    type Turn<'t> = RefCell<Printed>;
}

#[derive(Default)]
pub struct Printed {
    lines: Vec<String>,
    left_out: usize,
}

impl Printed {
    fn add(&mut self, line: &str) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(clipped(line, LONGEST_LINE).into_owned());
        } else {
            self.left_out += 1;
        }
    }

    pub fn into_lines(mut self) -> Vec<String> {
        self.lines.extend((self.left_out > 0).then(|| format!("… and {} more lines", self.left_out)));
        self.lines
    }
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
