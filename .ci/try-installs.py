#!/usr/bin/env python3
"""Installs mechanik from its crates.io package and from a git URL, and tries each program.

Both are made from the files as they are now. The builds are not optimized, and share `target` with
the tests, so that little but this crate is compiled.
"""

import base64
import http.client
import io
import lzma
import os
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

PROJECT = Path(__file__).resolve().parents[1]
LZMA_SETTINGS = {"id": lzma.FILTER_LZMA1, "preset": 9, "lc": 4, "lp": 0, "pb": 0}
TARGET = PROJECT / "target"
# The limit of crates.io.
MOST_PACKAGE_BYTES = 10_000_000


def run(*command: str | Path, cwd: Path = PROJECT) -> str:
    env = dict(os.environ, CARGO_TARGET_DIR=str(TARGET), CARGO_PROFILE_DEV_OPT_LEVEL="0", CARGO_INCREMENTAL="0")
    return subprocess.run(command, cwd=cwd, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


def commit_project(repository: Path) -> list[str]:
    """Returns the files' names. The project's own repository may be shallow, absent or out of date."""
    run("git", "init", "--quiet", "--bare", repository)
    git = ["git", f"--git-dir={repository}", f"--work-tree={PROJECT}", "-c", "user.name=CI", "-c", "user.email="]
    run(*git, "add", "--all")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message=Snapshot")
    return run(*git, "ls-files", "-z", ":!.*").split("\0")[:-1]


def unpack_package(scratch: Path, names: list[str]) -> Path:
    # Installing it is the verification.
    run("cargo", "package", "--quiet", "--locked", "--allow-dirty", "--no-verify")
    version = re.split("[#@]", run("cargo", "pkgid").strip())[-1]
    crate = TARGET / "package" / f"mechanik-{version}.crate"
    assert crate.stat().st_size < MOST_PACKAGE_BYTES, f"{crate} is too large for crates.io"
    # With the archive's own dates, cargo would take an earlier build for fresh.
    run("tar", "--extract", "--touch", "--file", crate, cwd=scratch)
    folder = scratch / crate.stem
    # The tests and the benchmarks include files too, and an install does not compile those.
    lacking = [name for name in names if not (folder / name).exists()]
    assert names and not lacking, f"the package lacks {lacking}"
    return folder


def get(address: str, path: str) -> bytes:
    server = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    server.request("GET", path)
    reply = server.getresponse()
    assert reply.status == 200, f"{path}: {reply.status}"
    return reply.read()


def try_program(mechanik: Path, folder: Path) -> None:
    run(mechanik, "new", "line", "--plan", cwd=folder)
    run(mechanik, "build", "line", "-o", "route", cwd=folder)
    run(mechanik, "validate", "route", "-D", "warnings", cwd=folder)
    command = [mechanik, "view", "line", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as view:
        try:
            address = view.stdout.readline().strip()
            page, route = get(address, "/"), get(address, "/route")
        finally:
            view.kill()
    module = base64.b64decode(re.search(rb'<script id="module-data"[^>]*>([^<]*)', page)[1])
    assert module == (PROJECT / "src/page/module/mechanik.wasm.lzma").read_bytes(), "the page has another module"
    unpacked = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[LZMA_SETTINGS]).decompress(module[8:])
    assert unpacked.startswith(b"\0asm"), "the page's module is not WebAssembly"
    served = zipfile.ZipFile(io.BytesIO(route)).read("route/trasa.dat")
    assert served == (folder / "route/trasa.dat").read_bytes(), "`view` serves another route than `build` writes"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        repository = scratch / "mechanik.git"
        package = unpack_package(scratch, commit_project(repository))
        for flag, source in [("--path", package), ("--git", repository.as_uri())]:
            root = scratch / flag.lstrip("-")
            run("cargo", "install", "--quiet", "--locked", "--debug", "--root", root, flag, source)
            try_program(root / "bin/mechanik", root)


if __name__ == "__main__":
    main()
