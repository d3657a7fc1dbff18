use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unsupported-sound",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A sound that we can play and the game may not.",
    reason: "A sound card of its time took plain PCM of 8 or 16 bits, and nothing suggests that \
        the game decodes anything else.",
    bad: &[
        Route("'z_d 0 0 5000 3 5 0 0 128"),
        Text("dzwieki.dat", "3 bell.wav"),
        CompressedWave("bell.wav"),
    ],
    good: &[
        Route("'z_d 0 0 5000 3 5 0 0 128"),
        Text("dzwieki.dat", "3 bell.wav"),
        Wave("bell.wav"),
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if let Some(oddity) = used.sound_oddity {
            findings.push(place, || {
                say(format!(
                    "{} is {oddity}, which the game may not play",
                    quoted(&entry.file.shown)
                ))
                .help("save it as 8-bit or 16-bit PCM")
            });
        }
    }
}
