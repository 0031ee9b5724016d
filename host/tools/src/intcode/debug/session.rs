//! What each command does.

use day21_core::intcode::{Machine, Memory};
use day21_vm::{Vm, VmMemory};

use super::{
    address::{Address, Context},
    command::{self, Command, MAX_COUNT},
    history,
    listing::{LAST_ADDRESS, Listing, SourceLine, instruction},
    navigator::Navigator,
    points::{Change, Watch},
    record::Edit,
    reply::{BacktraceEntry, Pause, Reply},
    timeline::Timeline,
};
use crate::{
    intcode::{
        limits::interrupted,
        program::Program,
        run::{Console, Options, RunReport},
    },
    text::{Failure, Warning},
};

type Answer = Result<Reply<'static>, Failure>;

/// A program under the debugger.
pub struct Session {
    navigator: Navigator,
}

impl Session {
    /// Loads the program, and pauses before its first step.
    pub fn new(vm: Vm, program: Program, options: Options) -> Result<Self, Failure> {
        Ok(Self { navigator: Navigator::new(Timeline::new(vm, program, options)?) })
    }

    /// The steps so far, and the cells that the options ask for.
    pub fn report(&self) -> RunReport {
        RunReport::new(self.machine(), &self.navigator.timeline.options.peeks)
    }

    /// How many inputs the program has read, and how many outputs it has given, up to now.
    pub fn inputs_and_outputs(&self) -> (usize, usize) {
        let cursor = self.navigator.timeline.record.cursor;
        (cursor.inputs, cursor.outputs)
    }

