//! Rules for a field's cells.

use super::*;

fn grid(side: u32, wrap: bool) -> Json {
    json!({ "world": { "width": side, "height": side, "wrap": wrap }, "fields": { "f": { "cell": 1 }, "g": { "cell": 1, "start": 2 } } })
}

#[test]
fn a_glider_goes_round_a_world_that_wraps_and_is_stopped_by_an_edge() {
    let glider = "for _, at in { {1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2} } do world:put('f', at, 1) end";
    let life = "world:update('f', function(value, around) return around == 3 or (value == 1 and around == 2) end)";
    let cells = |wrap, ticks| run_world(grid(8, wrap), [glider, life], "", ticks).field("f").unwrap().values().to_vec();
    assert_eq!(cells(true, 32), cells(true, 0));
    assert_ne!(cells(true, 16), cells(true, 0));
    // It ends as a block in the corner.
    assert_eq!(Vec::from_iter((0..64).filter(|&cell| cells(false, 32)[cell] == 1.0)), [54, 55, 62, 63]);
}

#[test]
fn a_rule_sees_every_cell_as_it_was_and_may_use_the_world() {
    let setup = "world:update('f', function(_, _, column, row) return column + 10 * row + world:cell('g', 0, 0) end)";
    let step = "world:update('f', function(_, _, column, row) return world:cell('f', column - 1, row) end)";
    for (wrap, expected) in [(false, [0.0, 12.0, 13.0]), (true, [14.0, 12.0, 13.0])] {
        assert_eq!(run_world(grid(3, wrap), [setup, step], "", 1).field("f").unwrap().values()[3..6], expected);
    }
    let mut walled = grid(3, false);
    walled["obstacles"] = json!([{ "x": 1, "y": 1, "width": 1, "height": 1 }]);
    let world = run_world(walled, ["", "world:update('g', function(_, around) return around end)"], "", 1);
    assert_eq!(world.field("g").unwrap().values()[..5], [4.0, 8.0, 4.0, 8.0, 0.0]);
}

#[test]
fn a_bad_rule_ends_the_run_with_its_cell() {
    for (body, cause) in [
        (
            "world:update('f', function(_, _, x) if x < 2 then return 1 end end)",
            "column 2, row 0: it must return a number",
        ),
        ("world:update('f', function() return -1 end)", "it gave -1, and a cell holds from the field's min of 0"),
        ("world:update('f', function() return 0 / 0 end)", "it gave NaN"),
        ("world:update('f', function() world:put('f', 0, 0, 1) return 1 end)", "changed that field"),
        ("world:update('f', function() error('no') end)", "no"),
        ("world:update('f', 1)", "a function after the field"),
        ("world:cell('f', 0.5, 0)", "for a place, use sense"),
    ] {
        let failure = failure_of(grid(3, false), body);
        assert!(failure.contains("world.luau:2: ") && failure.contains(cause), "{failure}");
    }
}
