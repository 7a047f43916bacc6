//! `--tree`: the ancestry of those alive at the end, as Newick.

use std::io::Write;
use std::path::Path;

use super::run_file::RunFile;
use crate::files::OutputFile;
use crate::{Error, Simulation};

pub(super) struct TreeFile(OutputFile);

impl TreeFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        OutputFile::create(path).map(Self)
    }
}

impl RunFile for TreeFile {
    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        self.0.write_all(simulation.family_tree().as_bytes()).map_err(|cause| self.0.error(cause))?;
        self.0.finish()
    }
}
