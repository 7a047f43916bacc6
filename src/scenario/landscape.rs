//! From a scenario's keys to its terrain and trails.

use super::file_types::{hint_for_picture, hint_for_text};
use super::ground::{BuiltGround, build};
use super::limits::MAX_OBSTACLES;
use super::map::MapCells;
use super::raster::sizing_field;
use super::rocks::RockPlacer;
use super::spec::{MapSpec, Spec, TrailsSpec};
use super::{Files, Problems, key_path};
use crate::geometry::{Point, Rect};
use crate::ground::GroundType;
use crate::navigation::{Terrain, Trails};
use crate::words::{MAX_COMPARED, clipped, find_name, quoted, unknown};
use crate::{Error, ErrorKind};

/// The walls, and the ground if there is any.
pub(super) struct Landscape {
    pub terrain: Terrain,
    pub ground: Option<BuiltGround>,
}

/// `widest` is the largest radius of any species. `built` is earlier ground that can be reused.
/// `raster_size` is the size that a field's file gives the world.
pub(super) fn landscape(
    spec: &Spec,
    types: &[GroundType],
    built: Option<BuiltGround>,
    widest: f64,
    raster_size: Option<Point>,
    files: &mut Files,
    problems: &mut Problems,
) -> Option<Landscape> {
    let map = match &spec.map {
        Some(map) => Some(read_map(map, files, problems)?),
        None => None,
    };
    let size = spec.world.map(|world| Point::new(world.width, world.height)).or(map.as_ref().map(|(size, _)| *size));
    // If the raster gave no size, that error has already been reported.
    let size = if sizing_field(spec).is_some() { Some(raster_size?) } else { size };
    if size.is_none() && !spec.ground.as_ref().is_some_and(|ground| ground.rows.is_some() || ground.image.is_some()) {
        let example = r#""world": { "width": 900, "height": 700 }"#;
        problems.add(key_path!(), format!("the key \"world\" is missing; add {example}, or a \"map\""));
        return None;
    }
    let seed = spec.land_seed().unwrap_or_default();
    let built = match &spec.ground {
        Some(ground) => Some(built.or_else(|| build(ground, types, size, seed, files, problems))?),
        None => None,
    };
    let ground = built.as_ref().map(|built| &*built.ground);
    let size = size.or(ground.map(|ground| ground.bounds().max))?;
    let mut rects: Vec<Rect> = spec.obstacles.iter().map(|&area| area.into()).collect();
    rects.extend(map.into_iter().flat_map(|(_, walls)| walls));
    rects.extend(built.iter().flat_map(|built| built.walls.iter()));
    let placer = || RockPlacer::new(spec, Rect { min: Point::ZERO, max: size }, widest, ground, types);
    if let Some(land) = spec.ground.as_ref().and_then(|ground| ground.generate) {
        rects.extend(placer().boulders(&land, seed));
    }
    if let Some(rocks) = &spec.rocks {
        match placer().rocks(rocks, spec.seed) {
            Ok(rocks) => rects.extend(rocks),
            Err(cause) => problems.add(key_path!("rocks"), cause),
        }
    }
    if rects.len() > MAX_OBSTACLES {
        problems
            .add(key_path!("obstacles"), format!("the terrain has more than the limit of {MAX_OBSTACLES} rectangles"));
        return None;
    }
    let terrain =
        Terrain::new(size.x, size.y, rects).map_err(|error| problems.add(key_path!("map"), error.to_string()));
    let terrain = terrain
        .ok()?
        .with_wrap(spec.wraps())
        .map_err(|error| problems.add(key_path!("world", "wrap"), error.to_string()));
    Some(Landscape { terrain: terrain.ok()?, ground: built })
}

/// The map's size and walls.
fn read_map(map: &MapSpec, files: &mut Files, problems: &mut Problems) -> Option<(Point, Vec<Rect>)> {
    let cells = match (&map.file, &map.rows) {
        (None, Some(rows)) => read_rows(rows, problems)?,
        (Some(file), None) => read_file(file, files, problems)
            .map_err(|error| problems.add_error(key_path!("map", "file"), error))
            .ok()?,
        _ => {
            problems.add(key_path!("map"), "give either \"file\" or \"rows\"");
            return None;
        }
    };
    let walls = cells.rects(map.cell, MAX_OBSTACLES);
    if walls.is_none() {
        problems.add(key_path!("map"), format!("the map makes more than the limit of {MAX_OBSTACLES} rectangles"));
    }
    Some((Point::new(cells.columns as f64, cells.rows as f64) * map.cell, walls?))
}

