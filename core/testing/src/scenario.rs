//! Turns any bytes into a program that loops, calls and rewrites itself, and into a caller that
//! meddles with it and clones it. Runs each clone as a `Vm` and by plain steps, and compares them
//! at every pause.

use std::{
    collections::{BTreeMap, VecDeque},
    thread,
};

use day21_core::intcode::{Arithmetic, Fault, Machine, Memory, MemoryFull, Stop, WideMemory};
use day21_vm::{Engine, Vm};

const DATA: i64 = 400;
/// Past every limit's near cells, but for the largest's.
const FAR: i64 = 150_000;
/// Bases in the open, in the code, at each edge of the near cells, far off, and at their limit.
const BASES: [i64; 16] =
    [500, 500, 500, 500, 500, 0, 20, 410, 925, 995, -3, 4_600, FAR, FAR, 1 << 40, (1 << 61) - 2];
const EDGES: [i64; 14] = [
    i64::MIN,
    i64::MAX,
    1 << 61,
    -(1 << 61),
    1 << 31,
    -(1 << 31),
    (1 << 31) - 1,
    1 << 20,
    1 << 32,
    3_037_000_500,
    -1,
    1_000,
    4_096,
    -4_096,
];
const WORDS: [i64; 12] =
    [1_000_000_001_001, 1001, 1002, 1007, 1008, 20_001, 1005, 101_006, 109, 104, 3, 99];
/// A memory limit, and how many of its far cells are left for the program.
const LIMITS: [(usize, usize); 4] = [(2_000, 1_000), (2_000, 6), (2_000, 262), (400_000, 200_000)];
const MOST_CLONES: usize = 4;

/// How a scenario went.
#[derive(Default)]
pub struct Summary {
    pub steps: u64,
    pub native_steps: u64,
    /// Those of them that ran with the base among far cells.
    pub far_native_steps: u64,
    /// Those of them that a clone ran before it had compiled anything itself.
    pub shared_steps: u64,
    pub faults: Vec<&'static str>,
}

pub fn compare(bytes: &[u8]) -> Summary {
    let mut author = Author { bytes, used: 0, tameness: 0, starts: Vec::new(), base: 0 };
    let program = author.program();
    let mut engines = [Engine::Eager; 16];
    (engines[1], engines[2]) = (Engine::Native, Engine::Direct);
    let fresh = Pair::new(author.pick(&engines), author.pick(&LIMITS), &program);
    let (mut family, mut summary) = (vec![fresh.clone()], Summary::default());
    for _ in 0..60 {
        let member = author.below(family.len());
        match author.below(12) {
            1 => family.push(family[member].clone()),
            2 => family.push(fresh.clone()),
            _ => family[member].take_turn(&mut author, &program, &mut summary),
        }
        if family.len() > MOST_CLONES {
            family.swap_remove(member).compare_cells(&program);
        }
    }
    let is_threaded = author.below(8) == 1;
    thread::scope(|scope| {
        for (n, mut pair) in family.into_iter().chain([fresh]).enumerate() {
            let (mut author, program) = (Author { used: 40 * n, ..author.clone() }, &program);
            let mut finish = move || {
                for _ in 0..if is_threaded { 20 } else { 1 } {
                    pair.take_turn(&mut author, program, &mut Summary::default());
                }
                pair.compare_cells(program);
            };
            if is_threaded { drop(scope.spawn(finish)) } else { finish() }
        }
    });
    summary
}

/// One machine, twice.
struct Pair {
    vm: Vm,
    plain: Machine<Plain>,
    inputs: VecDeque<i64>,
    is_stuck: bool,
    compilations_at_birth: u64,
}

impl Clone for Pair {
    fn clone(&self) -> Self {
        let (vm, plain, inputs) = (self.vm.clone(), self.plain.clone(), self.inputs.clone());
        let compilations_at_birth = vm.machine().memory().statistics().compilations;
        Self { vm, plain, inputs, compilations_at_birth, ..*self }
    }
}

