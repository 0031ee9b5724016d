//! Debug information: the line that each cell came from, and what the source's names mean.

use std::{collections::TryReserveError, ops::Range};

use super::{
    symbols::{Scope, Symbols},
    syntax::{Number, Statement, frame_offsets},
};
use crate::text::{Place, Source, words::nearest};

/// A longer line is shown cut short.
const LONGEST_SHOWN: usize = 200;

/// An assembly source, tied to the program that it gave.
pub struct SourceMap {
    source: Source,
    tables: Tables,
    cell_count: usize,
}

/// A line that gave cells. No source outgrows 32 bits, so these take half the memory of `usize`.
#[derive(Clone, Copy)]
struct Row {
    address: u32,
    line: u32,
    /// Where the line starts in the text.
    start: u32,
    is_code: bool,
}

/// A name, as its bytes in the text, and its value.
type Symbol = (Range<usize>, Number);

/// What the assembler notes for a [`SourceMap`]. Each list is in the order of the text.
#[derive(Default)]
pub(super) struct Tables {
    rows: Vec<Row>,
    global_labels: Vec<Symbol>,
    child_labels: Vec<Symbol>,
    constants: Vec<Symbol>,
    functions: Vec<Function>,
}

/// The code between a `.FRAME` and its `.ENDFRAME`.
struct Function {
    addresses: Range<u64>,
    locals: Number,
    variables: Vec<Symbol>,
}

/// A line of the source that gave cells.
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Its cells.
    pub addresses: Range<u64>,
    /// Whether they are instructions.
    pub is_code: bool,
    start: usize,
}

/// A name from a `.FRAME`.
pub struct Variable {
    /// From `rb`, once the function has made room for its locals.
    pub offset: Number,
    /// From `rb` as `call` leaves it.
    pub offset_on_entry: Number,
    /// The code that the frame covers.
    pub function: Range<u64>,
}

impl Tables {
    /// Takes note of a statement whose cells will start at `address`.
    pub fn add(
        &mut self,
        source: &Source,
        line: (usize, &str),
        statement: &Statement,
        address: usize,
    ) -> Result<(), TryReserveError> {
        self.rows.try_reserve(1).and(self.functions.try_reserve(1))?;
        for symbols in [&mut self.global_labels, &mut self.child_labels, &mut self.constants] {
            symbols.try_reserve(1)?;
        }
        let span = |text| source.span_of(text);
        match *statement {
            Statement::Label { name, offset } => {
                let is_child = name.starts_with('.');
                let labels =
                    if is_child { &mut self.child_labels } else { &mut self.global_labels };
                labels.push((span(name), address as Number + offset));
            }
            Statement::Constant { name, .. } => self.constants.push((span(name), 0)),
            Statement::Frame { ref lists, .. } => self.functions.push(Function {
                addresses: address as u64..u64::MAX,
                locals: lists[1].len() as Number,
                variables: frame_offsets(lists).map(|(name, at)| (span(name), at)).collect(),
            }),
            Statement::EndFrame { .. } => {
                if let Some(frame) = self.functions.last_mut() {
                    frame.addresses.end = address as u64;
                }
            }
            _ => {
                let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
                let [address, line, start] = [address, line.0, span(line.1).start].map(narrow);
                let is_code = !matches!(statement, Statement::Text { .. } | Statement::Fill { .. });
                // A `db` is a statement for each of its values.
                if self.rows.last().is_none_or(|last| last.line != line) {
                    self.rows.push(Row { address, line, start, is_code });
                }
            }
        }
        Ok(())
    }

    /// Gives the constants their values, which are known only at the end.
    pub fn settle_constants(&mut self, source: &Source, symbols: &Symbols) {
        for (span, value) in &mut self.constants {
            let name = &source.text[span.clone()];
            *value = symbols.lookup(name, &Scope::default()).unwrap_or_default();
        }
    }
}

impl SourceMap {
    pub(super) fn new(source: Source, tables: Tables, cell_count: usize) -> Self {
        Self { source, tables, cell_count }
    }

    /// The source's name.
    pub(crate) fn file(&self) -> &str {
        &self.source.name
    }

    /// The lines that gave cells, from this line number on.
    pub fn lines_from(&self, number: usize) -> impl Iterator<Item = Line> {
        let rows = &self.tables.rows;
        (rows.partition_point(|row| (row.line as usize) < number)..rows.len())
            .map(|at| self.line(at))
    }

