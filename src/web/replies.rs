//! What the script is told. A test writes these types to `page/script/replies.d.ts`, for `tsc`.

use std::path::PathBuf;

use serde::Serialize;

use crate::api::{Cab, Details, Document, Findings, Problem};

macro_rules! replies {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Serialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            pub(super) struct $name { $($(#[$about])* pub $field: $kind,)* }
        )*

        #[cfg(test)]
        pub(super) fn declarations(config: &ts_rs::Config) -> Vec<String> {
            vec![$(<$name as ts_rs::TS>::decl(config)),*]
        }
    };
}

replies! {
    /// Any request may get this.
    Refused {
        problem: Problem,
    }
    #[derive(Default)]
    Opened {
        /// The files to supply before asking again.
        wanted: Option<Vec<PathBuf>>,
        problem: Option<Problem>,
        /// Of the routes to choose from.
        names: Option<Vec<String>>,
        /// Whether a save is passed over, for records that cannot be read.
        is_broken: bool,
        route: Option<Route>,
        findings: Option<Findings>,
        /// Those that may be edited.
        documents: Vec<Document>,
        plan: Option<PlanText>,
        /// The record that was chosen before, or that an edit has made.
        chosen: Option<Details>,
    }
    PlanText {
        name: String,
        text: String,
        /// Where each `[[line]]` begins and ends.
        stretches_m: Vec<[f64; 2]>,
    }
    /// The texts that an edit has changed, each with its length. Their bytes come with it, in this order.
    Edited {
        lengths: Vec<(Document, usize)>,
    }
    /// One line of a text, to be typed over.
    Line {
        text: String,
        /// Whether the finding on it has a fix that is safe, or a guess.
        is_fix_safe: Option<bool>,
        /// Of the records round it.
        at_m: Option<f64>,
    }
    /// The plan comes as the bytes.
    #[derive(Default)]
    Imported {
        wanted: Option<Vec<PathBuf>>,
        problem: Option<Problem>,
        /// To choose from, after a problem.
        stations: Vec<String>,
    }
    /// Of the sequence, or of the changes.
    Row {
        at_m: Option<f64>,
        text: String,
        /// The kind of thing, or of change.
        kind: String,
    }
    Route {
        title: String,
        credit: Option<String>,
        from_m: f64,
        length_m: f64,
        at_m: f64,
        has_run_file: bool,
        replay_flags: String,
        /// Two drawings in SVG.
        plan: String,
        strip: String,
        signals: Vec<f64>,
        stations: Vec<Station>,
        guessed_encoding: Option<String>,
        /// Each kind, with its files.
        stand_ins: Vec<(String, Vec<String>)>,
    }
    Station {
        from_m: f64,
        to_m: f64,
        name: Option<String>,
    }
    /// All that the page shows but the picture.
    State {
        at_m: f64,
        lamps_key: u32,
        /// An SVG transform.
        train: String,
        run: Option<Run>,
        /// In any mode: whether a drive has gone on since it began or was saved.
        has_unsaved_drive: bool,
    }
    Run {
        time_s: f64,
        is_over: bool,
        event_count: usize,
        penalty_count: usize,
        last_penalty: Option<Penalty>,
        /// Those that are growing now.
        running_penalties: Vec<Penalty>,
        cab: Cab,
        /// The sounds that have begun since the last reply, and those that are still on.
        started: Vec<Cue>,
        has_horn: bool,
        loops: Vec<Cue>,
        is_buzzing: bool,
    }
    Cue {
        #[cfg_attr(test, ts(type = "number"))]
        number: i64,
        gain: f64,
        pitch: f64,
    }
    Clip {
        rate_hz: u32,
    }
    Recorded {
        time_s: f64,
        is_over: bool,
    }
    RunEvent {
        time_s: f64,
        at_m: f64,
        text: String,
        weight: &'static str,
    }
    Verdict {
        outcome: String,
        time_s: f64,
        distance_m: f64,
        points: f64,
        penalties: Vec<Penalty>,
        run_file: String,
    }
    Penalty {
        title: String,
        points: f64,
        at_m: f64,
    }
    Post {
        record: usize,
        tag: &'static str,
        label: String,
        x: f64,
        top: f64,
        foot: f64,
    }
    /// A record, and a place from which it is well seen.
    Found {
        details: Option<Details>,
        from_m: f64,
    }
}
