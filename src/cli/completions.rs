use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use crate::Scenario;

/// `clap_complete` offers a list of words or else files, and for fish no words. SCENARIO needs both.
pub(super) fn script(shell: Shell, program: Command) -> String {
    let is_scenario = |argument: &Arg| argument.get_id() == "scenario";
    let offer = |argument: Arg| {
        if is_scenario(&argument) {
            argument.value_parser(PossibleValuesParser::new(Scenario::built_in_names()))
        } else {
            argument
        }
    };
    let mut program = program.mut_args(offer).mut_subcommands(|command| command.mut_args(offer));
    let takers = program.get_subcommands().filter(|command| command.get_arguments().any(is_scenario));
    let takers = takers.map(Command::get_name).collect::<Vec<_>>().join(" ");
    let names = Scenario::built_in_names().collect::<Vec<_>>().join(" ");
    if shell == Shell::Zsh {
        // zsh would take a command's name for the scenario to watch, and never complete the command.
        let options = program.get_arguments().filter(|argument| !is_scenario(argument));
        program = Command::new("terrarium")
            .version(env!("CARGO_PKG_VERSION"))
            .args(options)
            .subcommands(program.get_subcommands());
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "terrarium", &mut script);
    let script = String::from_utf8_lossy(&script);
    match shell {
        Shell::Bash => {
            let completing = script.replace("complete -F _terrarium ", "complete -F _terrarium_and_files ");
            BASH_FILES.replace("NAMES", &names.replace(' ', "|")) + &completing
        }
        Shell::Zsh => {
            let scenarios = format!("compadd {names}; _files");
            let script = script.replace(&format!(":({names})'"), &format!(":{{{scenarios}}}'"));
            script.replace(":_terrarium_commands\"", &format!(":{{_terrarium_commands; {scenarios}}}\""))
        }
        Shell::Fish => format!(
            "{script}complete -c terrarium -n '__fish_terrarium_needs_command; \
             or __fish_terrarium_using_subcommand {takers}' -a '{names}'"
        ),
        _ => script.into_owned(),
    }
}

const BASH_FILES: &str = r#"_terrarium_and_files() {
    _terrarium "$@"
    if [[ " ${COMPREPLY[*]} " =~ \ (NAMES)\  ]]; then
        local file
        compopt -o filenames 2>/dev/null
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
    fi
}

"#;
