//! What a machine shares with its clones: when to compile, what to allow for, and the latest code.
//!
//! When to compile is the ski-rental problem: interpreting is rent, and compiling is a purchase.
//! Each step that any member interprets earns one credit, and a compilation is priced at about its
//! time in such steps. A program of 500 instructions is first compiled after 8,192 steps. If it
//! then outdates its code, it is interpreted for 28,000 more before the next try, and for twice
//! that before the third. So a program that keeps rewriting itself spends ever less of its time
//! being compiled, and ten thousand short runs repay one compilation.
//!
//! All that is shared here is advice. A member checks code against its own cells before using it.

use std::sync::{
    Arc, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use memmap2::MmapMut;
use rustc_hash::FxHashSet;

use super::{
    assumptions::{Assumptions, Words},
    code::Code,
    plan::{CompileOptions, MAX_CODE_ADDRESS, Plan},
};

/// A compilation's cost apart from its size, in interpreted steps.
const FIXED_COST: u64 = 8_192;
const COST_PER_INSTRUCTION: u64 = 40;
/// So few steps between two pauses would be no faster compiled, and earn nothing.
pub const ENTRY_COST: u64 = 4;
/// Leaving compiled code and coming back takes about as long as this many interpreted steps.
pub const MISS_COST: u64 = 8;
/// A plain step takes about as long as this many interpreted ones.
pub const PLAIN_STEP_COST: u64 = 8;

/// Something that the next code should allow for.
#[derive(Clone, Copy)]
pub enum Lesson {
    /// The program runs at this address.
    Root(u64),
    /// This cell changes.
    Variable(usize),
    /// This variable cell can hold this instruction word.
    Word(usize, i64),
}

pub struct Family {
    pub is_eager: bool,
    /// Steps interpreted since the last compilation, and how many pay for the next.
    credit: AtomicU64,
    price: AtomicU64,
    /// Whether compiling again would give something new.
    wants_code: AtomicBool,
    /// How often it has compiled.
    generation: AtomicU64,
    knowledge: Mutex<Knowledge>,
}

#[derive(Default)]
struct Knowledge {
    code: Option<Arc<Code>>,
    /// Where the program was found running with no code for it, oldest first.
    roots: Vec<u32>,
    known_roots: FxHashSet<u32>,
    variables: FxHashSet<usize>,
    words: Words,
}

impl Family {
    pub fn new(is_eager: bool) -> Self {
        Self {
            is_eager,
            credit: 0.into(),
            price: FIXED_COST.into(),
            wants_code: true.into(),
            generation: 0.into(),
            knowledge: Mutex::default(),
        }
    }

    /// Asks a step for each cell before the first compilation, which a long program that runs
    /// straight through therefore never pays for.
    pub fn expect_cells(&self, cells: usize) {
        self.price.fetch_max(cells as u64, Relaxed);
    }

    #[inline]
    pub fn earn(&self, credit: u64) {
        self.credit.fetch_add(credit, Relaxed);
    }

    #[inline]
    pub fn is_due(&self, own_credit: u64, lacks_code_here: bool) -> bool {
        (self.is_eager || self.credit.load(Relaxed) + own_credit >= self.price.load(Relaxed))
            && (lacks_code_here || self.wants_code.load(Relaxed))
    }

    #[inline]
    pub fn generation(&self) -> u64 {
        self.generation.load(Relaxed)
    }

    /// The generation, and its code.
    #[inline]
    pub fn latest(&self) -> (u64, Option<Arc<Code>>) {
        let knowledge = self.knowledge();
        (self.generation(), knowledge.code.clone())
    }

    pub fn want_new_code(&self) {
        self.wants_code.store(true, Relaxed);
    }

    pub fn learn(&self, lesson: Lesson) {
        if self.knowledge().add(lesson) {
            self.want_new_code();
        }
    }

    /// Learns every cell in which a member differs from what some code copied.
    #[cold]
    pub fn learn_changes(&self, code: &Code, cells: &[i64]) {
        self.knowledge().variables.extend(code.assumptions.outdated(cells));
        self.want_new_code();
    }

    /// Makes code for these cells that also covers `pc`, if that would be new, and says whether it
    /// did. If the system refuses the memory, there is none until the next try.
    #[cold]
    pub fn compile(&self, cells: &[i64], pc: u64, options: CompileOptions) -> bool {
        let knowledge = &mut *self.knowledge();
        if !(knowledge.add(Lesson::Root(pc)) | self.wants_code.swap(false, Relaxed)) {
            return false;
        }
        // A pointer that has patched one operand has probably patched many since.
        if let Some(old) = knowledge.code.take() {
            knowledge.variables.extend(old.assumptions.outdated(cells));
        }
        let plan = knowledge.plan(cells, options);
        let size = plan.as_ref().map_or(0, |plan| u64::from(plan.instructions));
        // Tests have small programs, and must reach the code that large ones get.
        let has_long_jumps = self.is_eager && size % 2 == 1;
        knowledge.code = plan.and_then(|plan| Code::new(plan, has_long_jumps).ok()).map(Arc::new);

        let tries = self.generation.fetch_add(1, Relaxed) + 1;
        self.price.store(tries.saturating_mul(FIXED_COST + COST_PER_INSTRUCTION * size), Relaxed);
        self.credit.store(0, Relaxed);
        knowledge.code.is_some()
    }

    #[inline]
    fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Knowledge {
    /// Says whether code should be compiled again for it.
    fn add(&mut self, lesson: Lesson) -> bool {
        match lesson {
            Lesson::Root(pc) => {
                let Ok(pc @ ..MAX_CODE_ADDRESS) = u32::try_from(pc) else { return false };
                let is_new = self.known_roots.insert(pc);
                self.roots.extend(is_new.then_some(pc));
                return is_new;
            }
            Lesson::Variable(cell) => _ = self.variables.insert(cell),
            Lesson::Word(cell, word) => self.words.add(cell, word),
        }
        true
    }

    fn plan(&self, cells: &[i64], options: CompileOptions) -> Option<Plan> {
        let cells = &cells[..cells.len().min(MAX_CODE_ADDRESS as usize)];
        // Planning and assembling allocate freely, so ask first whether the system has the room.
        MmapMut::map_anon(Plan::most_bytes_for(cells.len())).ok()?;
        // The newest roots come first, in case the plan has no room for all.
        let roots: Vec<u32> = self.roots.iter().rev().copied().chain([0]).collect();
        let assumptions = Assumptions::new(cells.len(), &self.variables, self.words.clone());
        Some(Plan::new(cells, &roots, options, assumptions))
    }
}
