use crate::{Behaviour, Intent, MoveStatus, Senses, Table, Value};

pub(crate) struct Traveller;

impl Behaviour for Traveller {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        let Some(goal) = senses.goal() else {
            senses.because("It has no goal, so it waits for one.");
            return Intent::new();
        };
        senses.because(match senses.movement() {
            _ if memory.flag("returning") => "It has been to its goal, and is going back.",
            MoveStatus::Arrived => "It has reached its goal.",
            MoveStatus::Unreachable => "No way leads to its goal.",
            _ => "It is on its way to its goal.",
        });
        if !senses.params().flag("shuttle") {
            return Intent::new().move_to(goal);
        }
        if senses.movement() == MoveStatus::Arrived {
            memory.set("returning", !memory.flag("returning"));
        }
        let home = memory.point("home").unwrap_or_else(|| {
            memory.set("home", senses.position());
            senses.position()
        });
        Intent::new().move_to(if memory.flag("returning") { home } else { goal })
    }

    fn description(&self) -> &str {
        "Walks to its organism's goal; to and fro if params.shuttle is true"
    }
}

pub(crate) struct Migrant;

impl Behaviour for Migrant {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        let stops = || senses.params().table("stops").into_iter().flat_map(Table::list);
        let season = match senses.params().get("season") {
            None => Some(1000.0),
            Some(Value::Text(quoted)) => quoted.trim().parse().ok(),
            Some(_) => senses.params().number("season"),
        };
        let Some(season) = season.filter(|&ticks| ticks >= 1.0).map(|ticks| ticks as u64) else {
            return Intent::fault("migrant needs params.season to be a number of ticks, from 1");
        };
        let turn = senses.tick() / season;
        let Some(Value::Text(stop)) = stops().nth((turn % stops().count().max(1) as u64) as usize) else {
            return Intent::fault("migrant needs params.stops, a list of the names of trail nodes");
        };
        if memory.number("set_out") == Some(turn as f64) && senses.movement() == MoveStatus::Arrived {
            memory.set("arrived", turn as f64);
        }
        memory.set("set_out", turn as f64);
        let far_off =
            senses.trails().position(stop).is_none_or(|stop| stop.distance(senses.position()) > senses.sight());
        if far_off || memory.number("arrived") != Some(turn as f64) {
            senses.because("It is following the trails to this season's stop.");
            memory.remove("arrived");
            return Intent::new().follow_trails(stop);
        }
        super::Grazer.think(senses, memory)
    }

    fn description(&self) -> &str {
        "Follows the trails to the next of params.stops every params.season ticks, and grazes there"
    }
}
