//! The corner rule: one tick's waypoint, from the nearest obstacle on the line to the target.
//!
//! After part 6 of テラリウム徹底攻略ガイド (@IT, 2003). Step 1, padding, is the job of [`Regions`];
//! steps 2 to 7 are [`waypoint`].

use smallvec::SmallVec;

use crate::geometry::{Corner, Point, Rect, TOLERANCE};

/// No useful chain of waypoints is longer.
const MAX_RECURSION: usize = 32;

/// Step 1: obstacles grown by the mover's radius, so that the mover is a point.
pub(crate) trait Regions {
    /// Where the mover's centre may be.
    fn bounds(&self) -> Rect;
    /// The first region that the line enters.
    fn first_entered(&self, from: Point, to: Point) -> Option<Rect>;
    /// Visits the regions that have `point` strictly inside.
    fn covering(&self, point: Point, visit: impl FnMut(Rect));
    /// Whether enough have been hit that the rule should give up.
    fn are_too_many(&self) -> bool {
        false
    }
}

/// One thing that the corner rule did, for showing its reasoning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RuleStep {
    /// Step 2: it looked along the straight line to this point.
    Look(Point),
    /// Step 3: this is the first region that the line enters.
    Hit(Rect),
    /// Step 4: the two corners of that region to choose between.
    Candidates([Point; 2]),
    /// Step 5: a candidate lay in another region, and moved to its corner of the same name.
    Fix { from: Point, region: Rect, to: Point },
    /// Step 6: the nearer candidate, which step 7 takes as the next target.
    Choose(Point),
    /// The line is clear, so this is the waypoint.
    Clear(Point),
    /// No candidate is usable, or the recursion came back to an earlier waypoint.
    Fail,
}

/// The point to walk straight to this tick, or `None` where the rule has no answer.
#[inline]
pub(crate) fn waypoint(
    regions: &impl Regions,
    from: Point,
    mut target: Point,
    mut note: impl FnMut(RuleStep),
) -> Option<Point> {
    let mut earlier = SmallVec::<[Point; 8]>::new();
    while earlier.len() < MAX_RECURSION && !earlier.contains(&target) && !regions.are_too_many() {
        // 2. Look. 3. Nearest only.
        note(RuleStep::Look(target));
        let Some(region) = regions.first_entered(from, target) else {
            note(RuleStep::Clear(target));
            return Some(target);
        };
        note(RuleStep::Hit(region));

        // 4. Two candidates.
        let corners = candidates(region, target);
        note(RuleStep::Candidates(corners.map(|corner| region.corner(corner))));

        // 5. Fix.
        let fixed = corners.map(|corner| fix(regions, region.corner(corner), corner, [from, target], &mut note));

        // 6. Choose.
        let Some(chosen) = choose(fixed, from, target, regions.bounds()) else { break };
        note(RuleStep::Choose(chosen));

        // 7. Recurse.
        earlier.push(target);
        target = chosen;
    }
    note(RuleStep::Fail);
    None
}

/// Step 4: the corners of the side that faces the target. A diagonal target is seen by three
/// corners; the nearest is dropped, since whoever sees it sees the target too.
fn candidates(region: Rect, target: Point) -> [Corner; 2] {
    use Corner::{BottomLeft, BottomRight, TopLeft, TopRight};
    let side = |at: f64, min: f64, max: f64| i8::from(at >= max - TOLERANCE) - i8::from(at <= min + TOLERANCE);
    match (side(target.x, region.min.x, region.max.x), side(target.y, region.min.y, region.max.y)) {
        (0, -1) => [TopLeft, TopRight],
        (0, _) => [BottomLeft, BottomRight],
        (-1, 0) => [TopLeft, BottomLeft],
        (_, 0) => [TopRight, BottomRight],
        (x, y) if x == y => [TopRight, BottomLeft],
        _ => [TopLeft, BottomRight],
    }
}

