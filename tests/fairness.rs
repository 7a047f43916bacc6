//! No direction is favoured: a tie falls either way over the seeds, however the world is mirrored or transposed.

#[path = "common/worlds.rs"]
mod worlds;

use serde_json::{Value, json};
use terrarium::{Behaviours, Filter, Intent, Kind, Point, Senses, Simulation, Table};
use worlds::{run, world_with};

const SIDE: f64 = 400.0;
const MIDDLE: f64 = SIDE / 2.0;
const SEEDS: u64 = 100;

/// A way to lay a scene out. Each is its own inverse.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Plain,
    Flipped,
    Transposed,
}

impl Layout {
    fn point(self, x: f64, y: f64) -> Point {
        match self {
            Self::Plain => Point::new(x, y),
            Self::Flipped => Point::new(SIDE - x, SIDE - y),
            Self::Transposed => Point::new(y, x),
        }
    }

    fn at(self, x: f64, y: f64) -> Value {
        json!(self.point(x, y))
    }

    fn wall(self, [left, top, right, bottom]: [f64; 4]) -> Value {
        let (a, b) = (self.point(left, top), self.point(right, bottom));
        json!({ "x": a.x.min(b.x), "y": a.y.min(b.y), "width": (a.x - b.x).abs(), "height": (a.y - b.y).abs() })
    }
}

/// One animal at `at`, and whatever `more` adds.
fn scene(at: Value, navigation: &str, more: Value) -> Value {
    let mut scene = json!({
        "world": { "width": SIDE, "height": SIDE },
        "rules": { "life_cycle": false },
        "species": {
            "subject": { "kind": "herbivore", "behaviour": "subject", "navigation": navigation, "speed": 4, "radius": 5, "sight": 200 },
            "bush": { "kind": "plant" }
        },
        "organisms": [{ "species": "subject", "at": at }]
    });
    scene.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    scene
}

fn youngest_animal(world: &Simulation) -> Point {
    world.organisms().filter(|organism| organism.kind() == Kind::Herbivore).last().unwrap().position()
}

/// In every layout, `side` of where the animal ends is positive for about half of the seeds, and never 0.
fn assert_even(
    ticks: u64,
    side: fn(Point) -> f64,
    scene: impl Fn(Layout) -> Value,
    think: fn(&Senses, Layout) -> Intent,
) {
    for layout in [Layout::Plain, Layout::Flipped, Layout::Transposed] {
        let behaviours = Behaviours::new().with("subject", move |me: &Senses, _: &mut Table| think(me, layout));
        let mut scenario = scene(layout);
        let positive = (0..SEEDS).filter(|&seed| {
            scenario["seed"] = json!(seed);
            let mut world = world_with(&scenario, &behaviours);
            (0..ticks).for_each(|_| world.step());
            let end = youngest_animal(&world);
            let side = side(layout.point(end.x, end.y));
            assert!(side != 0.0, "{layout:?}: the tie was never met, and it ended at {end:?}");
            side > 0.0
        });
        let count = positive.count();
        assert!((30..=70).contains(&count), "{layout:?}: {count} of {SEEDS} went one way");
    }
}

fn across(end: Point) -> f64 {
    end.x - MIDDLE
}

#[test]
fn the_nearest_of_two_equally_near() {
    let between_bushes = |layout: Layout| {
        let mut scene = scene(layout.at(MIDDLE, MIDDLE), "auto", json!({}));
        let bushes = [150.0, 250.0].map(|x| json!({ "species": "bush", "at": layout.at(x, MIDDLE) }));
        scene["organisms"].as_array_mut().unwrap().extend(bushes);
        scene
    };
    assert_even(1, across, between_bushes, |me, _| {
        Intent::new().move_after(&me.nearest(Filter::Species("bush")).unwrap())
    });
}

#[test]
fn the_free_point_nearest_a_target_in_a_wall() {
    let wall = |layout: Layout| {
        scene(layout.at(MIDDLE, 80.0), "auto", json!({ "obstacles": [layout.wall([190.0, 100.0, 210.0, 300.0])] }))
    };
    assert_even(20, across, wall, |_, layout| Intent::new().move_to(layout.point(MIDDLE, 140.0)));
}

#[test]
fn the_side_of_a_new_wall_that_an_animal_is_set_down_on() {
    let falling_wall = |layout: Layout| {
        let event = json!({ "tick": 1, "add_wall": layout.wall([190.0, 100.0, 210.0, 300.0]) });
        scene(layout.at(MIDDLE, MIDDLE), "auto", json!({ "events": [event] }))
    };
    assert_even(1, across, falling_wall, |_, _| Intent::new());
}

