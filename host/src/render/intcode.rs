//! The text of the Intcode reports.

use std::io;

use day21_tools::{
    intcode::{
        RunReport,
        asm::Assembly,
        debug::{
            BacktraceEntry, Change, ListedLine, Move, Pause, Points, Position, ProfileRow, Reply,
            SourceLine, State, Watch, Write, Writer,
        },
        disasm::Disassembly,
        drive,
    },
    text::{Warning, printable, words::counted},
};

use crate::output::{
    Output, Render,
    style::{FAINT, GOOD, HEADING},
};

const INPUTS_SHOWN: usize = 20;

impl Render for Assembly {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        self.text().try_for_each(|piece| out.raw(piece.as_bytes()))
    }
}

impl Render for Disassembly {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        out.raw(self.source.as_bytes())
    }
}

impl Render for RunReport {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        self.peek.iter().try_for_each(|(_, value)| writeln!(out, "{value}"))
    }
}

/// `drive` speaks only JSON.
impl Render for drive::Reply {
    fn render(&self, _: &mut Output) -> io::Result<()> {
        Ok(())
    }
}

impl Render for Reply<'_> {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        match self {
            Self::Moved(moved) => write_move(moved, out),
            Self::Position(position) => write_position(position, out),
            Self::Points { points, change, note, .. } => {
                write_change(points, *change, out)?;
                note.iter().try_for_each(|note| writeln!(out, "{FAINT}{note}{FAINT:#}"))
            }
            Self::Cells { address, values } => {
                (*address..).zip(values).try_for_each(|(at, it)| writeln!(out, "[{at}] = {it}"))
            }
            Self::Registers { state, inputs } => write_registers(state, inputs, out),
            Self::Listing { listing } => listing.lines().try_for_each(|it| it.render(out)),
            Self::Backtrace { frames, depth } => write_backtrace(frames, *depth, out),
            Self::Writer { cell, writer } => write_writer(*cell, writer, out),
            Self::Profile { steps, profile } => write_profile(*steps, profile, out),
            Self::Waiting { waiting } => {
                writeln!(out, "{} waiting", counted(*waiting as u64, "input"))
            }
            Self::Help { help } => write!(out, "{help}"),
        }
    }

    fn warnings(&self) -> &[Warning] {
        if let Self::Points { warnings, .. } = self { warnings } else { &[] }
    }
}

fn write_move(moved: &Move, out: &mut Output) -> io::Result<()> {
    if let Some(repeated) = moved.repeated_outputs {
        writeln!(out, "passed {} shown before", counted(repeated, "output"))?;
    }
    match moved.pause {
        Pause::Arrived | Pause::Fault { .. } => Ok(()),
        Pause::Start => writeln!(out, "at the start"),
        Pause::Breakpoint => writeln!(out, "breakpoint"),
        Pause::Watchpoint { write: Write { address, old, new, by } } => {
            writeln!(out, "watchpoint: [{address}] went from {old} to {new} at {by}")
        }
        Pause::Halted => writeln!(out, "halted"),
        Pause::NeedsInput => writeln!(out, "the program needs input: use `input` or `text`"),
        Pause::Undone { ref discarded, waiting } => {
            let (discarded, waiting) = (counted(discarded.len() as u64, "input"), waiting as u64);
            writeln!(out, "discarded a line of {discarded}; {} waiting", counted(waiting, "input"))
        }
        Pause::Interrupted { from } => writeln!(out, "interrupted; `goto {from}` returns"),
    }?;
    write_position(&moved.position, out)
}

fn write_position(position: &Position, out: &mut Output) -> io::Result<()> {
    let Position { state: State { steps, pc, .. }, instruction, source, reads } = position;
    write!(out, "step {steps}, at {GOOD}{pc}{GOOD:#}: {instruction}")?;
    if !reads.is_empty() {
        let reads: Vec<_> = reads.iter().map(|(at, value)| format!("[{at}] = {value}")).collect();
        write!(out, "   {FAINT}# {}{FAINT:#}", reads.join(", "))?;
    }
    writeln!(out)?;
    write_source(source.as_ref(), out)
}

fn write_source(source: Option<&SourceLine>, out: &mut Output) -> io::Result<()> {
    source.map_or(Ok(()), |SourceLine { line, source }| {
        writeln!(out, "{FAINT}{line:>4} |{FAINT:#} {}", shown(source))
    })
}

/// A line of source, safe for a terminal.
fn shown(source: &str) -> String {
    printable(&source.replace('\t', "    "))
}

