//! `outflank serve`: what the server refuses, how it shares the machine, and the page in Chromium.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use outflank_board::{Position, Size};
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::scratch::{Scratch, eventually, tool};
use crate::{BINARY, path};

struct Server {
    process: Child,
    port: u16,
}

struct Tab(WebSocket<TcpStream>);

impl Server {
    fn start(scratch: &Scratch, arguments: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--no-open"]).args(arguments);
        command.env("OUTFLANK_LIBRARY", scratch.0.path().join("library.sqlite"));
        let mut process =
            command.current_dir(scratch.0.path()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = line.split_once("http://127.0.0.1:").unwrap().1.split('/').next().unwrap();
        Self { process, port: port.parse().unwrap() }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// The status and the whole answer. `PORT` in `head` stands for the server's.
    fn exchange(&self, head: &str, body: &[u8]) -> (u16, String) {
        let head = format!("{head}\nConnection: close\n\n").replace('\n', "\r\n");
        let (mut stream, mut answer) = (self.connect(), Vec::new());
        // A refusal may close the connection before the body is all sent.
        let _ = stream
            .write_all(&[head.replace("PORT", &self.port.to_string()).as_bytes(), body].concat());
        if let Err(error) = stream.read_to_end(&mut answer) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset);
        }
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.exchange(&format!("GET {path} HTTP/1.1\nHost: 127.0.0.1:PORT"), b"")
    }

    fn post(&self, route: &str, body: impl ToString) -> (u16, String) {
        let body = body.to_string();
        let head = format!(
            "POST /api/{route} HTTP/1.1\nHost: localhost:PORT\nContent-Type: application/json"
        );
        self.exchange(&format!("{head}\nContent-Length: {}", body.len()), body.as_bytes())
    }

    fn searches(&self) -> u64 {
        json_of(self.get("/api/about"))["searches"].as_u64().unwrap()
    }

    fn tab_from(&self, origin: &str) -> Option<Tab> {
        let mut request =
            format!("ws://127.0.0.1:{}/api/socket", self.port).into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::client(request, self.connect()).ok().map(|(socket, _)| Tab(socket))
    }

