//! Where the engine's work is done: on a pool of threads, without the GIL, and with any panic caught.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pyo3::create_exception!(terrarium, Error, PyException, "Bad input, or a world that cannot go on.");

const MAX_THREADS: usize = 256;

/// The message of an [`Error`].
pub struct Failure(pub String);

pub type Fallible<Output> = Result<Output, Failure>;

impl From<terrarium::Error> for Failure {
    fn from(error: terrarium::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(message): Failure) -> Self {
        Error::new_err(message)
    }
}

struct Threads {
    /// 0 for one on each core.
    count: usize,
    /// With the process that started it. A forked child has none of its parent's threads.
    pool: Option<(u32, Arc<ThreadPool>)>,
}

/// It is locked only with the GIL, so never at a fork.
static THREADS: Mutex<Threads> = Mutex::new(Threads { count: 0, pool: None });

impl Threads {
    fn forget_parents_pool(&mut self) {
        // Dropping it would wait on locks that no thread here will release.
        std::mem::forget(self.pool.take_if(|(process, _)| *process != std::process::id()));
    }
}

#[pyfunction]
pub fn set_threads(count: usize) -> PyResult<()> {
    if count > MAX_THREADS {
        return Err(Error::new_err(format!("there may be at most {MAX_THREADS} threads")));
    }
    let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    threads.forget_parents_pool();
    *threads = Threads { count, pool: None };
    Ok(())
}

fn pool(_: Python) -> Fallible<Arc<ThreadPool>> {
    let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    threads.forget_parents_pool();
    if let Some((_, pool)) = &threads.pool {
        return Ok(Arc::clone(pool));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.count).build();
    let pool = Arc::new(pool.map_err(|cause| Failure(format!("no threads could be started: {cause}")))?);
    threads.pool = Some((std::process::id(), Arc::clone(&pool)));
    Ok(pool)
}

pub fn run<Output: Send>(py: Python, work: impl FnOnce() -> Fallible<Output> + Send) -> PyResult<Output> {
    run_with_pool(py, |pool| pool.install(work))
}

/// For work that takes a lock first. A thread of the pool must not wait for one, since it may be its holder.
pub fn run_with_pool<Output: Send>(
    py: Python,
    work: impl FnOnce(&ThreadPool) -> Fallible<Output> + Send,
) -> PyResult<Output> {
    let pool = pool(py)?;
    Ok(py.detach(|| contained(|| work(&pool)))?)
}

fn contained<Output>(work: impl FnOnce() -> Fallible<Output>) -> Fallible<Output> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(format!("Terrarium stopped on an internal error: {}", cause.unwrap_or("it gave no cause"))))
    })
}
