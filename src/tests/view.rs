//! `view` as a server, and the page as a file. `browser` has the tests that open them.

use std::{
    io::{BufRead, BufReader, Cursor, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use crate::support::{PROJECT, Scratch};

struct Viewer {
    child: Child,
    host: String,
}

impl Viewer {
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        let mut command = scratch.command(&format!("view --no-open {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').into() }
    }

    /// The status and the body.
    fn ask(&self, request: &str, host: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&reply[9..12]).parse().unwrap(), reply.split_off(body))
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn members(zip: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let member = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((String::from_utf8_lossy(file.name_raw()).into_owned(), bytes))
    };
    (0..).map_while(member).collect()
}

fn packed_in(page: &[u8]) -> Vec<(String, Vec<u8>)> {
    let page = String::from_utf8_lossy(page);
    let data =
        page.split("<script id=\"route-data\"").nth(1).unwrap().split(['>', '<']).nth(1).unwrap();
    members(BASE64.decode(data).unwrap())
}

/// A route whose list names one file beside it and one outside its folder.
fn route_among_secrets() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("r/trasa.dat", b"'s 0 0 0 900 1 0 // s\x88up </script>\n's 9000 0 0 900 1 1\n");
    scratch.write("r/tekstury.dat", "0 tree.bmp\n1 ..\\secret.bmp\n");
    for name in ["r/tree.bmp", "r/private.bmp", "secret.bmp"] {
        scratch.write(name, name);
    }
    scratch
}

#[test]
fn only_the_page_and_the_listed_files_are_served_and_only_to_its_own_address() {
    let scratch = route_among_secrets();
    let viewer = Viewer::start(&scratch, "r");
    let (host, port) = (&viewer.host, viewer.host.strip_prefix("127.0.0.1:").unwrap());
    assert!(viewer.ask("GET /", host).1.starts_with(b"<!DOCTYPE html>"));
    let (status, zip) = viewer.ask("GET /route", &format!("localhost:{port}"));
    let names: Vec<String> = members(zip).into_iter().map(|(name, _)| name).collect();
    assert_eq!(status, 200);
    assert_eq!(names, ["setup.json", "route/trasa.dat", "route/tekstury.dat", "route/tree.bmp"]);

    for foreign in
        ["example.org", &format!("example.org:{port}"), "127.0.0.1", "localhost.example.org", ""]
    {
        assert_eq!(
            ["GET /", "GET /route"].map(|it| viewer.ask(it, foreign).0),
            [403; 2],
            "{foreign}"
        );
    }
    for path in ["/private.bmp", "/../secret.bmp", "/route/../../secret.bmp", "/%2e%2e/secret.bmp"]
    {
        assert_eq!(viewer.ask(&format!("GET {path}"), host).0, 404, "{path}");
    }
    assert_eq!(viewer.ask("PUT /route", host).0, 405);
    assert_eq!(scratch.list("r"), ["private.bmp", "tekstury.dat", "trasa.dat", "tree.bmp"]);
}

#[test]
fn what_view_cannot_start_with_is_named() {
    let scratch = route_among_secrets();
    scratch.write("bad.run", "0s power 9");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, code, words) in [
        (&*format!("r --port {port}"), 2, &*format!("port {port}: another program is using it")),
        ("absent", 2, "cannot read absent"),
        ("secret.bmp", 1, "has no record that can be read"),
        ("r --at 9km", 2, "is off the route"),
        ("r --run bad.run", 2, "bad.run:1"),
    ] {
        scratch.fails(&format!("view --no-open {arguments}"), code, words);
    }
}

#[test]
fn a_page_holds_the_routes_own_bytes_and_nothing_of_where_it_lay() {
    let scratch = route_among_secrets();
    scratch.write("r/s80.dat", "'s 0 0 0 900 1 7\n'z_d 0 0 0 3 5 0 0 128\n");
    scratch.write("r/s80_text.dat", "7 absent.bmp\n8 absent.bmp\n8 tree.bmp\n");
    scratch.write("r/s80_rival.dat", "7 tree.bmp\n");
    scratch.write("r/dzwieki.dat", b"\xff\xfe1\0 \0a\0");
    let folder = scratch.path("r");
    let above = folder.parent().unwrap().file_name().unwrap().to_str().unwrap();
    for name in ["trasa.dat", "s80.dat"] {
        let page = scratch
            .ok(&format!("convert {} --format html -o -", folder.join(name).display()))
            .bytes;
        let packed = packed_in(&page);
        assert_eq!(packed[1], ("route/trasa.dat".into(), scratch.read(format!("r/{name}"))));
        for text in [&page, &packed[0].1].map(|bytes| String::from_utf8_lossy(bytes)) {
            assert!(!text.contains(above), "{:.2000}", text);
        }
    }
}

#[test]
fn a_page_and_a_zip_pack_only_what_is_used_and_count_what_is_borrowed() {
    let scratch = Scratch::with_demo();
    scratch.write("addon/trasa.dat", "'s 0 900 0 900 1 0\n's 0 900 0 1900 1 1\n");
    scratch.write("addon/szyny.bmp", scratch.read("demo/trawa.bmp"));
    let page = scratch.ok("convert addon --assets demo --format html -o -");
    let names: Vec<_> = packed_in(&page.bytes).into_iter().skip(2).map(|(name, _)| name).collect();
    let expected = ["tekstury.dat", "dzwieki.dat", "tor.bmp", "szyny.bmp", "obloczki.bmp"];
    assert_eq!(names, expected.map(|name| format!("route/{name}")));
    for said in [page.stderr, scratch.ok("convert addon --assets demo -o a.zip").stderr] {
        assert!(said.contains("4 files from --assets"), "{said}");
    }
    assert!(!scratch.ok("convert demo --assets addon -o a.html").stderr.contains("--assets"));
}

#[test]
fn a_plan_with_no_name_is_titled_by_its_own_file_and_folder() {
    let scratch = Scratch::new();
    scratch.write("lines/north/line.toml", "[[line]]\nstraight_m = 500");
    let page = scratch.ok("convert lines/north --format html -o -").stdout;
    assert!(page.contains("<title>north/line.toml</title>"));
    let map = scratch.ok("render lines/north/line.toml --map -o -").stdout;
    assert!(map.contains("<title>Map of north/line.toml</title>"));
}

#[test]
fn the_demos_page_is_under_two_and_a_half_megabytes() {
    let page = Scratch::with_demo().ok("convert demo --format html -o -").bytes;
    assert!(page.len() < 2_500_000 && packed_in(&page).len() > 50);
}

#[test]
#[ignore = "needs Node.js, Playwright and Chromium"]
fn the_page_works_in_a_browser() {
    let tests = std::fs::read_dir(Path::new(PROJECT).join("src/tests/browser")).unwrap();
    let tests = tests
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.to_string_lossy().ends_with(".test.js"));
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(tests);
    assert!(node.env("MECHANIK", env!("CARGO_BIN_EXE_mechanik")).status().unwrap().success());
}