/// Step 5: moves a covered candidate to the matching corner of the region that covers it, until it is free. Every move
/// goes further the same diagonal way, so no region is met twice.
fn fix(
    regions: &impl Regions,
    mut candidate: Point,
    corner: Corner,
    [from, target]: [Point; 2],
    note: &mut impl FnMut(RuleStep),
) -> Point {
    while !regions.are_too_many() {
        let mut coverer: Option<Rect> = None;
        regions.covering(candidate, |region| {
            let reach = |region: Rect| region.corner(corner).dot(corner.outwards());
            let beats = |held: Rect| {
                let tie = || {
                    from.nearer_then_right(target, region.corner(corner), held.corner(corner)).then(region.order(held))
                };
                reach(region) > reach(held) || (reach(region) == reach(held) && tie().is_lt())
            };
            if coverer.is_none_or(beats) {
                coverer = Some(region);
            }
        });
        let Some(region) = coverer else { break };
        note(RuleStep::Fix { from: candidate, region, to: region.corner(corner) });
        candidate = region.corner(corner);
    }
    candidate
}

/// Step 6: the nearer candidate, leaving out any beyond the world's edge or at the mover's position.
/// In a tie the mover keeps right, so two that meet head on pass each other.
fn choose(candidates: [Point; 2], from: Point, target: Point, bounds: Rect) -> Option<Point> {
    let usable = candidates.into_iter().filter(|&point| bounds.admits(point) && (point - from).max_norm() > TOLERANCE);
    usable.min_by(|&a, &b| from.nearer_then_right(target, a, b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::navigation::Terrain;
    use crate::random::Random;

    /// Padded by 10, this is the region from 100, 100 to 200, 200.
    const ROCK: Rect = Rect::new(110.0, 110.0, 80.0, 80.0);
    const REGION: Rect = Rect::new(100.0, 100.0, 100.0, 100.0);

    fn steps(rocks: &[Rect], from: [f64; 2], to: [f64; 2]) -> Vec<RuleStep> {
        Terrain::new(300.0, 300.0, rocks.iter().copied()).unwrap().explain(from.into(), to.into(), 10.0)
    }

    fn clear(x: f64, y: f64) -> Option<RuleStep> {
        Some(RuleStep::Clear(Point::new(x, y)))
    }

    fn pair(a: [f64; 2], b: [f64; 2]) -> RuleStep {
        RuleStep::Candidates([a.into(), b.into()])
    }

    #[test]
    fn step_1_the_padding_alone_can_block_a_line() {
        assert_eq!(steps(&[ROCK], [20.0, 105.0], [280.0, 105.0])[1], RuleStep::Hit(REGION));
    }

    #[test]
    fn step_2_a_line_that_only_touches_is_walked() {
        assert_eq!(steps(&[ROCK], [20.0, 100.0], [280.0, 100.0]).pop(), clear(280.0, 100.0));
    }

    #[test]
    fn step_3_only_the_first_region_counts() {
        let further = Rect::new(230.0, 50.0, 10.0, 200.0);
        assert_eq!(steps(&[further, ROCK], [20.0, 150.0], [280.0, 150.0])[1], RuleStep::Hit(REGION));
    }

    #[test]
    fn step_4_a_target_above_gives_the_top_corners() {
        assert_eq!(steps(&[ROCK], [150.0, 280.0], [150.0, 20.0])[2], pair([100.0, 100.0], [200.0, 100.0]));
    }

    #[test]
    fn step_4_a_diagonal_target_never_gets_its_nearest_corner() {
        assert_eq!(steps(&[ROCK], [20.0, 280.0], [280.0, 20.0])[2], pair([100.0, 100.0], [200.0, 200.0]));
        assert_eq!(steps(&[ROCK], [20.0, 280.0], [200.0, 100.0])[2], pair([100.0, 100.0], [200.0, 200.0]));
    }

    #[test]
    fn step_5_a_covered_corner_moves_until_it_is_free() {
        let rocks = [ROCK, Rect::new(90.0, 90.0, 10.0, 10.0), Rect::new(70.0, 70.0, 10.0, 10.0)];
        let moves: Vec<_> = steps(&rocks, [20.0, 280.0], [280.0, 20.0])
            .into_iter()
            .filter_map(|step| if let RuleStep::Fix { to, .. } = step { Some([to.x, to.y]) } else { None })
            .collect();
        assert_eq!(moves, [[80.0, 80.0], [60.0, 60.0]]);
    }

    #[test]
    fn step_6_the_nearer_candidate_wins_and_a_tie_keeps_right() {
        assert_eq!(steps(&[ROCK], [20.0, 260.0], [280.0, 20.0]).pop(), clear(100.0, 100.0));
        assert_eq!(steps(&[ROCK], [20.0, 150.0], [280.0, 150.0]).pop(), clear(100.0, 200.0));
        assert_eq!(steps(&[ROCK], [280.0, 150.0], [20.0, 150.0]).pop(), clear(200.0, 100.0));
    }

    #[test]
    fn step_6_a_corner_outside_the_world_is_left_out() {
        let wall_from_the_top = Rect::new(140.0, 0.0, 20.0, 200.0);
        assert_eq!(steps(&[wall_from_the_top], [20.0, 20.0], [280.0, 20.0]).pop(), clear(130.0, 210.0));
    }

    #[test]
    fn step_7_a_hidden_candidate_becomes_the_target() {
        let steps = steps(&[ROCK], [140.0, 280.0], [150.0, 20.0]);
        assert_eq!(steps[3..5], [RuleStep::Choose(Point::new(100.0, 100.0)), RuleStep::Look(Point::new(100.0, 100.0))]);
        assert_eq!(steps.last().copied(), clear(100.0, 200.0));
    }

    #[test]
    fn a_wall_from_edge_to_edge_fails() {
        assert_eq!(
            steps(&[Rect::new(140.0, 0.0, 20.0, 300.0)], [20.0, 20.0], [280.0, 20.0]).pop(),
            Some(RuleStep::Fail)
        );
    }

    #[test]
    fn turning_the_world_turns_the_waypoint() {
        let turn = |point: Point| Point::new(300.0 - point.y, point.x);
        for seed in 0..2000 {
            let mut random = Random::for_test(seed);
            let mut tens = |count: usize| 10.0 * random.below(count) as f64;
            let rocks: Vec<Rect> =
                (0..14).map(|_| Rect::new(40.0 + tens(20), tens(26), 10.0 + tens(3), 10.0 + tens(3))).collect();
            let (from, to) = (Point::new(10.0, 10.0 + tens(28)), Point::new(290.0, 10.0 + tens(28)));
            let turned = rocks.iter().map(|rock| Rect::between(turn(rock.min), turn(rock.max)));
            let waypoint = Terrain::new(300.0, 300.0, turned).unwrap().waypoint(turn(from), turn(to), 10.0);
            assert_eq!(
                waypoint,
                Terrain::new(300.0, 300.0, rocks).unwrap().waypoint(from, to, 10.0).map(turn),
                "{seed}"
            );
        }
    }

    #[test]
    fn the_order_of_obstacles_changes_nothing() {
        for seed in 0..300 {
            let mut random = Random::for_test(seed);
            // Round numbers make ties common.
            let mut tens = |count: usize| 10.0 * random.below(count) as f64;
            let mut rocks: Vec<Rect> =
                (0..14).map(|_| Rect::new(40.0 + tens(20), tens(28), 10.0 + tens(3), 10.0 + tens(3))).collect();
            let (from, to) = ([10.0, 10.0 + tens(28)], [290.0, 10.0 + tens(28)]);
            let before = steps(&rocks, from, to);
            random.shuffle(&mut rocks);
            assert_eq!(steps(&rocks, from, to), before);
        }
    }
}
