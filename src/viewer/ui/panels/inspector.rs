use egui::{Color32, RichText, Ui};

use super::brain;
use crate::picture::{CellValue, Skin};
use crate::tooling::{AnimalInspection, Inspection, Species, Steering, Traits};
use crate::viewer::input::{Command, UiAction};
use crate::viewer::overlay::corner_rule;
use crate::viewer::session::{Frame, Request, Selected};
use crate::viewer::theme::{self, GOLD, RED, fact, facts, gauge, number, section, words};
use crate::viewer::ui::buttons;
use crate::viewer::ui::textures::Textures;
use crate::words::clipped;
use crate::{Blocker, Cause, Id, MoveStatus, Outcome, Table, Value};

const MAX_ENTRIES: usize = 100;
const MAX_LINKS: usize = 12;
const KEEP_WIDTH: f32 = 64.0;

/// An organism by species and number if it is alive, and by number alone if not.
fn named(id: Id, frame: &Frame) -> String {
    frame
        .scene
        .actor(id)
        .map_or_else(|| format!("number {id}"), |actor| format!("{} {id}", frame.scenario.species[actor.species].name))
}

pub(crate) fn show(
    ui: &mut Ui,
    frame: &Frame,
    is_following: bool,
    textures: &mut Textures,
    actions: &mut Vec<UiAction>,
) {
    let Some(selected) = &frame.selected else {
        if !frame.scene.cells.is_empty() {
            cells(ui, "This cell", &frame.scene.cells);
            return buttons::plain(ui, actions, Command::Deselect, "Deselect");
        }
        ui.label(theme::faint("Click an animal or a plant to see how it is, what it is doing and why."));
        if !frame.scene.fields.is_empty() {
            ui.label(theme::faint("Click the ground to see what the fields hold there."));
        }
        return buttons::plain(ui, actions, Command::NextAnimal, "Pick an animal for me");
    };
    let species = &frame.scenario.species[selected.inspection.species];
    heading(ui, selected, species, textures, actions);
    commands(ui, is_following, actions);
    if !selected.is_alive {
        cause_of_death(ui, selected, species, frame, actions);
    }
    if species.has_life_cycle() {
        facts(ui, "state", |ui| state(ui, &selected.inspection));
    }
    if let Some(reading) = selected.inspection.animal.as_ref().and_then(|animal| animal.brain.as_ref()) {
        section(ui, "Brain");
        brain::show(ui, reading);
    }
    if let Some(inspection) = &selected.inspection.animal {
        section(ui, if selected.is_alive { "Now" } else { "When last seen" });
        if selected.is_alive && !inspection.reason.is_empty() {
            theme::steady_label(ui, 34.0, RichText::new(inspection.reason).color(GOLD));
        }
        facts(ui, "doing", |ui| doing(ui, selected, inspection, frame, actions));
    }
    details(ui, &selected.inspection, species, frame, actions);
    cells(ui, "The cell under it", &selected.cells);
    if let Some(inspection) = &selected.inspection.animal {
        section(ui, "Traits");
        let traits = Traits::NAMES
            .into_iter()
            .zip(inspection.traits.values())
            .map(|(name, value)| format!("{name}\u{a0}{}", number(value)));
        ui.label(traits.collect::<Vec<_>>().join(",  "));
    }
    if species.has_life_cycle() {
        section(ui, "Lineage");
        facts(ui, "lineage", |ui| lineage(ui, selected, frame, actions));
    }
    if !species.is_plant() {
        memory(ui, &selected.inspection.memory);
    }
    if let Some(inspection) = &selected.inspection.animal {
        printed(ui, inspection);
        section(ui, "The corner rule");
        ui.label(theme::faint("Pause while it walks to step through its reasoning."));
        corner_rule::key(ui);
    }
}

