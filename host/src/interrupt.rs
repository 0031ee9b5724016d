//! Ctrl-C and other signals, for work that must not be cut off just anywhere.
//!
//! A handler costs a thread, so there is none until some work needs it.

use std::{
    io::{self, Write},
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread,
    time::Duration,
};

#[cfg(unix)]
use nix::sys::signal::{SIGXFSZ, SigSet, SigmaskHow};

/// What shells report for a program that Ctrl-C ended.
const EXIT_INTERRUPTED: i32 = 130;
/// How long Ctrl-C waits for a slow reader to take the end of a line of JSON.
const JSON_END_TIMEOUT: Duration = Duration::from_secs(3);

static ACTION: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);
static WRITING_FILE: Mutex<()> = Mutex::new(());
static PENDING_JSON_END: Mutex<String> = Mutex::new(String::new());

/// Makes Ctrl-C do this, on another thread, in place of [`exit`].
pub fn replace_action(action: impl FnMut() + Send + 'static) {
    *lock(&ACTION) = Some(Box::new(action));
}

/// Keeps Ctrl-C, and any signal that can be blocked, waiting for as long as the result lives.
pub fn defer() -> impl Sized {
    (
        lock(&WRITING_FILE),
        #[cfg(unix)]
        BlockedSignals::new(),
    )
}

/// What [`exit`] prints to end an open line of JSON. It waits for as long as this is held.
pub fn pending_json_end() -> MutexGuard<'static, String> {
    lock(&PENDING_JSON_END)
}

/// Ends the program, with no file or line of JSON left half written.
pub fn exit() -> ! {
    let _no_file = defer();
    thread::spawn(|| {
        thread::sleep(JSON_END_TIMEOUT);
        process::exit(EXIT_INTERRUPTED)
    });
    let json_end = pending_json_end();
    if !json_end.is_empty() {
        let _ = io::stdout().write_all(json_end.as_bytes());
    }
    process::exit(EXIT_INTERRUPTED)
}

/// Takes a lock that the handler shares, starting the handler if this is the first.
fn lock<T>(mutex: &'static Mutex<T>) -> MutexGuard<'static, T> {
    static HANDLER: Once = Once::new();
    // Where the system refuses a handler, Ctrl-C simply ends the program.
    HANDLER.call_once(|| {
        // The handler's thread inherits this, so no deferred signal is delivered to it instead.
        #[cfg(unix)]
        let _blocked = BlockedSignals::new();
        let _ = ctrlc::set_handler(|| match &mut *lock(&ACTION) {
            Some(action) => action(),
            None => exit(),
        });
    });
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Blocks every signal in this thread until it is dropped.
#[cfg(unix)]
struct BlockedSignals {
    before: nix::Result<SigSet>,
}

#[cfg(unix)]
impl BlockedSignals {
    fn new() -> Self {
        Self { before: SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK) }
    }
}

#[cfg(unix)]
impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // A limit on file size fails the write. Its signal would end us before we could say so.
        let _ = self.before.and_then(|before| (before | SIGXFSZ).thread_set_mask());
    }
}
