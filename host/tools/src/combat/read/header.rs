//! The row that starts a table, and says how to read the rows under it.

use std::slice;

use day21_core::combat::Stat;

use super::{
    column::{Field, Heading, Schema},
    line::{self, BARS},
    row::{Cell, Row, Separator, Splitter, unboxed},
};
use crate::text::{Cure, Failure, Source};

/// Room for a few headings that wrap, and a bound on the work spent on each line of prose.
const MAX_HEADER_LINES: usize = 20;
const MAX_HEADER_BYTES: usize = 1 << 18;
const MAX_HEADINGS_LISTED: usize = 20;

pub struct Header<'a> {
    pub separator: Separator,
    pub row: Row<'a>,
    pub slot: Slot<'a>,
    /// The column of the name, and those of the numbers in the schema's order.
    pub name: usize,
    pub numbers: [usize; 3],
}

/// Where a table's rows get their slot.
pub enum Slot<'a> {
    Column(usize),
    /// The slot's name heads the items' names, as in `Weapons: Cost Damage Armor`.
    Title(Cell<'a>),
    /// From a label above the header, such as `## Weapons`.
    Label,
}

impl<'a> Header<'a> {
    /// The header that `text` starts with, if one of the separators makes it one.
    pub fn parse(
        splitter: &mut Splitter<'a>,
        schema: &Schema,
        text: &'a str,
    ) -> Result<Option<Self>, Failure> {
        let source = splitter.source;
        for (separator, row) in readings(splitter, text) {
            let row = match separator {
                Separator::Spaces => spaced_headings(source, schema, row.text),
                _ => Some(row),
            };
            if let Some(header) = row.and_then(|row| Self::new(source, schema, separator, row)) {
                return header.map(Some);
            }
        }
        Ok(None)
    }

    fn new(
        source: &Source,
        schema: &Schema,
        separator: Separator,
        row: Row<'a>,
    ) -> Option<Result<Self, Failure>> {
        let mut headings = headings(&row);
        let column = |field| schema.claims(field, &headings).first().copied();
        let (slot_column, name_column) = (column(Field::Slot), column(Field::Name));
        let first = row.cells.iter().position(Cell::is_filled)?;
        let (slot, name) = match (slot_column.filter(|_| schema.has_slots), name_column) {
            (Some(slot), Some(name)) => (Slot::Column(slot), name),
            _ if separator == Separator::Spaces && row.cells[0].text.ends_with(':') => {
                (Slot::Title(title(&row.cells[0])?), 0)
            }
            (None, Some(name)) => (Slot::Label, name),
            (None, None) if first == 1 && row.filled().count() == 3 => (Slot::Label, 0),
            (None, None) => (Slot::Title(title(&row.cells[first])?), first),
            (Some(_), None) => return None,
        };
        // A title such as `Armor` is no claim to a column.
        let is_titled = matches!(slot, Slot::Title(_));
        if is_titled {
            headings[name] = Heading::default();
        }
        let [a, b, c] = schema.numbers.map(|it| schema.claims(it, &headings).first().copied());
        let numbers = [a?, b?, c?];
        // Any other first column could be a key, and a text table's gaps may be several tabs each.
        let is_text_table =
            separator == Separator::Csv(b'\t') && row.cells[name].text.ends_with(':');
        if is_titled && (is_text_table || !numbers.contains(&(name + 1))) {
            return None;
        }
        for field in schema.fields() {
            if let [first, second, ..] = schema.claims(field, &headings)[..] {
                let (first, second) = (row.cells[first].shown(), &row.cells[second]);
                let both = format!("{first} and {}", second.shown());
                let message = format!("{both} could each be the `{field}` column; expected one");
                let failure = source.error_at(second.span.clone(), message);
                return Some(Err(failure.with_cure(choose_column(field))));
            }
        }
        Some(Ok(Self { separator, row, slot, name, numbers }))
    }

    pub fn slot_column(&self) -> Option<usize> {
        if let Slot::Column(column) = self.slot { Some(column) } else { None }
    }

    pub fn columns_read(&self) -> impl Iterator<Item = usize> {
        self.numbers.into_iter().chain([self.name]).chain(self.slot_column())
    }
}

/// Says what is wrong with whichever of these lines is most like a header, if any is.
pub fn diagnose<'a>(
    splitter: &mut Splitter<'a>,
    schema: &Schema,
    lines: &[&'a str],
) -> Option<Failure> {
    let source = splitter.source;
    let rows = lines.iter().flat_map(|line| readings(splitter, line));
    let scored = rows.filter_map(|(separator, row)| {
        let (named, numbers) = (line::fields_named(row.text), line::has_numbers(row.text, 2));
        let score = match separator {
            Separator::Spaces => (named.take(5).count().checked_sub(2)? + 2, 0),
            _ if row.filled().count() < 3 => return None,
            _ => (named.take(5).count(), row.filled().count()),
        };
        (!numbers).then_some((score, separator, row))
    });
    let (_, separator, row) = scored.min_by_key(|(score, ..)| std::cmp::Reverse(*score))?;
    Some(match separator {
        Separator::Spaces => expected_heading(source, schema, row.text),
        _ => lacking(source, schema, &row),
    })
}

