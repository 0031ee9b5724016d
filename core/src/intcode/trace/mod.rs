//! The desktop engine: it records the path that a program takes, and replays it.
//!
//! # Why it is fast
//!
//! The first time through a stretch of code, [`record`] runs it with the plain `step` and writes
//! down a *trace*: a straight list of [`Op`]s that follows jumps, calls and returns as they went.
//!
//! - Decoding happens once. Each op points to a handler compiled for its exact operand kinds, and
//!   each handler ends by calling the next, which the compiler makes a jump.
//! - Unconditional jumps and constant changes of the base become no op at all, a comparison and
//!   the jump that tests it become one, and `x + 0` and `x * 1` become moves.
//! - The indirect jump between handlers costs more than most ops do, so neighbours of common
//!   shapes share one handler.
//! - `pc`, the base and the step count are updated only on leaving a trace.
//! - Recording is rationed. Code that runs once, or keeps losing its traces, goes to [`direct`].
//!
//! # Why it is right
//!
//! - An op does all of its instruction or nothing. Whatever is unusual (a fault, a far address,
//!   the halt) it *declines*: it puts the registers as they were before that instruction, and
//!   `step` takes over. So faults are defined in one place.
//! - Every assumption about the path is a guard, with an exit for when it does not hold.
//! - A cell whose value was copied into an op is marked *baked*. No op writes a baked cell. When
//!   `step` or the caller does, all traces are dropped and the cell is marked *variable*: later
//!   traces read it afresh each time. Intcode indexes arrays by rewriting operands, so this soon
//!   settles and costs nothing more.
//! - Rust does not promise that those tail calls are jumps. A chain of them is cut after
//!   [`CHAIN_STEPS`], which bounds the stack in any build.

mod cache;
mod handler;
mod op;
mod record;
mod shape;
mod unrecorded;

pub(super) use cache::{Cache, Traces};
pub use op::Op;

use self::unrecorded::Unrecorded;
use super::{Stop, WideMemory, direct, memory::Sprint};

/// The most instructions in one trace. A trace is entered only with this much fuel in hand.
const TRACE_STEPS: u8 = 64;
const CHAIN_STEPS: i32 = if cfg!(debug_assertions) { 256 } else { 2048 };

/// What follows a chain of traces or a recording.
#[derive(Clone, Copy)]
enum Next {
    Trace,
    Step,
    Pause(Stop),
}

/// Runs traces, recording new ones as needed, until the program pauses or `step` must take over.
#[inline]
pub(super) fn sprint(memory: &mut WideMemory, sprint: &mut Sprint) -> Option<Stop> {
    // A base this small cannot overflow within one chain, so ops need not check it.
    while sprint.fuel_left() >= TRACE_STEPS.into() && sprint.registers.base.unsigned_abs() < 1 << 62
    {
        let (cells, traces) = memory.cells_and_traces();
        let next = if let Some(trace) = traces.starting_at(sprint.registers.pc) {
            handler::run(trace, cells, traces, sprint)
        } else if memory.cache().can_record(sprint.registers) {
            record::record(memory, sprint)
        } else {
            let (cells, traces) = memory.cells_and_traces();
            direct::sprint(Unrecorded { cells, traces }, sprint);
            Next::Step
        };
        match next {
            Next::Trace => {}
            Next::Step => break,
            Next::Pause(stop) => return Some(stop),
        }
    }
    None
}
