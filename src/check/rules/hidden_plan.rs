use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "hidden-plan",
    group: Group::Files,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::OtherSource,
    summary: "A route file that is taken in place of the plan beside it.",
    reason: "A folder with a line.toml stands for that plan only while it has no route file, or an \
        unchanged build. Once the route file is edited by hand, changes to the plan no longer show.",
    bad: &[Route("'z_p 0 0 0 40"), Text("line.toml", "[[line]]\nstraight_m = 500")],
    good: &[Text("line.toml", "[[line]]\nstraight_m = 500")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    if let Some(plan) = &route.files.hidden_plan {
        findings.push(Place::File(&route.files.source), || {
            say(format!(
                "the folder stands for this file and not for {}, since this is no unchanged build",
                quoted(plan)
            ))
            .help("to use the plan, name its file")
        });
    }
}
