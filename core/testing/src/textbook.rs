//! A textbook interpreter that shares no code with the machine. It is the reference for the tests
//! and the fuzzer, and the baseline for the benchmarks.

use std::collections::BTreeMap;

/// Addresses from here on are kept in a map instead of the vector.
const FAR: i64 = 1 << 22;

#[derive(Default)]
pub struct Textbook {
    near: Vec<i64>,
    far: BTreeMap<i64, i64>,
    pub pc: i64,
    pub base: i64,
    pub steps: u64,
    pub outputs: Vec<i64>,
    pub wrapping: bool,
}

type Fault = &'static str;

impl Textbook {
    pub fn new(program: &[i64]) -> Self {
        Self { near: program.to_vec(), ..Self::default() }
    }

    /// Runs to the end, and gives `halted` or the name of what else stopped it.
    pub fn run(&mut self, inputs: &[i64], max_steps: u64) -> &'static str {
        let mut inputs = inputs.iter().copied();
        while self.steps < max_steps {
            match self.step(&mut inputs) {
                Err(fault) => return fault,
                Ok(halted) => {
                    self.steps += 1;
                    if halted {
                        return "halted";
                    }
                }
            }
        }
        "step_limit"
    }

    pub fn get(&self, address: i64) -> i64 {
        let near = usize::try_from(address).ok().and_then(|index| self.near.get(index));
        near.copied().unwrap_or_else(|| self.get_far(address))
    }

    #[cold]
    fn get_far(&self, address: i64) -> i64 {
        self.far.get(&address).copied().unwrap_or(0)
    }

    fn set(&mut self, address: i64, value: i64) {
        match usize::try_from(address) {
            Ok(index) if address < FAR => {
                self.near.resize(self.near.len().max(index + 1), 0);
                self.near[index] = value;
            }
            _ => drop(self.far.insert(address, value)),
        }
    }

    fn step(&mut self, inputs: &mut impl Iterator<Item = i64>) -> Result<bool, Fault> {
        let opcode = self.get(self.pc) % 100;
        let operands = match opcode {
            1 | 2 | 7 | 8 => 3,
            5 | 6 => 2,
            3 | 4 | 9 => 1,
            99 => return Ok(true),
            _ => return Err("invalid_opcode"),
        };
        if (1..=operands).any(|n| self.mode(n) > 2) {
            return Err("invalid_mode");
        }
        let mut next = self.pc.wrapping_add(1 + i64::from(operands));
        match opcode {
            3 => {
                let address = self.destination(1)?;
                self.set(address, inputs.next().ok_or("input_exhausted")?);
            }
            4 => self.outputs.push(self.value(1)?),
            5 | 6 if (self.value(1)? != 0) == (opcode == 5) => next = valid(self.value(2)?)?,
            5 | 6 => {}
            9 => self.base = self.base.checked_add(self.value(1)?).ok_or("overflow")?,
            _ => {
                let (a, b) = (self.value(1)?, self.value(2)?);
                let value = match opcode {
                    1 if self.wrapping => a.wrapping_add(b),
                    2 if self.wrapping => a.wrapping_mul(b),
                    1 => a.checked_add(b).ok_or("overflow")?,
                    2 => a.checked_mul(b).ok_or("overflow")?,
                    7 => i64::from(a < b),
                    _ => i64::from(a == b),
                };
                self.set(self.destination(3)?, value);
            }
        }
        self.pc = next;
        Ok(false)
    }

    fn mode(&self, n: u8) -> i64 {
        let word = self.get(self.pc);
        [word / 100, word / 1_000, word / 10_000][usize::from(n - 1)] % 10
    }

    fn value(&self, n: u8) -> Result<i64, Fault> {
        Ok(self.get(self.address(n)?))
    }

    fn destination(&self, n: u8) -> Result<i64, Fault> {
        if self.mode(n) == 1 { Err("immediate_write") } else { self.address(n) }
    }

    fn address(&self, n: u8) -> Result<i64, Fault> {
        let cell = self.pc.wrapping_add(n.into());
        match self.mode(n) {
            0 => valid(self.get(cell)),
            1 => Ok(cell),
            _ => valid(self.base.checked_add(self.get(cell)).ok_or("overflow")?),
        }
    }
}

fn valid(address: i64) -> Result<i64, Fault> {
    if address < 0 { Err("negative_address") } else { Ok(address) }
}
