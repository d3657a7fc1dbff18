//! The lines that a program writes.

use crate::{
    base::{Message, msg},
    train::{Brake, Power},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request<'a> {
    Option {
        number: i32,
        value: i32,
    },
    Name(&'a str),
    /// The colour is validated but never used.
    Colour,
    Accelerate {
        mps2: f64,
    },
    Brake(Brake),
    /// The obsolete spelling of `Brake`.
    Break(Brake),
    Print(&'a str),
    /// Turning or shooting, which a train cannot do.
    Combat,
    /// Debug drawing, which is unsupported because there is no arena.
    Draw,
    LockStep(LockStep),
}

/// Our extension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LockStep {
    Power(Power),
    Horn,
    Acknowledge,
    Done,
}

impl<'a> Request<'a> {
    /// The error says what is wrong with the line. Words after the last argument are ignored.
    pub fn parse(line: &'a str) -> Result<Self, Message> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = |index| rest.split_whitespace().nth(index);
        let whole = |index| word(index)?.parse::<i32>().ok();
        let number = word(0).and_then(|word| word.parse().ok()).filter(|n: &f64| n.is_finite());
        let number = number.ok_or(msg!("slip-needs-number"));
        let is_hex = |index| {
            word(index).is_some_and(|word| {
                u32::from_str_radix(word.trim_start_matches("0x").trim_start_matches("0X"), 16)
                    .is_ok()
            })
        };
        Ok(match keyword {
            "RobotOption" => {
                let (number, value) = whole(0).zip(whole(1)).ok_or(msg!("slip-needs-two"))?;
                Self::Option { number, value }
            }
            "Name" if rest.is_empty() => return Err(msg!("slip-needs-name")),
            "Name" => Self::Name(rest.trim_start()),
            "Colour" if is_hex(0) && is_hex(1) => Self::Colour,
            "Colour" => return Err(msg!("slip-needs-colours")),
            "Accelerate" => Self::Accelerate { mps2: number? },
            "Brake" => Self::Brake(service_step(number?)),
            "Break" => Self::Break(service_step(number?)),
            "Print" | "Debug" => Self::Print(rest.trim_start()),
            "Rotate" | "RotateTo" | "RotateAmount" | "Sweep" | "Shoot" => Self::Combat,
            "DebugLine" | "DebugCircle" => Self::Draw,
            "Power" => {
                let step = number.ok().filter(|step| step.fract() == 0.0 && *step >= 0.0);
                let power = step.and_then(|step| Power::new(step as u8));
                Self::LockStep(LockStep::Power(power.ok_or(msg!("slip-needs-position"))?))
            }
            "Horn" => Self::LockStep(LockStep::Horn),
            "Acknowledge" => Self::LockStep(LockStep::Acknowledge),
            "Done" => Self::LockStep(LockStep::Done),
            _ => return Err(msg!("slip-no-message")),
        })
    }
}

fn service_step(share: f64) -> Brake {
    let step = share.clamp(0.0, 1.0) * f64::from(Brake::FULL_SERVICE.step());
    Brake::new(step.round() as u8).unwrap_or(Brake::FULL_SERVICE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_the_brake_is_the_nearest_service_step() {
        for (share, step) in
            [("-3", 0), ("0.05", 0), ("0.06", 1), ("0.67", 6), ("1", 9), ("1e9", 9)]
        {
            let expected = Request::Brake(Brake::new(step).unwrap());
            assert_eq!(Request::parse(&format!("Brake {share}")), Ok(expected), "{share}");
        }
    }

    #[test]
    fn a_wrong_keyword_or_argument_is_refused() {
        let lines = "accelerate 1|Accelerate|Accelerate nan|Accelerate 1e999|Brake 0,5|Power 7|\
                     Power -1|Power 2.5|Power 256|Name|Colour ff|Colour red blue|RobotOption 3";
        for line in lines.split('|') {
            assert!(Request::parse(line).is_err(), "{line}");
        }
    }
}