fn heading(ui: &mut Ui, selected: &Selected, species: &Species, textures: &mut Textures, actions: &mut Vec<UiAction>) {
    ui.horizontal(|ui| {
        ui.add(textures.portrait_of(ui.ctx(), Skin::of(species).with_colour(selected.inspection.colour), 46.0));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.set_width(ui.available_width() - KEEP_WIDTH);
            ui.add(
                egui::Label::new(RichText::new(format!("{} {}", species.name, selected.inspection.id)).heading())
                    .truncate(),
            );
            let stage = match selected.inspection.is_adult {
                _ if !species.has_life_cycle() => "",
                true => "adult ",
                false => "young ",
            };
            let behaviour =
                if species.behaviour.is_empty() { String::new() } else { format!(", {}", species.behaviour) };
            ui.add(egui::Label::new(theme::faint(format!("{stage}{}{behaviour}", species.kind.name()))).truncate());
        });
        ui.menu_button("Keep", |ui| keep(ui, selected, species, actions))
            .response
            .on_hover_text("Put it among your creatures");
    });
}

fn keep(ui: &mut Ui, selected: &Selected, species: &Species, actions: &mut Vec<UiAction>) {
    for (label, id) in [("This one", Some(selected.inspection.id)), ("Its whole species", None)] {
        if ui.add_enabled(selected.is_alive || id.is_none(), egui::Button::new(label)).clicked() {
            actions.push(UiAction::Send(Request::Keep(id, species.name.clone())));
            ui.close_menu();
        }
    }
}

fn commands(ui: &mut Ui, is_following: bool, actions: &mut Vec<UiAction>) {
    ui.horizontal(|ui| {
        buttons::toggle(ui, actions, Command::Follow, "Follow", is_following);
        buttons::plain(ui, actions, Command::NextAnimal, "Next");
        buttons::plain(ui, actions, Command::RemoveSelected, "Remove");
        buttons::plain(ui, actions, Command::Deselect, "Deselect");
    });
}

fn cause_of_death(ui: &mut Ui, selected: &Selected, species: &Species, frame: &Frame, actions: &mut Vec<UiAction>) {
    let Some(death) = selected.death.as_ref().filter(|death| death.tick <= frame.scene.tick) else {
        ui.colored_label(GOLD, "It is not alive at this tick.");
        return;
    };
    let how = match (death.cause, death.killer) {
        (Cause::Killed, Some(killer)) => format!("Killed by {}", named(killer, frame)),
        (Cause::Killed, None) => if species.is_plant() { "Eaten to nothing" } else { "Died of wounds" }.into(),
        (Cause::Starved, _) => if species.is_plant() { "Withered in the shade" } else { "Starved" }.into(),
        (Cause::OldAge, _) => "Died of old age".into(),
        (Cause::Removed, _) => "Removed".into(),
        (Cause::Named, _) => format!("Died ({})", words(&death.cause_name)),
    };
    ui.label(RichText::new(format!("{how} at tick {}.", theme::count(death.tick))).color(RED).size(15.0));
    if ui.button("Rewind to just before").clicked() {
        actions.push(UiAction::Seek(death.tick.saturating_sub(45)));
    }
}

fn lineage(ui: &mut Ui, selected: &Selected, frame: &Frame, actions: &mut Vec<UiAction>) {
    let (species, id) = (selected.inspection.species, selected.inspection.line);
    if let Some(line) = frame.lines().get(id) {
        ui.label(theme::faint("line"));
        if ui.link(RichText::new(&*line.name).color(theme::legible(line.colour))).clicked() {
            actions.push(UiAction::ShowLine(Some((species, id))));
        }
        ui.end_row();
    }
    if selected.inspection.generation > 0 {
        links(ui, "founder", &[selected.inspection.founder], |id| id.to_string(), frame, actions);
    }
    fact(ui, "generation", selected.inspection.generation.to_string());

    for (title, ids, none) in [
        ("parents", &selected.inspection.parents, "none; it was placed"),
        ("children", &selected.living_children, "none alive"),
    ] {
        if ids.is_empty() {
            fact(ui, title, none);
        } else {
            links(ui, title, ids, |id| id.to_string(), frame, actions);
        }
    }
}