    /// The line that gave this cell.
    pub fn line_at(&self, address: u64) -> Option<Line> {
        let after = self.tables.rows.partition_point(|row| u64::from(row.address) <= address);
        Some(self.line(after.checked_sub(1)?)).filter(|line| line.addresses.contains(&address))
    }

    /// Every line's number and text, from this number on.
    pub(crate) fn text_from(&self, number: usize) -> impl Iterator<Item = (usize, String)> {
        (1..)
            .zip(self.source.text.lines())
            .skip(number.saturating_sub(1))
            .map(|(n, it)| (n, shown(it)))
    }

    /// A line's text, without its indentation.
    pub(crate) fn text(&self, line: &Line) -> String {
        shown(self.whole_text(line))
    }

    /// Where a line is, for a message.
    pub(crate) fn place(&self, line: &Line) -> Place {
        self.source.place(self.source.span_of(self.whole_text(line)))
    }

    /// The last global label up to the line that gave this cell.
    pub fn label_before(&self, address: u64) -> Option<&str> {
        Some(self.name(&self.tables.global_labels[self.scope(address)?]))
    }

    /// The value of a label or a constant. A bare `.child` is one of the label before `pc`.
    pub(crate) fn value(&self, name: &str, pc: u64) -> Option<Number> {
        let Tables { global_labels, child_labels, constants, .. } = &self.tables;
        let Some(dot) = name.find('.') else {
            return self.find(global_labels, name).or_else(|| self.find(constants, name));
        };
        let parent = match &name[..dot] {
            "" => self.scope(pc)?,
            parent => global_labels.iter().position(|label| self.name(label) == parent)?,
        };
        let children_before = |parent: usize| {
            let start = global_labels.get(parent).map_or(usize::MAX, |label| label.0.start);
            child_labels.partition_point(|child| child.0.start < start)
        };
        self.find(&child_labels[children_before(parent)..children_before(parent + 1)], &name[dot..])
    }

    /// A name in the frame that covers `pc`.
    pub(crate) fn variable(&self, name: &str, pc: u64) -> Option<Variable> {
        let frame = self.tables.functions.iter().find(|frame| frame.addresses.contains(&pc))?;
        let (offset, function) = (self.find(&frame.variables, name)?, frame.addresses.clone());
        Some(Variable { offset, offset_on_entry: offset - frame.locals, function })
    }

    /// Whether any frame has this name.
    pub(crate) fn is_in_a_frame(&self, name: &str) -> bool {
        self.tables.functions.iter().any(|frame| self.find(&frame.variables, name).is_some())
    }

    /// The global name that this one may be a slip for.
    pub(crate) fn nearest(&self, name: &str) -> Option<&str> {
        let Tables { global_labels, constants, .. } = &self.tables;
        nearest(name, global_labels.iter().chain(constants).map(|symbol| self.name(symbol)))
    }

    fn line(&self, row: usize) -> Line {
        let Row { address, line, start, is_code } = self.tables.rows[row];
        let next = self.tables.rows.get(row + 1);
        let addresses = address.into()..next.map_or(self.cell_count as u64, |it| it.address.into());
        Line { number: line as usize, addresses, is_code, start: start as usize }
    }

    fn whole_text(&self, line: &Line) -> &str {
        self.source.text[line.start..].lines().next().unwrap_or_default().trim()
    }

    /// The index of the global label in force at an address.
    fn scope(&self, address: u64) -> Option<usize> {
        let end = self.source.span_of(self.whole_text(&self.line_at(address)?)).end;
        self.tables.global_labels.partition_point(|label| label.0.start < end).checked_sub(1)
    }

    fn find(&self, symbols: &[Symbol], name: &str) -> Option<Number> {
        symbols.iter().find(|symbol| self.name(symbol) == name).map(|symbol| symbol.1)
    }

    fn name(&self, symbol: &Symbol) -> &str {
        &self.source.text[symbol.0.clone()]
    }
}

fn shown(line: &str) -> String {
    let kept = &line[..line.floor_char_boundary(LONGEST_SHOWN)];
    format!("{}{}", kept.trim_end(), if kept.len() < line.len() { "..." } else { "" })
}
