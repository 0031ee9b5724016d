//! A machine's state apart from its cells, and the handle through which an engine changes it.

use core::fmt;

/// All of a machine's state that is not in its memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Registers {
    /// The address of the next instruction.
    pub pc: u64,
    /// The relative base.
    pub base: i64,
    /// How many instructions have completed, a halt included.
    pub steps: u64,
    /// The value that the next input instruction will take.
    pub input: Option<i64>,
    /// Whether the program has ended.
    pub halted: bool,
}

impl Registers {
    pub(super) const START: Self = Self { pc: 0, base: 0, steps: 0, input: None, halted: false };
}

/// What happens to a sum or a product that does not fit in 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Arithmetic {
    /// It is a fault.
    #[default]
    Checked,
    /// It wraps around. Overflow of an address or of the base is still a fault.
    Wrapping,
}

/// Why a machine paused. It can always be run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stop {
    /// The program produced this value.
    Output(i64),
    /// The program waits for [`set_input`](super::Machine::set_input).
    NeedsInput,
    /// The program has ended.
    Halted,
    /// The fuel is used up.
    OutOfFuel,
}

impl Stop {
    /// The value, if the pause is for an output.
    pub const fn output(self) -> Option<i64> {
        if let Self::Output(value) = self { Some(value) } else { None }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(value) => write!(f, "output {value}"),
            Self::NeedsInput => f.write_str("needs an input"),
            Self::Halted => f.write_str("halted"),
            Self::OutOfFuel => f.write_str("out of fuel"),
        }
    }
}

/// One call of [`Machine::run`](super::Machine::run), as an [engine](super::engine) sees it.
#[derive(Debug)]
pub struct Run<'a> {
    pub(super) registers: &'a mut Registers,
    pub(super) arithmetic: Arithmetic,
    /// The step count at which the fuel runs out.
    pub(super) deadline: u64,
}

impl Run<'_> {
    /// The registers, as of the last [`advance`](Self::advance).
    #[inline]
    pub fn registers(&self) -> &Registers {
        self.registers
    }

    /// What overflow does. It can differ from one run of a machine to the next.
    #[inline]
    pub fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    /// How many more instructions may complete.
    #[inline]
    pub fn fuel(&self) -> u64 {
        self.deadline.wrapping_sub(self.registers.steps)
    }

    /// Reports that `steps` instructions have completed, and left `pc` and `base` so. No more
    /// than [`fuel`](Self::fuel) are counted, so an engine that overshoots still ends the run.
    #[inline]
    pub fn advance(&mut self, steps: u64, pc: u64, base: i64) {
        self.registers.steps = self.registers.steps.wrapping_add(steps.min(self.fuel()));
        (self.registers.pc, self.registers.base) = (pc, base);
    }

    /// Takes the value that waits for an input instruction, if one does.
    #[inline]
    pub fn take_input(&mut self) -> Option<i64> {
        self.registers.input.take()
    }
}
