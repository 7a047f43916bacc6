//! A tournament's folder: two tables, and each match as a scenario that the window can open.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Played, Tournament};
use crate::Error;
use crate::experiment::{Dialect, Spreadsheet, rounded};
use crate::files::{OutputFile, create_numbered, file_error, make_folder, read_text};

/// Each file's name and heading.
const LEADERBOARD: (&str, &str) =
    ("leaderboard.csv", "diet,rank,entrant,score,low,high,matches,survived,faults,best_match,error");
const MATCHES: (&str, &str) =
    ("matches.csv", "match,seed,digest,entrant,diet,score,final,extinct_tick,births,deaths,faults,watch");

pub(crate) struct Report {
    folder: PathBuf,
    matches: PathBuf,
    dialect: Dialect,
}

impl Report {
    /// An earlier tournament's tables will be replaced, and nothing else. The matches get a new
    /// folder each time, so that commands printed earlier still show what they did.
    pub fn create(folder: &Path, dialect: Dialect) -> Result<Self, Error> {
        for (name, heading) in [LEADERBOARD, MATCHES] {
            let path = folder.join(name);
            if path.exists() && !read_text(&path).is_ok_and(|text| text.lines().next() == Some(heading)) {
                return Err(file_error(&path, "this is not a table as a tournament left it; choose another --out"));
            }
        }
        make_folder(folder)?;
        [LEADERBOARD, MATCHES].iter().try_for_each(|(name, _)| OutputFile::check(&folder.join(name)))?;
        let matches = create_numbered(&folder.join("matches"), |path| fs::create_dir(path))?.0;
        Ok(Self { folder: folder.to_owned(), matches, dialect })
    }

    /// No entrant's name is part of it.
    pub fn match_path(&self, index: usize) -> PathBuf {
        self.matches.join(format!("{}.json", index + 1))
    }

    pub fn tables(&self) -> [PathBuf; 2] {
        [LEADERBOARD, MATCHES].map(|(name, _)| self.folder.join(name))
    }

    fn sheet(&self, (name, heading): (&str, &str)) -> Result<Spreadsheet, Error> {
        Spreadsheet::create(&self.folder.join(name), self.dialect, heading.split(','))
    }

    pub fn write_leaderboard(&self, tournament: &Tournament, played: &[Played]) -> Result<(), Error> {
        let mut sheet = self.sheet(LEADERBOARD)?;
        for division in tournament.divisions(played) {
            for standing in division.standings {
                let who = [division.diet.name().to_owned(), standing.rank.to_string(), standing.name.to_owned()];
                let scores = [standing.score, standing.low, standing.high].map(|score| rounded(score).to_string());
                let counts = [played.len(), standing.survived].map(|count| count.to_string());
                let rest = [standing.faults.to_string(), (standing.best_match + 1).to_string(), String::new()];
                sheet.row(who.into_iter().chain(scores).chain(counts).chain(rest))?;
            }
        }
        for broken in &tournament.entrants.broken {
            let error = broken.error.to_string();
            let cause = error.lines().next().unwrap_or_default();
            sheet.row(["", "", &broken.name, "", "", "", "0", "", "", "", cause])?;
        }
        sheet.finish()
    }

    /// `watch` gives the command that shows a match.
    pub fn write_matches(
        &self,
        tournament: &Tournament,
        played: &[Played],
        watch: impl Fn(usize) -> String,
    ) -> Result<(), Error> {
        let mut sheet = self.sheet(MATCHES)?;
        for Played { index, outcome } in played {
            for entrant in &tournament.entrants.playing {
                let tally = &outcome.species[&entrant.name];
                sheet.row([
                    (index + 1).to_string(),
                    tournament.seed(*index).to_string(),
                    outcome.digest.clone(),
                    entrant.name.clone(),
                    entrant.build.diet.name().to_owned(),
                    tally.mean.to_string(),
                    tally.end.population.to_string(),
                    tally.extinct_tick.map(|tick| tick.to_string()).unwrap_or_default(),
                    tally.births.to_string(),
                    tally.deaths.to_string(),
                    tally.faults.to_string(),
                    watch(*index),
                ])?;
            }
        }
        sheet.finish()
    }
}
