use super::prelude::*;
use crate::syntax::{Lookalike, ProblemKind};

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Route("‘z_p 0 −150 0 40")],
    good: &[Route("'z_p 0 -150 0 40 // ‘quoted’")],
    ..Rule::new("lookalike-character", Group::Syntax, Severity::Warning, check)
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
        let wording = || match kind {
            Lookalike::Apostrophe => {
                msg!("lookalike-apostrophe", text = shown())
            }
            Lookalike::Minus => {
                msg!("lookalike-minus", text = shown())
            }
            Lookalike::Space => msg!("lookalike-space"),
            Lookalike::Invisible => msg!("invisible-mark"),
        };
        findings.push_fixable(Place::Text(source, problem.span), plain, wording);
    }
}
