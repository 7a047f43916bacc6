use smallvec::SmallVec;

use super::owned_filter::OwnedFilter;
use super::{Action, Effects, Filter, Seen};
use crate::geometry::Point;
use crate::navigation::Move;
use crate::organism::{Handle, Id, Table};
use crate::words::clipped;

/// In characters.
const MAX_REMARK_LENGTH: usize = 80;

/// What an animal means to do in one tick: at most one movement and one action, with a signal, a remark and any other effects.
///
/// A later movement or action replaces an earlier one. Nothing carries over to the next tick unless it is
/// [kept](Self::keep), so ask for a move again for as long as it should go on. An argument that is not finite is a fault,
/// and so is moving after an organism that no longer exists.
///
/// ```
/// use terrarium::{Intent, Point};
///
/// let stroll = Intent::new().move_to(Point::new(300.0, 200.0)).at_speed(0.5).say("off home");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Intent {
    pub(crate) movement: Move<Handle>,
    pub(crate) speed: Option<f64>,
    pub(crate) action: Action,
    pub(crate) signal: u8,
    pub(crate) remark: Option<Box<str>>,
    /// Boxed, since they are rare.
    pub(crate) effects: Option<Box<Effects>>,
    pub(crate) fault: Option<Box<Fault>>,
    pub(crate) keep: Option<Box<Keep>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Keep {
    pub ticks: u32,
    pub watching: SmallVec<[OwnedFilter; 1]>,
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The animal loses its turn.
    LostTurn(String),
    /// The run must stop, since its history would no longer be repeatable.
    Halt(crate::Error),
}

impl Intent {
    /// Stands still and does nothing.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up the turn. It counts as a fault, and `cause` is reported.
    pub fn fault(cause: impl Into<String>) -> Self {
        Self { fault: Some(Box::new(Fault::LostTurn(cause.into()))), ..Self::default() }
    }

    /// Stops the whole world, with this as its failure.
    pub(crate) fn halt(error: crate::Error) -> Self {
        Self { fault: Some(Box::new(Fault::Halt(error))), ..Self::default() }
    }

    pub(crate) fn targets(&self, id: Id) -> bool {
        matches!(self.movement, Move::After(target) if target.id == id)
            || match &self.action {
                Action::Eat(target) | Action::Attack(target) => target.id == id,
                Action::Mate(mating) => mating.0.id == id,
                Action::Give(gift) => gift.0.id == id,
                _ => false,
            }
    }

    /// Walks to `target` round whatever is in the way, and stops on it. A target that the body
    /// does not fit at moves to the nearest point where it does.
    #[inline]
    pub fn move_to(self, target: Point) -> Self {
        Self { movement: Move::To(target), ..self }
    }

    /// Walks up to an organism or carcass.
    #[inline]
    pub fn move_after(self, target: &Seen) -> Self {
        Self { movement: Move::After(target.body.handle()), ..self }
    }

    /// Walks in a direction, stepping round what is just ahead. The vector's length does not matter.
    #[inline]
    pub fn steer(self, direction: Point) -> Self {
        Self { movement: Move::Steer(direction), ..self }
    }

    /// Runs from a point, turning aside from walls.
    #[inline]
    pub fn flee(self, danger: Point) -> Self {
        Self { movement: Move::Flee(danger), ..self }
    }

    /// Joins the trails at the nearest node, and follows the cheapest links to the one named.
    /// An unknown name is a fault.
    pub fn follow_trails(self, node: &str) -> Self {
        Self { movement: Move::Trails(node.into()), ..self }
    }

    /// Moves at most this many units this tick. The default is the top speed, which is also the limit.
    /// At 0 or less it stands still.
    #[inline]
    pub fn at_speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Takes a bite of a plant or carcass within reach. Several eaters share what there is.
    #[inline]
    pub fn eat(self, food: &Seen) -> Self {
        Self { action: Action::Eat(food.body.handle()), ..self }
    }

    /// Attacks an animal within reach. All of a tick's attacks are simultaneous.
    #[inline]
    pub fn attack(self, victim: &Seen) -> Self {
        Self { action: Action::Attack(victim.body.handle()), ..self }
    }

    /// Reduces this tick's damage by the species' `defence`.
    pub fn defend(self) -> Self {
        Self { action: Action::Defend, ..self }
    }

    /// Has a child beside it, with an empty memory.
    pub fn breed(self) -> Self {
        self.breed_with(Table::new())
    }

    /// Has a child beside it, which starts with `memory`.
    pub fn breed_with(self, memory: Table) -> Self {
        Self { action: Action::Breed(memory), ..self }
    }

    /// As [`Self::breed`], with an adult of its species within reach as the second parent. This animal alone pays.
    pub fn mate(self, other: &Seen) -> Self {
        self.mate_with(other, Table::new())
    }

    /// As [`Self::mate`], and the child starts with `memory`.
    pub fn mate_with(self, other: &Seen, memory: Table) -> Self {
        Self { action: Action::Mate(Box::new((other.body.handle(), memory))), ..self }
    }

    /// Hands energy, in the scenario's units, to an animal within reach: no more than it has, or than the other has room for.
    pub fn give(self, other: &Seen, amount: f64) -> Self {
        Self { action: Action::Give(Box::new((other.body.handle(), amount))), ..self }
    }

    /// Takes from the cell of a field that it stands in. Takers share in proportion to what they ask, and
    /// [`Senses::taken`](crate::Senses::taken) says on the next tick how much it got.
    pub fn take(self, field: &str, amount: f64) -> Self {
        Self { action: Action::Take(Box::new((field.into(), amount))), ..self }
    }

    /// Takes up to its species' `bite` as energy, from a field that the species `eats`.
    pub fn graze(self, field: &str) -> Self {
        Self { action: Action::Graze(field.into()), ..self }
    }

    /// Shows a number that others see on the next tick. 0 is no signal.
    #[inline]
    pub fn signal(self, signal: u8) -> Self {
        Self { signal, ..self }
    }

    /// Keeps this move, speed, signal and action for up to `ticks` ticks, this one included, in which the behaviour is
    /// not called. It is called sooner if the animal arrives, cannot go on, is refused or attacked, loses sight of the
    /// organism that it aims at, or sees anything that passes one of the filters.
    ///
    /// While it moves after what it eats or attacks, neither arriving nor being out of reach ends that. Breeding, giving
    /// and other effects happen once.
    ///
    /// ```
    /// use terrarium::{Filter, Intent, Senses, Table};
    ///
    /// fn placid(senses: &Senses, _memory: &mut Table) -> Intent {
    ///     match (senses.nearest(Filter::Threat), senses.nearest(Filter::Food)) {
    ///         (Some(threat), _) => Intent::new().flee(threat.position()),
    ///         (None, Some(food)) => Intent::new().move_after(&food).eat(&food).keep(100, &[Filter::Threat]),
    ///         (None, None) => Intent::new().keep(20, &[Filter::Threat, Filter::Food]),
    ///     }
    /// }
    /// # let _ = terrarium::Behaviours::new().with("placid", placid);
    /// ```
    pub fn keep(self, ticks: u32, until_it_sees: &[Filter]) -> Self {
        let watching = until_it_sees.iter().copied().map(OwnedFilter::of).collect();
        Self { keep: (ticks > 1).then(|| Box::new(Keep { ticks, watching })), ..self }
    }

    /// Says up to 80 characters for the inspector. No animal hears them.
    pub fn say(self, words: &str) -> Self {
        Self { remark: Some(clipped(words, MAX_REMARK_LENGTH).into()), ..self }
    }
}
