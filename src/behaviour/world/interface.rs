use super::WorldAccess;

/// How a turn of a [`WorldScript`] ends.
pub type WorldResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// The world's own controller. A scenario names it as its `script`.
///
/// As with a [`Behaviour`](crate::Behaviour), a run repeats exactly as long as it depends on nothing but
/// its argument: keep state in [`WorldAccess::memory_mut`], and draw from [`WorldAccess::random`]. An error or a
/// panic would spoil an experiment, so it is the world's [failure](crate::Simulation::failure).
///
/// ```
/// use terrarium::{Behaviours, Scenario, Simulation, WorldAccess, WorldResult, WorldScript};
///
/// /// Takes one rabbit a tick, until none is left.
/// struct Poacher;
///
/// impl WorldScript for Poacher {
///     fn step(&self, world: &mut WorldAccess) -> WorldResult {
///         match world.organisms_of("rabbit")?.first().map(|rabbit| rabbit.id()) {
///             Some(rabbit) => world.remove(rabbit, "poached")?,
///             None => world.stop(),
///         }
///         Ok(())
///     }
/// }
///
/// let scenario = Scenario::built_in("meadow")?.with("script", "poacher")?;
/// let mut world = Simulation::new(&scenario, &Behaviours::new().with_world_script("poacher", Poacher))?;
/// while !world.has_stopped() {
///     world.step();
/// }
/// assert_eq!(world.census("rabbit").map(|rabbits| rabbits.population()), Some(0));
/// # Ok::<(), terrarium::Error>(())
/// ```
pub trait WorldScript: Send + Sync {
    /// Runs once, at tick 0, after everyone is placed.
    ///
    /// # Errors
    /// Any error keeps the world from starting.
    fn setup(&self, _world: &mut WorldAccess) -> WorldResult {
        Ok(())
    }

    /// Runs at the end of every tick, and sees all that the tick did.
    ///
    /// # Errors
    /// Any error ends the run.
    fn step(&self, _world: &mut WorldAccess) -> WorldResult {
        Ok(())
    }
}
