use super::prelude::*;
use crate::route::ListOrigin;

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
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
    ..Rule::new("ambiguous-list", Group::Files, Severity::Warning, check)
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
                let unused = unused.iter().map(|name| quoted(name));
                msg!(
                    "ambiguous-list",
                    file = used.source,
                    list = list.kind.noun(),
                    unused = one_of(unused)
                )
            });
        }
    }
}
