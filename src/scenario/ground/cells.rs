//! Building the ground: its cells from one of three sources, and then its areas.

use std::sync::Arc;

use super::image::from_image;
use super::rows::{CellTypes, WALL_CELL, from_rows};
use super::{GroundSpec, PatchSpec};
use crate::geometry::{Point, Rect, merged_cells};
use crate::ground::{Ground, GroundType, Patch, cells_over, generate, type_named};
use crate::navigation::MAX_SIDE;
use crate::scenario::limits::MAX_OBSTACLES;
use crate::scenario::{Files, KeyPath, Problems, key_path};

/// The cell size for rows or an image, if no key gives the world's size.
const DEFAULT_CELL: f64 = 16.0;
/// The maximum cells that all the areas may cover, counting each overlap.
const MAX_PAINTED: usize = 1 << 30;

#[derive(Clone)]
pub(crate) struct BuiltGround {
    pub ground: Arc<Ground>,
    /// The walls drawn by its marks or colours.
    pub walls: Arc<[Rect]>,
}

/// `size` is the world's, if another key gives it.
pub(crate) fn build(
    spec: &GroundSpec,
    types: &[GroundType],
    size: Option<Point>,
    seed: u64,
    files: &mut Files,
    problems: &mut Problems,
) -> Option<BuiltGround> {
    let base = spec.base.as_deref().map_or(Ok(0), |name| type_named(types, name));
    let base = base.map_err(|cause| problems.add(key_path!("ground", "base"), cause)).ok()?;
    let grid = match (&spec.rows, &spec.image, &spec.generate) {
        (Some(rows), None, None) => Some(from_rows(spec, rows, types, base, problems)?),
        (None, Some(file), None) => Some(from_image(spec, file.trim(), types, base, files, problems)?),
        (None, None, _) => None,
        _ => {
            problems.add(key_path!("ground"), "give only one of \"rows\", \"image\" and \"generate\"");
            return None;
        }
    };
    let areas = spec.areas.iter().enumerate();
    let patches = areas.map(|(index, area)| patch(area, types, key_path!("ground", "areas", index), problems));
    let patches: Vec<Patch> = patches.collect::<Option<_>>()?;
    let (mut ground, walls) =
        cells(spec, grid, size, seed, base).map_err(|cause| problems.add(key_path!("ground", "cell"), cause)).ok()?;
    paint(&mut ground, &patches).map_err(|cause| problems.add(key_path!("ground"), cause)).ok()?;
    Some(BuiltGround { ground: Arc::new(ground), walls: walls.into() })
}

fn cells(
    spec: &GroundSpec,
    grid: Option<CellTypes>,
    size: Option<Point>,
    seed: u64,
    base: u8,
) -> Result<(Ground, Vec<Rect>), String> {
    let Some(CellTypes { columns, kinds }) = grid else {
        let size = size.unwrap_or(Point::new(1.0, 1.0));
        let cell = spec.cell.unwrap_or(Ground::usual_cell(size));
        let counts = cells_over(size, cell)?;
        let generated = spec.generate.map(|land| generate(&land, seed, size, cell, counts, base));
        return Ok((generated.unwrap_or_else(|| Ground::new(size, cell, |_, _| base)), Vec::new()));
    };
    let extent = Point::new(columns as f64, (kinds.len() / columns) as f64);
    let cell = spec.cell.unwrap_or(size.map_or(DEFAULT_CELL, |size| (size.x / extent.x).min(size.y / extent.y)));
    let size = size.unwrap_or(extent * cell);
    if size.max_norm() > MAX_SIDE {
        return Err(format!("the world would be over {MAX_SIDE} units across; make \"cell\" smaller"));
    }
    cells_over(size, cell)?;
    let corner = |column: usize, row: usize| Point::new(column as f64, row as f64) * cell;
    let walls = merged_cells(&kinds, columns, |&kind| kind == WALL_CELL, corner, MAX_OBSTACLES)
        .ok_or_else(|| format!("the walls make more than the limit of {MAX_OBSTACLES} rectangles"))?;
    let kind = |column: usize, row: usize| {
        kinds
            .get(row * columns + column)
            .filter(|&&kind| column < columns && kind != WALL_CELL)
            .map_or(base, |&kind| kind)
    };
    Ok((Ground::new(size, cell, kind), walls))
}

fn paint(ground: &mut Ground, patches: &[Patch]) -> Result<(), String> {
    ground.cut_for(patches)?;
    if patches.iter().map(|patch| ground.cells_under(patch.area) as u64).sum::<u64>() > MAX_PAINTED as u64 {
        return Err(format!("the areas together cover more than the limit of {MAX_PAINTED} cells"));
    }
    patches.iter().for_each(|&patch| _ = ground.paint(patch));
    ground.check_borders()
}

/// The area that is written at `path`.
pub(crate) fn patch(spec: &PatchSpec, types: &[GroundType], path: KeyPath, problems: &mut Problems) -> Option<Patch> {
    let mut kind = |key, name: &str| type_named(types, name).map_err(|cause| problems.add(path.join(key), cause)).ok();
    let over = match &spec.over {
        Some(names) => names.iter().try_fold(0, |set, name| Some(set | 1 << kind("over", name)?))?,
        None => u64::MAX,
    };
    let area = Rect::new(spec.x, spec.y, spec.width, spec.height);
    Some(Patch {
        area,
        kind: kind("type", &spec.kind)?,
        is_round: spec.round || spec.ragged.is_some(),
        ragged: spec.ragged.unwrap_or(0.0),
        over,
    })
}
