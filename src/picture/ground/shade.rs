use super::GroundMap;
use super::blend::{Blend, Samples, finest_side};
use crate::tooling::{Cover, GroundType, NOISE};
use crate::{Point, Rect};

const FOAM: FloatRgb = [226.0, 240.0, 236.0];

type FloatRgb = [f32; 3];

pub(super) struct Shader<'a> {
    map: &'a GroundMap,
    samples: Samples,
    /// The amplitude and wavelength of the noise that displaces borders, in units.
    wander: f64,
    wave: f64,
    /// In units.
    texel: f32,
    /// From 0 to 1: how much of the finest grain a pixel can show.
    sharpness: f32,
}

/// Noise at one point, from coarse to fine, each from about -1 to 1.
struct Grain {
    broad: f32,
    middling: f32,
    fine: f32,
}

fn mixed(from: FloatRgb, to: FloatRgb, share: f32) -> FloatRgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// Smoothstep.
fn eased(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl<'a> Shader<'a> {
    pub fn new(map: &'a GroundMap, area: Rect, texel: f64) -> Self {
        let (body, side) = (map.body_size, finest_side(map));
        let wander = (0.4 * side + 0.25 * body).min(1.6 * body);
        Self {
            map,
            samples: Samples::of(map, area.padded(wander), texel),
            wander,
            wave: (1.7 * side).max(3.0 * body),
            texel: texel as f32,
            sharpness: eased((0.45 * body / texel) as f32),
        }
    }

    pub fn colour_at(&self, point: Point) -> [u8; 4] {
        let (bodies, waves) = (point / self.map.body_size, point.turned(Point::new(0.6, 0.8)) / self.wave);
        let wandered = Point::new(NOISE.at(waves).into(), NOISE.at(waves + Point::new(31.5, 57.5)).into());
        let blend = self.samples.at(point + wandered * self.wander);
        let grain = Grain {
            broad: NOISE.fractal(bodies / 42.0, 2),
            middling: NOISE.fractal(bodies / 5.5, 2),
            fine: self.sharpness * NOISE.at(bodies.turned(Point::new(0.28, 0.96)) / 0.55),
        };
        let own = &self.map.types[usize::from(blend.kind)];
        let mut colour = surface(own, &blend, &grain);
        if let Some((second, distance)) = blend.second {
            let (other, body) = (&self.map.types[usize::from(second)], self.map.body_size as f32);
            let width = (0.9 * body).min(0.36 * self.samples.side as f32);
            let is_shore = own.cover.is_wet() != other.cover.is_wet();
            let fray = 0.6 * width * grain.fine * if blend.kind < second { 1.0 } else { -1.0 };
            let (inside, width) = match (is_shore, own.cover.is_wet()) {
                (true, _) => (distance, 0.7 * self.texel),
                (false, true) => (distance, 0.75 * self.samples.side as f32),
                (false, false) => (distance + fray, width.max(0.7 * self.texel)),
            };
            colour = mixed(surface(other, &blend, &grain), colour, eased(0.5 + 0.5 * inside / width));
            if is_shore && own.cover.is_wet() {
                let lap = (0.5 * body).min(0.5 * self.samples.side as f32) * (1.0 + 0.5 * grain.middling);
                colour = mixed(colour, FOAM, 0.5 * eased(1.0 - distance / lap) * eased(distance / width));
            }
        }
        [colour[0] as u8, colour[1] as u8, colour[2] as u8, 255]
    }
}

fn surface(kind: &GroundType, blend: &Blend, &Grain { broad, middling, fine }: &Grain) -> FloatRgb {
    // How the noise changes brightness and warmth.
    let (light, warmth) = match kind.cover {
        Cover::Grass => (0.11 * broad + 0.05 * middling + 0.018 * fine, 0.09 * broad),
        Cover::Savanna => (0.09 * broad + 0.06 * middling + 0.02 * fine, 0.06 * broad + 0.04 * middling),
        Cover::Forest => (0.1 * broad + 0.2 * middling + 0.04 * fine, 0.1 * middling),
        Cover::Sand | Cover::Dirt => (0.04 * broad + 0.04 * middling + 0.016 * fine, 0.0),
        Cover::Mud | Cover::Ash => (0.16 * middling + 0.03 * fine - 0.12 * eased(6.0 * (-middling - 0.2)), 0.0),
        Cover::Snow => (0.04 * broad + 0.045 * middling + 0.006 * fine, 0.025 * (broad + middling)),
        Cover::Rock => (0.2 * middling + 0.035 * fine - 0.1 * eased(1.0 - 18.0 * middling.abs()), 0.03 * broad),
        Cover::Water | Cover::Shallows => (0.06 * broad + 0.035 * middling, 0.0),
    };
    let mut colour = kind.colour.map(f32::from);
    if kind.cover == Cover::Water {
        let shallow = [colour[0] + 40.0, colour[1] + 44.0, colour[2] + 18.0];
        colour = mixed(shallow, colour, eased(1.6 * blend.deep - 0.6));
    } else if kind.cover == Cover::Shallows {
        colour = mixed([colour[0] + 34.0, colour[1] + 12.0, colour[2] - 12.0], colour, eased(2.0 * blend.wet - 0.9));
    }
    let damp = if kind.cover.is_wet() { 0.0 } else { 0.16 * eased(2.0 * blend.wet - 0.1) };
    let [red, green, blue] = colour.map(|channel| channel * (1.0 + light - damp));
    [red * (1.0 + warmth), green, blue * (1.0 - 0.6 * warmth)]
}
