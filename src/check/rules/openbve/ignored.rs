use crate::{check::rules::prelude::*, syntax::Tag};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route("'z_p 0 0 0 40")],
    good: &[Route("'z_z 0 0 0 1")],
    ..Rule::new("openbve-ignored", Group::OpenBve, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for tag in [Tag::SpeedLimit, Tag::NoCurrent, Tag::Horn, Tag::Magnet, Tag::Semaphore] {
        let mut own = route.records().iter().filter(|record| record.tag() == tag);
        let Some(first) = own.next() else { continue };
        let count = 1 + own.count();
        findings.push(Place::Record(first), || match tag {
            Tag::Semaphore => msg!("openbve-signals"),
            Tag::Horn | Tag::Magnet => msg!("openbve-refused", tag, count),
            _ => msg!("openbve-dropped", tag, count),
        });
    }
}
