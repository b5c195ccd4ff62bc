//! Ctrl-C. The first stops the work, so that its best answer is printed; the second ends the program.

use std::{
    process,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use kagetsu::Stop;

/// The exit code of a command that Ctrl-C left unfinished, as shells report one that it killed.
pub const EXIT_CODE: u8 = 130;

static STOP: OnceLock<Stop> = OnceLock::new();
static WAITING: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets. Until the first call, Ctrl-C ends the program as it ends any other.
pub fn stop() -> &'static Stop {
    STOP.get_or_init(|| {
        let stop = Stop::new();
        let shared = stop.clone();
        let installed = ctrlc::set_handler(move || {
            let again = shared.is_stopped();
            shared.stop();
            if again || WAITING.load(Ordering::SeqCst) {
                process::exit(EXIT_CODE.into());
            }
        });
        if let Err(error) = installed {
            log::warn!("Ctrl-C will end the program without an answer: {error}");
        }
        stop
    })
}

/// Whether Ctrl-C has been pressed.
pub fn was_pressed() -> bool {
    STOP.get().is_some_and(Stop::is_stopped)
}

/// Runs `wait`, which blocks on input. Meanwhile there is no work to stop, so Ctrl-C ends the
/// program. Returns `None` if it had been pressed already.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> Option<T> {
    WAITING.store(true, Ordering::SeqCst);
    let result = (!was_pressed()).then(wait);
    WAITING.store(false, Ordering::SeqCst);
    result
}
