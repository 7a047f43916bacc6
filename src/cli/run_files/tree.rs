//! `--tree`: the ancestry of those alive at the end, as Newick.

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
    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        self.0.finish_with(simulation.family_tree().as_bytes())
    }
}
