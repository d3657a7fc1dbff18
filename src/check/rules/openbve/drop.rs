use crate::{
    base::Position,
    check::openbve::{MOST_DRIFT_M, Plugin, SINKING_M},
    check::rules::prelude::*,
};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Crowded(
        "#t_p 500000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Crowded(
        "#t_p 200000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    ..Rule::new("openbve-drop", Group::OpenBve, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let mut faces = Vec::from_iter(&route.world.faces);
    faces.sort_by(|a, b| a.km.order(&b.km));
    for at in Plugin::new(route.records()).bare_kilometres_m.into_iter().map(Position::from_metres)
    {
        let later = &faces[faces.partition_point(|face| face.km < at)..];
        let drop_m = later.len() as f64 * SINKING_M;
        if drop_m > MOST_DRIFT_M {
            findings.push(route.at(later[0].origin), || {
                msg!("openbve-drop", at, drop_m = fixed(drop_m, 1))
            });
        }
    }
}
