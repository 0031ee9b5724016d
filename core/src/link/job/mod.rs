//! The board's work: what each request does, and the job that it leaves running.

mod capped;
mod run;

use embedded_storage::nor_flash::NorFlash;

use self::{capped::Cap, run::Run};
use super::{Ram, Refusal, Reply, Request, Size, store::Store};
use crate::intcode::{Arithmetic, CompactMemory, Machine, Memory};

/// Instructions in one slice of work: about 20 ms on the slowest board, and enough that the cost
/// of stopping is lost among them.
const SLICE_STEPS: u64 = 4096;

pub(super) struct Worker<'a, F> {
    room: Size,
    store: Store<F>,
    machine: Machine<CompactMemory<'a>>,
    job: Job,
}

enum Job {
    None,
    Run(Run),
}

impl<'a, F: NorFlash> Worker<'a, F> {
    pub fn new(flash: F, Ram { cells, side, scratch: _ }: Ram<'a>) -> Self {
        let store = Store::new(flash);
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let wide =
            (1..side.len()).take_while(|&n| CompactMemory::side_storage_for(n) <= side.len());
        let room = Size {
            cells: count(cells.len()),
            wide_cells: count(wide.count()),
            bytes: store.room(),
        };
        Self { room, store, machine: Machine::new(CompactMemory::new(cells, side)), job: Job::None }
    }

    pub const fn room(&self) -> Size {
        self.room
    }

    /// Forgets all but what is in flash.
    pub fn reset(&mut self) {
        self.job = Job::None;
        self.store.forget_choice();
    }

    /// Carries out a request. If there is no reply yet, [`advance`](Self::advance) leads to one.
    pub fn serve(&mut self, request: Request) -> Result<Option<Reply<'static>>, Refusal> {
        match (request, &mut self.job) {
            (Request::Offer(program), job) => {
                *job = Job::None;
                if !self.store.offer(program)? {
                    return Ok(Some(Reply::SendProgram));
                }
            }
            (Request::Chunk { offset, bytes }, _) => self.store.append(offset, bytes)?,
            (Request::Load { wrapping, max_steps, max_cells }, _) => {
                let arithmetic = if wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked };
                let cap = max_cells.map(|cells| Cap::new(cells, arithmetic));
                self.load(Run::new(max_steps, cap), arithmetic)?;
            }
            (Request::Poke { address, value }, Job::Run(run)) => {
                run.poke(self.machine.memory_mut(), address, value)?;
            }
            (Request::Peek(address), Job::Run(_)) => {
                return Ok(Some(Reply::Cell(self.machine.memory().read(address))));
            }
            (Request::Input(packed), Job::Run(run)) => {
                run.add_inputs(packed)?;
                run.resume();
                return Ok(None);
            }
            (Request::Continue, Job::Run(run)) => {
                run.resume();
                return Ok(None);
            }
            _ => return Err(Refusal::OutOfOrder),
        }
        Ok(Some(Reply::Done))
    }

    /// Works for a slice. Returns any news, or at least a heartbeat if a reply is `due`.
    pub fn advance(&mut self, due: bool) -> Option<Reply<'_>> {
        match &mut self.job {
            Job::None => Some(Reply::Refused(Refusal::OutOfOrder)),
            Job::Run(run) => {
                (run.advance(&mut self.machine) || due).then(|| run.report(&self.machine))
            }
        }
    }

    fn load(&mut self, mut run: Run, arithmetic: Arithmetic) -> Result<(), Refusal> {
        self.job = Job::None;
        self.machine.set_arithmetic(arithmetic);
        self.machine.load([]).or(Err(Refusal::NoRoom))?;
        let memory = self.machine.memory_mut();
        self.store.read(|cells| {
            (0..u64::MAX).zip(cells).try_for_each(|(address, cell)| run.poke(memory, address, cell))
        })??;
        self.job = Job::Run(run);
        Ok(())
    }
}
