//! Why an instruction could not run.

use core::fmt;

/// An instruction that could not run. It changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fault {
    kind: FaultKind,
    address: u64,
    operand: Option<u8>,
    value: i64,
}

/// The ways in which an instruction can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum FaultKind {
    /// The word is negative, or its last two digits name no instruction.
    InvalidOpcode,
    /// A mode digit is not 0, 1 or 2.
    InvalidMode,
    /// The operand to be written is in immediate mode.
    ImmediateWrite,
    /// An operand or a taken jump leads below address 0.
    NegativeAddress,
    /// A sum, product, base or address does not fit in 64 bits.
    Overflow,
    /// The memory has no room for the cell to be written.
    MemoryLimit,
}

impl FaultKind {
    /// A stable name for programs to match on, such as `invalid_opcode`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::InvalidOpcode => "invalid_opcode",
            Self::InvalidMode => "invalid_mode",
            Self::ImmediateWrite => "immediate_write",
            Self::NegativeAddress => "negative_address",
            Self::Overflow => "overflow",
            Self::MemoryLimit => "memory_limit",
        }
    }
}

impl Fault {
    /// A fault from its parts, such as those that came over a link.
    pub const fn new(kind: FaultKind, address: u64, operand: Option<u8>, value: i64) -> Self {
        Self { kind, address, operand, value }
    }

    /// What went wrong.
    pub const fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The address of the instruction.
    pub const fn address(&self) -> u64 {
        self.address
    }

    /// The operand to blame, from 1 to 3, unless it is the opcode that is wrong.
    pub const fn operand(&self) -> Option<u8> {
        self.operand
    }

    /// The address that was negative or had no room. For the other kinds, the instruction word.
    pub const fn value(&self) -> i64 {
        self.value
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "instruction at address {}", self.address)?;
        if let Some(operand) = self.operand {
            write!(f, ", operand {operand}")?;
        }
        let (before, after) = match self.kind {
            FaultKind::InvalidOpcode => ("invalid opcode in the word ", ""),
            FaultKind::InvalidMode => ("invalid mode in the word ", "; modes are 0, 1 and 2"),
            FaultKind::ImmediateWrite => ("the word ", " writes to an immediate operand"),
            FaultKind::NegativeAddress => ("negative address ", ""),
            FaultKind::Overflow => ("64-bit overflow under the word ", ""),
            FaultKind::MemoryLimit => ("the memory limit leaves no room for address ", ""),
        };
        write!(f, ": {before}{}{after}", self.value)
    }
}

impl core::error::Error for Fault {}