fn links(
    ui: &mut Ui,
    title: &str,
    ids: &[Id],
    name: impl Fn(Id) -> String,
    frame: &Frame,
    actions: &mut Vec<UiAction>,
) {
    ui.label(theme::faint(title));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for &id in ids.iter().take(MAX_LINKS) {
            if frame.scene.actor(id).is_none() {
                ui.label(format!("{id}, dead"));
            } else if ui.link(name(id)).clicked() {
                actions.push(UiAction::Select(Some(id)));
            }
        }
        if ids.len() > MAX_LINKS {
            ui.label(format!("and {} more", ids.len() - MAX_LINKS));
        }
    });
    ui.end_row();
}

fn state(ui: &mut Ui, &Inspection { energy, capacity, age, lifespan, ref animal, .. }: &Inspection) {
    let text = format!("{:.0}%: {energy:.0} of {capacity:.0}", 100.0 * energy / capacity);
    gauge(ui, "energy", energy / capacity, text, Color32::from_rgb(150, 116, 30));
    if let &Some(AnimalInspection { health, .. }) = animal {
        gauge(ui, "health", health, format!("{:.0}%", 100.0 * health), theme::GREEN);
    }
    let text = format!("{} of {} ticks", theme::count(age), theme::count(lifespan as u64));
    gauge(ui, "age", age as f64 / lifespan, text, Color32::from_rgb(58, 104, 140));
}

fn doing(ui: &mut Ui, selected: &Selected, inspection: &AnimalInspection, frame: &Frame, actions: &mut Vec<UiAction>) {
    let quarry = |id| if frame.scene.actor(id).is_some() { named(id, frame) } else { "a carcass".to_owned() };
    let pursued = inspection.pursued.map(|id| format!(" {}", quarry(id))).unwrap_or_default();
    fact(ui, "action", format!("{}{pursued}", inspection.doing));
    let movement = match inspection.movement {
        MoveStatus::Blocked(Blocker::Terrain) => "blocked by terrain".to_owned(),
        status => words(status.name()),
    };
    fact(ui, "move", movement + if inspection.target_adjusted { ", target adjusted" } else { "" });
    let other = inspection.avoided.map_or("a body".to_owned(), |id| named(id, frame));
    let steering = match inspection.steering {
        Steering::Direct => "no one is in its way".to_owned(),
        Steering::Flocking => "keeps its distance in the herd".to_owned(),
        Steering::Passing => format!("turns to pass {other}"),
        Steering::Following => format!("stays behind {other}"),
        Steering::Gathering => "seeks a place near its goal".to_owned(),
    };
    fact(ui, "steering", steering);
    let (awaited, let_by) = (selected.waits_for(), inspection.makes_way_for);
    for (title, ids) in
        [("waits for", awaited.as_slice()), ("makes way for", let_by.as_slice()), ("holds up", &selected.holds_up)]
    {
        if !ids.is_empty() {
            links(ui, title, ids, |id| named(id, frame), frame, actions);
        }
    }
    if let Some(map) = &frame.scene.ground {
        let kind = usize::from(map.ground.kind_at(selected.inspection.position));
        let species = &frame.scenario.species[selected.inspection.species];
        let [pace, cost] = [&species.by_ground, &species.ground_costs].map(|all| all.get(kind).copied().unwrap_or(1.0));
        let cost = if cost == 1.0 { String::new() } else { format!(" and a cost of {}", number(cost)) };
        fact(ui, "ground", format!("{}, at a pace of {}{cost}", map.types[kind].name, number(pace)));
    }
    let outcome = outcome(inspection.outcome);
    let attacked = inspection.attacker.map(|id| format!("; struck by {}", named(id, frame))).unwrap_or_default();
    fact(ui, "last outcome", outcome + &attacked);
    if let Some(tick) = inspection.keeps_until {
        fact(ui, "keeps to this", format!("until tick {} at the latest", theme::count(tick)));
    }
    if let Some(goal) = inspection.goal {
        fact(ui, "goal", format!("{}, {}", number(goal.x), number(goal.y)));
    }
    if let Some(steps) = inspection.script_steps.filter(|_| selected.is_alive) {
        let budget = frame.scenario.rules().script_budget;
        let text = format!("{} of {} steps", theme::count(steps.into()), theme::count(budget.into()));
        gauge(ui, "budget", f64::from(steps) / f64::from(budget), text, Color32::from_rgb(150, 70, 60));
    }
    if let Some(taken) = inspection.taken {
        fact(ui, "taken", number(taken));
    }
    let signal = if inspection.signal == 0 { String::new() } else { format!(" (signal {})", inspection.signal) };
    fact(ui, "says", format!("{}{signal}", inspection.remark.as_deref().unwrap_or("nothing")));
}

