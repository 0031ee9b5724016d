//! The cells, and the loop that chooses between compiled code and the direct engine.

use std::{fmt, io};

use day21_core::intcode::{
    Memory, MemoryFull, Stop, WideMemory,
    engine::{Cells, Run, run_direct},
};

use crate::{
    assumptions::COPIED_INTO_CODE,
    backend::Code,
    compiler::{Compiler, LONG_GAP, PLAIN_STEP_COST, Statistics},
    exit::Exit,
    pages,
    plan::{Frame, Plan},
};

/// Whether this machine can run compiled code. Where it cannot, a [`NativeMemory`] gives the same
/// results on the direct engine, and core's trace engine is the faster choice.
///
/// # Errors
/// If the processor is not x86-64, or the system refuses executable memory.
pub fn check_support() -> io::Result<()> {
    Code::new(&Plan::default()).map(drop)
}

/// A memory of 64-bit cells that compiles the program in them. It holds as much as a
/// [`WideMemory`] on the same slices, and gives the same results.
pub struct NativeMemory<'a> {
    near: WideMemory<'a>,
    far: Far<'a>,
    compiler: Compiler,
    /// Whether the cells have been cleared since the code was last checked against them.
    is_reloaded: bool,
}

/// The cells from `start` on, which only the direct engine and plain steps reach.
struct Far<'a> {
    start: u64,
    cells: WideMemory<'a>,
}

impl<'a> NativeMemory<'a> {
    /// An empty memory, on slices that are all zero: see [`WideMemory::from_zeroed`].
    pub fn from_zeroed(near: &'a mut [i64], far: &'a mut [i64]) -> Self {
        pages::prefer_large(near);
        Self {
            compiler: Compiler::new(),
            far: Far { start: near.len() as u64, cells: WideMemory::from_zeroed(&mut [], far) },
            near: WideMemory::from_zeroed(near, &mut []),
            is_reloaded: false,
        }
    }

    /// Compiles from the first step, however little that pays. It is for tests of the compiler.
    #[must_use]
    pub fn eager(mut self) -> Self {
        self.compiler.is_eager = true;
        self
    }

    /// What the compiler has done so far.
    pub fn statistics(&self) -> Statistics {
        self.compiler.statistics
    }

    /// Runs compiled code, if there is any for the next instruction.
    #[inline]
    fn run_compiled(&mut self, run: &mut Run) -> Option<Exit> {
        let code = self.compiler.code.as_ref()?;
        code.entries().get(usize::try_from(run.registers().pc).ok()?).filter(|&&at| at != 0)?;
        let fuel = run.fuel();
        let exit = code.run(self.near.cells_in_use(), self.compiler.assumptions.cell_flags(), run);
        self.compiler.count_native(fuel - run.fuel());
        Some(exit)
    }

    /// Runs the direct engine for a short while, and gives the number of steps.
    #[inline]
    fn interpret(&mut self, run: &mut Run) -> u64 {
        let cells = Uncompiled {
            near: self.near.cells_in_use(),
            far: &mut self.far,
            cell_flags: self.compiler.assumptions.cell_flags(),
            entries: self.compiler.code.as_ref().map_or(&[], Code::entries),
        };
        let fuel = run.fuel();
        run_direct(cells, run);
        self.compiler.count_interpreted(fuel - run.fuel());
        fuel - run.fuel()
    }
}

impl Memory for NativeMemory<'_> {
    #[inline]
    fn read(&self, address: u64) -> i64 {
        if address < self.far.start { &self.near } else { &self.far.cells }.read(address)
    }

    #[inline]
    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        let (Ok(cell), true) = (usize::try_from(address), address < self.far.start) else {
            return self.far.cells.write(address, value);
        };
        if !self.is_reloaded
            && self.compiler.assumptions.is_copied(cell)
            && self.near.read(address) != value
        {
            self.compiler.invalidate(cell);
        }
        self.near.write(address, value)
    }

    fn clear(&mut self) {
        // Compiled code counts on as many cells being in use as were when it was compiled.
        self.near.cells_in_use().fill(0);
        self.far.cells.clear();
        self.is_reloaded = true;
    }

    fn run_fast(&mut self, run: &mut Run) -> Option<Stop> {
        if std::mem::take(&mut self.is_reloaded) {
            self.compiler.revalidate(|cell| self.near.read(cell.into()));
        }
        self.compiler.set_arithmetic(run.arithmetic());
        self.compiler.assumptions.cover(self.near.cells_in_use().len());
        loop {
            match self.run_compiled(run) {
                Some(Exit::Output(value)) => return Some(Stop::Output(value)),
                Some(Exit::NeedsInput) => return Some(Stop::NeedsInput),
                Some(Exit::Missing) => self.compiler.count_miss(run.registers().pc),
                Some(Exit::Declined) => {
                    // The cause may be a stack that has grown to the end of the cells in use.
                    let base = run.registers().base.cast_unsigned();
                    self.near.read(base.wrapping_add(2 * Frame::MARGIN as u64));
                    self.compiler.assumptions.cover(self.near.cells_in_use().len());
                }
                None => {}
            }
            if self.compiler.is_due() {
                self.compiler.compile(self.near.cells_in_use(), run.registers().pc);
            }
            if self.interpret(run) == 0 {
                self.compiler.count_interpreted(PLAIN_STEP_COST);
                return None;
            }
        }
    }
}

impl fmt::Debug for NativeMemory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NativeMemory").field(&self.statistics()).finish_non_exhaustive()
    }
}

impl Far<'_> {
    /// Declines a negative address, and a near cell that is not yet in use.
    fn address(&self, address: usize) -> Option<u64> {
        Some(address as u64).filter(|&far| far >= self.start && address.cast_signed() >= 0)
    }

    #[inline(never)]
    fn get(&self, address: usize) -> Option<i64> {
        Some(self.cells.read(self.address(address)?))
    }

    #[inline(never)]
    fn set(&mut self, address: usize, value: i64) -> Option<()> {
        self.cells.write(self.address(address)?, value).ok()
    }
}

/// The cells as the direct engine gets them. It stops where compiled code can take over.
struct Uncompiled<'m, 'a> {
    near: &'m mut [i64],
    far: &'m mut Far<'a>,
    cell_flags: &'m [u8],
    entries: &'m [u32],
}

impl Cells for Uncompiled<'_, '_> {
    type Cell = i64;
    const MAX_STEPS: u32 = LONG_GAP;

    #[inline]
    fn fetch(&mut self, pc: usize) -> Option<&[i64; 4]> {
        let is_compiled = self.entries.get(pc).is_some_and(|&entry| entry != 0);
        if is_compiled { None } else { self.near.fetch(pc) }
    }

    #[inline]
    fn get(&mut self, address: usize) -> Option<i64> {
        Cells::get(&mut self.near, address).or_else(|| {
            std::hint::cold_path();
            self.far.get(address)
        })
    }

    #[inline]
    fn set(&mut self, address: usize, value: i64) -> Option<()> {
        let Some(cell) = self.near.get_mut(address) else {
            std::hint::cold_path();
            return self.far.set(address, value);
        };
        (self.cell_flags.get(address)? & COPIED_INTO_CODE == 0).then(|| *cell = value)
    }
}
