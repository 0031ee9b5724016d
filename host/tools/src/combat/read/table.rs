//! The rows under one header, read as records.

use day21_core::combat::Stat;

use super::{
    column::{Field, Schema},
    header::{self, Header},
    line, number,
    row::{Cell, Row, Separator},
    shifted_rows::{self, Doubts},
};
use crate::text::{Failure, Source};

/// A row of a table.
pub struct Record<'a> {
    /// `None` if the schema has no slots.
    pub slot: Option<Cell<'a>>,
    pub name: Cell<'a>,
    /// In the schema's order.
    pub numbers: [u32; 3],
}

/// A header, and what its rows so far have shown.
pub struct Table<'a> {
    pub header: Header<'a>,
    /// The slot of a row that names none.
    slot: Option<Cell<'a>>,
    /// The first row that left its slot to the one above, as merged cells do.
    first_merged: Option<Cell<'a>>,
    /// Whether two rows running named the same slot, as merged cells never do.
    repeats_slot: bool,
    doubts: Doubts,
    /// For each column, whether it has no heading and some row has filled it.
    is_unnamed: Vec<bool>,
}

impl<'a> Table<'a> {
    /// `slot` is that of every row, where the header has no column for it.
    pub fn new(header: Header<'a>, slot: Option<Cell<'a>>) -> Self {
        let (first_merged, repeats_slot, doubts) = Default::default();
        let is_unnamed = vec![false; header.row.cells.len()];
        Self { header, slot, first_merged, repeats_slot, doubts, is_unnamed }
    }

    /// Ends the table, and names the columns that were not read.
    pub fn close(self, source: &Source) -> Result<Vec<String>, Failure> {
        self.doubts.close(source)?;
        let columns = self.header.row.cells.iter().enumerate();
        let unread = columns.filter(|(at, _)| self.header.columns_read().all(|read| read != *at));
        let names = unread.filter_map(|(at, heading)| {
            let by_number = self.is_unnamed[at].then(|| format!("column {}", at + 1));
            by_number.or_else(|| heading.is_filled().then(|| heading.text.to_string()))
        });
        Ok(names.collect())
    }

    /// Whether a row has all of a record's numbers.
    pub fn fits(&self, row: &Row) -> bool {
        self.header.numbers.iter().all(|&at| line::is_number(&row.cell(at).text))
    }

    /// Whether a row is plainly meant as a record.
    pub fn has_numbers(&self, row: &Row) -> bool {
        match self.header.separator {
            Separator::Spaces => self.fits(row),
            _ => self.header.numbers.iter().any(|&at| line::is_number(&row.cell(at).text)),
        }
    }

    /// Whether a row that lacks its numbers is still too like a record to be prose.
    pub fn is_broken_row(&self, row: &Row, is_touching: bool) -> bool {
        let is_sentence = line::is_sentence(row.text);
        if self.header.separator == Separator::Spaces {
            let has_digit = is_touching && line::has_digit(row.text);
            return !is_sentence && (has_digit || line::has_numbers(row.text, 2));
        }
        let (is_whole, filled) =
            (row.cells.len() >= self.header.row.cells.len(), row.filled().count());
        if is_sentence {
            // A column of notes ends a row like a sentence too.
            return is_whole && filled > 1 && (is_touching || filled < row.cells.len());
        }
        let name = row.cell(self.header.name);
        let is_a_name = is_touching && is_whole && name.is_filled() && !name.text.starts_with('#');
        is_a_name || filled > 1 && (is_touching || is_whole)
    }

    /// Whether rows may follow this prose without a new header: only if each names its slot, or
    /// the prose is a slot's name over its rows.
    pub fn outlasts(&mut self, prose: &Row<'a>) -> bool {
        let Some(column) = self.header.slot_column() else { return false };
        let cell = prose.cell(column);
        self.slot = (line::label(&cell.text) == Some(&cell.text)).then_some(cell);
        self.slot.take_if(|slot| !slot.is_filled());
        prose.filled().nth(1).is_none()
    }

    pub fn record(
        &mut self,
        source: &Source,
        schema: &Schema,
        row: &Row<'a>,
    ) -> Result<Record<'a>, Failure> {
        let header = &self.header;
        if header.separator == Separator::Spaces
            && !shifted_rows::numbers_stand_apart(source, header, row)
        {
            let [first, second, third] = schema.numbers;
            let message =
                format!("expected a name and three numbers: {first}, {second} and {third}");
            let help = "write 0 for an empty cell, no space inside a number, and two spaces after the name";
            return Err(source.error_at(source.span_of(row.text.trim()), message).with_help(help));
        }
        self.doubts.note(source, header, row)?;
        shifted_rows::check_width(source, header, row)?;
        for (at, (heading, cell)) in header.row.cells.iter().zip(&row.cells).enumerate() {
            self.is_unnamed[at] |= cell.is_filled() && !heading.is_filled();
        }
        let (name, cells) = (row.cell(header.name), header.numbers.map(|at| row.cell(at)));
        let slot = schema.has_slots.then(|| self.slot_of(source, schema, row)).transpose()?;
        if !name.is_filled() {
            return Err(nameless(source, &name, schema.noun));
        }
        let mut numbers = [0; 3];
        for ((number, cell), field) in numbers.iter_mut().zip(cells).zip(schema.numbers) {
            let error = |message: String| source.error_at(cell.span.clone(), message);
            if !cell.is_filled() && matches!(field, Field::Cost | Field::Stat(Stat::HitPoints)) {
                let message = format!("{} has no {field}; expected a whole number", name.shown());
                let help = match row.filled().nth(1) {
                    Some(_) => "write 0 for none",
                    None => "if it names a section, give that a header of its own",
                };
                return Err(error(message).with_help(help));
            }
            *number = number::parse(&cell.text)
                .map_err(|fault| error(format!("the {field} {} {fault}", cell.shown())))?;
        }
        Ok(Record { slot, name, numbers })
    }

    fn slot_of(
        &mut self,
        source: &Source,
        schema: &Schema,
        row: &Row<'a>,
    ) -> Result<Cell<'a>, Failure> {
        let Some(column) = self.header.slot_column() else {
            return self
                .slot
                .clone()
                .ok_or_else(|| header::lacking(source, schema, &self.header.row));
        };
        let cell = row.cell(column);
        if cell.is_filled() {
            self.repeats_slot |=
                self.slot.replace(cell.clone()).is_some_and(|it| it.text == cell.text);
        } else {
            self.first_merged.get_or_insert_with(|| cell.clone());
        }
        match (&self.first_merged, &self.slot) {
            (Some(forgotten), _) if self.repeats_slot => Err(nameless(source, forgotten, "slot")),
            (_, slot) => slot.clone().ok_or_else(|| nameless(source, &cell, "slot")),
        }
    }
}

fn nameless(source: &Source, cell: &Cell, what: &str) -> Failure {
    let message = format!("this row has no {what} name; expected one on every row");
    source.error_at(cell.span.clone(), message)
}