pub(super) fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Refused(why) => format!("refused: {}", words(why.name())),
        outcome => words(outcome.name()),
    }
}

fn details(ui: &mut Ui, inspection: &Inspection, species: &Species, frame: &Frame, actions: &mut Vec<UiAction>) {
    if !inspection.linked.is_empty() {
        section(ui, "Links");
        facts(ui, "links", |ui| links(ui, "with", &inspection.linked, |id| named(id, frame), frame, actions));
    }
    if !inspection.genes.is_empty() {
        section(ui, "Genes");
        let genes = species.genes.iter().zip(&inspection.genes);
        facts(ui, "genes", |ui| {
            genes.for_each(|(gene, &value)| fact(ui, &words(&clipped(&gene.name, 20)), number(value)))
        });
    }
    if !inspection.shown.is_empty() {
        section(ui, "Shown to others");
        facts(ui, "shown", |ui| {
            for (name, value) in inspection.shown.named() {
                fact(ui, &words(&clipped(name, 20)), on_one_line(value).unwrap_or_default());
            }
        });
    }
}

fn cells(ui: &mut Ui, title: &str, cells: &[CellValue]) {
    let Some(first) = cells.first() else { return };
    let place = |cell: &CellValue| format!("column {}, row {}", cell.column, cell.row);
    section(ui, title);
    facts(ui, "cells", |ui| {
        fact(ui, "place", place(first));
        for cell in cells {
            // Fields may have cells of different sizes.
            let own_place = if cell.area == first.area { String::new() } else { format!(", in {}", place(cell)) };
            fact(ui, &words(&clipped(&cell.field, 20)), number(cell.value) + &own_place);
        }
    });
}

fn memory(ui: &mut Ui, memory: &Table) {
    section(ui, "Memory");
    if memory.is_empty() {
        ui.label(theme::faint("empty"));
    }
    entries(ui, memory);
}

fn printed(ui: &mut Ui, inspection: &AnimalInspection) {
    if !inspection.printed.is_empty() {
        section(ui, "Printed");
        let lines: Vec<String> =
            inspection.printed.iter().rev().map(|(tick, line)| format!("{tick}: {line}")).collect();
        ui.monospace(lines.join("\n"));
    }
}

pub(super) fn entries(ui: &mut Ui, table: &Table) {
    for (key, value) in table.entries().iter().take(MAX_ENTRIES) {
        match (on_one_line(value), value) {
            (None, Value::Table(inner)) => {
                drop(ui.collapsing(RichText::new(key.to_string()).monospace(), |ui| entries(ui, inner)))
            }
            (text, _) => drop(ui.monospace(format!("{key} = {}", text.unwrap_or_default()))),
        }
    }
    if table.entries().len() > MAX_ENTRIES {
        ui.label(theme::faint(format!("and {} more", table.entries().len() - MAX_ENTRIES)));
    }
}

/// `None` for a table too big for a line.
fn on_one_line(value: &Value) -> Option<String> {
    Some(match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(value) => number(*value),
        Value::Text(text) => format!("\"{}\"", clipped(text, 200)),
        Value::Table(table) if table.entries().len() <= 2 => {
            let inner: Option<Vec<String>> =
                table.entries().iter().map(|(key, value)| Some(format!("{key} = {}", on_one_line(value)?))).collect();
            Some(format!("{{ {} }}", inner?.join(", "))).filter(|line| line.len() < 60)?
        }
        Value::Table(_) => return None,
    })
}
