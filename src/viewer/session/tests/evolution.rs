use super::*;

#[test]
fn a_brain_that_is_eating_is_not_said_to_turn() {
    let mut weights = [0.0; 7 * 21];
    // Food in reach turns it, and it always bites.
    (weights[4], weights[42]) = (3.0, 1.0);
    let world = serde_json::json!({
        "world": { "width": 200, "height": 200 },
        "species": { "clover": { "kind": "plant" }, "bug": { "kind": "herbivore", "brain": { "hidden": [], "weights": &weights[..] } } },
        "organisms": [{ "species": "bug", "at": [50, 50], "start_energy": 0.3 }, { "species": "clover", "at": [61.5, 50], "start_energy": 1 }]
    });
    let frame = Rig::with(&[("world.json", &world.to_string())]).get(Request::Select(crate::Id::new(1)));
    let sentence = frame.selected.and_then(|selected| selected.inspection.animal?.brain?.sentence);
    assert_eq!(sentence.as_deref(), Some("It has chosen to bite, and stands still to eat."));
}

#[test]
fn a_line_can_be_visited_where_it_arose_and_the_tree_stays_whole() {
    let mut rig = Rig::with(&[("world.json", include_str!("../../../../scenarios/evolution.json"))]);
    let lines = rig.get(Request::Seek(2000)).lines().clone();
    let (_, line, _) = lines.named().next().unwrap();
    let frame = rig.get(Request::Visit(line.arose, line.first));
    assert_eq!((frame.scene.tick, frame.lines()), (line.arose, &lines));
    assert!(frame.selected.is_some_and(|selected| selected.inspection.id == line.first && selected.is_alive));
    rig.get(Request::Seek(2000));
    assert_eq!(**rig.open.world().lines(), lines);
}
