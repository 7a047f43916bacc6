//! A CSV file whose header is paths, and whose rows are the combinations to run.

use std::path::Path;

use super::sheet_numbers::Notation;
use super::{Axis, MOST_RUNS};
use crate::files::read_text;
use crate::scenario::{Holds, Places};
use crate::words::{quoted, same_key};
use crate::{Error, ErrorKind, Scenario};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that are not empty.
const MOST_ABOVE: usize = 30;
const MOST_COLUMNS: usize = 1000;

/// A mistake, with its line.
type Mistake = (usize, String);

struct Row {
    line: usize,
    cells: Vec<String>,
}

struct Column {
    at: usize,
    path: String,
    holds: Holds,
}

pub(super) fn read(path: &Path, scenario: &Scenario) -> Result<Vec<Axis>, Error> {
    parse(&read_text(path)?, scenario).map_err(|(line, cause)| Error::on_line(ErrorKind::Scenario, path, line, cause))
}

fn parse(text: &str, scenario: &Scenario) -> Result<Vec<Axis>, Mistake> {
    let (separator, above) = find_header(text, scenario).ok_or((1, "the file is empty".to_owned()))?;
    let mut rows = rows(text, separator).skip(above);
    let header = rows.next().ok_or((1, "the file is empty".to_owned()))?;
    let columns = columns(&header, scenario).map_err(|cause| (header.line, cause))?;
    let rows: Vec<Row> = rows.take(MOST_RUNS + 1).collect();
    if !(1..=MOST_RUNS).contains(&rows.len()) {
        return Err((header.line, format!("there must be from 1 to {MOST_RUNS} rows under this header")));
    }
    let numeric = columns.iter().filter(|column| column.holds != Holds::Other);
    let cells = numeric.flat_map(|column| rows.iter().filter_map(|row| row.cells.get(column.at)));
    let is_open =
        |row: &Row| separator == b';' && columns.len() > 1 || row.cells.iter().any(|cell| is_bare_with_comma(cell));
    let notation = Notation::of(cells.map(String::as_str), (!rows.iter().any(is_open)).then_some('.'));
    let mut axes: Vec<Axis> =
        columns.iter().map(|column| Axis { path: column.path.clone(), values: Vec::new() }).collect();
    for Row { line, cells } in &rows {
        // A first column with no name is the index that pandas and R write.
        let is_named = |at: usize| at == 0 || header.cells.get(at).is_some_and(|name| !name.is_empty());
        if let Some((_, stray)) = cells.iter().enumerate().find(|&(at, cell)| !cell.is_empty() && !is_named(at)) {
            return Err((*line, format!("{} is in a column that has no path above it", quoted(stray))));
        }
        for (column, axis) in columns.iter().zip(&mut axes) {
            let value = value(cells.get(column.at).map_or("", String::as_str), column.holds, &notation);
            axis.values.push(value.map_err(|cause| (*line, format!("under {}: {cause}", quoted(&column.path))))?);
        }
    }
    Ok(axes)
}

fn is_bare_with_comma(cell: &str) -> bool {
    cell.contains(',') && !cell.contains(|mark: char| mark.is_alphabetic() || "[{".contains(mark))
}

/// Those that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    // It counts a row from the first of any blank lines before it.
    let line = |at: &csv::Position| {
        at.line() as usize + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
    };
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().map(move |record| Row {
        line: record.position().map_or(1, line),
        cells: record.iter().take(MOST_COLUMNS + 1).map(str::to_owned).collect(),
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// The separator, and how many rows are above the header: the first row with the most paths, or else the most cells.
fn find_header(text: &str, scenario: &Scenario) -> Option<(u8, usize)> {
    let mut places = Places::of(scenario);
    let mut candidates = Vec::new();
    for separator in SEPARATORS {
        for (above, Row { cells, .. }) in rows(text, separator).take(MOST_ABOVE).enumerate() {
            let names = cells.iter().filter(|cell| cell.contains(char::is_alphabetic));
            let weight = |name: &String| match places.find(name) {
                Ok((_, Holds::Nothing)) => 2,
                Ok(_) => 3,
                Err(_) => usize::from(name.contains('.') && !name.contains([' ', ',', ';', '\t', '|'])),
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

fn columns(header: &Row, scenario: &Scenario) -> Result<Vec<Column>, String> {
    if header.cells.len() > MOST_COLUMNS {
        return Err(format!("there are more columns than the limit of {MOST_COLUMNS}"));
    }
    let mut places = Places::of(scenario);
    let named = header.cells.iter().enumerate().filter(|(_, name)| !name.is_empty());
    let column = |(at, name): (usize, &String)| {
        let (path, holds) = places.find(name).map_err(|cause| format!("the column {}: {cause}", quoted(name)))?;
        Ok(Column { at, path, holds })
    };
    named.map(column).collect()
}

/// A cell as `--set` takes it. A param would take any slip as text, so it must stay the kind of value that it is.
fn value(cell: &str, holds: Holds, notation: &Notation) -> Result<String, String> {
    let flag = ["true", "false"].into_iter().find(|word| same_key(cell, word)).map(str::to_owned);
    let number = || notation.read(cell);
    match holds {
        _ if cell.is_empty() => Err("the cell is empty".to_owned()),
        _ if cell.starts_with(['[', '{', '"']) => Ok(cell.to_owned()),
        Holds::Number | Holds::WholeNumber => {
            number()?.ok_or_else(|| format!("expected a number, found {}", quoted(cell)))
        }
        Holds::Flag => flag.ok_or_else(|| format!("expected true or false, found {}", quoted(cell))),
        Holds::Nothing => Ok(number()?.or(flag).unwrap_or_else(|| cell.to_owned())),
        Holds::Other => Ok(cell.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<String, Mistake> {
        let world = r#"{ "world": { "width": 9, "height": 9 }, "params": { "r0": 1, "shy": false } }"#;
        let axes = parse(text, &Scenario::from_json(world).unwrap())?;
        Ok(axes.iter().map(|axis| format!("{}={} ", axis.path, axis.values.join("/"))).collect())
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
        assert_eq!(parsed("params.r0,name\n1.500,\"a, b\"").unwrap(), "params.r0=1.5 name=a, b ");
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
            ("params.r0,params.shy\nn/a,true", 2, "expected a number"),
            ("params.r0,params.shy\n1,WAHR", 2, "expected true or false"),
        ] {
            let mistake = parsed(text).unwrap_err();
            assert!(mistake.0 == line && mistake.1.contains(cause), "{text}: {mistake:?}");
        }
    }
}
