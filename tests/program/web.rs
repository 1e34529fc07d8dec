//! `menagerie web` as a server. The page itself is tested in `tests/browser/`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use crate::driver::{Engine, PROGRAM, run};

struct Server {
    _program: Engine,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut program = Engine::spawn(
            Command::new(PROGRAM).args(["web", "courier", "--port", "0", "--no-open"]).stderr(Stdio::null()),
        );
        let address = program.until("").remove(0);
        let host = address.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/?game=courier")).unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Self { host: host.to_owned(), _program: program }
    }

    /// The status and the whole response.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n")
            .unwrap();
        stream.write_all(body).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response.split(' ').nth(1).unwrap().parse().unwrap(), response)
    }

    fn ask(&self, request: &str, body: &[u8]) -> (u16, String) {
        self.send(request, &format!("Host: {}", self.host), body)
    }
}

#[test]
fn it_serves_its_own_page_and_no_file() {
    let server = Server::start();
    let (status, page) = server.ask("GET /?game=courier", b"");
    assert!(status == 200 && page.contains("<title>Menagerie") && page.contains("default-src 'self'"), "{page}");
    for path in ["/Cargo.toml", "/../Cargo.toml", "/scripts/../../Cargo.toml", "/web/index.html"] {
        assert_eq!(server.ask(&format!("GET {path}"), b"").0, 404, "{path}");
    }
    assert_eq!(server.ask("GET /api/catalogue", b"").0, 405);
}

#[test]
fn it_refuses_other_host_names_and_origins() {
    let server = Server::start();
    let (own, local) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    let cases = [
        (format!("Host: {own}\r\nOrigin: http://{own}"), 200),
        (format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        (format!("Host: {}", own.replace("127.0.0.1", "board.example")), 403),
        (format!("Host: {}", own.replace("127.0.0.1", "localhost.example")), 403),
        (format!("Host: {own}\r\nOrigin: http://board.example"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.send("POST /api/running", &headers, b"").0, status, "{headers}");
    }
}

#[test]
fn it_refuses_a_request_that_is_too_large_and_goes_on() {
    let server = Server::start();
    let (status, response) = server.ask("POST /api/read-pgn", &vec![b'\n'; 17 << 20]);
    assert!(status == 413 && response.ends_with("limit of 16 MB"), "{response}");
    let (status, response) =
        server.ask("POST /api/read-pgn", b"[Variant \"congo\"]\r\n[White \"Zo\xeb\"]\r\n\r\n1. c2c3 *\r\n");
    assert!(status == 200 && response.contains(r#"["White","Zoë"]"#), "{response}");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start();
    let port = server.host.rsplit_once(':').unwrap().1;
    let second = run(&["web", "--port", port, "--no-open"], "");
    assert_eq!((second.status, second.stdout.as_str()), (Some(2), ""));
    assert!(second.stderr.contains(&format!("port {port} is taken")), "{}", second.stderr);
}
