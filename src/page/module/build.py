#!/usr/bin/env python3
"""Builds the page's WebAssembly module, with its licence notices and a stamp of its sources.

With --check it only says whether the stamp is fresh. It needs Rust's wasm32-unknown-unknown target.
"""

import gzip
import hashlib
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
TARGET = "wasm32-unknown-unknown"
SELECTION = ["--locked", "--no-default-features", "--features", "web"]
NOT_IN_MODULE = ["bench.rs", "benches", "cli", "export/html.rs", "host", "main.rs", "page/shell.rs", "tests"]
NOTICE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")


def sources() -> list[Path]:
    left_out = [PROJECT / "src" / folder for folder in NOT_IN_MODULE]
    files = [
        path
        for path in (PROJECT / "src").rglob("*")
        if path.suffix in (".rs", ".toml")
        and "tests" not in (path.stem, path.parent.name)
        and not any(path.is_relative_to(folder) for folder in left_out)
    ]
    files += (PROJECT / "testdata" / "trains").glob("*.toml")
    return [*files, PROJECT / "Cargo.toml", PROJECT / "Cargo.lock", HERE / "build.py"]


def stamp() -> str:
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(PROJECT).as_posix() for path in sources()):
        text = (PROJECT / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(f"{name} {len(text)}\n".encode() + text)
    return digest.hexdigest() + "\n"


def cargo(*arguments: str, env: dict[str, str] | None = None) -> str:
    command = ["cargo", *arguments]
    return subprocess.run(command, cwd=PROJECT, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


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
        summary.append(f"{package['name']} {package['version']}: {package['license']}")
        for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if path.is_file() and path.name.lower().startswith(NOTICE_NAMES):
                users.setdefault(path.read_text("utf-8", "replace").strip(), []).append(package["name"])
    texts = [f"\n==== {', '.join(dict.fromkeys(names))}\n\n{text}" for text, names in users.items()]
    return "\n".join(summary + texts) + "\n"


def compile_module(metadata: dict[str, Any], packages: list[dict[str, Any]]) -> bytes:
    # Panic messages hold paths, which must not be those of the machine that built it.
    registries = {Path(it["manifest_path"]).parents[1] for it in packages if it["source"]}
    flags = ["-Ctarget-feature=+simd128", *(f"--remap-path-prefix={it}=crates" for it in sorted(registries))]
    sysroot = subprocess.run(["rustc", "--print", "sysroot"], check=True, capture_output=True, text=True)
    flags.append(f"--remap-path-prefix={sysroot.stdout.strip()}=rust")
    # What the release profile leaves unoptimized, to build fast, would here only be large.
    manifest = tomllib.loads((PROJECT / "Cargo.toml").read_text("utf-8"))
    small = [f'--config=profile.page.package.{name}.opt-level="s"' for name in manifest["profile"]["release"]["package"]]
    env = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    cargo("rustc", "--lib", "--crate-type=cdylib", "--profile=page", "--target", TARGET, *SELECTION, *small, env=env)
    return (Path(metadata["target_directory"]) / TARGET / "page" / "mechanik.wasm").read_bytes()


def main() -> None:
    fresh = stamp()
    if sys.argv[1:] == ["--check"]:
        if (HERE / "stamp").read_text("ascii") != fresh:
            sys.exit("The page's module is older than its sources. Run src/page/module/build.py.")
        return
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", TARGET, *SELECTION))
    packages = crates(metadata)
    (HERE / "mechanik.wasm.gz").write_bytes(gzip.compress(compile_module(metadata, packages), mtime=0))
    (HERE / "licences.txt.gz").write_bytes(gzip.compress(licences(packages).encode(), mtime=0))
    (HERE / "stamp").write_text(fresh, "ascii")


if __name__ == "__main__":
    main()
