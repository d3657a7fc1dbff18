use super::prelude::*;
use crate::{
    base::{SourceFile, Span},
    syntax::{Field, NumberFault, ProblemKind, Tag, Token, is_moved, parse_route, tokens},
};

pub(super) const RULE: Rule = Rule {
    name: "malformed-record",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: Fixable::Unsafe,
    implies: Implies::SkipsRecord,
    summary: "A record or list entry that cannot be read.",
    reason: "It has too few fields, or one that is no number. The game does not check, and may \
        hang. We skip the record and read the next one normally. The fix turns decimal commas into \
        points, where the number of fields leaves no other reading. It leaves `1,500`, which \
        may be a thousand and a half, and a line that `cut` or `join` has marked as moved.",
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
            ProblemKind::BadNumber { field, fault } => {
                // A moved line would become a record in the wrong place.
                let has_comma = field.is_some()
                    && fault == NumberFault::Comma
                    && !is_moved(source, source.line_of(problem.span.start()));
                let points = has_comma.then(|| decimal_points(source, problem.span)).flatten();
                let fix = points.map(|points| findings.fix(source, points));
                findings.push_with(place, fix, || {
                    let field = field.map_or("the entry's number".into(), Field::to_string);
                    bad_number(&field, &quoted(&source.text(problem.span)), fault)
                });
            }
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

/// A point for each comma on the line of `word`, if the line then is one whole record.
fn decimal_points(source: &SourceFile, word: Span) -> Option<Vec<(Span, String)>> {
    let (bytes, line) = (source.bytes(), source.line_span(source.line_of(word.start())));
    let (mut mended, mut points) = (bytes[line.range()].to_vec(), Vec::new());
    for (_, word) in tokens(bytes, line).filter(|(token, _)| matches!(token, Token::Word)) {
        let Some(comma) = bytes[word.range()].iter().position(|&byte| byte == b',') else {
            continue;
        };
        let (whole, fraction) = (&bytes[word.range()][..comma], &bytes[word.range()][comma + 1..]);
        let digits = &whole[whole.iter().take_while(|byte| !byte.is_ascii_digit()).count()..];
        let may_be_thousands =
            fraction.len() == 3 && digits.len() <= 3 && !digits.starts_with(b"0");
        if digits.is_empty() || fraction.is_empty() || may_be_thousands {
            return None;
        }
        let at = word.start() + comma;
        mended[at - line.start()] = b'.';
        points.push((Span::new(at, at + 1), ".".to_owned()));
    }
    let parsed = parse_route(&mended);
    let is_whole = parsed.problems.iter().all(|it| matches!(it.kind, ProblemKind::Lookalike(_)));
    (is_whole && parsed.items.len() == 1 && !points.is_empty()).then_some(points)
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
