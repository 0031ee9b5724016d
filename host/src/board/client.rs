//! A connected board, and the jobs that it does.

use std::{
    iter,
    ops::ControlFlow::{Break, Continue},
};

use day21_core::{
    combat::Boss,
    intcode::Arithmetic,
    spring::{Mode, SearchOptions, ShortHull, SolveError},
};
use day21_link::{
    Info, PROTOCOL_VERSION, ProgramId, Purchase, Refusal, Reply, Request, RunState, Size,
};
use day21_tools::{
    intcode::{Options, limits::memory_limit},
    text::Failure,
};
use serde_json::{Value, json};

use super::{Description, Wire, link::Link};
use crate::output::StatusLine;

pub struct Board<'w> {
    link: Link<'w>,
    description: Description,
}

/// How a board's machine has fared since it last reported.
pub struct Ran {
    pub outputs: Vec<i64>,
    pub steps: u64,
    pub pc: u64,
    pub state: RunState,
}

impl<'w> Board<'w> {
    /// Opens a session, which ends whatever the board was doing.
    pub fn connect(wire: &'w mut dyn Wire) -> Result<Self, Failure> {
        let mut link = Link::new(wire, fastrand::u32(..));
        Ok(Self { description: describe(&mut link)?, link })
    }

    pub const fn description(&self) -> &Description {
        &self.description
    }

    /// The `"board"` field of a result, to be asked for when the job is over.
    pub fn summary(&mut self) -> Result<Value, Failure> {
        let Description { name, stack_peak, .. } = describe(&mut self.link)?;
        Ok(json!({"name": name, "stack_peak": stack_peak}))
    }

    /// Makes this the board's program. Nothing is sent if it is that already, or cannot be.
    pub fn upload(&mut self, program: &[i64]) -> Result<(), Failure> {
        self.description.expect_room_for(Size::of(program))?;
        let packed: Vec<_> = program.iter().copied().flat_map(day21_link::pack).collect();
        let id = ProgramId::of(packed.iter().copied());
        let held = self.link.ask(Request::Offer(id), |reply| match reply {
            Reply::Done => Some(true),
            Reply::SendProgram => Some(false),
            _ => None,
        })?;
        if held {
            return Ok(());
        }
        let mut progress = StatusLine::start();
        let offsets = (0..).step_by(Request::CHUNK_BYTES);
        iter::zip(offsets, packed.chunks(Request::CHUNK_BYTES)).try_for_each(|(offset, bytes)| {
            progress.show(|| format!("uploading: {offset} of {} bytes", packed.len()));
            let request = Request::Chunk { offset, bytes };
            self.link.ask(request, |reply| (reply == Reply::Done).then_some(()))
        })
    }

    /// Loads the uploaded program and its patches, ready to [`resume`](Self::resume).
    pub fn load(&mut self, options: &Options) -> Result<(), Failure> {
        // A limit slows the board down, so it is not told of one that it could never reach.
        let max_cells = options.max_memory.and_then(|limit| u32::try_from(limit).ok());
        let max_cells = max_cells.filter(|limit| limit / 2 < self.description.room.cells);

        let load = Request::Load {
            wrapping: options.arithmetic == Arithmetic::Wrapping,
            max_steps: options.max_steps,
            max_cells,
        };
        // The upload has shown that the board itself has room.
        self.fill_memory(load, "the program", "raise --max-memory")?;
        let help = self.description.memory_help();
        options.patches.iter().try_for_each(|&(address, value)| {
            let what = format!("--set {address}={value}");
            self.fill_memory(Request::Poke { address, value }, &what, &help)
        })
    }

    /// Runs until there is something to report. If the machine waits for `inputs`, it takes as
    /// many as one request holds.
    pub fn resume(&mut self, inputs: impl IntoIterator<Item = i64>) -> Result<Ran, Failure> {
        let (mut inputs, mut packed) = (inputs.into_iter(), Vec::new());
        while packed.len() + day21_link::pack(i64::MIN).count() <= Request::INPUT_BYTES
            && let Some(value) = inputs.next()
        {
            packed.extend(day21_link::pack(value));
        }
        let request = if packed.is_empty() { Request::Continue } else { Request::Input(&packed) };
        self.link.ask(request, |reply| {
            let Reply::Ran { outputs, steps, pc, state, .. } = reply else { return None };
            Some(Ran {
                outputs: day21_link::unpack(outputs.iter().copied()).collect(),
                steps,
                pc,
                state,
            })
        })
    }

