use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "no-records",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::NoRecords,
    summary: "A file with no record at all.",
    reason: "It is empty, or it is not a route file: a list, perhaps, or only comments.",
    bad: &[Route("// Route 1, to be written")],
    good: &[Route("'z_p 0 0 0 40")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let parsed = &route.files.parsed;
    if parsed.items.is_empty() && !parsed.problems.iter().any(|problem| problem.kind.is_malformed())
    {
        let source = &route.files.source;
        findings.push(Place::File(source), || {
            let name = source.name();
            if route.files.is_a_list() {
                return say(format!("{name} is a list of bitmaps or sounds, not a route"))
                    .help("name the route's folder, or its trasa.dat");
            }
            let is_empty = source.bytes().trim_ascii().is_empty();
            say(format!("{name} {}", if is_empty { "is empty" } else { "has no record in it" }))
                .help("a record is a line that begins with a tag, such as `#t` or `'s`")
        });
    }
}
