//! The board's work: what each request does, and the job that it leaves running.

mod boss;
mod built_in;
mod capped;
mod droid;
mod run;

use core::mem;

use embedded_storage::nor_flash::NorFlash;

use self::{boss::Fight, capped::Cap, droid::Slice, run::Run};
use super::{Ram, Refusal, Reply, Request, Size, store::Store};
use crate::{
    combat::Boss,
    intcode::{Arithmetic, CompactMemory, Machine, Memory},
    spring::{Attempt, SearchOptions, Solver},
};

/// Instructions in one slice of work: about 20 ms on the slowest board, and enough that the cost
/// of stopping is lost among them.
const SLICE_STEPS: u64 = 4096;

pub(super) struct Worker<'a, F> {
    room: Size,
    store: Store<F>,
    machine: Machine<CompactMemory<'a>>,
    /// Empty while a fight has it.
    scratch: &'a mut [u32],
    job: Job<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one job, and no heap")]
enum Job<'a> {
    None,
    Run(Run),
    Boss(Fight<'a>),
    Droid(Solver, Origin),
}

/// Where a droid's program is.
#[derive(Clone, Copy)]
enum Origin {
    BuiltIn,
    Stored,
}

impl<'a, F: NorFlash> Worker<'a, F> {
    pub fn new(flash: F, Ram { cells, side, scratch }: Ram<'a>) -> Self {
        let store = Store::new(flash);
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let wide =
            (1..side.len()).take_while(|&n| CompactMemory::side_storage_for(n) <= side.len());
        let room = Size {
            cells: count(cells.len()),
            wide_cells: count(wide.count()),
            bytes: store.room(),
        };
        let machine = Machine::new(CompactMemory::new(cells, side));
        Self { room, store, machine, scratch, job: Job::None }
    }

    pub const fn room(&self) -> Size {
        self.room
    }

    /// Forgets all but what is in flash.
    pub fn reset(&mut self) {
        self.end_job();
        self.store.forget_choice();
    }

    /// Carries out a request. If there is no reply yet, [`advance`](Self::advance) leads to one.
    pub fn serve(&mut self, request: Request) -> Result<Option<Reply<'static>>, Refusal> {
        match (request, &mut self.job) {
            (Request::Offer(program), _) => {
                self.end_job();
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
            (Request::Peek(address), _) => {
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
            (Request::Continue, Job::Droid(..)) => return Ok(None),
            (Request::SolveBoss(boss), _) => {
                self.start_boss(boss);
                return Ok(None);
            }
            (Request::SolveDroid { prove, step_limit, effort_limit }, _) => {
                let options = SearchOptions { effort_limit, prove };
                self.start_droid(Origin::Stored, options, step_limit);
                return Ok(None);
            }
            (Request::Blame(index), Job::Droid(solver, _)) => {
                let hull = solver.blamed(self.scratch).nth(index.into());
                return Ok(Some(hull.map_or(Reply::Done, Reply::Hull)));
            }
            _ => return Err(Refusal::OutOfOrder),
        }
        Ok(Some(Reply::Done))
    }

    /// Out of line, as [`start_droid`](Self::start_droid) is.
    #[inline(never)]
    pub fn start_boss(&mut self, boss: Boss) {
        self.end_job();
        self.job = Job::Boss(Fight::new(boss, mem::take(&mut self.scratch)));
    }

    pub fn start_built_in_droid(&mut self) {
        let options = SearchOptions { prove: false, ..SearchOptions::new() };
        self.start_droid(Origin::BuiltIn, options, Attempt::DEFAULT_STEP_LIMIT);
    }

    /// Works for a slice. Returns any news, or at least a heartbeat if a reply is `due`.
    pub fn advance(&mut self, due: bool) -> Option<Reply<'_>> {
        let Self { store, machine, scratch, job, .. } = self;
        match job {
            Job::None => Some(Reply::Refused(Refusal::OutOfOrder)),
            Job::Run(run) => (run.advance(machine) || due).then(|| run.report(machine)),
            Job::Boss(fight) => fight.advance(),
            Job::Droid(solver, origin) => {
                match droid::advance(solver, machine, scratch) {
                    Slice::Quiet => {}
                    Slice::Reload => {
                        if let Err(why) = origin.load(store, machine) {
                            return Some(Reply::Refused(why));
                        }
                    }
                    Slice::News(reply) => return Some(reply),
                }
                due.then(|| droid::heartbeat(solver))
            }
        }
    }

    /// Out of line, so that a second solver is on the stack only while it is being made.
    #[inline(never)]
    fn start_droid(&mut self, origin: Origin, options: SearchOptions, step_limit: u64) {
        self.end_job();
        self.machine.set_arithmetic(Arithmetic::Checked);
        self.job = Job::Droid(Solver::new(options, step_limit), origin);
    }

    /// Must come before any other job starts, or the scratch would be lost with a fight.
    fn end_job(&mut self) {
        if let Job::Boss(fight) = &mut self.job
            && let Some(scratch) = fight.take_scratch()
        {
            self.scratch = scratch;
        }
        self.job = Job::None;
    }

    fn load(&mut self, mut run: Run, arithmetic: Arithmetic) -> Result<(), Refusal> {
        self.end_job();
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

impl Origin {
    #[inline(never)]
    fn load(
        self,
        store: &mut Store<impl NorFlash>,
        droid: &mut Machine<CompactMemory>,
    ) -> Result<(), Refusal> {
        let mut load =
            |cells: &mut dyn Iterator<Item = i64>| droid.load(cells).or(Err(Refusal::NoRoom));
        match self {
            Self::BuiltIn => load(&mut built_in::cells()),
            Self::Stored => store.read(load)?,
        }
    }
}
