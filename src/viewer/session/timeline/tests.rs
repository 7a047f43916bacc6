use super::*;
use crate::tooling::Start;
use crate::viewer::session::run::{Run, UndoStep};
use crate::{Behaviours, Rect, Scenario};

const WALL: Rect = Rect::new(100.0, 100.0, 200.0, 20.0);

fn run() -> Run {
    let text = r#"{ "world": { "width": 400, "height": 300 }, "species": {
            "clover": { "kind": "plant", "count": 30 }, "rabbit": { "kind": "herbivore", "count": 8 } } }"#;
    let start = Start::new(&Scenario::from_json(text).unwrap(), &Behaviours::new()).unwrap();
    Run::new(start, Default::default(), true)
}

fn digest_at(Run { timeline, .. }: &mut Run, tick: u64) -> u64 {
    timeline.approach(tick);
    while timeline.world.tick() < tick {
        timeline.next_checkpoint = Instant::now();
        timeline.step().unwrap();
    }
    timeline.world.digest()
}

fn edit(run: &mut Run, edits: Vec<Edit>) -> Result<(), Error> {
    run.change(UndoStep::default(), None, edits)
}

fn build_wall(run: &mut Run) {
    edit(run, vec![Edit::add_wall(WALL)]).unwrap();
}

#[test]
fn every_tick_comes_back_as_it_was_edits_included_within_the_memory_bound() {
    let mut run = run();
    run.timeline.memory_bound = 4 * run.timeline.world.bytes();
    let mut digests = Vec::new();
    for tick in 0..400 {
        digest_at(&mut run, tick);
        if tick % 90 == 0 {
            build_wall(&mut run);
        }
        digests.push(run.timeline.world.digest());
        assert!(run.timeline.bytes() <= run.timeline.memory_bound);
    }
    assert!(run.timeline.checkpoints.len() > 2);
    for tick in [0, 399, 89, 90, 91, 270, 5, 360] {
        assert_eq!(digest_at(&mut run, tick), digests[tick as usize], "tick {tick}");
    }
}

#[test]
fn undo_gives_the_history_without_the_edit_and_redo_the_one_with_it() {
    let (mut plain, mut edited) = (run(), run());
    digest_at(&mut edited, 60);
    build_wall(&mut edited);
    let (without, with) = (digest_at(&mut plain, 150), digest_at(&mut edited, 150));
    assert_ne!(without, with);
    assert!(edited.undo().is_some());
    assert_eq!(digest_at(&mut edited, 150), without);
    assert!(edited.redo().is_some());
    assert_eq!(digest_at(&mut edited, 150), with);
}

#[test]
fn an_edit_in_the_past_replaces_the_future() {
    let (mut straight, mut rewound) = (run(), run());
    digest_at(&mut rewound, 100);
    edit(&mut rewound, vec![Edit::set("rules.sunlight", "3")]).unwrap();
    digest_at(&mut rewound, 200);
    for run in [&mut straight, &mut rewound] {
        digest_at(run, 40);
        build_wall(run);
    }
    assert_eq!(rewound.timeline.span(), [0, 40]);
    assert_eq!(digest_at(&mut rewound, 200), digest_at(&mut straight, 200));
}

#[test]
fn a_change_that_fails_half_way_changes_nothing() {
    let mut run = run();
    let before = run.timeline.world.digest();
    let edits = vec![Edit::add_wall(WALL), Edit::place("rabbit", WALL.centre())];
    assert!(edit(&mut run, edits).is_err());
    assert_eq!((run.timeline.world.digest(), run.timeline.changes().len()), (before, 0));
}

#[test]
fn the_earliest_of_very_many_edits_are_undone_together() {
    let mut run = run();
    let before = run.timeline.world.digest();
    (0..300).for_each(|nth| edit(&mut run, vec![Edit::set("rules.sunlight", 1.0 + f64::from(nth) / 300.0)]).unwrap());
    let undone = Vec::from_iter(std::iter::from_fn(|| run.undo()));
    assert_eq!((undone.len(), undone[198].0.label.as_str()), (199, "The earliest edits"));
    assert_eq!((run.timeline.world.digest(), run.document().scenario().rules().sunlight), (before, 1.0));
}
