//! What a command has to say. `docs/debugger.md` describes each field.

#![allow(missing_docs, reason = "the fields are the manual's JSON")]

use day21_core::intcode::{Machine, Memory, Mode, Registers};
use serde::Serialize;

use super::{
    journal::Write,
    listing::{Listing, SourceLine, instruction},
    points::{Change, Points},
};
use crate::{
    intcode::{disasm::Decoded, program::Program},
    text::{Failure, Warning},
};

/// The answer to one command.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply<'a> {
    Moved(Move),
    Position(Position),
    Points {
        #[serde(flatten)]
        points: &'a Points,
        #[serde(skip)]
        change: Change,
        /// How to ask for the other thing that the command could have meant.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<Warning>,
    },
    Cells {
        address: u64,
        values: Vec<i64>,
    },
    Registers {
        #[serde(flatten)]
        state: State,
        inputs: &'a [i64],
    },
    Listing {
        listing: Listing<'a>,
    },
    Backtrace {
        frames: Vec<BacktraceEntry>,
        depth: usize,
    },
    Writer {
        #[serde(skip)]
        cell: u64,
        #[serde(flatten)]
        writer: Writer,
    },
    Profile {
        steps: u64,
        profile: Vec<ProfileRow>,
    },
    Waiting {
        waiting: usize,
    },
    Help {
        help: String,
    },
}

impl Reply<'_> {
    /// The fault or the limit that stopped the program. The session goes on.
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Moved(Move { pause: Pause::Fault { failure }, .. }) => Some(failure),
            _ => None,
        }
    }
}

/// Where a move ended, and why.
#[derive(Serialize)]
pub struct Move {
    /// How many outputs it passed that had been shown before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated_outputs: Option<u64>,
    #[serde(flatten)]
    pub pause: Pause,
    #[serde(flatten)]
    pub position: Position,
}

/// Why a move ended.
#[derive(Serialize)]
#[serde(tag = "stop", rename_all = "snake_case")]
pub enum Pause {
    Arrived,
    Start,
    Breakpoint,
    Watchpoint {
        write: Write,
    },
    Halted,
    NeedsInput,
    /// It took back this line of input, and so many other inputs still wait.
    Undone {
        discarded: Vec<i64>,
        waiting: usize,
    },
    /// The console stopped a command that began at this step.
    Interrupted {
        from: u64,
    },
    Fault {
        #[serde(skip)]
        failure: Failure,
    },
}

/// The registers, by the debugger's names for them.
#[derive(Serialize)]
pub struct State {
    pub steps: u64,
    pub pc: u64,
    pub rb: i64,
    pub halted: bool,
}

impl From<&Registers> for State {
    fn from(&Registers { steps, pc, base, halted, .. }: &Registers) -> Self {
        Self { steps, pc, rb: base, halted }
    }
}

/// The registers and the next instruction.
#[derive(Serialize)]
pub struct Position {
    #[serde(flatten)]
    pub state: State,
    pub instruction: String,
    #[serde(flatten)]
    pub source: Option<SourceLine>,
    /// The address and value of each cell that it will read.
    #[serde(skip)]
    pub reads: Vec<(u64, i64)>,
}

impl Position {
    pub(super) fn of(machine: &Machine<impl Memory>, program: &Program) -> Self {
        let (memory, state) = (machine.memory(), State::from(machine.registers()));
        let read = |&(mode, value): &(Mode, i64)| {
            let address = match mode {
                Mode::Immediate => return None,
                Mode::Position => value,
                Mode::Relative => state.rb.checked_add(value)?,
            };
            u64::try_from(address).ok().map(|address| (address, memory.read(address)))
        };
        let decoded = Decoded::at(memory, state.pc);
        let reads = decoded.iter().flat_map(Decoded::sources).filter_map(read).collect();
        let source = SourceLine::at(program, state.pc);
        Self { instruction: instruction(memory, state.pc), state, source, reads }
    }
}

/// Where the program is, or where it made a call that has yet to return.
#[derive(Serialize)]
pub struct BacktraceEntry {
    pub address: u64,
    pub line: Option<usize>,
    /// The outermost frame is in none.
    pub function: Option<String>,
    pub instruction: String,
    pub source: Option<String>,
}

/// What last changed a cell.
#[derive(Serialize)]
#[serde(tag = "writer", rename_all = "snake_case")]
pub enum Writer {
    Instruction {
        step: u64,
        write: Write,
        instruction: String,
        #[serde(flatten)]
        source: Option<SourceLine>,
    },
    Set {
        step: u64,
    },
    /// It holds what it started with. The empty field is JSON's `"writer": null`.
    #[serde(untagged)]
    Nothing {
        writer: (),
    },
}

/// How often the instruction at an address has run.
#[derive(Serialize)]
pub struct ProfileRow {
    pub address: u64,
    pub count: u64,
    pub instruction: String,
    #[serde(flatten)]
    pub source: Option<SourceLine>,
}
