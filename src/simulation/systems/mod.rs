//! What a tick is made of. A system is a free function, whose arguments are all that it can touch.

mod births;
mod contests;
mod deaths;
mod decide;
mod deferred;
mod fields;
mod gifts;
mod metabolism;
mod movement;
mod passage;
mod plants;
mod right_of_way;
mod row_order;
mod steer;

pub(super) use births::{grant_space, request_space};
pub(super) use contests::{resolve_attacks, share_food};
pub(super) use deaths::{Death, remove_dead};
pub(super) use decide::{Given, GivenIntents, decide, enter_measures, report};
pub(super) use deferred::Deferred;
pub(super) use fields::{feed_and_spread_fields, forget_takings, take_from_fields};
pub(super) use gifts::spend_and_give;
pub(super) use metabolism::{burn_and_age, rot};
pub(super) use movement::{take_steps, wrap_positions};
pub(super) use passage::clear_jams;
pub(super) use plants::{grow_plants, is_plants_turn};
pub(super) use right_of_way::settle_right_of_way;
pub(super) use row_order::{is_time_to_sort, sort_rows};
pub(super) use steer::{next_stride, steer};
