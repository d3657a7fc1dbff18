//! Fixing a route again and again, until nothing is left to fix.

use super::{Fix, FixedFile, Report, apply_fixes};
use crate::route::RouteFiles;

/// A fix can bring another fault to light, but no chain of them is this long.
const MOST_FIX_PASSES: usize = 10;

/// `validate` gives the report and the files of the route with the fixes so far.
pub(crate) fn fix_repeatedly<'a>(
    files: &'a RouteFiles,
    report: &Report,
    validate: impl Fn(&[FixedFile]) -> (Report, RouteFiles),
) -> Vec<FixedFile<'a>> {
    let mut all = apply_fixes(files, &next_fixes(report));
    for _ in 1..MOST_FIX_PASSES {
        if all.is_empty() {
            break;
        }
        let (report, fixed_files) = validate(&all);
        let more = apply_fixes(&fixed_files, &next_fixes(&report));
        if more.is_empty() {
            break;
        }
        for next in more {
            if let Some(fixed) = all.iter_mut().find(|fixed| fixed.file == next.file) {
                fixed.extend(next);
            } else if let Some(before) = files.text(next.file) {
                let FixedFile { file, after, saved, count, old_lines, .. } = next;
                let path = files.path(file);
                all.push(FixedFile { file, before, after, saved, path, count, old_lines });
            }
        }
    }
    all
}

fn next_fixes(report: &Report) -> Vec<&Fix> {
    let (derived, direct): (Vec<_>, Vec<_>) = report.fixes().partition(|fix| fix.is_derived);
    if direct.is_empty() { derived } else { direct }
}
