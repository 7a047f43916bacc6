//! A scenario and its files, or a creature, as one string: for the fragment of a link, or for a page that carries its world.
//!
//! The string is JSON, compressed by zlib, in URL-safe base64. Links that have been sent must open in every later release.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::pretty::pretty;
use super::{Creature, Files, Folder, Scenario};
use crate::words::too_new;
use crate::{Error, ErrorKind};

const VERSION: u32 = 1;
/// In bytes, once unpacked.
const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
struct LinkHeader {
    terrarium_link: u32,
}

#[derive(Serialize, Deserialize)]
struct LinkContents {
    terrarium_link: u32,
    scenario: serde_json::Value,
    /// By the names that the scenario uses. Pictures are in base64.
    #[serde(default)]
    files: BTreeMap<String, Arc<str>>,
}

fn pack(json: &[u8]) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(json, Compression::best()).read_to_end(&mut packed).expect("it is all in memory");
    BASE64_URL_SAFE_NO_PAD.encode(packed)
}

fn damaged(what: &str) -> Error {
    let cause =
        format!("this link is damaged, or was cut short on its way; ask for it again, or for the {what} as a file");
    Error::new(ErrorKind::Damaged, cause)
}

/// `what` names the link's contents in errors.
fn unpack(code: &str, what: &str) -> Result<Vec<u8>, Error> {
    // A link is often copied with the punctuation that followed it.
    let code = code.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '=']);
    let (packed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| damaged(what))?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(MAX_BYTES as u64 + 1).read_to_end(&mut json).map_err(|_| damaged(what))?;
    if json.len() > MAX_BYTES {
        return Err(Error::refused(format!("this link unpacks to more than the limit of {} MB", MAX_BYTES >> 20)));
    }
    Ok(json)
}

impl Creature {
    /// Packs it with as many individuals as fit in `max_length`, but at least one. Also returns how many it kept.
    pub(crate) fn packed(&self, max_length: usize) -> Result<(String, usize), Error> {
        let mut kept = self.clone();
        loop {
            let (code, count) = (pack(kept.to_json().as_bytes()), kept.species().individuals.len());
            if code.len() <= max_length || count <= 1 {
                return Ok((code, count));
            }
            kept = self.thinned((count * max_length / code.len()).clamp(1, count - 1))?;
        }
    }

    pub(crate) fn unpacked(code: &str) -> Result<Self, Error> {
        Self::from_json(&String::from_utf8(unpack(code, "creature")?).map_err(|_| damaged("creature"))?)
    }
}

impl Scenario {
    pub(crate) fn packed(&self) -> Result<String, Error> {
        let mut scenario = self.written_spec();
        (scenario["name"], scenario["seed"]) = (self.name().into(), self.seed().into());
        let contents = LinkContents { terrarium_link: VERSION, scenario, files: self.files.texts.clone() };
        let json = serde_json::json!(contents).to_string();
        if json.len() > MAX_BYTES {
            let cause = format!("this world is over {} MB, too large to share; save it as a scenario", MAX_BYTES >> 20);
            return Err(Error::refused(cause));
        }
        Ok(pack(json.as_bytes()))
    }

    /// The scenario may use only the files in the link.
    pub(crate) fn unpacked(code: &str) -> Result<Self, Error> {
        let (json, damaged) = (unpack(code, "world")?, || damaged("world"));
        let LinkHeader { terrarium_link: version } = serde_json::from_slice(&json).map_err(|_| damaged())?;
        if version > VERSION {
            return Err(Error::new(ErrorKind::TooNew, too_new("link", version, VERSION)));
        }
        let LinkContents { scenario, files, .. } = serde_json::from_slice(&json).map_err(|_| damaged())?;
        let text = pretty(&scenario, 0) + "\n";
        let mut scenario = Self::read("link".to_owned(), &text, Files::holding(Folder::Embedded, files))?;
        // Whoever opens it may give it new scripts.
        scenario.files.folder = Folder::BuiltIn;
        Ok(scenario)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Behaviours, Simulation};

    fn start_of(scenario: &Scenario) -> u64 {
        Simulation::new(scenario, &Behaviours::new()).unwrap().digest()
    }

    #[test]
    fn every_built_in_scenario_comes_through_a_link_unchanged() {
        for name in Scenario::built_in_names() {
            let sent = Scenario::built_in(name).unwrap();
            let code = sent.packed().unwrap();
            let received = Scenario::unpacked(&format!("{code}).")).unwrap();
            assert_eq!((received.name(), start_of(&received)), (sent.name(), start_of(&sent)), "{name}");
            assert!(code.len() < 16_000, "{name}: {}", code.len());
        }
    }

    #[test]
    fn a_creature_comes_through_a_link_with_as_many_individuals_as_fit() {
        let home = Simulation::new(&Scenario::built_in("origins").unwrap(), &Behaviours::new()).unwrap();
        let sent = Creature::of_species(&home, "fox").unwrap();
        assert_eq!(Creature::unpacked(&sent.packed(usize::MAX).unwrap().0).unwrap(), sent);
        let (code, count) = sent.packed(15_000).unwrap();
        assert!(code.len() <= 15_000 && count >= 5, "{count}");
        assert_eq!(Creature::unpacked(&code).unwrap().species().individuals.len(), count);
        assert_eq!(Creature::unpacked(&code[..900]).unwrap_err().kind(), ErrorKind::Damaged);
    }

    #[test]
    fn the_first_format_of_link_still_opens() {
        let scenario = Scenario::unpacked(include_str!("../../tests/fixtures/v1-link.txt").trim()).unwrap();
        let mut world = Simulation::new(&scenario, &Behaviours::new()).unwrap();
        world.step();
        assert_eq!((scenario.name(), scenario.seed(), world.terrain().obstacles().len()), ("Pen", 4, 1));
        assert_eq!((world.organisms().count(), world.faults().len(), scenario.species[0].art.is_some()), (3, 0, true));
    }

    #[test]
    fn a_link_that_is_cut_or_altered_anywhere_is_called_damaged() {
        let code = Scenario::built_in("meadow").unwrap().packed().unwrap();
        let altered =
            |at: usize| format!("{}{}{}", &code[..at], if &code[at..=at] == "A" { "g" } else { "A" }, &code[at + 1..]);
        let cut = (0..code.len()).map(|at| code[..at].to_owned());
        for broken in cut.chain((4..code.len() - 8).step_by(7).map(altered)).chain([pack(b"[1]"), "<b>".into()]) {
            assert_eq!(Scenario::unpacked(&broken).unwrap_err().kind(), ErrorKind::Damaged, "{broken}");
        }
    }

    #[test]
    fn a_link_that_is_too_large_too_new_or_reaches_for_a_file_is_refused_by_name() {
        let reaching = br#"{ "terrarium_link": 1, "scenario": { "map": { "file": "Cargo.toml" } } }"#;
        let cases: [(&[u8], _); 3] = [
            (&vec![b' '; MAX_BYTES + 1], "limit of 16 MB"),
            (br#"{ "terrarium_link": 2 }"#, "newer"),
            (reaching, "is not among those"),
        ];
        for (json, cause) in cases {
            let error = Scenario::unpacked(&pack(json)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
