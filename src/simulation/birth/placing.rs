//! Placing organisms: those that a scenario lists, its counts, and later introductions.

use super::founder::{Founder, starting_body};
use super::newcomer::{add_newcomer, spawn};
use super::{FreeSpace, Reservations, places_around};
use crate::geometry::{Point, Rect, Square};
use crate::organism::{Identity, Species};
use crate::random::{Purpose, Random};
use crate::scenario::limits::MAX_ORGANISMS;
use crate::scenario::{Placed, Problems, Scenario, key_path, traits_past_limits};
use crate::simulation::setup::Setup;
use crate::simulation::world::World;
use crate::sort::sort_by_key;
use crate::words::quoted;

/// Random tries for one body before the area counts as full.
const TRIES: usize = 3000;

pub(crate) fn populate(world: &mut World, problems: &mut Problems) {
    let (scenario, mut random) = (&world.setup.scenario, world.key(Purpose::Placement).stream());
    check_listed_traits(scenario, problems);
    if !problems.is_empty() {
        return;
    }
    let mut reservations = Reservations::on(&world.land.terrain);
    let listed = places_of_listed(world, &mut reservations, problems);
    check_counts_could_fit(scenario, problems);
    if !problems.is_empty() {
        return;
    }
    let (space, mut counted) = (free_space(world), Vec::new());
    for (index, at) in place_counted(&scenario.species, &space, reservations, &mut random) {
        let Some(at) = at else {
            let fitted = counted.iter().filter(|&&(earlier, _)| earlier == index).count();
            let species = &scenario.species[usize::from(index)];
            return problems.add(key_path!("species", species.name, "count"), too_few_fit(species, fitted, &space));
        };
        counted.push((index, at));
    }
    spawn_founders(world, &listed, counted, &mut random);
}

/// By species, how many of its count find room in an empty world, if it is populated as [`populate`] would.
pub(crate) fn counts_that_fit(world: &World) -> Vec<u32> {
    let (scenario, mut random) = (&world.setup.scenario, world.key(Purpose::Placement).stream());
    let (mut reservations, mut counts) = (Reservations::on(&world.land.terrain), vec![0; scenario.species.len()]);
    places_of_listed(world, &mut reservations, &mut Problems::default());
    for (index, at) in place_counted(&scenario.species, &free_space(world), reservations, &mut random) {
        counts[usize::from(index)] += u32::from(at.is_some());
    }
    let bounds = scenario.terrain.bounds();
    counts.into_iter().zip(&*scenario.species).map(|(count, species)| count.min(max_in_area(species, bounds))).collect()
}

/// Listed organisms take the first ids, in order; `counted` is already shuffled. There are no events, since there may
/// be millions.
fn spawn_founders(world: &mut World, listed: &[Point], counted: Vec<(u16, Point)>, random: &mut Random) {
    let genes = world.key(Purpose::Genes);
    let World { setup: Setup { scenario, .. }, entities, journal, .. } = world;
    let mut founders = Vec::with_capacity(listed.len() + counted.len());
    for (placed, &at) in scenario.placed.iter().zip(listed) {
        founders.push((entities.take_id(), Founder::new(&Placed { at, ..placed.clone() }, true, scenario, random)));
    }
    let mut turns = vec![0; scenario.species.len()];
    for (species, at) in counted {
        let (turn, own) = (&mut turns[usize::from(species)], &scenario.species[usize::from(species)]);
        let mut founder = Founder::new(&Placed::plain(species, at), false, scenario, random);
        founder.turn = std::mem::replace(turn, (*turn + 1) % own.individuals.len().max(1) as u16);
        founders.push((entities.take_id(), founder));
    }
    // Neighbours are stored side by side, in bands as the snapshot has them.
    let band = 4.0 * (scenario.terrain.bounds().area() / founders.len() as f64).sqrt();
    founders.sort_unstable_by_key(|(_, founder)| ((founder.at.y / band) as u32, founder.at.x.to_bits()));
    super::newcomer::reserve(
        founders.iter().map(|(_, founder)| &scenario.species[usize::from(founder.species)]),
        entities,
    );
    for (id, founder) in founders {
        let listed = scenario.placed.get(id.get() as usize - 1);
        journal.founded(founder.species);
        spawn(id, founder.newcomer(listed, scenario, genes.of(id.get())), entities, &scenario.species);
    }
    entities.refresh_snapshot();
}