    pub fn peek(&mut self, address: u64) -> Result<i64, Failure> {
        self.link.ask(Request::Peek(address), |reply| match reply {
            Reply::Cell(value) => Some(value),
            _ => None,
        })
    }

    /// The cheapest win and the costliest loss.
    pub fn solve_boss(&mut self, boss: Boss) -> Result<[Option<Purchase>; 2], Failure> {
        self.link.ask(Request::SolveBoss(boss), |reply| {
            let Reply::Loadouts { cheapest_win, costliest_loss, .. } = reply else { return None };
            Some([cheapest_win, costliest_loss])
        })
    }

    /// Solves the uploaded droid, passing on each heartbeat, fall and answer. Returns the part
    /// that has no answer, if there is one.
    pub fn solve_droid(
        &mut self,
        SearchOptions { prove, effort_limit, .. }: SearchOptions,
        step_limit: u64,
        tell: impl FnMut(Reply) -> Result<(), Failure>,
    ) -> Result<Option<(Mode, SolveError)>, Failure> {
        self.follow_solver(Request::SolveDroid { prove, step_limit, effort_limit }, tell)
    }

    /// Goes on to RUN after WALK had no answer.
    pub fn skip_walk(
        &mut self,
        tell: impl FnMut(Reply) -> Result<(), Failure>,
    ) -> Result<Option<(Mode, SolveError)>, Failure> {
        self.follow_solver(Request::SkipWalk, tell)
    }

    fn follow_solver(
        &mut self,
        mut request: Request,
        mut tell: impl FnMut(Reply) -> Result<(), Failure>,
    ) -> Result<Option<(Mode, SolveError)>, Failure> {
        loop {
            let next = self.link.ask(request, |reply| match reply {
                Reply::Solving { .. } | Reply::Fell { .. } | Reply::Solved { .. } => {
                    Some(Continue(tell(reply)))
                }
                Reply::Done => Some(Break(None)),
                Reply::Unsolved { mode, error, .. } => Some(Break(Some((mode, error)))),
                _ => None,
            })?;
            match next {
                Continue(told) => told?,
                Break(unsolved) => return Ok(unsolved),
            }
            request = Request::Continue;
        }
    }

    /// The hulls to blame for a part that has no answer.
    pub fn blamed(&mut self) -> Result<Vec<ShortHull>, Failure> {
        let hulls = (0..u16::MAX).map(|index| {
            self.link.ask(Request::Blame(index), |reply| match reply {
                Reply::Hull(hull) => Some(Some(hull)),
                Reply::Done => Some(None),
                _ => None,
            })
        });
        hulls.map_while(Result::transpose).collect()
    }

    /// Starts the board's text stream, and yields it piece by piece for ever. Line noise and
    /// carriage returns are left out.
    pub fn monitor(mut self) -> impl Iterator<Item = Result<String, Failure>> {
        let pieces = iter::once(self.link.start_demo());
        pieces.chain(iter::repeat_with(move || self.link.receive())).map(|bytes| {
            let readable = bytes?.into_iter().filter(|byte| matches!(byte, b' '..=b'~' | b'\n'));
            Ok(readable.map(char::from).collect())
        })
    }

    fn fill_memory(&mut self, request: Request, what: &str, help: &str) -> Result<(), Failure> {
        self.link.ask(request, |reply| match reply {
            Reply::Done => Some(Ok(())),
            Reply::Refused(Refusal::NoRoom) => Some(Err(memory_limit(what).with_help(help))),
            _ => None,
        })?
    }
}

fn describe(link: &mut Link) -> Result<Description, Failure> {
    let port = link.port().to_owned();
    link.ask(Request::Hello, |reply| {
        let Reply::Info(Info { name, version, room, stack_peak, .. }) = reply else { return None };
        let (name, firmware) = (name.into(), version.into());
        Some(Description { name, port, firmware, protocol: PROTOCOL_VERSION, room, stack_peak })
    })
}
