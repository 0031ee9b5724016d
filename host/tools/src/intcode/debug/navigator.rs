//! The moves: how far each goes, and what it shows on the way.

use day21_core::intcode::{Registers, Stop};

use super::{
    calls::{Call, CallStack},
    points::Points,
    reply::{Move, Pause, Position},
    timeline::{Effect, STEPPED_DISTANCE, Timeline},
};
use crate::{
    intcode::{disasm::Outline, limits::step_limit, run::Console},
    text::Failure,
};

pub struct Navigator {
    pub timeline: Timeline,
    pub points: Points,
    pub outline: Outline,
    /// The calls as of some step, which may not be the present: [`Self::calls`] brings it there.
    stack: CallStack,
    /// Outputs up to this step have been shown already.
    shown_to_step: u64,
    /// How many of those the current move has passed again.
    repeated_outputs: Option<u64>,
}

/// Where a move forward ends. All but the first also end at a breakpoint or a watched write.
enum Goal {
    Step(u64),
    Point,
    /// At the start of a statement, once these calls, made on the way, have returned.
    NextStatement(CallStack),
    /// Once fewer calls than this are in progress.
    Return(usize),
}

impl Navigator {
    pub fn new(timeline: Timeline) -> Self {
        let (outline, (points, stack)) = (timeline.program.outline(), Default::default());
        Self { timeline, points, outline, stack, shown_to_step: 0, repeated_outputs: None }
    }

    pub fn go_to(&mut self, step: u64, console: &mut impl Console) -> Result<Pause, Failure> {
        if step > self.timeline.now() {
            return self.forward(Goal::Step(step), console);
        }
        self.timeline.seek(step, console)?;
        Ok(if step == 0 { Pause::Start } else { Pause::Arrived })
    }

    pub fn resume(&mut self, console: &mut impl Console) -> Result<Pause, Failure> {
        self.forward(Goal::Point, console)
    }

    pub fn step_over(&mut self, console: &mut impl Console) -> Result<Pause, Failure> {
        self.forward(Goal::NextStatement(CallStack::default()), console)
    }

    pub fn finish(&mut self, console: &mut impl Console) -> Result<Pause, Failure> {
        match self.calls(console)?.len() {
            0 => Err(Failure::usage("there is no call to finish").with_help("`continue` runs on")),
            depth => self.forward(Goal::Return(depth), console),
        }
    }

    /// Goes back to the last place where `continue` would have stopped.
    pub fn reverse(&mut self, console: &mut impl Console) -> Result<Pause, Failure> {
        let latest = if self.points.is_empty() { 0 } else { self.timeline.now().saturating_sub(1) };
        let found = self.timeline.find_last(latest, console, |it| self.points.is_hit(it))?;
        self.timeline.seek(found.map_or(0, |effect| effect.after.steps), console)?;
        Ok(found.map_or(Pause::Start, |effect| self.hit(&effect)))
    }

    /// Goes back to just before the last line of input was read, and discards that line.
    pub fn undo(&mut self, console: &mut impl Console) -> Result<Pause, Failure> {
        let nothing = || Failure::usage("there is nothing to undo: the program has read no input");
        let first = Some(self.timeline.record.last_line_read().ok_or_else(nothing)?);
        let read = self.timeline.find_last(self.timeline.now(), console, |it| it.input == first)?;
        self.timeline.seek(read.ok_or_else(nothing)?.after.steps - 1, console)?;
        let record = &mut self.timeline.record;
        let discarded = record.waiting_inputs()[..record.waiting_line_length()].to_vec();
        record.discard_inputs(discarded.len());
        let waiting = record.waiting_inputs().len();
        self.start_new_future();
        Ok(Pause::Undone { discarded, waiting })
    }

    /// The calls in progress, outermost first. Steps that the stack has not seen are replayed.
    pub fn calls(&mut self, console: &mut impl Console) -> Result<&[Call], Failure> {
        let now = self.timeline.now();
        self.forget_future_calls();
        self.timeline.seek(self.stack.step, console)?;
        self.timeline.replay(now, console, |effect| self.stack.observe(&self.outline, effect))?;
        self.stack.calls()
    }

