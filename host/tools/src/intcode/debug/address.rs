//! Addresses as they are typed: numbers, registers, names and lines.

use std::str::FromStr;

use day21_core::intcode::Registers;

use super::calls::Call;
use crate::{
    intcode::{
        asm::{SourceMap, syntax::quoted},
        disasm,
    },
    text::{Cure, Failure, words::did_you_mean},
};

/// An address, which may depend on the machine and on the source.
#[derive(Clone)]
pub struct Address {
    origin: Origin,
    offset: i64,
}

#[derive(Clone)]
enum Origin {
    Zero,
    Pc,
    Base,
    /// A label, a constant, or the cell that a frame's name stands for.
    Name(String),
    /// `rb + name`, just as an operand means it.
    BasePlusName(String),
    /// `FILE:LINE`, where the file may be left out.
    Line(String, usize),
}

/// What an [`Address`] may depend on.
pub(super) struct Context<'a> {
    pub registers: &'a Registers,
    pub source: Option<&'a SourceMap>,
    /// The innermost call, if the address [needs it](Address::is_variable).
    pub call: Option<&'a Call>,
}

impl Address {
    pub(super) const FORMS: &str = "an address, such as 7, pc+2, rb-1 or a label";

    /// Whether it names a variable of the frame at `pc`.
    pub(super) fn is_variable(&self, source: &SourceMap, pc: u64) -> bool {
        matches!(&self.origin, Origin::Name(name) if source.variable(name, pc).is_some())
    }

    /// Its number, if it is written as that alone.
    pub(super) fn number(&self) -> Option<i64> {
        matches!(self.origin, Origin::Zero).then_some(self.offset)
    }

    /// The line that it names, if it is written as one.
    pub(super) fn line(&self) -> Option<usize> {
        if let Origin::Line(_, line) = self.origin { Some(line) } else { None }
    }

    pub(super) fn resolve(&self, context: &Context) -> Result<u64, Failure> {
        let (Registers { pc, base, .. }, source) = (*context.registers, context.source);
        let variable = |name| source?.variable(name, pc);
        let origin = match &self.origin {
            Origin::Zero => 0,
            Origin::Pc => pc.into(),
            Origin::Base => base.into(),
            Origin::Name(name) => match (variable(name), context.call) {
                // Counting from the entry is right before the locals have room, and amid pushes.
                (Some(it), Some(call))
                    if it.function.contains(&call.entry) && is_call_statement(call, source) =>
                {
                    i128::from(call.base) + it.offset_on_entry
                }
                (Some(it), _) => i128::from(base) + it.offset,
                (None, _) => value_of(name, context)?,
            },
            Origin::BasePlusName(name) => {
                let offset =
                    variable(name).map_or_else(|| value_of(name, context), |it| Ok(it.offset));
                offset?.saturating_add(base.into())
            }
            Origin::Line(file, line) => start_of_line(file, *line, source)?.into(),
        };
        let address = origin.saturating_add(self.offset.into());
        i64::try_from(address).and_then(u64::try_from).map_err(|_| {
            Failure::usage(format!("expected an address from 0 to {}, found {address}", i64::MAX))
        })
    }
}

/// A call that is written out by hand may lay out its stack in any way.
fn is_call_statement(call: &Call, source: Option<&SourceMap>) -> bool {
    let line = source.and_then(|source| source.line_at(call.address));
    line.is_some_and(|line| line.is_code && line.addresses.start < call.address)
}

fn value_of(name: &str, context: &Context) -> Result<i128, Failure> {
    let unknown = || Failure::usage(format!("unknown label {}", quoted(name)));
    let Some(source) = context.source else {
        let help = "Intcode has only the disassembler's labels; for your own, debug the source";
        let advised = || unknown().with_help(help).with_cure(Cure::Disassemble);
        return disasm::address_of(name).map(i128::from).ok_or_else(advised);
    };
    source.value(name, context.registers.pc).ok_or_else(|| match source.nearest(name) {
        _ if source.is_in_a_frame(name) => {
            Failure::usage(format!("{} belongs to a frame that pc is not in", quoted(name)))
        }
        Some(known) => unknown().with_help(did_you_mean(known)),
        None => unknown(),
    })
}

/// The first cell on a line or after it.
fn start_of_line(file: &str, line: usize, source: Option<&SourceMap>) -> Result<u64, Failure> {
    let no_lines = || Failure::usage("Intcode has no lines").with_help("debug its source instead");
    let source = source.ok_or_else(no_lines)?;
    if !file.is_empty() && file_name(file) != file_name(source.file()) {
        let message = format!("the source is {}, not {}", quoted(source.file()), quoted(file));
        return Err(Failure::usage(message).with_help(format!("`:{line}` alone will do")));
    }
    let found = source.lines_from(line).find(|it| !it.addresses.is_empty());
    let past_end = || Failure::usage(format!("the program has no cells from line {line} on"));
    found.map(|it| it.addresses.start).ok_or_else(past_end)
}

fn file_name(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\']).next()
}

impl FromStr for Address {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if let Some((file, line)) = text.rsplit_once(':') {
            let line = line.parse().ok().filter(|&line| line > 0).ok_or(())?;
            return Ok(Self { origin: Origin::Line(file.into(), line), offset: 0 });
        }
        let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        let text = inner.unwrap_or(text).trim();
        let with_offset = text.rfind(['+', '-']).and_then(|sign| {
            let number = format!("{}{}", &text[sign..=sign], text[sign + 1..].trim_start());
            Some((text[..sign].trim_end(), number.parse().ok()?))
        });
        let (head, offset) = match text.parse() {
            Ok(number) => return Ok(Self { origin: Origin::Zero, offset: number }),
            Err(_) => with_offset.unwrap_or((text, 0)),
        };
        let origin = match head.split_once('+') {
            None if head == "pc" => Origin::Pc,
            None if head == "rb" => Origin::Base,
            None => Origin::Name(name(head)?),
            Some((rb, rest)) if rb.trim_end() == "rb" => Origin::BasePlusName(name(rest.trim())?),
            Some(_) => return Err(()),
        };
        Ok(Self { origin, offset })
    }
}

fn name(text: &str) -> Result<String, ()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.');
    let is_name = text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_allowed);
    if is_name { Ok(text.into()) } else { Err(()) }
}
