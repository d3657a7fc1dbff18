use super::prelude::*;
use crate::{
    base::nearest,
    syntax::{ProblemKind, Tag},
};

pub(super) const RULE: Rule = Rule {
    name: "unknown-tag",
    group: Group::Syntax,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::SkipsLine,
    summary: "A line that looks like a record but has no known tag.",
    reason: "It begins with `'` or `#`, or with a tag that has lost its apostrophe. The line is \
        skipped.",
    bad: &[Route("'sme 0 500 -240 9000 5 5 3")],
    good: &[Route("'sem 0 500 -240 9000 5 5 3")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::UnknownTag)
    {
        findings.push(Place::Text(source, problem.span), || {
            let word = source.text(problem.span);
            // `#s` is one edit from both `#t` and `'s`. Prefer the tag whose letters match.
            let by_letters = Tag::from_name(word.trim_start_matches(['#', '\'']).as_bytes());
            // Break ties in favour of a tag that takes as many fields as the line has.
            let rest = source
                .text(problem.span.through(source.line_span(source.line_of(problem.span.start()))));
            let fields =
                rest.split("//").next().unwrap_or_default().split_whitespace().skip(1).count();
            let mut tags = Tag::ALL;
            tags.sort_by_key(|tag| tag.fields().len() != fields);
            let meant = by_letters.map(Tag::text).or(nearest(&word, tags.map(Tag::text)));
            let help = match meant {
                Some(tag) if word.chars().any(char::is_alphabetic) => {
                    format!("did you mean `{tag}`?")
                }
                _ => "a tag has no space in it, and a comment begins with `//`".into(),
            };
            say(format!("{} is no tag, so this line is not read; {help}", quoted(&word)))
        });
    }
}
