//! Recognising files that are not JSON, in order to open them or to say how to use them.

use std::path::Path;

use super::raster::is_ascii_grid;
use crate::files::{first_bytes, has_extension, is_file, read_text};

const PICTURES: [&str; 9] = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "pgm"];
const AS_A_MAP: &str = "under a first line that says map, and save that as a .map file";

fn first_word(text: &str) -> String {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    line.and_then(|line| line.split_whitespace().next()).unwrap_or_default().to_lowercase()
}

/// Whether it starts as a Moving AI `.map` file does.
pub(super) fn is_map(text: &str) -> bool {
    matches!(first_word(text).as_str(), "type" | "height" | "width" | "map")
}

/// A CSV grid of 0 and 1 is more probably meant as walls.
pub(super) fn is_raster(path: &Path) -> bool {
    let is_walls = || read_text(path).is_ok_and(|text| hint_for_text(&text).is_some());
    ["tif", "tiff", "png", "asc"].iter().any(|extension| has_extension(path, extension))
        || (has_extension(path, "csv") && !is_walls())
        || first_bytes(path, 40).is_some_and(|start| is_ascii_grid(&encoding_rs::UTF_8.decode(&start).0))
}

/// Whether it starts as a Moving AI `.scen` file does.
pub(crate) fn is_scen(text: &str) -> bool {
    first_word(text) == "version"
}

/// For a file that could not be read as text.
pub(super) fn hint_for_picture(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_ascii_lowercase();
    (is_file(path) && PICTURES.iter().any(|&picture| extension == picture)).then(|| {
        let keys = r##""ground": { "image": "NAME.png", "colours": { "#ffffff": "grass", "#000000": "wall" } }"##;
        format!("this is a picture; to use it as a map, name it in a scenario as a PNG: {keys}")
    })
}

/// For text that is neither a scenario nor a map, but was probably taken for one.
pub(super) fn hint_for_text(text: &str) -> Option<String> {
    let is_grid_of = |marks: &str, gaps: &str| {
        text.matches(|mark| marks.contains(mark)).nth(1).is_some()
            && text.chars().all(|mark| marks.contains(mark) || gaps.contains(mark) || mark.is_whitespace())
    };
    if is_grid_of("01", ",;[]\".e+") {
        Some(format!(
            "this is a grid of 0 and 1, which does not say which is the wall; write \".\" for ground and \"@\" \
             for a wall, with nothing between them, {AS_A_MAP}; or name it as a field's \"file\""
        ))
    } else if is_grid_of(".GSE@OTW#", "") {
        Some(format!("these are a map's rows alone; put them {AS_A_MAP}"))
    } else {
        is_scen(text).then(|| "this is a list of routes; use it as `terrarium route MAP --queries FILE`".to_owned())
    }
}
