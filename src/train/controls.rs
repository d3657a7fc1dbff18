//! The driver's handles.

/// The controller: 0 off, 1 shunt, 2 series, 3 parallel, 4 to 6 field weakening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Power(u8);

impl Power {
    /// Step 0.
    pub const OFF: Self = Self(0);
    /// Step 6.
    pub const FULL: Self = Self(6);

    /// None for a step that the controller does not have.
    pub const fn new(step: u8) -> Option<Self> {
        if step <= Self::FULL.0 { Some(Self(step)) } else { None }
    }

    /// From 0 to 6.
    pub const fn step(self) -> u8 {
        self.0
    }

    /// The share of the starting force. Weakening the field adds none.
    pub(super) fn force_share(self) -> f64 {
        [0.0, 0.5, 0.8, 1.0, 1.0, 1.0, 1.0][usize::from(self.0)]
    }

    /// The share of the rated power. Motors in series get half the voltage of those in parallel.
    pub(super) fn power_share(self) -> f64 {
        [0.0, 0.1, 0.35, 0.7, 0.8, 0.9, 1.0][usize::from(self.0)]
    }
}

/// The brake handle: 0 release, 1 to 9 service, 10 emergency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Brake(u8);

impl Brake {
    /// Step 0.
    pub const RELEASE: Self = Self(0);
    /// Step 9.
    pub const FULL_SERVICE: Self = Self(9);
    /// Step 10.
    pub const EMERGENCY: Self = Self(10);
    pub(super) const STEPS: usize = Self::EMERGENCY.0 as usize + 1;

    /// None for a step that the handle does not have.
    pub const fn new(step: u8) -> Option<Self> {
        if step <= Self::EMERGENCY.0 { Some(Self(step)) } else { None }
    }

    /// From 0 to 10.
    pub const fn step(self) -> u8 {
        self.0
    }

    /// The brake pipe pressure that this step asks for.
    pub(crate) const fn pipe_bar(self) -> f64 {
        match self {
            Self::RELEASE => 5.0,
            Self::EMERGENCY => 0.0,
            Self(step) => 4.5 - (step - 1) as f64 / 8.0,
        }
    }
}

/// The handle of the locomotive's independent brake: 0 release, 1 to 4 applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Independent(u8);

impl Independent {
    pub const RELEASE: Self = Self(0);
    const FULL: Self = Self(4);

    /// None for a step that the handle does not have.
    pub const fn new(step: u8) -> Option<Self> {
        if step <= Self::FULL.0 { Some(Self(step)) } else { None }
    }

    pub const fn step(self) -> u8 {
        self.0
    }

    /// The cylinder pressure that this step asks for.
    pub(super) fn cylinder_bar(self) -> f64 {
        3.8 * f64::from(self.0) / f64::from(Self::FULL.0)
    }
}
