//! What passes between a host and a board: messages, and the frames that carry them.

mod frame;
mod message;
pub(super) mod packing;
mod serializer;

pub use frame::{Decoder, Envelope, Frame, MAX_FRAME, PROTOCOL_VERSION};
pub use message::{Info, ProgramId, Purchase, Refusal, Reply, Request, RunState, Size};
