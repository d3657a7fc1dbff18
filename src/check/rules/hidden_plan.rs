use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    implies: Implies::OtherSource,
    bad: &[Route("'z_p 0 0 0 40"), Text("line.toml", "[[line]]\nstraight_m = 500")],
    good: &[Text("line.toml", "[[line]]\nstraight_m = 500")],
    ..Rule::new("hidden-plan", Group::Files, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    if let Some(plan) = &route.files.hidden_plan {
        findings
            .push(Place::File(&route.files.source), || msg!("hidden-plan", plan = quoted(plan)));
    }
}
