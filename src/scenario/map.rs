//! Terrain from a grid of marks: rows typed in a scenario, or a Moving AI `.map` file.

use std::collections::BTreeMap;

use crate::geometry::{Point, Rect, merged_cells};
use crate::words::quoted;

/// The maximum number of unknown marks that a warning lists.
const MAX_NAMED: usize = 30;

/// A mistake in a map, with its row or line, counted from 0.
pub(super) type MapError = (usize, String);

/// A rectangle of cells, some of them solid.
pub(super) struct MapCells {
    pub columns: usize,
    pub rows: usize,
    solid: Vec<bool>,
    /// Each mark that the format does not have, and the first row or line that holds it.
    unknown: BTreeMap<char, usize>,
}

impl MapCells {
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Self, MapError> {
        let mut cells = Self { columns: 0, rows: 0, solid: Vec::new(), unknown: BTreeMap::new() };
        for row in rows {
            let before = cells.solid.len();
            for mark in row.chars() {
                cells.solid.push(match mark.to_ascii_uppercase() {
                    '.' | 'G' | 'S' | 'E' => false,
                    '@' | 'O' | 'T' | 'W' | '#' => true,
                    _ => {
                        cells.unknown.entry(mark).or_insert(cells.rows);
                        true
                    }
                });
            }
            let length = cells.solid.len() - before;
            if cells.rows > 0 && length != cells.columns {
                return Err((cells.rows, format!("this row has {length} cells, but the first has {}", cells.columns)));
            }
            (cells.columns, cells.rows) = (length, cells.rows + 1);
        }
        match cells.unknown.get(&' ').copied() {
            _ if cells.solid.is_empty() => Err((0, "the map is empty".to_owned())),
            Some(row) if !cells.solid.contains(&false) => {
                Err((row, "a space is solid; write \".\" for ground".to_owned()))
            }
            _ => Ok(cells),
        }
    }

    /// Reads the Moving AI format: `type`, `height` and `width` lines, `map`, then the rows.
    pub fn from_file(text: &str) -> Result<Self, MapError> {
        let is_content = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with("//");
        let mut lines = text.lines().map(str::trim).enumerate().filter(is_content);
        let (mut width, mut height) = (None, None);
        let map_line = loop {
            let (number, line) =
                lines.next().ok_or((0, "the file is empty, or has no line \"map\" before its rows".to_owned()))?;
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let size = || {
                let size = value.trim().trim_matches('"').parse::<f64>().unwrap_or_default();
                let error = || (number, format!("expected a whole number of cells, found {}", quoted(value)));
                (size >= 1.0 && size.fract() == 0.0).then_some((number, size as usize)).ok_or_else(error)
            };
            match key.to_ascii_lowercase().as_str() {
                "type" => {}
                "width" => width = Some(size()?),
                "height" => height = Some(size()?),
                "map" => break number,
                _ => {
                    let cause = format!("expected a line starting type, height, width or map, found {}", quoted(line));
                    return Err((number, cause));
                }
            }
        };
        let (numbers, rows): (Vec<usize>, Vec<&str>) = lines.unzip();
        let mut cells =
            Self::from_rows(rows).map_err(|(row, cause)| (numbers.get(row).copied().unwrap_or(map_line), cause))?;
        cells.unknown.values_mut().for_each(|row| *row = numbers[*row]);
        for (name, stated, found) in [("width", width, cells.columns), ("height", height, cells.rows)] {
            if let Some((line, stated)) = stated.filter(|&(_, stated)| stated != found) {
                return Err((line, format!("the {name} is given as {stated}, but the rows make it {found}")));
            }
        }
        Ok(cells)
    }

    /// Names the unknown marks, at the first row or line that holds one.
    pub fn warning(&self) -> Option<(usize, String)> {
        let first = *self.unknown.values().min()?;
        let mut marks: Vec<String> = self.unknown.keys().take(MAX_NAMED).map(|mark| format!("{mark:?}")).collect();
        if self.unknown.len() > MAX_NAMED {
            marks.push(format!("and {} more", self.unknown.len() - MAX_NAMED));
        }
        Some((first, format!("unknown marks are solid: {}; ground is '.', 'G', 'S' or 'E'", marks.join(", "))))
    }

    /// The solid cells as few rectangles, or `None` if there would be more than `max`.
    pub fn rects(&self, cell: f64, max: usize) -> Option<Vec<Rect>> {
        merged_cells(&self.solid, self.columns, |&solid| solid, |x, y| Point::new(x as f64, y as f64) * cell, max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solid_cells_merge_into_few_rectangles() {
        let rects = MapCells::from_rows(["##.T", "##.G", "S.@@"]).unwrap().rects(10.0, 100).unwrap();
        let expected = [[0.0, 0.0, 20.0, 20.0], [30.0, 0.0, 10.0, 10.0], [20.0, 20.0, 20.0, 10.0]];
        assert_eq!(rects, expected.map(|[x, y, width, height]| Rect::new(x, y, width, height)));
    }

    #[test]
    fn a_file_may_vary_in_case_order_and_spacing() {
        let cells = MapCells::from_file("Type Octile\n\nWIDTH  3\nheight 2.0\nMap \n..@ \n.T.\n\n").unwrap();
        assert_eq!((cells.columns, cells.rows, cells.solid), (3, 2, vec![false, false, true, false, true, false]));
    }

    #[test]
    fn spaces_meant_as_ground_are_pointed_out() {
        assert_eq!(MapCells::from_rows(["###", "# #"]).err().unwrap().0, 1);
        assert!(MapCells::from_rows(["###", "#. "]).is_ok() && MapCells::from_rows(["###"]).is_ok());
    }

    #[test]
    fn a_short_row_or_a_wrong_height_names_its_line() {
        assert_eq!(MapCells::from_file("height 2\nwidth 3\nmap\n...\n..").err().unwrap().0, 4);
        assert_eq!(MapCells::from_file("type octile\nheight 9\nmap\n...").err().unwrap().0, 1);
    }
}
