//! What a host and a board say to each other.
//!
//! The order of variants and fields is the wire format: add at the end, and never reorder.

mod fields;
mod program;
mod purchase;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use program::{ProgramId, Size};
pub use purchase::Purchase;

use day21_core::{
    combat::Boss,
    intcode::Fault,
    spring::{Mode, Script, ShortHull, SolveError},
};

/// What a host asks of a board. Any request may get [`Reply::Refused`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request<'a> {
    /// Asks for [`Reply::Info`]. With a new session number it ends whatever the board was doing.
    Hello,
    /// Cancels the job and ends the session. It needs no sequence number and gets no reply.
    Stop,
    /// As [`Stop`](Self::Stop), and then the board starts its text stream, unless that is running.
    Demo,
    /// Names the program for the jobs to come. The reply is [`Reply::Done`] if the board holds it
    /// already, and otherwise [`Reply::SendProgram`].
    Offer(ProgramId),
    /// The next part of the offered program. [`Reply::Done`] says that it is in flash and, after
    /// the last, that the whole has the right checksum.
    Chunk {
        /// How many bytes came before.
        offset: u32,
        /// [`CHUNK_BYTES`](Self::CHUNK_BYTES) of the packed cells, or all that are left.
        bytes: &'a [u8],
    },
    /// Loads the program into a fresh machine, ready for [`Continue`](Self::Continue).
    Load {
        /// Whether sums and products wrap around.
        wrapping: bool,
        /// The most instructions to run.
        max_steps: Option<u64>,
        /// The most cells to use. Half of them may be at any address, and the rest are the lowest.
        max_cells: Option<u32>,
    },
    /// Sets a cell of the loaded machine.
    Poke {
        /// Which cell.
        address: u64,
        /// Its new value.
        value: i64,
    },
    /// Asks for [`Reply::Cell`] at this address, as the last job or failed load left it.
    Peek(u64),
    /// Up to [`INPUT_BYTES`](Self::INPUT_BYTES) of packed inputs, in answer to
    /// [`RunState::NeedsInput`]. The job then continues.
    Input(&'a [u8]),
    /// Works on the job until there is news, or for [`HEARTBEAT_MS`](Self::HEARTBEAT_MS).
    Continue,
    /// Asks for [`Reply::Loadouts`] against this boss, from the puzzle's shop.
    SolveBoss(#[serde(with = "fields::Boss")] Boss),
    /// Starts to solve the program as a droid, and continues. The job ends with [`Reply::Done`]
    /// or [`Reply::Unsolved`].
    SolveDroid {
        /// Whether to go on until every shorter script is ruled out.
        prove: bool,
        /// The most instructions for one run of the droid.
        step_limit: u64,
        /// The most search effort for each part.
        effort_limit: u64,
    },
    /// After [`Reply::Unsolved`], asks for the hull to blame with this index, from 0. The reply is
    /// [`Reply::Hull`], or [`Reply::Done`] past the last.
    Blame(u16),
    /// After [`Reply::Unsolved`] for WALK, goes on to RUN, and continues.
    SkipWalk,
}

impl Request<'_> {
    /// The size of every [`Chunk`](Self::Chunk) but the last.
    pub const CHUNK_BYTES: usize = 96;
    /// The most that an [`Input`](Self::Input) may carry.
    pub const INPUT_BYTES: usize = 48;
    /// How long a board works before it replies that it is still working.
    pub const HEARTBEAT_MS: u32 = 200;
}

/// A board's answer to a [`Request`]. Those with named fields may gain more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// The request was not carried out.
    Refused(Refusal),
    /// What the board is.
    Info(#[serde(borrow)] Info<'a>),
    /// The request was carried out.
    Done,
    /// The board does not hold the offered program, and waits for its chunks.
    SendProgram,
    /// The value of a cell.
    Cell(i64),
    /// How the loaded machine has fared since the last reply.
    #[non_exhaustive]
    Ran {
        /// Its new outputs, packed.
        outputs: &'a [u8],
        /// How many instructions it has completed in all.
        steps: u64,
        /// The address of its next instruction.
        pc: u64,
        /// Why it paused.
        state: RunState,
    },
    /// Both answers for a boss.
    #[non_exhaustive]
    Loadouts {
        /// Part 1, if the boss can be beaten.
        cheapest_win: Option<Purchase>,
        /// Part 2, if the boss can win.
        costliest_loss: Option<Purchase>,
    },
    /// The solver is at work, and has no news.
    #[non_exhaustive]
    Solving {
        /// The part in hand.
        #[serde(with = "fields::Mode")]
        mode: Mode,
        /// The search effort spent on it.
        effort: u64,
        /// Every script with fewer lines has been ruled out.
        lower_bound: u8,
    },
    /// The droid fell, and so showed a new hull.
    #[non_exhaustive]
    Fell {
        /// The part in hand.
        #[serde(with = "fields::Mode")]
        mode: Mode,
        /// The script that it tried.
        #[serde(with = "fields::script")]
        script: Script,
        /// The hull that it fell on.
        #[serde(with = "fields::hull")]
        hull: ShortHull,
        /// The hole that it fell into.
        cell: u8,
    },
    /// A part is solved.
    #[non_exhaustive]
    Solved {
        /// Which part.
        #[serde(with = "fields::Mode")]
        mode: Mode,
        /// The puzzle's answer.
        damage: i64,
        /// The script that got it.
        #[serde(with = "fields::script")]
        script: Script,
        /// Whether every shorter script was ruled out.
        shortest: bool,
    },
    /// A part has no answer.
    #[non_exhaustive]
    Unsolved {
        /// Which part.
        #[serde(with = "fields::Mode")]
        mode: Mode,
        /// Why not.
        #[serde(with = "fields::SolveError")]
        error: SolveError,
    },
    /// A hull to blame.
    Hull(#[serde(with = "fields::hull")] ShortHull),
}

impl Reply<'_> {
    /// The most bytes of outputs in one [`Ran`](Self::Ran).
    pub(crate) const OUTPUT_BYTES: usize = 96;
}

/// A board's description of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Info<'a> {
    /// The kind of board, such as `microbit`.
    pub name: &'a str,
    /// The version of this crate in its firmware.
    pub version: &'a str,
    /// The largest program that it can take.
    pub room: Size,
    /// The most bytes of stack that it has used since reset, if it measures that.
    pub stack_peak: Option<u32>,
}

/// Why a board's machine paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RunState {
    /// Only to report: it has more to do.
    Running,
    /// It has used all of its inputs, and wants another.
    NeedsInput,
    /// The program has ended.
    Halted,
    /// It has run as many instructions as it may.
    StepLimit,
    /// An instruction could not run.
    Faulted(#[serde(with = "fields::fault")] Fault),
}

/// Why a board did not carry out a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// The request is of another version, or unknown to this one.
    Unreadable,
    /// No session is open: the board was reset, or its button was pressed.
    NoSession,
    /// The request makes no sense after those before it.
    OutOfOrder,
    /// The program is larger than the flash, or a cell has no room in memory.
    NoRoom,
    /// The flash reported an error.
    Flash,
    /// What the flash holds is not the program that was offered.
    Checksum,
}
