//! The program as it is built with `--no-default-features --features viewer`.
#![cfg(all(feature = "viewer", not(feature = "cli"), target_os = "linux"))]

/// What it says, with no display, as it gives up.
fn refusal(arguments: &[&str]) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_terrarium"));
    let run = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(arguments).assert().code(2);
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn a_scenario_gets_as_far_as_the_window() {
    for arguments in [&[][..], &["maze"]] {
        assert!(refusal(arguments).starts_with("error: there is no display"), "{arguments:?}");
    }
}

#[test]
fn commands_and_options_are_said_to_need_the_cli_feature() {
    for arguments in [&["run", "meadow"][..], &["list"], &["--help"], &["meadow", "--seed", "3"]] {
        assert!(refusal(arguments).contains("commands and options need the `cli` feature"), "{arguments:?}");
    }
}
