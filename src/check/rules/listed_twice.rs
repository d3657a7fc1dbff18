use super::prelude::*;
use rustc_hash::FxHashMap;

pub(super) const RULE: Rule = Rule {
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text(
            "tekstury.dat",
            "7 oak.bmp\n\
         7 tree.bmp",
        ),
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text(
            "tekstury.dat",
            "6 tree.bmp\n\
         7 tree.bmp",
        ),
    ],
    ..Rule::new("listed-twice", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let mut lines = FxHashMap::default();
    for (list, source, entry) in route.entries() {
        if let Some(earlier) = lines.insert((list.kind as u8, entry.number), entry.line) {
            findings.push(Place::Text(source, entry.number_span), || {
                msg!("listed-twice", list = list.kind.noun(), number = entry.number, line = earlier)
            });
        }
    }
}
