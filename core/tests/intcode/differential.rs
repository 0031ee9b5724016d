//! The engines against the textbook interpreter, on random programs that rewrite themselves.

use std::collections::BTreeMap;

use fastrand::Rng;

use day21_testing::harness::Job;

const DATA: i64 = 300;
const EDGES: [i64; 9] =
    [i64::MIN, i64::MAX, 1 << 31, (1 << 31) - 1, -(1 << 31), 1 - (1 << 31), 1 << 32, 46_341, -1];

/// Writes a loop of random instructions, most of which are harmless enough for it to keep going.
struct Author {
    rng: Rng,
    /// One operand in this many is wild.
    tameness: u32,
    starts: Vec<i64>,
}

impl Author {
    fn program(&mut self) -> Vec<i64> {
        let choices = [1, 1, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9];
        let length = self.rng.usize(2..40);
        let opcodes: Vec<i64> = (0..length).map(|_| self.rng.choice(choices).unwrap()).collect();
        self.starts = vec![2];
        for opcode in &opcodes {
            self.starts.push(self.starts[self.starts.len() - 1] + 1 + operands(*opcode));
        }
        let mut program = vec![109, self.rng.choice([0, DATA, 690]).unwrap()];
        let mut last_written = (0, DATA);
        for opcode in opcodes {
            let word = program.len();
            program.push(opcode);
            for n in 1..=operands(opcode) {
                let (mode, number) = match (opcode, n) {
                    (3, _) | (_, 3) => {
                        last_written = self.destination(program[1]);
                        last_written
                    }
                    (5 | 6, 1) if self.rng.bool() => last_written,
                    (5 | 6, 2) if self.rng.u8(..8) > 0 => (1, self.start()),
                    (9, _) if self.rng.u8(..8) > 0 => (1, self.rng.i64(-1..=1)),
                    _ => self.source(program[1]),
                };
                program[word] += mode * 10_i64.pow(u32::try_from(n).unwrap() + 1);
                program.push(number);
            }
        }
        program.extend([1105, 1, 2]);
        program.resize(usize::try_from(DATA).unwrap(), 0);
        program.extend((0..8).map(|_| self.value()));
        program
    }

    fn start(&mut self) -> i64 {
        *self.rng.choice(&self.starts).unwrap()
    }

    fn is_wild(&mut self) -> bool {
        self.rng.u32(..self.tameness) == 0
    }

    fn value(&mut self) -> i64 {
        match self.rng.u8(..8) {
            _ if self.is_wild() => self.rng.choice(EDGES).unwrap(),
            0 => self.start(),
            1 => self.rng.choice([1001, 1002, 1007, 1008, 20_001, 1005, 101_006]).unwrap(),
            _ => self.rng.i64(0..3),
        }
    }

    fn source(&mut self, base: i64) -> (i64, i64) {
        if self.rng.u8(..3) == 0 { (1, self.value()) } else { self.destination(base) }
    }

    fn destination(&mut self, base: i64) -> (i64, i64) {
        let address = match self.rng.u8(..12) {
            _ if self.is_wild() => return (self.rng.i64(0..4), self.value()),
            0 | 1 => self.start() + self.rng.i64(1..4),
            2 if self.is_wild() => self.start(),
            3 => 695 + self.rng.i64(0..10),
            _ => DATA + self.rng.i64(0..8),
        };
        if self.rng.bool() { (0, address) } else { (2, address - base) }
    }
}

fn operands(opcode: i64) -> i64 {
    match opcode {
        3 | 4 | 9 => 1,
        5 | 6 => 2,
        _ => 3,
    }
}

#[test]
fn every_engine_matches_the_textbook_however_the_fuel_is_split() {
    let mut ends = BTreeMap::new();
    for seed in 0..3_000 {
        let mut rng = Rng::with_seed(seed);
        let tameness = rng.choice([6, 30, 200]).unwrap();
        let mut author = Author { rng: rng.fork(), tameness, starts: Vec::new() };
        let job = Job {
            program: author.program(),
            inputs: (0..300).map(|_| author.value()).collect(),
            max_steps: rng.u64(1_000..3_000),
            wrapping: rng.bool(),
            fuel: (0..3).map(|_| rng.choice([1, 63, 64, 65, 200, u64::MAX]).unwrap()).collect(),
        };
        *ends.entry(job.agreed_outcome().end).or_insert(0) += 1;
    }
    assert!(ends["step_limit"] > 1_000, "too few programs kept going: {ends:?}");
    for end in ["invalid_opcode", "invalid_mode", "immediate_write", "negative_address", "overflow"]
    {
        assert!(ends[end] > 10, "too few programs ended in {end}: {ends:?}");
    }
}
