//! `leiserchess serve` and `match --serve`, through plain HTTP. The page itself is tested in a
//! browser, by `web/checks`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use crate::harness::*;

struct Server {
    _program: KillOnDrop,
    host: String,
    token: String,
}

impl Server {
    /// Runs the program in `folder`, which is also its data folder.
    fn start(folder: &Folder, line: &str) -> Self {
        let mut run = folder.program(&format!("{line} --no-open"));
        run.command.env("XDG_DATA_HOME", folder.path(""));
        let (mut program, mut address) = (KillOnDrop(run.spawn()), String::new());
        BufReader::new(program.0.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let parts = address.trim_end().strip_prefix("http://").and_then(|it| it.split_once('/'));
        let (host, token) = parts.unwrap();
        Self { _program: program, host: host.into(), token: token.trim_end_matches('/').into() }
    }

    /// The status and the whole text of the answer. In `head`, `HOST` and `TOKEN` are the server's.
    fn exchange(&self, head: &str, body: &str) -> (u16, String) {
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        // The server may close the connection before it has read all of a request that it refuses.
        let length = body.len();
        let request = format!("{head}\nConnection: close\nContent-Length: {length}\n\n");
        let _ = stream.write_all((request.replace('\n', "\r\n") + body).as_bytes());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn post(&self, body: &str) -> (u16, String) {
        self.exchange("POST /TOKEN/action HTTP/1.1\nHost: HOST\nOrigin: http://HOST", body)
    }

    #[track_caller]
    fn act(&self, action: Value) -> Value {
        json_in(self.post(&action.to_string()))
    }

    /// Follows the state until `is_ready` accepts it.
    fn state_when(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        let (started, mut version) = (Instant::now(), json!(0));
        loop {
            let head = format!("GET /TOKEN/state?after={version} HTTP/1.1\nHost: HOST");
            let mut news = json_in(self.exchange(&head, ""));
            if is_ready(&news["state"]) {
                return news["state"].take();
            }
            assert!(started.elapsed() < TIMEOUT, "{news}");
            version = news["version"].take();
        }
    }
}

#[track_caller]
fn json_in((status, answer): (u16, String)) -> Value {
    assert_eq!(status, 200, "{answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn a_request_needs_the_token_and_this_servers_host_and_origin() {
    let folder = Folder::new();
    let [server, other] = [0, 1].map(|_| Server::start(&folder, "serve --port 0"));
    assert!(server.host.starts_with("127.0.0.1:") && server.token != other.token);
    let others_token = format!("GET /{}/ HTTP/1.1\nHost: HOST", other.token);
    for (head, status, words) in [
        ("GET /TOKEN/ HTTP/1.1\nHost: HOST", 200, "<title>Leiserchess"),
        ("GET / HTTP/1.1\nHost: HOST", 403, "token"),
        ("GET /main.js HTTP/1.1\nHost: HOST", 403, "token"),
        (&others_token, 403, "token"),
        ("GET /TOKEN/ HTTP/1.1\nHost: elsewhere.test", 403, "Host"),
        ("GET /TOKEN/ HTTP/1.0", 403, "Host"),
        ("GET /TOKEN/state HTTP/1.1\nHost: HOST\nOrigin: http://elsewhere.test", 403, "Origin"),
        ("POST /TOKEN/action HTTP/1.1\nHost: HOST\nOrigin: null", 403, "Origin"),
        ("GET /TOKEN/../games.pgn HTTP/1.1\nHost: HOST", 404, "no such page"),
        ("GET /TOKEN/action HTTP/1.1\nHost: HOST", 405, "does not take GET"),
    ] {
        let (found, answer) = server.exchange(head, "");
        assert_eq!(found, status, "{head}");
        assert_contains(&answer, &["content-security-policy: default-src 'none'", words]);
    }
}

#[test]
fn a_bad_request_is_explained_and_changes_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, "serve games.pgn --port 0");
    for (body, status, words) in [
        ("{", 400, "not an action"),
        (r#"{"new_game": {"cmd": "sh"}}"#, 400, "unknown field `cmd`"),
        (&" ".repeat((4 << 20) + 1), 413, "larger than 4 MiB"),
        (r#"{"command": {"save": "other.pgn"}}"#, 422, "Only the command line"),
        (r#"{"command": {"move": "d3d5"}}"#, 422, "d3d5 is illegal"),
        (r#"{"command": {"workers": 100000}}"#, 422, "at most"),
        (r#"{"new_game": {"edition": "1999"}}"#, 422, "1999"),
        (r#"{"new_game": {"against_guest": true}}"#, 422, "no --engine"),
        (r#"{"resume": 7}"#, 422, "no game 7"),
        (r#"{"import": "1. d3d5"}"#, 422, "d3d5"),
    ] {
        let (found, answer) = server.post(body);
        assert_eq!(found, status, "{answer}");
        assert_contains(&answer, &[words]);
    }
    let long_head = format!("GET /TOKEN/ HTTP/1.1\nHost: HOST\nCookie: {}", "x".repeat(70_000));
    assert_eq!(server.exchange(&long_head, "").0, 431);
    assert_fields(&server.state_when(|_| true)["view"], json!({ "fen": START, "plies": 0 }));
}

#[test]
fn a_file_without_games_and_a_busy_port_are_refused() {
    let folder = Folder::new();
    folder.write("notes.txt", "Buy milk.");
    folder.program("serve notes.txt --port 0 --no-open").refuses("holds no game record");
    folder.program("match --engine --engine --port 0").refuses("--serve");
    let server = Server::start(&folder, "serve games.pgn --port 0");
    let port = server.host.split_once(':').unwrap().1;
    let [_, error] = folder.program(&format!("serve games.pgn --port {port} --no-open")).exits(1);
    assert_contains(&error, &["cannot listen on port", port]);
}

#[test]
fn a_restart_comes_back_to_the_open_game_even_if_it_is_not_the_last() {
    let folder = Folder::new();
    let server = Server::start(&folder, "serve --port 0");
    for first_move in ["d3d4", "h3g3"] {
        server.act(json!({ "new_game": { "humans": "both" } }));
        server.act(json!({ "command": { "move": first_move } }));
    }
    server.act(json!({ "resume": 2 }));
    drop(server);
    let state = Server::start(&folder, "serve --port 0").state_when(|_| true);
    assert_eq!(state["view"]["last_move"]["move"], "d3d4");
    assert_contains(&folder.read("leiserchess/games.pgn"), &["1. d3d4", "1. h3g3"]);
}

#[test]
fn a_record_cannot_make_the_server_open_a_file() {
    let folder = Folder::new();
    let tags = "[WhiteType \"human\"]\n[BlackType \"program\"]\n[Option_evaluation \"missing\"]";
    folder.write("games.pgn", format!("{tags}\n\n*\n"));
    let server = Server::start(&folder, "serve games.pgn --port 0");
    // An attempt to read it would be answered with a warning.
    assert_eq!(server.act(json!({ "resume": 1 })), json!({ "done": "" }));
}

#[test]
fn the_users_engine_plays_and_its_crash_leaves_the_game_whole() {
    let folder = Folder::new();
    // It is our own engine, except that it dies at its first search.
    let filter = r#"case $line in go*) [ -e died ] || { : >died; exit; } ;; esac; echo "$line""#;
    folder.write("engine.sh", format!("while read -r line; do {filter}; done | '{PROGRAM}'"));
    let line = "serve games.pgn --port 0 --engine name=mine cmd=sh arg=engine.sh depth=1";
    let server = Server::start(&folder, line);
    server.act(json!({ "command": { "move": "d3d4" } }));
    let state = server.state_when(|state| state["fault"].is_string());
    assert_contains(state["fault"].as_str().unwrap(), &["mine crashes"]);

    server.act(json!("proceed"));
    server.state_when(|state| state["view"]["plies"] == 2);
    let record = &records(&folder.read("games.pgn"))[0];
    assert_eq!((record.tag("Black"), record.game().moves().len()), (Some("mine"), 2));
}

#[test]
fn the_users_engine_reviews_and_analyses_until_it_is_switched_off() {
    let folder = Folder::new();
    let filter = r#"case $line in go*) [ -e asked ] || { : >asked; exit; }; echo "$line" >>asked;; esac; echo "$line""#;
    folder.write("engine.sh", format!("while read -r line; do {filter}; done | '{PROGRAM}'"));
    folder.write("games.pgn", "1. d3d4 a4R *\n");
    let line = "serve games.pgn --port 0 --engine name=mine cmd=sh arg=engine.sh depth=2";
    let server = Server::start(&folder, line);
    server.act(json!({ "open": { "shelf": "saved", "number": 1, "purpose": "review" } }));
    server
        .state_when(|state| state["fault"].as_str().is_some_and(|it| it.contains("mine crashes")));
    server.act(json!("proceed"));
    let is_judged = |state: &Value| state["view"]["moves"][1]["chance"].is_number();
    server.state_when(is_judged);
    let asked = folder.read("asked");
    assert_contains(&asked, &["go depth 2"]);

    server.act(json!({ "command": { "go_to": 1 } }));
    server.act(json!({ "consult": { "guest": false, "purpose": "review" } }));
    let is_ours = |state: &Value| state["offer"]["consults_guest"] == false;
    let state = server.state_when(|state| is_ours(state) && is_judged(state));
    assert_eq!((&state["view"]["plies"], folder.read("asked")), (&json!(1), asked.clone()));

    server.act(json!({ "consult": { "guest": true, "purpose": "analyse" } }));
    server.state_when(|state| state["view"]["activity"]["lines"][0].is_object());
    assert_ne!(folder.read("asked"), asked);
}

#[test]
fn a_match_is_shown_and_its_file_is_never_changed() {
    let folder = Folder::new();
    let line = "match --engine --engine --depth 1 --games 2 --pgn match.pgn --serve --port 0";
    // The second run only resumes the first.
    for _ in 0..2 {
        let server = Server::start(&folder, line);
        let state = server.state_when(|state| state["match"]["results"]["finished"] == true);
        assert_eq!(state["match"]["recent"].as_array().unwrap().len(), 2);
    }
    let (before, server) =
        (folder.read("match.pgn"), Server::start(&folder, "serve match.pgn --port 0"));
    assert_eq!(server.act(json!("list"))[0]["games"].as_array().unwrap().len(), 2);
    server.act(json!({ "open": { "shelf": "reference", "number": 2, "purpose": "analyse" } }));
    server.act(json!({ "command": { "comment": "A quiet start." } }));
    assert_eq!(folder.read("match.pgn"), before);
    assert_contains(&folder.read("leiserchess/games.pgn"), &["{A quiet start.}"]);
}
