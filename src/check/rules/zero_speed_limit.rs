use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "zero-speed-limit",
    group: Group::Fields,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A speed limit of 0.",
    reason: "No train can pass it without a penalty. To end a route, use a red semaphore or a \
        stop zone.",
    bad: &[Route("'z_p 0 0 9000 0")],
    good: &[Route("'z_p 0 0 9000 5")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route
        .records()
        .iter()
        .filter(|record| matches!(record.body, Body::SpeedLimit { speed_kmh: 0.0, .. }))
    {
        findings
            .push(Place::Field(record, field::SPEED), || say("a limit of 0 km/h cannot be passed"));
    }
}
