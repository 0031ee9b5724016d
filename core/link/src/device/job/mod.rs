//! The board's work: what each request does, and the job that it leaves running.

mod boss;
mod droid;
mod log;
mod run;
mod trial;

use core::mem;

use embedded_storage::nor_flash::NorFlash;

use self::{boss::Fight, run::Run, trial::Trial};
use super::{
    computer::{Computer, Origin},
    ram::Ram,
};
use crate::wire::{Refusal, Reply, Request};
use day21_core::{
    combat::Boss,
    intcode::Arithmetic,
    spring::{Attempt, Mode, Script, SearchOptions, Solver},
};

/// Instructions in one slice of work: about 20 ms on the slowest board, and enough that the cost
/// of stopping is lost among them.
const SLICE_STEPS: u64 = 4096;

pub(super) struct Worker<'a, F> {
    pub computer: Computer<'a, F>,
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
    Try(Trial),
}

impl<'a, F: NorFlash> Worker<'a, F> {
    pub fn new(flash: F, Ram { cells, side, scratch }: Ram<'a>) -> Self {
        Self { computer: Computer::new(flash, cells, side), scratch, job: Job::None }
    }

    /// Forgets all but what is in flash.
    pub fn reset(&mut self) {
        self.end_job();
        self.computer.store().forget_choice();
    }

    /// Carries out a request. If there is no reply yet, [`advance`](Self::advance) leads to one.
    pub fn serve(&mut self, request: Request) -> Result<Option<Reply<'static>>, Refusal> {
        match (request, &mut self.job) {
            (Request::Offer(program), _) => {
                self.end_job();
                if !self.computer.store().offer(program)? {
                    return Ok(Some(Reply::SendProgram));
                }
            }
            (Request::Chunk { offset, bytes }, _) => self.computer.store().append(offset, bytes)?,
            (Request::Load { wrapping, max_steps, max_cells }, _) => {
                let arithmetic = if wrapping { Arithmetic::Wrapping } else { Arithmetic::Checked };
                self.start_run(arithmetic, max_steps, max_cells, Reply::OUTPUT_BYTES)?;
            }
            (Request::Poke { address, value }, Job::Run(_)) => {
                self.computer.poke(address, value)?;
            }
            (Request::Peek(address), _) => {
                return Ok(Some(Reply::Cell(self.computer.peek(address)?)));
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
                self.start_solver(Origin::Stored, options, step_limit);
                return Ok(None);
            }
            (Request::Blame(index), Job::Droid(solver, _)) => {
                let hull = solver.blamed(self.scratch).nth(index.into());
                return Ok(Some(hull.map_or(Reply::Done, Reply::Hull)));
            }
            (Request::SkipWalk, Job::Droid(solver, _)) => {
                solver.skip_walk();
                return Ok(None);
            }
            _ => return Err(Refusal::OutOfOrder),
        }
        Ok(Some(Reply::Done))
    }

    /// Out of line, as [`start_solver`](Self::start_solver) is.
    #[inline(never)]
    pub fn start_boss(&mut self, boss: Boss) {
        self.end_job();
        log!(info, "boss: solving {}", boss);
        self.job = Job::Boss(Fight::new(boss, mem::take(&mut self.scratch)));
    }

    /// Starts to solve a droid within the usual limits, and without a proof.
    pub fn start_droid(&mut self, origin: Origin) {
        let options = SearchOptions { prove: false, ..SearchOptions::new() };
        self.start_solver(origin, options, Attempt::DEFAULT_STEP_LIMIT);
    }

    /// Starts the stored program, which is to report before its packed outputs pass `batch_bytes`.
    #[inline(never)]
    pub fn start_run(
        &mut self,
        arithmetic: Arithmetic,
        max_steps: Option<u64>,
        max_cells: Option<u32>,
        batch_bytes: usize,
    ) -> Result<(), Refusal> {
        self.end_job();
        log!(info, "run: starting");
        self.computer.load(Origin::Stored, arithmetic, max_cells)?;
        self.job = Job::Run(Run::new(max_steps, batch_bytes));
        Ok(())
    }

    /// Starts to try a script on a droid.
    #[inline(never)]
    pub fn start_try(
        &mut self,
        origin: Origin,
        script: &Script,
        mode: Mode,
    ) -> Result<(), Refusal> {
        self.end_job();
        log!(info, "droid: trying a script for {}", mode);
        self.computer.load(origin, Arithmetic::Checked, None)?;
        self.job = Job::Try(Trial::new(script.clone(), mode));
        Ok(())
    }

    /// Works for a slice. Returns any news, or at least a heartbeat if a reply is `due`.
    pub fn advance(&mut self, due: bool) -> Option<Reply<'_>> {
        let Self { computer, scratch, job } = self;
        let reply = match job {
            Job::None => Some(Reply::Refused(Refusal::OutOfOrder)),
            Job::Run(run) => {
                let has_news = run.advance(&mut computer.machine, SLICE_STEPS);
                (has_news || due).then(|| run.report(computer.machine.registers()))
            }
            Job::Boss(fight) => return fight.advance(SLICE_STEPS).inspect(log::news),
            Job::Try(trial) => trial.advance(&mut computer.machine, SLICE_STEPS),
            Job::Droid(solver, origin) => {
                droid::advance(solver, *origin, computer, scratch, SLICE_STEPS)
                    .or_else(|| due.then(|| droid::heartbeat(solver)))
            }
        };
        computer
            .end_slice()
            .map_or_else(|why| Some(Reply::Refused(why)), |()| reply)
            .inspect(log::news)
    }

    /// Out of line, so that a second solver is on the stack only while it is being made.
    #[inline(never)]
    fn start_solver(&mut self, origin: Origin, options: SearchOptions, step_limit: u64) {
        self.end_job();
        log!(info, "droid: solving");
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
}
