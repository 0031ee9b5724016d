//! The assembler, for the single-file part of the xzintbit language (see `docs/assembly.md`).
//!
//! It lays the cells out in one pass, with backpatching: `jz 0, end` becomes `1106, 0, 0` at once,
//! and a fixup fills in the last cell at the end. Only the size of a `ds` cannot wait, so the
//! constants are gathered first.

mod advice;
mod expression;
mod layout;
mod lexer;
mod parser;
mod resemblance;
mod source_map;
mod symbols;
pub(crate) mod syntax;

use std::fmt::Write;

use layout::Layout;
use parser::Parser;
pub(super) use resemblance::resembles_assembly;
use serde::Serialize;
use source_map::Tables;
pub use source_map::{Line, SourceMap};
use syntax::{AsmError, Parsed, Statement};

use crate::text::{Failure, Source};

/// Later errors are mostly echoes of earlier ones, and each costs a pass over the text to locate.
const MAX_ERRORS: usize = 20;

/// An assembled program.
#[derive(Debug, Serialize)]
pub struct Assembly {
    /// Its Intcode.
    pub cells: Vec<i64>,
}

impl Assembly {
    /// The Intcode file, in pieces, since it may be ten times as long as its source.
    pub fn text(&self) -> impl Iterator<Item = String> {
        let pieces = self.cells.chunks(1 << 12).enumerate().map(|(index, cells)| {
            let mut text = cells.iter().fold(String::new(), |mut text, cell| {
                let _ = write!(text, ",{cell}");
                text
            });
            text.split_off(usize::from(index == 0))
        });
        pieces.chain(["\n".into()])
    }
}

/// A program, or its first errors in the order of the text.
pub fn assemble(source: &Source) -> Result<Assembly, Failure> {
    translate(&source.verbatim(), None)
}

/// As [`assemble`], with what a debugger needs.
pub fn assemble_with_map(source: &Source) -> Result<(Assembly, SourceMap), Failure> {
    let (source, mut tables) = (source.verbatim(), Tables::default());
    let assembly = translate(&source, Some(&mut tables))?;
    let map = SourceMap::new(source.try_clone()?, tables, assembly.cells.len());
    Ok((assembly, map))
}

fn translate(source: &Source, mut tables: Option<&mut Tables>) -> Result<Assembly, Failure> {
    let (mut layout, mut errors) = (Layout::default(), Vec::new());
    let may_define = |line: &str| line.contains(".SYMBOL") || line.contains(".EOF");
    for (_, statement) in statements(source, may_define) {
        if let Ok(Statement::Constant { name, value }) = statement {
            layout.symbols.announce(name, value).map_err(|error| error.locate(source))?;
        }
    }
    for (line, statement) in statements(source, |_| true) {
        if let (Some(tables), Ok(statement)) = (&mut tables, &statement) {
            let added = tables.add(source, line, statement, layout.cells.len());
            added.map_err(|refusal| Failure::from(refusal).in_file(&source.name))?;
        }
        errors.extend(statement.and_then(|it| layout.add(it)).err());
        // Symbols defined further on would look unknown, so none is looked up.
        if errors.len() > MAX_ERRORS || errors.last().is_some_and(AsmError::is_past_limit) {
            return Err(report(source, errors));
        }
    }
    errors.extend(layout.finish(MAX_ERRORS + 1));
    if !errors.is_empty() || layout.cells.is_empty() {
        return Err(report(source, errors));
    }
    if let Some(tables) = tables {
        tables.settle_constants(source, &layout.symbols);
    }
    Ok(Assembly { cells: layout.cells })
}

/// The statements of the wanted lines up to `.EOF`, each with its line's number and text.
fn statements(
    source: &Source,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = ((usize, &str), Parsed<'_, Statement<'_>>)> {
    let lines = (1..).zip(source.text.lines()).filter(move |(_, text)| is_wanted(text));
    let all = lines.flat_map(|line| Parser::new(line.1).map(move |statement| (line, statement)));
    all.take_while(|(_, statement)| !matches!(statement, Ok(Statement::EndOfFile)))
}

fn report(source: &Source, mut errors: Vec<AsmError>) -> Failure {
    errors.sort_by_key(|error| source.span_of(error.text).start);
    let unlisted = (errors.len() > MAX_ERRORS)
        .then(|| source.error(format!("stopped after {MAX_ERRORS} errors")));
    // A `ret` puts its operand in two cells, and so would report it twice.
    errors.dedup_by_key(|error| source.span_of(error.text));
    let mut failures = errors.into_iter().take(MAX_ERRORS).map(|error| error.locate(source));
    let Some(first) = failures.next() else {
        return source.error("the program is empty; expected an instruction, such as `hlt`");
    };
    let failure = first.with_others(failures.chain(unlisted));
    if resembles_assembly(&source.text) {
        failure
    } else {
        source.explain(failure, "assembly", &[])
    }
}
