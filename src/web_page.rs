use std::process::ExitCode;

use crate::Behaviours;

/// The `terrarium` program in the page that `web/build` makes: the window, with `behaviours` for scenarios to name.
///
/// It opens what the page's address asks for, and returns at once. The page shows any error.
pub fn main(behaviours: Behaviours) -> ExitCode {
    crate::viewer::open_in_page(&behaviours);
    ExitCode::SUCCESS
}
