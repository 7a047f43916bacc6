//! Organisms from a CSV file, with a row for each.

use super::limits::{MAX_AGE, MAX_COORDINATE, MAX_LISTED};
use super::spec::{OrganismSpec, Spec};
use super::syntax::parse_number;
use super::tables::read_sheet;
use super::{Files, KeyPath, Problems, SCENARIO, key_path};
use crate::geometry::Point;
use crate::sheet::{Column, LineError, Row, Sheet};
use crate::words::{closest, find_name, quoted, same_key, unknown};
use crate::{Error, ErrorKind};

const REQUIRED: [&str; 3] = ["species", "x", "y"];
const HEADINGS: &str = "the columns are species, x, y, and any of age, memory.NAME and genes.NAME";
const MAX_CELLS: usize = 16_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Heading<'a> {
    Species,
    X,
    Y,
    Age,
    Memory(&'a str),
    Gene(&'a str),
}

impl Spec {
    /// Fills in its organisms, if they are in a file that has not been read.
    pub(super) fn read_organisms(&mut self, files: &mut Files, problems: &mut Problems) {
        let Some(file) = self.organisms.unread_file() else { return };
        match read_sheet(file, files, &mut problems.warnings, |text, warnings| organisms(text, self, warnings)) {
            Ok(organisms) => self.organisms.fill(organisms),
            Err(error) => problems.add_error(key_path!("organisms"), error),
        }
    }

    /// Reports a mistake under `key` of a listed organism, at its line if it came from a file.
    pub(crate) fn blame_organism(&self, index: usize, key: KeyPath, cause: String, problems: &mut Problems) {
        match self.organisms.place_of(index) {
            Some((file, line)) => {
                problems.add_error(key_path!("organisms"), Error::on_line(ErrorKind::Scenario, file, line, cause))
            }
            None => problems.add(KeyPath([key_path!("organisms", index).0, key.0].concat()), cause),
        }
    }
}

fn organisms(text: &str, spec: &Spec, warnings: &mut Vec<LineError>) -> Result<Vec<(usize, OrganismSpec)>, LineError> {
    let sheet = Sheet::parse(text, &REQUIRED, MAX_LISTED, warnings)?;
    let (line, mut columns) = (sheet.header.line, Vec::new());
    if let Some(missing) = REQUIRED.iter().find(|name| !sheet.header.cells().any(|cell| same_key(cell, name))) {
        return Err((line, format!("there is no column {}; {HEADINGS}", quoted(missing))));
    }
    for column in sheet.columns(MAX_CELLS, warnings)? {
        match heading(column.name).map_err(|cause| (line, cause))? {
            Some(heading) if columns.iter().any(|(earlier, _)| *earlier == heading) => {
                return Err((line, format!("two columns are headed {}; remove one of them", quoted(column.name))));
            }
            Some(heading) => columns.push((heading, column)),
            None => warnings.push((line, format!("the column {} is not used; {HEADINGS}", quoted(column.name)))),
        }
    }
    sheet.rows.iter().map(|row| Ok((row.line, organism(row, &columns, spec)?))).collect()
}

/// `None` for a note. A probable typo is an error, since it would be ignored.
fn heading(name: &str) -> Result<Option<Heading<'_>>, String> {
    let (start, rest) = name.split_once('.').map_or((name, ""), |(start, rest)| (start, rest.trim()));
    let starts = ["species", "x", "y", "age", "memory", "genes"];
    Ok(Some(match (find_name(start, starts.into_iter()), rest) {
        (Some(at @ ..4), "") => [Heading::Species, Heading::X, Heading::Y, Heading::Age][at],
        (Some(4), key) if !key.is_empty() => Heading::Memory(key),
        (Some(5), key) if !key.is_empty() => Heading::Gene(key),
        _ if closest(start, starts[3..].iter().copied()).is_some() => {
            return Err(format!("unknown column {}; {HEADINGS}", quoted(name)));
        }
        _ => return Ok(None),
    }))
}

fn organism(row: &Row, columns: &[(Heading, Column)], spec: &Spec) -> Result<OrganismSpec, LineError> {
    let mut organism = OrganismSpec::adult("", Point::ZERO);
    for (heading, column) in columns {
        let number = |min, max, is_whole| match column.number(row)? {
            Some(value) => parse_number(&value.to_string(), min, max, is_whole)
                .map(|_| Some(value))
                .map_err(|cause| column.error(row, cause)),
            None => Ok(None),
        };
        let coordinate = || {
            number(-MAX_COORDINATE, MAX_COORDINATE, false)?
                .ok_or_else(|| column.error(row, "there is no value".to_owned()))
        };
        match *heading {
            Heading::Species => {
                let (written, mut names) = (row.cell(column.at), spec.species.keys().map(String::as_str));
                let at = find_name(written, names.clone())
                    .ok_or_else(|| (row.line, unknown("species", written, names.clone())))?;
                organism.species = names.nth(at).unwrap_or_default().to_owned();
            }
            Heading::X => organism.at.x = coordinate()?,
            Heading::Y => organism.at.y = coordinate()?,
            Heading::Age => organism.age = number(0.0, MAX_AGE as f64, true)?.map(|age| age as u64),
            Heading::Gene(name) => organism.genes.extend(column.number(row)?.map(|value| (name.to_owned(), value))),
            Heading::Memory(name) => organism.memory.extend(column.value(row)?.map(|value| (name.to_owned(), value))),
        }
    }
    let kind = spec.species[&organism.species].kind;
    let remembers = || SCENARIO.keys_under("organisms").iter().any(|key| key.name == "memory" && key.applies_to(kind));
    if !organism.memory.is_empty() && !remembers() {
        return Err((row.line, format!("a {} has no memory; leave those cells empty", kind.name())));
    }
    Ok(organism)
}
