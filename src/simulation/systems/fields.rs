//! The fields' tick: takes, then deposits, then diffusion. A cell's amounts are summed smallest first, so ids cannot
//! matter.

use super::deferred::Deferred;
use crate::field::Field;
use crate::organism::{Energy, Handle, Snapshot, Taken};
use crate::simulation::entities::{Lookup, Query, STILL_THERE};

/// An amount, never negative, to or from one cell.
#[derive(Clone, Copy)]
pub(crate) struct CellAmount {
    pub field: u32,
    pub cell: u32,
    pub amount: f64,
}

impl CellAmount {
    fn order(&self) -> u128 {
        u128::from(self.field) << 96 | u128::from(self.cell) << 64 | u128::from(self.amount.to_bits())
    }
}

pub(crate) struct Take {
    pub by: Handle,
    pub wanted: CellAmount,
    pub is_food: bool,
}

pub(crate) fn forget_takings(mut takers: Query<&mut Taken>) {
    takers.iter().for_each(|taken| taken.0 = 0.0);
}

pub(crate) fn take_from_fields(
    mut takers: Lookup<(&mut Energy, Option<&mut Taken>)>,
    snapshot: &Snapshot,
    fields: &mut [Field],
    mut takes: Vec<Take>,
    deferred: &mut Deferred,
) {
    takes.sort_unstable_by_key(|take| take.wanted.order());
    let mut first_takes = Vec::new();
    for takes in takes.chunk_by(|a, b| (a.wanted.field, a.wanted.cell) == (b.wanted.field, b.wanted.cell)) {
        let (field, cell) = (&mut fields[takes[0].wanted.field as usize], takes[0].wanted.cell as usize);
        let (held, wanted) = (field.available(cell), takes.iter().map(|take| take.wanted.amount).sum::<f64>());
        field.add([(cell, -wanted)]);
        for &Take { by, wanted: CellAmount { amount, .. }, is_food } in takes {
            let got = if wanted > held { held * (amount / wanted) } else { amount };
            let (energy, taken) = takers.get_mut(snapshot.entity(by)).expect(STILL_THERE);
            energy.amount += if is_food { got } else { 0.0 };
            match taken {
                Some(taken) => taken.0 = got,
                None => first_takes.push((by.id, snapshot.entity(by), Taken(got))),
            }
        }
    }
    deferred.insert(first_takes);
}

pub(crate) fn feed_and_spread_fields(fields: &mut [Field], mut deposits: Vec<CellAmount>) {
    deposits.sort_unstable_by_key(CellAmount::order);
    for deposits in deposits.chunk_by(|a, b| a.field == b.field) {
        fields[deposits[0].field as usize].add(deposits.iter().map(|deposit| (deposit.cell as usize, deposit.amount)));
    }
    fields.iter_mut().for_each(Field::step);
}
