use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::args::{ScenarioArgs, check_distinct, named_files, show_warnings};
use super::console::{all_of, say_beside, warn};
use super::queries::{RouteQuery, read_queries};
use super::route_picture;
use crate::files::{OutputFile, write_whole};
use crate::tooling::{
    LoneWalk, LoneWalker, MAX_COORDINATE, MAX_RADIUS, MIN_RADIUS, Navigation, Species, cost_map, species_named,
};
use crate::words::{clipped, quoted, same_key, unknown};
use crate::{Behaviours, Error, Point, Simulation, Terrain};

const EXAMPLES: &str = "\
Examples:
  terrarium route maze --from 30,30 --to 600,400 --svg way.svg
  terrarium route meadow --from 100,100 --to 1300,800 --radius 12 --navigation corners --json
  terrarium route crossing --species deer --from 100,450 --to 1200,300 --svg way.svg
  terrarium route migration --trails --from winter --to summer";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RouteArgs {
    /// The start; with --trails, a node's name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "to", required_unless_present = "queries")]
    from: Option<String>,
    /// The target; with --trails, a node's name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "from")]
    to: Option<String>,
    /// A file with a line of {"from": [x, y], "to": [x, y]} for each route, or a Moving AI .scen file
    #[arg(long, value_name = "F", conflicts_with_all = ["from", "to", "trails"])]
    queries: Option<PathBuf>,
    /// Walk as one of these does, with its radius, speed, navigation, pace and cost [default: 3 units a tick, at each ground's own pace]
    #[arg(long, value_name = "NAME", conflicts_with = "trails")]
    species: Option<String>,
    /// Half the side of the walker's body [default: the species', or 5]
    #[arg(long, value_name = "R", value_parser = radius, conflicts_with = "trails")]
    radius: Option<f64>,
    /// auto, corners, shortest or straight [default: the species', or auto]
    #[arg(long, value_name = "MODE", value_parser = mode, conflicts_with = "trails")]
    navigation: Option<Navigation>,
    /// Find the cheapest way along the trails
    #[arg(long)]
    trails: bool,
    #[command(flatten)]
    start: ScenarioArgs,
    /// Draw the terrain, its regions and the path
    #[arg(long, value_name = "F")]
    svg: Option<PathBuf>,
    /// Print a line of JSON for each route
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    status: &'static str,
    waypoint: Option<Point>,
    length: f64,
    path: &'a [Point],
    adjusted: bool,
    ticks: u64,
}

fn radius(text: &str) -> Result<f64, String> {
    let radius = text.trim().parse().ok().filter(|radius| (MIN_RADIUS..=MAX_RADIUS).contains(radius));
    radius.ok_or_else(|| format!("expected a number from {MIN_RADIUS} to {MAX_RADIUS}"))
}

fn mode(text: &str) -> Result<Navigation, String> {
    Navigation::ALL
        .into_iter()
        .find(|mode| same_key(text, mode.name()))
        .ok_or_else(|| unknown("mode", text, Navigation::ALL.map(Navigation::name)))
}

fn point(flag: &str, text: &str) -> Result<Point, Error> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.abs() <= MAX_COORDINATE);
    let pair = text
        .trim()
        .trim_matches(['[', ']', '(', ')'])
        .split_once(',')
        .and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
    pair.ok_or_else(|| {
        Error::refused(format!(
            "{flag}: expected a point such as 100,50 within {MAX_COORDINATE} of the origin, found {}",
            quoted(text)
        ))
    })
}

