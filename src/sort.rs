//! Stable sorts for code whose speed matters little.
//!
//! The standard library compiles a whole sort for every closure that it is given, which for the sorts here would be
//! a tenth of the crate's machine code. These share one copy, at the cost of an indirect call for each comparison.

use std::cmp::Ordering;

pub(crate) fn sort_by<Item>(items: &mut [Item], compare: impl Fn(&Item, &Item) -> Ordering) {
    let order = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    permute(order, &mut |a, b| items.swap(a, b));
}

/// Calls `key` once for each item.
pub(crate) fn sort_by_key<Item, Key: Ord>(items: &mut [Item], key: impl Fn(&Item) -> Key) {
    let keys = Vec::from_iter(items.iter().map(key));
    permute(sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| items.swap(a, b));
}

/// Collects into a `BTreeMap` or a `BTreeSet` without the sort that `collect` would compile.
pub(crate) trait CollectTree: Iterator + Sized {
    fn collect_tree<Tree: Default + Extend<Self::Item>>(self) -> Tree {
        let mut tree = Tree::default();
        tree.extend(self);
        tree
    }
}

impl<Items: Iterator> CollectTree for Items {}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings the item at `order[place]` to each `place`, one cycle of the permutation at a time.
#[inline(never)]
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = Random::for_test(1);
        for count in 0..80 {
            let mut expected = Vec::from_iter((0..count).map(|index| (random.below(9), index)));
            let (mut compared, mut keyed) = (expected.clone(), expected.clone());
            expected.sort_by_key(|item| item.0);
            sort_by(&mut compared, |a, b| a.0.cmp(&b.0));
            sort_by_key(&mut keyed, |item| item.0);
            assert_eq!((&compared, &keyed), (&expected, &expected));
        }
    }
}
