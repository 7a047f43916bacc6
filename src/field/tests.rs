use super::{Field, FieldRules};
use crate::geometry::{Point, Rect};
use crate::navigation::Terrain;
use crate::random::Random;

fn rules(cell: f64) -> FieldRules {
    let name = "scent".to_owned();
    FieldRules { name, cell, start: 0.0, diffuse: 0.0, decay: 0.0, growth: 0.0, most: f64::INFINITY, colour: [0; 3] }
}

/// The manual's rule, cell by cell.
fn plain_step(values: &[f64], is_open: &[bool], columns: usize, rules: &FieldRules) -> Vec<f64> {
    let mut next: Vec<f64> = values.iter().map(|value| value * (1.0 - rules.diffuse)).collect();
    for (from, value) in values.iter().enumerate() {
        for (across, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (x, y) = ((from % columns).wrapping_add_signed(across), (from / columns).wrapping_add_signed(down));
            let to = (x < columns && y < values.len() / columns).then(|| y * columns + x);
            next[to.filter(|&to| is_open[to]).unwrap_or(from)] += value * rules.diffuse / 8.0;
        }
    }
    let grown = |value: f64| (value * (1.0 - rules.decay) + rules.growth).min(rules.most);
    next.into_iter().zip(is_open).map(|(value, &is_open)| if is_open { grown(value) } else { 0.0 }).collect()
}

#[test]
fn a_tick_follows_the_plain_rule_among_walls_and_across_bands() {
    let sizes = [(1, 1), (1, 40), (40, 1), (17, 23), (300, 500), (5000, 33)];
    for (seed, (columns, rows)) in (0..).zip(sizes.into_iter().cycle().take(12)) {
        let (mut random, world) =
            (Random::for_test(seed), Rect::new(0.0, 0.0, 2.0 * columns as f64, 2.0 * rows as f64));
        let walls: Vec<Rect> = (0..6).map(|_| Rect::around(random.point_in(world), random.between(0.3, 5.0))).collect();
        let terrain = Terrain::new(world.width(), world.height(), walls).unwrap();
        let diffuse = if seed % 5 == 4 { 0.0 } else { random.fraction() };
        let rules = FieldRules { diffuse, decay: 0.1 * random.fraction(), growth: 0.3, most: 80.0, ..rules(2.0) };
        let mut field = Field::new(rules.clone(), &terrain);
        field.add((0..columns * rows).map(|cell| (cell, random.between(0.0, 100.0))));
        let centre = |cell: usize| Point::new((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5) * 2.0;
        let is_open: Vec<bool> = (0..columns * rows).map(|cell| terrain.fits(centre(cell), 0.0)).collect();
        let mut expected = field.values().to_vec();
        for _ in 0..3 {
            field.step();
            expected = plain_step(&expected, &is_open, columns, &rules);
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

#[test]
fn the_gradient_is_the_slope_and_is_level_at_walls_and_edges() {
    let terrain = Terrain::new(90.0, 90.0, [Rect::new(70.0, 70.0, 10.0, 10.0)]).unwrap();
    let mut field = Field::new(FieldRules { start: 0.1, diffuse: 0.7, ..rules(10.0) }, &terrain);
    (0..50).for_each(|_| field.step());
    for at in [Point::ZERO, Point::new(65.0, 75.0), Point::new(90.0, 15.0)] {
        assert_eq!(field.gradient(at), Point::ZERO);
    }
    field.add((0..81).map(|cell| (cell, 30.0 * (cell % 9) as f64 + 10.0 * (cell / 9) as f64)));
    assert!(field.gradient(Point::new(35.0, 35.0)).distance(Point::new(3.0, 1.0)) < 1e-9);
}

#[test]
fn a_still_field_is_held_to_its_most_and_never_falls_below_nothing() {
    let mut field = Field::new(FieldRules { most: 5.0, ..rules(10.0) }, &Terrain::new(20.0, 10.0, []).unwrap());
    field.add([(0, 9.0), (1, -9.0)]);
    field.step();
    assert_eq!(**field.values(), [5.0, 0.0]);
}

#[test]
fn following_one_wall_is_as_good_as_following_all() {
    let (mut random, world, mut walls) = (Random::for_test(1), Rect::new(0.0, 0.0, 61.0, 83.0), Vec::new());
    let mut field = Field::new(FieldRules { diffuse: 0.5, ..rules(2.0) }, &Terrain::new(61.0, 83.0, []).unwrap());
    for turn in 0..200 {
        let wall = Rect::around(random.point_in(world.padded(9.0)), random.between(0.3, 7.0));
        walls.push(wall);
        let changed = if turn % 5 < 3 { wall } else { walls.remove(0).union(walls.pop().unwrap_or(wall)) };
        let terrain = Terrain::new(61.0, 83.0, walls.clone()).unwrap();
        field.add((0..field.values().len()).map(|cell| (cell, random.fraction())));
        let mut afresh = field.restored(&terrain, field.values().clone()).unwrap();
        field.follow_walls(&terrain, changed);
        field.step();
        afresh.step();
        assert_eq!(field.values(), afresh.values(), "turn {turn}");
    }
}

#[test]
fn the_sum_follows_every_change() {
    let (open, wall) = (Terrain::new(40.0, 10.0, []).unwrap(), Rect::new(0.0, 0.0, 10.0, 10.0));
    let mut field = Field::new(FieldRules { start: 1.0, most: 5.0, ..rules(10.0) }, &open);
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
