//! The planner and the modes against brute force, on seeded random worlds.

use super::{LoneWalkStatus, LoneWalker, Navigation, Terrain};
use crate::geometry::{Corner, Point, Rect};
use crate::random::Random;

const SIDE: f64 = 300.0;

/// Even seeds snap to a lattice, so that walls abut, line up and leave gaps that only just fit.
fn world(seed: u64) -> (Terrain, f64, Random) {
    let mut random = Random::for_test(seed);
    let snap = |length: f64| if seed.is_multiple_of(2) { (length / 10.0).ceil() * 10.0 } else { length };
    let rocks: Vec<Rect> = (0..5 + seed % 35)
        .map(|_| {
            let (long, short) = (snap(random.between(5.0, 90.0)), snap(random.between(1.0, 25.0)));
            let (width, height) = if random.fraction() < 0.5 { (long, short) } else { (short, long) };
            Rect::new(snap(random.between(-20.0, SIDE)), snap(random.between(-20.0, SIDE)), width, height)
        })
        .collect();
    (Terrain::new(SIDE, SIDE, rocks).unwrap(), [5.0, 0.05, 10.0][seed as usize % 3], random)
}

fn free_point(terrain: &Terrain, radius: f64, random: &mut Random) -> Point {
    terrain.nearest_free(random.point_in(terrain.bounds()), radius).unwrap()
}

fn is_open(terrain: &Terrain, a: Point, b: Point, radius: f64) -> bool {
    terrain.obstacles().iter().all(|rect| rect.padded(radius).entered(a, b).is_none())
}

/// Every corner joined to every other, with no grid, pruning or queue.
fn brute_force(terrain: &Terrain, from: Point, to: Point, radius: f64) -> Option<f64> {
    let corners =
        terrain.obstacles().iter().flat_map(|rect| Corner::ALL.map(|corner| rect.padded(radius).corner(corner)));
    let mut open: Vec<(Point, f64)> = corners
        .chain([to])
        .filter(|&point| terrain.room_for(radius).admits(point))
        .map(|point| (point, f64::INFINITY))
        .collect();
    let (mut at, mut cost) = (from, 0.0);
    while at != to {
        for (point, known) in &mut open {
            if cost + at.distance(*point) < *known && is_open(terrain, at, *point, radius) {
                *known = cost + at.distance(*point);
            }
        }
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1))?;
        (at, cost) = open.swap_remove(nearest);
    }
    cost.is_finite().then_some(cost)
}

fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[test]
fn planned_modes_arrive_whenever_brute_force_finds_a_way() {
    let mut stretches = Vec::new();
    for seed in 0..240 {
        let (terrain, radius, mut random) = world(seed);
        for _ in 0..5 {
            let (from, to) = (free_point(&terrain, radius, &mut random), free_point(&terrain, radius, &mut random));
            let best = brute_force(&terrain, from, to, radius);
            for (mode, limit) in [(Navigation::Shortest, 1.0), (Navigation::Auto, 1.5)] {
                let walk = terrain.walk_alone(from, to, LoneWalker { radius, mode, ..LoneWalker::USUAL });
                let case = format!("seed {seed}, {mode:?}, {from:?} to {to:?}: {walk:?}, best {best:?}");
                assert_eq!(
                    walk.status,
                    if best.is_some() { LoneWalkStatus::Arrived } else { LoneWalkStatus::Unreachable },
                    "{case}"
                );
                assert!(walk.path.windows(2).all(|leg| is_open(&terrain, leg[0], leg[1], radius - 1e-6)), "{case}");
                let Some(best) = best else { continue };
                assert!(best - 1e-3 <= walk.length() && walk.length() <= best * limit + 1e-3, "{case}");
                stretches.extend((mode == Navigation::Auto && best > 0.0).then(|| walk.length() / best));
            }
        }
    }
    assert!(stretches.len() > 600 && stretches.iter().sum::<f64>() / (stretches.len() as f64) < 1.02);
}

#[test]
fn unplanned_modes_always_end_and_never_enter_a_wall() {
    for seed in 0..200 {
        let (terrain, radius, mut random) = world(seed);
        let (from, to) = (free_point(&terrain, radius, &mut random), free_point(&terrain, radius, &mut random));
        for mode in [Navigation::Corners, Navigation::Straight] {
            let walk = terrain.walk_alone(from, to, LoneWalker { radius, mode, ..LoneWalker::USUAL });
            assert!(walk.path.iter().all(|&point| terrain.fits(point, radius)), "seed {seed}");
            assert_eq!(walk.status == LoneWalkStatus::Arrived, walk.path.last() == Some(&to), "seed {seed}");
        }
    }
}

#[test]
fn a_shared_tree_gives_the_same_way_as_a_fresh_search() {
    for seed in 0..60 {
        let (busy, radius, mut random) = world(seed);
        let goal = free_point(&busy, radius, &mut random);
        for _ in 0..30 {
            let lattice = Point::new(10.0 * random.below(30) as f64, 10.0 * random.below(30) as f64);
            assert_eq!(
                busy.shortest_path(lattice, goal, radius),
                world(seed).0.shortest_path(lattice, goal, radius),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn size_classes_find_a_way_exactly_when_the_true_size_does() {
    let mut stretches = Vec::new();
    for seed in 0..200 {
        let (terrain, _, mut random) = world(seed);
        let radius = random.between(2.0, 9.0);
        let (from, to) = (free_point(&terrain, radius, &mut random), free_point(&terrain, radius, &mut random));
        let tie_breaks = super::planner::TieBreaks::FIXED;
        let search = |[from, to]: [Point; 2], radius| terrain.bends(from, to, radius, tie_breaks);
        let bends = terrain.bends_by_class([from, to], radius, 5.0, tie_breaks, search);
        let best = brute_force(&terrain, from, to, radius);
        assert_eq!(bends.is_some(), best.is_some(), "seed {seed}");
        let Some(bends) = bends else { continue };
        let path = [vec![from], bends, vec![to]].concat();
        stretches.extend(best.filter(|_| path.len() > 2).map(|best| length(&path) / best));
        assert!(path.windows(2).all(|leg| is_open(&terrain, leg[0], leg[1], radius)), "seed {seed}");
    }
    stretches.sort_by(f64::total_cmp);
    assert!(stretches.len() > 80 && stretches[stretches.len() * 3 / 4] < 1.02, "{stretches:?}");
}

#[test]
fn no_free_point_is_nearer_than_the_adjusted_one() {
    for seed in 0..100 {
        let (terrain, radius, mut random) = world(seed);
        let asked = random.point_in(terrain.bounds().padded(40.0));
        let found = terrain.nearest_free(asked, radius).unwrap();
        assert!(terrain.fits(found, radius));
        let distance = found.distance(asked);
        let others = (0..2000).map(|_| random.point_in(Rect::around(asked, distance)));
        assert!(
            others.filter(|&other| terrain.fits(other, radius)).all(|other| other.distance(asked) >= distance - 1e-9),
            "seed {seed}"
        );
    }
}

#[test]
fn a_body_that_fits_nowhere_has_no_way() {
    let solid = Terrain::new(100.0, 100.0, [Rect::new(-5.0, -5.0, 110.0, 110.0)]).unwrap();
    assert_eq!(solid.shortest_path(Point::ZERO, Point::new(50.0, 50.0), 1.0), None);
    assert_eq!(
        Terrain::new(10.0, 10.0, [])
            .unwrap()
            .walk_alone(Point::ZERO, Point::ZERO, LoneWalker { radius: 6.0, ..LoneWalker::USUAL })
            .status,
        LoneWalkStatus::Unreachable
    );
}
