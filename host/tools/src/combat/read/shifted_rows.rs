//! Mistakes of typing or export that would move a row's values to other columns, or swallow them.

use std::ops::Range;

use super::{
    header::Header,
    line::is_number,
    row::{Cell, MAX_COLUMNS, Row, Separator},
};
use crate::text::{Failure, Source};

const QUOTE_HELP: &str = "quote a cell that contains the separator, with no space before the quote";

/// Refuses a quote that takes other rows into its cell.
pub fn check_quotes(source: &Source, header: &Header, row: &Row) -> Result<(), Failure> {
    let Separator::Csv(delimiter) = header.separator else { return Ok(()) };
    let raw = |cell: &Cell| &source.text[cell.span.clone()];
    let mut long_cells = row.cells.iter().filter(|cell| raw(cell).contains('\n'));
    let Some(first) = long_cells.clone().next() else { return Ok(()) };
    let is_record = |line: &&str| {
        let cell = line.split(char::from(delimiter)).nth(header.numbers[0]);
        cell.is_some_and(|cell| is_number(cell.trim_matches([' ', '"'])))
    };
    let is_closed = |cell: &Cell| {
        let inside = raw(cell).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.is_some_and(|inside| !inside.replace("\"\"", "").contains('"'))
    };
    let (cell, message) = match long_cells.find(|cell| !is_closed(cell)) {
        Some(cell) => (cell, "this quote is never closed; expected `\"`"),
        None if row.text.lines().filter(is_record).count() > 1 => (
            first,
            "this quote takes the rows under it into one cell; expected it to close on its line",
        ),
        None => return Ok(()),
    };
    Err(source.error_at(cell.span.clone(), message))
}

/// Refuses a row whose cells cannot be matched with the header's.
pub fn check_width(source: &Source, header: &Header, row: &Row) -> Result<(), Failure> {
    if row.cells.len() > MAX_COLUMNS {
        let message = format!("this row is past the limit of {MAX_COLUMNS} columns");
        return Err(source.error_at(source.span_of(row.text), message));
    }
    let (headings, mut width) = (&header.row.cells, row.cells.len());
    if let Some(extra) = row.cells.iter().skip(headings.len()).find(|cell| cell.is_filled()) {
        let message = "this row has more cells than the header";
        return Err(source.error_at(extra.span.clone(), message).with_help(QUOTE_HELP));
    }
    // Where lines end in a separator, what follows it is no cell.
    let ends_in_separator = |cells: &[Cell]| cells.last().is_some_and(|last| !last.is_filled());
    if width < headings.len() && ends_in_separator(headings) && ends_in_separator(&row.cells) {
        width -= 1;
    }
    let Some(missing) = header.columns_read().filter(|&at| at >= width).min() else {
        return Ok(());
    };
    let heading = headings[missing].shown();
    let message = format!("this row has fewer cells than the header, and none under {heading}");
    let help = "give it a cell for each column, with 0 for a stat that it lacks";
    Err(source.error_at(source.span_of(row.text), message).with_help(help))
}

/// Whether the last three words of a text table's row are its numbers. They are not in
/// `Sword  1 250  9  0`, which has four, nor in `Ring 2    30   1`, whose name ends in one.
pub fn numbers_stand_apart(source: &Source, header: &Header, row: &Row) -> bool {
    let [name, first, second, third] = &row.cells[..] else { return false };
    let gap = |left: &Cell, right: &Cell| &source.text[left.span.end..right.span.start];
    let is_wide = |gap: &str| gap.contains('\t') || gap.chars().count() > 1;
    let has_fourth = name.text.rsplit_once(char::is_whitespace).is_some_and(|(before, last)| {
        let gap = &name.text[before.trim_end().len()..name.text.len() - last.len()];
        is_wide(gap) && is_number(last) && !last.starts_with('+')
    });
    // Under a header that is padded to line up, a row's first number lies past the names' column.
    let (title, heading) = (&header.row.cells[0], &header.row.cells[1]);
    let width = |from: &Cell, to: usize| source.text[from.span.start..to].chars().count();
    let names_width = width(title, heading.span.start);
    let straddles_the_names = is_wide(gap(title, heading))
        && (width(name, first.span.end) + 1..width(name, third.span.end)).contains(&names_width);
    let first_is_of_the_name = gap(name, first) == " "
        && is_wide(gap(first, second))
        && (straddles_the_names || gap(first, second).contains('\t'));
    !(has_fourth || first_is_of_the_name || first.text.starts_with('+'))
}

