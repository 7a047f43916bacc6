use crate::{Error, ErrorKind};

/// Threads to run ticks on, with stacks deep enough for scripts. 0 asks for one a core.
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|cause| Error::new(ErrorKind::System, format!("could not start the threads: {cause}")))
}
