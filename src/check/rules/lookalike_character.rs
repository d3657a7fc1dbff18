use super::prelude::*;
use crate::syntax::{Lookalike, ProblemKind};

pub(super) const RULE: Rule = Rule {
    name: "lookalike-character",
    group: Group::Syntax,
    level: Severity::Warning,
    fixable: Fixable::Safe,
    implies: Implies::Nothing,
    summary: "A curly apostrophe, a typographic minus, a no-break space or an invisible mark.",
    reason: "They come with text that was copied from a web page or a word processor; the \
        format's own description prints ‘ for the apostrophe. We read them as what they look \
        like, and the game does not.",
    bad: &[Route("‘z_p 0 −150 0 40")],
    good: &[Route("'z_p 0 -150 0 40 // ‘quoted’")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        let ProblemKind::Lookalike(kind) = problem.kind else { continue };
        let starts_line =
            source.bytes()[..problem.span.start()].last().is_none_or(|byte| b"\r\n".contains(byte));
        let shown = || quoted(&source.text(problem.span));
        let plain = match kind {
            Lookalike::Apostrophe => "'",
            Lookalike::Minus => "-",
            Lookalike::Invisible if starts_line => "",
            Lookalike::Space | Lookalike::Invisible => " ",
        };
        let wording = || {
            say(match kind {
                Lookalike::Apostrophe => {
                    format!("the game will not read {} as the apostrophe `'`", shown())
                }
                Lookalike::Minus => {
                    format!("the game will not read {} as the minus sign `-`", shown())
                }
                Lookalike::Space => "the game will not read a no-break space as a space".into(),
                Lookalike::Invisible => {
                    "the game will not read past this invisible mark, left by joining files".into()
                }
            })
        };
        findings.push_fixable(Place::Text(source, problem.span), plain, wording);
    }
}
