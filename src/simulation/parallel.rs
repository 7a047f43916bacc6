//! Running a system over many organisms, with results in the same order on any number of threads.

use rayon::prelude::*;

use super::entities::Query;
use crate::clock::yield_to_page;
use crate::organism::{Slot, Snapshot};

/// Organisms per task. A smaller world stays on one thread.
pub(super) const CHUNK: usize = 256;
/// The same, for cheap work.
const LIGHT_CHUNK: u32 = 2048;

/// Gives each piece of work its own empty `Output`, and returns them in order.
pub(super) fn each<Piece: Send, Output: Default + Send>(
    pieces: impl Iterator<Item = Piece>,
    work: impl Fn(Piece, &mut Output) + Sync,
) -> Vec<Output> {
    let run = |piece| {
        let mut output = Output::default();
        work(piece, &mut output);
        yield_to_page();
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

/// As [`each`], for the animals that match a query, in order of slot, so that each finds its neighbours in the
/// processor's cache. `work` is given the animal's slot, its components and its place in `by_slot`. Just before,
/// `prefetch` is given the components of the next two.
pub(super) fn each_by_slot<Parts: hecs::Query, Place: Send, Output: Default + Send>(
    mut query: Query<(&Slot, Parts)>,
    snapshot: &Snapshot,
    by_slot: &mut [Place],
    prefetch: impl Fn(&Parts::Item<'_>, &Parts::Item<'_>) + Sync,
    work: impl Fn(u32, Parts::Item<'_>, &mut Place, &mut Output) + Sync,
) -> Vec<Output>
where
    for<'a> Parts::Item<'a>: Send,
{
    // Batched, since one list of everyone's components would add a tenth to a big world's memory.
    let (batch, mut outputs) = (by_slot.len().div_ceil(8).max(16_384), Vec::new());
    for (first, places) in (0..).step_by(batch).zip(by_slot.chunks_mut(batch)) {
        let mut rows = Vec::from_iter(places.iter().map(|_| None));
        for (slot, parts) in query.iter() {
            if let Some(row) = rows.get_mut((slot.0 as usize).wrapping_sub(first)) {
                *row = Some(parts);
            }
        }
        let pieces = (first..).step_by(CHUNK).zip(rows.chunks_mut(CHUNK).zip(places.chunks_mut(CHUNK)));
        outputs.extend(each(pieces, |(first, (rows, places)), output| {
            snapshot.prefetch_near(first..first + places.len());
            for (at, place) in places.iter_mut().enumerate() {
                if let [Some(next), Some(after), ..] = &rows[at + 1..] {
                    prefetch(next, after);
                }
                if let Some(parts) = rows[at].take() {
                    work((first + at) as u32, parts, place, output);
                }
            }
        }));
    }
    outputs
}

pub(super) fn filter_map<Item: Sync, Output: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Option<Output> + Sync,
) -> Vec<Output> {
    each(items.chunks(CHUNK), |items, found: &mut Vec<Output>| found.extend(items.iter().filter_map(&work)))
        .into_iter()
        .flatten()
        .collect()
}
