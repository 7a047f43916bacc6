pub(crate) use crate::tooling::colour_distance;
use crate::tooling::parse_colour;

pub(crate) type Rgb = [u8; 3];

/// Colours that stay apart on white, for colour-blind readers too.
pub(crate) const PALETTE: [Rgb; 6] = [
    [0x1f, 0x6f, 0xb8],
    [0xd9, 0x5f, 0x0e],
    [0x12, 0x96, 0x74],
    [0xb8, 0x4f, 0x9c],
    [0xc9, 0xa0, 0x12],
    [0x45, 0x4b, 0x54],
];

/// Fallback line colours, in the window's order.
pub(crate) fn named_colours() -> Vec<Rgb> {
    ["red", "blue", "yellow", "purple", "teal", "orange", "pink", "grey"].into_iter().flat_map(parse_colour).collect()
}

/// The brightest that a line may be on white without an outline, from 0 to 255.
const BRIGHTEST: f64 = 175.0;
/// Minimum distances from earlier colours, for a preferred colour and for a fallback.
const PREFERRED_GAP: u32 = 50;
const FALLBACK_GAP: u32 = 90;

/// A darker outline for a colour that is faint on white.
pub(super) fn outline(colour: Rgb) -> Option<Rgb> {
    let [red, green, blue] = colour.map(f64::from);
    (0.3 * red + 0.59 * green + 0.11 * blue > BRIGHTEST).then(|| colour.map(|part| part / 2))
}

/// Each line gets its preferred colour unless an earlier one is too close. The rest get palette colours, then generated
/// ones.
pub(crate) fn distinct_colours(preferences: impl Iterator<Item = Option<Rgb>>, palette: &[Rgb]) -> Vec<Rgb> {
    let mut taken = Vec::new();
    let granted: Vec<Option<Rgb>> = preferences
        .map(|preferred| preferred.filter(|&it| gap(it, &taken) >= PREFERRED_GAP).inspect(|&it| taken.push(it)))
        .collect();
    let mut spare = || {
        let listed = palette.iter().copied().find(|&it| gap(it, &taken) >= FALLBACK_GAP);
        let made = || (0..16).map(|index| scattered(16 * taken.len() + index)).max_by_key(|&it| gap(it, &taken));
        listed.or_else(made).inspect(|&it| taken.push(it)).unwrap_or_default()
    };
    granted.into_iter().map(|preferred| preferred.unwrap_or_else(&mut spare)).collect()
}

fn gap(colour: Rgb, others: &[Rgb]) -> u32 {
    others.iter().map(|&other| colour_distance(colour, other)).min().unwrap_or(u32::MAX)
}

/// Roberts's low-discrepancy sequence, over the colours that show on both white and black.
fn scattered(index: usize) -> Rgb {
    [0.819_172_513, 0.671_043_607, 0.549_700_478].map(|step| (60.0 + 180.0 * (index as f64 * step).fract()) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_lines_share_a_colour_and_a_wish_comes_before_the_palette() {
        let red = named_colours()[0];
        let colours = distinct_colours([None].into_iter().chain([Some(red); 250]), &named_colours());
        assert_eq!(colours[1], red);
        assert!((1..colours.len()).all(|at| gap(colours[at], &colours[..at]) >= if at < 12 { 60 } else { 8 }));
    }
}
