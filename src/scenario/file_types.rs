//! Recognising files that are not JSON, in order to open them or to say how to use them.

use std::path::Path;

use crate::files::is_file;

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
             for a wall, with nothing between them, {AS_A_MAP}"
        ))
    } else if is_grid_of(".GSE@OTW#", "") {
        Some(format!("these are a map's rows alone; put them {AS_A_MAP}"))
    } else {
        is_scen(text).then(|| "this is a list of routes; use it as `terrarium route MAP --queries FILE`".to_owned())
    }
}
