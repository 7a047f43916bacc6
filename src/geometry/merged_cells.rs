use std::collections::HashMap;

use super::{Point, Rect};

/// The cells that `is_set`, as few rectangles: each run along a row joins an equal run above it. `corner` gives the top
/// left of a column and row. `None` if there would be more than `max_rects`.
pub(crate) fn merged_cells<Cell>(
    cells: &[Cell],
    columns: usize,
    is_set: impl Fn(&Cell) -> bool,
    corner: impl Fn(usize, usize) -> Point,
    max_rects: usize,
) -> Option<Vec<Rect>> {
    let mut rects: Vec<Rect> = Vec::new();
    let mut above: HashMap<(usize, usize), usize> = HashMap::new();
    for (y, row) in cells.chunks(columns).enumerate() {
        let (mut runs, mut x) = (HashMap::new(), 0);
        for run in row.chunk_by(|a, b| is_set(a) == is_set(b)) {
            let (start, end) = (x, x + run.len());
            x = end;
            if is_set(&run[0]) {
                let max = corner(end, y + 1);
                let index = above.get(&(start, end)).copied().unwrap_or_else(|| {
                    rects.push(Rect { min: corner(start, y), max });
                    rects.len() - 1
                });
                rects[index].max = max;
                runs.insert((start, end), index);
            }
            if rects.len() > max_rects {
                return None;
            }
        }
        above = runs;
    }
    Some(rects)
}
