//! Carries the board page's requests to the library, in a browser's worker.
#![cfg(target_family = "wasm")]

use std::{cell::RefCell, sync::LazyLock};

use kagetsu::{
    Engine, Stop,
    bench::{self, BenchOptions},
    board::Host,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Whoever waits for an answer.
    pub type Caller;

    #[wasm_bindgen(method)]
    fn send(this: &Caller, line: &str);

    #[wasm_bindgen(method, js_name = isCancelled)]
    fn is_cancelled(this: &Caller) -> bool;
}

static HOST: LazyLock<Host> = LazyLock::new(|| Host::new(Engine::new()));

thread_local! {
    /// The library's callbacks must be `Send`, which no JavaScript value is.
    static CALLER: RefCell<Option<Caller>> = const { RefCell::new(None) };
}

/// Sends `caller` the lines of progress on `request`, and returns the last line.
#[wasm_bindgen]
pub fn answer(request: &[u8], caller: Caller) -> String {
    CALLER.set(Some(caller));
    Stop::poll_with(|| CALLER.with_borrow(|caller| caller.as_ref().is_some_and(Caller::is_cancelled)));
    let send =
        |line: String| CALLER.with_borrow(|caller| caller.iter().for_each(|caller| caller.send(&line)));
    let last = HOST.answer(request, "", &Stop::new(), &send);
    CALLER.set(None);
    last
}

/// The JSON of `kagetsu bench --depth DEPTH`.
#[wasm_bindgen]
pub fn bench(depth: Option<u32>) -> Result<String, JsError> {
    let mut options = BenchOptions::default();
    options.limits.depth = depth;
    Ok(serde_json::to_string(&bench::run(&options, &Stop::new(), |_| {})?)?)
}
