use super::prelude::*;
use crate::{
    base::{all_of, nearest},
    syntax::{ProblemKind, Tag},
};

pub(super) const RULE: Rule = Rule {
    implies: Implies::SkipsLine,
    bad: &[Route("'sme 0 500 -240 9000 5 5 3")],
    good: &[Route("'sem 0 500 -240 9000 5 5 3")],
    ..Rule::new("unknown-tag", Group::Syntax, Severity::Warning, check)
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
            let meant = by_letters.map(Tag::text).or(nearest(&word, tags.map(Tag::text))
                .filter(|tag| strsim::damerau_levenshtein(&word.to_lowercase(), tag) <= 2));
            let help = match meant {
                Some(tag) if word.chars().any(char::is_alphabetic) => {
                    msg!("did-you-mean", tag)
                }
                None if word.chars().any(char::is_alphabetic) => {
                    msg!("known-tags", tags = all_of(Tag::ALL.map(|tag| quoted(tag.text()))))
                }
                _ => msg!("tag-or-comment"),
            };
            msg!("unknown-tag", word = quoted(&word), hint = help)
        });
    }
}
