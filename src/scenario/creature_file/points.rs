//! What an entrant declares: its diet, its look, and the traits that its points buy.

use crate::Error;
use crate::organism::{Kind, Numbers, Table, Value};
use crate::scenario::{parse_colour, sprite_names};
use crate::words::{closest, find_name, number, quoted, rounded, same_key, unknown};

pub(crate) const DIETS: [Kind; 2] = [Kind::Herbivore, Kind::Carnivore];
pub(crate) const BUDGET: f64 = 100.0;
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

/// Reads a script's declarations. That means running the script, so `simulation` implements this.
pub(crate) trait Declares {
    /// The plain values in the table that it returns.
    fn declarations(self) -> Result<Table, Error>;
}

/// The species' keys for a script's declarations. A script that declares no diet is a default herbivore.
pub(crate) fn declared_species(declarations: &Table) -> Result<serde_json::Value, String> {
    if declarations.get("diet").is_some() {
        return Ok(Build::declared(declarations)?.species());
    }
    let mut species = serde_json::json!({ "kind": Kind::Herbivore });
    appearance(declarations)?.into_iter().for_each(|(key, value)| species[key] = value.into());
    Ok(species)
}

/// What a body would cost in points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    /// An index into [`DIETS`].
    diet: usize,
    points: [f64; PRICES.len()],
}

impl Price {
    /// `None` for a kind that cannot enter a tournament. A trait below its value at zero points costs nothing.
    pub(in crate::scenario) fn of(kind: Kind, numbers: &Numbers) -> Option<Self> {
        let (diet, values) = (DIETS.iter().position(|&diet| diet == kind)?, serde_json::json!(numbers));
        let points = PRICES.map(|(key, ranges)| {
            let [min, max] = ranges[diet];
            BUDGET * (values[key].as_f64().unwrap_or(min) - min).max(0.0) / (max - min)
        });
        Some(Self { diet, points })
    }

    /// To a tenth of a point.
    pub fn total(&self) -> f64 {
        (10.0 * self.points.iter().sum::<f64>()).round() / 10.0
    }

    /// By trait, leaving out those that cost nothing.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, f64)> {
        PRICES.map(|(key, _)| key).into_iter().zip(self.points).filter(|&(_, points)| points >= 0.05)
    }

    /// A sentence for a body that is over the budget.
    pub fn excess(&self) -> Option<String> {
        let (total, over) = (self.total(), rounded(self.total() - BUDGET));
        let share = number(100.0 * BUDGET / self.total());
        (self.total() > BUDGET).then(|| {
            format!(
                "Its body costs {total} points, which is {over} over the budget, so it plays with {share}% of each."
            )
        })
    }

    /// What these points buy, once they have been scaled down to the budget.
    pub(in crate::scenario) fn build(&self) -> Build {
        let share = BUDGET / self.total().max(BUDGET);
        Build::bought(self.diet, self.points.map(|points| points * share), Vec::new())
    }
}

#[derive(Debug)]
pub(crate) struct Build {
    diet: Kind,
    /// Keys of a species, with their values.
    traits: Vec<(&'static str, f64)>,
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
        Ok(Self::bought(diet, spent, appearance(declarations)?))
    }

    fn bought(diet: usize, spent: [f64; PRICES.len()], appearance: Vec<(&'static str, String)>) -> Self {
        let traits = PRICES.iter().zip(spent).map(|((key, values), points)| {
            let [min, max] = values[diet];
            (*key, rounded(min + (max - min) * points / BUDGET))
        });
        let upkeep: f64 = UPKEEP.iter().zip(spent).map(|(share, points)| share * points / BUDGET).sum();
        let metabolism = ("metabolism", rounded(METABOLISM[diet] + METABOLISM[0] * upkeep));
        Self { diet: DIETS[diet], traits: traits.chain([metabolism]).collect(), appearance }
    }

    /// The species' JSON, without a count or a behaviour.
    pub fn species(&self) -> serde_json::Value {
        let mut species = serde_json::json!({ "kind": self.diet });
        self.traits.iter().for_each(|&(key, value)| species[key] = value.into());
        self.appearance.iter().for_each(|(key, value)| species[key] = value.as_str().into());
        species
    }
}

fn appearance(declarations: &Table) -> Result<Vec<(&'static str, String)>, String> {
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

#[cfg(all(test, feature = "luau"))]
mod tests {
    use super::*;
    use crate::scenario::Bundle;
    use crate::script::declarations;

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
    fn a_bought_body_is_priced_at_its_points_and_a_dearer_one_is_scaled_down() {
        let price = |keys| crate::Creature::with_keys("a", keys).unwrap().price().unwrap();
        let bought =
            build("diet = 'carnivore', points = { speed = 100 / 3, health = 100 / 3, bite = 100 / 3 }").unwrap();
        assert_eq!((price(bought.species()).total(), price(bought.species()).excess()), (100.0, None));
        assert_eq!(price(serde_json::json!({ "kind": "herbivore" })).total(), 90.0);
        let dear = price(serde_json::json!({ "kind": "herbivore", "speed": 5.6, "strength": 0 }));
        assert!(dear.excess().unwrap().contains("265 points, which is 165 over"), "{:?}", dear.excess());
        assert_eq!(price(dear.build().species()).total(), 100.0);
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
