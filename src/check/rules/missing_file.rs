use super::prelude::*;
use crate::assets::Fault;

pub(super) const RULE: Rule = Rule {
    name: "missing-file",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "A listed bitmap or sound that is in use and is not there.",
    reason: "Add-on routes ship only their new files and use the game's for the rest, so this is \
        a doubt and not an error. Names are matched without regard to case.",
    bad: &[Route("'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 tree.bmp")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "TREE.BMP", bits: 8, side: 64 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if used.fault == Some(Fault::Missing) && !matches!(used.first.body, Body::Semaphore(_)) {
            findings.push(place, || {
                let mut help = "if it is one of the game's own, name the game's folder with "
                    + Setting::Assets;
                if !matches!(used.first.body, Body::Sound { .. }) {
                    help = help + ", or have one of ours drawn with " + Setting::StandIns;
                }
                if let Place::Text(list, _) = place
                    && !entry.file.bytes.is_ascii()
                    && let Some(notice) = list.guess_notice()
                {
                    help = help + ". Also, " + notice;
                }
                say(format!(
                    "{} is missing (number {}, {}, the first on line {})",
                    quoted(&entry.file.shown),
                    entry.number,
                    count(used.count, "use"),
                    used.first.line
                ))
                .help(help)
            });
        }
    }
}
