use super::prelude::*;
use crate::{
    assets::BitmapInfo,
    route::{ListKind, SKY_FILE},
    syntax::TextureId,
};

pub(super) const RULE: Rule = Rule {
    name: "unsupported-bitmap",
    group: Group::Files,
    level: Severity::Warning,
    fixable: false,
    summary: "A bitmap that we can read and the game may not.",
    reason: "Every bitmap that the game is known to load is 8-bit and uncompressed, with sides \
        that are powers of two up to 256.",
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 24, side: 100 },
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 256 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let mut judge = |place, name: &str, info: &BitmapInfo| {
        let oddities = info.oddities().join(" and ");
        if !oddities.is_empty() {
            findings.push(place, || {
                say(format!("{} is {oddities}, which the game may not load", quoted(name))).help(
                    "save it as 8-bit and uncompressed, with sides that are powers of two up to 256",
                )
            });
        }
    };
    for (list, source, entry) in route.entries() {
        if list.kind == ListKind::Textures
            && list.get(entry.number) == Some(entry)
            && let Some(Ok(info)) = route.textures().status(TextureId(entry.number))
        {
            judge(Place::Text(source, entry.file_span), &entry.file, info);
        }
    }
    if let Ok(info) = &route.textures().sky_status {
        judge(Place::File(&route.files.source), SKY_FILE, info);
    }
}
