//! The page, with the route inside.

use super::{Format, Input};
use crate::{
    base::Result,
    page::{Bundle, Findings},
};

#[cfg(feature = "cli")]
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
    write: Some(|input, out| {
        let bundle = bundle(input).map_err(std::io::Error::other)?;
        out.write_all(crate::page::shell::with_route(&bundle)?.as_bytes())
    }),
    files: None,
};

/// All that is the route's own in its page.
pub(crate) fn bundle(input: &Input) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    bundle.add_route(input.files, input.is_cut)?;
    bundle.setup.from_m = input.stretch.start.metres();
    bundle.setup.cut_end = input.cut_end;
    // A cut route has other line numbers, so the page validates that itself.
    bundle.setup.findings = (!input.is_cut).then(|| Findings::of(&(input.report)()));
    Ok(bundle)
}
