#!/usr/bin/env python3
"""Builds mechanik.exe on Linux, packs it in a zip, and prints the zip's path.

    .ci/pack-windows.py [PROFILE]

PROFILE is a cargo profile, `release` by default. It needs Debian's gcc-mingw-w64-x86-64.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
TARGET = "x86_64-pc-windows-gnu"
LINKER = "x86_64-w64-mingw32-gcc"
CONDA_RUST = "1.96.0"
# With these, the README's commands and its links to the manual work in the unpacked folder.
PACKED = ["README.md", "LICENSE", "docs", "testdata/demo", "testdata/programs", "testdata/trains"]


def output(*command: str) -> str:
    return subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE, text=True).stdout


def has_target() -> bool:
    if Path(output("rustc", "--print", "target-libdir", "--target", TARGET).strip()).is_dir():
        return True
    add = ["rustup", "target", "add", TARGET]
    return bool(shutil.which("rustup")) and subprocess.run(add, stdout=sys.stderr).returncode == 0


def build(profile: str, tools: Path) -> Path:
    command = ["cargo", "rustc", "--locked", "--bin=mechanik", "--target", TARGET, "--profile", profile]
    env = dict(os.environ)
    if not has_target():
        # conda-forge has no standard library for this target either, but it has the source.
        rust = tools / "windows-rust"
        if not rust.is_dir():
            packages = [f"rust={CONDA_RUST}", f"rust-src={CONDA_RUST}"]
            output("micromamba", "create", "--yes", "--quiet", f"--prefix={rust}", "--channel=conda-forge", *packages)
        env |= {"PATH": f"{rust / 'bin'}:{env['PATH']}", "RUSTC_BOOTSTRAP": "1"}
        command.append("-Zbuild-std")
    command += ["--message-format=json-render-diagnostics", "--", "-Cstrip=symbols"]
    messages = subprocess.run(command, cwd=PROJECT, env=env, check=True, stdout=subprocess.PIPE).stdout
    return next(Path(it["executable"]) for it in map(json.loads, messages.splitlines()) if it.get("executable"))


def notices(packages: list[dict[str, Any]]) -> str:
    tree = output("cargo", "tree", "--locked", "--target", TARGET, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {line.partition(" (")[0] for line in tree.splitlines()}
    licences = runpy.run_path(str(PROJECT / "src/page/module/build.py"))["licences"]
    text = licences([it for it in packages if f"{it['name']} v{it['version']}" in linked])
    return text.replace("This page", "mechanik.exe", 1)


def main() -> None:
    if len(sys.argv) > 2 or sys.argv[-1].startswith("-"):
        sys.exit(__doc__)
    if not shutil.which(LINKER):
        sys.exit(f"{LINKER} is missing. On Debian, install gcc-mingw-w64-x86-64.")
    profile = sys.argv[1] if sys.argv[1:] else "release"
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", TARGET))
    target = Path(metadata["target_directory"])
    program = build(profile, target / "tools")

    version = next(it["version"] for it in metadata["packages"] if it["name"] == "mechanik")
    pack = target / f"mechanik-{version}-windows-x64{'' if profile == 'release' else '-' + profile}.zip"
    files = [path for name in PACKED for path in (PROJECT / name, *sorted((PROJECT / name).rglob("*")))]
    # There is no top folder, since Explorer's "Extract All" makes one.
    with zipfile.ZipFile(pack, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(program, "mechanik.exe")
        archive.writestr("THIRD-PARTY.txt", notices(metadata["packages"]))
        for path in filter(Path.is_file, files):
            archive.write(path, path.relative_to(PROJECT))
    print(pack)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.cmd[0]} failed, so nothing is packed.")
