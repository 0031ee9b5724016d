//! Runs a program on every memory and engine, and compares each with the textbook interpreter.

use day21_core::intcode::{
    Arithmetic, CompactMemory, Machine, Memory, PagedMemory, Stop, WideMemory, paged_storage_for,
};

use super::textbook::Textbook;

/// The array part of each memory. The cells compared afterwards reach a little beyond it.
const NEAR: usize = 700;

#[derive(Clone, Debug)]
pub struct Job {
    pub program: Vec<i64>,
    pub inputs: Vec<i64>,
    pub max_steps: u64,
    pub wrapping: bool,
    /// The fuel for each call of `run`, in a cycle. None may be 0.
    pub fuel: Vec<u64>,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub end: &'static str,
    pub outputs: Vec<i64>,
    pub steps: u64,
    pc_and_base: (i64, i64),
    cells: Vec<i64>,
}

impl Job {
    /// The outcome, which must be the same everywhere.
    #[track_caller]
    pub fn agreed_outcome(&self) -> Outcome {
        let expected = self.on_textbook();
        // Each step writes at most one cell, so these tables cannot fill.
        let room = self.program.len() + usize::try_from(self.max_steps).unwrap();
        let mut table = vec![0; WideMemory::far_storage_for(room)];
        let compact = self.on(CompactMemory::new(&mut [0; NEAR], &mut table));
        assert_eq!(compact, expected, "compact memory, {self:?}");
        let wide = self.on(WideMemory::new(&mut [0; NEAR], &mut table));
        assert_eq!(wide, expected, "wide memory, {self:?}");
        // With few addresses most cells spill, and with few frames the cache thrashes. A run that
        // fills those few has no outcome to compare.
        for (addresses, pages) in [(NEAR, 2 * room), (20, 2 * room), (NEAR, 6)] {
            let mut storage = vec![3; paged_storage_for(addresses, pages)];
            let memory = PagedMemory::new(&self.program[..], addresses, &mut storage);
            let paged = self.run(Machine::new(memory));
            if pages == 2 * room || paged.end != "memory_limit" {
                assert_eq!(paged, expected, "{addresses} addresses and {pages} pages, {self:?}");
            }
        }
        expected
    }

    fn on_textbook(&self) -> Outcome {
        let mut textbook = Textbook::new(&self.program);
        textbook.wrapping = self.wrapping;
        Outcome {
            end: textbook.run(&self.inputs, self.max_steps),
            steps: textbook.steps,
            pc_and_base: (textbook.pc, textbook.base),
            cells: (0..).take(NEAR + 50).map(|address| textbook.get(address)).collect(),
            outputs: textbook.outputs,
        }
    }

    fn on(&self, memory: impl Memory) -> Outcome {
        let mut machine = Machine::new(memory);
        machine.load(self.program.iter().copied()).unwrap();
        self.run(machine)
    }

    fn run(&self, mut machine: Machine<impl Memory>) -> Outcome {
        if self.wrapping {
            machine.set_arithmetic(Arithmetic::Wrapping);
        }
        let (mut inputs, mut portions) = (self.inputs.iter(), self.fuel.iter().cycle());
        let (mut outputs, mut fuel) = (Vec::new(), 0);
        let end = loop {
            let total = machine.registers().steps + fuel;
            let stop = machine.run(&mut fuel);
            assert_eq!(machine.registers().steps + fuel, total, "each step takes one fuel");
            match stop {
                Ok(Stop::Output(value)) => outputs.push(value),
                Ok(Stop::NeedsInput) => match inputs.next() {
                    Some(&value) => machine.set_input(value),
                    None => break "input_exhausted",
                },
                Ok(Stop::OutOfFuel) if total == self.max_steps => break "step_limit",
                Ok(Stop::OutOfFuel) => {
                    fuel = (self.max_steps - total).min(*portions.next().unwrap());
                }
                Ok(Stop::Halted) => break "halted",
                Err(fault) => break fault.kind().name(),
            }
        };
        let registers = machine.registers();
        Outcome {
            end,
            outputs,
            steps: registers.steps,
            pc_and_base: (registers.pc.cast_signed(), registers.base),
            cells: (0..).take(NEAR + 50).map(|address| machine.memory().read(address)).collect(),
        }
    }
}
