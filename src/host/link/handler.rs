//! Applies the dispatcher's requests to one run, and builds the replies and reports.

use std::collections::{BTreeSet, VecDeque};

use super::{
    layout::{Layout, number_in},
    message::{ALL, Reply, Request, Vehicle, text},
};
use crate::{
    base::{Arg, Message, Position, Voice, fixed, msg, quoted},
    replay::{Action, LiveRun},
    train::STEP_S,
};

/// The name of the vehicle, and of the train.
const PLAYER: &str = "player";
const DAY_S: f64 = 86_400.0;
/// The damage flags for a tripped main breaker and for a fault in the controls.
const CUTS_TRACTION: u8 = 1 | 2;
/// MaSzyna's shunting speed, until `ShuntVelocity` gives another.
const SHUNTING_KMH: f64 = 40.0;
/// MaSzyna does not remember a `ShuntVelocity` of this or less.
const CRAWL_KMH: f64 = 2.0;

pub(super) struct RequestHandler {
    /// Actions waiting to be applied to the run.
    pub actions: VecDeque<Action>,
    route_name: String,
    voice: Voice,
    tracks: Layout,
    sections: Layout,
    signals_passed: usize,
    /// The indices of the signals that the dispatcher holds at stop.
    held: BTreeSet<usize>,
    traction_cut: bool,
    is_shunting: bool,
    shunting_kmh: f64,
    pause_flags: i32,
    /// The time of day at the start of the run, in days.
    start_of_run: f64,
    speed_mps: f64,
    acceleration_mps2: f64,
}

impl RequestHandler {
    pub fn new(route_name: &str, live: &LiveRun, voice: Voice) -> Self {
        let mut handler = Self {
            voice,
            actions: VecDeque::new(),
            route_name: route_name.into(),
            tracks: Layout::tracks(&live.world),
            sections: Layout::stop_zones(&live.world),
            signals_passed: live.next_signal(),
            held: BTreeSet::new(),
            traction_cut: false,
            is_shunting: false,
            shunting_kmh: SHUNTING_KMH,
            pause_flags: 0,
            start_of_run: 0.0,
            speed_mps: 0.0,
            acceleration_mps2: 0.0,
        };
        handler.follow(live);
        handler
    }

    pub fn is_paused(&self) -> bool {
        self.pause_flags != 0
    }

    pub fn has_cut_traction(&self) -> bool {
        self.traction_cut
    }

    /// The first messages. A ROUTER socket can only send to a peer after receiving from it.
    pub fn opening(&self, live: &LiveRun) -> Vec<Reply> {
        let world = &*live.world;
        vec![
            Reply::Greeting,
            Reply::Tracks(self.tracks.all(world)),
            Reply::Sections(self.sections.all(world)),
        ]
    }

    /// Reports what changed in the last step. Call it once after each step.
    pub fn follow(&mut self, live: &LiveRun) -> Vec<Reply> {
        self.acceleration_mps2 = (live.speed_mps() - self.speed_mps) / STEP_S;
        self.speed_mps = live.speed_mps();
        let passed = (self.signals_passed + 1..=live.next_signal()).map(|number| Reply::Event {
            name: format!("sem{number}_passed"),
            vehicle: Some(PLAYER),
        });
        self.signals_passed = live.next_signal();
        let changes = |layout: &mut Layout| Some(layout.follow(live)).filter(|all| !all.is_empty());
        passed
            .chain(changes(&mut self.tracks).map(Reply::Tracks))
            .chain(changes(&mut self.sections).map(Reply::Sections))
            .collect()
    }

    pub fn closing(&mut self, live: &LiveRun) -> Vec<Reply> {
        let mut replies = self.follow(live);
        replies.push(Reply::Event { name: "run_ended".into(), vehicle: Some(PLAYER) });
        replies
    }

    /// The error says why the request cannot be met.
    pub fn answer(&mut self, request: Request, live: &LiveRun) -> Result<Vec<Reply>, Message> {
        let world = &*live.world;
        let reply = match request {
            Request::Version => Some(Reply::Version),
            Request::Greeting => None,
            Request::RouteName => Some(Reply::RouteName(self.route_name.clone())),
            Request::Event(name) => {
                self.run_event(&name, world.signals.len())
                    .ok_or_else(|| unknown("event", &name))?;
                Some(Reply::Event { name, vehicle: None })
            }
            Request::Command { name, value, vehicle } => {
                check_vehicle(&vehicle)?;
                self.command(&name, value.into(), live)?;
                None
            }
            Request::Tracks(name) => {
                let tracks = self.tracks.matching(&name, world);
                Some(Reply::Tracks(tracks.ok_or_else(|| unknown("track", &name))?))
            }
            Request::IsTrackFree(name) => {
                let track =
                    self.tracks.named(&name, world).ok_or_else(|| unknown("track", &name))?;
                (!track.occupied).then_some(Reply::TrackIsFree(name))
            }
            Request::OccupiedTracks => Some(Reply::Tracks(self.tracks.occupied(world))),
            Request::Sections(name) => {
                let sections = self.sections.matching(&name, world);
                let sections = Reply::Sections(sections.ok_or_else(|| unknown("section", &name))?);
                let end = (name == ALL).then_some(Reply::EndOfSections);
                return Ok([sections].into_iter().chain(end).collect());
            }
            Request::IsSectionFree(name) => Some(match self.sections.named(&text(&name), world) {
                Some(section) => Reply::Sections(vec![section]),
                None => Reply::UnknownSection(name),
            }),
            Request::VehicleNames => Some(Reply::VehicleNames(PLAYER)),
            Request::Vehicle(name) => {
                check_vehicle(&name)?;
                Some(Reply::Vehicle(self.vehicle(live)))
            }
            Request::Settings { time_of_day, pause_flags } => {
                time_of_day.map(|time| self.set_clock(time.into(), live)).transpose()?;
                pause_flags.and_then(|flags| self.pause(flags, live))
            }
            Request::Damage { flags, vehicle } => {
                check_vehicle(&vehicle)?;
                self.cut_traction(flags & CUTS_TRACTION != 0);
                Some(Reply::Damage { flags, vehicle: PLAYER })
            }
        };
        Ok(reply.into_iter().collect())
    }

