//! Looks for scripts that are too long to reach exhaustively, by a random walk. It proves nothing.
//!
//! Each move edits one line. A move that makes the droid err less, or the script shorter, is kept;
//! a worse one is kept with a chance that halves for each unit of cost that it adds (the
//! Metropolis rule), which lets the walk leave dead ends. The seed is fixed, so results repeat.

use super::{
    code::{self, Code, Lines},
    tape,
};
use crate::spring::{Gate, Reading, Register, Script, Source};

type Draft = [Code; Script::MAX_LINES];

/// One bit for each of the 512 readings.
type Truth = [u32; 16];

/// The effort of making a draft's truth table.
const TABLE_EFFORT: usize = 40;

#[derive(Clone, Debug)]
pub struct Wander {
    alphabet: Lines,
    draft: Draft,
    mistakes: usize,
    random: u32,
}

impl Wander {
    pub const fn new(alphabet: Lines) -> Self {
        let draft = [Code::BLANK; Script::MAX_LINES];
        Self { alphabet, draft, mistakes: usize::MAX, random: 0x2019_1221 }
    }

    /// Must follow the addition of a hull to the tape.
    pub fn forget_cost(&mut self) {
        self.mistakes = usize::MAX;
    }

    /// Tries one edit. Returns the draft if it crosses every hull in fewer than `to_beat` lines.
    pub fn advance(
        &mut self,
        tape: &mut [u32],
        to_beat: usize,
        effort: &mut usize,
    ) -> Option<Script> {
        let edited = if self.mistakes == usize::MAX { self.draft } else { self.edited() };
        let tolerated =
            self.mistakes.saturating_add(self.next_random().trailing_zeros() as usize / 3);
        let truth = truth_table(&edited);
        let jumps = |reading: Reading| {
            truth[usize::from(reading.bits() / 32 % 16)] >> (reading.bits() % 32) & 1 == 1
        };
        *effort += TABLE_EFFORT;
        let mut mistakes = 0;
        for hull in tape::entries(tape) {
            *effort += hull.cells.len() / 2;
            mistakes += hull.mistakes(jumps);
            if mistakes > tolerated {
                return None;
            }
        }
        (self.draft, self.mistakes) = (edited, mistakes);
        let length = edited.iter().filter(|code| !code.is_blank()).count();
        (mistakes == 0 && length < to_beat).then(|| code::script(edited.into_iter()))
    }

    fn edited(&mut self) -> Draft {
        let mut draft = self.draft;
        let [from, to, line, kind] = self.next_random().to_le_bytes().map(usize::from);
        let line = Some(Code::new(line)).filter(|line| line.is_in(self.alphabet));
        let (from, to) = (from % draft.len(), to % draft.len());
        if kind % 4 != 0 {
            draft[from] = line.unwrap_or(Code::BLANK);
        }
        if kind % 4 < 2 {
            draft.swap(from, to);
        }
        draft
    }

    /// Marsaglia's xorshift.
    fn next_random(&mut self) -> u32 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        self.random
    }
}

fn truth_table(draft: &Draft) -> Truth {
    static SENSORS: [Truth; 16] = {
        let (mut sensors, mut entry) = ([[0; 16]; 16], 0);
        while entry < 9 * 512 {
            let (sensor, reading) = (entry / 512, entry % 512);
            sensors[sensor][reading / 32] |=
                ((reading >> sensor & 1 == 1) as u32) << (reading % 32);
            entry += 1;
        }
        sensors
    };
    let (mut t, mut j): (Truth, Truth) = ([0; 16], [0; 16]);
    for line in draft.iter().filter(|code| !code.is_blank()).map(|code| code.line()) {
        let source = match line.source {
            Source::Sensor(sensor) => SENSORS[usize::from(sensor.index() % 16)],
            Source::Register(Register::T) => t,
            Source::Register(Register::J) => j,
        };
        let words = if line.target == Register::T { &mut t } else { &mut j }.iter_mut().zip(source);
        match line.gate {
            Gate::And => words.for_each(|(target, source)| *target &= source),
            Gate::Or => words.for_each(|(target, source)| *target |= source),
            Gate::Not => words.for_each(|(target, source)| *target = !source),
        }
    }
    j
}
