//! The keys of a vehicle or a type, and the values that each may take.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::base::settings::Entry;
use crate::{
    base::{Message, Result, Span, msg},
    train::vehicle::{BrakeMode, Coupling, Release, Vehicle},
};

type NumberKey = (&'static str, RangeInclusive<f64>, fn(&mut Vehicle, f64));

pub(super) const NUMBERS: [NumberKey; 18] = [
    ("length_m", 5.0..=40.0, |v, n| v.length_m = n),
    ("mass_t", 1.0..=500.0, |v, n| v.mass_t = n),
    ("rotating_mass_t", 0.0..=100.0, |v, n| v.rotating_mass_t = n),
    ("top_speed_kmh", 5.0..=400.0, |v, n| v.top_speed_kmh = n),
    ("rolling_n_per_t", 1.0..=200.0, |v, n| v.rolling_n_per_t = n),
    ("drag_kg_per_m", 0.0..=50.0, |v, n| v.drag_kg_per_m = n),
    ("power_kw", 0.0..=20_000.0, |v, n| v.power_kw = n),
    ("tractive_force_kn", 0.0..=1500.0, |v, n| v.tractive_force_kn = n),
    ("brake_force_kn", 0.0..=1500.0, |v, n| v.brake_force_kn = n),
    ("fill_s", 2.0..=60.0, |v, n| v.fill_s = Some(n)),
    ("release_s", 5.0..=120.0, |v, n| v.release_s = Some(n)),
    ("cylinder_bar", 1.0..=3.8, |v, n| v.cylinder_bar = n),
    ("cylinder_l", 1.0..=100.0, |v, n| v.cylinder_l = n),
    ("auxiliary_l", 10.0..=500.0, |v, n| v.auxiliary_l = n),
    ("main_reservoir_l", 0.0..=5000.0, |v, n| v.main_reservoir_l = n),
    ("compressor_l_per_min", 0.0..=20_000.0, |v, n| v.compressor_l_per_min = n),
    ("pipe_leak_bar_per_min", 0.0..=2.0, |v, n| v.pipe_leak_bar_per_min = n),
    ("reservoir_leak_bar_per_h", 0.0..=5.0, |v, n| v.reservoir_leak_bar_per_h = n),
];
pub(super) const OTHERS: [&str; 6] = [
    "brake_mode",
    "distributor",
    "couplings",
    "closed_front_cocks",
    "closed_rear_cocks",
    "air_state",
];

const MOST_COUPLINGS: usize = 32;

/// A vehicle that remembers where in the file each of its values was given.
#[derive(Clone, Default)]
pub(super) struct Draft<'a> {
    pub vehicle: Vehicle,
    pub header: Span,
    given: BTreeMap<&'a str, Span>,
}

impl<'a> Draft<'a> {
    /// Sets one key. `also` lists the keys that the caller handles itself in this `place`.
    pub fn set(&mut self, entry: Entry<'a>, place: &Message, also: &[&'static str]) -> Result<()> {
        let vehicle = &mut self.vehicle;
        match entry.key {
            "brake_mode" => {
                vehicle.brake_mode =
                    entry.either([("P", BrakeMode::Passenger), ("G", BrakeMode::Goods)])?;
            }
            "distributor" => {
                vehicle.distributor = entry
                    .either([("graduated", Release::Graduated), ("direct", Release::Direct)])?;
            }
            "couplings" => vehicle.couplings = couplings(entry)?,
            "closed_front_cocks" => vehicle.closed_front_cocks = couplings(entry)?,
            "closed_rear_cocks" => vehicle.closed_rear_cocks = couplings(entry)?,
            "air_state" => vehicle.air_state = Some(entry.parsed()?),
            key => match NUMBERS.iter().find(|(name, ..)| *name == key) {
                Some((_, range, set)) => set(vehicle, entry.number(range)?),
                None if also.contains(&key) => {}
                None => {
                    let known = NUMBERS.iter().map(|(name, ..)| *name).chain(OTHERS);
                    return Err(entry.unknown(place.clone(), known.chain(also.iter().copied())));
                }
            },
        }
        self.given.insert(entry.key, entry.span());
        Ok(())
    }

    /// The span of the first of these keys that the file sets, or else of the vehicle's header.
    pub fn span_of(&self, keys: &[&str]) -> Span {
        keys.iter().find_map(|key| self.given.get(key).copied()).unwrap_or(self.header)
    }
}

fn couplings(entry: Entry) -> Result<Vec<Coupling>> {
    let form = || msg!("expected-couplings");
    let mut couplings = Vec::new();
    for item in entry.items(form())? {
        let name = item.text().map_err(|_| item.must_be(form()))?;
        // Taken for one name, "tm, pm" would silently leave the vehicle with no brake pipe.
        if name.trim().is_empty() || name.contains([',', ';']) {
            return Err(item.must_be(form()).help(msg!("train-own-quotes")));
        }
        let coupling = Coupling::named(name);
        if !couplings.contains(&coupling) {
            couplings.push(coupling);
        }
        if couplings.len() > MOST_COUPLINGS {
            return Err(item.error(msg!("train-many-couplings", most = MOST_COUPLINGS)));
        }
    }
    Ok(couplings)
}