    fn tab(&self) -> Tab {
        self.tab_from(&format!("http://127.0.0.1:{}", self.port)).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Tab {
    fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    fn hear(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Starts a search that would outlast any test.
    fn analyse(&mut self, id: u32) {
        let position = Position::start(Size::STANDARD).to_string();
        self.send(
            json!({ "id": id, "job": { "kind": "values", "position": position, "deep": true } }),
        );
    }
}

#[track_caller]
fn json_of((status, answer): (u16, String)) -> Value {
    assert_eq!(status, 200, "{answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn a_port_in_use_and_a_wrong_folder_are_explained() {
    let (scratch, taken) = (Scratch::new(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let port = taken.local_addr().unwrap().port();
    scratch.assert_refused(
        &format!("serve --no-open --port {port}"),
        &format!("port {port} is in use"),
    );
    scratch.write("file", "");
    scratch.assert_refused("serve --no-open --port 0 file", "file/event.json");
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone() {
    let server = Server::start(&Scratch::new(), &[]);
    let sockets = ["tcp", "tcp6"]
        .map(|table| fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default());
    let fields = sockets
        .iter()
        .flat_map(|table| table.lines())
        .map(|line| line.split_whitespace().collect());
    let port = format!(":{:04X}", server.port);
    let is_listening = |fields: &Vec<&str>| fields[1].ends_with(&port) && fields[3] == "0A";
    let addresses: Vec<&str> = fields.filter(is_listening).map(|fields| fields[1]).collect();
    assert_eq!(addresses, [format!("0100007F{port}")]);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Scratch::new(), &[]);
    let status = |headers: &str| server.exchange(&format!("GET / HTTP/1.1\n{headers}"), b"").0;
    assert_eq!(status("Host: localhost:PORT\nOrigin: http://localhost:PORT"), 200);
    for host in ["other.example:PORT", "127.0.0.1.example:PORT", "localhost:1", "localhost", ""] {
        assert_eq!(status(&format!("Host: {host}")), 403, "{host}");
    }
    assert_eq!(status("Accept: */*"), 403);
    for origin in ["http://other.example", "null", "http://127.0.0.1:1", "https://127.0.0.1:PORT"] {
        assert_eq!(status(&format!("Host: 127.0.0.1:PORT\nOrigin: {origin}")), 403, "{origin}");
        assert!(server.tab_from(&origin.replace("PORT", &server.port.to_string())).is_none());
    }
    assert!(server.get("/").1.contains("content-security-policy: default-src 'self';"));
}

#[test]
fn a_request_that_is_too_large_or_malformed_is_refused() {
    let server = Server::start(&Scratch::new(), &[]);
    let head = |route| {
        format!("POST /api/{route} HTTP/1.1\nHost: localhost:PORT\nContent-Type: application/json")
    };
    for (route, length) in [("line", (1 << 20) + 1), ("read", (16 << 20) + 1)] {
        assert_eq!(
            server.exchange(&format!("{}\nContent-Length: {length}", head(route)), b"").0,
            413
        );
    }
    let chunk = format!("100001\r\n{}", " ".repeat(0x10_0001));
    assert_eq!(
        server.exchange(&(head("line") + "\nTransfer-Encoding: chunked"), chunk.as_bytes()).0,
        413
    );
    assert_eq!(server.post("line", "[".repeat(100_000)).0 / 100, 4);
    let (status, answer) = server.post("line", json!({ "start": "8", "moves": ["f5", "a1"] }));
    assert!(status == 422 && answer.ends_with("a1 flips no disc for White"), "{answer}");

    let mut tab = server.tab();
    tab.send(json!({ "id": 1, "job": { "kind": "values", "position": "XO", "deep": false } }));
    assert!(tab.hear()["error"].is_string());
    let long = json!({ "id": 2, "padding": "-".repeat(300_000) }).to_string();
    assert!(tab.0.send(long.into()).and_then(|()| tab.0.read()).is_err());
}

#[test]
fn no_request_names_a_file_or_a_command() {
    let scratch = Scratch::new();
    scratch.write("game.txt", "f5d6");
    scratch.output("match random greedy --games 2 --size 4 --out results");
    let server = Server::start(&scratch, &[]);
    for path in ["/game.txt", "/../game.txt", "/%2e%2e/game.txt", "/results/games.jsonl"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(server.post("read", "game.txt").0, 422);
    for event in [json!("results"), json!(0)] {
        assert_eq!(server.post("event", json!({ "event": event, "players": [] })).0, 422);
    }
    let (mut tab, position) = (server.tab(), Position::start(Size::MIN).to_string());
    tab.send(json!({ "id": 1, "job": { "kind": "reply", "position": position, "level": "gtp:touch ran" } }));
    assert!(tab.0.read().is_err() && !scratch.0.path().join("ran").exists());
}

#[test]
fn twenty_tabs_all_get_values_within_the_memory_and_leaving_stops_them() {
    let server = Server::start(&Scratch::new(), &["--hash", "64"]);
    let mut tabs: Vec<Tab> = (0..20).map(|_| server.tab()).collect();
    for tab in &mut tabs {
        tab.analyse(1);
        assert_eq!(tab.hear()["news"]["moves"].as_array().unwrap().len(), 4);
    }
    for tab in &mut tabs {
        while tab.hear()["news"]["depth"].as_u64() < Some(8) {}
    }
    assert_eq!((server.searches(), server.get("/").0), (20, 200));
    if let Ok(status) = fs::read_to_string(format!("/proc/{}/status", server.process.id())) {
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
        // The limit that docs/web.md states.
        assert!(kilobytes < (64 + 512) << 10, "{kilobytes} kB");
    }

    tabs[0].send(json!({ "id": 1 }));
    eventually(|| server.searches() == 19);
    drop(tabs);
    eventually(|| server.searches() == 0);
}

#[test]
fn a_swiss_tournament_has_the_standings_that_its_host_wrote() {
    let scratch = Scratch::new();
    scratch.write("swiss.toml", "system = 'swiss'\nrounds = 3\nsize = 6\nplayers = ['a=random', 'b=random', 'c=random', 'greedy', 'minimax']");
    scratch.output("tournament swiss.toml --out swiss");
    let server = Server::start(&scratch, &["swiss"]);
    let ask = |seen: &Value| {
        json_of(server.post("event", json!({ "event": 0, "players": [], "seen": seen })))
    };
    let (survey, written) = (ask(&Value::Null), scratch.read("swiss/standings.json"));
    assert_eq!(survey["rows"], serde_json::from_str::<Value>(&written).unwrap()["standings"]);
    assert_eq!(ask(&survey["stamp"]), Value::Null);
    // A run holds this lock.
    let games =
        fs::File::open(scratch.0.path().join("swiss").join(outflank_host::folder::LOCKED)).unwrap();
    games.lock().unwrap();
    assert_eq!([&survey["running"], &ask(&survey["stamp"])["running"]], [false, true]);

    // As the host leaves it in the middle of writing the second game.
    let games = scratch.read("swiss/games.jsonl");
    scratch.write("swiss/games.jsonl", &games[..games.find('\n').unwrap() + 20]);
    assert_eq!(ask(&survey["stamp"])["played"], 1);
}

/// The tests are in crates/web/browser.
#[test]
fn the_page_works_in_chromium() {
    let (Some(chromium), Some(node), Some(_)) = (tool("chromium"), tool("node"), tool("npm"))
    else {
        return;
    };
    let mut install = Command::new(path("../web/browser/install"));
    let mut test = Command::new(node);
    test.args(["--test", "--test-reporter=spec", "--test-concurrency=1", "browser/"]);
    test.env("OUTFLANK", BINARY).env("CHROMIUM", chromium);
    for command in [&mut install, &mut test] {
        let run = command.current_dir(path("../web")).output().unwrap();
        let [out, err] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(run.status.success(), "{out}{err}");
    }
}
