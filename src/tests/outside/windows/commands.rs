//! Each subcommand must do under Wine what it does here.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{Cursor, Read, Write},
    net::TcpStream,
    path::{Path, PathBuf},
};

use super::Windows;
use crate::support::{Output, Scratch};

/// They run in this order, in a folder that begins with `demo` and [`INPUTS`]. Each must exit 0. One
/// that ends in `< FILE` gets that file as its standard input.
const COMMANDS: &[&str] = &[
    "new Łódź",
    "straight --length 300 --append Łódź",
    "curve --radius 600 --angle 20 --append Łódź",
    "repeat tree.txt --every 50 --count 3 --at 200 --append Łódź",
    "join Łódź demo -o whole",
    "new Świnoujście --plan",
    "build Świnoujście -o built",
    "import line.kml -o Łeba",
    "cut demo --from 1km --until 1.5km -o module",
    "texture demo/dab.bmp --add Łódź",
    "lsp < editor.txt",
    "parse demo",
    "parse - --format json < typo.dat",
    "validate typo.dat --fix",
    "validate Łódź whole",
    "explain back-face",
    "sequence demo --format csv",
    "diff demo demo/trasa.dat -o changes.html",
    "catalog demo Łódź",
    "convert demo -o demo.json",
    "convert demo.json -o copy --assets demo --format dat",
    "convert Łódź -o żółw.gltf",
    "convert Łódź -o page.html",
    "convert Łódź --format openbve -o obve",
    "render demo --at 2.38km --size 320x180 -o -",
    "render demo --map -o map.svg",
    "replay demo --until 600 --trace trace.csv --record a.run --report run.html",
    "replay demo --until 50 --video run.gif --size 64x36 --speedup 20",
    "replay demo --until 50 --video frames --size 64x36 --speedup 100",
    "completions powershell",
    "help replay",
];
const INPUTS: &[(&str, &str)] = &[
    ("typo.dat", "'z_shp 0 0 0 7\r\n"),
    ("line.kml", "<kml><LineString><coordinates>20,50 20.01,50</coordinates></LineString></kml>"),
    ("tree.txt", "'s 0 900 0 0 1 1\r\n"),
    (
        "editor.txt",
        "Content-Length: 75\r\n\r\n{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}}\
     Content-Length: 52\r\n\r\n{\"jsonrpc\":\"2.0\",\"method\":\"initialized\",\"params\":{}}\
     Content-Length: 44\r\n\r\n{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"shutdown\"}\
     Content-Length: 33\r\n\r\n{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}",
    ),
];
/// These do not end by themselves, and have tests of their own.
const SERVERS: &[&str] = &["view"];

fn folder() -> Scratch {
    let folder = Scratch::with_demo();
    INPUTS.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

fn files(root: &Path, folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(files(root, &path));
        } else {
            all.insert(path.strip_prefix(root).unwrap().into(), fs::read(&path).unwrap());
        }
    }
    all
}

/// This one needs no Wine, so that a new subcommand is noticed at once.
#[test]
fn every_subcommand_is_tried_under_wine() {
    let help = Scratch::new().ok("--help").stdout;
    let listing = help.split_once("Usage:").unwrap().1.split_once("Options:\n").unwrap().0;
    // A description that is wrapped goes on further to the right.
    let names = listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let listed: BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
    let tried = COMMANDS.iter().chain(SERVERS).filter_map(|command| command.split(' ').next());
    assert_eq!(listed, tried.collect());
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn each_command_prints_and_writes_what_it_does_here() {
    let (here, windows) = (folder(), Windows::at(folder()));
    for line in COMMANDS {
        let (arguments, input) = line.split_once(" < ").unzip();
        let arguments = arguments.unwrap_or(line);
        let commands = [
            (here.command(arguments), &here),
            (windows.command(&format!("mechanik {arguments}")), &windows.folder),
        ];
        let [(expected, expected_files), (output, output_files)] =
            commands.map(|(mut command, folder)| {
                if let Some(input) = input {
                    command.stdin(File::open(folder.path(input)).unwrap());
                }
                (Output::of(command.output().unwrap()), files(&folder.path(""), &folder.path("")))
            });
        assert_eq!(expected.code, 0, "{line}\n{expected}");
        // Paths in messages have each system's own separator.
        let said = |output: &Output| output.to_string().replace('\\', "/");
        assert_eq!(said(&output), said(&expected), "{line}");
        assert!(
            str::from_utf8(&expected.bytes).is_ok() || output.bytes == expected.bytes,
            "{line}"
        );
        assert_eq!(Vec::from_iter(output_files.keys()), Vec::from_iter(expected_files.keys()));
        for (name, bytes) in &output_files {
            assert!(*bytes == expected_files[name], "{line}: {} differs", name.display());
        }
    }
}

/// The head and the body.
fn get(address: &str, path: &str) -> (String, Vec<u8>) {
    let host = address.strip_prefix("http://").unwrap().trim_end_matches('/');
    let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), Vec::new());
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    stream.read_to_end(&mut reply).unwrap();
    let body = reply.split_off(reply.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(reply).unwrap(), body)
}

fn has_member_with(zip: Vec<u8>, words: &str) -> bool {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    (0..zip.len()).any(|index| {
        let mut bytes = Vec::new();
        zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).contains(words)
    })
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn view_serves_the_page_and_follows_a_change() {
    let windows = Windows::at(Scratch::new());
    windows.ok("new Gdańsk");
    let mut view = windows.start("mechanik view Gdańsk --no-open");
    let address = view.line();
    assert!(get(&address, "/").1.to_ascii_lowercase().starts_with(b"<!doctype html>"));
    let (head, route) = get(&address, "/route");
    assert!(!has_member_with(route, "// Curve"));
    let version = head.lines().find_map(|line| line.strip_prefix("Route-Version: ")).unwrap();

    // Windows would refuse this if the server kept the file open.
    windows.ok("curve --radius 600 --angle 5 --append Gdańsk");
    assert!(has_member_with(get(&address, &format!("/route?after={version}")).1, "// Curve"));

    let port = address.rsplit(':').next().unwrap().trim_end_matches('/');
    windows.fails(&format!("view --no-open --port {port}"), "another program is using it");
}