impl Pair {
    fn new(engine: Engine, (limit, far_left): (usize, usize), program: &[i64]) -> Self {
        let (mut vm, (near, far)) =
            (Vm::new().with_engine(engine), WideMemory::near_and_far(limit));
        vm.set_memory_limit(limit).unwrap();
        let plain = Plain { cells: BTreeMap::new(), near: near as u64, far, far_used: 0 };
        let (plain, inputs) = (Machine::new(plain), VecDeque::new());
        let mut pair = Self { vm, plain, inputs, is_stuck: false, compilations_at_birth: 0 };
        pair.meddle(Meddling::Reload(None), program);
        for address in (1 << 50..).take(far - far_left) {
            pair.meddle(Meddling::Write(address, 1), program);
        }
        pair
    }

    fn take_turn(&mut self, author: &mut Author, program: &[i64], summary: &mut Summary) {
        self.meddle(author.meddling(self.is_stuck), program);
        let inputs: Vec<_> = (0..author.pick(&[0, 1, 3, 40])).map(|_| author.value()).collect();
        self.vm.extend(inputs.iter().copied());
        self.inputs.extend(inputs);

        let before = self.vm.machine().memory().statistics();
        let portion = author.pick(&[300, 300, 1_000, 33, 32, 5, 1, 0]);
        let (mut fuel, mut plain_fuel) = (portion, portion);
        let room = author.pick(&[64, 64, 64, 3, 1, 0]);
        let mut outputs = vec![0; room];
        let (count, stop) = self.vm.run_into(&mut outputs, &mut fuel);
        outputs.truncate(count);
        assert_eq!((outputs, stop), self.run_plainly(room, &mut plain_fuel), "{program:?}");
        let [registers, expected] = [self.vm.machine().registers(), self.plain.registers()]
            .map(|it| (it.pc, it.base, it.steps, it.halted));
        assert_eq!((registers, fuel), (expected, plain_fuel), "{program:?}");
        assert!(self.vm.waiting_inputs().eq(self.inputs.iter().copied()), "{program:?}");

        self.is_stuck = matches!(stop, Ok(Stop::Halted) | Err(_));
        let after = self.vm.machine().memory().statistics();
        let native_steps = after.native_steps - before.native_steps;
        summary.steps += portion - fuel;
        summary.native_steps += native_steps;
        summary.far_native_steps += native_steps * u64::from(registers.1 >= FAR);
        summary.shared_steps +=
            native_steps * u64::from(after.compilations == self.compilations_at_birth);
        summary.faults.extend(stop.err().map(|fault| fault.kind().name()));
    }

    fn run_plainly(&mut self, room: usize, fuel: &mut u64) -> (Vec<i64>, Result<Stop, Fault>) {
        let mut outputs = Vec::new();
        loop {
            let stop = self.plain.run(fuel);
            match stop {
                Ok(Stop::Output(value)) if room > 0 => {
                    outputs.push(value);
                    if outputs.len() == room {
                        return (outputs, stop);
                    }
                }
                Ok(Stop::NeedsInput) if !self.inputs.is_empty() => {
                    self.plain.set_input(self.inputs[0]);
                    if let Err(fault) = self.plain.run(&mut 1) {
                        self.plain.registers_mut().input = None;
                        return (outputs, Err(fault));
                    }
                    self.inputs.pop_front();
                    *fuel -= 1;
                }
                _ => return (outputs, stop),
            }
        }
    }

    fn compare_cells(&self, program: &[i64]) {
        let empty = Vm::new();
        let cells = self.vm.machine().memory().differences(empty.machine().memory());
        assert_eq!(cells.collect::<BTreeMap<_, _>>(), self.plain.memory().cells, "{program:?}");
    }

