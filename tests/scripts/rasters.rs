//! Rasters as fields, and fields that go below 0.

use std::fs;
use std::path::{Path, PathBuf};

use terrarium::Edit;

use super::*;

const DEM: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4100000\ncellsize 30\nNODATA_value -9999\n-12.5 4 -9999\n7 8 9\n";
const WHOLE: [&str; 6] = [
    "int16-lzw.tif",
    "uint32-lzw-tiles.tif",
    "float32-nan-tiles.tif",
    "float64-big.tif",
    "byte-white-packbits.tif",
    "grey16.png",
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/rasters").join(name)
}

fn with_file(name: &str, text: &str) -> Result<Simulation, Error> {
    start_with(&json!({ "fields": { "height": { "file": name, "min": -100 } } }), &[(name, text)])
}

fn heights(world: &Simulation) -> &[f64] {
    world.field("height").unwrap().values()
}

#[test]
fn each_file_that_gdal_wrote_opens_by_itself_with_the_same_values() {
    let mut expected = Vec::from_iter((0..20 * 18).map(|cell| f64::from(3 * (cell % 20) + 5 * (cell / 20))));
    expected[22] = 0.0;
    for name in WHOLE {
        let world = Simulation::new(&Scenario::load(fixture(name)).unwrap(), &Behaviours::new()).unwrap();
        assert_eq!((heights(&world), world.terrain().bounds().max.x), (&expected[..], 200.0), "{name}");
        assert_eq!(resumed(&world).digest(), world.digest(), "{name}");
    }
}

