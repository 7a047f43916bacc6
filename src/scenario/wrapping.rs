//! What a world that wraps may not have: walls, rocks, and ground that differs in pace or cost.

use super::{Problems, Scenario, TimedEvent, key_path};
use crate::ground::Ground;
use crate::navigation::NO_WALLS;
use crate::words::quoted;

impl Scenario {
    /// In a world that wraps, refuses two types of ground that differ in pace or cost for any animal.
    pub(crate) fn check_even(&self, [one, other]: [u8; 2]) -> Result<(), String> {
        let [one, other] = [one, other].map(usize::from);
        let (types, mut walkers) = (&self.ground_types, self.species.iter().filter(|it| !it.is_plant()).peekable());
        let is_uneven = match walkers.peek() {
            _ if !self.terrain.wraps() => false,
            None => types[one].pace != types[other].pace,
            Some(_) => walkers.any(|it| [&it.by_ground, &it.ground_costs].iter().any(|by| by[one] != by[other])),
        };
        if is_uneven {
            let [one, other] = [one, other].map(|kind| quoted(&types[kind].name));
            return Err(format!(
                "a world that wraps has no ground of uneven pace or cost, and {other} differs from {one}"
            ));
        }
        Ok(())
    }

    /// As [`Self::check_even`], for all the types in `ground`.
    pub(crate) fn check_even_ground(&self, ground: Option<&Ground>) -> Result<(), String> {
        let Some(kinds) = ground.filter(|_| self.terrain.wraps()).map(Ground::kinds) else { return Ok(()) };
        let mut is_present = [false; 256];
        kinds.iter().for_each(|&kind| is_present[usize::from(kind)] = true);
        (0..=u8::MAX)
            .filter(|&kind| is_present[usize::from(kind)])
            .try_for_each(|kind| self.check_even([kinds[0], kind]))
    }

    /// Checks its ground and its timed events. Its terrain has refused any walls.
    pub(super) fn check_wrapping(&self, problems: &mut Problems) {
        let ground = self.ground.as_ref().map(|laid| &*laid.ground);
        if let Err(cause) = self.check_even_ground(ground) {
            problems.add(key_path!("world", "wrap"), cause);
        }
        let check_event = |&(tick, event): &(u64, TimedEvent)| {
            match event {
                TimedEvent::AddWall(_) if self.terrain.wraps() => Err(NO_WALLS.to_owned()),
                TimedEvent::Ground(patch) => self.check_even([ground.map_or(0, |it| it.kinds()[0]), patch.kind]),
                _ => Ok(()),
            }
            .map_err(|cause| format!("at tick {tick}: {cause}"))
        };
        if let Err(cause) = self.timed_events.iter().try_for_each(check_event) {
            problems.add(key_path!("events"), cause);
        }
    }
}
