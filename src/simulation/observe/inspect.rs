//! One animal's mind and its way-finding, laid open. Nothing here changes the world.

use crate::behaviour::{Behaviour, Environment, OwnState, Resolved, Senses};
use crate::geometry::{Point, Rect};
use crate::navigation::{Journey, RuleStep};
use crate::organism::{Breeding, Genes, Goal, Id, Layer, Notes, Organism, Slot, Table, Taken, Tint, Traits};

/// What only an animal has, for the inspector.
#[derive(Clone, Debug)]
pub(crate) struct Inspection {
    pub traits: Traits,
    pub goal: Option<Point>,
    /// A few words for its last movement.
    pub doing: &'static str,
    pub makes_way_for: Option<Id>,
    /// If it keeps its intent: the tick on which it thinks again at the latest.
    pub keeps_until: Option<u64>,
    pub memory: Table,
    /// In the order of its species' genes.
    pub genes: Vec<f64>,
    pub shown: Table,
    pub tint: Option<[u8; 3]>,
    /// What it took or grazed from a field on the last tick.
    pub taken: Option<f64>,
    pub remark: Option<String>,
    /// Its latest printed lines, each with its tick.
    pub printed: Vec<(u64, String)>,
}

/// How an animal finds its way from where it stands.
#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub from: Point,
    /// The padded terrain and bodies within its range of sight.
    pub regions: Vec<Rect>,
    /// The corner rule's steps towards its current target; none if it is going nowhere.
    pub steps: Vec<RuleStep>,
    /// The planner's bends still to come, then the goal.
    pub planned: Vec<Point>,
}

/// What an animal's next turn would be like, as things stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rehearsal {
    /// Only a built-in behaviour gives one.
    pub reason: &'static str,
    /// Of a script's budget.
    pub steps: Option<u32>,
}

impl Rehearsal {
    /// It thinks with a copy of its memory, and nothing comes of it. So no turn pays for being explained.
    pub(in crate::simulation) fn of(
        organism: &Organism,
        mind: &dyn Behaviour,
        environment: &Environment,
    ) -> Option<Self> {
        let body = environment.snapshot.at(Layer::Animals, organism.component::<Slot>()?.0);
        let (traits, breeding) = (organism.component::<Traits>()?, organism.component::<Breeding>()?);
        let (goal, vitals) = (organism.component::<Goal>(), &organism.vitals);
        let own = OwnState {
            life: &vitals.life,
            traits: &traits,
            breeding: &breeding,
            feedback: &vitals.feedback,
            goal: goal.as_deref(),
        };
        let senses = Senses::new(environment, body, own);
        _ = mind.think(&senses, &mut organism.memory());
        let (reason, steps) = senses.reason_and_steps();
        Some(Self { reason, steps })
    }
}

impl Inspection {
    /// `None` for a plant.
    pub fn of(organism: &Organism) -> Option<Self> {
        let notes = organism.component::<Notes>().as_deref().cloned().unwrap_or_default();
        Some(Self {
            traits: *organism.component::<Traits>()?,
            goal: organism.component::<Goal>().map(|goal| goal.0),
            doing: organism.vitals.activity.gait.words(),
            makes_way_for: organism.component::<Journey>()?.makes_way_for().and_then(Id::new),
            keeps_until: organism.component::<Resolved>().and_then(|resolved| Some(resolved.0.as_ref()?.until)),
            memory: organism.memory(),
            genes: organism.component::<Genes>().map(|genes| genes.0.to_vec()).unwrap_or_default(),
            shown: organism.shown(),
            tint: organism.component::<Tint>().and_then(|tint| tint.0),
            taken: organism.component::<Taken>().map(|taken| taken.0),
            remark: notes.remark.map(String::from),
            printed: notes.printed.into(),
        })
    }
}

impl Explanation {
    /// `None` for a plant.
    pub(in crate::simulation) fn of(organism: &Organism, environment: &Environment) -> Option<Self> {
        let (from, planned): (_, Vec<Point>) =
            (organism.position(), organism.component::<Journey>()?.planned_points().collect());
        let target = planned.iter().copied().chain(organism.waypoint()).find(|&target| target != from);
        let body = environment.snapshot.at(Layer::Animals, organism.component::<Slot>()?.0);
        let (walker, surroundings) =
            (environment.walker(body, &*organism.component::<Traits>()?), environment.surroundings(body));
        let steps = target.map(|target| Journey::explain(&walker, target, &surroundings)).unwrap_or_default();
        Some(Self { from, regions: surroundings.regions_in_sight(&walker), steps, planned })
    }
}
