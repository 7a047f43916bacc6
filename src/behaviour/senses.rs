use std::cell::{Cell, RefCell};

use hecs::Entity;
use thin_vec::ThinVec;

use super::filter::Selection;
use super::printed::Printed;
use super::sight::{Sightings, Survey, is_in_range, nearest};
use super::{Environment, Filter, Seen};
use crate::geometry::{Point, Square, TOLERANCE};
use crate::navigation::Trails;
use crate::organism::{
    BodyRef, Breeding, Feedback, Goal, Handle, Id, Kind, Life, MoveStatus, Outcome, PackedSlot, Refusal, Species,
    Table, Traits,
};
use crate::random::Random;
use crate::scenario::spec::Rules;

/// What an animal knows of itself, and others cannot see.
#[derive(Clone, Copy)]
pub(crate) struct OwnState<'a> {
    pub life: &'a Life,
    pub traits: &'a Traits,
    pub breeding: Option<&'a Breeding>,
    pub feedback: &'a Feedback,
    pub goal: Option<&'a Goal>,
    /// What it last moved after, cached for a fast lookup.
    pub last_target: Option<(Handle, Entity)>,
}

/// One animal's view of itself and the world, as they stood at the start of the tick.
///
/// ```
/// use terrarium::{Filter, Intent, Point, Senses, Table};
///
/// /// Keeps to the middle of its five nearest kin, unless one of them is running from something.
/// fn huddle(senses: &Senses, _memory: &mut Table) -> Intent {
///     if let Some(threat) = senses.nearest(Filter::Threat) {
///         return Intent::new().flee(threat.position()).signal(1);
///     }
///     let kin: Vec<_> = senses.visible(Filter::Kin).take(5).collect();
///     match kin.iter().find(|other| other.signal() == 1) {
///         Some(caller) => Intent::new().steer(caller.velocity()),
///         None => Intent::new().steer(kin.iter().map(|other| other.position() - senses.position()).sum::<Point>()),
///     }
/// }
/// # let _ = terrarium::Behaviours::new().with("huddle", huddle);
/// ```
pub struct Senses<'a> {
    environment: &'a Environment<'a>,
    pub(super) body: BodyRef<'a>,
    own: OwnState<'a>,
    sight: f64,
    random: RefCell<Option<Random>>,
    printed: RefCell<Printed>,
    /// Set by an invalid query, such as one for an unknown name.
    fault: Cell<Option<String>>,
    /// For the inspector: why a built-in behaviour chose as it did, and how much of its budget a script used.
    reason: Cell<&'static str>,
    steps: Cell<Option<u32>>,
    /// Also for the inspector: what a behaviour last gave its brain.
    pub(super) brain_inputs: Cell<ThinVec<f32>>,
}

impl<'a> Senses<'a> {
    #[inline]
    pub(crate) fn new(environment: &'a Environment<'a>, body: BodyRef<'a>, own: OwnState<'a>) -> Self {
        let sight = match environment.sky.daylight {
            1.0 => own.traits.sight,
            daylight => {
                own.traits.sight
                    * (1.0 - (1.0 - daylight) * (1.0 - environment.species[body.species()].numbers.night_sight))
            }
        };
        Self {
            environment,
            body,
            own,
            sight,
            random: RefCell::new(None),
            brain_inputs: Cell::default(),
            printed: RefCell::default(),
            fault: Cell::new(None),
            reason: Cell::new(""),
            steps: Cell::new(None),
        }
    }

    #[inline]
    pub(super) fn because(&self, reason: &'static str) {
        self.reason.set(reason);
    }

    #[inline]
    pub(crate) fn record_steps(&self, steps: u32) {
        self.steps.set(Some(steps));
    }

    pub(crate) fn reason_and_steps(&self) -> (&'static str, Option<u32>) {
        (self.reason.get(), self.steps.get())
    }

