//! Rejects combinations of values that would leave a train unable to move, stop or charge.

use super::keys::Draft;
use crate::{
    base::{Message, Result, SourceFile, fixed, msg},
    train::{
        Brake,
        air::{Bore, RUNNING_BAR, SPARE_BAR, equalized_bar, working_auxiliary_l},
        consist::Consist,
        vehicle::{Coupling, Release, Vehicle},
    },
};

const LEAST_MAIN_RESERVOIR_L: f64 = 50.0;
/// The largest front-to-rear pressure drop from leaks. With more, the rear brakes might never
/// release.
const MOST_LEAK_LOSS_BAR: f64 = 0.1;
/// The compressors and the pipe must each be able to deliver the train's air in this time.
const LONGEST_CHARGE_S: f64 = 2.0 * 3600.0;
const MOST_CHARGING_LOSS_BAR: f64 = 1.0;

pub(super) fn vehicle(source: &SourceFile, draft: &Draft) -> Result<()> {
    let vehicle = &draft.vehicle;
    let refuse = |keys: &[&str], message: Message| source.error(draft.span_of(keys), message);
    if vehicle.distributor == Release::Graduated
        && equalized_bar(vehicle.auxiliary_l, vehicle.cylinder_l) < vehicle.cylinder_bar + SPARE_BAR
    {
        let Vehicle { auxiliary_l, cylinder_l, cylinder_bar, .. } = *vehicle;
        let needed_bar = cylinder_bar + SPARE_BAR;
        let least_l = (cylinder_l * needed_bar / (RUNNING_BAR - needed_bar)).ceil();
        let message = msg!("train-small-reservoir", auxiliary_l, cylinder_l, cylinder_bar, least_l);
        return Err(refuse(&["auxiliary_l", "cylinder_l"], message));
    }
    if (vehicle.power_kw > 0.0) != (vehicle.tractive_force_kn > 0.0) {
        let message = msg!("train-half-powered");
        return Err(refuse(&["power_kw", "tractive_force_kn"], message));
    }
    for (key, cocks) in [
        ("closed_front_cocks", &vehicle.closed_front_cocks),
        ("closed_rear_cocks", &vehicle.closed_rear_cocks),
    ] {
        if cocks.iter().any(|cock| !vehicle.couplings.contains(cock)) {
            let message = msg!("train-unknown-cock", key);
            return Err(refuse(&[key], message));
        }
    }
    Ok(())
}

pub(super) fn train(source: &SourceFile, consist: &Consist, drafts: &[Draft]) -> Result<()> {
    if consist.tractive_force_n <= consist.rolling_n {
        let message = msg!(
            "train-cannot-start",
            force_kn = consist.tractive_force_n / 1e3,
            resistance_kn = fixed(consist.rolling_n / 1e3, 1)
        );
        let strongest = greatest(drafts, |v| v.tractive_force_kn);
        return Err(source.error(strongest.span_of(&["tractive_force_kn"]), message));
    }
    if consist.settled_brake_n(Brake::FULL_SERVICE) <= 0.0 {
        let message = msg!("train-no-brakes");
        return Err(source.error(drafts[0].span_of(&["brake_force_kn"]), message));
    }
    air_supply(source, consist, drafts)
}

fn air_supply(source: &SourceFile, consist: &Consist, drafts: &[Draft]) -> Result<()> {
    let supplying = consist.reached_by(Coupling::FeedPipe);
    let braked = consist.reached_by(Coupling::BrakePipe);
    let refuse_supply = |key: &str, of: fn(&Vehicle) -> f64, message: Message| {
        Err(source
            .error(greatest(drafts, of).span_of(&[key]), message)
            .help(msg!("train-supply-help", key)))
    };
    let main_l: f64 = supplying.iter().map(|v| v.main_reservoir_l).sum();
    if main_l < LEAST_MAIN_RESERVOIR_L {
        let message = msg!("train-small-main", least_l = LEAST_MAIN_RESERVOIR_L, main_l);
        return refuse_supply("main_reservoir_l", |v| v.main_reservoir_l, message);
    }

    let bore = Bore::new(consist.pipe_diameter_mm);
    let pipe_l = |v: &Vehicle| v.length_m * bore.litres_per_metre;
    let leak_l_per_s = |v: &Vehicle| {
        pipe_l(v) * v.pipe_leak_bar_per_min / 60.0
            + (working_auxiliary_l(v) + v.cylinder_l) * v.reservoir_leak_bar_per_h / 3600.0
    };
    let charge_l_per_s = |v: &Vehicle| {
        leak_l_per_s(v)
            + (pipe_l(v) + working_auxiliary_l(v) + v.cylinder_l) * RUNNING_BAR / LONGEST_CHARGE_S
    };
    let main_l_per_s = |v: &Vehicle| {
        v.main_reservoir_l * (v.reservoir_leak_bar_per_h / 3600.0 + RUNNING_BAR / LONGEST_CHARGE_S)
    };
    let needed = braked.iter().map(charge_l_per_s).chain(supplying.iter().map(main_l_per_s));
    let needed_l_per_min = (needed.sum::<f64>() * 60.0).ceil();
    let delivered: f64 = supplying.iter().map(|v| v.compressor_l_per_min).sum();
    if delivered < needed_l_per_min {
        let message = msg!("train-weak-compressor", needed_l_per_min, delivered);
        return refuse_supply("compressor_l_per_min", |v| v.compressor_l_per_min, message);
    }

    // Each vehicle's pipe carries the air for all those behind it.
    let loss_bar = |drawn_l_per_s: &dyn Fn(&Vehicle) -> f64| -> f64 {
        let losses = braked.iter().rev().scan(0.0, |l_per_s, v| {
            *l_per_s += drawn_l_per_s(v);
            Some(bore.loss_bar_per_m(*l_per_s, RUNNING_BAR) * v.length_m)
        });
        losses.sum()
    };
    if loss_bar(&leak_l_per_s) > MOST_LEAK_LOSS_BAR
        || loss_bar(&charge_l_per_s) > MOST_CHARGING_LOSS_BAR
    {
        let leakiest = greatest(&drafts[..braked.len()], leak_l_per_s);
        let span =
            leakiest.span_of(&["pipe_leak_bar_per_min", "reservoir_leak_bar_per_h", "count"]);
        return Err(source.error(span, msg!("train-narrow-pipe")));
    }
    Ok(())
}

/// The draft with the greatest value, or the first on a tie. `drafts` is never empty.
fn greatest<'d, 'a>(drafts: &'d [Draft<'a>], by: impl Fn(&Vehicle) -> f64) -> &'d Draft<'a> {
    let better = |best: &'d Draft<'a>, next: &'d Draft<'a>| {
        if by(&next.vehicle) > by(&best.vehicle) { next } else { best }
    };
    drafts.iter().fold(&drafts[0], better)
}