fn write_backtrace(frames: &[BacktraceEntry], depth: usize, out: &mut Output) -> io::Result<()> {
    for (n, BacktraceEntry { address, line, function, instruction, source }) in
        frames.iter().enumerate()
    {
        let function = function.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        let text = shown(source.as_ref().unwrap_or(instruction));
        writeln!(out, "#{n:<2} at {address}{function}{line}: {text}")?;
    }
    match depth + 1 - frames.len() {
        0 => Ok(()),
        more => writeln!(out, "and {more} more"),
    }
}

/// The change alone, or all the points if there is none.
fn write_change(points: &Points, change: Change, out: &mut Output) -> io::Result<()> {
    match change {
        Change::Breakpoint(at, None) => writeln!(out, "breakpoint at address {at}"),
        Change::Breakpoint(at, Some(line)) => {
            writeln!(out, "breakpoint at address {at}, line {line}")
        }
        Change::Watchpoint(at, Watch::Value(value)) => {
            writeln!(out, "watchpoint on [{at}], for a write of the value {value}")
        }
        Change::Watchpoint(at, Watch::Cells(1)) => writeln!(out, "watchpoint on [{at}]"),
        Change::Watchpoint(at, Watch::Cells(count)) => {
            writeln!(out, "watchpoint on the {count} cells from [{at}] to [{}]", at + count - 1)
        }
        Change::Deleted(at) => writeln!(out, "deleted what was set at {at}"),
        Change::None if points.is_empty() => writeln!(out, "no breakpoints or watchpoints"),
        Change::None => {
            let breaks = points.breakpoints.iter().map(|&at| Change::Breakpoint(at, None));
            let watches = points.watchpoints.iter().map(|(&at, &it)| Change::Watchpoint(at, it));
            breaks.chain(watches).try_for_each(|point| write_change(points, point, out))
        }
    }
}

fn write_registers(state: &State, inputs: &[i64], out: &mut Output) -> io::Result<()> {
    let mut shown: Vec<_> = inputs.iter().take(INPUTS_SHOWN).map(i64::to_string).collect();
    if inputs.len() > INPUTS_SHOWN {
        shown.push(format!("and {} more", inputs.len() - INPUTS_SHOWN));
    }
    let shown = if shown.is_empty() { "none".into() } else { shown.join(", ") };
    let State { steps, pc, rb, .. } = state;
    writeln!(out, "pc = {pc}\nrb = {rb}\nsteps = {steps}\nwaiting inputs: {shown}")
}

impl Render for ListedLine {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let star = if self.has_breakpoint { '*' } else { ' ' };
        let arrow = if self.is_next { '>' } else { ' ' };
        let address = self.address.map(|address| address.to_string()).unwrap_or_default();
        write!(out, "{star}{GOOD}{arrow}{GOOD:#} {address:>6}  ")?;
        match &self.source {
            Some(SourceLine { line, source }) => {
                write!(out, "{FAINT}{line:>4} |{FAINT:#} {}", shown(source))
            }
            None => write!(out, "{}", self.instruction.as_deref().unwrap_or_default()),
        }?;
        match &self.rewritten {
            Some(now) => writeln!(out, "   {HEADING}# rewritten: {now}{HEADING:#}"),
            None => writeln!(out),
        }
    }
}

fn write_writer(cell: u64, writer: &Writer, out: &mut Output) -> io::Result<()> {
    match writer {
        Writer::Instruction { step, write: Write { old, new, by, .. }, instruction, source } => {
            let change = format!("[{cell}] went from {old} to {new} in step {step}");
            writeln!(out, "{change}, at {by}: {instruction}")?;
            write_source(source.as_ref(), out)
        }
        Writer::Set { step } => writeln!(out, "[{cell}] was changed by `set` at step {step}"),
        Writer::Nothing { .. } => writeln!(out, "[{cell}] has not been written since the start"),
    }
}

fn write_profile(steps: u64, rows: &[ProfileRow], out: &mut Output) -> io::Result<()> {
    writeln!(out, "{FAINT}{:>12}   share  address  instruction{FAINT:#}", "steps")?;
    rows.iter().try_for_each(|ProfileRow { address, count, instruction, source }| {
        #[expect(clippy::cast_precision_loss, reason = "three digits are shown")]
        let share = 100.0 * *count as f64 / steps as f64;
        let written = source.as_ref().map(|it| format!("line {}: {}", it.line, shown(&it.source)));
        let text = written.as_ref().unwrap_or(instruction);
        writeln!(out, "{count:>12}  {share:>5.1}%  {address:>7}  {text}")
    })
}
