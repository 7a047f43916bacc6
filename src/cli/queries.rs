//! `route --queries`: lines of JSON, or a Moving AI `.scen` file.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::{file_error, read_text};
use crate::tooling::{Pair, Problems, ScenarioText, Shape, is_scen, read_json_lines};
use crate::words::quoted;
use crate::{Error, ErrorKind, Point, Scenario};

#[derive(Deserialize, JsonSchema)]
pub(super) struct RouteQuery {
    #[schemars(with = "Pair")]
    pub from: Point,
    #[schemars(with = "Pair")]
    pub to: Point,
}

pub(super) fn read_queries(path: &Path, scenario: &Scenario) -> Result<Vec<RouteQuery>, Error> {
    let text = read_text(path)?;
    let queries = if is_scen(&text) { from_scen(path, &text, scenario)? } else { from_json(path, text)? };
    if queries.is_empty() { Err(file_error(path, "the file is empty")) } else { Ok(queries) }
}

fn from_json(path: &Path, text: String) -> Result<Vec<RouteQuery>, Error> {
    let source = ScenarioText { name: path.display().to_string(), text: text.into(), ..ScenarioText::default() };
    let mut problems = Problems::default();
    let values = read_json_lines(&source.text, &Shape::of::<RouteQuery>(), &mut problems);
    problems.check(&source)?;
    values.into_iter().map(|value| serde_json::from_value(value).map_err(|cause| file_error(path, cause))).collect()
}

/// Each route joins the centres of two of the map's cells.
fn from_scen(path: &Path, text: &str, scenario: &Scenario) -> Result<Vec<RouteQuery>, Error> {
    let no_map = || file_error(path, "a .scen file counts in cells, so give its .map as SCENARIO");
    let cell = scenario.spec.map.as_ref().ok_or_else(no_map)?.cell;
    let cells = scenario.terrain.bounds().max / cell;
    let query = |line: &str| {
        let [width, height, from_x, from_y, to_x, to_y] = scen_numbers(line).ok_or_else(|| {
            let fields = "a bucket, a map, its width and height, the start's x and y, the goal's, and a length";
            format!("expected {fields}, found {}", quoted(line))
        })?;
        // A scenario that gives its world a size may hold more or less than its map.
        if scenario.spec.world.is_none() && (width, height) != (cells.x.round(), cells.y.round()) {
            Err(format!("this is for a map of {width} by {height} cells, not {:.0} by {:.0}", cells.x, cells.y))
        } else if from_x.max(to_x) >= width || from_y.max(to_y) >= height {
            Err(format!("this route leaves the map's {width} by {height} cells, which count from 0"))
        } else {
            let centre = |x: f64, y: f64| Point::new(x + 0.5, y + 0.5) * cell;
            Ok(RouteQuery { from: centre(from_x, from_y), to: centre(to_x, to_y) })
        }
    };
    let routes = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(1);
    routes
        .map(|(number, line)| query(line).map_err(|cause| Error::on_line(ErrorKind::File, path, number, cause)))
        .collect()
}

/// Fields are counted from the end, since the map's name may contain spaces.
fn scen_numbers(line: &str) -> Option<[f64; 6]> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [_bucket, _map, .., width, height, from_x, from_y, to_x, to_y, _length] = fields[..] else { return None };
    let numbers = [width, height, from_x, from_y, to_x, to_y].map(|field| field.parse::<u32>().ok().map(f64::from));
    numbers.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
}
