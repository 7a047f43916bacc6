//! One stroke of one of the window's brushes.

use super::displace::remove_all;
use super::ground::{DirtyAreas, lay};
use super::walls;
use crate::Error;
use crate::field::field_named;
use crate::geometry::{Rect, Swath};
use crate::ground::{Patch, cells_over, type_named};
use crate::organism::{Kind, Layer, species_named};
use crate::scenario::model_spec::FieldPatchSpec;
use crate::simulation::birth;
use crate::simulation::world::World;

/// The spacing of scattered organisms, in radii, by [`Kind`].
const SPACING: [f64; Kind::ALL.len()] = [7.0, 11.0, 26.0, 7.0];
const MAX_SCATTERED: usize = 20_000;

/// What a brush lays, or takes away. Each name is that of a type of ground, a field or a species.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paint {
    Ground(String),
    Wall,
    NoWall,
    Field(String, f64),
    Scatter(String),
    /// With no name, every species.
    Clear(Option<String>),
}

pub(super) fn sweep(world: &mut World, swath: &Swath, paint: &Paint) -> Result<(), Error> {
    let size = world.land.terrain.bounds().max;
    // Coarse, since each corner of a wall costs the planner.
    let blocks = || swath.rects(swath.radius, size);
    match paint {
        Paint::Ground(name) => lay_ground(world, swath, name),
        Paint::Wall => walls::build_clear_of_trails(world, &blocks()),
        Paint::NoWall => walls::remove_walls(world, &blocks()),
        Paint::Field(name, value) => fill_field(world, swath, name, *value),
        Paint::Scatter(name) => scatter(world, swath, name),
        Paint::Clear(name) => clear(world, swath, name.as_deref()),
    }
}

/// The swath as rectangles, fine enough to pick organisms by.
pub(in crate::simulation) fn outline(swath: &Swath, world: Rect) -> Vec<Rect> {
    swath.rects(swath.radius / 6.0, world.max)
}

fn lay_ground(world: &mut World, swath: &Swath, name: &str) -> Result<(), Error> {
    let kind = type_named(&world.setup.scenario.ground_types, name).map_err(Error::refused)?;
    let mut ground = world.land.clone().ensure_ground().as_ref().clone();
    let cell = ground.cell();
    let runs = swath.runs(cell, cells_over(ground.bounds().max, cell).map_err(Error::refused)?);
    let changed = runs.filter_map(|run| ground.paint(Patch::new(Swath::area_of(&run, cell), kind)));
    let changed = DirtyAreas::new(world).with(changed);
    lay(world, ground, &changed)
}

/// The scenario keeps the stroke, since what a field holds later says nothing of how it should start.
fn fill_field(world: &mut World, swath: &Swath, name: &str, value: f64) -> Result<(), Error> {
    let index = field_named(&world.fields, name).map_err(Error::refused)?;
    let patch = FieldPatchSpec { value, radius: swath.radius, along: swath.path.clone() };
    world.setup.scenario = world.setup.scenario.with_patch(index, patch)?;
    world.fields[index].paint(swath, value);
    Ok(())
}

fn scatter(world: &mut World, swath: &Swath, name: &str) -> Result<(), Error> {
    let index = species_named(&world.setup.scenario.species, name).map_err(Error::refused)?;
    let (species, areas) = (&world.setup.scenario.species[index], outline(swath, world.land.terrain.bounds()));
    let spacing = SPACING[species.kind as usize] * species.numbers.radius;
    let count = (areas.iter().map(|area| area.area()).sum::<f64>() / (spacing * spacing)).ceil() as usize;
    let verb = if species.kind == Kind::Plant { "grow" } else { "stand" };
    match birth::scatter(world, index as u16, count.min(MAX_SCATTERED), &areas) {
        0 => Err(Error::refused(format!("there is no room here where {name} can {verb}"))),
        _ => Ok(()),
    }
}

fn clear(world: &mut World, swath: &Swath, name: Option<&str>) -> Result<(), Error> {
    let World { setup, land, entities, .. } = world;
    let only = name.map(|name| species_named(&setup.scenario.species, name)).transpose().map_err(Error::refused)?;
    let mut removed = Vec::new();
    for area in outline(swath, land.terrain.bounds()) {
        for layer in Layer::LIVING {
            entities.snapshot.grid(layer).near(area, |entry| {
                let body = entities.snapshot.occupant(entry.tag);
                if area.admits(body.position()) && only.is_none_or(|only| only == body.species()) {
                    removed.push(body.handle());
                }
            });
        }
    }
    if removed.is_empty() {
        return Err(Error::refused(format!("there is no {} under the brush", name.unwrap_or("one"))));
    }
    remove_all(world, removed);
    Ok(())
}
