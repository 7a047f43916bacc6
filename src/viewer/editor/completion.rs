//! Code completion, from the type definitions that external editors use.

use std::sync::LazyLock;

const TYPES: &str = include_str!("../../../assets/starter/terrarium.d.luau");
const MATHS: &str = "abs atan2 ceil clamp cos exp floor huge log max min pi random round sign sin sqrt";
const FILTERS: &str = "food threat kin any animal carcass plant herbivore carnivore";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Completion {
    pub name: String,
    /// Its type, or its arguments.
    pub form: String,
    pub meaning: &'static str,
}

/// Each with the type that it belongs to, and whether it is a method.
static MEMBERS: LazyLock<Vec<(&str, bool, Completion)>> = LazyLock::new(|| {
    let (mut members, mut owner, mut meaning) = (Vec::new(), "", "");
    for line in TYPES.lines() {
        if let Some(opening) = line.strip_suffix(" = {") {
            (owner, meaning) = (opening.rsplit(' ').next().unwrap_or_default(), "");
        } else if let Some(comment) = line.strip_prefix("\t--- ") {
            meaning = comment;
        } else if let Some((name, form)) = line.strip_prefix('\t').and_then(|line| line.split_once(": ")) {
            let form = form.trim_end_matches(',').trim_end_matches(" -> Me").trim_end_matches(" -> ()");
            let after_self = form.strip_prefix("(self: ").map(|rest| rest.trim_start_matches(char::is_alphabetic));
            let form = after_self.map_or(format!(": {form}"), |rest| format!("({}", rest.trim_start_matches(", ")));
            members.push((owner, after_self.is_some(), Completion { name: name.to_owned(), form, meaning }));
        }
    }
    members
});

pub(super) struct Names<'a> {
    pub species: Vec<&'a str>,
    pub fields: Vec<&'a str>,
}

fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_').len())
}

/// Completes the end of `line`. Returns the number of bytes to replace, and the candidates.
pub(super) fn complete(line: &str, is_for_a_world: bool, names: &Names) -> (usize, Vec<Completion>) {
    let (before, typed) = last_word(line);
    let plain = |name: &str| Completion { name: name.to_owned(), form: String::new(), meaning: "" };
    let is_in_quotes = line.matches('"').count() % 2 == 1;
    let mut entries: Vec<Completion> = match before.char_indices().next_back() {
        _ if line.contains("--") => Vec::new(),
        Some((at, '"')) if is_in_quotes => match last_word(before[..at].strip_suffix('(').unwrap_or_default()).1 {
            "nearest" | "visible" | "survey" => {
                FILTERS.split(' ').chain(names.species.iter().copied()).map(plain).collect()
            }
            "organisms" | "population" | "spawn" => names.species.iter().copied().map(plain).collect(),
            "sense" | "gradient" | "take" | "graze" | "deposit" | "put" => {
                names.fields.iter().copied().map(plain).collect()
            }
            _ => Vec::new(),
        },
        Some((at, mark @ ('.' | ':'))) if !is_in_quotes => match owner_of(&before[..at], is_for_a_world) {
            "math" => MATHS.split(' ').map(plain).collect(),
            owner => {
                let own = MEMBERS.iter().filter(|(of, is_method, _)| *of == owner && *is_method == (mark == ':'));
                own.map(|(.., entry)| entry.clone()).collect()
            }
        },
        _ => Vec::new(),
    };
    // A complete word gets no popup, so that Enter after it begins a new line.
    let is_whole = entries.iter().any(|entry| entry.name == typed);
    entries.retain(|entry| !is_whole && entry.name.starts_with(typed));
    (typed.len(), entries)
}

/// Guesses the type of the last expression in `text` from its name.
fn owner_of(text: &str, is_for_a_world: bool) -> &'static str {
    match last_word(text).1 {
        "me" => "Me",
        "world" => "World",
        "math" => "math",
        "random" => "Random",
        "trails" => "Trails",
        "position" | "velocity" | "heading" | "goal" | "world_size" => "PointFields",
        "" if text.ends_with(')') && text.trim_start().starts_with("me:") => "Me",
        "" | "memory" | "params" | "shown" | "genes" | "table" | "string" => "",
        word if word.starts_with(|first: char| first.is_ascii_digit()) => "",
        _ if is_for_a_world => "Organism",
        _ => "Seen",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(line: &str) -> String {
        let names = Names { species: vec!["fox"], fields: vec!["scent"] };
        Vec::from_iter(complete(line, false, &names).1.into_iter().map(|it| it.name + &it.form)).join(" | ")
    }

    #[test]
    fn what_is_offered_depends_on_what_stands_before_it() {
        let cases = [
            ("\tme:fl", "flee(x: number | Place, y: number?)"),
            ("if me.can", "can_breed: boolean"),
            ("me:flee(fox):def", "defend()"),
            ("food.is_a", "is_animal: boolean | is_adult: boolean"),
            ("me.velocity:u", "unit() -> Point"),
            ("me:nearest(\"f", "food | fox"),
            ("me:sense(\"", "scent"),
        ];
        cases.into_iter().for_each(|(line, expected)| assert_eq!(offered(line), expected));
        for line in ["me:breed", "x = 0.", "me.memory.e", "-- me.", "print(\"me.", "a..", "é.€"] {
            assert_eq!(offered(line), "", "{line}");
        }
    }

    #[test]
    fn every_member_of_me_comes_with_its_meaning() {
        let own = Vec::from_iter(MEMBERS.iter().filter(|(owner, ..)| *owner == "Me").map(|(.., entry)| entry));
        assert!(own.len() > 60 && own.iter().all(|entry| entry.meaning.ends_with('.')));
    }
}
