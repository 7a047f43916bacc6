use super::building::stroke;
use super::keeping::reopened;
use super::*;
use crate::Point;
use crate::tooling::{Paint, ScenarioChange};
use crate::viewer::autosave::Drafts;

const TIFF: &[u8] = include_bytes!("../../../../tests/fixtures/rasters/int16-lzw.tif");
const WORLD: &str = r#"{ "fields": { "height": { "file": "dem.csv", "cell": 50, "min": -9, "most": 9 } }, // hills
    "species": { "deer": { "kind": "herbivore" } }, "organisms": "deer.csv", "tables": { "t": "t.csv" } }"#;

fn with_data() -> Rig {
    Rig::with(&[
        ("world.json", WORLD),
        ("dem.csv", "1,2\n3,-4"),
        ("deer.csv", "species,x,y\ndeer,20,20"),
        ("t.csv", "a\n1"),
    ])
}

fn digest_of(scenario: &Scenario) -> u64 {
    Simulation::new(scenario, &Behaviours::new()).unwrap().digest()
}

#[test]
fn a_raster_opens_as_a_landscape_and_is_saved_beside_a_scenario_and_never_over() {
    let (mut rig, away) = (field(), tempfile::tempdir().unwrap());
    fs::write(rig.path("dem.tif"), TIFF).unwrap();
    let frame = rig.get(open(rig.path("dem.tif")));
    let height = &frame.scene.fields[0];
    assert_eq!((frame.home, frame.scene.relief.is_some(), [height.bottom, height.top]), (None, true, [0.0, 142.0]));
    rig.get(Request::SaveScenario(away.path().join("a.json"), Contents::Document));
    assert_eq!(fs::read(away.path().join("dem.tif")).unwrap(), TIFF);
    assert_eq!(digest_of(&Scenario::load(away.path().join("a.json")).unwrap()), rig.open.world().digest());
    let flat = ScenarioChange::Remove("height".into()).apply_to(rig.open.world().scenario()).unwrap();
    assert_eq!(flat.terrain.bounds().max, Point::new(200.0, 180.0));
}

#[test]
fn data_files_are_reloaded_kept_and_shared() {
    let mut rig = with_data();
    let mut digests = vec![rig.open.world().digest()];
    for (name, text) in [("dem.csv", "1,2\n3,4"), ("deer.csv", "species,x,y\ndeer,30,20"), ("t.csv", "a\n22")] {
        rig.rewrite(name, text);
        assert!(!digests.contains(&rig.open.world().digest()), "{name}");
        digests.push(rig.open.world().digest());
    }
    rig.edit(stroke(&[[75.0, 75.0]], 9.0, Paint::Field("height".into(), -8.0)));
    let (mut autosave, document) = (rig.autosave(), rig.open.frame().document);
    rig.keep(&mut autosave, Drafts::new());
    ["dem.csv", "deer.csv", "t.csv"].into_iter().for_each(|name| fs::remove_file(rig.path(name)).unwrap());
    let shared = Scenario::unpacked(&document.packed().unwrap()).unwrap();
    assert_eq!([digest_of(&shared), reopened(&rig.kept()[0]).open.world().digest()], [rig.open.world().digest(); 2]);
}

#[test]
fn organisms_stay_in_their_file_until_they_are_edited() {
    let mut rig = with_data();
    rig.edit(Edit::add_wall(Rect::new(60.0, 0.0, 9.0, 9.0)));
    rig.edit(Edit::set("fields.height.max", 8));
    rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document));
    let text = rig.text("world.json");
    assert!(text.contains(r#""most": 8 } }, // hills"#) && text.contains("deer.csv"), "{text}");

    let rename = ScenarioChange::RenameSpecies { from: "deer".into(), to: "elk".into(), in_mentions: false };
    assert_eq!(rename.apply_to(rig.open.world().scenario()).unwrap().starting_counts(), [1]);
    rig.edit(Edit::place("deer", Point::new(80.0, 80.0)));
    rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document));
    assert_eq!(Scenario::load(rig.path("world.json")).unwrap().starting_counts(), [2]);
    assert_eq!(rig.text("deer.csv"), "species,x,y\ndeer,20,20");
}
