//! The window and the whole command line, with one more behaviour for scenarios to name:
//!
//! ```text
//! cargo run --example window -- meadow --set species.rabbit.behaviour=idler
//! cargo run --example window -- run meadow --set species.rabbit.behaviour=idler --ticks 1000
//! ```

use terrarium::Behaviours;

#[path = "common/idler.rs"]
mod idler;

fn main() -> std::process::ExitCode {
    terrarium::main(Behaviours::new().with("idler", idler::Idler))
}
