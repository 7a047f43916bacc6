use std::fs;
use std::path::Path;

/// What reaches the operating system, by itself or through the rest of the library.
const FORBIDDEN: &str = "std::{ std::fs std::time std::thread std::env std::process File:: SystemTime tempfile \
    ThreadPool thread_pool rayon::spawn fontdb macroquad miniquad print! println! \
    .exists( .try_exists( .is_file( .is_dir( .is_symlink( .canonicalize( .metadata( .symlink_metadata( .read_dir( \
    .read_link( path::absolute crate::files .open( .open_unpopulated( .save( .write( ::load( Scenario::open \
    is_save";

/// Each use of something forbidden in the code under `path`, outside this folder and the tests.
fn violations(path: &Path) -> Vec<String> {
    if path.ends_with("platform") || path.ends_with("tests.rs") || path.ends_with("tests") {
        return Vec::new();
    } else if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| violations(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap().replace("std::time::Duration", "");
    let code = text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with("//"));
    code.flat_map(|(line, number)| {
        let found = FORBIDDEN.split(' ').filter(move |name| line.contains(name));
        found.map(move |name| format!("{}:{number}: {name}", path.display()))
    })
    .collect()
}

#[test]
fn nothing_else_in_the_window_reaches_the_operating_system() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(!violations(&source.join("files")).is_empty(), "the search finds nothing even where there is plenty");
    let found = ["viewer", "picture"].map(|folder| violations(&source.join(folder))).concat();
    assert!(found.is_empty(), "these belong in viewer/platform: {found:#?}");
}
