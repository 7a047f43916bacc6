//! `terrarium creature`, and the `--release` of other commands.

use std::path::PathBuf;

use super::args::{ScenarioArgs, check_distinct, named_files, whole};
use super::console::{say_beside, warn, warning};
use crate::files::OutputFile;
use crate::tooling::{MAX_ORGANISMS, lacks};
use crate::words::quoted;
use crate::{Behaviours, Creature, Edit, Error, Id, Simulation};

const USUAL_COUNT: u32 = 10;

const EXAMPLES: &str = "\
Examples:
  terrarium run origins --ticks 30000 --save late.save
  terrarium creature late.save --species rabbit --out rabbits.creature.json
  terrarium creature late.save --id 294 --name champion --out champion.creature.json
  terrarium run island --release champion.creature.json=10 --ticks 5000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("who").required(true))]
pub(super) struct CreatureArgs {
    #[command(flatten)]
    start: ScenarioArgs,
    /// Keep this species, with a sample of its living
    #[arg(long, value_name = "NAME", group = "who")]
    species: Option<String>,
    /// Keep this one organism
    #[arg(long, value_name = "N", group = "who", value_parser = whole(1, u64::MAX))]
    id: Option<u64>,
    /// The name that it arrives under [default: its species']
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The creature file to write, such as champion.creature.json
    #[arg(long, value_name = "F")]
    out: PathBuf,
}

pub(super) fn creature(args: &CreatureArgs, behaviours: &Behaviours) -> Result<(), Error> {
    if args.out.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("json")) {
        return Err(Error::refused("--out needs a name that ends in .json, such as champion.creature.json"));
    }
    let world = args.start.open(behaviours)?;
    check_distinct(named_files(&world).iter().chain([&args.start.scenario]), [&args.out])?;
    let creature = match args.id.and_then(Id::new) {
        Some(id) => Creature::of_organism(&world, id)?,
        None => Creature::of_species(&world, args.species.as_deref().unwrap_or_default())?,
    };
    let creature = args.name.as_ref().map_or(Ok(creature.clone()), |name| creature.renamed(name))?;
    OutputFile::create(&args.out)?.finish_with(creature.to_json().as_bytes())?;
    say_beside([&args.out], format!("Wrote {}: {}", args.out.display(), summary(&creature)))
}

pub(super) fn summary(creature: &Creature) -> String {
    let individuals = match creature.species().individuals.len() {
        0 => String::new(),
        1 => ", with one individual".to_owned(),
        count => format!(", with {count} individuals"),
    };
    format!("the {} {}{individuals}.", creature.species().kind.name(), quoted(creature.name()))
}

#[derive(clap::Args)]
pub(super) struct ReleaseFlags {
    /// First add N of a creature file or a script as a new species [default N: 10]; may be repeated
    #[arg(long, value_name = "FILE=N", value_parser = file_and_count)]
    release: Vec<(PathBuf, u32)>,
}

fn file_and_count(text: &str) -> Result<(PathBuf, u32), String> {
    match text.rsplit_once('=').filter(|_| !std::path::Path::new(text).is_file()) {
        Some((file, count)) => Ok((file.into(), whole(0, MAX_ORGANISMS as u32)(count)?)),
        None => Ok((text.into(), USUAL_COUNT)),
    }
}

impl ReleaseFlags {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.release.iter().map(|(path, _)| path)
    }

    pub fn apply(&self, world: &mut Simulation) -> Result<(), Error> {
        for (path, count) in &self.release {
            let creature = Creature::load(path)?;
            lacks(creature.name(), &creature.needs(world.scenario())).iter().for_each(|text| warn(warning(text)));
            let name = world.scenario().free_name(creature.name());
            let released = world.apply(&Edit::release(&creature, *count, None));
            released
                .map_err(|error| error.reworded(|text| format!("{} cannot be released: {text}", path.display())))?;
            if name != creature.name() {
                warn(format_args!("note: {} arrives as {}, since its name is taken", path.display(), quoted(&name)));
            }
        }
        Ok(())
    }
}
