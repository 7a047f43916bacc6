use super::*;
use crate::{Behaviours, Rect};

const WALL: Rect = Rect::new(100.0, 100.0, 200.0, 20.0);

fn timeline() -> Timeline {
    let text = r#"{ "world": { "width": 400, "height": 300 }, "species": {
            "clover": { "kind": "plant", "count": 30 }, "rabbit": { "kind": "herbivore", "count": 8 } } }"#;
    Timeline::new(Simulation::new(&Scenario::from_json(text).unwrap(), &Behaviours::new()).unwrap())
}

fn digest_at(timeline: &mut Timeline, tick: u64) -> u64 {
    timeline.approach(tick);
    while timeline.world.tick() < tick {
        timeline.next_copy = Instant::now();
        timeline.step().unwrap();
    }
    timeline.world.digest()
}

fn build_wall(timeline: &mut Timeline) {
    timeline.change("wall".into(), vec![Edit::add_wall(WALL)]).unwrap();
}

#[test]
fn every_tick_comes_back_as_it_was_edits_included_within_the_memory_bound() {
    let mut timeline = timeline();
    timeline.memory_bound = 4 * timeline.world.bytes();
    let mut digests = Vec::new();
    for tick in 0..400 {
        digest_at(&mut timeline, tick);
        if tick % 90 == 0 {
            build_wall(&mut timeline);
        }
        digests.push(timeline.world.digest());
        assert!(timeline.bytes() <= timeline.memory_bound);
    }
    assert!(timeline.copies.len() > 2);
    for tick in [0, 399, 89, 90, 91, 270, 5, 360] {
        assert_eq!(digest_at(&mut timeline, tick), digests[tick as usize], "tick {tick}");
    }
}

#[test]
fn undo_gives_the_history_without_the_edit_and_redo_the_one_with_it() {
    let (mut plain, mut edited) = (timeline(), timeline());
    digest_at(&mut edited, 60);
    build_wall(&mut edited);
    let (without, with) = (digest_at(&mut plain, 150), digest_at(&mut edited, 150));
    assert_ne!(without, with);
    assert_eq!(edited.undo(), Some(60));
    assert_eq!(digest_at(&mut edited, 150), without);
    assert_eq!(edited.redo(), Some(60));
    assert_eq!(digest_at(&mut edited, 150), with);
}

#[test]
fn an_edit_in_the_past_replaces_the_future() {
    let (mut straight, mut rewound) = (timeline(), timeline());
    digest_at(&mut rewound, 100);
    rewound.change("sun".into(), vec![Edit::set("rules.sunlight", "3")]).unwrap();
    digest_at(&mut rewound, 200);
    for timeline in [&mut straight, &mut rewound] {
        digest_at(timeline, 40);
        build_wall(timeline);
    }
    assert_eq!(rewound.span(), [0, 40]);
    assert_eq!(digest_at(&mut rewound, 200), digest_at(&mut straight, 200));
}

#[test]
fn a_change_that_fails_half_way_changes_nothing() {
    let mut timeline = timeline();
    let before = timeline.world.digest();
    let edits = vec![Edit::add_wall(WALL), Edit::place("rabbit", WALL.centre())];
    assert!(timeline.change("both".into(), edits).is_err());
    assert_eq!((timeline.world.digest(), timeline.changes().len()), (before, 0));
}