/// Of each species in turn, places as many of its count as fit in its area, and warns if that is not all.
pub(crate) fn introduce(world: &mut World, groups: impl Iterator<Item = (u16, u32, Option<Rect>)>) {
    let mut reservations = Reservations::on(&world.land.terrain);
    let mut room = room_left(world);
    for (index, count, area) in groups {
        let (species, turn) = (&world.setup.scenario.species[usize::from(index)], next_turn(world, index));
        let group = Group::find(world, species, turn, count.min(room), area.or(species.area), &mut reservations);
        room -= group.len();
        group.spawn(world, index, count);
    }
    world.entities.refresh_snapshot();
}

/// Places that have been found for several of one species.
pub(crate) struct Group {
    places: Vec<Point>,
    random: Random,
}

impl Group {
    /// For a species that the world does not have yet.
    pub fn for_new(world: &World, species: &Species, count: u32, area: Option<Rect>) -> Self {
        Self::find(world, species, 0, count.min(room_left(world)), area, &mut Reservations::on(&world.land.terrain))
    }

    fn find(
        world: &World,
        species: &Species,
        turn: u64,
        count: u32,
        area: Option<Rect>,
        reservations: &mut Reservations,
    ) -> Self {
        let (mut random, space) = (next_stream(world), free_space(world));
        let places = (turn..turn + u64::from(count))
            .map_while(|turn| find_place(species, turn, area, &space, reservations, &mut random));
        Self { places: places.collect(), random }
    }

    pub fn len(&self) -> u32 {
        self.places.len() as u32
    }

    /// Warns if they are fewer than were `wanted`. The caller refreshes the snapshot.
    pub fn spawn(mut self, world: &mut World, index: u16, wanted: u32) {
        self.places
            .iter()
            .for_each(|&at| _ = spawn_placed(world, &next_placed(world, index, at), false, &mut self.random));
        if self.len() < wanted {
            let name = quoted(&world.setup.scenario.species[usize::from(index)].name);
            world.journal.warn(format!("only {} of the {wanted} of {name} found room", self.len()));
        }
    }
}

fn room_left(world: &World) -> u32 {
    (MAX_ORGANISMS as usize).saturating_sub(world.entities.snapshot.living_count()) as u32
}

fn next_turn(world: &World, species: u16) -> u64 {
    world.journal.censuses[usize::from(species)].placed()
}

/// An adult that takes the next of its species' `individuals`, in rotation.
pub(crate) fn next_placed(world: &World, species: u16, at: Point) -> Placed {
    Placed::new(&world.setup.scenario.species, species, next_turn(world, species), at)
}

/// Places up to `count` in `areas`, and returns how many fitted. Each retries only near its first spot, so that they do
/// not all crowd onto the only dry ground.
pub(crate) fn scatter(world: &mut World, index: u16, count: usize, areas: &[Rect]) -> usize {
    let mut random = next_stream(world);
    let count = count.min(room_left(world) as usize);
    let (species, space) = (&world.setup.scenario.species[usize::from(index)], free_space(world));
    let sums = Vec::from_iter(areas.iter().scan(0.0, |sum, area| {
        *sum += area.area();
        Some(*sum)
    }));
    let (mut reservations, mut turn) = (Reservations::on(&world.land.terrain), next_turn(world, index));
    let places = (0..count).filter_map(|_| {
        let drawn = random.fraction() * sums.last()?;
        let area = *areas.get(sums.partition_point(|&sum| sum < drawn))?;
        let radius = species.radius_at_turn(turn);
        let mut squares = (0..6).map(|_| Square { centre: random.point_in(area).rounded_for(radius), radius });
        squares
            .find(|&it| space.has_room_for(species, it, None) && reservations.try_reserve_for(species, it))
            .inspect(|_| turn += 1)
    });
    let places: Vec<Square> = places.collect();
    places
        .iter()
        .for_each(|place| _ = spawn_placed(world, &next_placed(world, index, place.centre), false, &mut random));
    world.entities.refresh_snapshot();
    places.len()
}

pub(crate) fn place(world: &mut World, placed: &Placed) -> Result<(), String> {
    if let Some(cause) = obstruction(&world.setup.scenario, placed, &free_space(world)) {
        return Err(format!("there is no room here: the body {cause}"));
    }
    place_without_refresh(world, placed);
    world.entities.refresh_snapshot();
    Ok(())
}

