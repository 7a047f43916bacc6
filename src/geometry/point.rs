use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};
use wide::f64x2;

/// A place or a displacement in world units. `x` runs right and `y` down. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
#[non_exhaustive]
pub struct Point {
    /// Units right of the origin.
    pub x: f64,
    /// Units below the origin.
    pub y: f64,
}

impl Point {
    /// The origin, or no displacement.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector `radians` clockwise from the x axis. It is the same on every platform.
    pub fn from_angle(radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self::new(cos, sin)
    }

    /// The radians from the x axis towards the y axis, from -π to π. It is 0 for zero.
    pub fn angle(self) -> f64 {
        // Adding zero turns -0 into 0.
        libm::atan2(self.y + 0.0, self.x + 0.0)
    }

    /// Turned about the origin by `radians`, from the x axis towards the y axis.
    pub fn rotate(self, radians: f64) -> Self {
        self.turned(Self::from_angle(radians))
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction at length 1. Zero stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points to the right of `self`, as seen on screen.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> f64 {
        (self - other).dot(self - other)
    }

    #[inline]
    pub(crate) fn is_within(self, range: f64, other: Self) -> bool {
        self.distance_squared(other) <= range * range
    }

    /// The longer of the two axis lengths: the distance that square bodies care about.
    #[inline]
    pub(crate) fn max_norm(self) -> f64 {
        if self.x.abs() > self.y.abs() { self.x.abs() } else { self.y.abs() }
    }

    /// A quarter turn to the right.
    pub(crate) fn rightwards(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned by the angle of the unit vector `turn`.
    pub(crate) fn turned(self, turn: Self) -> Self {
        self * turn.x + self.rightwards() * turn.y
    }

    /// The point at most `step` along the way to `target`, and exactly `target` once in range.
    #[inline]
    pub fn towards(self, target: Self, step: f64) -> Self {
        let distance = self.distance(target);
        if distance <= step { target } else { self + (target - self) * (step / distance) }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// Orders two points as seen from here facing `target`: the nearer first, then the further right, then further
    /// ahead.
    #[inline]
    pub(crate) fn nearer_then_right(self, target: Self, a: Self, b: Self) -> Ordering {
        // Adding zero turns -0 into 0.
        let (right, ahead) = (
            |point: Self| (target - self).cross(point - self) + 0.0,
            |point: Self| (target - self).dot(point - self) + 0.0,
        );
        let nearer = self.distance_squared(a).total_cmp(&self.distance_squared(b));
        nearer.then_with(|| right(b).total_cmp(&right(a)).then(ahead(b).total_cmp(&ahead(a))))
    }

    /// An order that depends on position alone, for breaking ties.
    pub(crate) fn order(self, other: Self) -> Ordering {
        self.x.total_cmp(&other.x).then(self.y.total_cmp(&other.y))
    }

    /// With no more digits than matter for something of this `size`, so that it is short in a file.
    pub(crate) fn rounded_for(self, size: f64) -> Self {
        let parts = [1.0, 10.0, 100.0].into_iter().find(|parts| size * parts >= 4.0).unwrap_or(1000.0);
        Self::new((self.x * parts).round() / parts, (self.y * parts).round() / parts)
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> f64x2 {
        f64x2::from_array([self.x, self.y])
    }

    /// Mirrored in the diagonal, so that code for one axis serves both.
    #[inline]
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Point {
    fn sum<Points: Iterator<Item = Self>>(points: Points) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
