//! One organism's state and route, for the inspector. Nothing here changes the world.

use super::observe::LineId;
use super::systems::next_stride;
use super::world::World;
use crate::behaviour::{BrainReading, Filter, Keeping, Senses};
use crate::geometry::{Point, Rect};
use crate::navigation::{Collision, Journey, Move, RuleStep, Steering};
use crate::organism::{Genes, Id, Locomotion, MoveStatus, Notes, Organism, Outcome, Table, Taken, Traits};
use crate::scenario::BRAIN;
use crate::words::same_key;

/// A copy, which outlives the tick and the organism.
#[derive(Clone, Debug)]
pub(crate) struct Inspection {
    pub id: Id,
    pub species: usize,
    pub position: Point,
    pub colour: [u8; 3],
    /// In the scenario's units.
    pub energy: f64,
    pub capacity: f64,
    pub age: u64,
    pub lifespan: f64,
    pub is_adult: bool,
    pub parents: Vec<Id>,
    pub founder: Id,
    pub generation: u32,
    pub line: LineId,
    pub memory: Table,
    /// In the order of its species' genes.
    pub genes: Vec<f64>,
    pub shown: Table,
    pub linked: Vec<Id>,
    /// `None` unless it has a behaviour.
    pub animal: Option<AnimalInspection>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AnimalInspection {
    pub health: f64,
    pub traits: Traits,
    pub goal: Option<Point>,
    /// A few words for its last move.
    pub doing: &'static str,
    pub movement: MoveStatus,
    pub target_adjusted: bool,
    pub pursued: Option<Id>,
    pub outcome: Outcome,
    pub attacker: Option<Id>,
    pub signal: u8,
    pub makes_way_for: Option<Id>,
    /// If it keeps its intent: the tick on which it thinks again at the latest.
    pub keeps_until: Option<u64>,
    /// What it took or grazed from a field on the last tick.
    pub taken: Option<f64>,
    pub remark: Option<String>,
    /// Its latest printed lines, each with its tick.
    pub printed: Vec<(u64, String)>,
    /// From a dry run of its next turn: a built-in behaviour's reason, and how much of its budget a script uses.
    pub reason: &'static str,
    pub script_steps: Option<u32>,
    pub brain: Option<BrainReading>,
    /// The nearest food, threat and kin in its sight, each as its species and distance.
    pub nearest: [Option<(String, f64)>; 3],
    pub can_breed: bool,
    /// How far it sees now.
    pub sight: f64,
    /// The padded terrain and bodies within its range of sight.
    pub regions: Vec<Rect>,
    /// The corner rule's steps towards its current target; none if it is going nowhere.
    pub rule_steps: Vec<RuleStep>,
    /// The planner's bends still to come, then the goal.
    pub planned: Vec<Point>,
    /// From a dry run of its next step: what local avoidance does, for whom, and where the step ends.
    pub steering: Steering,
    pub avoided: Option<Id>,
    pub next_place: Point,
}

impl Inspection {
    pub(super) fn of(organism: &Organism, world: &World) -> Self {
        Self {
            id: organism.id(),
            species: organism.species_index(),
            position: organism.position(),
            colour: organism.colour(),
            energy: organism.store.amount,
            capacity: organism.store.capacity,
            age: organism.age(),
            lifespan: organism.own_species.numbers.lifespan * f64::from(organism.life.longevity),
            is_adult: organism.is_adult(),
            parents: organism.parents(),
            founder: organism.founder(),
            line: world.journal.evolution.line_of(organism.id()),
            generation: organism.generation(),
            memory: organism.memory(),
            genes: organism.component::<Genes>().map_or_else(Vec::new, |genes| genes.0.to_vec()),
            shown: organism.shown(),
            linked: organism.linked(None),
            animal: world.with_senses(organism.id(), |senses| AnimalInspection::of(organism, senses, world)).flatten(),
        }
    }
}

impl AnimalInspection {
    fn of(organism: &Organism, senses: &Senses, world: &World) -> Option<Self> {
        // A user's Rust behaviour may have side effects, so only the others get a dry run, on a copy of their memory.
        if organism.own_species.is_scripted() || world.setup.registry.is_built_in(&organism.own_species.behaviour) {
            _ = world.setup.behaviours[organism.species_index()].as_ref()?.think(senses, &mut organism.memory());
        }
        let (reason, script_steps) = senses.reason_and_steps();
        let brain = BrainReading::of_last_call(senses).or_else(|| {
            same_key(&organism.own_species.behaviour, BRAIN)
                .then(|| BrainReading::of_built_in(senses, &organism.memory()))?
        });
        let (traits, journey) = (*organism.component::<Traits>()?, organism.component::<Journey>());
        let planned = Vec::from_iter(journey.iter().flat_map(|journey| journey.planned_points()));
        let target = planned.iter().copied().chain(organism.waypoint()).find(|&target| target != organism.position());
        let (environment, notes) = (senses.environment(), organism.component::<Notes>().as_deref().cloned());
        let body = environment.find(organism.id())?;
        let (walker, surroundings) = (environment.walker(body, &traits), environment.surroundings(body));
        let stride =
            organism.component::<Locomotion>().zip(journey.as_deref().cloned()).and_then(|(moving, mut journey)| {
                let mut locomotion = Locomotion::clone(&moving);
                if let Move::After(target) = &mut locomotion.movement {
                    *target = environment.locate(*target)?.handle();
                }
                Some(next_stride(body, &traits, &locomotion, &mut journey, environment))
            });
        let Notes { remark, printed } = notes.unwrap_or_default();
        Some(Self {
            health: organism.health(),
            traits,
            goal: organism.goal(),
            doing: match organism.component::<Locomotion>().map(|it| it.movement.clone()).unwrap_or_default() {
                Move::Stand => "standing",
                Move::To(_) => "walking to a point",
                Move::After(_) => "going after",
                Move::Steer(_) => "steering",
                Move::Flee(_) => "fleeing",
                Move::Trails(_) => "following trails",
            },
            movement: organism.movement(),
            target_adjusted: senses.target_adjusted(),
            pursued: senses.pursued(),
            outcome: organism.outcome(),
            attacker: organism.attacker(),
            signal: organism.signal(),
            makes_way_for: journey.and_then(|journey| Id::new(journey.makes_way_for()?)),
            keeps_until: organism.component::<Keeping>().and_then(|keeping| Some(keeping.0.as_ref()?.until)),
            taken: organism.component::<Taken>().map(|taken| taken.0),
            remark: remark.map(String::from),
            printed: printed.into(),
            reason,
            script_steps,
            brain,
            nearest: [Filter::Food, Filter::Threat, Filter::Kin]
                .map(|filter| senses.nearest(filter).map(|seen| (seen.species().to_owned(), seen.distance()))),
            can_breed: senses.can_breed(),
            sight: senses.sight(),
            regions: surroundings.regions_in_sight(&walker),
            rule_steps: target.map(|target| Journey::explain(&walker, target, &surroundings)).unwrap_or_default(),
            planned,
            steering: stride.map_or(Steering::Direct, |stride| stride.steering),
            avoided: stride.and_then(|stride| match stride.collision? {
                Collision::Body(body) => Some(environment.snapshot.occupant(body.tag).id()),
                Collision::Terrain => None,
            }),
            next_place: stride.map_or(walker.position, |stride| stride.to),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Behaviours, Scenario, Simulation};

    #[test]
    fn it_foretells_each_step_and_names_whom_the_walker_passes() {
        let text = r#"{ "world": { "width": 200, "height": 99 }, "rules": { "life_cycle": false },
            "species": { "deer": { "kind": "herbivore", "behaviour": "traveller" } },
            "organisms": [{ "species": "deer", "at": [20, 50], "goal": [180, 50] }, { "species": "deer", "at": [180, 50], "goal": [20, 50] }] }"#;
        let mut world = Simulation::new(&Scenario::from_json(text).unwrap(), &Behaviours::new()).unwrap();
        let mut passed = Vec::new();
        world.step();
        for _ in 0..60 {
            let animal = world.inspect(Id::FIRST).unwrap().animal.unwrap();
            world.step();
            assert_eq!(world.organism(Id::FIRST).unwrap().position(), animal.next_place);
            passed.extend((animal.steering == Steering::Passing).then_some(animal.avoided));
        }
        passed.dedup();
        assert_eq!(passed, [Id::new(2)]);
    }
}
