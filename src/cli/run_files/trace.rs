//! `--trace`: a line of JSON for each tick, listing the living.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::run_file::RunFile;
use super::trace_field::TraceField;
use crate::cli::console::{warn, warning};
use crate::cli::names::split_names;
use crate::files::OutputFile;
use crate::tooling::species_named;
use crate::words::quoted;
use crate::{Error, Organism, Simulation};

const ALWAYS: [&str; 5] = ["id", "species", "x", "y", "radius"];

pub(super) struct TraceFile {
    file: OutputFile,
    every: u64,
    /// By species.
    is_traced: Vec<bool>,
    columns: Vec<TraceColumn>,
}

struct TraceColumn {
    name: String,
    field: TraceField,
    was_found: bool,
}

struct Traced<'a> {
    organism: Organism<'a>,
    added: Vec<(&'a str, serde_json::Value)>,
}

impl Serialize for Traced<'_> {
    fn serialize<To: Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
        let ([id, species, x, y, radius], it) = (ALWAYS, &self.organism);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(id, &it.id())?;
        map.serialize_entry(species, it.species())?;
        for (key, value) in [(x, it.position().x), (y, it.position().y), (radius, it.radius())] {
            map.serialize_entry(key, &value)?;
        }
        self.added.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

impl TraceFile {
    pub fn create(
        path: &Path,
        every: u64,
        only: &[String],
        fields: &[String],
        simulation: &Simulation,
    ) -> Result<Self, Error> {
        let scenario = simulation.scenario();
        let mut is_traced = vec![only.is_empty(); scenario.species.len()];
        for name in only.iter().flat_map(|text| split_names(text, |name| simulation.census(name).is_some())) {
            let species = species_named(&scenario.species, name);
            is_traced[species.map_err(|cause| Error::refused(format!("--only: {cause}")))?] = true;
        }
        let mut columns: Vec<TraceColumn> = Vec::new();
        for name in fields.iter().flat_map(|text| split_names(text, |_| false)) {
            if !ALWAYS.contains(&name) && columns.iter().all(|column| column.name != name) {
                let field =
                    TraceField::named(name, scenario).map_err(|cause| Error::refused(format!("--fields: {cause}")))?;
                field.hint(scenario).into_iter().for_each(|hint| warn(warning(format_args!("--fields: {hint}"))));
                columns.push(TraceColumn {
                    name: name.to_owned(),
                    was_found: matches!(field, TraceField::Plain(_) | TraceField::Genes),
                    field,
                });
            }
        }
        Ok(Self { file: OutputFile::create(path)?, every, is_traced, columns })
    }

    fn write_line(&mut self, simulation: &Simulation) -> io::Result<()> {
        write!(self.file, r#"{{"tick":{},"organisms":["#, simulation.tick())?;
        let traced = simulation.organisms().filter(|it| self.is_traced[it.species_index()]);
        for (index, organism) in traced.enumerate() {
            let added = self.columns.iter_mut().map(|column| {
                let value = column.field.read(&organism, simulation.scenario());
                column.was_found |= !value.is_null();
                (column.name.as_str(), value)
            });
            self.file.write_all(if index == 0 { b"" } else { b"," })?;
            serde_json::to_writer(&mut self.file, &Traced { added: added.collect(), organism })?;
        }
        writeln!(self.file, "]}}")
    }
}

impl RunFile for TraceFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        if !simulation.tick().is_multiple_of(self.every) {
            return Ok(());
        }
        self.write_line(simulation).map_err(|cause| self.file.error(cause))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Error> {
        for TraceColumn { name, .. } in self.columns.iter().filter(|column| !column.was_found) {
            warn(warning(format_args!("no organism in the trace had {}, so it is null throughout", quoted(name))));
        }
        self.file.finish()
    }
}
