use super::prelude::*;
use crate::{
    base::Message,
    route::{List, ListKind},
};

pub(super) const RULE: Rule = Rule {
    name: "missing-list",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "Textures or sounds in use, and no list of them.",
    reason: "A route that is shipped alone uses the game's lists, and `--assets` names the folder \
        that has them. `--textures` and `--sounds` name lists that were renamed. Until then \
        textures are drawn as a placeholder.",
    bad: &[Route("'s 0 900 -600 5000 2 7")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for list in route.files.lists().into_iter().filter(|list| list.file.is_none()) {
        let (used, noun) = (route.uses(list.kind).len(), list.kind.noun());
        if used > 0 {
            findings.push(Place::File(&route.files.source), || {
                let effect = if list.kind == ListKind::Textures {
                    "placeholders are drawn"
                } else {
                    "nothing is heard"
                };
                say(format!(
                    "{} is missing, so {effect} for {}",
                    list.kind.usual_name(),
                    count(used, noun)
                ))
                .help(help(route, list))
            });
        }
    }
}

fn help(route: &Context, list: &List) -> Message {
    let setting = list.kind.setting();
    let help = match route.files.renamed_list(list.kind) {
        Some(name) => {
            Message::from(quoted(&name))
                + " looks like it: name it with "
                + setting
                + ", or the game's folder with "
                + Setting::Assets
        }
        None => {
            "name the game's folder with " + Setting::Assets + ", or a renamed list with " + setting
        }
    };
    if list.kind == ListKind::Textures {
        help + "; or have our own drawn with " + Setting::StandIns
    } else {
        help
    }
}
