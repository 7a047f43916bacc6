//! Cells from a picture: each pixel takes the nearest of the listed colours.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::GroundSpec;
use super::rows::{CellTypes, type_or_wall};
use crate::ground::{GroundType, MAX_TYPES};
use crate::scenario::pixels::Pixels;
use crate::scenario::{Files, Problems, hex, key_path, parse_colour};
use crate::{Error, ErrorKind};

/// The furthest that a colour may be from a listed one, with each channel from 0 to 255.
const NEAR: f32 = 64.0;
/// A colour that fills a square of this radius, in pixels, is not antialiasing.
const PATCH: usize = 2;

type Colour = [f32; 3];

pub(super) fn from_image(
    spec: &GroundSpec,
    file: &str,
    types: &[GroundType],
    base: u8,
    files: &mut Files,
    problems: &mut Problems,
) -> Option<CellTypes> {
    if !(1..=2 * MAX_TYPES).contains(&spec.colours.len()) {
        let example = r##""colours": { "#2060c0": "water" }"##;
        let cause = format!("list from 1 to {} of its colours, as in {example}", 2 * MAX_TYPES);
        problems.add(key_path!("ground", "image"), cause);
        return None;
    }
    let listed = spec.colours.iter().map(|(colour, name)| {
        let meaning = parse_colour(colour).and_then(|colour| Ok((colour.map(f32::from), type_or_wall(types, name)?)));
        meaning.map_err(|cause| problems.add(key_path!("ground", "colours", colour), cause)).ok()
    });
    let (colours, kinds): (Vec<Colour>, Vec<u8>) = listed.collect::<Option<_>>()?;
    let read = Pixels::read(file, files).and_then(|image| {
        let nearest = nearest(&image, &colours).map_err(|cause| Error::in_file(ErrorKind::Scenario, file, cause))?;
        let kind = |listed: u8| kinds.get(usize::from(listed)).copied().unwrap_or(base);
        Ok(CellTypes { columns: image.width, kinds: nearest.into_iter().map(kind).collect() })
    });
    read.map_err(|error| problems.add_error(key_path!("ground", "image"), error)).ok()
}

#[derive(Clone, Copy, PartialEq)]
enum ColourMatch {
    Near,
    /// A mixture of two listed colours.
    Between,
    Far,
}

/// For each pixel, the index of its colour, or `u8::MAX` if it is mostly transparent.
fn nearest(image: &Pixels, listed: &[Colour]) -> Result<Vec<u8>, String> {
    let mut known: FxHashMap<[u8; 3], (u8, ColourMatch)> = FxHashMap::default();
    let mut classify = |[red, green, blue, alpha]: [u8; 4]| match alpha {
        ..128 => (u8::MAX, ColourMatch::Near),
        _ => *known.entry([red, green, blue]).or_insert_with_key(|colour| fit(colour.map(f32::from), listed)),
    };
    let mut positions = Vec::with_capacity(image.colours.len());
    for (at, &pixel) in image.colours.iter().enumerate() {
        let (position, fit) = classify(pixel);
        // Where three colours meet, antialiasing mixes them all.
        let mut is_a_junction = || {
            let nearby = image
                .around(at, 4 * PATCH)
                .map(&mut classify)
                .filter(|&(at, fit)| at != u8::MAX && fit != ColourMatch::Far);
            let met: BTreeSet<usize> = nearby.map(|(position, _)| usize::from(position)).collect();
            let is_among = |channel: usize| {
                let gaps = || met.iter().map(|&at| listed[at][channel] - f32::from(pixel[channel]));
                gaps().any(|gap| gap <= 0.0) && gaps().any(|gap| gap >= 0.0)
            };
            met.len() > 2 && (0..3).all(is_among)
        };
        let is_a_patch = || image.around(at, PATCH).all(|other| other == pixel);
        if fit != ColourMatch::Near && (is_a_patch() || (fit == ColourMatch::Far && !is_a_junction())) {
            let (colour, x, y) = (hex([pixel[0], pixel[1], pixel[2]]), at % image.width, at / image.width);
            return Err(format!(
                "the pixel at {x}, {y} is {colour}, which is far from every listed colour; add it to \"colours\""
            ));
        }
        positions.push(position);
    }
    Ok(positions)
}

fn fit(colour: Colour, listed: &[Colour]) -> (u8, ColourMatch) {
    let less = |a: Colour, b: Colour| -> Colour { std::array::from_fn(|channel| a[channel] - b[channel]) };
    let dot = |a: Colour, b: Colour| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let off_line = |from: Colour, to: Colour| {
        let (offset, along) = (less(colour, from), less(to, from));
        let share = (dot(offset, along) / dot(along, along).max(1.0)).clamp(0.0, 1.0);
        let aside = less(offset, along.map(|channel| channel * share));
        dot(aside, aside).sqrt()
    };
    let gaps = (0..).zip(listed).map(|(at, &other)| (at, off_line(other, other)));
    let (nearest, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let is_between = || listed.iter().any(|&from| listed.iter().any(|&to| off_line(from, to) <= NEAR));
    let far = || if is_between() { ColourMatch::Between } else { ColourMatch::Far };
    (nearest, if gap <= NEAR { ColourMatch::Near } else { far() })
}
