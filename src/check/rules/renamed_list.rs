use super::prelude::*;
use crate::route::ListOrigin;

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[Text("s80.dat", "'s 0 900 -600 5000 2 7"), Text("s80_text.dat", "7 tree.bmp")],
    good: &[Text("s80.dat", "'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 tree.bmp")],
    ..Rule::new("renamed-list", Group::Files, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for list in
        route.files.lists().into_iter().filter(|list| list.origin == ListOrigin::NamedAfterRoute)
    {
        let Some(file) = &list.file else { continue };
        findings.push(Place::File(&file.source), || {
            msg!("renamed-list", list = list.kind.noun(), name = route.files.name)
        });
    }
}
