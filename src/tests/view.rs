//! `view` as a server, and the page as a file. `browser` has the tests that open them.

use std::{
    io::{BufRead, BufReader, Cursor, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use crate::support::{PROJECT, Scratch};

struct Viewer {
    child: Child,
    host: String,
}

impl Viewer {
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        Self::of(scratch.command(&format!("view --no-open {arguments}")))
    }

    fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').into() }
    }

    /// The status and the body.
    fn ask(&self, request: &str, host: &str) -> (u16, Vec<u8>) {
        let (head, body) = reply(self.send(request, host));
        (head[9..12].parse().unwrap(), body)
    }

    fn send(&self, request: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        stream
    }

    /// Waits for a state of the route after this one, as the page does. Gives its version and files.
    fn route_after(&self, version: &str) -> (String, Vec<(String, Vec<u8>)>) {
        let (head, zip) = reply(self.send(&format!("GET /route?after={version}"), &self.host));
        let version = head.lines().find_map(|line| line.strip_prefix("Route-Version: "));
        (version.unwrap_or_else(|| panic!("{head}")).into(), members(zip))
    }
}

/// The head and the body.
fn reply(mut stream: TcpStream) -> (String, Vec<u8>) {
    let mut reply = Vec::new();
    // Only so that a request that is never answered fails the test.
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.read_to_end(&mut reply).unwrap();
    let body = reply.split_off(reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(reply).unwrap(), body)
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
fn every_one_of_many_connections_at_once_is_answered() {
    let scratch = route_among_secrets();
    let viewer = Viewer::start(&scratch, "r");
    let (version, _) = viewer.route_after("");
    let poll = || viewer.send(&format!("GET /route?after={version}"), &viewer.host);
    let polls = [(); 6].map(|()| poll());
    for _ in 0..25 {
        for stream in [(); 6].map(|()| viewer.send("HEAD /", &viewer.host)) {
            let (head, body) = reply(stream);
            assert!(head.starts_with("HTTP/1.1 200") && body.is_empty(), "{head}");
        }
    }
    assert_eq!(viewer.ask("no request at all", &viewer.host).0, 400);
    scratch.write("r/tree.bmp", "another");
    polls.into_iter().for_each(|poll| assert!(reply(poll).0.starts_with("HTTP/1.1 200")));
}

#[test]
#[cfg(unix)]
fn idle_connections_give_way_and_saves_still_show() {
    for (handles, idle) in [(256, 220), (40, 60)] {
        let scratch = route_among_secrets();
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -n {handles}; exec \"$0\" view --no-open \"$1\"")]);
        command.arg(env!("CARGO_BIN_EXE_mechanik")).arg(scratch.path("r"));
        let viewer = Viewer::of(command);
        let idle = Vec::from_iter((0..idle).map(|_| TcpStream::connect(&viewer.host).unwrap()));
        let (version, _) = viewer.route_after("");
        // With fewer handles than the server's own bound, none is left to read a file with.
        if handles > idle.len() {
            scratch.write("saving", "another");
            std::fs::rename(scratch.path("saving"), scratch.path("r/tree.bmp")).unwrap();
            assert_eq!(viewer.route_after(&version).1[3].1, b"another");
        }
    }
}

#[test]
fn a_page_of_an_earlier_server_is_refused_by_one_with_no_route() {
    let viewer = Viewer::start(&Scratch::new(), "");
    assert_eq!(viewer.ask("GET /route?after=7", &viewer.host).0, 404);
}

#[test]
fn a_plan_or_a_route_that_begins_with_a_typo_is_served_and_followed() {
    for (name, typo, mended) in [
        ("line.toml", "[[line]]\nstraigt_m = 500", "[[line]]\nstraight_m = 500"),
        ("line.toml", "[[line]\nstraight_m = 500", "[[line]]\nstraight_m = 500"),
        ("trasa.dat", "'s 90000 0 0 9oo 1 0", "'s 90000 0 0 900 1 0"),
    ] {
        let scratch = Scratch::new();
        scratch.write(format!("r/{name}"), typo);
        let viewer = Viewer::start(&scratch, "r --at 300");
        let setup = |files: &[(String, Vec<u8>)]| -> serde_json::Value {
            serde_json::from_slice(&files[0].1).unwrap()
        };
        let (version, files) = viewer.route_after("");
        assert!(!setup(&files)["problem"].is_null(), "{typo}");
        assert!(setup(&files)["findings"].to_string().contains(name), "{typo}");
        scratch.write("saving", mended);
        std::fs::rename(scratch.path("saving"), scratch.path(format!("r/{name}"))).unwrap();
        let (_, files) = viewer.route_after(&version);
        assert!(setup(&files)["problem"].is_null() && setup(&files)["at_m"] == 300.0, "{typo}");
        assert_eq!(files[1].0, "route/trasa.dat");
    }
}

#[test]
fn a_plans_picture_is_followed_however_deep_it_lies_and_before_it_is_there() {
    let scratch = Scratch::with_demo();
    let plan = "[textures]\ngrass = 'a/b/c/d/photo.bmp'\n[[line]]\nstraight_m = 500";
    scratch.write("r/line.toml", plan);
    scratch.write("r/a/b/c/d/other.txt", "");
    let viewer = Viewer::start(&scratch, "r");
    let mut states = vec![viewer.route_after("")];
    for picture in ["demo/orka.bmp", "demo/peron.bmp"] {
        std::fs::rename(scratch.path(picture), scratch.path("r/a/b/c/d/photo.bmp")).unwrap();
        states.push(viewer.route_after(&states.last().unwrap().0));
    }
    let [missing, first, second] = [0, 1, 2].map(|index| &states[index].1);
    assert_eq!(Vec::from_iter(missing.iter().map(|it| &it.0)), ["setup.json", "plan/line.toml"]);
    assert!(first.len() > 3 && first[1..] != second[1..]);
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
fn the_demos_page_is_under_three_and_a_half_megabytes() {
    let page = Scratch::with_demo().ok("convert demo --format html -o -").bytes;
    assert!(page.len() < 3_500_000 && packed_in(&page).len() > 50);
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
