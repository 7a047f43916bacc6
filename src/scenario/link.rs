//! A scenario and its files as one word, for the fragment of a link or for a page that carries its world.
//!
//! The word is JSON, compressed by zlib, in URL-safe base64. Links that have been sent must open in every later release.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::layout::laid_out;
use super::{Files, Folder, Scenario};
use crate::words::too_new;
use crate::{Error, ErrorKind};

const VERSION: u32 = 1;
/// In bytes, once unpacked.
const LARGEST: usize = 16 << 20;

#[derive(Deserialize)]
struct Header {
    terrarium_link: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    terrarium_link: u32,
    scenario: serde_json::Value,
    /// By the names that the scenario uses. Pictures are in base64.
    #[serde(default)]
    files: BTreeMap<String, Arc<str>>,
}

impl Scenario {
    pub(crate) fn packed(&self) -> Result<String, Error> {
        let mut scenario = serde_json::json!(self.spec);
        (scenario["name"], scenario["seed"]) = (self.name().into(), self.seed().into());
        let contents = Contents { terrarium_link: VERSION, scenario, files: self.files.texts.clone() };
        let json = serde_json::json!(contents).to_string();
        if json.len() > LARGEST {
            let cause = format!("this world is over {} MB, too large to share; save it as a scenario", LARGEST >> 20);
            return Err(Error::refused(cause));
        }
        let mut packed = Vec::new();
        let done = ZlibEncoder::new(json.as_bytes(), Compression::best()).read_to_end(&mut packed);
        done.map(|_| BASE64_URL_SAFE_NO_PAD.encode(packed)).map_err(|cause| Error::refused(cause.to_string()))
    }

    /// It can name no file but those that it holds.
    pub(crate) fn unpacked(word: &str) -> Result<Self, Error> {
        let damaged = || {
            let cause =
                "this link is damaged, or was cut short on its way; ask for it again, or for the world as a file";
            Error::new(ErrorKind::Damaged, cause)
        };
        // A link is often copied with the punctuation that followed it.
        let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '=']);
        let (packed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(word).map_err(|_| damaged())?, Vec::new());
        ZlibDecoder::new(&packed[..]).take(LARGEST as u64 + 1).read_to_end(&mut json).map_err(|_| damaged())?;
        if json.len() > LARGEST {
            return Err(Error::refused(format!("this link unpacks to more than the limit of {} MB", LARGEST >> 20)));
        }
        let Header { terrarium_link: version } = serde_json::from_slice(&json).map_err(|_| damaged())?;
        if version > VERSION {
            return Err(Error::new(ErrorKind::TooNew, too_new("link", version, VERSION)));
        }
        let Contents { scenario, files, .. } = serde_json::from_slice(&json).map_err(|_| damaged())?;
        let text = laid_out(&scenario, 0) + "\n";
        let mut scenario = Self::read("link".to_owned(), &text, Files::holding(Folder::Sealed, files))?;
        // Whoever opens it may give it new scripts.
        scenario.files.folder = Folder::BuiltIn;
        Ok(scenario)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Behaviours, Simulation};

    fn word_of(json: &[u8]) -> String {
        let mut packed = Vec::new();
        ZlibEncoder::new(json, Compression::fast()).read_to_end(&mut packed).unwrap();
        BASE64_URL_SAFE_NO_PAD.encode(packed)
    }

    fn start_of(scenario: &Scenario) -> u64 {
        Simulation::new(scenario, &Behaviours::new()).unwrap().digest()
    }

    #[test]
    fn every_built_in_scenario_comes_through_a_short_link_unchanged() {
        for name in Scenario::built_in_names() {
            let sent = Scenario::built_in(name).unwrap();
            let word = sent.packed().unwrap();
            let received = Scenario::unpacked(&format!("{word}).")).unwrap();
            assert_eq!((received.name(), start_of(&received)), (sent.name(), start_of(&sent)), "{name}");
            assert!(word.len() < 8000, "{name}: {}", word.len());
        }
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
        let word = Scenario::built_in("meadow").unwrap().packed().unwrap();
        let altered =
            |at: usize| format!("{}{}{}", &word[..at], if &word[at..=at] == "A" { "g" } else { "A" }, &word[at + 1..]);
        let cut = (0..word.len()).map(|at| word[..at].to_owned());
        for broken in cut.chain((4..word.len() - 8).step_by(7).map(altered)).chain([word_of(b"[1]"), "<b>".into()]) {
            assert_eq!(
                Scenario::unpacked(&broken).map(drop).map_err(|error| error.kind()),
                Err(ErrorKind::Damaged),
                "{broken}"
            );
        }
    }

    #[test]
    fn a_link_that_is_too_large_too_new_or_reaches_for_a_file_is_refused_by_name() {
        let reaching = br#"{ "terrarium_link": 1, "scenario": { "map": { "file": "Cargo.toml" } } }"#;
        let cases: [(&[u8], _); 3] = [
            (&vec![b' '; LARGEST + 1], "limit of 16 MB"),
            (br#"{ "terrarium_link": 2 }"#, "newer"),
            (reaching, "is not among those"),
        ];
        for (json, cause) in cases {
            let error = Scenario::unpacked(&word_of(json)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
