use super::{Field, FieldRules};
use crate::geometry::{Point, Rect};
use crate::navigation::Terrain;
use crate::random::Random;

fn rules(cell: f64) -> FieldRules {
    let name = "scent".to_owned();
    FieldRules {
        name,
        cell,
        start: 0.0,
        diffuse: 0.0,
        decay: 0.0,
        growth: 0.0,
        min: 0.0,
        max: f64::INFINITY,
        colour: [0; 3],
        raster: None,
        is_relief: false,
        is_tiled: false,
    }
}

/// The manual's rule, cell by cell.
fn plain_step(values: &[f64], terrain: &Terrain, columns: usize, rules: &FieldRules) -> Vec<f64> {
    let centre = |cell: usize| Point::new((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5) * rules.cell;
    let is_open: Vec<bool> = (0..values.len()).map(|cell| terrain.fits(centre(cell), 0.0)).collect();
    let is_clear = |from, to| terrain.obstacles().iter().all(|wall| wall.crossing(centre(from), centre(to)).is_none());
    let mut next: Vec<f64> = values.iter().map(|value| value * (1.0 - rules.diffuse)).collect();
    for (from, value) in values.iter().enumerate() {
        for (across, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (x, y) = ((from % columns).wrapping_add_signed(across), (from / columns).wrapping_add_signed(down));
            let to = (x < columns && y < values.len() / columns).then(|| y * columns + x);
            next[to.filter(|&to| is_open[to] && is_clear(from, to)).unwrap_or(from)] += value * rules.diffuse / 8.0;
        }
    }
    let grown = |value: f64| (value * (1.0 - rules.decay) + rules.growth).min(rules.max);
    next.into_iter().zip(is_open).map(|(value, is_open)| if is_open { grown(value) } else { 0.0 }).collect()
}

#[test]
fn a_tick_follows_the_plain_rule_among_walls_and_across_bands() {
    let sizes = [(1, 1), (1, 40), (40, 1), (17, 23), (300, 500), (5000, 33)];
    for (seed, (columns, rows)) in (0..).zip(sizes.into_iter().cycle().take(12)) {
        let (mut random, world) =
            (Random::for_test(seed), Rect::new(0.0, 0.0, 2.0 * columns as f64, 2.0 * rows as f64));
        let wall = |_| {
            let Point { x, y } = random.point_in(world);
            let [width, height] = [(); 2].map(|()| 0.05 + 12.0 * random.fraction().powi(3));
            Rect::new(x, y, width, height)
        };
        let walls: Vec<Rect> = (0..20).map(wall).collect();
        let terrain = Terrain::new(world.width(), world.height(), walls).unwrap();
        let diffuse = if seed % 5 == 4 { 0.0 } else { random.fraction() };
        let rules = FieldRules { diffuse, decay: 0.1 * random.fraction(), growth: 0.3, max: 80.0, ..rules(2.0) };
        let mut field = Field::new(rules.clone(), &terrain);
        field.add((0..columns * rows).map(|cell| (cell, random.between(0.0, 100.0))));
        let mut expected = field.values().to_vec();
        for _ in 0..3 {
            field.step();
            expected = plain_step(&expected, &terrain, columns, &rules);
        }
        let worst = field.values().iter().zip(&expected).map(|(got, wanted)| (got - wanted).abs()).fold(0.0, f64::max);
        assert!(worst < 1e-9, "{columns} by {rows}: out by {worst}");
    }
}

#[test]
fn nothing_seeps_along_the_seam_of_two_walls() {
    let walls = [Rect::new(40.0, 0.0, 10.0, 25.0), Rect::new(40.0, 25.0, 10.0, 28.0)];
    let mut field = Field::new(FieldRules { diffuse: 1.0, ..rules(10.0) }, &Terrain::new(90.0, 53.0, walls).unwrap());
    field.add([(0, 100.0)]);
    (0..200).for_each(|_| field.step());
    assert_eq!(field.value_at(Point::new(55.0, 25.0)), Some(0.0));
    assert!((field.sum() - 100.0).abs() < 1e-9);
}

/// How much of what begins in the cell at `from` comes to cells that are `beyond` the walls, in a world of 6 by 6.
fn crossed(cell: f64, walls: &[Rect], from: [f64; 2], beyond: impl Fn(Point) -> bool) -> f64 {
    let walls = walls.iter().map(|wall| Rect { min: wall.min * cell, max: wall.max * cell });
    let terrain = Terrain::new(6.0 * cell, 6.0 * cell, walls).unwrap();
    let mut field = Field::new(FieldRules { diffuse: 0.9, ..rules(cell) }, &terrain);
    field.add([(field.cell_at(Point::from(from) * cell), 100.0)]);
    (0..100).for_each(|_| field.step());
    assert!((field.sum() - 100.0).abs() < 1e-9);
    field.centres().filter(|&at| beyond(at / cell)).map(|at| field.value_under(at)).sum()
}

#[test]
fn nothing_crosses_where_two_walls_meet_at_a_corner() {
    for cell in [10.0, 0.1, 7.3] {
        for steps in [6, 12, 18, 30] {
            let side = 6.0 / f64::from(steps);
            let block = |x: i32, y: i32| Rect::new(f64::from(x) * side, f64::from(y) * side, side, side);
            let falling = Vec::from_iter((0..steps).map(|at| block(at, at)));
            assert_eq!(crossed(cell, &falling, [5.5, 0.5], |at| at.y > at.x + 0.1), 0.0);
            let rising = Vec::from_iter((0..steps).map(|at| block(at, steps - 1 - at)));
            assert_eq!(crossed(cell, &rising, [0.5, 0.5], |at| at.x + at.y > 6.1), 0.0);
            assert!(crossed(cell, &rising[steps as usize / 3..], [0.5, 0.5], |at| at.x + at.y > 6.1) > 1.0);
        }
    }
}

#[test]
fn nothing_crosses_a_wall_that_covers_no_centre() {
    for (left, width) in [(2.6, 0.8), (2.9, 0.001), (3.0, 0.5), (2.5, 0.2)] {
        let halves = [Rect::new(left, 0.0, width, 2.5), Rect::new(left, 2.5, width, 3.5)];
        assert_eq!(crossed(10.0, &halves, [0.5, 0.5], |at| at.x > 3.0), 0.0);
        assert_eq!(crossed(0.1, &halves.map(Rect::transposed), [5.5, 5.5], |at| at.y < 3.0), 0.0);
        assert!(crossed(10.0, &halves[..1], [0.5, 0.5], |at| at.x > 3.0) > 20.0);
    }
}

fn filled(terrain: &Terrain, value: impl Fn(Point) -> f64) -> Field {
    let mut field = Field::new(rules(10.0), terrain);
    field.add(Vec::from_iter(field.centres().map(|at| (field.cell_at(at), value(at)))));
    field
}

#[test]
fn a_ramp_has_one_gradient_at_edges_and_beside_walls() {
    let walls = [Rect::new(20.0, 20.0, 20.0, 10.0), Rect::new(58.0, 0.0, 3.0, 50.0), Rect::new(33.0, 62.0, 14.0, 6.0)];
    let terrain = Terrain::new(90.0, 90.0, walls).unwrap();
    let (ramp, curve) = (filled(&terrain, |at| 3.0 * at.x + at.y), filled(&terrain, |at| at.x * at.x));
    let places = (0..900).map(|at| Point::new(f64::from(at % 30), f64::from(at / 30)) * 3.1);
    for at in places.filter(|&at| terrain.fits(at, 0.5)) {
        assert!(ramp.gradient(at, &terrain).distance(Point::new(3.0, 1.0)) < 1e-9, "{at:?}");
        assert_eq!(curve.gradient(at, &terrain).y, 0.0, "{at:?}");
    }
}

#[test]
fn a_ramp_has_one_gradient_where_the_last_cells_are_cut_short() {
    let terrain = Terrain::new(101.0, 83.0, []).unwrap();
    let mut ramp = Field::new(rules(10.0), &terrain);
    ramp.add(Vec::from_iter(ramp.centres().map(|at| 2.0 * at.x + 3.0 * at.y).enumerate()));
    for at in [[95.0, 40.0], [100.5, 40.0], [50.0, 75.0], [100.5, 82.0]] {
        assert!(ramp.gradient(at.into(), &terrain).distance(Point::new(2.0, 3.0)) < 1e-9, "{at:?}");
    }
}

#[test]
fn a_gradient_does_not_reach_through_a_wall_and_follows_a_slanting_passage() {
    let parted = Terrain::new(60.0, 30.0, [Rect::new(29.0, 0.0, 2.0, 30.0)]).unwrap();
    let step = filled(&parted, |at| if at.x > 30.0 { 9.0 } else { 1.0 });
    assert_eq!(step.gradient(Point::new(25.0, 15.0), &parted), Point::ZERO);
    let posts = [[15.0, 5.0], [5.0, 15.0], [25.0, 15.0], [15.0, 25.0], [25.0, 5.0], [5.0, 25.0]];
    let passage = Terrain::new(30.0, 30.0, posts.map(|at| Rect::around(at.into(), 2.0))).unwrap();
    assert_eq!(filled(&passage, |at| at.x + at.y).gradient(Point::new(15.0, 15.0), &passage), Point::new(1.0, 1.0));
}

#[test]
fn the_gradient_is_the_slope_and_is_level_at_walls_and_edges() {
    let terrain = Terrain::new(90.0, 90.0, [Rect::new(70.0, 70.0, 10.0, 10.0)]).unwrap();
    let mut field = Field::new(FieldRules { start: 0.1, diffuse: 0.7, ..rules(10.0) }, &terrain);
    (0..50).for_each(|_| field.step());
    for at in [Point::ZERO, Point::new(65.0, 75.0), Point::new(90.0, 15.0)] {
        assert_eq!(field.gradient(at, &terrain), Point::ZERO);
    }
    field.add((0..81).map(|cell| (cell, 30.0 * (cell % 9) as f64 + 10.0 * (cell / 9) as f64)));
    assert!(field.gradient(Point::new(35.0, 35.0), &terrain).distance(Point::new(3.0, 1.0)) < 1e-9);
}

#[test]
fn a_still_field_is_held_to_its_most_and_never_falls_below_nothing() {
    let mut field = Field::new(FieldRules { max: 5.0, ..rules(10.0) }, &Terrain::new(20.0, 10.0, []).unwrap());
    field.add([(0, 9.0), (1, -9.0)]);
    field.step();
    assert_eq!(field.values(), [5.0, 0.0]);
}

#[test]
fn following_one_wall_is_as_good_as_following_all() {
    let (mut random, world, mut walls) = (Random::for_test(1), Rect::new(0.0, 0.0, 61.0, 83.0), Vec::new());
    let mut field = Field::new(FieldRules { diffuse: 0.5, ..rules(2.0) }, &Terrain::new(61.0, 83.0, []).unwrap());
    for turn in 0..200 {
        let wall = Rect::around(random.point_in(world.padded(9.0)), random.between(0.1, 2.5));
        walls.push(wall);
        let changed = if turn % 5 < 3 { wall } else { walls.remove(0).union(walls.pop().unwrap_or(wall)) };
        let terrain = Terrain::new(61.0, 83.0, walls.clone()).unwrap();
        field.add((0..field.values().len()).map(|cell| (cell, random.fraction())));
        let mut afresh = field.restored(&terrain, field.shared_values().clone()).unwrap();
        field.follow_walls(&terrain, changed);
        field.step();
        afresh.step();
        assert_eq!(field.values(), afresh.values(), "turn {turn}");
    }
}

#[test]
fn the_sum_follows_every_change() {
    let (open, wall) = (Terrain::new(40.0, 10.0, []).unwrap(), Rect::new(0.0, 0.0, 10.0, 10.0));
    let mut field = Field::new(FieldRules { start: 1.0, max: 5.0, ..rules(10.0) }, &open);
    assert_eq!(field.sum(), 4.0);
    field.add([(1, 9.0)]);
    assert_eq!(field.sum(), 13.0);
    field.step();
    assert_eq!(field.sum(), 8.0);
    field.follow_walls(&Terrain::new(40.0, 10.0, [wall]).unwrap(), wall);
    assert_eq!(field.sum(), 7.0);
    field.follow_rules(&FieldRules { growth: 1.0, ..rules(10.0) });
    field.step();
    assert_eq!(field.sum(), 10.0);
    assert_eq!(field.restored(&open, vec![2.0; 4].into()).unwrap().sum(), 8.0);
}
