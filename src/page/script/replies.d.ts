// The replies of src/web. `UPDATE_EXPECTED=1 cargo test` writes this file.

export type Refused = { problem: Problem, };

export type Opened = { 
/**
 * The files to supply before asking again.
 */
wanted: Array<string> | null, problem: Problem | null, 
/**
 * Of the routes to choose from.
 */
names: Array<string> | null, 
/**
 * Whether a save is passed over, for records that cannot be read.
 */
is_broken: boolean, route: Route | null, findings: Findings | null, 
/**
 * Those that may be edited.
 */
documents: Array<Document>, plan: PlanText | null, 
/**
 * The record that was chosen before, or that an edit has made.
 */
chosen: Details | null, };

export type PlanText = { name: string, text: string, 
/**
 * Where each `[[line]]` begins and ends.
 */
stretches_m: Array<[number, number]>, };

export type Edited = { lengths: Array<[Document, number]>, };

export type Line = { text: string, 
/**
 * Whether the finding on it has a fix that is safe, or a guess.
 */
is_fix_safe: boolean | null, 
/**
 * Of the records round it.
 */
at_m: number | null, };

export type Imported = { wanted: Array<string> | null, problem: Problem | null, 
/**
 * To choose from, after a problem.
 */
stations: Array<string>, };

export type Row = { at_m: number | null, text: string, 
/**
 * The kind of thing, or of change.
 */
kind: string, };

export type Route = { title: string, credit: string | null, from_m: number, length_m: number, at_m: number, has_run_file: boolean, replay_flags: string, 
/**
 * Two drawings in SVG.
 */
plan: string, strip: string, signals: Array<number>, stations: Array<Station>, guessed_encoding: string | null, 
/**
 * Each kind, with its files.
 */
stand_ins: Array<[string, Array<string>]>, };

export type Station = { from_m: number, to_m: number, name: string | null, };

export type State = { at_m: number, lamps_key: number, 
/**
 * An SVG transform.
 */
train: string, run: Run | null, 
/**
 * In any mode: whether a drive has gone on since it began or was saved.
 */
has_unsaved_drive: boolean, };

export type Run = { time_s: number, is_over: boolean, event_count: number, penalty_count: number, last_penalty: Penalty | null, 
/**
 * Those that are growing now.
 */
running_penalties: Array<Penalty>, cab: Cab, 
/**
 * The sounds that have begun since the last reply, and those that are still on.
 */
started: Array<Cue>, has_horn: boolean, loops: Array<Cue>, is_buzzing: boolean, };

export type Cue = { number: number, gain: number, pitch: number, };

export type Clip = { rate_hz: number, };

export type Recorded = { time_s: number, is_over: boolean, };

export type RunEvent = { time_s: number, at_m: number, text: string, weight: string, };

export type Verdict = { outcome: string, time_s: number, distance_m: number, points: number, penalties: Array<Penalty>, run_file: string, };

export type Penalty = { title: string, points: number, at_m: number, };

export type Post = { record: number, tag: string, label: string, x: number, top: number, foot: number, };

export type Found = { details: Details | null, from_m: number, };

export type Problem = { message: string, help: string | null, };

export type Findings = { 
/**
 * Errors, warnings and notes, listed or not.
 */
counts: [number, number, number], 
/**
 * Whether the game's own files might mend some of them.
 */
lacks_files: boolean, list: Array<ListedFinding>, };

export type ListedFinding = { rule: string, severity: string, 
/**
 * The severity, in the page's language.
 */
level: string, file: string, line: number, column: number, 
/**
 * Which file of a route that has no plan.
 */
document: Document, 
/**
 * The line as it is written.
 */
source: string | null, is_fixable: boolean, 
/**
 * The line of the route file whose record shows it.
 */
record_line: number | null, message: string, help: string | null, at_m: number | null, };

export type Document = "route" | "textures" | "sounds" | "plan";

export type Details = { 
/**
 * Its index among the records.
 */
record: number, 
/**
 * Its line, with the file if that is a plan or a part.
 */
line: string, 
/**
 * The number alone, if that line is in the route file or the plan itself.
 */
own_line: number | null, 
/**
 * For a semaphore, with its aspect.
 */
noun: string, source: string, at_m: number, 
/**
 * Name, value and meaning. A point's three coordinates share a row.
 */
fields: Array<[string, string, string]>, 
/**
 * How many records its object has.
 */
part_count: number, can_move: boolean, 
/**
 * For a stop zone. It is empty if that has no name.
 */
station: string | null, settings: Array<Setting>, };

export type Setting = { field: string, label: string, value: number, 
/**
 * Each value with its name. With none, any number may be typed.
 */
choices: Array<[number, string]>, };

export type Cab = { time_s: number, at_m: number, speed_kmh: number, limit_kmh: number, 
/**
 * The next lower limit's speed, and the distance to it.
 */
lower_limit: [number, number] | null, pipe_bar: number, cylinder_bar: number, power: number, brake: number, independent: number, 
/**
 * The SHP's and the vigilance device's.
 */
lamps: [boolean, boolean], signal: SignalAhead | null, 
/**
 * To the start of the next stop zone; 0 inside one.
 */
stop_m: number | null, 
/**
 * To the end of the stop zone that the train is in, until it has stood there.
 */
stop_within_m: number | null, 
/**
 * To the next no-current section; in one, 0.
 */
no_current_m: number | null, 
/**
 * To the next horn section.
 */
horn_m: number | null, 
/**
 * The station that the train is in or near, and the distance to its stop zone until then.
 */
station: [string, number | null] | null, notice: Notice | null, notice_text: string | null, penalty_points: number, };

export type SignalAhead = { name: string, meaning: string, 
/**
 * CSS colours, from the top.
 */
lamps: Array<string>, distance_m: number, };

export type Notice = "emergency" | "buzzer" | "lamp" | "stranded" | "no-current" | "horn" | "stop-zone" | "no-air" | "power-off" | "brake" | "pull-up" | "wait-for-signal";
