//! What the fuzz targets in `.fuzz` need of the private code.
#![allow(missing_docs)]

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::experiment::sweep::Plan;
use crate::files::with_plain_line_ends;
use crate::scenario::{Files, Folder};
use crate::{Error, Scenario};

pub const SCHEMA: fn() -> Value = crate::scenario::schema;
pub const TO_JSON: fn(&Scenario) -> Value = |scenario| json!(scenario.spec);
pub const TO_LINK: fn(&Scenario) -> Result<String, Error> = Scenario::packed;
pub const FROM_LINK: fn(&str) -> Result<Scenario, Error> = Scenario::unpacked;
pub const REWRITE_LOOPS: fn(&str, &str) -> Result<String, String> = crate::script::syntax::with_loops_through;

/// As [`Scenario::from_json`], but it can name only these `files`, and so cannot reach the disk.
pub fn from_json(text: &str, files: BTreeMap<String, Arc<str>>) -> Result<Scenario, Error> {
    Scenario::read("scenario".to_owned(), &with_plain_line_ends(text), Files::holding(Folder::Embedded, files))
}

/// The scenario of each run that a design file asks for.
pub fn runs(design: PathBuf, base: &Scenario) -> Result<impl Iterator<Item = Result<Scenario, Error>>, Error> {
    let plan = Plan { set: vec![], vary: vec![], design: Some(design), sample: None, seeds: 1, ticks: 1, series: None };
    plan.grid(base).map(|grid| (0..grid.runs()).map(move |run| base.with_all(&grid.settings(run))))
}
