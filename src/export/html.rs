//! The page, with the route inside.

use std::io::{self, Write};

use super::{Format, Input};
use crate::page::{Bundle, Findings, shell};

pub(super) const FORMAT: Format = Format {
    name: "html",
    about: "One page in which anyone can look at, ride and drive the route",
    is_binary: false,
    decodes_text: true,
    can_be_read_back: false,
    is_package: true,
    is_playable: false,
    is_drivable: true,
    is_scene: false,
    write: Some(write),
    files: None,
};

fn write(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let mut bundle = Bundle::default();
    bundle.add_route(input.files, input.is_cut).map_err(io::Error::other)?;
    bundle.setup.from_m = input.stretch.start.metres();
    bundle.setup.cut_end = input.cut_end;
    // A cut route has other line numbers, so the page validates that itself.
    bundle.setup.findings = (!input.is_cut).then(|| Findings::of(&(input.report)()));
    out.write_all(shell::with_route(&bundle)?.as_bytes())
}
