//! The colours of lines.

/// Colours that stay apart on white, for colour-blind readers too.
pub(crate) const PALETTE: [[u8; 3]; 6] = [
    [0x1f, 0x6f, 0xb8],
    [0xd9, 0x5f, 0x0e],
    [0x12, 0x96, 0x74],
    [0xb8, 0x4f, 0x9c],
    [0xc9, 0xa0, 0x12],
    [0x45, 0x4b, 0x54],
];

/// The brightest that a line may be on white, from 0 to 255.
const BRIGHTEST: f64 = 140.0;

/// Dark enough to see on white.
pub(super) fn darkened(colour: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = colour.map(f64::from);
    let factor = (BRIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue)).min(1.0);
    [red, green, blue].map(|part| (part * factor) as u8)
}

/// Each line takes the colour that it wishes for, unless an earlier line has one like it.
pub(crate) fn told_apart(wishes: impl Iterator<Item = Option<[u8; 3]>>, palette: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let are_alike = |a: [u8; 3], b: [u8; 3]| (0..3).map(|at| u32::from(a[at].abs_diff(b[at]))).sum::<u32>() < 90;
    let mut taken: Vec<[u8; 3]> = Vec::new();
    for wish in wishes {
        let mut choices = wish.into_iter().chain(palette.iter().copied());
        let free = choices.find(|&choice| !taken.iter().any(|&held| are_alike(held, choice)));
        taken.push(free.or(wish).unwrap_or(palette[taken.len() % palette.len()]));
    }
    taken
}
