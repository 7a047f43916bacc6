use super::{Intent, Senses};
use crate::organism::Table;

/// A species' controller: senses in, intent out, once a tick for each animal.
///
/// Animals think in parallel, so `think` takes `&self`. Whatever an animal should remember goes in
/// `memory`, which the engine owns and saves. A run repeats exactly as long as `think` depends on
/// nothing but its arguments; draw from [`Senses::random`], not from a generator of your own.
///
/// A panic in `think` costs that animal its turn and counts as a fault, unless the program is built
/// to abort on panics. What it wrote to `memory` first is kept. The panic reaches the process's panic hook
/// as any other does; under `terrarium::main` it is reported once instead, with its line. Memory that ends up
/// over its limit, or holds a number that is not finite, is a fault too, and is emptied.
///
/// A function or closure with the arguments of `think` is a behaviour too.
///
/// ```
/// use terrarium::{Behaviour, Filter, Intent, Senses, Table};
///
/// struct Glutton;
///
/// impl Behaviour for Glutton {
///     fn think(&self, senses: &Senses, _memory: &mut Table) -> Intent {
///         match senses.visible(Filter::Food).find(|food| food.energy() > 0.1) {
///             Some(food) => Intent::new().move_after(&food).eat(&food),
///             None => Intent::new(),
///         }
///     }
/// }
/// ```
pub trait Behaviour: Send + Sync {
    /// Decides what one animal does this tick.
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent;

    /// One line on what it does, for `terrarium list`.
    fn description(&self) -> &str {
        ""
    }
}

impl<Think: Fn(&Senses, &mut Table) -> Intent + Send + Sync> Behaviour for Think {
    #[inline]
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        self(senses, memory)
    }
}
