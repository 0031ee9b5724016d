//! Turns any bytes into a program that loops, calls and rewrites itself, and into a caller that
//! meddles with it. Runs both on compiled code and by plain steps, and compares every pause.

use day21_core::intcode::{Arithmetic, Fault, Machine, Memory, MemoryFull, Stop, WideMemory};
use day21_vm::{NativeMemory, Statistics};

const NEAR: usize = 1_000;
const DATA: i64 = 400;
/// Bases in the open, in the code, and at each edge of the near cells and of their range.
const BASES: [i64; 12] = [500, 500, 500, 500, 500, 0, 20, 410, 925, 995, -3, (1 << 61) - 2];
const EDGES: [i64; 12] = [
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
];
const WORDS: [i64; 11] =
    [1_000_000_001_001, 1001, 1002, 1007, 1008, 20_001, 1005, 101_006, 109, 104, 99];
/// Lies on both sides of the near cells, where a stray access would meet it.
const CANARY: i64 = 0x5A5A_5A5A;

/// How a scenario went.
pub struct Summary {
    pub steps: u64,
    pub statistics: Statistics,
    pub faults: Vec<&'static str>,
}

pub fn compare(bytes: &[u8]) -> Summary {
    let mut author = Author { bytes, used: 0, tameness: 0, starts: Vec::new(), base: 0 };
    let program = author.program();
    let [mut near, mut plain_near] = [(); 2].map(|()| vec![0; NEAR]);
    let [mut far, mut plain_far] = [[0; WideMemory::far_storage_for(6)]; 2];
    near.splice(..0, [CANARY; 100]);
    near.extend([CANARY; 100]);
    let memory = NativeMemory::from_zeroed(&mut near[100..][..NEAR], &mut far);
    let mut native = Machine::new(if author.below(16) == 1 { memory } else { memory.eager() });
    let mut plain = Machine::new(Plain(WideMemory::from_zeroed(&mut plain_near, &mut plain_far)));

    let (mut steps, mut faults, mut next) = (0, Vec::new(), Meddling::Reload(0, program[0]));
    for _ in 0..60 {
        next.apply(&mut native, &program);
        next.apply(&mut plain, &program);
        let portion = author.pick(&[300, 300, 1_000, 33, 32, 5, 1, 0]);
        let (mut fuel, mut plain_fuel) = (portion, portion);
        let input = author.value();
        let outcome = run(&mut native, &mut fuel, input);
        assert_eq!(outcome, run(&mut plain, &mut plain_fuel, input), "{program:?}");
        assert_eq!((native.registers(), fuel), (plain.registers(), plain_fuel), "{program:?}");
        steps += portion - fuel;
        faults.extend(outcome.1.err().map(|fault| fault.kind().name()));
        next = author.meddling(&program, outcome.1 != Ok(Stop::OutOfFuel));
    }
    let statistics = native.memory().statistics();
    assert_eq!((&near[100..][..NEAR], far), (&plain_near[..], plain_far), "{program:?}");
    assert!(near[..100].iter().chain(&near[100 + NEAR..]).all(|&cell| cell == CANARY));
    Summary { steps, statistics, faults }
}

/// Runs until the fuel or the program ends, and gives the outputs too.
fn run(
    machine: &mut Machine<impl Memory>,
    fuel: &mut u64,
    input: i64,
) -> (Vec<i64>, Result<Stop, Fault>) {
    let mut outputs = Vec::new();
    loop {
        match machine.run(fuel) {
            Ok(Stop::Output(value)) => outputs.push(value),
            Ok(Stop::NeedsInput) => machine.set_input(input),
            end => return (outputs, end),
        }
    }
}

/// A memory without its engine.
struct Plain<'a>(WideMemory<'a>);

impl Memory for Plain<'_> {
    fn read(&self, address: u64) -> i64 {
        self.0.read(address)
    }

    fn write(&mut self, address: u64, value: i64) -> Result<(), MemoryFull> {
        self.0.write(address, value)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

/// What a caller can do between two runs.
#[derive(Clone, Copy)]
enum Meddling {
    Nothing,
    /// Loads the program again, with one cell set.
    Reload(i64, i64),
    Write(i64, i64),
    Jump(i64),
    Base(i64),
    Arithmetic(Arithmetic),
    Input(i64),
}

impl Meddling {
    fn apply(self, machine: &mut Machine<impl Memory>, program: &[i64]) {
        match self {
            Self::Nothing => {}
            Self::Reload(address, value) => {
                machine.load(program.iter().copied()).unwrap();
                Self::Write(address, value).apply(machine, program);
            }
            Self::Write(address, value) => {
                machine.memory_mut().write(address.cast_unsigned(), value).unwrap();
            }
            Self::Jump(pc) => machine.registers_mut().pc = pc.cast_unsigned(),
            Self::Base(base) => machine.registers_mut().base = base,
            Self::Arithmetic(arithmetic) => machine.set_arithmetic(arithmetic),
            Self::Input(value) => machine.set_input(value),
        }
    }
}

/// Makes each choice from the next byte, so that a fuzzer's small changes make small differences.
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
        self.bytes.get(self.used - 1).map_or(0, |&byte| usize::from(byte) % limit)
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
            8 if self.is_wild() => self.start(),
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

    fn meddling(&mut self, program: &[i64], is_stuck: bool) -> Meddling {
        match (self.below(16), is_stuck) {
            (0..4, true) => Meddling::Reload(0, program[0]),
            (4, _) => Meddling::Reload(self.start() + self.within(0, 4), self.value()),
            (5, _) => Meddling::Write(self.start() + self.within(0, 4), self.value()),
            (6, _) => {
                Meddling::Base(if self.is_wild() { self.pick(&EDGES) } else { self.pick(&BASES) })
            }
            (7, _) => Meddling::Arithmetic(self.pick(&[Arithmetic::Checked, Arithmetic::Wrapping])),
            (8, _) => Meddling::Input(self.value()),
            (9, _) | (_, true) => Meddling::Jump(self.start()),
            _ => Meddling::Nothing,
        }
    }
}
