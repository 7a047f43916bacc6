//! Value noise that is the same on every platform.

use std::sync::LazyLock;

use crate::geometry::Point;
use crate::random::StreamKey;

const PERIOD: usize = 128;

/// Noise that does not depend on the seed.
pub(crate) static NOISE: LazyLock<Noise> = LazyLock::new(|| Noise::new(StreamKey::FIXED));

pub(crate) struct Noise(Box<[[f32; PERIOD]; PERIOD]>);

impl Noise {
    pub fn new(key: StreamKey) -> Self {
        let height = |row: usize, column: usize| key.of((row * PERIOD + column) as u64).fraction() as f32 * 2.0 - 1.0;
        Self(Box::new(std::array::from_fn(|row| std::array::from_fn(|column| height(row, column)))))
    }

    /// From -1 to 1, with hills about 1 apart.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        // The offset lets a conversion round down, which is quicker than `floor`.
        let split = |place: f64| {
            let shifted = place + (1_u64 << 30) as f64;
            let (whole, share) = (shifted as i64, (shifted - (shifted as i64) as f64) as f32);
            ([whole, whole + 1].map(|at| at as usize % PERIOD), share * share * (3.0 - 2.0 * share))
        };
        let (([left, right], across), (rows, down)) = (split(point.x), split(point.y));
        let [upper, lower] = rows.map(|row| self.0[row][left] + (self.0[row][right] - self.0[row][left]) * across);
        upper + (lower - upper) * down
    }

    /// Fractal noise. Each octave is rotated to hide the grid.
    #[inline]
    pub fn fractal(&self, mut point: Point, octaves: u32) -> f32 {
        let (mut sum, mut height) = (0.0, 0.6);
        for _ in 0..octaves {
            point = point.turned(Point::new(0.8, 0.6));
            sum += height * self.at(point);
            (point, height) = (point * 2.1 + Point::new(17.3, 5.9), height * 0.46);
        }
        sum
    }
}
