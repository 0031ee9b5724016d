//! A program, as Intcode or as assembly.

use day21_core::intcode::{self, Fault};

use super::{
    asm::{self, Assembly, Line, SourceMap},
    disasm::Outline,
};
use crate::text::{Content, Cure, Exit, Failure, Source, Warning};

/// A program that is ready to run.
pub struct Program {
    /// Its Intcode.
    pub cells: Vec<i64>,
    /// Its assembly, if it was given so.
    pub source: Option<SourceMap>,
    /// The assembler's.
    pub warnings: Vec<Warning>,
}

impl Program {
    /// Reads Intcode or assembly. A text that is neither gets the error of the one it resembles.
    pub fn read(source: &Source) -> Result<Self, Failure> {
        match parse(source) {
            Err(_) if asm::resembles_assembly(&source.text) => {
                let (Assembly { cells, warnings }, map) = asm::assemble_with_map(source)?;
                Ok(Self { cells, source: Some(map), warnings })
            }
            cells => cells.map(Self::from),
        }
    }

    /// Points a fault or a limit at the line of the instruction at `pc`, if it has one.
    pub fn locate(&self, failure: Failure, pc: u64) -> Failure {
        match self.line_at(pc) {
            Some((map, line)) if failure.exit == Exit::Fault => failure.at(map.place(&line)),
            _ => failure,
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
        Self { cells, source: None, warnings: Vec::new() }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(Exit::Fault, fault.kind().name(), fault.to_string())
            .with_detail("address", fault.address())
            .with_detail("operand", fault.operand())
    }
}

/// The cells of an Intcode file.
pub fn parse(source: &Source) -> Result<Vec<i64>, Failure> {
    source.expect_content()?;
    intcode::parse(&source.text).collect::<Result<_, _>>().map_err(|error| {
        let rest = source.text.get(error.offset()..).unwrap_or_default();
        let length = rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len());
        let failure =
            source.error_at(error.offset()..error.offset() + length.max(1), error.to_string());
        let failure = if asm::resembles_assembly(&source.text) {
            failure.with_cure(Cure::Assemble)
        } else if [";", "//", "--", "/*"].iter().any(|mark| rest.starts_with(mark)) {
            failure.with_help("commas separate the numbers, and a comment starts with `#`")
        } else {
            failure
        };
        source.explain(failure, "Intcode", &[Content::Intcode])
    })
}