    fn meddle(&mut self, meddling: Meddling, program: &[i64]) {
        let (vm, plain) = (&mut self.vm, &mut self.plain);
        match meddling {
            Meddling::Nothing => {}
            Meddling::Reload(patch) => {
                let patched = |(at, &cell)| patch.filter(|it| it.0 == at).map_or(cell, |it| it.1);
                let cells = (0..).zip(program).map(patched);
                assert_eq!(vm.load(cells.clone()), plain.load(cells));
                self.inputs.clear();
            }
            Meddling::Write(address, value) => {
                let address = address.cast_unsigned();
                assert_eq!(vm.write(address, value), plain.memory_mut().write(address, value));
            }
            Meddling::Jump(pc) => {
                for registers in [vm.machine_mut().registers_mut(), plain.registers_mut()] {
                    (registers.pc, registers.halted) = (pc.cast_unsigned(), false);
                }
            }
            Meddling::Base(base) => {
                (vm.machine_mut().registers_mut().base, plain.registers_mut().base) = (base, base);
            }
            Meddling::Repack => {
                vm.machine_mut().memory_mut().shrink_to_fit();
                *vm = vm.try_clone().unwrap();
            }
            Meddling::Relimit => {
                let limit = usize::try_from(plain.memory().near).unwrap() + plain.memory().far;
                vm.set_memory_limit(limit + 2).and_then(|()| vm.set_memory_limit(limit)).unwrap();
            }
            Meddling::Arithmetic(arithmetic) => {
                vm.set_arithmetic(arithmetic);
                plain.set_arithmetic(arithmetic);
            }
        }
    }
}

/// The cells that are not zero, under the same limit, with no engine.
#[derive(Clone)]
struct Plain {
    cells: BTreeMap<u64, i64>,
    near: u64,
    far: usize,
    far_used: usize,
}

impl Memory for Plain {
    fn read(&self, address: u64) -> i64 {
        self.cells.get(&address).copied().unwrap_or(0)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        if address >= self.near {
            let used =
                self.far_used + usize::from(value != 0) - usize::from(self.read(address) != 0);
            self.far_used = Some(used).filter(|&used| used <= self.far).ok_or(MemoryFull)?;
        }
        _ = if value == 0 {
            self.cells.remove(&address)
        } else {
            self.cells.insert(address, value)
        };
        Ok(())
    }

    fn clear(&mut self) {
        (self.cells, self.far_used) = Default::default();
    }
}

/// What a caller can do between two runs.
#[derive(Clone, Copy)]
enum Meddling {
    Nothing,
    /// Loads the program again, perhaps with one cell changed.
    Reload(Option<(i64, i64)>),
    Write(i64, i64),
    Jump(i64),
    Base(i64),
    Arithmetic(Arithmetic),
    /// These two move the cells, and must change nothing.
    Repack,
    Relimit,
}

/// Makes each choice from the next byte, so that a fuzzer's small changes make small differences.
#[derive(Clone)]
struct Author<'a> {
    bytes: &'a [u8],
    used: usize,
    /// One choice in this many is wild.
    tameness: usize,
    /// The address of each statement.
    starts: Vec<i64>,
    base: i64,
}

#[derive(Clone, Copy)]
enum Statement {
    Instruction(i64),
    Call,
    Return,
}

impl Statement {
    fn cells(self) -> i64 {
        match self {
            Self::Instruction(3 | 4 | 9) => 2,
            Self::Instruction(5 | 6) => 3,
            Self::Instruction(_) => 4,
            Self::Return => 5,
            Self::Call => 9,
        }
    }
}