#[test]
fn the_planners_way_round_a_wall() {
    let wall = |layout: Layout| {
        scene(layout.at(MIDDLE, 50.0), "shortest", json!({ "obstacles": [layout.wall([100.0, 190.0, 300.0, 210.0])] }))
    };
    assert_even(2, across, wall, |_, layout| Intent::new().move_to(layout.point(MIDDLE, 350.0)));
}

/// A diamond of trails from `top` to `bottom`, with the animal on its axis at `y`.
fn diamond(layout: Layout, y: f64) -> Value {
    let nodes = json!({
        "top": layout.at(MIDDLE, 50.0), "bottom": layout.at(MIDDLE, 350.0),
        "one": layout.at(150.0, MIDDLE), "other": layout.at(250.0, MIDDLE)
    });
    let links = [["top", "one"], ["top", "other"], ["one", "bottom"], ["other", "bottom"]];
    let links = links.map(|[from, to]| json!({ "from": from, "to": to }));
    scene(layout.at(MIDDLE, y), "auto", json!({ "trails": { "nodes": nodes, "links": links } }))
}

#[test]
fn the_entrance_to_the_trails() {
    assert_even(2, across, |layout| diamond(layout, MIDDLE), |_, _| Intent::new().follow_trails("bottom"));
}

#[test]
fn the_fork_in_a_trail() {
    assert_even(2, across, |layout| diamond(layout, 50.0), |_, _| Intent::new().follow_trails("bottom"));
}

#[test]
fn the_cheapest_way_is_the_one_that_is_walked() {
    let behaviours =
        Behaviours::new().with("subject", |_: &Senses, _: &mut Table| Intent::new().follow_trails("bottom"));
    let mut start = world_with(&diamond(Layout::Plain, 50.0), &behaviours);
    for seed in 0..20 {
        start.apply(&terrarium::Edit::set("seed", seed)).unwrap();
        let mut world = start.clone();
        world.step();
        let walks_west = across(youngest_animal(&world)) < 0.0;
        assert_eq!(world.trails().cheapest("top", "bottom").unwrap().1[1] == "one", walks_west, "seed {seed}");
    }
}

#[test]
fn the_turn_of_one_that_flees_straight_at_the_edge() {
    let cornered = |layout: Layout| scene(layout.at(MIDDLE, 15.0), "auto", json!({}));
    assert_even(1, across, cornered, |_, layout| Intent::new().flee(layout.point(MIDDLE, 60.0)));
}

#[test]
fn the_flight_from_a_danger_underfoot() {
    let open = |layout: Layout| scene(layout.at(MIDDLE, MIDDLE), "auto", json!({}));
    assert_even(1, across, open, |me, _| Intent::new().flee(me.position()));
}

#[test]
fn the_slide_off_the_very_corner() {
    let rock = |layout: Layout| {
        scene(layout.at(94.0, 94.0), "straight", json!({ "obstacles": [layout.wall([100.0, 100.0, 300.0, 300.0])] }))
    };
    assert_even(1, |end| end.x - end.y, rock, |_, layout| Intent::new().move_to(layout.point(350.0, 350.0)));
}

#[test]
fn the_place_of_a_birth() {
    let parent = |layout: Layout| {
        let mut scene = scene(layout.at(MIDDLE, MIDDLE), "auto", json!({ "rules": {} }));
        scene["organisms"][0]["start_energy"] = json!(1);
        scene
    };
    assert_even(1, |end| across(end) + 0.3 * (end.y - MIDDLE), parent, |_, _| Intent::new().breed());
}

#[test]
fn hunters_and_prey_on_a_grid_do_not_drift() {
    let grid = |species: &'static str, count: u32, start: f64| {
        let place = move |index: u32| [index % count, index / count].map(|step| start + 50.0 * f64::from(step));
        (0..count * count).map(move |index| json!({ "species": species, "at": place(index) }))
    };
    let organisms: Value = grid("rabbit", 6, 75.0).chain(grid("fox", 5, 100.0)).collect();
    let ends = (0..SEEDS).flat_map(|seed| {
        let species = json!({ "rabbit": { "kind": "herbivore" }, "fox": { "kind": "carnivore", "start_energy": 0.3 } });
        let scenario =
            json!({ "seed": seed, "world": { "width": SIDE, "height": SIDE }, "species": species, "organisms": organisms });
        run(&scenario, 5).organisms().map(|organism| organism.position()).collect::<Vec<_>>()
    });
    let (count, sum) = ends.fold((0.0, Point::ZERO), |(count, sum), end| (count + 1.0, sum + end));
    let drift = sum / count - Point::new(MIDDLE, MIDDLE);
    assert!(drift.length() < 0.5, "{drift:?}");
}
