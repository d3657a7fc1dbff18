//! One rule a file, each named for the fault that it finds.

mod ambiguous_list;
mod aspect_mismatch;
mod back_face;
mod bad_quality;
mod bad_status;
mod braking_distance;
mod byte_order_mark;
mod concave_polygon;
mod correction_jerk;
mod correction_jump;
mod could_be_level;
mod degenerate_polygon;
mod duplicate_record;
mod extra_fields;
mod fixed_value;
mod held_without_stop_zone;
mod hidden_plan;
mod index_past_palette;
mod km_goes_back;
mod km_inside_curve;
mod listed_twice;
mod lookalike_character;
mod malformed_record;
mod marker_behind;
mod missing_file;
mod missing_list;
mod missing_magnet;
mod missing_signal_picture;
mod mixed_encoding;
mod nested_section;
mod no_ground;
mod no_records;
mod non_planar_polygon;
mod not_text;
mod number_too_large;
mod obstacle;
mod openbve;
mod out_of_range;
mod paint_order;
mod path_outside_folder;
mod plan_mistake;
mod renamed_list;
mod section_without_end;
mod section_without_start;
mod self_crossing_polygon;
mod sharp_curve;
mod slant_across_eye_level;
mod sloping_level_polygon;
mod solid_background;
mod stop_without_current;
mod stray_line;
mod unannounced_hold;
mod unannounced_stop;
mod unclosed_curve;
mod unknown_tag;
mod unlisted_sound;
mod unlisted_texture;
mod unreadable_file;
mod unsupported_bitmap;
mod unsupported_sound;
mod unused_anchor;
mod unused_entry;
mod wrapped_record;
mod wrong_far_corner;
mod zero_scale;
mod zero_speed_limit;

use std::fmt::Write;

use super::Rule;
use crate::base::Voice;
use crate::base::{Error, Result, msg, nearest, quoted};

/// What nearly every rule needs.
mod prelude {
    pub(in crate::check) use crate::{
        base::{Diagnostic, Message, fixed, msg, one_of, quoted},
        check::{
            Context, Fixable, Group, Implies, Rule, Severity, collect::Findings, context::Place,
            rule::Sample::*,
        },
        syntax::{Body, field},
    };
}

/// In the order of the manual.
pub(crate) const RULES: &[&Rule] = &[
    &no_records::RULE,
    &not_text::RULE,
    &mixed_encoding::RULE,
    &malformed_record::RULE,
    &number_too_large::RULE,
    &byte_order_mark::RULE,
    &lookalike_character::RULE,
    &unknown_tag::RULE,
    &extra_fields::RULE,
    &stray_line::RULE,
    &wrapped_record::RULE,
    &out_of_range::RULE,
    &zero_scale::RULE,
    &zero_speed_limit::RULE,
    &bad_quality::RULE,
    &fixed_value::RULE,
    &wrong_far_corner::RULE,
    &unused_anchor::RULE,
    &degenerate_polygon::RULE,
    &non_planar_polygon::RULE,
    &self_crossing_polygon::RULE,
    &concave_polygon::RULE,
    &sloping_level_polygon::RULE,
    &could_be_level::RULE,
    &slant_across_eye_level::RULE,
    &back_face::RULE,
    &duplicate_record::RULE,
    &obstacle::RULE,
    &no_ground::RULE,
    &km_goes_back::RULE,
    &paint_order::RULE,
    &plan_mistake::RULE,
    &hidden_plan::RULE,
    &missing_list::RULE,
    &renamed_list::RULE,
    &ambiguous_list::RULE,
    &unlisted_texture::RULE,
    &unlisted_sound::RULE,
    &missing_file::RULE,
    &missing_signal_picture::RULE,
    &unreadable_file::RULE,
    &unsupported_bitmap::RULE,
    &index_past_palette::RULE,
    &solid_background::RULE,
    &unsupported_sound::RULE,
    &path_outside_folder::RULE,
    &listed_twice::RULE,
    &unused_entry::RULE,
    &bad_status::RULE,
    &section_without_start::RULE,
    &section_without_end::RULE,
    &nested_section::RULE,
    &stop_without_current::RULE,
    &aspect_mismatch::RULE,
    &unannounced_stop::RULE,
    &unannounced_hold::RULE,
    &held_without_stop_zone::RULE,
    &braking_distance::RULE,
    &missing_magnet::RULE,
    &unclosed_curve::RULE,
    &correction_jerk::RULE,
    &correction_jump::RULE,
    &marker_behind::RULE,
    &km_inside_curve::RULE,
    &sharp_curve::RULE,
    &openbve::short::RULE,
    &openbve::list::RULE,
    &openbve::path::RULE,
    &openbve::semaphore::RULE,
    &openbve::hidden::RULE,
    &openbve::drop::RULE,
    &openbve::heading::RULE,
    &openbve::ignored::RULE,
];

pub(crate) use malformed_record::{bad_number, cut_short};
pub(super) use plan_mistake::RULE as PLAN_MISTAKE;

impl Rule {
    pub fn named(name: &str) -> Result<&'static Rule> {
        RULES.iter().copied().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let meant = nearest(name, RULES.iter().map(|rule| rule.name)).filter(|meant| {
                strsim::damerau_levenshtein(&name.to_lowercase(), meant) <= meant.len() / 2
            });
            let help = meant.map_or(msg!("all-rules"), |meant| msg!("nearest-rule", meant));
            Error::usage(msg!("unknown-rule", name = quoted(name))).help(help)
        })
    }
}

/// The text of docs/rules.md.
pub(crate) fn manual(voice: Voice) -> String {
    let head =
        [msg!("manual-title"), msg!("manual-about"), msg!("manual-levels"), msg!("manual-columns")];
    let [title, about, levels, columns] = head.map(|it| voice.say(&it));
    let mut text = format!("# {title}\n\n{about}\n{levels}\n\n{columns}\n|---|---|---|\n");
    for rule in RULES {
        _ = writeln!(
            text,
            "| [{0}](#{0}) | {1} | {2} |",
            rule.name,
            rule.level_text(voice),
            voice.say(&rule.summary())
        );
    }
    for group in RULES.chunk_by(|a, b| a.group == b.group) {
        _ = write!(text, "\n## {}\n", voice.say(&group[0].group));
        for rule in group {
            _ = write!(text, "\n### {}\n\n{}", rule.name, rule.explanation(voice));
        }
    }
    text
}
