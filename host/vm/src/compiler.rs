//! When to compile, and when to drop the result.
//!
//! This is the ski-rental problem: interpreting is rent, and compiling is a purchase. Each
//! interpreted step earns one credit, and a compilation is charged about its time in such steps. A
//! program of 500 instructions is first compiled after 8,192 steps. If it then outdates its code,
//! it is interpreted for 28,000 more before the next try, and for twice that before the third. So
//! a program that keeps rewriting itself spends ever less of its time being compiled.

use day21_core::intcode::Arithmetic;
use rustc_hash::FxHashSet;

use crate::{
    assumptions::Assumptions,
    backend::Code,
    plan::{MAX_CODE_ADDRESS, Plan},
};

/// A compilation's cost apart from its size, in interpreted steps.
const FIXED_COST: u64 = 8_192;
const COST_PER_STEP: u64 = 40;
/// Leaving compiled code and coming back takes about as long as this many interpreted steps.
const MISS_COST: u64 = 8;
/// So does a plain step.
pub const PLAIN_STEP_COST: u64 = 8;
/// So many steps in a row with no compiled code show that some is lacking.
pub const LONG_GAP: u32 = 256;

/// What the compiler has done for a [`NativeMemory`](crate::NativeMemory).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// How often it has compiled.
    pub compilations: u64,
    /// How many instructions have run as compiled code.
    pub native_steps: u64,
}

pub struct Compiler {
    pub code: Option<Code>,
    pub assumptions: Assumptions,
    pub statistics: Statistics,
    /// Whether to compile without regard to cost.
    pub is_eager: bool,
    arithmetic: Arithmetic,
    /// Where the program was found running with no code for it, oldest first.
    roots: Vec<u32>,
    known_roots: FxHashSet<u32>,
    /// Whether compiling again would give something new.
    is_lacking: bool,
    /// Steps interpreted since compiled code last ran.
    gap: u64,
    /// Steps to interpret before the next compilation.
    debt: u64,
    /// Compilations of the present program.
    tries: u64,
}

impl Compiler {
    pub fn new() -> Self {
        Self {
            code: None,
            assumptions: Assumptions::default(),
            statistics: Statistics::default(),
            is_eager: false,
            arithmetic: Arithmetic::Checked,
            roots: Vec::new(),
            known_roots: FxHashSet::default(),
            is_lacking: true,
            gap: 0,
            debt: FIXED_COST,
            tries: 0,
        }
    }

    #[inline]
    pub fn count_native(&mut self, steps: u64) {
        self.statistics.native_steps += steps;
        self.gap = 0;
    }

    #[inline]
    pub fn count_interpreted(&mut self, steps: u64) {
        self.debt = self.debt.saturating_sub(steps);
        self.gap += steps;
    }

    /// Notes that compiled code jumped to `pc`, and had nothing there.
    pub fn count_miss(&mut self, pc: u64) {
        self.debt = self.debt.saturating_sub(MISS_COST);
        self.add_root(pc);
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        (self.debt == 0 || self.is_eager) && (self.is_lacking || self.gap >= LONG_GAP.into())
    }

    /// Replaces the code with some that also covers `pc`. If the system refuses the memory for it,
    /// there is none until the next try.
    #[cold]
    pub fn compile(&mut self, cells: &[i64], pc: u64) {
        self.add_root(pc);
        self.gap = 0;
        if !self.is_lacking {
            return;
        }
        self.drop_code();
        // The newest roots come first, in case the plan has no room for all.
        let roots: Vec<u32> = self.roots.iter().rev().copied().chain([0]).collect();
        let plan = Plan::new(cells, &roots, self.arithmetic, &mut self.assumptions);
        self.tries += 1;
        self.debt = self.tries.saturating_mul(FIXED_COST + COST_PER_STEP * u64::from(plan.steps));
        self.code = Code::new(&plan).ok();
        self.is_lacking = self.code.is_none();
        self.statistics.compilations += u64::from(self.code.is_some());
    }

    #[inline]
    pub fn set_arithmetic(&mut self, arithmetic: Arithmetic) {
        if arithmetic != self.arithmetic {
            self.arithmetic = arithmetic;
            self.drop_code();
        }
    }

    /// Drops the code, because a cell that it copied is about to change.
    #[cold]
    pub fn invalidate(&mut self, cell: usize) {
        self.assumptions.make_variable(cell);
        self.drop_code();
    }

    /// Keeps the code if it fits a newly loaded program, as it does when the same one is reloaded.
    #[cold]
    pub fn revalidate(&mut self, read: impl Fn(u32) -> i64) {
        let outdated = self.assumptions.outdated(read);
        if outdated.len() * 8 < self.assumptions.copy_count() {
            for cell in outdated {
                self.invalidate(cell);
            }
        } else {
            // It is another program, or nothing is known of this one.
            self.drop_code();
            self.assumptions.forget_all();
            self.roots.clear();
            self.known_roots.clear();
            (self.debt, self.tries) = (self.debt.min(FIXED_COST), 0);
        }
    }

    fn add_root(&mut self, pc: u64) {
        if let Ok(pc @ ..MAX_CODE_ADDRESS) = u32::try_from(pc)
            && self.known_roots.insert(pc)
        {
            self.roots.push(pc);
            self.is_lacking = true;
        }
    }

    fn drop_code(&mut self) {
        (self.code, self.is_lacking) = (None, true);
        self.assumptions.forget_copies();
    }
}
