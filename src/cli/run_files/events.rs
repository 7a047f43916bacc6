//! `--events`: a row for each placing, birth and death, and for each event that a script logs.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{CsvWriter, Dialect, cell};
use crate::{Error, Event, Id, Point, Simulation};

const HEADING: [&str; 11] =
    ["tick", "event", "detail", "id", "species", "other_id", "other_species", "x", "y", "amount", "mate_id"];

pub(super) struct EventsFile(CsvWriter);

struct EventRow<'a> {
    event: &'a str,
    detail: &'a str,
    who: Option<(Id, &'a str)>,
    other: Option<(Id, &'a str)>,
    at: Option<Point>,
    amount: Option<f64>,
    mate: Option<Id>,
}

impl<'a> EventRow<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        let plain = |event, id, species, at| Self {
            event,
            detail: "",
            who: Some((id, species)),
            other: None,
            at: Some(at),
            amount: None,
            mate: None,
        };
        // A script's event must not be mistaken for a built-in one.
        let logged = |name: &'a str| {
            if ["placed", "born", "died", "logged"].contains(&name) { ("logged", name) } else { (name, "") }
        };
        Some(match *event {
            Event::Placed { id, ref species, at } => plain("placed", id, species, at),
            Event::Born { id, ref species, at, parent, mate } => {
                Self { mate, other: Some((parent, species)), ..plain("born", id, species, at) }
            }
            Event::Died { id, ref species, at, ref cause_name, killer, ref killer_species, .. } => Self {
                detail: cause_name,
                other: killer.zip(killer_species.as_deref()),
                ..plain("died", id, species, at)
            },
            Event::Logged { id, ref species, at, ref name, other, ref other_species, amount } => {
                let (event, detail) = logged(name);
                Self { detail, other: other.zip(other_species.as_deref()), amount, ..plain(event, id, species, at) }
            }
            Event::WorldLogged { ref name, id, ref species, at, amount } => {
                let (event, detail) = logged(name);
                Self { event, detail, who: id.zip(species.as_deref()), other: None, at, amount, mate: None }
            }
            _ => return None,
        })
    }
}

impl EventsFile {
    pub fn create(path: &Path, dialect: Dialect) -> Result<Self, Error> {
        CsvWriter::create(path, dialect, HEADING).map(Self)
    }
}

impl RunFile for EventsFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let tick = simulation.tick().to_string();
        for EventRow { event, detail, who, other, at, amount, mate } in
            simulation.events().iter().filter_map(EventRow::of)
        {
            let [(id, species), (other_id, other_species)] =
                [who, other].map(|it| it.map(|(id, species)| (id.to_string(), species)).unwrap_or_default());
            let [x, y, amount] = [at.map(|at| at.x), at.map(|at| at.y), amount].map(cell);
            let mate = mate.map(|id| id.to_string()).unwrap_or_default();
            self.0.row([&tick, event, detail, &id, species, &other_id, other_species, &x, &y, &amount, &mate])?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Error> {
        self.0.finish()
    }
}
