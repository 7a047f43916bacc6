//! Runs the benchmarks named on the command line, or all of them. A `.map` file, with its `.scen`
//! beside it, replaces the generated map.

mod arrivals;
mod cliffs;
mod comparison;
mod comparison_models;
mod crowds;
mod ecology;
mod evolution;
mod flocking;
mod grid_map;
mod ground;
mod measure;
mod mesa;
mod models;
mod outputs;
mod paths;
mod scaling;
mod spaces;
mod waypoints;

use std::path::Path;
use std::process::{Command, ExitCode};

type Outcome = Result<(), Box<dyn std::error::Error>>;

const NAMES: [&str; 16] = [
    "flocking",
    "ecology",
    "evolution",
    "comparison",
    "models",
    "spaces",
    "outputs",
    "ground",
    "crowds",
    "waypoints",
    "paths",
    "scaling",
    "memory",
    "origins-memory",
    "cliffs",
    "arrivals",
];

fn main() -> ExitCode {
    if std::env::var_os(outputs::AS_PROGRAM).is_some() {
        return terrarium::main(terrarium::Behaviours::new());
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Outcome {
    if let [flag, animals] = arguments
        && flag == scaling::ONE_SIZE
    {
        return scaling::one_size(animals.parse()?);
    }
    let (maps, names): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|word| word.ends_with(".map"));
    let [name] = names[..] else {
        // Memory that one benchmark has freed would hide what the next one takes.
        for name in if names.is_empty() { &NAMES[..] } else { &names } {
            if !Command::new(std::env::current_exe()?).arg(name).args(&maps).status()?.success() {
                return Err(format!("the benchmark {name} failed").into());
            }
        }
        return Ok(());
    };
    println!("\n## {name}");
    match name {
        "flocking" => flocking::run(),
        "ecology" => ecology::run(),
        "evolution" => evolution::run(),
        "comparison" => comparison::run(),
        "models" => models::run(),
        "spaces" => spaces::run(),
        "outputs" => outputs::run(),
        "ground" => ground::run(),
        "crowds" => crowds::run(),
        "waypoints" => waypoints::run(),
        "paths" => paths::run(maps.first().map(Path::new)),
        "scaling" => scaling::run(),
        "memory" => scaling::long_run("meadow"),
        "origins-memory" => scaling::long_run("origins"),
        "cliffs" => cliffs::run(),
        "arrivals" => arrivals::run(),
        _ => Err(format!("no benchmark is called {name}; the choices are {}", NAMES.join(", ")).into()),
    }
}
