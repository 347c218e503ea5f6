//! `play`, spoken to over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::support::Scratch;

struct Server {
    child: Child,
    address: String,
    _folder: Scratch,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let folder = Scratch::new();
        let mut command = folder.command(&[&["play", "--no-open"], flags].concat());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line
            .split_once("http://")
            .unwrap()
            .1
            .trim()
            .trim_end_matches('/')
            .to_owned();
        Self {
            child,
            address,
            _folder: folder,
        }
    }

    /// The status and the whole response. `{}` in the headers stands for the server's address.
    fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = headers.replace("{}", &self.address);
        let head = format!(
            "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        stream.write_all((head + body).as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn call(&self, body: &str) -> (u16, String) {
        self.send("POST /api/v1", "Host: {}\r\nOrigin: http://{}", body)
    }
}

impl Server {
    /// Sends a request's head and so much of its body, and leaves the connection open.
    fn begin(&self, length: usize, sent: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head = "POST /api/v1 HTTP/1.1\r\nHost: localhost\r\nConnection: close";
        write!(stream, "{head}\r\nContent-Length: {length}\r\n\r\n").unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    }
}

/// All that still comes on a connection, however it ends.
fn rest(mut stream: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    bytes
}

fn game(color: &str, tokens: usize) -> String {
    let board = format!(
        r#"{{"colors":["{color}"],"boxes":[{:?}]}}"#,
        vec![1; tokens]
    );
    format!(r#"{{"board":{board},"rules":"classic","moves":[]}}"#)
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn serves_the_embedded_page_and_nothing_else() {
    let server = Server::start(&["--port", "0"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let (status, page) = server.send("GET /", "Host: {}", "");
    assert_eq!(status, 200);
    assert!(
        page.contains("content-security-policy: default-src 'none'; script-src 'self';"),
        "{page}"
    );
    assert!(
        server
            .send("GET /js/main.js", "Host: {}", "")
            .1
            .contains("content-type: text/javascript")
    );
    for path in [
        "/../playwright.config.js",
        "/%2e%2e/playwright.config.js",
        "/tsconfig.json",
        "/api/v2",
    ] {
        assert_eq!(
            server.send(&format!("GET {path}"), "Host: {}", "").0,
            404,
            "{path}"
        );
    }
    assert_eq!(server.send("GET /api/v1", "Host: {}", "").0, 405);
}

#[test]
fn refuses_other_hosts_and_origins() {
    let server = Server::start(&["--port", "0", "--allow-host", "lab.example"]);
    for (headers, status) in [
        ("Host: localhost:1", 200),
        ("Host: lab.example\r\nOrigin: https://lab.example", 200),
        ("Host: other.example", 403),
        ("Accept: */*", 403),
        ("Host: {}\r\nOrigin: http://other.example", 403),
        ("Host: {}\r\nOrigin: http://127.0.0.1:1", 403),
        ("Host: {}\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.send("GET /", headers, "").0, status, "{headers}");
    }
}

#[test]
fn bad_requests_get_an_error_and_harm_nothing() {
    let server = Server::start(&["--port", "0"]);
    for (body, status, phrase) in [
        ("{", 400, "bad request"),
        (&"[".repeat(100_000), 400, "bad request"),
        (
            r#"{"op":"nothing"}"#,
            400,
            "there is no operation `nothing`",
        ),
        (
            r#"{"op":"tokens.position","args":7}"#,
            400,
            "bad arguments to tokens.position",
        ),
        (&" ".repeat((2 << 20) + 1), 413, "limited to 2 MiB"),
        (r#"{"op":"tokens.course"}"#, 200, r#"{"ok":"#),
    ] {
        let response = server.call(body);
        assert!(
            response.0 == status && response.1.contains(phrase),
            "{response:?}"
        );
    }
}

#[test]
fn the_oldest_unread_replies_make_way() {
    let server = Server::start(&["--port", "0"]);
    let game = game(&"n".repeat(15_000), 1_000);
    let export = format!(r#"{{"op":"tokens.export","args":{{"to":"formula","game":{game}}}}}"#);
    // Five replies of 15 MB are past the total.
    let unread = [(); 5].map(|()| {
        let stream = server.begin(export.len(), &export);
        stream.peek(&mut [0]).unwrap();
        stream
    });
    let whole = unread.map(|stream| rest(stream).ends_with(b"\"}"));
    assert_eq!(whole, [false, true, true, true, true]);
}

#[test]
#[cfg(target_os = "linux")] // Elsewhere a process may have too few open files.
fn stalled_uploads_make_way_for_a_move() {
    let position = format!(r#"{{"op":"tokens.position","args":{}}}"#, game("a", 30_000));
    // Once by their bytes, once by their number. Those that merely time out are told so.
    for (count, sent) in [(40, (2 << 20) - 1), (900, 1)] {
        let server = Server::start(&["--port", "0"]);
        let start = " ".repeat(sent);
        let mut stalled = Vec::from_iter((0..count).map(|_| server.begin(2 << 20, &start)));
        assert_eq!(server.call(&position).0, 200);
        assert_eq!(rest(stalled.swap_remove(0)), b"", "{count}");
    }
}

#[test]
fn a_busy_default_port_gives_way_but_a_chosen_one_is_an_error() {
    let first = Server::start(&[]);
    assert_ne!(Server::start(&[]).address, first.address);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Scratch::new()
        .run(&["play", "--no-open", "--port", &port])
        .says(2, "cannot listen on 127.0.0.1");
}
