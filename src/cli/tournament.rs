use std::path::PathBuf;

use super::args::{Excel, Threads, folder, whole};
use super::batch::Batch;
use super::console::{all_of, say, table, warn};
use super::shell::path_word;
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use crate::experiment::RunOutcome;
use crate::experiment::tournament::{
    Condition, Division, Entrants, MATCH_TICKS, MatchResult, Pairing, ReportFolder, Tournament,
};
use crate::{Behaviours, Error, Simulation};

const MAX_MATCHES: usize = 10_000;

const EXAMPLES: &str = r#"Examples:
  terrarium tournament class
  terrarium tournament ada.luau ben.luau --seeds 48 --ticks 6000 --out final
  terrarium tournament class --pairs --condition lean

An entrant's script ends by declaring its diet, herbivore or carnivore, and how it spends 100 points
on speed, sight, strength, camouflage, health and bite:
  return { diet = "herbivore", points = { speed = 60, sight = 40 }, think = think }"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TournamentArgs {
    /// Scripts, creature files, or folders of them
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<PathBuf>,
    /// How many matches, each on its own seed, or how many for each pair [default: 24, or enough to finish a round of starting places]
    #[arg(long, value_name = "N", value_parser = whole(2, MAX_MATCHES))]
    seeds: Option<usize>,
    /// The first match's seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many ticks a match lasts
    #[arg(long, value_name = "N", default_value_t = MATCH_TICKS)]
    ticks: u64,
    /// Play a round robin, two entrants of one diet at a time, and write pairs.csv too
    #[arg(long)]
    pairs: bool,
    /// Play only in this condition: lean, patchy or dangerous [default: each in turn]
    #[arg(long, value_name = "NAME", value_parser = Condition::named)]
    condition: Option<&'static Condition>,
    /// The folder for leaderboard.csv, matches.csv and the matches to watch
    #[arg(long, value_name = "DIR", default_value = "tournament", value_parser = folder())]
    out: PathBuf,
    #[command(flatten)]
    excel: Excel,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    strict: Strict,
}

pub(super) fn tournament(args: &TournamentArgs, behaviours: &Behaviours) -> Result<(), Error> {
    let entrants = Entrants::read(&args.entrants)?;
    entrants.broken.iter().for_each(|broken| warn(format_args!("{} cannot play: {}", broken.name, broken.error)));
    for entrant in &entrants.playing {
        entrant.note.iter().for_each(|note| warn(format_args!("note: {}: {note}", entrant.name)));
    }
    let mut tournament = Tournament::new(entrants, args.seed)?;
    if args.pairs {
        tournament = tournament.in_pairs()?;
    }
    if let Some(condition) = args.condition {
        tournament = tournament.only_in(condition);
    }
    let (seeds, round) = (args.seeds.unwrap_or(tournament.usual_seeds()), tournament.round());
    let matches = tournament.matches(seeds);
    if matches > MAX_MATCHES {
        let advice = "give fewer entrants or --seeds";
        return Err(Error::refused(format!("{matches} matches are more than the limit of {MAX_MATCHES}; {advice}")));
    }
    if !seeds.is_multiple_of(round) {
        warn(format_args!("note: starting places only even out when --seeds is a multiple of {round}"));
    }
    catch_stops();
    let report = ReportFolder::create(&args.out, args.excel.dialect(), args.pairs)?;
    (0..matches).try_for_each(|index| tournament.scenario(index)?.write(&report.match_path(index)))?;
    let played = args.threads.install(|| play(&tournament, matches, args, behaviours))?;
    report_stop(format_args!("after {} of {matches} matches", played.len()));
    if played.len() < tournament.matches(2) {
        warn("That is too few to rank, so no table was written.");
        return Ok(());
    }
    conclude(&tournament, &played, &report, args)
}

fn play(
    tournament: &Tournament,
    matches: usize,
    args: &TournamentArgs,
    behaviours: &Behaviours,
) -> Result<Vec<MatchResult>, Error> {
    let played = Batch::run(&Vec::from_iter(0..matches), "matches", |index, batch| {
        let mut simulation = Simulation::new(&tournament.scenario(index)?, behaviours)?;
        let listener =
            batch.listener(format!("match {}", index + 1), args.strict, |fault| tournament.entrants.locate(fault));
        let outcome = RunOutcome::of(&mut simulation, args.ticks, None, is_stopped, listener);
        let outcome = outcome.map_err(|error| error.reworded(|text| format!("{text}\nin match {}", index + 1)));
        Ok(outcome?.map(|outcome| MatchResult { index, outcome }))
    })?;
    Ok(played.into_iter().flatten().collect())
}

