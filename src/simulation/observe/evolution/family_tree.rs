//! The ancestry of the living, by first parents.
//!
//! It holds everyone alive who was born, their founders, and the dead from whom two or more branches lead to the
//! living. So its size is proportional to the population, however long the run.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::lines::LineId;
use crate::organism::Id;

#[derive(Clone, Default)]
pub(super) struct FamilyTree(FxHashMap<Id, Node>);

#[derive(Clone, Copy)]
struct Node {
    /// Its nearest ancestor in the tree.
    parent: Option<Id>,
    born: i64,
    line: LineId,
    children: u32,
    /// The XOR of its children's ids, which is the child's id when only one is left.
    child_ids: u64,
    is_alive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ancestor {
    pub id: Id,
    /// Its nearest ancestor in the tree.
    pub parent: Option<Id>,
    /// The tick of its birth. A founder's may be before tick 0.
    pub born: i64,
    pub line: LineId,
    pub is_alive: bool,
}

impl FamilyTree {
    /// `None` unless `nodes` are in order of id, with each parent before its children. `living` is sorted.
    pub fn of(nodes: Vec<(Id, Option<Id>, i64, LineId)>, living: &[Id]) -> Option<Self> {
        let mut tree = Self::default();
        for &(id, parent, born, line) in nodes.is_sorted_by(|one, next| one.0 < next.0).then_some(&nodes)? {
            parent.is_none_or(|parent| tree.0.contains_key(&parent)).then(|| tree.add(id, parent, born, line))?;
        }
        nodes.iter().filter(|node| living.binary_search(&node.0).is_err()).for_each(|node| tree.remove(node.0));
        Some(tree)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A founder joins the tree with its first child.
    pub fn has(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub fn add(&mut self, id: Id, parent: Option<Id>, born: i64, line: LineId) {
        self.0.insert(id, Node { parent, born, line, children: 0, child_ids: 0, is_alive: true });
        if let Some(parent) = parent.and_then(|parent| self.0.get_mut(&parent)) {
            (parent.children, parent.child_ids) = (parent.children + 1, parent.child_ids ^ id.get());
        }
    }

    /// Notes a death, and drops whoever is no longer needed.
    #[inline]
    pub fn remove(&mut self, id: Id) {
        if let Some(node) = self.0.get_mut(&id) {
            node.is_alive = false;
            self.prune(id);
        }
    }

    fn prune(&mut self, mut id: Id) {
        while let Some(&Node { parent, children, child_ids, is_alive: false, .. }) = self.0.get(&id)
            && children < if parent.is_some() { 2 } else { 1 }
        {
            self.0.remove(&id);
            if let Some(only_child) = Id::new(child_ids).and_then(|child| self.0.get_mut(&child)) {
                only_child.parent = parent;
            }
            let Some((parent, above)) = parent.and_then(|parent| Some((parent, self.0.get_mut(&parent)?))) else {
                return;
            };
            (above.children, above.child_ids) = (above.children - 1 + children, above.child_ids ^ id.get() ^ child_ids);
            id = parent;
        }
    }

    pub fn line_of(&self, id: Id) -> LineId {
        self.0.get(&id).map_or(LineId::STOCK, |node| node.line)
    }

    pub fn replace_lines(&mut self, replacement: impl Fn(LineId) -> LineId) {
        self.0
            .values_mut()
            .filter(|node| node.line != LineId::STOCK)
            .for_each(|node| node.line = replacement(node.line));
    }

    fn ancestor(&self, id: Id) -> Ancestor {
        let Node { parent, born, line, is_alive, .. } = self.0[&id];
        Ancestor { id, parent, born, line, is_alive }
    }

    /// In order of id.
    pub fn all(&self) -> impl Iterator<Item = Ancestor> {
        BTreeSet::from_iter(self.0.keys().copied()).into_iter().map(|id| self.ancestor(id))
    }

    /// Those of `ids` who are in the tree and all their ancestors, in order of id.
    pub fn ancestors(&self, ids: impl Iterator<Item = Id>) -> impl Iterator<Item = Ancestor> {
        let mut found = BTreeSet::new();
        for id in ids {
            let mut next = Some(id).filter(|id| self.0.contains_key(id));
            while let Some(id) = next.filter(|&id| found.insert(id)) {
                next = self.0[&id].parent;
            }
        }
        found.into_iter().map(|id| self.ancestor(id))
    }

    /// A line of text for each founder, in order of id. `living` is sorted.
    pub fn newick(&self, living: &[Id]) -> String {
        let mut children = FxHashMap::<Option<Id>, Vec<Id>>::default();
        self.all().for_each(|node| children.entry(node.parent).or_default().push(node.id));
        let mut founders = children.remove(&None).unwrap_or_default();
        founders.extend(living.iter().filter(|id| !self.0.contains_key(id)));
        founders.sort_unstable();

        let mut text = String::new();
        for founder in founders {
            // A tree may be too deep for recursion. Each entry has how many of its children are written.
            let mut path = vec![(founder, 0)];
            while let Some((id, written)) = path.pop() {
                if let Some(&child) = children.get(&Some(id)).and_then(|all| all.get(written)) {
                    text.push(if written == 0 { '(' } else { ',' });
                    path.extend([(id, written + 1), (child, 0)]);
                    continue;
                }
                text.extend((written > 0).then_some(')'));
                _ = match path.last() {
                    Some((parent, _)) => {
                        write!(text, "{id}:{}", self.0[&id].born.saturating_sub(self.0[parent].born).max(0))
                    }
                    None => writeln!(text, "{id};"),
                };
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::random::Random;

    fn id(number: u64) -> Id {
        Id::new(number).unwrap()
    }

    #[test]
    fn the_dead_are_written_only_where_the_living_part() {
        let mut tree = FamilyTree::default();
        tree.add(id(1), None, -5, LineId::STOCK);
        for (child, parent, born) in [(3, 1, 10), (4, 3, 20), (5, 3, 25), (6, 5, 40), (7, 4, 41)] {
            tree.add(id(child), Some(id(parent)), born, LineId::STOCK);
        }
        [1, 3, 5].into_iter().for_each(|dead| tree.remove(id(dead)));
        assert_eq!(tree.newick(&[2, 4, 6, 7].map(id)), "(((7:21)4:10,6:30)3:15)1;\n2;\n");
        tree.remove(id(6));
        assert_eq!(tree.newick(&[4, 7].map(id)), "((7:21)4:25)1;\n");
    }

    #[test]
    fn after_any_births_and_deaths_it_is_the_whole_pedigree_pruned() {
        for seed in 0..10 {
            let (mut tree, mut random) = (FamilyTree::default(), Random::for_test(seed));
            let (mut living, mut parents) = (Vec::from_iter((1..=12).map(id)), BTreeMap::new());
            for child in (13..600).map(id) {
                let parent = living[random.below(living.len())];
                if !tree.has(parent) {
                    tree.add(parent, None, 0, LineId::STOCK);
                }
                tree.add(child, Some(parent), child.get() as i64, LineId::STOCK);
                parents.insert(child, parent);
                living.push(child);
                tree.remove(living.remove(random.below(living.len())));
                assert!(tree.len() <= 2 * living.len());
            }
            let whole = (1..600).map(id).map(|it| {
                (it, parents.get(&it).copied(), if it > id(12) { it.get() as i64 } else { 0 }, LineId::STOCK)
            });
            assert_eq!(FamilyTree::of(whole.collect(), &living).unwrap().newick(&living), tree.newick(&living));
            for node in tree.all().filter(|node| node.parent.is_some()) {
                let mut above = std::iter::successors(Some(parents[&node.id]), |it| parents.get(it).copied());
                assert_eq!(above.find(|it| tree.0.contains_key(it)), node.parent);
            }
        }
    }
}
