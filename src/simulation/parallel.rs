//! Running a system over many organisms, with results in the same order on any number of threads.

use rayon::prelude::*;

use super::entities::Query;
use crate::clock::give_way;

/// Organisms in one piece of work. A world smaller than this never leaves its thread.
pub(super) const CHUNK: usize = 256;
/// The same, where each takes only a little arithmetic.
const LIGHT_CHUNK: u32 = 2048;

/// Gives each piece of work its own empty `Output`, and returns them in order.
pub(super) fn each<Piece: Send, Output: Default + Send>(
    pieces: impl Iterator<Item = Piece>,
    work: impl Fn(Piece, &mut Output) + Sync,
) -> Vec<Output> {
    let run = |piece| {
        let mut output = Output::default();
        work(piece, &mut output);
        give_way();
        output
    };
    let pieces: Vec<Piece> = pieces.collect();
    if pieces.len() < 2 || rayon::current_num_threads() == 1 {
        pieces.into_iter().map(run).collect()
    } else {
        pieces.into_par_iter().with_max_len(1).map(run).collect()
    }
}

/// As [`each`], for the rows of a query. Their order depends on history, so no result may depend on it.
pub(super) fn each_row<Parts: hecs::Query, Output: Default + Send>(
    mut query: Query<Parts>,
    work: impl Fn(Parts::Item<'_>, &mut Output) + Sync,
) -> Vec<Output>
where
    for<'a> Parts::Item<'a>: Send,
{
    each(query.iter_batched(LIGHT_CHUNK), |rows, output| rows.for_each(|row| work(row, output)))
}

/// `work` on every item, keeping what it returns.
pub(super) fn filter_map<Item: Sync, Output: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Option<Output> + Sync,
) -> Vec<Output> {
    each(items.chunks(CHUNK), |items, found: &mut Vec<Output>| found.extend(items.iter().filter_map(&work)))
        .into_iter()
        .flatten()
        .collect()
}

/// Threads to run ticks on, with stacks deep enough for scripts. 0 asks for one a core.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, crate::Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|cause| crate::Error::new(crate::ErrorKind::System, format!("could not start the threads: {cause}")))
}