/// Prints the results and writes the tables. Each is attempted even if another fails.
fn conclude(
    tournament: &Tournament,
    played: &[MatchResult],
    report: &ReportFolder,
    args: &TournamentArgs,
) -> Result<(), Error> {
    let (ticks, pairings) = (args.ticks, args.pairs.then(|| tournament.pairings(played)));
    let watch = |index| format!("terrarium {} --seed {}", path_word(&report.match_path(index)), tournament.seed(index));
    let mut parts = vec![format!("{} matches of {ticks} ticks. The score is the mean population.", played.len())];
    let divisions = tournament.divisions(played);
    if let Some(pairings) = &pairings {
        parts.push("Each row's share of the pair's population, in %. + and - mark a clear win and loss.".to_owned());
        for division in &divisions {
            let by_condition = pairings.chunk_by(|a, b| a.condition == b.condition);
            parts.extend(by_condition.map(|pairings| cross_table(division, pairings)));
        }
    }
    parts.extend(divisions.iter().map(|division| leaderboard(division, watch)));
    let broken: Vec<&str> = tournament.entrants.broken.iter().map(|broken| broken.name.as_str()).collect();
    if !broken.is_empty() {
        parts.push(format!("Could not play: {}", broken.join(", ")));
    }
    all_of([
        say(parts.join("\n\n")),
        report.write_leaderboard(tournament, played),
        report.write_matches(tournament, played, watch),
        pairings.map_or_else(|| report.remove_pairs(), |pairings| report.write_pairs(&pairings)),
    ])?;
    let mut tables: Vec<String> = report.tables().map(|path| path.display().to_string()).collect();
    let (matches, others) = (tables.remove(1), tables.join(", "));
    say(format_args!(
        "\nAn entrant ranks below those whose intervals lie wholly above its own.\n\
         Wrote {others}, and {matches} with the command to watch each match."
    ))
}

/// `pairings` are those of one condition.
fn cross_table(division: &Division, pairings: &[Pairing]) -> String {
    let names = || division.standings.iter().map(|standing| standing.name);
    let cell = |entrant: &str, rival: &str| {
        let pairing = pairings.iter().find(|pairing| pairing.entrant == entrant && pairing.rival == rival)?;
        let mark = pairing.winner().map_or(' ', |winner| if winner == entrant { '+' } else { '-' });
        Some(format!("{:.0}{mark}", 100.0 * pairing.share()))
    };
    let mut rows = vec![[pairings[0].condition].into_iter().chain(names()).map(String::from).collect()];
    rows.extend(names().map(|entrant| {
        let cells = names().map(|rival| cell(entrant, rival).unwrap_or_default());
        [entrant.to_owned()].into_iter().chain(cells).collect()
    }));
    table(&rows, 1)
}

fn leaderboard(Division { diet, standings }: &Division, watch: impl Fn(usize) -> String) -> String {
    let heading = ["rank", diet.name(), "score", "95% interval", "survived", "faults"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for standing in standings {
        let is_shared = standings.iter().filter(|other| other.rank == standing.rank).count() > 1;
        rows.push(vec![
            format!("{}{}", standing.rank, if is_shared { "=" } else { "" }),
            standing.name.to_owned(),
            format!("{:.1}", standing.score),
            format!("{:.1} to {:.1}", standing.low, standing.high),
            format!("{}/{}", standing.survived, standing.matches),
            standing.faults.to_string(),
        ]);
    }
    let commands = standings.iter().map(|standing| watch(standing.best_match));
    let last_column = ["watch its best match".to_owned()].into_iter().chain(commands);
    let lines: Vec<String> =
        table(&rows, 2).lines().zip(last_column).map(|(line, last)| format!("{line}  {last}")).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use clap::Args;

    use super::*;

    #[test]
    fn the_help_names_the_conditions_that_there_are() {
        let help = TournamentArgs::augment_args(clap::Command::new("tournament")).render_help().to_string();
        let help = Vec::from_iter(help.split_whitespace()).join(" ").replace(" or ", ", ");
        let refusal = Condition::named("").err().unwrap();
        let (_, choices) = refusal.split_once("the choices are ").unwrap();
        assert!(help.contains(&format!("condition: {choices} [")), "{help}");
    }
}
