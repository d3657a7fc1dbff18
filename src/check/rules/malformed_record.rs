use super::prelude::*;
use crate::syntax::{Field, NumberFault, ProblemKind, Tag};

pub(super) const RULE: Rule = Rule {
    name: "malformed-record",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: false,
    implies: Implies::SkipsRecord,
    summary: "A record or list entry that cannot be read.",
    reason: "It has too few fields, or one that is no number. The game does not check, and may \
        hang. We skip the record and read the next one normally.",
    bad: &[Route(
        "'s 0 -500 -600 5000 1,5 7\n\
         'z_p 0 0 0",
    )],
    good: &[Route(
        "'s 0 -500 -600 5000 1.5 7\n\
         'z_p 0 0 0 40",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        let place = Place::Text(source, problem.span);
        match problem.kind {
            ProblemKind::BadNumber { fault: NumberFault::TooLarge, .. } => {}
            ProblemKind::BadNumber { field, fault } => findings.push(place, || {
                let field = field.map_or("the entry's number".into(), Field::to_string);
                bad_number(&field, &quoted(&source.text(problem.span)), fault)
            }),
            ProblemKind::TooFewFields { tag, found } => {
                findings.push(place, || cut_short(tag, found.into()));
            }
            ProblemKind::NoFileName => {
                findings.push(place, || say("this entry has a number but no file name"));
            }
            _ => {}
        }
    }
}

fn cut_short(tag: Tag, found: usize) -> Wording {
    let fields = tag.fields();
    let names: Vec<_> = fields.iter().map(|field| field.polish).collect();
    let points =
        if names.contains(&"x7") { ", with all seven points, however few are corners" } else { "" };
    say(format!(
        "this `{tag}` is cut short: it has {found} of its {} fields, and ends before {}",
        fields.len(),
        fields[found]
    ))
    .help(format!("it is written `{tag} {}`{points}", names.join(" ")))
}

fn bad_number(field: &str, word: &str, fault: NumberFault) -> Wording {
    let separators = "separate fields with spaces, and write a fraction with a point";
    match fault {
        NumberFault::Comma => say(format!("{field} has a comma in it: {word}")).help(separators),
        NumberFault::Semicolon => {
            say(format!("{field} has a semicolon in it: {word}")).help(separators)
        }
        NumberFault::NotFinite => say(format!("{field} is {word}, which is not a finite number"))
            .help("the program that wrote it may have divided by zero"),
        NumberFault::Fraction => say(format!("{field} must be a whole number, not {word}")),
        NumberFault::NotANumber | NumberFault::TooLarge => {
            say(format!("{field} must be a number, not {word}"))
        }
    }
}
