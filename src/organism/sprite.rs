/// A custom sprite.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Art {
    /// Its index in the scenario.
    pub slot: usize,
    /// A square of [`Self::SIDE`], row by row, with premultiplied alpha.
    pub texels: Vec<[u8; 4]>,
}

impl Art {
    pub const SIDE: usize = 128;
    pub const MAX_COUNT: usize = 64;

    pub fn mean_colour(&self) -> [u8; 3] {
        let sum = |channel: usize| self.texels.iter().map(|texel| u32::from(texel[channel])).sum::<u32>();
        [0, 1, 2].map(|channel| (255 * sum(channel) / sum(3).max(1)) as u8)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sprite {
    #[default]
    Clover,
    Bush,
    Fern,
    Flower,
    Tree,
    Rabbit,
    Deer,
    Sheep,
    Mouse,
    Beetle,
    Bird,
    Fox,
    Wolf,
    Lynx,
    Spider,
    Ant,
    Termite,
    Moth,
    Hawk,
    Dove,
    Duck,
    Person,
    House,
    Chip,
    Gazelle,
    Nest,
    Dot,
    Arrow,
}
