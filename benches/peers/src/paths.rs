//! Shortest paths on a large map, against polyanya. Both sides use one thread.

use std::path::Path;

use glam::Vec2;
use polyanya::{Mesh, Triangulation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use terrarium::{Behaviours, Point, Terrain};

use crate::Outcome;
use crate::grid_map::{Cell, GridMap};
use crate::measure::{seconds, world};

/// In cells. Polyanya's walker is a point.
const RADIUS: f64 = 0.001;
const SINGLES: usize = 400;
/// The graph's links are found as searches need them, so this many searches between other points come first.
const PREPARING_PATHS: usize = 300;

pub fn vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

fn centre([x, y]: Cell) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// An even sample of the `.scen` file's starts and goals.
fn listed_queries(text: &str, map: &GridMap) -> Vec<[Point; 2]> {
    let query = |line: &str| match line
        .split_whitespace()
        .skip(4)
        .map_while(|word| word.parse().ok())
        .collect::<Vec<i32>>()[..]
    {
        [x0, y0, x1, y1, ..] => Some([[x0, y0], [x1, y1]]).filter(|ends| ends.iter().all(|&end| map.is_open(end))),
        _ => None,
    };
    let all: Vec<[Cell; 2]> = text.lines().filter_map(query).collect();
    all.iter().step_by((all.len() / SINGLES).max(1)).map(|ends| ends.map(centre)).collect()
}

fn mesh(outlines: &[Vec<Vec2>]) -> Mesh {
    let mut triangulation = Triangulation::from_outer_edges(&outlines[0]);
    triangulation.add_obstacles(outlines[1..].iter().cloned());
    let mut mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn compare(title: &str, queries: &[[Point; 2]], mesh: &Mesh, terrain: &Terrain) {
    let length = |path: Vec<Point>| path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>();
    let (ours, our_length) = seconds(|| {
        queries.iter().filter_map(|&[from, to]| terrain.shortest_path(from, to, RADIUS)).map(length).sum::<f64>()
    });
    let (theirs, their_length) = seconds(|| {
        queries
            .iter()
            .filter_map(|&[from, to]| mesh.path(vec2(from), vec2(to)))
            .map(|path| f64::from(path.length))
            .sum::<f64>()
    });
    let each = 1e3 / queries.len() as f64;
    println!(
        "{title}: polyanya {:.3} ms a path, ours {:.3}: {:.1} times; our length over theirs {:.4}",
        theirs * each,
        ours * each,
        theirs / ours,
        our_length / their_length
    );
}

pub fn run(file: Option<&Path>) -> Outcome {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let map = match file {
        Some(file) => GridMap::parse(&std::fs::read_to_string(file)?),
        None => GridMap::generate(768, &mut random),
    };
    let open: Vec<Cell> = map.open_cells().collect();
    if open.is_empty() {
        return Err("the map has no open ground".into());
    }
    let mut somewhere = || centre(open[random.random_range(0..open.len())]);
    let singles = match file.and_then(|file| std::fs::read_to_string(file.with_added_extension("scen")).ok()) {
        Some(text) => listed_queries(&text, &map),
        None => (0..SINGLES).map(|_| [somewhere(), somewhere()]).collect(),
    };

    let outlines = map.outlines();
    let (their_preparation, mesh) = seconds(|| mesh(&outlines));
    let (loading, world) =
        seconds(|| world(&json!({ "map": { "rows": map.rows(), "cell": 1 } }), &Behaviours::new(), 0));
    let world = world?;
    let terrain = world.terrain();
    let (linking, _) = seconds(|| {
        (0..PREPARING_PATHS).filter_map(|_| terrain.shortest_path(somewhere(), somewhere(), RADIUS)).count()
    });
    println!("preparation: polyanya {their_preparation:.2} s, ours {:.2} s", loading + linking);

    compare("single paths", &singles, &mesh, terrain);
    let to_one_goal: Vec<[Point; 2]> = [(); 10]
        .map(|()| somewhere())
        .into_iter()
        .flat_map(|goal| [goal; 1000])
        .map(|goal| [somewhere(), goal])
        .collect();
    compare("1,000 to each of ten goals", &to_one_goal, &mesh, terrain);
    Ok(())
}
