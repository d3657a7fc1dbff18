use crate::{
    base::{Position, UNITS_PER_METRE},
    check::openbve::Plugin,
    check::rules::prelude::*,
    world::Pose,
};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route(
        "'o 0 0 1000 100000\n\
         'o 0 0 1001 0\n\
         'sem 0 2600 -240 22000 5 5 3\n\
         'k 20000 0 0 0 2000",
    )],
    good: &[Route(
        "'o 0 0 1000 100000\n\
         'o 0 0 1001 0\n\
         'sem 20000 500 -240 2000 5 5 3\n\
         'k 20000 0 0 0 2000",
    )],
    ..Rule::new("openbve-semaphore", Group::OpenBve, Severity::Warning, check)
};

const MOST_M: f64 = 1.5;

fn check(route: &Context, findings: &mut Findings) {
    let plugin = Plugin::new(route.records());
    for signal in &route.world.signals {
        let written = route.record(signal.origin).plan_point();
        let at = Position::from_units(signal.km.units() + written.y);
        let there = plugin.frame(at.metres()).plan_point(written.with_y(0.0));
        let ours = route.world.path.pose(at).local(Pose::plan_of(signal.top_left));
        let off_m = plugin.train(at.metres()).local(there).distance(ours) / UNITS_PER_METRE;
        if off_m > MOST_M {
            findings.push(route.at(signal.origin), || {
                msg!("openbve-semaphore", off_m = fixed(off_m, 1))
            });
        }
    }
}
