use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route("'z_p 0 0 9000 0")],
    good: &[Route("'z_p 0 0 9000 5")],
    ..Rule::new("zero-speed-limit", Group::Fields, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route
        .records()
        .iter()
        .filter(|record| matches!(record.body, Body::SpeedLimit { speed_kmh: 0.0, .. }))
    {
        findings.push(Place::Field(record, field::SPEED), || msg!("zero-speed-limit"));
    }
}
