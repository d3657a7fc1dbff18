use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[Route("'s 0 900 -600 5000 2 7")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    ..Rule::new("missing-list", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for list in route.files.lists().into_iter().filter(|list| list.file.is_none()) {
        let (count, kind) = (route.uses(list.kind).len(), list.kind.noun());
        if count > 0 {
            findings.push(Place::MissingList(list.kind), || {
                let renamed = route.files.renamed_list(list.kind);
                Diagnostic::from(msg!(
                    "missing-list",
                    file = list.kind.usual_name(),
                    list = kind,
                    count
                ))
                .help(renamed.map(|name| msg!("likely-list", name = quoted(&name), list = kind)))
            });
        }
    }
}