impl Author<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.used += 1;
        self.bytes
            .get((self.used - 1) % self.bytes.len().max(1))
            .map_or(0, |&byte| usize::from(byte) % limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn within(&mut self, first: i64, count: usize) -> i64 {
        first + i64::try_from(self.below(count)).unwrap()
    }

    fn is_wild(&mut self) -> bool {
        self.below(self.tameness) == 1
    }

    fn start(&mut self) -> i64 {
        let index = self.below(self.starts.len());
        self.starts[index]
    }

    fn program(&mut self) -> Vec<i64> {
        (self.tameness, self.base) = (self.pick(&[256, 256, 40, 8]), self.pick(&BASES));
        let statements: Vec<_> = (0..self.within(2, 40)).map(|_| self.statement()).collect();
        self.starts = vec![2];
        for statement in &statements {
            self.starts.push(self.starts[self.starts.len() - 1] + statement.cells());
        }
        let (mut program, mut last_written) = (vec![109, self.base], (0, DATA));
        for (index, statement) in statements.into_iter().enumerate() {
            let (frame, after) = (self.within(0, 4), self.starts[index + 1]);
            match statement {
                Statement::Call => {
                    program.extend([21_101, after, 0, frame, 109, frame, 1105, 1, self.start()]);
                }
                Statement::Return => program.extend([109, -frame, 2106, 0, frame]),
                Statement::Instruction(opcode) => {
                    program.extend(self.instruction(opcode, &mut last_written));
                }
            }
        }
        program.extend([1105, 1, 2]);
        program.resize(usize::try_from(DATA).unwrap(), 0);
        program.extend((0..8).map(|_| self.value()));
        program
    }

    fn statement(&mut self) -> Statement {
        match self.below(12) {
            1 => Statement::Call,
            2 => Statement::Return,
            _ => {
                Statement::Instruction(self.pick(&[1, 1, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9]))
            }
        }
    }

    fn instruction(&mut self, opcode: i64, last_written: &mut (i64, i64)) -> Vec<i64> {
        let mut cells = vec![opcode];
        for (n, digit) in (1..Statement::Instruction(opcode).cells()).zip([100, 1_000, 10_000]) {
            let (mode, number) = match (opcode, n, self.below(8)) {
                (3, ..) | (_, 3, _) => {
                    *last_written = self.cell();
                    *last_written
                }
                (5 | 6, 2, ..7) => (1, self.start()),
                (9, _, ..6) => (1, self.pick(&[0, 1, -1, 1, -1, 33, -33])),
                (.., 0..3) => *last_written,
                (.., 3..5) => (1, self.value()),
                _ => self.cell(),
            };
            cells[0] += mode * digit;
            cells.push(number);
        }
        cells
    }

    /// The mode and the number of an operand that names a cell.
    fn cell(&mut self) -> (i64, i64) {
        let address = match self.below(16) {
            _ if self.is_wild() => return (self.within(0, 4), self.value()),
            0..5 => return (2, self.within(-4, 12)),
            5 => return (2, self.pick(&[-33, -32, 31, 32, 70])),
            6 | 7 => self.start() + self.within(1, 3),
            8 if self.below(4) == 1 => self.start(),
            10 if self.base >= FAR => self.base + self.within(-4, 12),
            9 => self.within(995, 14),
            _ => self.within(DATA, 8),
        };
        if self.below(3) == 1 { (2, address - self.base) } else { (0, address) }
    }

    fn value(&mut self) -> i64 {
        match self.below(8) {
            _ if self.is_wild() => self.pick(&EDGES),
            1 => self.start(),
            2 => self.pick(&WORDS),
            _ => self.within(0, 3),
        }
    }

    fn meddling(&mut self, is_stuck: bool) -> Meddling {
        match (self.below(16), is_stuck) {
            (0..4, true) => Meddling::Reload(None),
            (4, _) => Meddling::Reload(Some((self.start() + self.within(0, 4), self.value()))),
            (5, _) => Meddling::Write(self.start() + self.within(0, 4), self.value()),
            (6, _) => {
                Meddling::Base(if self.is_wild() { self.pick(&EDGES) } else { self.pick(&BASES) })
            }
            (7, _) => Meddling::Arithmetic(self.pick(&[Arithmetic::Checked, Arithmetic::Wrapping])),
            (8, _) => Meddling::Write(self.start(), self.pick(&WORDS)),
            (10, false) if self.below(4) == 1 => self.pick(&[Meddling::Repack, Meddling::Relimit]),
            (9, _) | (_, true) => Meddling::Jump(self.start()),
            _ => Meddling::Nothing,
        }
    }
}
