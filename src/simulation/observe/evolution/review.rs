//! The periodic count of the lines, which names those that have become common and drops those that died out unnamed.

use std::collections::BTreeMap;

use hecs::World;

use super::family_tree::FamilyTree;
use super::lines::{LineId, Lines, Share};
use super::names;
use super::story::{self, Extremes};
use crate::organism::{Ancestry, Identity, Traits};
use crate::random::{Purpose, StreamKey};
use crate::scenario::Scenario;
use crate::sort::sort_by;

/// In ticks.
pub(crate) const REVIEW_INTERVAL: u64 = 50;
/// A line is named once it has this many members, and this share of its species.
const MIN_MEMBERS: u32 = 6;
const MIN_SHARE: f64 = 0.1;
/// Past this many ended lines, those with the smallest peak times duration are merged into their parents.
const MAX_ENDED: usize = 300;
const MAX_SAMPLES: u64 = 400;

/// Some animals, with their traits summed as whole numbers, which add up the same in any order.
#[derive(Clone, Copy, Default)]
struct Members {
    count: u32,
    traits: [u128; 5],
}

const UNIT: f64 = 65_536.0;

impl Members {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.traits.iter_mut().zip(other.traits).for_each(|(sum, more)| *sum += more);
    }
}

pub(super) fn review(lines: &mut Lines, tree: &mut FamilyTree, tick: u64, ecs: &World, scenario: &Scenario) {
    let is_followed = Vec::from_iter(
        (0..).zip(&*scenario.species).map(|(index, species)| species.evolves() || lines.told.contains_key(&index)),
    );
    let (mut own, mut extremes) = (BTreeMap::<LineId, Members>::new(), BTreeMap::<u16, Extremes>::new());
    for (&Identity { id, species }, traits, ancestry) in &mut ecs.query::<(&Identity, &Traits, Option<&Ancestry>)>() {
        if is_followed[usize::from(species)] {
            let traits_in_units = traits.values().map(|value| u128::from((value * UNIT) as u64));
            own.entry(tree.line_of(id)).or_default().add(Members { count: 1, traits: traits_in_units });
            extremes.entry(species).or_default().add(id, traits, ancestry);
        }
    }
    let population = |species: u16| extremes.get(&species).map_or(0, |it| it.count);

    let (named, ended) = count_and_name(lines, own.clone(), population, tick, scenario);
    let mut shares =
        Vec::from_iter(lines.named().filter(|(_, line, _)| line.population > 0).map(|(id, line, _)| Share {
            species: line.species,
            line: id,
            count: line.population,
        }));
    for &species in extremes.keys() {
        let in_lines: u32 = shares.iter().filter(|share| share.species == species).map(|share| share.count).sum();
        shares.extend(
            Some(Share { species, line: LineId::STOCK, count: population(species).saturating_sub(in_lines) })
                .filter(|it| it.count > 0),
        );
    }
    story::tell(lines, tick, &scenario.species, [&named, &ended], &shares, &extremes);
    add_sample(lines, tick, shares);
    forget_the_least(lines, tree, &own);
}

/// Returns the lines that it has just named, and the named lines that have just ended.
fn count_and_name(
    lines: &mut Lines,
    mut members: BTreeMap<LineId, Members>,
    population: impl Fn(u16) -> u32,
    tick: u64,
    scenario: &Scenario,
) -> (Vec<LineId>, Vec<LineId>) {
    let (mut named, mut ended) = (Vec::new(), Vec::new());
    // Backwards, so that a line has been given its unnamed descendants by the time that it is counted.
    for (&id, line) in lines.all.iter_mut().rev() {
        let found @ Members { count, traits } = members.get(&id).copied().unwrap_or_default();
        if !line.is_named()
            && count >= MIN_MEMBERS
            && f64::from(count) >= MIN_SHARE * f64::from(population(line.species))
        {
            named.push(id);
        } else if !line.is_named() {
            members.entry(line.parent).or_default().add(found);
            continue;
        }
        (line.population, line.peak) = (count, line.peak.max(count));
        if count > 0 {
            line.traits = traits.map(|sum| (sum as f64 / UNIT / f64::from(count)) as f32);
        } else if line.ended.is_none() {
            line.ended = Some(tick);
            ended.push(id);
        }
    }
    named.reverse();
    for &id in &named {
        let (species, key) = (lines.all[&id].species, StreamKey::new(scenario.seed(), id.0, Purpose::LineName));
        let look =
            (names::name(lines, key).into(), names::colour(lines, species, &scenario.species[usize::from(species)]));
        lines.all.entry(id).and_modify(|line| (line.name, line.colour) = look);
    }
    (named, ended)
}

fn add_sample(lines: &mut Lines, tick: u64, shares: Vec<Share>) {
    let first = lines.shares.first().map_or(tick, |sample| sample.0);
    let stride = REVIEW_INTERVAL * (tick.saturating_sub(first) / REVIEW_INTERVAL / MAX_SAMPLES + 1).next_power_of_two();
    lines.shares.retain(|sample| sample.0 < tick && (sample.0 - first).is_multiple_of(stride));
    lines.shares.push((tick, shares.into()));
}

/// Drops unnamed lines that have no members of their `own` and at most one branch, and ended lines past [`MAX_ENDED`].
fn forget_the_least(lines: &mut Lines, tree: &mut FamilyTree, own: &BTreeMap<LineId, Members>) {
    let mut ended = Vec::from_iter(lines.all.iter().filter_map(|(&id, line)| {
        Some((u64::from(line.peak).saturating_mul(line.ended?.saturating_sub(line.arose)), id))
    }));
    sort_by(&mut ended, |a, b| b.cmp(a));
    let least = ended.get(MAX_ENDED..).unwrap_or_default();

    let (mut branches, mut forgotten) = (BTreeMap::<LineId, u32>::new(), Vec::new());
    for (&id, line) in lines.all.iter_mut().rev() {
        let (below, is_empty) = (branches.get(&id).copied().unwrap_or(0), !own.contains_key(&id));
        let is_forgotten = is_empty && if line.is_named() { least.iter().any(|it| it.1 == id) } else { below < 2 };
        *branches.entry(line.parent).or_default() += if is_forgotten { below } else { 1 };
        forgotten.extend(is_forgotten.then_some(id));
        if is_empty && line.origin.len() > Traits::NAMES.len() {
            line.origin = line.origin[..Traits::NAMES.len()].into();
        }
    }

    let mut heirs = BTreeMap::new();
    for (id, line) in forgotten.into_iter().rev().filter_map(|id| lines.all.remove_entry(&id)) {
        heirs.insert(id, heirs.get(&line.parent).copied().unwrap_or(line.parent));
    }
    let heir = |id: LineId| heirs.get(&id).copied().unwrap_or(id);
    lines.all.values_mut().for_each(|line| line.parent = heir(line.parent));
    if !heirs.is_empty() {
        tree.replace_lines(heir);
    }
    if !least.is_empty() {
        let mut samples = std::mem::take(&mut lines.shares);
        for (_, shares) in
            samples.iter_mut().filter(|(_, shares)| shares.iter().any(|share| heirs.contains_key(&share.line)))
        {
            *shares =
                shares.iter().map(|&share| Share { line: lines.named_ancestor(heir(share.line)), ..share }).collect();
        }
        lines.shares = samples;
    }
}
