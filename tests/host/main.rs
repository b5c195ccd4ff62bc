//! What stands behind the board page: its requests, and `kagetsu board`.

mod files;
mod play;
mod requests;
mod server;

use std::sync::Mutex;

use kagetsu::{Engine, Stop, board::Host};
use serde_json::{Value, json};

fn host() -> Host {
    Host::new(Engine::new())
}

/// Every message of the answer to `request`.
fn messages(host: &Host, request: &[u8]) -> Vec<Value> {
    let lines = Mutex::new(String::new());
    let last = host.answer(request, "", &Stop::new(), &|line| lines.lock().unwrap().push_str(&line));
    (lines.into_inner().unwrap() + &last).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn request(op: &str, params: Value, file: &[u8]) -> Vec<u8> {
    [json!({ "op": op, "params": params }).to_string().as_bytes(), b"\n", file].concat()
}

fn last(host: &Host, op: &str, params: Value, file: &[u8]) -> Value {
    messages(host, &request(op, params, file)).pop().unwrap()
}

#[track_caller]
fn call(host: &Host, op: &str, params: Value) -> Value {
    let mut last = last(host, op, params, b"");
    assert!(last.get("result").is_some(), "{last}");
    last["result"].take()
}

#[track_caller]
fn assert_fails(message: &Value, code: &str, cause: &str) {
    let error = &message["error"];
    assert!(error["code"] == code && error["message"].as_str().unwrap().contains(cause), "{message}");
}

#[track_caller]
fn assert_refused(op: &str, params: Value, cause: &str) {
    assert_fails(&last(&host(), op, params, b""), "refused", cause);
}

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}
