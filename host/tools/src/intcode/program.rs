//! A program, as Intcode or as assembly.

use day21_core::intcode::{self, Fault, ParseError, ParseErrorKind};

use super::{
    asm::{self, Line, SourceMap},
    disasm::Outline,
};
use crate::text::{Content, Cure, Exit, Failure, Source, words::counted};

const CUT_SHORT: &str = "it may be cut short: copy or download the whole program again";

/// A program that is ready to run.
pub struct Program {
    /// Its Intcode.
    pub cells: Vec<i64>,
    /// Its assembly, if it was given so.
    pub source: Option<SourceMap>,
}

impl Program {
    /// Reads Intcode or assembly. A text that is neither gets the error of the one it resembles.
    pub fn read(source: &Source) -> Result<Self, Failure> {
        match parse(source) {
            Err(_) if asm::resembles_assembly(&source.text) => {
                let (assembly, map) = asm::assemble_with_map(source)?;
                Ok(Self { cells: assembly.cells, source: Some(map) })
            }
            cells => cells.map(Self::from),
        }
    }

    /// Points a fault or a limit at the line of the instruction at `pc`, or says that `pc` is past
    /// the program's end.
    pub fn locate(&self, failure: Failure, pc: u64) -> Failure {
        match self.line_at(pc) {
            Some((map, line)) if failure.exit == Exit::Fault => failure.at(map.place(&line)),
            _ if self.source.is_some() => past_the_end(failure, &self.cells, "is a `hlt` missing?"),
            _ => explain_cut_short(failure, &self.cells),
        }
    }

    pub(super) fn line_at(&self, address: u64) -> Option<(&SourceMap, Line)> {
        self.source.as_ref().and_then(|map| Some((map, map.line_at(address)?)))
    }

    /// Whether this is past the first of the instructions that a `call` or a `ret` stands for.
    pub(super) fn is_mid_statement(&self, pc: u64) -> bool {
        self.line_at(pc).is_some_and(|(_, line)| line.is_code && line.addresses.start < pc)
    }

    /// Its label, or else the disassembler's name for it.
    pub(super) fn function_name(&self, entry: u64) -> String {
        let label = self.source.as_ref().and_then(|map| map.label_before(entry));
        label.map_or_else(|| format!("sub_{entry}"), String::from)
    }

    pub(super) fn outline(&self) -> Outline {
        let code = self.source.iter().flat_map(|map| map.lines_from(1)).filter(|line| line.is_code);
        Outline::new(&self.cells, code.flat_map(|line| usize::try_from(line.addresses.start)))
    }
}

impl From<Vec<i64>> for Program {
    fn from(cells: Vec<i64>) -> Self {
        Self { cells, source: None }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(Exit::Fault, fault.kind().name(), fault.to_string())
            .with_detail("address", fault.address())
            .with_detail("operand", fault.operand())
    }
}

/// Rewords the fault of an instruction that lies past the end of these cells.
pub fn explain_cut_short(failure: Failure, cells: &[i64]) -> Failure {
    past_the_end(failure, cells, CUT_SHORT)
}

fn past_the_end(failure: Failure, cells: &[i64], help: &str) -> Failure {
    let length = cells.len() as u64;
    let is_no_instruction =
        matches!(failure.kind, "invalid_opcode" | "invalid_mode" | "immediate_write");
    match failure.details.get("address").and_then(serde_json::Value::as_u64) {
        Some(address) if is_no_instruction && address >= length => {
            let cells = counted(length, "cell");
            let message = format!(
                "the run left the program's {cells}, and found no instruction at address {address}"
            );
            failure.reworded(message).with_help(help)
        }
        // The cut may have fallen inside the instruction's own word.
        Some(address) if is_no_instruction && address + 1 == length => failure.with_help(help),
        _ => failure,
    }
}

/// The cells of an Intcode file.
pub fn parse(source: &Source) -> Result<Vec<i64>, Failure> {
    source.expect_content()?;
    let mut cells = Vec::new();
    for cell in intcode::parse(&source.text) {
        cells.try_reserve(1).map_err(|error| Failure::from(error).in_file(&source.name))?;
        cells.push(cell.map_err(|error| explain_syntax(source, error))?);
    }
    cells.shrink_to_fit();
    Ok(cells)
}

fn explain_syntax(source: &Source, error: ParseError) -> Failure {
    let rest = source.text.get(error.offset()..).unwrap_or_default();
    let length = rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len());
    let failure =
        source.error_at(error.offset()..error.offset() + length.max(1), error.to_string());
    let failure = if error.kind() == ParseErrorKind::Wrapped {
        failure.with_help("if each line ends with a whole number, put a comma after it")
    } else if asm::resembles_assembly(&source.text) {
        failure.with_cure(Cure::Assemble)
    } else if [";", "//", "--", "/*"].iter().any(|mark| rest.starts_with(mark)) {
        failure.with_help("commas separate the numbers, and a comment starts with `#`")
    } else if rest.trim_end() == "-" {
        failure.with_help(CUT_SHORT)
    } else {
        failure
    };
    source.explain(failure, "Intcode", &[Content::Intcode])
}
