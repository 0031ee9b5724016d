//! A machine that can go to any step of its run.
//!
//! It goes forward in two ways. A *step* runs one instruction and logs its write, so that it can be
//! undone. A *leap* runs on the memory's own engine, which is far quicker but logs nothing, so the
//! checkpoints before it are lost. A long move leaps most of the way and steps the rest.

use day21_core::intcode::{Fault, Machine, Memory, MemoryFull, Registers, Stop};
use day21_vm::{Vm, VmMemory};

use super::{
    journal::{Journal, Watched, Write},
    record::{Cursor, Edit, Record},
};
use crate::{
    intcode::{
        program::Program,
        run::{Console, Options},
    },
    text::Failure,
};

const STEPS_BETWEEN_CHECKPOINTS: u64 = 1 << 16;
/// How much of a long move is stepped, so that going back that far needs no new start.
pub const STEPPED_DISTANCE: u64 = 1 << 20;
/// Between leaps the console can show progress, or interrupt.
const LONGEST_LEAP: u64 = 1 << 22;

/// A move fails only if its [`Console`] stops it, and then stays at whichever step it had reached.
pub struct Timeline {
    vm: Vm,
    pub program: Program,
    pub options: Options,
    pub record: Record,
    journal: Journal<(Registers, Cursor)>,
    /// The step at which progress was last reported.
    reported: u64,
}

/// What a step did.
#[derive(Clone, Copy)]
pub struct Effect {
    /// The address of its instruction.
    pub address: u64,
    pub write: Option<Write>,
    /// If it took an input, how many had been taken before.
    pub input: Option<usize>,
    pub stop: Option<Stop>,
    /// `pc` and `rb` as the instruction left them.
    pub landing: (u64, i64),
    /// The registers once any edits at this step have been made too.
    pub after: Registers,
}

impl Timeline {
    /// At step 0.
    pub fn new(vm: Vm, program: Program, options: Options) -> Result<Self, Failure> {
        let (mut record, journal) = (Record::default(), Journal::default());
        options.inputs.iter().try_for_each(|input| record.add_input(input.clone()))?;
        let mut timeline = Self { vm, program, options, record, journal, reported: 0 };
        timeline.load()?;
        Ok(timeline)
    }

    pub fn machine(&self) -> &Machine<VmMemory> {
        self.vm.machine()
    }

    /// How many steps lie in the past.
    pub fn now(&self) -> u64 {
        self.machine().registers().steps
    }

    /// Changes the present, and so forgets the edits that were made in its future.
    pub fn edit(&mut self, edit: Edit) -> Result<(), MemoryFull> {
        self.apply(edit).map(|()| self.record.add_edit(self.now(), edit))
    }

    /// Every so many steps, lets the console show progress or interrupt.
    pub fn report_progress(&mut self, console: &mut impl Console) -> Result<(), Failure> {
        if self.now().abs_diff(self.reported) < STEPS_BETWEEN_CHECKPOINTS {
            return Ok(());
        }
        self.reported = self.now();
        console.progress(self.reported)
    }

    /// Runs one instruction, unless the program has halted or there is no input for it.
    pub fn step(&mut self) -> Result<Effect, Fault> {
        let mut before @ Registers { pc, .. } = *self.machine().registers();
        before.input = self.record.waiting_inputs().first().copied();
        let mut watched =
            Machine::new(Watched { memory: self.vm.machine_mut().memory_mut(), pc, write: None });
        watched.set_arithmetic(self.options.arithmetic);
        *watched.registers_mut() = before;
        let stop = watched.step()?;
        let (write, mut after) = (watched.memory().write, *watched.registers());

        let input = (after.input.take() != before.input).then_some(self.record.cursor.inputs);
        self.record.cursor.inputs += usize::from(input.is_some());
        self.record.cursor.outputs += usize::from(matches!(stop, Some(Stop::Output(_))));
        *self.vm.machine_mut().registers_mut() = after;
        if let Some(Write { address, old, .. }) = write {
            self.journal.record(address, old);
        }
        if after.steps > before.steps && after.steps.is_multiple_of(STEPS_BETWEEN_CHECKPOINTS) {
            self.checkpoint();
        }
        self.replay_edits();
        let landing = (after.pc, after.base);
        Ok(Effect { address: pc, write, input, stop, landing, after: *self.machine().registers() })
    }

