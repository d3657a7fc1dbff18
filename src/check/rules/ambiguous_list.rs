use super::prelude::*;
use crate::route::ListOrigin;

pub(super) const RULE: Rule = Rule {
    name: "ambiguous-list",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "Two files that could each be the route's list.",
    reason: "With the wrong one, every number still finds a bitmap, and forests become houses. \
        Either several lists are named after the route, or the list is borrowed from `--assets` \
        while the route's own folder has one under another name.",
    bad: &[
        Text("s80.dat", "'s 0 900 -600 5000 2 7"),
        Text("s80_old.dat", "7 house.bmp"),
        Text("s80_text.dat", "7 tree.bmp"),
    ],
    good: &[
        Text("s80.dat", "'s 0 900 -600 5000 2 7"),
        Text("s801_text.dat", "7 house.bmp"),
        Text("s80_text.dat", "7 tree.bmp"),
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for list in route.files.lists() {
        let Some(used) = &list.file else { continue };
        let unused = match list.origin {
            ListOrigin::Assets => Vec::from_iter(route.files.renamed_list(list.kind)),
            _ => list.rivals.clone(),
        };
        if !unused.is_empty() {
            findings.push(Place::File(&route.files.source), || {
                let unused: Vec<String> = unused.iter().map(|name| quoted(name)).collect();
                say(format!(
                    "{} is used as the {} list, but {} could be meant",
                    used.source.name(),
                    list.kind.noun(),
                    unused.join(" or ")
                ))
                .help("name the right one with " + list.kind.setting())
            });
        }
    }
}
