//! A CSV file whose header is paths, and whose rows are the combinations to run.

use std::path::Path;

use super::{Axis, MAX_RUNS};
use crate::files::read_text;
use crate::sheet::{LineError, MAX_ABOVE, MAX_COLUMNS, Notation, Row, SEPARATORS, Sheet, rows};
use crate::tooling::{PathLookup, ValueType};
use crate::words::{quoted, same_key};
use crate::{Error, ErrorKind, Scenario};

/// How many words of a heading are matched against the scenario's keys.
const MAX_WORDS: usize = 12;

#[derive(Default)]
pub(super) struct DesignFile {
    pub axes: Vec<Axis>,
    /// By row, if it has a column of them.
    pub seeds: Vec<u64>,
    /// The columns that are not paths.
    pub notes: Vec<Axis>,
}

struct DesignColumn {
    at: usize,
    /// The canonical path, or a note's heading.
    name: String,
    /// `None` for a note.
    value_type: Option<ValueType>,
}

pub(super) fn read(path: &Path, scenario: &Scenario) -> Result<DesignFile, Error> {
    parse(&read_text(path)?, scenario).map_err(|(line, cause)| Error::on_line(ErrorKind::Scenario, path, line, cause))
}

fn parse(text: &str, scenario: &Scenario) -> Result<DesignFile, LineError> {
    let (separator, above) = find_header(text, scenario).ok_or((1, "the file is empty".to_owned()))?;
    check_has_one_header(text, separator, above, scenario)?;
    let sheet = Sheet::split(text, separator, above, MAX_RUNS)?;
    let Sheet { header, rows, .. } = &sheet;
    let columns = columns(header, scenario).map_err(|cause| (header.line, cause))?;
    if rows.is_empty() {
        return Err((header.line, format!("there must be from 1 to {MAX_RUNS} rows under this header")));
    }
    // A note would take in the second half of a number with a bare decimal comma.
    sheet.check_widths("path", separator == b',' && columns.iter().any(|column| column.value_type.is_none()))?;
    let numeric =
        columns.iter().filter(|column| column.value_type.is_some_and(|value_type| value_type != ValueType::Other));
    let cells = numeric.flat_map(|column| rows.iter().map(|row| row.cell(column.at)));
    let notation = Notation::of(cells, separator == b',');
    let (mut design, is_alone) = (DesignFile::default(), header.cells().len() == 1);
    for DesignColumn { at, name, value_type } in columns {
        let error = |row: &Row, cause| (row.line, format!("under {}: {cause}", quoted(&name)));
        let read = |row: &Row| match value_type {
            // R's write.table puts each row's number before it.
            Some(value_type) if is_alone && value_type != ValueType::Other && is_spaced(row.cell(at)) => {
                Err(error(row, format!("{} could be one value or two; write it without spaces", quoted(row.cell(at)))))
            }
            Some(value_type) => value(row.cell(at), value_type, &notation).map_err(|cause| error(row, cause)),
            None => Ok(row.cell(at).to_owned()),
        };
        let values: Vec<String> = rows.iter().map(read).collect::<Result<_, _>>()?;
        if value_type.is_none() {
            design.notes.push(Axis { path: name, values });
        } else if name != "seed" {
            design.axes.push(Axis { path: name, values });
        } else if design.seeds.is_empty() {
            for (row, seed) in rows.iter().zip(&values) {
                let cause = || format!("expected a whole number from 0, found {}", quoted(seed));
                design.seeds.push(seed.parse().map_err(|_| error(row, cause()))?);
            }
        } else {
            return Err((header.line, "there are two columns of seeds".to_owned()));
        }
    }
    Ok(design)
}

/// A table above the header would be taken for a title.
fn check_has_one_header(text: &str, separator: u8, above: usize, scenario: &Scenario) -> Result<(), LineError> {
    let mut lookup = PathLookup::of(scenario);
    let mut is_a_path = |cell: &str| is_dotted(cell) && lookup.check_is_read(cell).is_ok();
    match rows(text, separator).take(above).find(|row| row.cells().any(&mut is_a_path)) {
        Some(row) => {
            Err((row.line, "this looks like a header, and so does a later row; a design has only one".to_owned()))
        }
        None => Ok(()),
    }
}

fn is_spaced(cell: &str) -> bool {
    cell.split_once(' ').is_some_and(|(first, rest)| first.parse::<u64>().is_ok() && rest != "%")
}

