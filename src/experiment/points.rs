//! What an entrant declares: its diet, its look, and the traits that its points buy.

use super::csv_writer::rounded;
use crate::tooling::{parse_colour, sprite_names};
use crate::words::{closest, find_name, quoted, same_key, unknown};
use crate::{Kind, Table, Value};

pub(super) const DIETS: [Kind; 2] = [Kind::Herbivore, Kind::Carnivore];
const BUDGET: f64 = 100.0;
const EXAMPLE: &str = r#"return { diet = "herbivore", points = { speed = 60, sight = 40 }, think = think }"#;

/// A species' key, then for each of [`DIETS`] its value with no points and with all of them.
const PRICES: [(&str, [[f64; 2]; 2]); 6] = [
    ("speed", [[1.4, 3.4], [1.8, 3.8]]),
    ("sight", [[50.0, 210.0], [80.0, 280.0]]),
    ("strength", [[1.0, 21.0], [8.0, 32.0]]),
    ("camouflage", [[0.0, 0.9], [0.0, 0.9]]),
    ("health", [[70.0, 270.0], [150.0, 450.0]]),
    ("bite", [[0.5, 2.5], [1.0, 4.0]]),
];

/// For each of [`DIETS`], its metabolism with no points.
const METABOLISM: [f64; 2] = [0.03, 0.12];
/// The metabolism that all points on each of [`PRICES`] add, relative to a herbivore's. The engine also charges for the
/// first four, and overcharges for camouflage.
const UPKEEP: [f64; PRICES.len()] = [0.9, 0.2, 0.0, -0.55, 0.2, 0.4];

