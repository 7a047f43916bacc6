//! Tells at once that an area is far from every rectangle, as most are among scattered rocks.

use super::cell_scale::CellScale;
use super::{Point, Rect};

const CELLS_A_RECTANGLE: f64 = 64.0;
/// Where rectangles are more, or cover more of the ground, it would cost more than it saves.
const MOST_RECTANGLES: usize = 50_000;
const MOST_COVER: f64 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct OpenGround {
    scale: CellScale,
    /// The corners of cells in a row.
    stride: usize,
    /// At each corner: how many of the cells above and to the left of it a rectangle touches.
    touched: Vec<u32>,
}

impl OpenGround {
    pub fn among(rects: &[Rect], bounds: Rect) -> Option<Self> {
        let cover: f64 = rects.iter().map(|rect| rect.clipped_to(bounds).area()).sum();
        if !(1..=MOST_RECTANGLES).contains(&rects.len()) || cover > MOST_COVER * bounds.area() {
            return None;
        }
        let cells = CELLS_A_RECTANGLE * rects.len() as f64;
        let cell = (bounds.area() / cells).sqrt().max(bounds.width().max(bounds.height()) / cells);
        let scale = CellScale::new(bounds, Point::new(cell, cell));
        let [stride, rows] = scale.counts().map(|count| count + 1);
        let mut touched = vec![0; stride * rows];
        for ([x0, y0], [x1, y1]) in rects.iter().map(|&rect| scale.span(rect)) {
            (y0 + 1..y1 + 2).for_each(|y| touched[y * stride + x0 + 1..y * stride + x1 + 2].fill(1));
        }
        for row in (1..rows).map(|y| y * stride) {
            let mut in_row = 0;
            for at in row..row + stride {
                in_row += touched[at];
                touched[at] = in_row + touched[at - stride];
            }
        }
        Some(Self { scale, stride, touched })
    }

    /// If not, a rectangle may touch it.
    #[inline(always)]
    pub fn includes(&self, area: Rect) -> bool {
        let ([x0, y0], [x1, y1]) = self.scale.span(area);
        let between =
            |y: usize| self.touched[y * self.stride + x1 + 1].wrapping_sub(self.touched[y * self.stride + x0]);
        between(y1 + 1) == between(y0)
    }
}