/// It must be known to fit.
pub(crate) fn place_without_refresh(world: &mut World, placed: &Placed) -> Identity {
    let mut random = next_stream(world);
    spawn_placed(world, placed, true, &mut random)
}

fn next_stream(world: &World) -> Random {
    world.key(Purpose::Placement).of(world.entities.next_id.get()).stream()
}

fn free_space(world: &World) -> FreeSpace<'_> {
    FreeSpace::between_ticks(&world.land, &world.entities.snapshot)
}

/// An author cannot know where generated lakes will be, so on generated land organisms move to where they can stand.
fn places_of_listed(world: &World, reservations: &mut Reservations, problems: &mut Problems) -> Vec<Point> {
    let (scenario, space) = (&world.setup.scenario, free_space(world));
    let is_generated = scenario.spec.ground.as_ref().is_some_and(|ground| ground.generate.is_some());
    let mut places: Vec<Point> = scenario.placed.iter().map(|placed| placed.at).collect();
    let body = |placed: &Placed| starting_body(scenario, placed);
    let must_move = |placed: &Placed| is_generated && !space.land.supports(body(placed).0, body(placed).1);
    let (moving, staying): (Vec<_>, Vec<_>) = scenario.placed.iter().enumerate().partition(|(_, it)| must_move(it));
    for (index, placed) in staying.into_iter().chain(moving) {
        let ((species, square), key) = (body(placed), world.key(Purpose::Placement).of(index as u64));
        if problems.is_full() {
            break;
        } else if must_move(placed) {
            let nearest = space.land.cost_maps[usize::from(placed.species)].nearest_free_with_tie_break(
                placed.at,
                square.radius,
                key,
            );
            let mut round = places_around(Square { centre: nearest.unwrap_or(placed.at), ..square }, key.stream());
            if let Some(free) =
                round.find(|&it| space.has_room_for(species, it, None) && reservations.try_reserve_for(species, it))
            {
                places[index] = free.centre;
                continue;
            }
        }
        let overlap = || (!reservations.try_reserve_for(species, square)).then_some("overlaps an earlier organism");
        if let Some(cause) = obstruction(scenario, placed, &space).or_else(overlap) {
            let Point { x, y } = placed.at;
            let cause = format!("a body of radius {} at {x}, {y} {cause}", square.radius);
            scenario.spec.blame_organism(index, key_path!("at"), cause, problems);
        }
    }
    places
}

/// The limits follow the species' numbers, which may change once the world has begun, so they are checked only here.
fn check_listed_traits(scenario: &Scenario, problems: &mut Problems) {
    for (index, placed) in scenario.placed.iter().enumerate() {
        let Some(traits) = placed.individual.traits.as_deref().filter(|_| !problems.is_full()) else { continue };
        for (name, cause) in traits_past_limits(*traits, &scenario.species[usize::from(placed.species)].numbers) {
            problems.add(key_path!("organisms", index, "traits", name), cause);
        }
    }
}

fn body_area(species: &Species) -> f64 {
    Rect::around(Point::ZERO, species.numbers.radius).area()
}

/// How many bodies would cover the whole of the species' area.
fn max_in_area(species: &Species, world: Rect) -> u32 {
    let area = species.area.map_or(world, |area| area.clipped_to(world)).area();
    if species.is_solid { (area / body_area(species)) as u32 } else { u32::MAX }
}

/// Fails early on counts that no arrangement could hold.
fn check_counts_could_fit(scenario: &Scenario, problems: &mut Problems) {
    let world = scenario.terrain.bounds();
    let ground = |species: &Species| f64::from(species.count) * body_area(species);
    let all = scenario.species.iter().filter(|species| species.is_solid);
    let too_many = all.clone().find(|species| species.count > max_in_area(species, world));
    let biggest = all
        .clone()
        .max_by(|a, b| ground(a).total_cmp(&ground(b)))
        .filter(|_| all.map(ground).sum::<f64>() > world.area());
    if let Some(species) = too_many.or(biggest) {
        problems.add(key_path!("species", species.name, "count"), no_room(species, "cannot fit"));
    }
}

