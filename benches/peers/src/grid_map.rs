//! One map of cells, in the forms that both sides take.

use std::collections::BTreeMap;

use glam::Vec2;
use rand::{Rng, RngExt};

pub type Cell = [i32; 2];

pub struct GridMap {
    width: i32,
    height: i32,
    open: Vec<bool>,
}

impl GridMap {
    /// A ragged coast with lakes and islands, from three octaves of value noise.
    pub fn generate(side: i32, random: &mut impl Rng) -> Self {
        let lattice: Vec<f32> = (0..128 * 128).map(|_| random.random()).collect();
        let noise = |[x, y]: Cell, scale: i32| {
            let at = |right: i32, down: i32| {
                lattice[((y / scale + down) % 128 * 128 + (x / scale + right + scale) % 128) as usize]
            };
            let (across, along) = ((x % scale) as f32 / scale as f32, (y % scale) as f32 / scale as f32);
            let row = |down| at(0, down) * (1.0 - across) + at(1, down) * across;
            row(0) * (1.0 - along) + row(1) * along
        };
        let cells = (0..side * side).map(|index| [index % side, index / side]);
        let open =
            cells.map(|cell| 0.5 * noise(cell, 48) + 0.35 * noise(cell, 16) + 0.15 * noise(cell, 6) < 0.56).collect();
        Self { width: side, height: side, open }.tidied()
    }

    /// Reads the Moving AI format.
    pub fn parse(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().skip(4).map(str::trim).filter(|row| !row.is_empty()).collect();
        let open = rows.concat().chars().map(|mark| ".GS".contains(mark)).collect();
        Self { width: rows.first().map_or(0, |row| row.len() as i32), height: rows.len() as i32, open }.tidied()
    }

    pub fn is_open(&self, [x, y]: Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y) && self.open[(y * self.width + x) as usize]
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.width * self.height)
            .map(|index| [index % self.width, index / self.width])
            .filter(|&cell| self.is_open(cell))
    }

    /// A point can pass where two solid cells meet at a corner, and a body cannot. So that both sides
    /// solve one problem, such pinches are filled in, and only the largest open part is kept.
    fn tidied(mut self) -> Self {
        loop {
            let is_pinch = |&[x, y]: &Cell| {
                [-1, 1].into_iter().any(|side| {
                    self.is_open([x + side, y + 1]) && !self.is_open([x + side, y]) && !self.is_open([x, y + 1])
                })
            };
            let pinches: Vec<Cell> = self.open_cells().filter(is_pinch).collect();
            if pinches.is_empty() {
                break;
            }
            pinches.into_iter().for_each(|cell| self.set(cell, false));
        }
        let parts = self.open_cells().collect::<Vec<_>>().into_iter().map(|cell| self.drain_part(cell));
        let largest = parts.max_by_key(Vec::len).unwrap_or_default();
        largest.into_iter().for_each(|cell| self.set(cell, true));
        self
    }

    fn set(&mut self, [x, y]: Cell, open: bool) {
        self.open[(y * self.width + x) as usize] = open;
    }

    fn drain_part(&mut self, start: Cell) -> Vec<Cell> {
        let (mut part, mut waiting) = (Vec::new(), vec![start]);
        while let Some([x, y]) = waiting.pop() {
            if self.is_open([x, y]) {
                self.set([x, y], false);
                part.push([x, y]);
                waiting.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
            }
        }
        part
    }

    pub fn rows(&self) -> Vec<String> {
        self.open
            .chunks(self.width as usize)
            .map(|row| row.iter().map(|&open| if open { '.' } else { '#' }).collect())
            .collect()
    }

    /// The open ground's outer edge, then its holes, each as its corners.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let mut next: BTreeMap<Cell, Cell> = BTreeMap::new();
        for [x, y] in self.open_cells() {
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
            let beyond = [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]];
            next.extend(
                (0..4).filter(|&side| !self.is_open(beyond[side])).map(|side| (corners[side], corners[side + 1])),
            );
        }
        let mut outlines = Vec::new();
        while let Some(&start) = next.keys().next() {
            let ring: Vec<Cell> = std::iter::successors(next.remove(&start), |corner| next.remove(corner)).collect();
            let at = |index: usize| ring[index % ring.len()];
            let turns = (1..=ring.len())
                .filter(|&index| at(index - 1)[0] != at(index + 1)[0] && at(index - 1)[1] != at(index + 1)[1]);
            outlines.push(turns.map(|index| Vec2::new(at(index)[0] as f32, at(index)[1] as f32)).collect());
        }
        outlines
    }
}