#[test]
fn a_raster_that_cannot_be_used_is_named_with_the_cause() {
    for (name, cause) in [
        ("huge.tif", "100000 by 90000 cells would pass the limit"),
        ("three-bands.tif", "has 3 bands"),
        ("sparse.tif", "none of its cells has data"),
    ] {
        let error = Scenario::load(fixture(name)).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    for (name, text, cause) in [
        ("a.asc", "ncols 99999\nnrows 99999\n", "a.asc:1: 99999 by 99999 cells would pass the limit"),
        ("a.asc", "ncols 2\n1 2", "has no nrows"),
        ("a.asc", "ncols 2\nnrow 1\n1 2", "a.asc:2: unknown key of an ASCII grid \"nrow\"; did you mean \"nrows\""),
        ("a.asc", "ncols 2\nnrows 2\n1 2\n3", "a.asc:4: the header gives 2 by 2 cells, but the file ends after 3"),
        ("a.asc", "ncols 1\nnrows 1\n1\n2", "a.asc:4: the header gives 1 by 1 cells, but there are more"),
        ("a.asc", "ncols 2\nnrows 1\n1 x", "a.asc:3: expected a number, found \"x\""),
        ("a.csv", "1,2\n3,-101", "has -101 in column 1, row 1 (counting from 0), which is below the field's \"min\""),
        ("a.csv", "1,2,3\n4,5", "a.csv:2: this row has 2 values, but the first has 3"),
        ("a.csv", "1,2,3\n4,,6", "a.csv:2: this row has an empty cell"),
        ("a.csv", "x,y,z\n4,5,6", "a.csv:1: found \"x\"; a raster has only numbers"),
        ("a.csv", "1.500;2\n3;4", "could be 1.5 or 1500"),
        ("a.csv", "", "the file is empty"),
        ("a.tif", "II*\0", "a.tif: this TIFF is damaged"),
        ("a.png", "not a picture", "a.png: this PNG is damaged"),
    ] {
        let error = with_file(name, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_binary_raster_that_is_cut_or_altered_anywhere_is_read_or_named() {
    let folder = tempfile::tempdir().unwrap();
    for name in WHOLE {
        let (bytes, path, mut refused) = (fs::read(fixture(name)).unwrap(), folder.path().join(name), 0);
        let altered = |at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
        for damaged in (0..bytes.len()).flat_map(|at| [bytes[..at].to_vec(), altered(at)]) {
            fs::write(&path, damaged).unwrap();
            if let Err(error) = Scenario::load(&path) {
                assert!(error.to_string().contains(name), "{error}");
                refused += 1;
            }
        }
        assert!(refused > bytes.len() / 2, "{name}: {refused}");
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let plain = with_file("dem.asc", DEM).unwrap();
    assert_eq!(heights(&plain), [-12.5, 4.0, 0.0, 7.0, 8.0, 9.0]);
    for (name, text) in [
        ("DEM.ASC", &*DEM.to_uppercase().replace('\n', "\r\n").replace(' ', "\t ").replace('.', ",")),
        ("dem.txt", "\u{feff}nrows 2\nncols 3\n\n-12.5 4\n-9999 7 8 9"),
        ("dem.asc", "ncols 3\nnrows 2\nnodata_value -3.40282e+38\n-12.5 4 -3.4028234663852886e+38\n7 8 9"),
        ("dem.csv", "-12.5,4,NA\n7,8,9\n"),
        ("dem.csv", "Heights\n\n;-12,5;4;nan;\n;7;8;9;\n;;;;\n"),
        ("dem.csv", "-1.25e+01  4.0 0\n7.000 8 9\n"),
    ] {
        assert_eq!(with_file(name, text).unwrap().digest(), plain.digest(), "{text}");
    }
    assert_ne!(with_file("dem.asc", &DEM.replace("8 9", "8 10")).unwrap().digest(), plain.digest());
}

#[test]
fn a_raster_sizes_the_world_or_is_fitted_to_it() {
    let sized = |world: Option<[f64; 2]>, cell: Option<f64>| {
        let world = world.map(|[width, height]| json!({ "width": width, "height": height }));
        let scenario =
            json!({ "world": world, "fields": { "height": { "file": "dem.asc", "min": -99, "cell": cell } } });
        let world = start_with(&scenario, &[("dem.asc", DEM)]).map_err(|error| error.to_string())?;
        Ok::<_, String>((world.terrain().bounds().max.x, world.field("height").unwrap().cell_size()))
    };
    assert_eq!(sized(None, Some(7.0)), Ok((21.0, 7.0)));
    assert_eq!(sized(Some([600.0, 400.0]), None), Ok((600.0, 200.0)));
    assert_eq!(sized(Some([25.0, 20.0]), Some(10.0)), Ok((25.0, 10.0)));
    for cell in [None, Some(10.0)] {
        assert!(
            sized(Some([40.0, 20.0]), cell).unwrap_err().contains("40 by 20 units, but the raster is 3 by 2 cells")
        );
    }
}

#[test]
fn what_grid_writes_is_read_back_and_gaps_are_counted_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dem.asc"), DEM.replace("8 9", "0.30000000000000004 1.125")).unwrap();
    let first =
        terrarium(folder.path()).args(["run", "dem.asc", "--ticks=1", "--grid=height=out.csv", "--json"]).unwrap();
    let second = terrarium(folder.path()).args(["run", "out.csv", "--ticks=1", "--json"]).unwrap();
    assert_eq!(String::from_utf8_lossy(&first.stderr), "warning: dem.asc: 1 cell has no data, and holds 0\n");
    assert_eq!(first.stdout, second.stdout);
}

#[test]
fn min_bounds_takes_deposits_and_ticks_and_survives_a_save() {
    let mut scenario = lone();
    scenario["obstacles"] = json!([{ "x": 300, "y": 0, "width": 100, "height": 200 }]);
    scenario["fields"] = json!({ "height": { "cell": 200, "start": -2, "min": -5, "max": -1 } });
    let mut world = run(&scenario, "me:take('height', 10):record('taken', me.taken)", 2);
    assert_eq!((heights(&world), measure(&world, "walker.taken.sum")), (&[-5.0, 0.0][..], 3.0));
    assert_eq!(after(2, resumed(&world)).digest(), after(2, world.clone()).digest());
    world.apply(&Edit::set("fields.height.decay", 0.5)).unwrap();
    assert_eq!(heights(&after(1, world)), [-2.5, 0.0]);

    let script =
        "return { step = function(w) w:put('height', 5, 5, w.params.put) w:deposit('height', 15, 5, -99) end }";
    let stepped = |min: f64, put: f64| {
        let scenario = json!({ "world": { "width": 20, "height": 10 }, "script": "a.luau", "params": { "put": put },
            "fields": { "height": { "min": min } } });
        after(1, start_with(&scenario, &[("a.luau", script)]).unwrap())
    };
    assert_eq!([heights(&stepped(-8.0, -3.0)), heights(&stepped(2.0, 3.0))], [[-3.0, -8.0], [3.0, 2.0]]);
    assert!(stepped(-8.0, -9.0).failure().unwrap().to_string().contains("must be from -8"));
}

#[test]
fn most_is_another_name_for_max() {
    let field =
        |key: &str| json!({ "world": { "width": 9, "height": 9 }, "fields": { "height": { "growth": 9, key: 4 } } });
    let [mut old, new] = ["most", "max"].map(|key| start_with(&field(key), &[]).unwrap());
    assert_eq!(old.digest(), new.digest());
    old.apply(&Edit::set("fields.height.most", 2)).unwrap();
    assert_eq!(heights(&after(1, old)), [2.0]);
}
