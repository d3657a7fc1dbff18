use super::prelude::*;
use crate::route::ListOrigin;

pub(super) const RULE: Rule = Rule {
    name: "renamed-list",
    group: Group::Files,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "A list that is used because it is named after the route file.",
    reason: "Add-ons rename their lists so that they can lie beside the game's. We take \
        s80_text.dat or tekstury_s80.dat for s80.dat, before any tekstury.dat. The game reads \
        only the usual names, and `convert` to a folder writes those.",
    bad: &[Text("s80.dat", "'s 0 900 -600 5000 2 7"), Text("s80_text.dat", "7 tree.bmp")],
    good: &[Text("s80.dat", "'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 tree.bmp")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for list in
        route.files.lists().into_iter().filter(|list| list.origin == ListOrigin::NamedAfterRoute)
    {
        let Some(file) = &list.file else { continue };
        findings.push(Place::File(&file.source), || {
            say(format!(
                "this is taken as the {} list of {}, since it is named after it",
                list.kind.noun(),
                route.files.name
            ))
            .help("to use another, name it with " + list.kind.setting())
        });
    }
}