    /// Obeys a command. The program's new outputs go to the console as they come.
    pub fn execute(
        &mut self,
        command: &Command,
        console: &mut impl Console,
    ) -> Result<Reply<'_>, Failure> {
        let now = self.navigator.timeline.now();
        if command.address().is_some_and(|address| self.is_variable(address))
            && let Err(failure) = self.navigator.calls(console)
        {
            return self.stopped(failure, now);
        }
        let Navigator { timeline, .. } = &mut self.navigator;
        let answer = match command {
            Command::Step(n) => self.travel(|it| it.go_to(now.saturating_add(*n), console)),
            Command::Back(n) => self.travel(|it| it.go_to(now.saturating_sub(*n), console)),
            Command::Goto(step) => self.travel(|it| it.go_to(*step, console)),
            Command::Next => self.travel(|it| it.step_over(console)),
            Command::Finish => self.travel(|it| it.finish(console)),
            Command::Continue => self.travel(|it| it.resume(console)),
            Command::Reverse => self.travel(|it| it.reverse(console)),
            Command::Undo => self.travel(|it| it.undo(console)),
            Command::Backtrace(count) => self.backtrace(*count, console),
            Command::Who(address) => {
                let cell = self.resolve(address)?;
                let writer = history::last_writer(&mut self.navigator.timeline, cell, console);
                writer.map(|writer| Reply::Writer { cell, writer })
            }
            Command::Profile(top) => history::profile(timeline, *top, console)
                .map(|profile| Reply::Profile { steps: now, profile }),
            Command::Break(address) => return self.set_breakpoint(address),
            Command::Watch(address, watch) => return self.set_watchpoint(address, *watch),
            Command::Delete(address) => return self.delete(address.as_ref()),
            Command::Info => return Ok(self.points(Change::None, None, None)),
            Command::Print(address, count) => Ok(self.cells(self.resolve(address)?, *count)),
            Command::Registers => {
                let inputs = self.navigator.timeline.record.waiting_inputs();
                return Ok(Reply::Registers { state: self.machine().registers().into(), inputs });
            }
            Command::List(address, count) => return self.list(address.as_ref(), *count),
            Command::SetCell(address, value) => {
                self.edit(Edit::Cell(self.resolve(address)?, *value))
            }
            Command::SetPc(address) => self.edit(Edit::Pc(self.resolve(address)?)),
            Command::SetBase(base) => self.edit(Edit::Base(*base)),
            Command::Input(input) => {
                timeline.record.add_input(input.clone())?;
                Ok(Reply::Waiting { waiting: timeline.record.waiting_inputs().len() })
            }
            Command::Discard => {
                timeline.record.discard_inputs(timeline.record.waiting_inputs().len());
                self.navigator.start_new_future();
                Ok(Reply::Waiting { waiting: 0 })
            }
            Command::Help => Ok(Reply::Help { help: command::help() }),
            Command::Quit => Ok(Reply::Position(self.navigator.position())),
        };
        answer.or_else(|failure| self.stopped(failure, now))
    }

    fn machine(&self) -> &Machine<VmMemory> {
        self.navigator.timeline.machine()
    }

    fn program(&self) -> &Program {
        &self.navigator.timeline.program
    }

    fn is_variable(&self, address: &Address) -> bool {
        let (source, pc) = (&self.program().source, self.machine().registers().pc);
        source.as_ref().is_some_and(|source| address.is_variable(source, pc))
    }

    fn resolve(&self, address: &Address) -> Result<u64, Failure> {
        let (registers, source) = (self.machine().registers(), self.program().source.as_ref());
        address.resolve(&Context { registers, source, call: self.navigator.innermost_call() })
    }

    fn travel(&mut self, go: impl FnOnce(&mut Navigator) -> Result<Pause, Failure>) -> Answer {
        go(&mut self.navigator).map(|pause| Reply::Moved(self.navigator.moved(pause)))
    }

    /// An interruption is no failure. The reply says where it left the machine.
    fn stopped(&mut self, failure: Failure, from: u64) -> Answer {
        let is_interruption = failure.kind == interrupted().kind;
        self.travel(
            |_| if is_interruption { Ok(Pause::Interrupted { from }) } else { Err(failure) },
        )
    }

    fn backtrace(&mut self, count: usize, console: &mut impl Console) -> Answer {
        let pc = self.machine().registers().pc;
        let calls = self.navigator.calls(console)?;
        let (depth, innermost_first) = (calls.len(), calls.iter().rev());
        // Each place lies in the function that the next call outward entered.
        let addresses = [pc].into_iter().chain(innermost_first.clone().map(|call| call.address));
        let entries = innermost_first.map(|call| Some(call.entry)).chain([None]);
        let places: Vec<_> = addresses.zip(entries).take(count).collect();
        let frame = |(address, entry): (u64, Option<u64>)| {
            let written = SourceLine::at(self.program(), address);
            BacktraceEntry {
                address,
                line: written.as_ref().map(|it| it.line),
                function: entry.map(|entry| self.program().function_name(entry)),
                instruction: instruction(self.machine().memory(), address),
                source: written.map(|it| it.source),
            }
        };
        Ok(Reply::Backtrace { frames: places.into_iter().map(frame).collect(), depth })
    }

    fn set_breakpoint(&mut self, typed: &Address) -> Result<Reply<'_>, Failure> {
        let address = self.resolve(typed)?;
        self.navigator.points.breakpoints.insert(address);
        let warning = self.navigator.outline.instruction_around(address).map(|start| {
            let message = format!(
                "{address} is inside the instruction at {start}, so the run may never stop there"
            );
            Warning::new(message)
                .with_help(format!("`break {start}` stops before that instruction"))
        });
        let line = self.program().line_at(address).map(|(_, line)| line.number);
        Ok(self.points(
            Change::Breakpoint(address, line),
            self.line_instead("break", typed),
            warning,
        ))
    }

    fn set_watchpoint(&mut self, address: &Address, watch: Watch) -> Result<Reply<'_>, Failure> {
        let at = self.resolve(address)?;
        self.navigator.points.watchpoints.insert(at, watch);
        let note = match watch {
            Watch::Value(n @ 2..) if usize::try_from(n).is_ok_and(|n| n <= MAX_COUNT) => {
                Some(format!("for {n} cells, write `watch {at} {n} cells`"))
            }
            _ => None,
        };
        Ok(self.points(Change::Watchpoint(at, watch), note, None))
    }

    fn delete(&mut self, typed: Option<&Address>) -> Result<Reply<'_>, Failure> {
        let address = typed.map(|it| self.resolve(it)).transpose()?;
        let note = typed.and_then(|it| self.line_instead("delete", it));
        match (self.navigator.points.delete(address), note) {
            (Err(failure), Some(note)) => Err(failure.with_help(note)),
            (deleted, _) => deleted
                .map(|()| self.points(address.map_or(Change::None, Change::Deleted), None, None)),
        }
    }

    /// From source, people who type a bare number often mean a line.
    fn line_instead(&self, command: &str, typed: &Address) -> Option<String> {
        let n = self.program().source.as_ref().and(typed.number()).filter(|&n| n > 0)?;
        Some(format!("{n} is an address; for line {n}, write `{command} :{n}`"))
    }

    fn points(&self, change: Change, note: Option<String>, warning: Option<Warning>) -> Reply<'_> {
        let (points, warnings) = (&self.navigator.points, Vec::from_iter(warning));
        Reply::Points { points, change, note, warnings }
    }

    fn list(&self, address: Option<&Address>, count: usize) -> Result<Reply<'_>, Failure> {
        let listing = Listing {
            memory: self.machine().memory(),
            program: self.program(),
            points: &self.navigator.points,
            pc: self.machine().registers().pc,
            first: address.map(|it| self.resolve(it)).transpose()?,
            first_line: address.and_then(Address::line),
            count,
        };
        Ok(Reply::Listing { listing })
    }

    fn cells(&self, address: u64, count: usize) -> Reply<'static> {
        let (memory, addresses) = (self.machine().memory(), address..=LAST_ADDRESS);
        Reply::Cells { address, values: addresses.take(count).map(|at| memory.read(at)).collect() }
    }

    fn edit(&mut self, edit: Edit) -> Answer {
        let timeline = &mut self.navigator.timeline;
        if let (Err(_), Edit::Cell(address, _)) = (timeline.edit(edit), edit) {
            let no_room = Failure::too_large("the memory limit leaves no room for that cell");
            return Err(timeline.options.explain_shortage(no_room, timeline.machine(), address));
        }
        self.navigator.start_new_future();
        Ok(match edit {
            Edit::Cell(address, _) => self.cells(address, 1),
            _ => Reply::Position(self.navigator.position()),
        })
    }
}
