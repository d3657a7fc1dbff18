#!/usr/bin/env python3
"""Builds the page's WebAssembly module, with its licence notices and a stamp of its inputs.

It needs Rust's wasm32-unknown-unknown target. With --check it only names the inputs that have changed.
"""

import hashlib
import json
import lzma
import os
import re
import shutil
import struct
import subprocess
import sys
import time
import tomllib
import zlib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
TARGET = "wasm32-unknown-unknown"
SELECTION = ["--locked", "--no-default-features", "--features", "web"]
NOTICE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
# Unit tests at the end of a file are not compiled, and move no line that a panic could name.
UNIT_TESTS = re.compile(rb"\n#\[cfg\(test\)\]\nmod tests \{\n(?:(?: .*)?\n)*\}\n\Z")


def cargo(*arguments: str, env: dict[str, str] | None = None) -> str:
    command = ["cargo", *arguments]
    return subprocess.run(command, cwd=PROJECT, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


def compiled_files(target: Path) -> set[str]:
    """The project's files that the compiler read, embedded ones too. One can be added only by editing another."""
    rule = (target / TARGET / "page" / "mechanik.d").read_text("utf-8").partition(": ")[2]
    paths = (Path(name.replace("\\ ", " ")).resolve() for name in re.split(r"(?<!\\) ", rule.strip()))
    # `web` and the core may not import `host`, so the linker drops all of it.
    left_out = (target.resolve(), PROJECT / "src" / "host")
    return {it.relative_to(PROJECT).as_posix() for it in paths if not any(map(it.is_relative_to, left_out))}


def digest(path: Path) -> str:
    if not path.is_file():
        return "missing"
    content = path.read_bytes()
    if b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(UNIT_TESTS.sub(b"", content) if path.suffix == ".rs" else content).hexdigest()[:16]


def file_stamp(names: set[str]) -> set[str]:
    """A stamp has a line for each input: its kind and name, a tab, and its state."""
    return {f"file {name}\t{digest(PROJECT / name)}" for name in names}


def manifest_stamp() -> set[str]:
    """What Cargo.toml and Cargo.lock come to in this build. Macros count, as they write some of its code."""
    tree = cargo("tree", *SELECTION, "--target", TARGET, "--edges=normal", "--prefix=none", "--format={p} [{f}]")
    used = re.findall(r"^(\S+) (\S+) .*(\[.*\])", tree, re.MULTILINE)
    manifest = tomllib.loads((PROJECT / "Cargo.toml").read_text("utf-8"))
    settings = {f"profile.{name}": manifest["profile"].get(name) for name in ("release", "page")}
    settings["edition"] = manifest["package"]["edition"]
    lines = {f"crate {name}\t{version} {features}" for name, version, features in used}
    return lines | {f"setting {name}\t{json.dumps(value, sort_keys=True)}" for name, value in settings.items()}


def check() -> None:
    kept = set((HERE / "stamp").read_text("utf-8").splitlines())
    names = {line.removeprefix("file ").partition("\t")[0] for line in kept if line.startswith("file ")}
    changed = {line.partition("\t")[0] for line in kept ^ (file_stamp(names) | manifest_stamp())}
    if changed:
        advice = "The page's module is older than its sources. Run src/page/module/build.py."
        sys.exit("\n".join([*(f"changed: {name}" for name in sorted(changed)), advice]))


def crates(metadata: dict[str, Any]) -> list[dict[str, Any]]:
    """The packages whose code is in the module."""
    tree = cargo("tree", *SELECTION, "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in metadata["packages"] if (it["name"], "v" + it["version"]) in used]


def licences(packages: list[dict[str, Any]]) -> str:
    summary = ["This page holds Rust's standard library (MIT OR Apache-2.0) and these crates."]
    summary.append("The source of each but mechanik is at https://crates.io/crates/NAME/VERSION.\n")
    users: dict[str, list[str]] = {}
    for package in packages:
        summary.append(f"{package['name']} {package['version']}: {package['license'] or 'see below'}")
        folder = Path(package["manifest_path"]).parent
        # A crate of fonts keeps their licence with them.
        for path in sorted([*folder.iterdir(), *folder.glob("assets/*/*")]):
            if path.is_file() and path.name.lower().startswith(NOTICE_NAMES):
                users.setdefault(path.read_text("utf-8", "replace").strip(), []).append(package["name"])
    texts = [f"\n==== {', '.join(dict.fromkeys(names))}\n\n{text}" for text, names in users.items()]
    return "\n".join(summary + texts) + "\n"


def slim_detector(metadata: dict[str, Any], packages: list[dict[str, Any]]) -> Path:
    """A copy of the code page detector with only the models that it is asked about, and so the same guesses.

    The others would add 0.7 MB to every page.
    """
    listed = re.search(r"POLISH_PAGES: .* = (\[.*\]);", (PROJECT / "src/base/encoding.rs").read_text("utf-8"))
    assert listed
    pages = json.loads(listed[1])
    original = next(Path(it["manifest_path"]).parent for it in packages if it["name"] == "chardet-rs")
    table = (original / "models" / "models.bin").read_bytes()
    # A count; each model's LANGUAGE/PAGE, after its length, and its norm; then 64 KiB for each, deflated.
    magic, count = struct.unpack_from(">4sI", table)
    assert magic == b"CMD2"
    at, heads = 8, []
    for _ in range(count):
        heads.append(table[at : at + 12 + struct.unpack_from(">I", table, at)[0]])
        at += len(heads[-1])
    weights = zlib.decompress(table[at:])
    page_of = [head[4:-8].decode().split("/")[-1] for head in heads]
    assert set(pages) <= set(page_of)
    kept = [index for index, page in enumerate(page_of) if page in pages]
    small = struct.pack(">4sI", magic, len(kept)) + b"".join(heads[index] for index in kept)
    small += zlib.compress(b"".join(weights[index << 16 : (index + 1) << 16] for index in kept), 9)

    copy = Path(metadata["target_directory"]) / "page-crates" / original.name
    shutil.copytree(original, copy, dirs_exist_ok=True)
    (copy / "models" / "models.bin").write_bytes(small)
    # A cache of the whole table. The detector works it out again if it does not match.
    (copy / "models" / "rowmax.bin").write_bytes(b"")
    return copy


def compile_module(metadata: dict[str, Any], packages: list[dict[str, Any]]) -> bytes:
    detector = slim_detector(metadata, packages)
    # Panic messages hold paths, which must not be those of the machine that built it.
    registries = {Path(it["manifest_path"]).parents[1] for it in packages if it["source"]} | {detector.parent}
    flags = ["-Ctarget-feature=+simd128", *(f"--remap-path-prefix={it}=crates" for it in sorted(registries))]
    sysroot = subprocess.run(["rustc", "--print", "sysroot"], check=True, capture_output=True, text=True)
    flags.append(f"--remap-path-prefix={sysroot.stdout.strip()}=rust")
    env = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    settings = [*SELECTION, f"--config=paths=[{json.dumps(str(detector))}]"]
    cargo("rustc", "--lib", "--crate-type=cdylib", "--profile=page", "--target", TARGET, *settings, env=env)
    return (Path(metadata["target_directory"]) / TARGET / "page" / "mechanik.wasm").read_bytes()


def packed(content: bytes) -> bytes:
    """A piece: its own length, the content's, and then raw LZMA with the settings that script/lzma.js has."""
    settings = {"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "lp": 0, "pb": 0}
    stream = lzma.compress(content, lzma.FORMAT_RAW, filters=[settings])
    return struct.pack("<II", 4 + len(stream), len(content)) + stream


def data_section(module: bytes) -> int:
    """Its offset. Each section is an id, a length in LEB128, and its content."""
    at = len(b"\0asm") + 4
    while module[at] != 11:
        last = next(index for index in range(at + 1, len(module)) if module[index] < 0x80)
        at = last + 1 + sum((byte & 0x7F) << 7 * place for place, byte in enumerate(module[at + 1 : last + 1]))
    return at


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        return check()
    start, stamp = time.time(), manifest_stamp()
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", TARGET, *SELECTION))
    packages = crates(metadata)
    module = compile_module(metadata, packages)
    names = compiled_files(Path(metadata["target_directory"])) | {"LICENSE", "src/page/module/build.py"}
    if edited := [name for name in names if (PROJECT / name).stat().st_mtime > start]:
        sys.exit(f"{edited[0]} changed during the build. Run this again.")
    # Two workers unpack it. A cut within the code would share that better, but add 60 kB to every page.
    cut = data_section(module)
    (HERE / "mechanik.wasm.lzma").write_bytes(packed(module[:cut]) + packed(module[cut:]))
    (HERE / "licences.txt.lzma").write_bytes(packed(licences(packages).encode()))
    (HERE / "stamp").write_text("\n".join(sorted(stamp | file_stamp(names))) + "\n", "utf-8")


if __name__ == "__main__":
    main()