pub fn expected_heading(source: &Source, schema: &Schema, line: &str) -> Failure {
    let message = format!("expected a heading such as `{}`", schema.example);
    let is_absent = |field: &Field| line::fields_named(line).all(|named| named != *field);
    let help = match schema.numbers.into_iter().filter(is_absent).collect::<Vec<_>>()[..] {
        [field] => advice_to_add(field),
        _ => schema.help(),
    };
    source.error_at(source.span_of(line), message).with_help(help)
}

/// Names the columns that a row of headings lacks, and those that it has.
pub fn lacking(source: &Source, schema: &Schema, row: &Row) -> Failure {
    let headings = headings(row);
    let absent = schema.fields().filter(|&field| schema.claims(field, &headings).is_empty());
    let absent: Vec<_> = absent.collect();
    let Some(first) = absent.first() else { return expected_heading(source, schema, row.text) };
    let names: Vec<_> = absent.iter().map(|field| format!("`{field}`")).collect();
    let found: Vec<_> = row.filled().take(MAX_HEADINGS_LISTED).map(Cell::shown).collect();
    let message =
        format!("the header has no {} column; it has {}", names.join(" or "), found.join(", "));
    let advice: Vec<_> = absent.iter().copied().map(advice_to_add).collect();
    let is_spare = |heading: &Heading| {
        !heading.name.is_empty()
            && schema.fields().all(|it| schema.claims(it, slice::from_ref(heading)).is_empty())
    };
    source
        .error_at(source.span_of(row.text), message)
        .with_help(advice.join("\n"))
        .with_cure(headings.iter().any(is_spare).then(|| choose_column(*first)))
}

fn advice_to_add(field: Field) -> String {
    let filling = match field {
        Field::Slot => ", with a word such as `weapon` in each row",
        Field::Stat(Stat::Damage | Stat::Armor) => ", with 0 for none",
        _ => "",
    };
    format!("add a column `{field}`{filling}")
}

fn choose_column(field: Field) -> Cure {
    Cure::NameColumn { field: field.to_string().replace(' ', "_") }
}

/// The row that `text` starts with, under each separator that its first line has.
fn readings<'a>(splitter: &mut Splitter<'a>, text: &'a str) -> Vec<(Separator, Row<'a>)> {
    let text = &text[..text.floor_char_boundary(MAX_HEADER_BYTES)];
    let text = &text[..text.split_inclusive('\n').take(MAX_HEADER_LINES).map(str::len).sum()];
    let line = text.lines().next().unwrap_or(text).trim_matches(' ');
    let is_present = |separator: &Separator| match *separator {
        Separator::Bars => {
            line.starts_with(BARS) && line.ends_with(BARS) || line.contains(&BARS[1..])
        }
        Separator::Csv(delimiter) => line.contains([delimiter.into(), '"']),
        Separator::Spaces => true,
    };
    Separator::ALL.into_iter().filter(is_present).map(|it| (it, splitter.row(it, text))).collect()
}

fn headings(row: &Row) -> Vec<Heading> {
    row.cells.iter().map(|cell| Heading::new(&cell.text)).collect()
}

/// A title and three headings, of which each may be several words, as `Hit Points` is.
fn spaced_headings<'a>(source: &Source, schema: &Schema, line: &'a str) -> Option<Row<'a>> {
    let (mut rest, mut cells) = (unboxed(line), Vec::new());
    for _ in schema.numbers {
        let starts = rest.rmatch_indices([' ', '\t']).map(|(gap, _)| gap).chain([0]);
        let start = starts.take(4).find(|&start| {
            let heading = [Heading::new(&rest[start..])];
            schema.numbers.iter().any(|&field| !schema.claims(field, &heading).is_empty())
        })?;
        cells.insert(0, Cell::new(source, &rest[start..]));
        rest = rest[..start].trim_end();
    }
    cells.insert(0, Cell::new(source, rest));
    // Without a colon, several words could be prose, or the headings of more columns.
    let is_title =
        rest.ends_with(':') || !rest.contains([' ', '\t']) || Field::named(rest).is_some();
    is_title.then_some(Row { text: line, cells })
}

/// The slot's name in a title, without the marks or the code that come before it.
fn title<'a>(cell: &Cell<'a>) -> Option<Cell<'a>> {
    let name = cell.text.trim_end_matches([':', '*', ' ']);
    let name = name.rsplit(['"', '`']).next()?.trim_start_matches(['#', '*', '/', ' ']);
    (!name.is_empty()).then(|| Cell { text: name.to_owned().into(), span: cell.span.clone() })
}
