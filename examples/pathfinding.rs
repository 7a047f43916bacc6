//! The corner rule and the planner on their own, with no simulation:
//!
//! ```text
//! cargo run --no-default-features --example pathfinding
//! ```

use terrarium::{Error, Point, Rect, Terrain};

const RADIUS: f64 = 8.0;
const SPEED: f64 = 3.0;
const MOST_TICKS: u32 = 1000;

/// Walks towards whatever `steer` says each tick, and gives the ticks taken if it arrives.
fn walk(mut at: Point, goal: Point, steer: impl Fn(Point) -> Option<Point>) -> Option<u32> {
    (1..=MOST_TICKS).find(|_| {
        at = steer(at).map_or(at, |waypoint| at.towards(waypoint, SPEED));
        at == goal
    })
}

fn main() -> Result<(), Error> {
    let rock = vec![Rect::new(250.0, 150.0, 100.0, 100.0)];
    let cup = vec![
        Rect::new(200.0, 100.0, 150.0, 10.0),
        Rect::new(350.0, 100.0, 10.0, 200.0),
        Rect::new(200.0, 290.0, 150.0, 10.0),
    ];
    let goal = Point::new(550.0, 210.0);
    for (name, obstacles, x) in [("round a rock", rock, 50.0), ("out of a cup", cup, 300.0)] {
        let start = Point::new(x, 200.0);
        let terrain = Terrain::new(600.0, 400.0, obstacles)?;
        let by_rule = walk(start, goal, |at| terrain.waypoint(at, goal, RADIUS));
        let by_planner = walk(start, goal, |at| Some(terrain.shortest_path(at, goal, RADIUS)?[1]));
        for (method, ticks) in [("the corner rule", by_rule), ("the planner", by_planner)] {
            match ticks {
                Some(ticks) => println!("{name}, {method} arrives in {ticks} ticks"),
                None => println!("{name}, {method} is stuck"),
            }
        }
    }
    Ok(())
}
