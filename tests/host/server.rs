//! `kagetsu board`, over HTTP.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use kagetsu::board::MAX_REQUEST_BYTES;
use serde_json::{Value, json};

use crate::{assert_fails, request};

const KAGETSU: &str = env!("CARGO_BIN_EXE_kagetsu");

struct Server {
    process: Child,
    address: String,
}

struct Response {
    head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    fn start(args: &[&str]) -> Server {
        let mut command = Command::new(KAGETSU);
        command.args(["board", "--port", "0", "--no-open", "--json", "--threads", "1"]).args(args);
        let mut process = command.env_remove("KAGETSU_PAGE").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        let port = url.as_str().unwrap().strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Server { process, address: format!("127.0.0.1:{port}") }
    }

    /// Under HTTP/1.0 a body is plain, and ends with the connection.
    fn send(&self, target: &str, headers: &str, body: &[u8]) -> Response {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let head = format!("{target} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut body = BufReader::new(stream);
        let head = body.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        Response { head, body }
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.address), b"")
    }

    fn post(&self, tab: &str, body: &[u8]) -> Response {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\nKagetsu-Tab: {tab}", self.address);
        self.send("POST /api", &headers, body)
    }

    fn call(&self, tab: &str, op: &str, params: Value) -> Value {
        self.post(tab, &request(op, params, b"")).last()["result"].take()
    }

    /// A search without end that has reached depth 6.
    fn ponder(&self, tab: &str) -> Response {
        let params = json!({ "position": "h8h9j10", "options": { "infinite": true } });
        let mut response = self.post(tab, &request("analyse", params, b""));
        assert!(response.messages().any(|message| message["progress"]["depth"] == 6));
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Response {
    fn status(&self) -> &str {
        self.head.split(' ').nth(1).unwrap()
    }

    fn messages(&mut self) -> impl Iterator<Item = Value> {
        self.body.by_ref().lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    fn last(mut self) -> Value {
        self.messages().last().unwrap()
    }
}

#[test]
fn it_serves_the_page_and_no_other_file() {
    let server = Server::start(&["h8i9j10", "--move", "2"]);
    for (path, media_type) in [("/?from=link", "text/html"), ("/host.js", "text/javascript")] {
        let response = server.get(path);
        assert!(response.status() == "200" && response.head.contains(media_type), "{}", response.head);
        assert!(response.head.contains("frame-ancestors 'none'"));
    }
    for path in ["/tsconfig.json", "/../host/host.js", "/%2e%2e/host/host.js", "/missing.js", "/api"] {
        assert_eq!(server.get(path).status(), "404", "{path}");
    }
    let about = server.call("a", "about", json!({}));
    assert_eq!((&about["start"]["moves"], &about["start_move"]), (&json!(["h8", "i9", "j10"]), &json!(2)));
}

#[test]
fn other_sites_and_hosts_are_refused() {
    let server = Server::start(&[]);
    let about = request("about", json!({}), b"");
    for (target, headers, status) in [
        ("POST /api", "Host: localhost:1\r\nOrigin: http://localhost:1\r\nKagetsu-Tab: a", "200"),
        ("POST /api", "Host: localhost:1\r\nOrigin: http://localhost:2\r\nKagetsu-Tab: a", "403"),
        ("POST /api", "Host: localhost:1\r\nOrigin: null\r\nKagetsu-Tab: a", "403"),
        ("POST /api", "Host: site.invalid\r\nOrigin: http://site.invalid\r\nKagetsu-Tab: a", "403"),
        ("POST /api", "Kagetsu-Tab: a", "403"),
        ("POST /api", "Host: localhost", "400"),
        ("OPTIONS /api", "Host: localhost\r\nOrigin: http://site.invalid", "403"),
        ("GET /", "Host: localhost.site.invalid", "403"),
        ("PUT /", "Host: localhost", "405"),
    ] {
        let response = server.send(target, headers, &about);
        assert_eq!(response.status(), status, "{target} {headers}");
        assert!(!response.head.contains("access-control"));
    }
}

#[test]
fn a_bad_request_gets_its_reason_and_the_server_goes_on() {
    let server = Server::start(&[]);
    assert_fails(&server.post("a", b"{").last(), "malformed", "EOF");
    assert_fails(&server.post("a", &vec![b' '; MAX_REQUEST_BYTES + 1]).last(), "too-large", "32 MiB");
    assert_eq!(server.call("a", "position", json!({ "position": "h8" }))["to_move"], "white");
}

#[test]
fn closing_the_connection_frees_the_engine_and_another_tab_takes_it() {
    let server = Server::start(&[]);
    let search = |tab| server.call(tab, "analyse", json!({ "position": "h8", "options": { "depth": 2 } }));
    let pondering = server.ponder("a");
    assert_eq!(server.call("a", "position", json!({}))["to_move"], "black");
    drop(pondering);
    // This waits for the same tab's search, and so returns only if that has stopped.
    assert_eq!(search("a")["depth"], 2);

    let pondering = server.ponder("a");
    assert_eq!(search("b")["depth"], 2);
    assert_fails(&pondering.last(), "interrupted", "another tab");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let port = server.address.split_once(':').unwrap().1;
    let second = Command::new(KAGETSU).args(["board", "--no-open", "--port", port]).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8(second.stderr).unwrap().contains(&format!("cannot listen on port {port}")));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stores_the_running_search_in_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    let mut server = Server::start(&["--book", path.to_str().unwrap()]);
    let _pondering = server.ponder("a");
    let interrupt = format!("kill -INT {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(server.process.wait().unwrap().success());
    let entry = kagetsu::book::Book::open(&path).unwrap().show(&"h8h9j10".parse().unwrap()).unwrap();
    assert!(entry.value.depth >= 6, "{entry:?}");
}
