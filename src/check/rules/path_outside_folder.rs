use super::prelude::*;
use crate::files::Lookup;

pub(super) const RULE: Rule = Rule {
    name: "path-outside-folder",
    group: Group::Files,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "A listed name that leads out of the route's folder.",
    reason: "It would work on one computer only, and a route from a stranger could use it to copy \
        your files into what we write. Such a file is never read, and nor is one behind a \
        link that leads out.",
    bad: &[Route("'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 ..\\..\\tree.bmp")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 trees\\..\\tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (_, source, entry) in route.entries() {
        if matches!(route.files.find(&entry.file), Lookup::Outside) {
            findings.push(Place::Text(source, entry.file_span), || {
                say(format!(
                    "{} leads outside the route's folder, so it is not read",
                    quoted(&entry.file.shown)
                ))
                .help("copy the file beside the route, or name its folder with " + Setting::Assets)
            });
        }
    }
}
