//! Shares the work on a long list among the cores.

use std::sync::{Mutex, PoisonError};

/// Fewer sprites than this are not worth handing to another thread.
pub const SPRITES_PER_TASK: usize = 8192;

/// Runs each task, on this thread and on rayon's.
///
/// A parallel iterator would put this thread to sleep until others have woken, and then wait for it to wake again.
pub fn run_tasks<T>(tasks: impl ExactSizeIterator<Item = T> + Send, run: impl Fn(T) + Sync) {
    if tasks.len() < 2 || rayon::current_num_threads() < 2 {
        tasks.for_each(run);
        return;
    }
    // That is one more thread than there are cores, since the system may wake a helper on this thread's own core.
    let helpers = tasks.len().min(rayon::current_num_threads());
    let tasks = Mutex::new(tasks);
    let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next_task).for_each(&run);
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| work());
        }
        work();
    });
}
