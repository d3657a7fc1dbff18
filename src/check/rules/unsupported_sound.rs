use super::prelude::*;

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("unsupported-sound", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if let Some(oddity) = &used.sound_oddity {
            findings.push(place, || {
                msg!("unsupported-sound", file = quoted(&entry.file.shown), oddity)
            });
        }
    }
}