fn read_rows(rows: &[String], problems: &mut Problems) -> Option<MapCells> {
    let cells = MapCells::from_rows(rows.iter().map(String::as_str));
    let cells = cells.map_err(|(row, cause)| problems.add(key_path!("map", "rows", row), cause)).ok()?;
    problems.warnings.extend(cells.warning().map(|(row, warning)| format!("map.rows.{row}: {warning}")));
    Some(cells)
}

fn read_file(file: &str, files: &mut Files, problems: &mut Problems) -> Result<MapCells, Error> {
    let text = files.text(file).map_err(|error| {
        let hint = files.path(file).and_then(|path| hint_for_picture(&path));
        hint.map_or(error, |hint| Error::in_file(ErrorKind::File, file, hint))
    })?;
    let cells = MapCells::from_file(&text).map_err(|(line, cause)| {
        Error::on_line(ErrorKind::Scenario, file, line + 1, hint_for_text(&text).unwrap_or(cause))
    })?;
    let located = |(line, warning)| format!("{}:{}: {warning}", clipped(file, 200), line + 1_usize);
    problems.warnings.extend(cells.warning().map(located));
    Ok(cells)
}

impl TrailsSpec {
    /// Where a link starts and ends.
    pub(crate) fn ends(&self, link: &super::spec::LinkSpec) -> Option<[Point; 2]> {
        Some([self.node(&link.from)?, self.node(&link.to)?])
    }

    /// A copy in which each link spells its nodes' names exactly.
    pub(crate) fn with_canonical_names(&self) -> Self {
        let mut trails = self.clone();
        for end in trails.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]) {
            if let Some((name, _)) = node_named(self, end) {
                end.clone_from(name);
            }
        }
        trails
    }

    /// Where the node of this name is.
    pub(crate) fn node(&self, name: &str) -> Option<Point> {
        node_named(self, name).map(|(_, point)| *point)
    }
}

fn node_named<'a>(trails: &'a TrailsSpec, name: &str) -> Option<(&'a String, &'a Point)> {
    let names = trails.nodes.keys().map(String::as_str).take(MAX_COMPARED);
    trails.nodes.get_key_value(name).or_else(|| trails.nodes.iter().nth(find_name(name, names)?))
}

/// The trails of `spec`. With a `terrain`, they are also checked against its walls.
pub(crate) fn trails(spec: &TrailsSpec, terrain: Option<&Terrain>, problems: &mut Problems) -> Trails {
    let mut trails = Trails::new(spec.nodes.clone());
    for (name, &point) in &spec.nodes {
        if terrain.is_some_and(|terrain| !terrain.fits(point, 0.0)) {
            problems.add(key_path!("trails", "nodes", name), "the node is in a wall or outside the world");
        }
    }
    for (index, link) in spec.links.iter().enumerate() {
        if problems.is_full() {
            break;
        }
        let ends = [("from", &link.from), ("to", &link.to)].map(|(key, name)| {
            let node = trails.index(name);
            if node.is_none() {
                let cause = unknown("node", name, spec.nodes.keys().map(String::as_str));
                problems.add(key_path!("trails", "links", index, key), cause);
            }
            node.map(|node| (node, trails.point(node)))
        });
        let [Some((from, start)), Some((to, end))] = ends else { continue };
        if terrain.is_some_and(|terrain| !terrain.allows_link(start, end)) {
            let cause = format!("the link from {} to {} goes through a wall", quoted(&link.from), quoted(&link.to));
            problems.add(key_path!("trails", "links", index), cause);
        }
        let cost = link.cost.unwrap_or(start.distance(end));
        trails.link(from, to, cost);
        if !link.one_way {
            trails.link(to, from, cost);
        }
    }
    trails
}