/// The species and place of each. The first of a species that finds no room has no place, and the rest of it are skipped.
fn place_counted(
    all: &[Species],
    space: &FreeSpace,
    mut reservations: Reservations,
    random: &mut Random,
) -> impl Iterator<Item = (u16, Option<Point>)> {
    let mut queue: Vec<u16> =
        (0..).zip(all.iter()).flat_map(|(index, species)| std::iter::repeat_n(index, species.count as usize)).collect();
    // Shuffled so that no species has first pick, but the big go first, while there is room for them.
    random.shuffle(&mut queue);
    sort_by_key(&mut queue, |&index| std::cmp::Reverse(all[usize::from(index)].numbers.radius.to_bits()));
    // How many of each species have been placed, until one finds no room.
    let mut turns = vec![Some(0); all.len()];
    queue.into_iter().filter_map(move |index| {
        let (species, turn) = (&all[usize::from(index)], turns[usize::from(index)]?);
        let at = find_place(species, turn, species.area, space, &mut reservations, random);
        turns[usize::from(index)] = at.map(|_| turn + 1);
        Some((index, at))
    })
}

fn too_few_fit(species: &Species, fitted: usize, space: &FreeSpace) -> String {
    let is_barred = |kind: u8| species.by_ground[usize::from(kind)] == 0.0;
    let area = species.area.unwrap_or(space.land.terrain.bounds());
    let note = match space.land.ground.as_ref().is_some_and(|ground| ground.has_in(area, is_barred)) {
        true if species.is_plant() => " where the fertility is above 0",
        true => " where its pace is above 0",
        false => "",
    };
    no_room(species, &format!("do not fit; there was room for {fitted}{note}"))
}

fn spawn_placed(world: &mut World, placed: &Placed, is_listed: bool, random: &mut Random) -> Identity {
    let (scenario, genes) = (&world.setup.scenario, world.key(Purpose::Genes).of(world.entities.next_id.get()));
    let newcomer = Founder::new(placed, is_listed, scenario, random).newcomer(Some(placed), scenario, genes);
    add_newcomer(world.entities.take_id(), newcomer, &mut world.entities, &scenario.species, &mut world.journal)
}

fn obstruction(scenario: &Scenario, placed: &Placed, space: &FreeSpace) -> Option<&'static str> {
    let (species, square) = starting_body(scenario, placed);
    let square = Square { centre: space.land.terrain.topology().wrap(square.centre), ..square };
    let radius = species.footprint(square).radius;
    if !space.land.terrain.room_for(radius).admits(square.centre) {
        Some("reaches outside the world")
    } else if !space.land.terrain.fits(square.centre, radius) {
        Some("is in a wall")
    } else if !space.land.supports(species, square) {
        Some(if species.is_plant() { "is on ground of fertility 0" } else { "is on ground where its pace is 0" })
    } else {
        (!space.has_room_for(species, square, None)).then_some("overlaps another organism")
    }
}

fn find_place(
    species: &Species,
    turn: u64,
    area: Option<Rect>,
    space: &FreeSpace,
    reservations: &mut Reservations,
    random: &mut Random,
) -> Option<Point> {
    let (radius, terrain) = (species.radius_at_turn(turn), &space.land.terrain);
    let footprint = species.footprint(Square { centre: Point::ZERO, radius });
    let world = if terrain.wraps() { terrain.bounds() } else { terrain.room_for(footprint.radius) };
    if area.is_some_and(|area| !area.overlaps(space.land.terrain.bounds())) {
        return None;
    }
    let area = area.map_or(world, |area| area.clipped_to(world));
    let mut squares = (0..TRIES).filter_map(|tries| {
        let centre = random.point_in(area);
        // After many tries, accept poor ground.
        (!species.is_plant() || tries > TRIES / 10 || space.takes_root(species, centre, random))
            .then_some(Square { centre, radius })
    });
    squares
        .find(|&square| space.has_room_for(species, square, None) && reservations.try_reserve_for(species, square))
        .map(|square| square.centre)
}

fn no_room(species: &Species, verdict: &str) -> String {
    let (count, name, radius) = (species.count, quoted(&species.name), species.numbers.radius);
    let ground = if species.area.is_some() { "its area" } else { "the world" };
    format!("{count} of {name}, of radius {radius}, {verdict}; lower the count or the radius, or enlarge {ground}")
}