    #[inline]
    pub(crate) fn own_species(&self) -> &'a Species {
        &self.environment.species[self.body.species()]
    }

    #[inline]
    pub(crate) fn species_index(&self) -> u16 {
        self.body.species() as u16
    }

    #[inline]
    pub(crate) fn environment(&self) -> &'a Environment<'a> {
        self.environment
    }

    /// In the order of its species' genes.
    #[inline]
    pub(crate) fn genes(&self) -> &'a [f64] {
        self.environment.details.genes(self.body)
    }

    /// An error becomes a fault, which costs the animal its turn.
    #[inline]
    pub(super) fn or_fault<Answer>(&self, answer: Result<Answer, String>) -> Option<Answer> {
        answer.map_err(|fault| self.fault.set(Some(fault))).ok()
    }

    /// Every species, sorted by name.
    #[inline]
    pub(crate) fn all_species(&self) -> &'a [Species] {
        self.environment.species
    }

    #[inline]
    pub(crate) fn rules(&self) -> &'a Rules {
        self.environment.rules
    }

    /// Whether it eats, fights and breeds.
    #[inline]
    pub(crate) fn has_life_cycle(&self) -> bool {
        self.rules().life_cycle && self.own_species().has_life_cycle()
    }

    #[inline]
    pub(crate) fn take_fault(&self) -> Option<String> {
        self.fault.take()
    }

    #[inline]
    pub(crate) fn has_printed(&self) -> bool {
        !self.printed.borrow().is_empty()
    }

    pub(crate) fn take_printed(&self) -> Vec<String> {
        self.printed.take().into_lines()
    }

    /// Resets the random stream and the printed lines, so that the turn can be retried.
    pub(crate) fn reset(&self) {
        self.random.take();
        self.printed.take();
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> Id {
        self.body.id()
    }

    /// Its species' name.
    pub fn species(&self) -> &'a str {
        &self.own_species().name
    }

    /// Its species' kind.
    pub fn kind(&self) -> Kind {
        self.own_species().kind
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Point {
        self.body.position()
    }

    /// The step that it took on the last tick.
    #[inline]
    pub fn velocity(&self) -> Point {
        self.body.velocity()
    }

    /// The unit direction of its last step that was not zero. Before its first step it is a random direction.
    pub fn heading(&self) -> Point {
        match self.velocity().unit() {
            Point::ZERO => {
                self.environment.details.motion(self.body).heading(self.environment.scenario.seed(), self.id())
            }
            heading => heading,
        }
    }

    /// Half the side of its body, as grown so far.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.body.radius()
    }

    /// How full its energy store is, from 0 to 1. At 0 it starves.
    #[inline]
    pub fn energy(&self) -> f64 {
        self.body.energy().fullness(self.own_species())
    }

    /// From 0 to 1. At 0 it dies.
    #[inline]
    pub fn health(&self) -> f64 {
        self.body.health()
    }

    /// Ticks since its birth.
    pub fn age(&self) -> u64 {
        self.own.life.age
    }

    /// Whether it has reached its species' `maturity`.
    pub fn is_adult(&self) -> bool {
        !self.rules().life_cycle || self.own.life.is_adult(&self.own_species().numbers)
    }

    /// Whether it is old, fed and rested enough to breed. There may still be no room.
    #[inline]
    pub fn can_breed(&self) -> bool {
        self.rules().life_cycle && self.breeding_refusal().is_none()
    }

    #[inline]
    pub(crate) fn breeding_refusal(&self) -> Option<Refusal> {
        let Some(breeding) = self.own.breeding else { return Some(Refusal::NoLifeCycle) };
        breeding.refusal(self.body.energy(), self.own.life, &self.own_species().numbers)
    }

    /// Its top speed, in units a tick.
    #[inline]
    pub fn speed(&self) -> f64 {
        self.own.traits.speed
    }

    /// How far it sees now, in units. Night shortens that.
    #[inline]
    pub fn sight(&self) -> f64 {
        self.sight
    }

    /// The damage that its attack does once it is full grown.
    pub fn strength(&self) -> f64 {
        self.own.traits.strength
    }

    /// The share by which it shortens others' sight of it while it keeps still.
    pub fn camouflage(&self) -> f64 {
        self.own.traits.camouflage
    }

    /// The widest gap between two bodies across which it bites or strikes.
    pub fn reach(&self) -> f64 {
        self.own_species().numbers.reach
    }

    /// The most energy that it eats in a tick, in the scenario's units.
    #[inline]
    pub fn bite(&self) -> f64 {
        let numbers = &self.own_species().numbers;
        numbers.bite * (self.own.traits.radius / numbers.radius)
    }

    /// Its value of the gene with exactly this name. An unknown name is a fault.
    pub fn gene(&self, name: &str) -> f64 {
        self.or_fault(self.own_species().known_gene(name)).map_or(0.0, |gene| self.genes()[gene])
    }

    /// The values that others see it [show](crate::Intent::show).
    pub fn shown(&self) -> &'a Table {
        self.environment.details.shown(self.body)
    }

    /// What it took or grazed from a field on the last tick.
    pub fn taken(&self) -> f64 {
        self.environment.details.taken(self.body)
    }

    /// The `goal` that the scenario gave it.
    pub fn goal(&self) -> Option<Point> {
        self.own.goal.map(|goal| goal.0)
    }

    /// The scenario's `params`: its species' own, over the world's.
    #[inline]
    pub fn params(&self) -> &'a Table {
        &self.environment.niches[self.body.species()].params
    }

    /// Ticks completed so far.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.environment.tick
    }

    /// From 1 at noon to 0 at midnight. It is 1 in a world without days.
    pub fn daylight(&self) -> f64 {
        self.environment.sky.daylight
    }

    /// From 0 at midsummer up to 1, through the year. It is 0 in a world without years.
    pub fn season(&self) -> f64 {
        self.environment.sky.season
    }

    /// The world's width and height.
    #[inline]
    pub fn world_size(&self) -> Point {
        self.environment.terrain.bounds().max
    }

    /// Whether the world's opposite edges are joined.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.environment.terrain.wraps()
    }

    /// The scenario's trails.
    pub fn trails(&self) -> &'a Trails {
        self.environment.trails
    }

    /// What is in sight, nearest first. Walls block sight, and camouflage shortens it.
    ///
    /// The search widens only as far as the iterator is used, so `.next()` and `.find(..)` are cheap.
    #[inline(always)]
    pub fn visible(&self, filter: Filter) -> impl Iterator<Item = Seen<'a>> + use<'a> {
        Sightings::new(self.environment, self.body, self.sight(), self.selection(filter))
    }

    #[inline(always)]
    fn selection(&self, filter: Filter) -> Selection<'a> {
        self.or_fault(filter.selection(self.body.species(), self.environment)).unwrap_or(Selection::NOTHING)
    }

    /// The nearest thing in sight that passes `filter`.
    #[inline]
    pub fn nearest(&self, filter: Filter) -> Option<Seen<'a>> {
        nearest(self.environment, self.body, self.sight(), self.selection(filter))
    }

    /// Sums up all in sight that pass `filter` and have their centres within `distance`, which may be infinite. It is
    /// quicker than [`Self::visible`]. A negative distance is a fault.
    pub fn survey(&self, filter: Filter, distance: f64) -> Survey {
        let distance = self.or_fault(Survey::checked_distance(distance)).unwrap_or(0.0);
        Survey::of(self.environment, self.body, self.sight(), self.selection(filter), distance)
    }

    /// The organism or carcass with this id, if it is in sight.
    pub fn find(&self, id: Id) -> Option<Seen<'a>> {
        let found = match self.own.last_target {
            Some((target, entity)) if target.id == id => self.environment.follow(target, entity),
            _ => self.environment.find(id),
        };
        found.filter(|&body| id != self.id() && self.sees(body)).map(|body| self.seen(body))
    }

    /// Those that it has a link with, or a link of this name, in order of id. They may be at any distance.
    pub fn linked(&self, name: Option<&str>) -> Vec<Seen<'a>> {
        let others = self.environment.details.linked(self.body, name).into_iter();
        others.filter_map(|id| self.environment.find(id)).map(|body| self.seen(body)).collect()
    }

    #[inline(always)]
    fn seen(&self, body: BodyRef<'a>) -> Seen<'a> {
        Seen::new(body, self.position(), self.environment)
    }

    #[inline]
    pub(super) fn sees(&self, other: BodyRef<'a>) -> bool {
        is_in_range(other, self.seen(other).distance_squared, self.sight())
            && self.environment.terrain.in_view(self.position(), other.position())
    }

    /// Whether `seen` is near enough to bite or attack.
    #[inline]
    pub fn can_reach(&self, seen: &Seen) -> bool {
        self.reaches(seen.body)
    }

    #[inline]
    pub(crate) fn reaches(&self, other: BodyRef) -> bool {
        let centre = self.environment.snapshot.topology().nearest_image(other.position(), self.position());
        self.body.square().gap(Square { centre, ..other.square() }) <= self.own_species().numbers.reach + TOLERANCE
    }

    /// The status of its last move.
    #[inline]
    pub fn movement(&self) -> MoveStatus {
        self.own.feedback.movement
    }

    /// Whether its last target had to move to where its body fits.
    pub fn target_adjusted(&self) -> bool {
        self.own.feedback.target_adjusted
    }

    /// The organism that it moved after on the last tick.
    #[inline]
    pub fn pursued(&self) -> Option<Id> {
        self.own.feedback.pursued
    }

    /// What came of its last action.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.own.feedback.outcome
    }

    /// Who attacked it on the last tick. Of several, a random one.
    #[inline]
    pub fn attacker(&self) -> Option<Id> {
        self.own.feedback.attacker
    }

    /// A number from 0 up to 1, from this animal's own stream for this tick.
    #[inline]
    pub fn random(&self) -> f64 {
        self.random
            .borrow_mut()
            .get_or_insert_with(|| self.environment.behaviour_key.of(self.body.id().get()).stream())
            .fraction()
    }

    /// Prints a line of up to 1,000 characters, as an [event](crate::Event::Printed) and for the inspector.
    /// Past 500 lines or 64 KB in one turn, a last line says how many more there were.
    pub fn print(&self, line: &str) {
        self.printed.borrow_mut().add(line);
    }
}

impl<'a> Seen<'a> {
    /// The inverse of [`Self::packed_slot`].
    #[inline(always)]
    pub(crate) fn from_packed_slot(senses: &Senses<'a>, packed: usize) -> Self {
        senses.seen(senses.environment.snapshot.locate(PackedSlot(packed as u32)))
    }
}

impl std::fmt::Debug for Senses<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "senses of {} {} at {:?} on tick {}", self.species(), self.id(), self.position(), self.tick())
    }
}
