//! The native engine: a just-in-time compiler of whole programs.
//!
//! A program starts on the interpreter. Once it and its clones have run for long enough, all the
//! code that can be reached is compiled in one piece. That piece never changes, so any number of
//! machines can run it: when it is outdated, or lacks something, another replaces it.
//!
//! | module | job |
//! |---|---|
//! | this one | one machine's loop between compiled code and the interpreter |
//! | `family` | what clones share: when to compile, what has been learned, and the latest code |
//! | `assumptions` | which cells the code holds copies of |
//! | `plan` | what to compile, as blocks that name no processor |
//! | `code` | the machine code for a plan, and the `unsafe` call into it |
//!
//! # Why it is right
//!
//! - Compiled code does all of an instruction or nothing. Whatever is unusual (a fault, a sparse
//!   cell, the halt, too little fuel) it *declines*, and core's plain step takes over.
//! - A machine takes up code only if its own cells match every copy that the code holds.
//! - The code never writes such a cell. When anything else does, that machine alone lets go of the
//!   code, and later code reads the cell afresh each time.

mod assumptions;
mod code;
mod family;
mod plan;

use std::{
    io, mem,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use day21_core::intcode::{Registers, Stop, engine::Run};

use self::{
    code::{Code, Exit},
    family::{ENTRY_COST, Family, Lesson, MISS_COST, PLAIN_STEP_COST},
    plan::{CompileOptions, FarCells, Plan, StackFrame},
};
use crate::{
    Engine, Statistics,
    cells::{Cells, index},
    interpret::{Compiled, NoCode, Ports, interpret},
};

/// So many steps in a row with no compiled code show that some is lacking.
const LONG_GAP: u64 = 256;
/// Credit goes to the family in batches of this size, so that threads seldom contend for it.
const CREDIT_BATCH: u64 = 4_096;

/// Whether compiled code can run here. Where it cannot, a [`Vm`](crate::Vm) interprets.
///
/// # Errors
/// If the processor has no back end, or the system refuses executable memory.
pub fn check_native_support() -> io::Result<()> {
    Code::new(Plan::default(), false).map(drop)
}

/// One machine's part in its family.
pub struct Native {
    family: Arc<Family>,
    code: Option<Arc<Code>>,
    /// The last of the family's compilations that this machine has looked at.
    generation: u64,
    /// A longer copy of the code's cell flags, if the stack has outgrown those.
    long_flags: Vec<u8>,
    /// Names the loaded program while no cell has changed, and is otherwise 0. Once one such
    /// machine has matched its cells with some code, its clones need not.
    fresh_program: u64,
    /// Interpreted steps that the family has not heard of.
    credit: u64,
    /// Steps interpreted since compiled code last ran.
    gap: u64,
    statistics: Statistics,
}

impl Native {
    pub fn new(engine: Engine) -> Option<Self> {
        let family = || Arc::new(Family::new(engine == Engine::Eager));
        (engine != Engine::Direct).then(|| Self::member_of(family()))
    }

    #[inline]
    fn member_of(family: Arc<Family>) -> Self {
        Self {
            family,
            code: None,
            generation: 0,
            long_flags: Vec::new(),
            fresh_program: 0,
            credit: 0,
            gap: 0,
            statistics: Statistics::default(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Must come before any write that the engine does not make itself.
    #[inline]
    pub fn note_write(&mut self, cells: &Cells, address: u64, value: i64) {
        self.fresh_program = 0;
        if self.code.as_deref().is_some_and(|code| code.assumptions.is_copied(index(address))) {
            // Even a write that changes nothing would be declined every time.
            self.family.learn(Lesson::Variable(index(address)));
            self.code.take_if(|_| cells.read(address) != value);
        }
    }

    /// Starts a new family for a program that was just loaded, unless it is the same one again.
    pub fn note_program(&mut self, cells: &Cells) {
        static PROGRAMS_LOADED: AtomicU64 = AtomicU64::new(0);
        self.fresh_program = PROGRAMS_LOADED.fetch_add(1, Relaxed) + 1;
        let is_another = |code: Arc<Code>| code.assumptions.are_of_another_program(cells.dense());
        if Arc::strong_count(&self.family) > 1 || self.family.latest().1.is_some_and(is_another) {
            (self.family, self.credit) = (Arc::new(Family::new(self.family.is_eager)), 0);
        }
        self.family.expect_cells(cells.dense().len());
    }

    /// Lets go of the code until the cells have been matched with it again.
    pub fn release_code(&mut self) {
        (self.code, self.generation, self.fresh_program) = (None, 0, 0);
    }

    pub fn run(&mut self, cells: &mut Cells, run: &mut Run, ports: &mut Ports) -> Option<Stop> {
        if self.code.as_ref().is_none_or(|code| code.options.arithmetic != run.arithmetic()) {
            if self.code.is_some() {
                self.release_code();
            }
            self.adopt_latest(cells, run);
        }
        self.fresh_program = 0;
        loop {
            match self.run_compiled(cells, run, ports) {
                Some(Exit::Output(value)) => return Some(Stop::Output(value)),
                Some(Exit::NeedsInput) => return Some(Stop::NeedsInput),
                Some(Exit::Missing) => {
                    self.credit += MISS_COST;
                    self.family.learn(Lesson::Root(run.registers().pc));
                }
                Some(Exit::Declined) => self.learn_from_decline(cells, run),
                None => {}
            }
            self.compile_if_due(cells, run);
            self.adopt_latest(cells, run);

            let fuel = run.fuel();
            let stop = match self.code.as_deref() {
                Some(code) => {
                    let passed_over = index(run.registers().pc);
                    interpret(cells, BesideCode { code, passed_over }, run, ports)
                }
                None => interpret(cells, NoCode, run, ports),
            };
            let steps = fuel - run.fuel();
            let cost = match stop {
                Some(_) => steps.saturating_sub(ENTRY_COST),
                None if steps == 0 => PLAIN_STEP_COST,
                None => steps,
            };
            (self.credit, self.gap) = (self.credit + cost, self.gap + cost);
            if stop.is_some() || steps == 0 {
                return stop;
            }
        }
    }

    /// Runs compiled code, if there is any for the next instruction.
    #[inline]
    fn run_compiled(
        &mut self,
        cells: &mut Cells,
        run: &mut Run,
        ports: &mut Ports,
    ) -> Option<Exit> {
        let code = self.code.as_deref().filter(|code| code.has_entry(index(run.registers().pc)))?;
        let fuel = run.fuel();
        let exit = code.run(cells, &self.long_flags, run, ports);
        self.statistics.native_steps += fuel - run.fuel();
        self.gap = 0;
        Some(exit)
    }

    /// Mends the causes that would make the same instruction decline again and again.
    #[inline(never)]
    fn learn_from_decline(&mut self, cells: &mut Cells, run: &Run) {
        let (Some(code), Registers { pc, base, .. }) = (&self.code, *run.registers()) else {
            return;
        };
        // The stack may have come to the end of the dense cells, of their flags or of the window.
        if let Ok(base) = u64::try_from(base) {
            let stack_end = base + 2 * StackFrame::MARGIN as u64;
            if !cells.is_nearby(stack_end) || cells.grow_past(index(stack_end)).is_err() {
                cells.sparse.count_visit(stack_end);
            }
            code.assumptions.lengthen_flags(&mut self.long_flags, index(stack_end), cells.dense());
        }
        if code.assumptions.lacks_version_for(index(pc), cells.read(pc)) {
            self.family.learn(Lesson::Word(index(pc), cells.read(pc)));
        } else if code.options != options_for(cells, run) {
            self.family.want_new_code();
        }
    }

    #[inline]
    fn compile_if_due(&mut self, cells: &Cells, run: &Run) {
        if self.credit >= CREDIT_BATCH {
            self.family.earn(mem::take(&mut self.credit));
        }
        if self.family.is_due(self.credit, self.gap >= LONG_GAP) {
            self.gap = 0;
            let options = options_for(cells, run);
            if self.family.compile(cells.dense(), run.registers().pc, options) {
                self.credit = 0;
                self.statistics.compilations += 1;
            }
        }
    }

    /// Takes up the family's latest code, if it is new to this machine and fits it.
    #[inline]
    fn adopt_latest(&mut self, cells: &mut Cells, run: &Run) {
        if self.family.generation() != self.generation {
            self.adopt(cells, run);
        }
    }

    #[inline(never)]
    fn adopt(&mut self, cells: &mut Cells, run: &Run) {
        let latest;
        (self.generation, latest) = self.family.latest();
        let Some(code) = latest.filter(|code| code.options.arithmetic == run.arithmetic()) else {
            return self.family.want_new_code();
        };
        let last = code.cells_needed.saturating_sub(1);
        if !cells.is_nearby(last as u64) || cells.grow_past(last).is_err() {
            return self.family.want_new_code();
        }
        if self.fresh_program == 0 || code.fits_program.load(Relaxed) != self.fresh_program {
            if code.assumptions.outdated(cells.dense()).next().is_some() {
                return self.family.learn_changes(&code, cells.dense());
            } else if self.fresh_program != 0 {
                code.fits_program.store(self.fresh_program, Relaxed);
            }
        }
        (self.code, self.long_flags) = (Some(code), Vec::new());
    }
}

/// Compiled code as the interpreter sees it.
#[derive(Clone, Copy)]
struct BesideCode<'a> {
    code: &'a Code,
    /// Where the interpreter starts. Any code there has just had its turn.
    passed_over: usize,
}

impl Compiled for BesideCode<'_> {
    #[inline]
    fn has_entry(self, pc: usize) -> bool {
        self.code.has_entry(pc) && pc != self.passed_over
    }

    #[inline]
    fn has_copied(self, cell: usize) -> bool {
        self.code.assumptions.is_copied(cell)
    }
}

/// What code for this machine, as it now is, must be compiled for.
fn options_for(cells: &Cells, run: &Run) -> CompileOptions {
    let sparse = &cells.sparse;
    let far_cells = match sparse.place_in_window(run.registers().base.cast_unsigned()) {
        Some(_) => FarCells::StackInWindow,
        None if sparse.window.is_empty() => FarCells::Declined,
        None => FarCells::DataInWindow,
    };
    CompileOptions { arithmetic: run.arithmetic(), far_cells }
}

impl Clone for Native {
    #[inline]
    fn clone(&self) -> Self {
        let (family, code) = (self.family.clone(), self.code.clone());
        Self { family, code, long_flags: Vec::new(), credit: 0, ..*self }
    }
}

impl Drop for Native {
    #[inline]
    fn drop(&mut self) {
        if self.credit > 0 {
            self.family.earn(self.credit);
        }
    }
}
