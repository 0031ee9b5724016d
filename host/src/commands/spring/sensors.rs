//! The values of `--mode`.

use day21_core::spring::Mode;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sensors {
    /// A to D
    Walk,
    /// A to I
    Run,
}

impl From<Sensors> for Mode {
    fn from(sensors: Sensors) -> Self {
        match sensors {
            Sensors::Walk => Self::Walk,
            Sensors::Run => Self::Run,
        }
    }
}