    /// Runs on the engine toward a later step, and says why it paused.
    pub fn leap(&mut self, toward: u64) -> Result<Option<Stop>, Fault> {
        let end = self.record.next_edit().map_or(toward, |(step, _)| step.min(toward));
        self.journal = Journal::default();
        let mut fuel = LONGEST_LEAP.min(end - self.now());
        match self.vm.machine_mut().run(&mut fuel)? {
            // Only a step takes an input from the record.
            Stop::NeedsInput if self.now() < end => self.step().map(|effect| effect.stop),
            stop => {
                self.record.cursor.outputs += usize::from(matches!(stop, Stop::Output(_)));
                self.replay_edits();
                Ok(Some(stop).filter(|stop| matches!(stop, Stop::Output(_) | Stop::Halted)))
            }
        }
    }

    /// Goes to a step that has been reached before.
    pub fn seek(&mut self, step: u64, console: &mut impl Console) -> Result<(), Failure> {
        if step < self.now() {
            match self.journal.restore(step, self.vm.machine_mut().memory_mut()) {
                Some(state) => (*self.vm.machine_mut().registers_mut(), self.record.cursor) = state,
                None => self.load()?,
            }
            self.replay_edits();
        }
        let landing = step.saturating_sub(STEPPED_DISTANCE);
        while self.now() < landing && self.leap(landing).is_ok() {
            self.report_progress(console)?;
        }
        self.replay(step, console, |_| {})
    }

    /// Goes forward to a step that has been reached before, showing each on the way to `visit`.
    pub fn replay(
        &mut self,
        step: u64,
        console: &mut impl Console,
        mut visit: impl FnMut(&Effect),
    ) -> Result<(), Failure> {
        for _ in self.now()..step {
            self.report_progress(console)?;
            let Ok(effect) = self.step() else { break };
            visit(&effect);
        }
        Ok(())
    }

    /// The last step up to `latest` that passes a test, by exponential search: each stretch that is
    /// replayed is twice as long as the last. The timeline is left wherever the search ended.
    pub fn find_last(
        &mut self,
        mut latest: u64,
        console: &mut impl Console,
        test: impl Fn(&Effect) -> bool,
    ) -> Result<Option<Effect>, Failure> {
        let (mut found, mut stretch) = (None, STEPS_BETWEEN_CHECKPOINTS);
        while found.is_none() && latest > 0 {
            let earliest = latest.saturating_sub(stretch);
            self.seek(earliest, console)?;
            self.replay(latest, console, |effect| {
                if test(effect) {
                    found = Some(*effect);
                }
            })?;
            (latest, stretch) = (earliest, stretch * 2);
        }
        Ok(found)
    }

    fn load(&mut self) -> Result<(), Failure> {
        self.options.load(&mut self.vm, &self.program.cells)?;
        (self.journal, self.record.cursor) = Default::default();
        self.checkpoint();
        Ok(())
    }

    fn checkpoint(&mut self) {
        self.journal.checkpoint(self.now(), (*self.machine().registers(), self.record.cursor));
    }

    fn replay_edits(&mut self) {
        while let Some((step, edit)) = self.record.next_edit()
            && step == self.now()
        {
            // The memory had room when the edit was first made, so this cannot fail.
            let _ = self.apply(edit);
            self.record.cursor.edits += 1;
        }
    }

    fn apply(&mut self, edit: Edit) -> Result<(), MemoryFull> {
        let registers = self.vm.machine_mut().registers_mut();
        match edit {
            Edit::Cell(address, value) => {
                self.journal.record(address, self.machine().memory().read(address));
                self.vm.machine_mut().memory_mut().write(address, value)?;
            }
            Edit::Pc(pc) => (registers.pc, registers.halted) = (pc, false),
            Edit::Base(base) => registers.base = base,
        }
        Ok(())
    }
}
