use super::prelude::*;
use crate::{
    base::{SourceFile, Span, ToArg},
    syntax::{Field, NumberFault, ProblemKind, Tag, Token, is_moved, parse_route, tokens},
};

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Unsafe,
    implies: Implies::SkipsRecord,
    bad: &[Route(
        "'s 0 -500 -600 5000 1,5 7\n\
         'z_p 0 0 0",
    )],
    good: &[Route(
        "'s 0 -500 -600 5000 1.5 7\n\
         'z_p 0 0 0 40",
    )],
    ..Rule::new("malformed-record", Group::Syntax, Severity::Error, check)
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
                    bad_number(field, &quoted(&source.text(problem.span)), fault)
                });
            }
            ProblemKind::TooFewFields { tag, found } => {
                findings.push(place, || cut_short(tag, found.into()));
            }
            ProblemKind::NoFileName => {
                findings.push(place, || msg!("no-file-name"));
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

pub(crate) fn cut_short(tag: Tag, found: usize) -> Message {
    let fields = tag.fields();
    let names: Vec<_> = fields.iter().map(|field| field.polish).collect();

    msg!(
        "cut-short",
        tag,
        found,
        total = fields.len(),
        next = fields[found],
        names = names.join(" "),
        has_points = names.contains(&"x7")
    )
}

pub(crate) fn bad_number(field: Option<&Field>, word: &str, fault: NumberFault) -> Message {
    let field = field.map_or(msg!("entry-number").to_arg(), Field::to_arg);

    match fault {
        NumberFault::Comma => msg!("comma-in-number", field, word),
        NumberFault::Semicolon => {
            msg!("semicolon-in-number", field, word)
        }
        NumberFault::NotFinite => msg!("not-finite", field, word),
        NumberFault::Fraction => msg!("not-whole", field, word),
        NumberFault::TooLarge => msg!("number-too-large", field, word),
        NumberFault::NotANumber => {
            msg!("not-a-number", field, word)
        }
    }
}