/// The separator, and how many rows are above the header: the first row with the most paths, or else the most cells.
fn find_header(text: &str, scenario: &Scenario) -> Option<(u8, usize)> {
    let mut lookup = PathLookup::of(scenario);
    let mut candidates = Vec::new();
    for separator in SEPARATORS {
        for (above, row) in rows(text, separator).take(MAX_ABOVE).enumerate() {
            let cells = row.cells().take(MAX_COLUMNS + 1);
            let names = cells.clone().filter(|cell| cell.contains(char::is_alphabetic));
            let weight = |name: &str| match lookup.find(name) {
                _ if name.bytes().any(|byte| SEPARATORS.contains(&byte)) => usize::from(is_dotted(name)),
                Ok((_, ValueType::Unset)) => 2,
                Ok(_) => 3,
                Err(_) => usize::from(is_dotted(name)),
            };
            let (paths, named) = (names.clone().map(weight).sum::<usize>(), names.count());
            // With one column, a comma is part of a number.
            let separator = if cells.len() == 1 { b';' } else { separator };
            candidates.push(((paths, named, cells.len()), std::cmp::Reverse(above), separator));
        }
    }
    let best = candidates.into_iter().max_by_key(|&((paths, named, cells), above, _)| (paths, named, above, cells));
    best.map(|(_, above, separator)| (separator, above.0))
}

fn columns(header: &Row, scenario: &Scenario) -> Result<Vec<DesignColumn>, String> {
    let mut lookup = PathLookup::of(scenario);
    let named = header.cells().enumerate().filter(|(_, name)| !name.is_empty());
    let column = |(at, name): (usize, &str)| match heading(name, &mut lookup) {
        Ok((name, value_type)) => Ok(DesignColumn { at, name, value_type }),
        Err(cause) => Err(format!("the column {}: {cause}", quoted(name))),
    };
    let columns: Vec<DesignColumn> = named.map(column).collect::<Result<_, _>>()?;
    if columns.iter().all(|column| column.value_type.is_none()) {
        return Err("no column is headed by a path, such as species.fox.count".to_owned());
    }
    Ok(columns)
}