    /// The last of the [`calls`](Self::calls), as of when they were last asked for.
    pub fn innermost_call(&self) -> Option<&Call> {
        self.stack.calls().ok()?.last()
    }

    /// The present has changed, so what was seen after it no longer holds.
    pub fn start_new_future(&mut self) {
        self.shown_to_step = self.timeline.now();
        self.forget_future_calls();
    }

    /// The report of a move that has just ended.
    pub fn moved(&mut self, pause: Pause) -> Move {
        Move { repeated_outputs: self.repeated_outputs.take(), pause, position: self.position() }
    }

    pub fn position(&self) -> Position {
        Position::of(self.timeline.machine(), &self.timeline.program)
    }

    fn forget_future_calls(&mut self) {
        if self.stack.step > self.timeline.now() {
            self.stack = CallStack::default();
        }
    }

    fn forward(&mut self, mut goal: Goal, console: &mut impl Console) -> Result<Pause, Failure> {
        self.repeated_outputs = None;
        let (start, limit) =
            (self.timeline.now(), self.timeline.options.max_steps.unwrap_or(u64::MAX));
        // A leap drops the checkpoints, so only the middle of a long move is leapt.
        let leaps = start.saturating_add(STEPPED_DISTANCE)..match goal {
            Goal::Step(step) => step.min(limit).saturating_sub(STEPPED_DISTANCE),
            Goal::Point if self.points.is_empty() => limit.saturating_sub(STEPPED_DISTANCE),
            _ => 0,
        };
        loop {
            let Registers { steps: now, pc, halted, .. } = *self.timeline.machine().registers();
            if halted {
                return Ok(Pause::Halted);
            } else if matches!(goal, Goal::Step(step) if step == now) {
                return Ok(Pause::Arrived);
            } else if now == limit {
                return Ok(self.fault(step_limit(now, pc)));
            }
            self.timeline.report_progress(console)?;
            let ran = if leaps.contains(&now) {
                self.timeline.leap(leaps.end).map(|stop| (stop, None))
            } else {
                self.timeline.step().map(|effect| (effect.stop, Some(effect)))
            };
            let is_new = self.timeline.now() > self.shown_to_step;
            self.shown_to_step = self.shown_to_step.max(self.timeline.now());
            match ran {
                Err(fault) => {
                    return Ok(
                        self.fault(self.timeline.options.explain(fault, self.timeline.machine()))
                    );
                }
                Ok((Some(Stop::NeedsInput), _)) => {
                    let Some(line) = console.input()? else { return Ok(Pause::NeedsInput) };
                    self.timeline.record.add_input(line)?;
                    continue;
                }
                Ok((Some(Stop::Output(value)), _)) if is_new => console.output(value)?,
                Ok((Some(Stop::Output(_)), _)) => *self.repeated_outputs.get_or_insert(0) += 1,
                Ok(_) => {}
            }
            if let Ok((_, Some(effect))) = &ran
                && let Some(pause) = self.after_step(effect, &mut goal)?
            {
                return Ok(pause);
            }
        }
    }

    /// Follows the calls through a step, and says whether the move ends there.
    fn after_step(&mut self, effect: &Effect, goal: &mut Goal) -> Result<Option<Pause>, Failure> {
        let Registers { steps, pc, halted, .. } = effect.after;
        if self.stack.step + 1 == steps {
            self.stack.observe(&self.outline, effect);
        }
        let has_arrived = match goal {
            Goal::Step(_) => return Ok(None),
            _ if self.points.is_hit(effect) => return Ok(Some(self.hit(effect))),
            Goal::Point => false,
            Goal::NextStatement(stack) => {
                stack.observe(&self.outline, effect);
                stack.calls()?.is_empty() && !self.timeline.program.is_mid_statement(pc)
            }
            Goal::Return(depth) => self.stack.calls()?.len() < *depth,
        };
        Ok((has_arrived && !halted).then_some(Pause::Arrived))
    }

    fn hit(&self, effect: &Effect) -> Pause {
        self.points.watched(effect).map_or(Pause::Breakpoint, |write| Pause::Watchpoint { write })
    }

    fn fault(&self, failure: Failure) -> Pause {
        let pc = self.timeline.machine().registers().pc;
        Pause::Fault { failure: self.timeline.program.locate(failure, pc) }
    }
}
