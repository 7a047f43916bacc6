//! The family tree and the lines together, as a world keeps and saves them.

use std::sync::Arc;

use hecs::{EntityRef, World};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::family_tree::{Ancestor, FamilyTree};
use super::lines::{LineId, Lines};
use super::{genome, review};
use crate::organism::{Ancestry, Brain, Carcass, Genes, Id, Identity, Life, Species, Traits};
use crate::scenario::Scenario;
use crate::sort::CollectTree;

#[derive(Clone, Default)]
pub(crate) struct Evolution {
    tree: FamilyTree,
    /// Shared with the window's frames.
    lines: Arc<Lines>,
}

pub(crate) struct Birth<'a> {
    pub child: Identity,
    pub tick: u64,
    pub parent: Id,
    pub parent_age: u64,
    pub traits: Traits,
    pub genes: Option<&'a Genes>,
    pub brain: Option<&'a Brain>,
}

/// Part of the save format, so no name here may change.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredEvolution {
    /// In order of id: each one's id, its nearest ancestor in the list, its tick of birth and its line.
    tree: Vec<(Id, Option<Id>, i64, LineId)>,
    lines: Arc<Lines>,
}

fn living(ecs: &World) -> Vec<Id> {
    let mut ids = Vec::from_iter(ecs.query::<&Identity>().without::<&Carcass>().iter().map(|it| it.id));
    ids.sort_unstable();
    ids
}

fn born(tick: u64, age: u64) -> i64 {
    (tick as i64).saturating_sub_unsigned(age)
}

impl Evolution {
    /// `find_parent` is called only for a founder's first child.
    pub fn add<'a>(&mut self, birth: Birth, all: &[Species], find_parent: impl FnOnce() -> Option<EntityRef<'a>>) {
        let Birth { child, tick, parent, parent_age, traits, genes, brain } = birth;
        let species = &all[usize::from(child.species)];
        if !self.tree.has(parent) {
            // One that is unlike its species is the first of a line, which all its like children share.
            let genome = species.evolves().then(find_parent).flatten().and_then(|it| genome::of_founder(it, species));
            let founder = Identity { id: parent, ..child };
            let line = genome.map(|genome| Arc::make_mut(&mut self.lines).branch(LineId::STOCK, founder, tick, genome));
            self.tree.add(parent, None, born(tick, parent_age), line.unwrap_or(LineId::STOCK));
        }
        let mut line = self.tree.line_of(parent);
        if species.evolves() {
            let genome = genome::coordinates(traits, genes, brain, species);
            if genome::has_drifted(&genome, self.lines.origin(line)) {
                line = Arc::make_mut(&mut self.lines).branch(line, child, tick, genome);
            }
        }
        self.tree.add(child.id, Some(parent), tick as i64, line);
    }

    #[inline]
    pub fn remove(&mut self, id: Id) {
        self.tree.remove(id);
    }

    pub fn review_if_due(&mut self, tick: u64, ecs: &World, scenario: &Scenario) {
        if tick.is_multiple_of(review::REVIEW_INTERVAL)
            && (scenario.species.iter().any(Species::evolves) || !self.lines.shares.is_empty())
        {
            review::review(Arc::make_mut(&mut self.lines), &mut self.tree, tick, ecs, scenario);
        }
    }

    /// Gives each species a new index, in the same order.
    pub fn renumber(&mut self, new: impl Fn(u16) -> u16) {
        let lines = Arc::make_mut(&mut self.lines);
        lines.all.values_mut().for_each(|line| line.species = new(line.species));
        for (_, shares) in &mut lines.shares {
            Arc::make_mut(shares).iter_mut().for_each(|share| share.species = new(share.species));
        }
        lines.told =
            std::mem::take(&mut lines.told).into_iter().map(|(species, told)| (new(species), told)).collect_tree();
    }

    pub fn lines(&self) -> &Arc<Lines> {
        &self.lines
    }

    pub fn line_of(&self, id: Id) -> LineId {
        self.lines.named_ancestor(self.tree.line_of(id))
    }

    pub fn newick(&self, ecs: &World) -> String {
        self.tree.newick(&living(ecs))
    }

    /// Those of `ids` who are in the tree and all their ancestors there, in order of id, each with its named line.
    pub fn ancestors(&self, ids: impl Iterator<Item = Id>) -> Vec<Ancestor> {
        self.tree.ancestors(ids).map(|it| Ancestor { line: self.lines.named_ancestor(it.line), ..it }).collect()
    }

    /// A generous estimate of the memory that a clone takes.
    pub fn bytes(&self) -> usize {
        128 * self.tree.len() + 256 * self.lines.all.len()
    }

    /// `None` if there is nothing to store.
    pub fn stored(&self) -> Option<StoredEvolution> {
        let tree = Vec::from_iter(self.tree.all().map(|it| (it.id, it.parent, it.born, it.line)));
        (!tree.is_empty() || !self.lines.shares.is_empty() || !self.lines.all.is_empty())
            .then(|| StoredEvolution { tree, lines: Arc::clone(&self.lines) })
    }

    /// `None` if the stored data is inconsistent.
    pub fn restored(
        StoredEvolution { tree, lines }: StoredEvolution,
        ecs: &mut World,
        scenario: &Scenario,
    ) -> Option<Self> {
        let is_sound = lines.is_sound(scenario.species.len()) && tree.iter().all(|&(.., line)| lines.has(line));
        Some(Self { tree: FamilyTree::of(tree, &living(ecs)).filter(|_| is_sound)?, lines })
    }

    /// For a save that knows only each organism's parent. The earliest ancestor that it names becomes the founder.
    pub fn inferred(tick: u64, ecs: &mut World) -> Option<Self> {
        let mut all = Vec::from_iter(ecs.query_mut::<(&Identity, &Life, Option<&mut Ancestry>)>());
        all.sort_unstable_by_key(|(identity, ..)| identity.id);
        let (mut nodes, mut known) = (Vec::new(), FxHashMap::<Id, (Id, i64)>::default());
        for (&Identity { id, .. }, life, ancestry) in all {
            let born = born(tick, life.age);
            let Some(ancestry) = ancestry else {
                known.insert(id, (id, born));
                continue;
            };
            let (founder, parent_born) = known.get(&ancestry.parent).copied().unwrap_or((ancestry.parent, born));
            if founder == ancestry.parent {
                nodes.push((founder, None, parent_born, LineId::STOCK));
            }
            // A save with an empty tree also comes here, and its carcasses already know their founders.
            if ancestry.founder == ancestry.parent {
                ancestry.founder = founder;
            }
            known.insert(id, (founder, born));
            nodes.push((id, Some(ancestry.parent), born, LineId::STOCK));
        }
        nodes.sort_unstable();
        nodes.dedup_by_key(|node| node.0);
        Some(Self { tree: FamilyTree::of(nodes, &living(ecs))?, lines: Arc::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carcass_keeps_its_founder_through_a_save_with_no_tree() {
        let [founder, parent, id] = [1, 2, 3].map(|number| Id::new(number).unwrap());
        let (mut ecs, ancestry) = (World::new(), Ancestry { parent, mate: None, founder, generation: 2 });
        let carcass = ecs.spawn((Carcass, Identity { id, species: 0 }, Life { age: 5, longevity: 1.0 }, ancestry));
        assert!(Evolution::inferred(100, &mut ecs).unwrap().stored().is_none());
        assert_eq!(ecs.query_one_mut::<&Ancestry>(carcass).unwrap().founder, founder);
    }
}