/// A path and its type, or a note's heading. A probable misspelt path is an error, since it would be ignored.
fn heading(name: &str, lookup: &mut PathLookup) -> Result<(String, Option<ValueType>), String> {
    if name.starts_with('#') || PathLookup::is_cosmetic(name) {
        return Ok((name.to_owned(), None));
    }
    let cause = match lookup.find(name).and_then(|found| lookup.check_is_read(name).map(|()| found)) {
        Ok((path, value_type)) => return Ok((path, Some(value_type))),
        Err(cause) => cause,
    };
    let spaced = name.split_whitespace().filter(|word| lookup.find(word.trim_matches('"')).is_ok() && is_dotted(word));
    if spaced.count() > 1 {
        return Err("the columns are separated by spaces; separate them by commas, as R's write.csv does".to_owned());
    } else if name.split_whitespace().next().is_some_and(is_dotted) {
        return Err(cause);
    } else if same_key(name, "ticks") {
        return Err("every run lasts for --ticks; begin the heading with # to keep it as a note".to_owned());
    }
    let words = name.split(|mark: char| !mark.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
    let before_unit = name.split(['(', '[']).next();
    match before_unit.into_iter().chain(words).take(MAX_WORDS).find_map(|word| lookup.resembling(word.trim())) {
        Some(path) => Err(format!("write {path} to vary that, or begin the heading with # to keep it as a note")),
        None => Ok((name.to_owned(), None)),
    }
}

/// Whether it has a dot inside a word, as `params.a` does and `No.` does not.
fn is_dotted(name: &str) -> bool {
    name.split('.').skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
}

fn value(cell: &str, value_type: ValueType, notation: &Notation) -> Result<String, String> {
    let flag = ["true", "false"].into_iter().find(|word| same_key(cell, word)).map(str::to_owned);
    let number = || notation.read(cell);
    match value_type {
        _ if cell.is_empty() => Err("the cell is empty".to_owned()),
        _ if cell.starts_with(['[', '{', '"']) => Ok(cell.to_owned()),
        ValueType::Number | ValueType::WholeNumber => {
            number()?.ok_or_else(|| format!("expected a number, found {}", quoted(cell)))
        }
        ValueType::Flag => flag.ok_or_else(|| format!("expected true or false, found {}", quoted(cell))),
        ValueType::Unset => Ok(number()?.or(flag).unwrap_or_else(|| cell.to_owned())),
        ValueType::Other => Ok(cell.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<String, LineError> {
        let world = r#"{ "world": { "width": 9, "height": 9 }, "params": { "r0": 1, "shy": false } }"#;
        let DesignFile { axes, seeds, notes } = parse(text, &Scenario::from_json(world).unwrap())?;
        let shown = |mark, axis: &Axis| format!("{}{mark}{} ", axis.path, axis.values.join("/"));
        let columns = axes.iter().map(|axis| shown('=', axis)).chain(notes.iter().map(|note| shown(':', note)));
        Ok(columns.chain(seeds.iter().map(|seed| format!("@{seed}"))).collect())
    }

    #[test]
    fn a_design_reads_the_same_however_it_was_saved() {
        for text in [
            "params.r0,params.shy\n0.5,true\n1500,false\n",
            "params.r0;params.shy\n0,5;TRUE\n1.500;FALSE\n;\n",
            "sep=;\nParams.R0;PARAMS.SHY;;\n\n50%;True;;\n1 500;False;;",
            "Trial 2, by params.r0\n\n\tparams.r0\tparams.shy\n\t0.50\ttrue\n\t1,500\tfalse\n",
            "\"\",\"params.r0\",\"params.shy\"\n\"1\",\"0,5\",TRUE\n\"2\",1.5E+03,FALSE\n",
            "params.r0 | params.shy\n0.5 | true\n1500 | false",
        ] {
            assert_eq!(parsed(text).as_deref(), Ok("params.r0=0.5/1500 params.shy=true/false "), "{text}");
        }
        assert_eq!(parsed("params.r0\n0,5\n2\n").unwrap(), "params.r0=0.5/2 ");
        assert_eq!(parsed("params.r0,name\n1.500,\"a, b\"").unwrap(), "params.r0=1.5 name:a, b ");
    }

    #[test]
    fn notes_are_kept_as_written_and_seeds_are_read() {
        let text = "No.;params.r0;Seed;Remarks;#r0 before\n007;1,5;9;first, 1.500;2\n8;2;18446744073709551615";
        let read = "params.r0=1.5/2 No.:007/8 Remarks:first, 1.500/ #r0 before:2/ @9@18446744073709551615";
        assert_eq!(parsed(text).unwrap(), read);
        assert_eq!(
            parsed("seed,Description,Why (e.g. luck)\n4,,\"a\nb\"").unwrap(),
            "Description: Why (e.g. luck):a\nb @4"
        );
        assert_eq!(parsed("id,seed\na,4\n").unwrap(), "id:a @4");
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, line, cause) in [
            ("\n\n", 1, "empty"),
            ("params.r0\n", 1, "rows under this header"),
            ("Title\n\nrules.sunlihgt,params.r0\n1,2", 3, "did you mean \"sunlight\""),
            ("r0,shy\n1,true", 1, "write params.r0"),
            ("params.r0,params.shy\n1,true\n\n\n2,\n", 5, "the cell is empty"),
            ("params.r0,params.shy\n0,5,true", 2, "no path above it"),
            ("params.r0;params.shy\n1.500;true", 2, "could be 1.5 or 1500"),
            ("params.r0,params.shy\n\"1,500\",true", 2, "could be 1500 or 1.5"),
            ("params.r0\tparams.shy\n1.500\ttrue\n2.000\ttrue", 2, "could be 1.5 or 1500"),
            ("params.r0|params.shy\n1.500|true", 2, "could be 1.5 or 1500"),
            ("params.r0\n2\n1.500", 3, "could be 1.5 or 1500"),
            ("Title\nparams.r0 (days)\n1", 2, "unknown param \"r0 (days)\""),
            ("params.r0 params.shy\n2 300", 1, "separated by spaces"),
            ("\"params.r0\" \"params.shy\"\n\"1\" 2 TRUE", 1, "separated by spaces"),
            ("\"params.r0\"\n\"1\" 100\n\"2\" 300", 2, "one value or two"),
            ("params.r0,Remarks\n1,\"open\n2,x\n", 2, "never closed"),
            ("params.r0\n1\nparams.r0,params.shy\n2,true", 1, "only one"),
            ("params.shy,Ticks\ntrue,100", 1, "--ticks"),
            ("params.shy,R0 (days)\ntrue,1", 1, "write params.r0"),
            ("params.shy,params_r0\ntrue,1", 1, "write params"),
            ("params.shy,sunlihgt\ntrue,1", 1, "write rules.sunlight"),
            ("params.shy,seeds\ntrue,1", 1, "write seed"),
            ("Remarks,id\nfirst,1", 1, "no column is headed by a path"),
            ("params.r0,Remarks\n0,5,", 2, "more cells than the header"),
            ("params.r0,seed\n1,2.5", 2, "expected a whole number"),
            ("params.r0,params.shy\nn/a,true", 2, "expected a number"),
            ("params.r0,params.shy\n1,WAHR", 2, "expected true or false"),
        ] {
            let error = parsed(text).unwrap_err();
            assert!(error.0 == line && error.1.contains(cause), "{text}: {error:?}");
        }
    }
}