#[derive(Debug)]
pub(super) struct Build {
    pub diet: Kind,
    /// Keys of a species, with their values.
    pub traits: Vec<(&'static str, f64)>,
    appearance: Vec<(&'static str, String)>,
}

impl Build {
    pub fn declared(declarations: &Table) -> Result<Self, String> {
        let diet = match declarations.get("diet") {
            Some(Value::Text(word)) => DIETS
                .iter()
                .position(|diet| same_key(word, diet.name()))
                .ok_or_else(|| unknown("diet", word, DIETS.map(Kind::name)))?,
            _ => return Err(format!("it declares no diet; end the script like this:\n  {EXAMPLE}")),
        };
        // Points may be omitted, but a misspelt key is an error.
        let is_meant = closest("points", declarations.named().map(|(key, _)| key)).is_some();
        let spent = match declarations.table("points") {
            Some(points) => spending(points)?,
            None if is_meant => {
                return Err(format!("it declares no table of points; end the script like this:\n  {EXAMPLE}"));
            }
            None => [0.0; PRICES.len()],
        };
        let traits = PRICES.iter().zip(spent).map(|((key, values), points)| {
            let [min, max] = values[diet];
            (*key, rounded(min + (max - min) * points / BUDGET))
        });
        let upkeep: f64 = UPKEEP.iter().zip(spent).map(|(share, points)| share * points / BUDGET).sum();
        let metabolism = ("metabolism", rounded(METABOLISM[diet] + METABOLISM[0] * upkeep));
        Ok(Self {
            diet: DIETS[diet],
            traits: traits.chain([metabolism]).collect(),
            appearance: appearance(declarations)?,
        })
    }

    pub fn colour(&self) -> Option<[u8; 3]> {
        self.appearance.iter().find(|(key, _)| *key == "colour").and_then(|(_, text)| parse_colour(text).ok())
    }

    /// The species' JSON, without a count or a behaviour.
    pub fn species(&self) -> serde_json::Value {
        let mut species = serde_json::json!({ "kind": self.diet });
        self.traits.iter().for_each(|&(key, value)| species[key] = value.into());
        self.appearance.iter().for_each(|(key, value)| species[key] = value.as_str().into());
        species
    }
}

pub(super) fn appearance(declarations: &Table) -> Result<Vec<(&'static str, String)>, String> {
    let text = |key: &str| match declarations.get(key) {
        Some(Value::Text(text)) => Ok(Some(text.to_string())),
        Some(_) => Err(format!("{key} must be text in quotes")),
        None => Ok(None),
    };
    let (colour, sprite) = (text("colour")?.or(text("color")?), text("sprite")?);
    colour.as_deref().map(parse_colour).transpose().map_err(|cause| format!("colour: {cause}"))?;
    let names = || sprite_names().map(|(name, _)| name);
    if let Some(sprite) = sprite.as_deref().filter(|sprite| !names().any(|name| same_key(sprite, name))) {
        return Err(unknown("sprite", sprite, names()));
    }
    Ok([("colour", colour), ("sprite", sprite)].into_iter().filter_map(|(key, text)| Some((key, text?))).collect())
}

fn spending(points: &Table) -> Result<[f64; PRICES.len()], String> {
    if points.named().count() < points.entries().len() {
        return Err("points must be given by name, as in points = { speed = 60, sight = 40 }".to_owned());
    }
    let (keys, mut spent) = (PRICES.map(|(key, _)| key), [0.0; PRICES.len()]);
    for (key, value) in points.named() {
        let index =
            find_name(key, keys.into_iter()).ok_or_else(|| format!("points: {}", unknown("trait", key, keys)))?;
        match *value {
            Value::Number(points) if points >= 0.0 => spent[index] += points,
            _ => return Err(format!("points: {} must be a number from 0 to {BUDGET}", quoted(key))),
        }
    }
    match rounded(spent.iter().sum()) {
        total if total > BUDGET => Err(format!("it spends {total} points, more than the {BUDGET} allowed")),
        _ => Ok(spent),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tooling::{Bundle, declarations};

    fn build(declared: &str) -> Result<Build, String> {
        Build::declared(
            &declarations(Bundle::alone("test.luau", &format!("return {{ think = function() end, {declared} }}")))
                .map_err(|error| error.to_string())?,
        )
    }

    #[test]
    fn points_buy_traits_in_proportion() {
        let build = build(r#"diet = "Carnivore", points = { speed = 75, Sight = 25 }"#).unwrap();
        assert_eq!(build.diet, Kind::Carnivore);
        assert_eq!(build.traits[..3], [("speed", 3.3), ("sight", 130.0), ("strength", 8.0)]);
    }

    #[test]
    fn an_entrant_chooses_its_look() {
        let species = build("diet = 'herbivore', color = 'red', sprite = 'Beetle'").unwrap().species();
        assert_eq!([&species["colour"], &species["sprite"]], ["red", "Beetle"]);
        assert!(build("diet = 'herbivore', sprite = 'betle'").unwrap_err().contains("did you mean \"beetle\""));
        assert!(build("diet = 'herbivore', colour = 7").unwrap_err().contains("colour must be text"));
    }

    #[test]
    fn health_and_bite_cost_energy_too() {
        let build = build("diet = 'herbivore', points = { health = 50, bite = 50 }").unwrap();
        assert_eq!(build.traits[PRICES.len()], ("metabolism", 0.039));
    }

    #[test]
    fn points_may_be_left_out_but_not_misspelt() {
        assert_eq!(build("diet = 'herbivore'").unwrap().traits[0], ("speed", 1.4));
        assert!(build("diet = 'herbivore', Point = { speed = 9 }").unwrap_err().contains("no table of points"));
    }

    #[test]
    fn no_declaration_gets_more_than_the_budget() {
        let cases = [
            ("{ speed = 60, sight = 41 }", "spends 101 points"),
            ("{ speed = 60, Speed = 60 }", "spends 120 points"),
            ("{ speed = 150, sight = -50 }", "from 0 to 100"),
            ("{ speed = '50' }", "from 0 to 100"),
            ("{ speed = 0 / 0 }", "speed"),
            ("{ sped = 50 }", "did you mean \"speed\""),
            ("{ 50, 50 }", "by name"),
            ("100", "no table of points"),
        ];
        for (points, cause) in cases {
            let error = build(&format!("diet = 'herbivore', points = {points}")).unwrap_err();
            assert!(error.contains(cause), "{points}: {error}");
        }
        assert!(build("diet = 'plant', points = {}").unwrap_err().contains("unknown diet"));
        assert!(build("diet = 'herbivore', points = { speed = 100 / 3, sight = 100 / 3, bite = 100 / 3 }").is_ok());
    }
}
