use super::{Point, Rect, Square};

/// A ray cast: the first rectangle that a line enters, among those offered so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstHit {
    from: Point,
    to: Point,
    span: Rect,
    /// How far along the line, from 0 to 1; infinite until something is hit.
    pub time: f64,
    pub rect: Option<Rect>,
}

impl FirstHit {
    #[inline]
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, span: Rect::between(from, to), time: f64::INFINITY, rect: None }
    }

    #[inline]
    pub fn span(&self) -> Rect {
        self.span
    }

    /// Whether the line passes within `padding` of `square`, give or take rounding. It has no branch to mispredict.
    #[inline(always)]
    pub fn passes(&self, square: Square, padding: f64) -> bool {
        let line = self.to - self.from;
        let half_breadth = (square.radius + padding) * (line.x.abs() + line.y.abs());
        square.region(padding).overlaps(self.span) & (line.cross(square.centre - self.from).abs() <= half_breadth)
    }

    /// Keeps `rect` if the line enters it sooner. Ties go by geometry, never by order of offer.
    #[inline(always)]
    pub fn offer(&mut self, rect: Rect) {
        if rect.overlaps(self.span) {
            self.try_close(rect);
        }
    }

    fn try_close(&mut self, rect: Rect) {
        let Some(time) = rect.entered(self.from, self.to) else { return };
        if time < self.time || (time == self.time && self.rect.is_some_and(|held| self.prefers(rect, held))) {
            (self.time, self.rect) = (time, Some(rect));
        }
    }

    /// Of two entered at once: the nearer, the one on the right, the broader. Turning the world changes none of these.
    #[cold]
    fn prefers(&self, rect: Rect, held: Rect) -> bool {
        let nearer = self.from.nearer_then_right(self.to, rect.centre(), held.centre());
        let breadth = |rect: Rect| {
            let line = self.to - self.from;
            rect.width() * line.y.abs() + rect.height() * line.x.abs()
        };
        nearer.then(breadth(held).total_cmp(&breadth(rect))).then(rect.order(held)).is_lt()
    }

    /// Calls `search` on the box round each stretch of the line, in order, until no later stretch
    /// can hold an earlier hit. Of a long line, only the part inside `within` is covered.
    #[inline(always)]
    pub fn search_along(
        &mut self,
        within: impl FnOnce() -> Rect,
        stretch: f64,
        mut search: impl FnMut(Rect, &mut Self),
    ) {
        let (from, line) = (self.from, self.to - self.from);
        // Most lines are one stretch long, and need none of the divisions.
        let (mut time, end, stride) = if line.max_norm() <= stretch {
            (0.0, 1.0, 1.0)
        } else {
            let Some((start, end)) = within().crossing(from, self.to) else { return };
            (start, end, stretch / line.max_norm())
        };
        while time < end && time <= self.time {
            let next = if time + stride < end { time + stride } else { end };
            search(Rect::between(from + line * time, from + line * next), self);
            time = next;
        }
    }
}
