//! A tournament's folder: its tables, and each match as a scenario that the window can open.

use std::fs;
use std::path::{Path, PathBuf};

use super::{MatchResult, Pairing, Tournament};
use crate::Error;
use crate::experiment::{CsvWriter, Dialect, cell, rounded};
use crate::files::{OutputFile, create_numbered, file_error, make_folder, read_text};

const LEADERBOARD: (&str, &str) =
    ("leaderboard.csv", "diet,rank,entrant,score,low,high,matches,survived,faults,best_match,error");
const MATCHES: (&str, &str) =
    ("matches.csv", "match,seed,digest,entrant,diet,score,final,extinct_tick,births,deaths,faults,watch,condition");
const PAIRS: (&str, &str) =
    ("pairs.csv", "condition,entrant,rival,matches,score,rival_score,lead_low,lead_high,winner");
/// The first release wrote `matches.csv` without this column.
const ADDED_SINCE: &str = ",condition";

pub(crate) struct ReportFolder {
    folder: PathBuf,
    tables: &'static [(&'static str, &'static str)],
    matches: PathBuf,
    dialect: Dialect,
}

fn is_a_table(path: &Path, heading: &str) -> bool {
    let is_heading = |line: &str| line == heading || Some(line) == heading.strip_suffix(ADDED_SINCE);
    read_text(path).is_ok_and(|text| text.lines().next().is_some_and(is_heading))
}

impl ReportFolder {
    /// Replaces only an earlier tournament's tables. Matches get a new folder, so that earlier commands still work.
    pub fn create(folder: &Path, dialect: Dialect, has_pairs: bool) -> Result<Self, Error> {
        let tables: &[_] = if has_pairs { &[LEADERBOARD, MATCHES, PAIRS] } else { &[LEADERBOARD, MATCHES] };
        for &(name, heading) in tables {
            let path = folder.join(name);
            if path.exists() && !is_a_table(&path, heading) {
                return Err(file_error(&path, "this is not a table as a tournament left it; choose another --out"));
            }
        }
        make_folder(folder)?;
        tables.iter().try_for_each(|(name, _)| OutputFile::check(&folder.join(name)))?;
        let matches = create_numbered(&folder.join("matches"), |path| fs::create_dir(path))?.0;
        Ok(Self { folder: folder.to_owned(), tables, matches, dialect })
    }

    /// Entrants' names never appear in paths.
    pub fn match_path(&self, index: usize) -> PathBuf {
        self.matches.join(format!("{}.json", index + 1))
    }

    pub fn tables(&self) -> impl Iterator<Item = PathBuf> {
        self.tables.iter().map(|(name, _)| self.folder.join(name))
    }

    fn csv(&self, (name, heading): (&str, &str)) -> Result<CsvWriter, Error> {
        CsvWriter::create(&self.folder.join(name), self.dialect, heading.split(','))
    }

    pub fn write_leaderboard(&self, tournament: &Tournament, played: &[MatchResult]) -> Result<(), Error> {
        let mut csv = self.csv(LEADERBOARD)?;
        for division in tournament.divisions(played) {
            for standing in division.standings {
                let who = [division.diet.name().to_owned(), standing.rank.to_string(), standing.name.to_owned()];
                let scores = [standing.score, standing.low, standing.high].map(|score| rounded(score).to_string());
                let counts = [standing.matches, standing.survived].map(|count| count.to_string());
                let rest = [standing.faults.to_string(), (standing.best_match + 1).to_string(), String::new()];
                csv.row(who.into_iter().chain(scores).chain(counts).chain(rest))?;
            }
        }
        for broken in &tournament.entrants.broken {
            let error = broken.error.to_string();
            let cause = error.lines().next().unwrap_or_default();
            csv.row(["", "", &broken.name, "", "", "", "0", "", "", "", cause])?;
        }
        csv.finish()
    }

    pub fn write_matches(
        &self,
        tournament: &Tournament,
        played: &[MatchResult],
        watch: impl Fn(usize) -> String,
    ) -> Result<(), Error> {
        let mut csv = self.csv(MATCHES)?;
        for MatchResult { index, outcome } in played {
            for entrant in tournament.line_up(*index) {
                let tally = &outcome.species[&entrant.name];
                csv.row([
                    (index + 1).to_string(),
                    tournament.seed(*index).to_string(),
                    outcome.digest.clone(),
                    entrant.name.clone(),
                    entrant.diet.name().to_owned(),
                    tally.mean.to_string(),
                    tally.end.population.to_string(),
                    cell(tally.extinct_tick),
                    tally.births.to_string(),
                    tally.deaths.to_string(),
                    tally.faults.to_string(),
                    watch(*index),
                    tournament.condition(*index).name.to_owned(),
                ])?;
            }
        }
        csv.finish()
    }

    /// A stale table would be mistaken for this tournament's.
    pub fn remove_pairs(&self) -> Result<(), Error> {
        let path = self.folder.join(PAIRS.0);
        if is_a_table(&path, PAIRS.1) {
            fs::remove_file(&path).map_err(|cause| file_error(&path, cause))
        } else {
            Ok(())
        }
    }

    pub fn write_pairs(&self, pairings: &[Pairing]) -> Result<(), Error> {
        let mut csv = self.csv(PAIRS)?;
        let number = |value: f64| rounded(value).to_string();
        for pairing in pairings {
            let who = [pairing.condition, pairing.entrant, pairing.rival].map(String::from);
            let scores = [pairing.matches.to_string(), number(pairing.score), number(pairing.rival_score)];
            let lead = pairing.lead.map(|lead| lead.map(number)).unwrap_or_default();
            let winner = pairing.winner().unwrap_or_default().to_owned();
            csv.row(who.into_iter().chain(scores).chain(lead).chain([winner]))?;
        }
        csv.finish()
    }
}
