//! Chromium, driven over the DevTools protocol on a pair of pipes.

use std::{
    env,
    io::{BufRead, BufReader, Write},
    os::unix::fs::MetadataExt,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a browser that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(300);
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// The events so far.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// Starts `chromium` with an empty page. If it is not on the PATH, that is a failure only in CI.
    pub fn start() -> Option<Browser> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let Some(program) =
            env::split_paths(&folders).map(|folder| folder.join("chromium")).find(|path| path.is_file())
        else {
            assert!(env::var_os("CI").is_none(), "CI needs chromium on the PATH");
            eprintln!("skipped: chromium is not on the PATH");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        // Chromium's sandbox refuses root, and needs user namespaces, which CI runners often deny.
        let lacks_sandbox = profile.path().metadata().unwrap().uid() == 0 || env::var_os("CI").is_some();
        let mut child = Command::new("sh")
            // The protocol is read from descriptor 3 and written to 4.
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 0</dev/null 1>/dev/null 2>&1"#])
            .arg(program)
            .args(FLAGS.split_whitespace().chain(lacks_sandbox.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let pipe = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            pipe.split(0)
                .map_while(Result::ok)
                .try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).ok()?).ok())
        });
        let mut browser =
            Browser { child, messages, session: None, calls: 0, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.child.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("chromium answers");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    /// The events of one kind since the page was opened.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["method"] == method).collect()
    }

    /// Loads a file on a screen of this size. A small one is a phone's.
    pub fn open(&mut self, path: &str, width: u32, height: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width.min(height) < 500 });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{path}") }));
        while self.events("Page.loadEventFired").is_empty() {
            self.events.push(self.messages.recv_timeout(PATIENCE).expect("the page loads"));
        }
    }

    /// The value of a JavaScript expression in the page.
    pub fn value(&mut self, expression: &str) -> Value {
        let answer =
            self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }));
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].clone()
    }

    /// A property of the first element that `selector` matches.
    pub fn property(&mut self, selector: &str, property: &str) -> Value {
        self.value(&format!("document.querySelector({selector:?}).{property}"))
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.property(selector, "textContent").as_str().unwrap().into()
    }

    pub fn count(&mut self, selector: &str) -> Value {
        self.value(&format!("document.querySelectorAll({selector:?}).length"))
    }

    pub fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key }));
    }

    /// Clicks with the mouse, at a share of an element's width and at half its height.
    pub fn click(&mut self, selector: &str, across: f64) {
        self.property(selector, "scrollIntoView({block: 'nearest'})");
        let area = self.property(selector, "getBoundingClientRect().toJSON()");
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| area[name].as_f64().unwrap());
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let (x, y) = (left + across * width, top + height / 2.0);
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends when its pipe closes, and takes its other processes with it.
        drop(self.child.stdin.take());
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