/// Rows that have two readings, of which only the rest of their table can tell the right one.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a piece of evidence")]
pub struct Doubts {
    /// The first number such as `1,250` that its comma may have split in two. The cell that this
    /// pushes off the end is empty, so the row looks like one that ends in a comma.
    split_number: Option<Range<usize>>,
    has_unsplit_row: bool,
    /// The first row that has other numbers if a run of tabs is one gap, and not empty cells.
    doubled_tabs: Option<Range<usize>>,
    first_width: Option<usize>,
    /// Whether the rows differ in width from each other.
    is_ragged: bool,
    /// Whether any differs from the header, in width or by a cell under no heading.
    strays_from_header: bool,
    /// Whether the column after the numbers has text in any row, and a number in a row with doubled tabs.
    has_notes: bool,
    spills_into_notes: bool,
}

impl Doubts {
    /// Takes the next row, and refuses the table once it is seen to be lined up with tabs.
    pub fn note(&mut self, source: &Source, header: &Header, row: &Row) -> Result<(), Failure> {
        self.is_ragged |= *self.first_width.get_or_insert(row.cells.len()) != row.cells.len();
        let split = split_number(header, row);
        self.has_unsplit_row |= split.is_none();
        self.split_number = self.split_number.take().or(split);
        if header.separator != Separator::Csv(b'\t') {
            return Ok(());
        }
        let columns = header.row.cells.iter().zip(&row.cells);
        let mut columns = columns.skip_while(|(heading, _)| !heading.is_filled());
        self.strays_from_header |= row.cells.len() != header.row.cells.len()
            || columns.any(|(heading, cell)| !heading.is_filled() && cell.is_filled());
        let next = row.cell(header.numbers.into_iter().fold(0, usize::max) + 1);
        self.has_notes |= next.text.contains(char::is_alphabetic);
        if has_other_numbers_without_gaps(header, row) {
            self.doubled_tabs.get_or_insert(source.span_of(row.text));
            self.spills_into_notes |= is_number(&next.text);
        }
        let is_lined_up = self.strays_from_header || self.has_notes && self.spills_into_notes;
        let Some(span) = self.doubled_tabs.clone().filter(|_| is_lined_up) else {
            return Ok(());
        };
        let message = "tabs are doubled here or in the header, to line up or to leave a cell empty";
        let help = "put one tab between cells, and write 0 for an empty one";
        Err(source.error_at(span, message).with_help(help))
    }

    /// Ends the table. A number is whole if its row is as wide as all others, and one of those
    /// plainly ends in a comma.
    pub fn close(self, source: &Source) -> Result<(), Failure> {
        let split = self.split_number.filter(|_| self.is_ragged || !self.has_unsplit_row);
        let message = "this row has more cells than the header: the comma may set off thousands";
        let help = "write the digits alone, or remove the comma that ends the row";
        split.map_or(Ok(()), |span| Err(source.error_at(span, message).with_help(help)))
    }
}

fn split_number(header: &Header, row: &Row) -> Option<Range<usize>> {
    let is_wide =
        header.separator == Separator::Csv(b',') && row.cells.len() > header.row.cells.len();
    header.numbers.iter().filter(|_| is_wide).find_map(|&at| {
        let [high, low] = row.cells.get(at..at + 2)? else { return None };
        let is_split = (1..=3).contains(&high.text.len()) && low.span.len() == 3;
        (is_split && is_number(&low.text)).then_some(high.span.start..low.span.end)
    })
}

/// Whether the row still has three numbers, but others, once it and the header lose their empty cells.
fn has_other_numbers_without_gaps(header: &Header, row: &Row) -> bool {
    let moved = header.numbers.map(|at| {
        let place = header.row.cells[..at].iter().filter(|heading| heading.is_filled()).count();
        let cell = row.filled().nth(place).filter(|cell| is_number(&cell.text))?;
        Some(cell.span != row.cell(at).span)
    });
    !moved.contains(&None) && moved.contains(&Some(true))
}
