use std::process::ExitCode;

fn main() -> ExitCode {
    terrarium::main(terrarium::Behaviours::new())
}
