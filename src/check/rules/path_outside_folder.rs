use super::prelude::*;
use crate::files::Lookup;

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[Route("'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 ..\\..\\tree.bmp")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 trees\\..\\tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    ..Rule::new("path-outside-folder", Group::Files, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (_, source, entry) in route.entries() {
        if matches!(route.files.find(&entry.file), Lookup::Outside) {
            findings.push(Place::Text(source, entry.file_span), || {
                msg!("path-outside-folder", file = quoted(&entry.file.shown))
            });
        }
    }
}