    /// Cancels the holds, speed order, traction cut and pause of a dispatcher that has
    /// disconnected.
    pub fn abandon(&mut self, cause: &Arg, live: &LiveRun) {
        self.say(msg!("link-gone", cause));
        let held = std::mem::take(&mut self.held);
        self.actions.extend(held.into_iter().map(|index| Action::SetSignal { index, stop: false }));
        self.order(None, live);
        self.cut_traction(false);
        self.pause_flags = 0;
    }

    fn run_event(&mut self, name: &str, signal_count: usize) -> Option<()> {
        let (signal, stop) = match name.split_once('_')? {
            (signal, "stop") => (signal, true),
            (signal, "clear") => (signal, false),
            _ => return None,
        };
        let index =
            number_in(signal, "sem")?.checked_sub(1).filter(|&index| index < signal_count)?;
        // Always forward a clear: the semaphore may be held for a station stop instead of by us.
        if !stop {
            self.held.remove(&index);
        } else if !self.held.insert(index) {
            return Some(());
        }
        self.actions.push_back(Action::SetSignal { index, stop });
        Some(())
    }

    fn command(&mut self, name: &str, value: f64, live: &LiveRun) -> Result<(), Message> {
        match name {
            "SetVelocity" | "ShuntVelocity" if !value.is_finite() => {
                return Err(msg!("link-needs-speed", name));
            }
            // MaSzyna writes "no limit" as -1.
            "SetVelocity" | "ShuntVelocity" => {
                self.is_shunting = name == "ShuntVelocity";
                if self.is_shunting && value > CRAWL_KMH {
                    self.shunting_kmh = value;
                }
                self.order((value >= 0.0).then_some(value), live);
            }
            // Their parameters say what to couple and uncouple, and a route has no other vehicle.
            "Shunt" | "Loose_shunt" => {
                self.is_shunting = true;
                self.order(Some(self.shunting_kmh), live);
            }
            "Obey_train" => {
                if std::mem::take(&mut self.is_shunting) {
                    self.order(None, live);
                }
            }
            "Emergency_brake" => self.actions.push_back(Action::EmergencyBrake),
            "Warning_signal" => self.actions.push_back(Action::Horn),
            _ => return Err(unknown("command", name)),
        }
        Ok(())
    }

    fn order(&mut self, kmh: Option<f64>, live: &LiveRun) {
        if kmh != live.ordered_kmh() {
            self.say(match kmh {
                Some(kmh) => msg!("link-orders", kmh = fixed(kmh, 0)),
                None => msg!("link-order-lifted"),
            });
            self.actions.push_back(Action::Order { kmh });
        }
    }

    fn cut_traction(&mut self, cut: bool) {
        if std::mem::replace(&mut self.traction_cut, cut) != cut {
            self.say(if cut { msg!("link-traction-cut") } else { msg!("link-traction-back") });
            self.actions.push_back(Action::CutTraction(cut));
        }
    }

    fn say(&mut self, text: Message) {
        self.actions.push_back(Action::Message(self.voice.say(&text)));
    }

    fn set_clock(&mut self, time_of_day: f64, live: &LiveRun) -> Result<(), Message> {
        if !(0.0..1.0).contains(&time_of_day) {
            return Err(msg!("link-bad-time"));
        }
        self.start_of_run = time_of_day - live.time_s() / DAY_S;
        Ok(())
    }

    fn time_of_day(&self, live: &LiveRun) -> f64 {
        (self.start_of_run + live.time_s() / DAY_S).rem_euclid(1.0)
    }

    fn pause(&mut self, flags: i32, live: &LiveRun) -> Option<Reply> {
        (std::mem::replace(&mut self.pause_flags, flags) != flags)
            .then(|| Reply::Pause { time_of_day: self.time_of_day(live) as f32, flags })
    }

    fn vehicle(&self, live: &LiveRun) -> Vehicle {
        let pose = live.world.path.pose(Position::from_metres(live.at_m()));
        // Adding zero turns -0 into 0.
        let [x_m, y_m, z_m] = (pose.ground() + 0.0).into();
        Vehicle {
            name: PLAYER.into(),
            time_of_day: self.time_of_day(live),
            time_s: live.time_s(),
            at_m: live.at_m(),
            x_m,
            y_m,
            z_m,
            heading_deg: pose.heading_rad().to_degrees(),
            speed_mps: live.speed_mps(),
            acceleration_mps2: self.acceleration_mps2,
            limit_kmh: live.limit_kmh(),
            length_m: live.options.train.length_m(),
        }
    }
}

fn check_vehicle(name: &str) -> Result<(), Message> {
    if [PLAYER, ALL].contains(&name) { Ok(()) } else { Err(unknown("vehicle", name)) }
}

fn unknown(kind: &str, name: &str) -> Message {
    msg!("link-unknown", kind, name = quoted(name))
}
