//! The private engine items that the window, the commands and experiments may use.
//!
//! They run, read and change worlds as any other program does. These items serve to edit scenarios and to show how the
//! engine works, and are not stable enough to be public. No component, entity or snapshot belongs here.
//! `tests/layout.rs` checks that front ends use only this list and the methods in `simulation/tooling.rs`.

// A scenario as it is written, and its files.
pub(crate) use crate::scenario::limits::{MAX_COORDINATE, MAX_LINES, MAX_LINK_COST, MAX_ORGANISMS};
pub(crate) use crate::scenario::model_spec::{ChartSpec, ControlSpec, FieldSpec};
pub(crate) use crate::scenario::spec::{LinkSpec, Pair, Spec, TrailsSpec};
pub(crate) use crate::scenario::{
    BUDGET, Build, DIETS, Price, colour_distance, declared_species, is_creature_file, lacks, new_species,
};
pub(crate) use crate::scenario::{
    Bundle, Files, Folder, Key, KeyPath, NewNames, PathLookup, Problems, SCENARIO, ScenarioChange, ScenarioText,
    Setting, Shape, Sky, TimedEvent, ValueType, build_trails, check_name, hex, is_scen, luau_tokens, parse_colour,
    read_json_lines, read_lone_script, schema, sprite_names, starter_scripts,
};
pub(crate) use crate::script::{declarations, is_for_a_world};

// A scenario with its defaults filled in.
pub(crate) use crate::field::FieldRules;
pub(crate) use crate::ground::{Cover, Ground, GroundType, NOISE};
pub(crate) use crate::organism::{
    Art, Gene, Inherited, InheritedNumber, MAX_GENE_VALUE, MAX_RADIUS, Numbers, Species, Sprite, Traits, cost_map,
    is_script_name, script_stem, species_named,
};

// Opening a world, and editing it along with its scenario.
pub(crate) use crate::geometry::Swath;
pub(crate) use crate::simulation::{Attachments, Document, Origin, Paint, Start, can_be_set_live, is_save};

// Showing what happens in it.
pub(crate) use crate::behaviour::panics::claim_panic;
pub(crate) use crate::behaviour::{BrainReading, Drawing, Figure};
pub(crate) use crate::measure::initial_value;
pub(crate) use crate::navigation::{
    LoneWalk, LoneWalkStatus, LoneWalker, MIN_RADIUS, Navigation, Offer, RuleStep, SearchTrace, Steering,
};
pub(crate) use crate::simulation::{
    Ancestor, AnimalInspection, Evaluation, FAULTS_KEPT, Inspection, Line, LineId, Lines, PHASES, REVIEW_INTERVAL,
    Sample, fault_identity,
};
