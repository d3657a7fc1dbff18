use crate::{base::SourceFile, check::rules::prelude::*, route::ListOrigin};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[
        Route("'z_p 0 0 0 40"),
        Text("tekstury.dat", "// track\n0 tor.bmp"),
        Text("dzwieki.dat", ""),
    ],
    good: &[Route("'z_p 0 0 0 40"), Text("tekstury.dat", "0 tor.bmp"), Text("dzwieki.dat", "")],
    ..Rule::new("openbve-list", Group::OpenBve, Severity::Warning, check)
};

/// The one add-on whose names for its lists the plugin knows.
const OTHER_NAMES: [&str; 2] = ["s80_text.dat", "s80_snd.dat"];

fn check(route: &Context, findings: &mut Findings) {
    for (list, other_name) in route.files.lists().into_iter().zip(OTHER_NAMES) {
        let name = list.kind.usual_name();
        let is_named = |source: &SourceFile| {
            [name, other_name].iter().any(|it| source.name().to_lowercase().ends_with(it))
        };
        let Some(file) = list
            .file
            .as_ref()
            .filter(|it| list.origin != ListOrigin::Assets && is_named(&it.source))
        else {
            findings.push(Place::File(&route.files.source), || msg!("openbve-no-list", name));
            continue;
        };
        let source = &file.source;
        for span in (1..=source.line_of(source.bytes().len())).map(|line| source.line_span(line)) {
            let text = source.text(span);
            if !text.trim().is_empty()
                && (text.contains("//") || !text.starts_with(|c: char| c.is_ascii_digit()))
            {
                findings.push(Place::Text(source, span), || msg!("openbve-list-line"));
            }
        }
        for entry in list.entries().iter().filter(|it| list.get(it.number) != Some(it)) {
            findings.push(Place::Text(source, entry.number_span), || {
                msg!("openbve-list-twice", number = entry.number)
            });
        }
    }
}
