//! Writes the classes and what is withheld as files for editors, and checks the copies that `terrarium new` hands out.

use std::path::Path;
use std::{env, fs};

use super::class::{Class, ClassMember};
use super::me::ME;
use super::organism_view::ORGANISM;
use super::points::METHODS;
use super::random::FUNCTIONS;
use super::seen::SEEN;
use super::sight::FILTERS;
use super::trails::TRAILS;
use super::world::WORLD;
use crate::script::sandbox::WITHHELD;

static CLASSES: [&Class; 5] = [&SEEN, &TRAILS, &ME, &ORGANISM, &WORLD];

const HEADING: &str = "\
-- Terrarium's interface, for editors that use luau-lsp. Terrarium itself does not read this file.
-- Lengths are world units and time is ticks. x runs right and y down.

--- Anything with an x and a y. In a call, two numbers may stand for one.
export type Place = Point | { x: number, y: number } | { number } | vector | Seen | Organism
--- As in a scenario: \"#c87533\", \"#fa0\", or a name such as \"red\".
export type Colour = string
--- What world:spawn may choose of an organism.
export type Chosen = { age: number?, memory: { [any]: any }?, genes: { [string]: number }? }
";

/// The types that are one of a few words.
const CHOICES: [(&str, &str); 4] = [
    ("Kind", "plant herbivore carnivore agent"),
    ("Movement", "idle under_way arrived blocked stuck unreachable"),
    ("Outcome", "none ate attacked defended bred gave took refused faulted"),
    (
        "Refusal",
        "out_of_reach not_food still_alive nothing_left full not_an_animal too_young too_soon too_hungry no_room \
         no_life_cycle not_a_mate",
    ),
];

fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" | ")
}

fn definitions() -> String {
    let choices = CHOICES.map(|(name, words)| format!("export type {name} = {}\n", one_of(words.split(' '))));
    let filters = one_of(FILTERS.map(|(word, _)| word));
    let filter = format!("--- One of these words, or a species' name.\nexport type Filter = {filters} | string\n");
    [HEADING, &point(), &random(), &choices.concat(), &filter, &CLASSES.map(definition).concat()].concat()
}

fn point() -> String {
    let methods = METHODS.map(|(name, luau_type, _)| format!("\t{name}: {luau_type},\n")).concat();
    format!(
        "type PointFields = {{\n\tx: number,\n\ty: number,\n{methods}}}
type PointOperators = {{
\t__add: (Place | Me, Place | Me) -> Point,
\t__sub: (Place | Me, Place | Me) -> Point,
\t__unm: (Point) -> Point,
\t__mul: (Point | number, Point | number) -> Point,
\t__div: (Point, number) -> Point,
}}
export type Point = typeof(setmetatable({{}} :: PointFields, {{}} :: PointOperators))
--- Makes a point from x and y, or from anything that has them.
declare function point(x: number | Place | Me, y: number?): Point

"
    )
}

fn random() -> String {
    let functions = FUNCTIONS.map(|(name, luau_type, _)| format!("\t{name}: {luau_type},\n")).concat();
    format!(
        "type Random = {{\n{functions}}}\n--- Draws from the same seeded stream as math.random.\ndeclare random: Random\n\n"
    )
}

fn definition(class: &Class) -> String {
    let line =
        |member: &ClassMember, luau_type: &str| format!("\t---{}\n\t{}: {luau_type},\n", member.doc, member.name);
    let fields = class.fields.iter().map(|field| line(field, field.luau_type));
    let methods = class.methods.iter().map(|method| {
        let rest = &method.luau_type[1..];
        line(method, &format!("(self: {}{}{rest}", class.name, if rest.starts_with(')') { "" } else { ", " }))
    });
    format!("\n---{}\nexport type {} = {{\n{}}}\n", class.doc, class.name, fields.chain(methods).collect::<String>())
}

#[track_caller]
fn assert_fresh(file: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/starter").join(file);
    if env::var_os("UPDATE_STARTER").is_some() {
        fs::write(&path, text).unwrap();
    }
    let is_fresh = fs::read_to_string(path).unwrap().lines().eq(text.lines());
    assert!(
        is_fresh,
        "assets/starter/{file} is stale; refresh it with `UPDATE_STARTER=1 cargo test --lib definitions`"
    );
}

#[test]
fn the_starters_type_file_is_written_from_the_classes() {
    assert_fresh("terrarium.d.luau", &definitions());
}

#[test]
fn the_starters_settings_hide_what_is_withheld() {
    let mut settings: serde_json::Value =
        serde_json::from_str(include_str!("../../../assets/starter/settings.json")).unwrap();
    settings["luau-lsp.types.disabledGlobals"] = WITHHELD.iter().flat_map(|(paths, _)| paths.split(' ')).collect();
    assert_fresh("settings.json", &format!("{settings:#}\n"));
}

#[test]
fn the_manual_names_every_member_and_every_word() {
    let manual = concat!(
        include_str!("../../../docs/behaviours.md"),
        include_str!("../../../docs/modelling.md"),
        include_str!("../../../docs/agents.md"),
        include_str!("../../../docs/evolution.md"),
        include_str!("../../../docs/ground.md"),
        include_str!("../../../docs/data.md")
    );
    for ClassMember { name, .. } in CLASSES.iter().flat_map(|class| class.fields.iter().chain(class.methods)) {
        assert!(manual.contains(&format!("`{name}`")) || manual.contains(&format!("`{name}(")), "{name}");
    }
    for (name, ..) in METHODS {
        assert!(manual.contains(&format!("`a:{name}(")), "{name}");
    }
    for (name, ..) in FUNCTIONS {
        assert!(manual.contains(&format!("`random.{name}(")), "{name}");
    }
    for word in CHOICES.iter().flat_map(|(_, words)| words.split(' ')).chain(FILTERS.map(|(word, _)| word)) {
        assert!(manual.contains(&format!("`\"{word}\"`")), "{word}");
    }
}
