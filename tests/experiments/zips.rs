//! The zip that the page saves is a scenario on the desktop too.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::bench::Bench;
use crate::data::modelled;

fn pack(bench: &Bench, zip: &str, folder: &str, files: &[&str]) {
    let mut zip = ZipWriter::new(File::create(bench.path(zip)).unwrap());
    for file in files {
        zip.start_file(format!("{folder}{file}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(bench.read(file).as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_zip_gives_the_history_that_its_files_do() {
    let bench = modelled();
    let files = ["mind.luau", "model.json", "world.luau"];
    pack(&bench, "flat.zip", "", &files);
    pack(&bench, "nested.ZIP", "my model/", &files);
    let expected = bench.digest("model.json --ticks 4");
    files.iter().for_each(|file| std::fs::remove_file(bench.path(file)).unwrap());
    for zip in ["flat.zip", "nested.ZIP"] {
        assert_eq!(bench.digest(&format!("{zip} --ticks 4")), expected);
        bench.run(&format!("check {zip}"));
        bench.run(&format!("sweep {zip} --vary params.step=1,2 --seeds 1 --ticks 4 --threads 2 --out {zip}-out"));
        assert_eq!(bench.column(&format!("{zip}-out/results.csv"), "digest")[0], expected);
    }
}

#[test]
fn a_zip_that_cannot_be_opened_says_why() {
    let bench = modelled();
    pack(&bench, "part.zip", "", &["model.json", "world.luau"]);
    pack(&bench, "two.zip", "", &["model.json", "world.json"]);
    pack(&bench, "empty.zip", "", &[]);
    bench.write("text.zip", "{}");
    for (zip, cause) in [
        ("part.zip", "mind.luau: there is no such file"),
        ("two.zip", "could be meant"),
        ("empty.zip", "empty.zip: there is no file"),
        ("text.zip", "this zip cannot be read"),
    ] {
        bench.refuses(&format!("run {zip} --ticks 0"), cause);
    }
}

#[test]
fn a_zip_of_a_scenario_and_its_creature_opens_the_scenario() {
    let bench = modelled();
    bench.write("a.creature.json", include_str!("../fixtures/v1.creature.json"));
    bench.write("host.json", r#"{ "world": { "width": 400, "height": 300 }, "species": { "guest": { "from": "a.creature.json", "count": 2 } } }"#);
    pack(&bench, "both.zip", "", &["a.creature.json", "host.json"]);
    assert_eq!(bench.digest("both.zip --ticks 4"), bench.digest("host.json --ticks 4"));
}