pub(super) fn route(args: &RouteArgs, behaviours: &Behaviours) -> Result<(), Error> {
    let simulation = args.start.origin().open_unpopulated(behaviours)?;
    show_warnings(&args.start.scenario, &simulation.scenario().warnings);
    check_distinct(named_files(&simulation).iter().chain([&args.start.scenario]).chain(&args.queries), &args.svg)?;
    // Only checked for now: Ctrl-C ends this command at once, and would leave a temporary file.
    let picture = args.svg.as_deref();
    picture.map(OutputFile::check).transpose()?;
    let (from, to) = (args.from.as_deref().unwrap_or_default(), args.to.as_deref().unwrap_or_default());
    let (lines, svg) = if args.trails {
        let (line, way) = along_trails(&simulation, from, to, args.json)?;
        (vec![line], picture.is_some().then(|| route_picture::of_trails(&simulation, &way)))
    } else {
        let queries = match &args.queries {
            Some(path) => read_queries(path, simulation.scenario())?,
            None if simulation.trails().position(from).is_some() && point("--from", from).is_err() => {
                return Err(Error::refused(format!("--from: {} is a trail node, so add --trails", quoted(from))));
            }
            None => vec![RouteQuery { from: point("--from", from)?, to: point("--to", to)? }],
        };
        let (terrain, walker) = walker(args, &simulation)?;
        let walks: Vec<LoneWalk> =
            queries.par_iter().map(|query| terrain.walk_alone(query.from, query.to, walker)).collect();
        let drawn = queries.iter().map(|query| query.to).zip(&walks);
        (
            walks.iter().map(|walk| describe(walk, args.json)).collect(),
            picture.is_some().then(|| route_picture::of_walks(&simulation, &terrain, walker.radius, drawn)),
        )
    };
    let drawn = picture.zip(svg).map_or(Ok(()), |(path, svg)| write_whole(path, svg.as_bytes()));
    let said = say_beside(args.svg.iter().filter(|_| !args.json), lines.join("\n"));
    if lines.iter().any(|line| line.ends_with('…')) {
        warn("note: a long way is cut short here; --json gives all of it");
    }
    all_of([drawn, said])
}

fn walker(args: &RouteArgs, simulation: &Simulation) -> Result<(Terrain, LoneWalker), Error> {
    let all = &simulation.scenario().species;
    let named = args.species.as_deref().map(|name| species_named(all, name)).transpose();
    let species = named.map_err(|cause| Error::refused(format!("--species: {cause}")))?.map(|index| &all[index]);
    let usual = species.map_or(LoneWalker::USUAL, Species::lone_walker);
    if let Some(species) = species.filter(|_| usual.speed == 0.0) {
        return Err(Error::refused(format!("--species: {} cannot move", quoted(&species.name))));
    }
    let (radius, mode) = (args.radius.unwrap_or(usual.radius), args.navigation.unwrap_or(usual.mode));
    let (ground, types) = (simulation.shared_ground(), &simulation.scenario().ground_types);
    Ok((cost_map(simulation.terrain(), ground, types, species), LoneWalker { radius, mode, ..usual }))
}

fn describe(walk: &LoneWalk, json: bool) -> String {
    let (status, length) = (walk.status.name(), walk.length());
    if json {
        let answer = RouteJson {
            status,
            waypoint: walk.waypoint,
            length,
            path: &walk.path,
            adjusted: walk.adjusted,
            ticks: walk.ticks,
        };
        return serde_json::to_string(&answer).expect("plain data always serialises");
    }
    let path: Vec<String> = walk.path.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
    let adjusted = if walk.adjusted { " (an end moved to where the body fits)" } else { "" };
    format!("{status} after {length:.1} units and {} ticks{adjusted}: {}", walk.ticks, clipped(&path.join(" > "), 600))
}

fn along_trails<'a>(
    simulation: &'a Simulation,
    from: &str,
    to: &str,
    json: bool,
) -> Result<(String, Vec<&'a str>), Error> {
    let trails = simulation.trails();
    if let Some((flag, name)) =
        [("--from", from), ("--to", to)].into_iter().find(|(_, name)| trails.position(name).is_none())
    {
        return Err(Error::refused(format!(
            "{flag}: {}",
            unknown("trail node", name, trails.nodes().map(|(name, _)| name))
        )));
    }
    let way = trails.cheapest(from, to);
    let line = match (&way, json) {
        (Some((cost, nodes)), true) => json!({ "status": "arrived", "cost": cost, "nodes": nodes }).to_string(),
        (None, true) => json!({ "status": "unreachable", "cost": null, "nodes": [] }).to_string(),
        (Some((cost, nodes)), false) => {
            format!("arrived at a cost of {cost:.1}: {}", clipped(&nodes.join(" > "), 10_000))
        }
        (None, false) => "unreachable: no links lead there".to_owned(),
    };
    Ok((line, way.map(|(_, nodes)| nodes).unwrap_or_default()))
}
