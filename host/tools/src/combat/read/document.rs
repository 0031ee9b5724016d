//! The grammar of shops and bestiaries: tables, each a header and its rows, among prose.
//!
//! ```text
//! On sale today                       prose
//! | Weapons | Cost | Damage | Armor | a header, which settles the separator and the columns
//! |---------|------|--------|-------| decoration
//! | Stick   |    6 |      4 |     0 | a record
//! // | Pike |   47 |      8 |     0 | a comment
//! Hit Points: 87                      prose, which the caller may read
//! ```
//!
//! A line that is too like a row to be prose is refused unless it is a whole record, so that no
//! item is lost to a typing mistake.

use std::mem;

use super::{
    boss,
    column::{ColumnRule, Heading, Schema},
    header::{self, Header, Slot},
    line,
    row::{Cell, Row, Separator, Splitter},
    shifted_rows,
    table::{Record, Table},
};
use crate::{
    combat::{memory::ensure_room, rules::Picks},
    text::{Failure, Source},
};

const MAX_RECORDS: usize = 1_000_000;
const MAX_NAME_CHARS: usize = 500;
const MAX_LINE_BYTES: usize = 1 << 20;
/// Each line of prose is tried as a header, which is slow.
const MAX_PROSE_BYTES: usize = 1 << 20;
/// How many lines of prose are searched for a header with something wrong in it.
const MAX_LINES_DIAGNOSED: usize = 1000;

/// After each batch of this many records, the system must have room for the names of another.
const BATCH_RECORDS: usize = 1024;
const BATCH_BYTES: usize = BATCH_RECORDS * 16 * MAX_NAME_CHARS;

/// What a text has besides its records.
#[derive(Default)]
pub struct Remainder<'a> {
    /// The lines of prose, and the comments.
    pub prose: Vec<&'a str>,
    /// The headings of the columns that are not read.
    pub unread: Vec<String>,
    pub rules_used: Vec<ColumnRule>,
    /// Why there are no records, if there are none.
    pub absence: Option<Failure>,
}

/// Gives each record of the text to `keep`.
pub fn read<'a>(
    source: &'a Source,
    schema: &Schema,
    mut keep: impl FnMut(Record<'a>) -> Result<(), Failure>,
) -> Result<Remainder<'a>, Failure> {
    source.expect_content()?;
    let mut reader = Reader {
        source,
        schema,
        splitter: Splitter::new(source),
        table: None,
        seen: Seen::default(),
        remainder: Remainder::default(),
    };
    let mut rest = source.text.as_str();
    while let Some(line) = rest.lines().next() {
        reader.within(line.len(), MAX_LINE_BYTES, "bytes in a line", line)?;
        let text = &rest[line.len() - line::without_margin(line).len()..];
        let (taken, record) = reader.take(text)?;
        record.map(&mut keep).transpose()?;
        rest = text[taken.len()..].split_once('\n').map_or("", |(_, rest)| rest);
    }
    reader.finish()
}

struct Reader<'a, 's> {
    source: &'a Source,
    schema: &'s Schema<'s>,
    splitter: Splitter<'a>,
    table: Option<Table<'a>>,
    seen: Seen<'a>,
    remainder: Remainder<'a>,
}

/// What the text so far has shown.
#[derive(Default)]
struct Seen<'a> {
    records: usize,
    prose_bytes: usize,
    has_header: bool,
    /// Whether any header was not a comment.
    has_live_header: bool,
    /// Whether the line before was a header or a record.
    is_touching: bool,
    /// The rows under the last header, those in comments too.
    rows_in_table: usize,
    /// Where the prose since the last record starts, in [`Remainder::prose`].
    recent_prose: usize,
    /// The first line before any header that is like a row.
    stray: Option<&'a str>,
    /// The first comment after a header that is like a row.
    commented_row: Option<&'a str>,
    /// A comment since the last record that may have been meant to start another slot.
    heading_comment: Option<&'a str>,
    /// The line after a header that opened a comment such as `/*`, until that is closed.
    open_comment: Option<&'a str>,
    /// The refusal of a lone table whose slot is named by what may be a mere title.
    doubtful: Option<Failure>,
    /// The first record that starts with a mark such as `#`, and that mark.
    marked_row: Option<(&'a str, &'static str)>,
}

impl<'a> Reader<'a, '_> {
    /// Reads what `text` starts with. Returns that part of it, and the record if it was one.
    fn take(&mut self, text: &'a str) -> Result<(&'a str, Option<Record<'a>>), Failure> {
        let line = text.lines().next().unwrap_or(text);
        let is_touching = mem::take(&mut self.seen.is_touching);
        self.seen.open_comment = match line::opens_comment(line) {
            Some(opens) => (opens && self.seen.has_header).then_some(line),
            None => self.seen.open_comment,
        };
        if line::is_decoration(line) {
            self.seen.is_touching = is_touching && !line.trim().is_empty() && !line.contains('`');
            return Ok((line, None));
        }
        let separator = self.table.as_ref().map(|table| table.header.separator);
        let is_empty_cell = separator == Some(Separator::Csv(b';')) && line.starts_with(';');
        if let Some(comment) = line::comment(line).filter(|_| !is_empty_cell) {
            self.seen.is_touching = is_touching;
            return self.take_comment(line, comment).map(|()| (line, None));
        }
        if boss::is_stats(line) {
            return self.keep_prose(line).map(|()| (line, None));
        }
        let row = separator.map(|separator| self.splitter.row(separator, text));
        let has_numbers = self.table.iter().zip(&row).any(|(table, row)| table.has_numbers(row));
        if !has_numbers && let Some(header) = Header::parse(&mut self.splitter, self.schema, text)?
        {
            let taken = header.row.text;
            self.seen.has_live_header = true;
            return self.open(header).map(|()| (taken, None));
        }
        let (Some(table), Some(row)) = (&mut self.table, row) else {
            return self.take_prose(line).map(|()| (line, None));
        };
        shifted_rows::check_quotes(self.source, &table.header, &row)?;
        if has_numbers || table.is_broken_row(&row, is_touching) {
            let record = table.record(self.source, self.schema, &row)?;
            self.check_mark(&row, &record)?;
            return self.count(record).map(|record| (row.text, Some(record)));
        }
        if !table.outlasts(&row) {
            self.close()?;
        }
        self.take_prose(line).map(|()| (row.text, None))
    }

    /// Headers may be comments if they all are. A comment never displaces a slot column.
    fn take_comment(&mut self, line: &'a str, comment: &'a str) -> Result<(), Failure> {
        let may_head = self.table.as_ref().is_none_or(|it| it.header.slot_column().is_none());
        if may_head {
            let is_label = line::label(comment).is_some() && !line::has_digit(comment);
            let stands_out = !self.seen.is_touching || line.starts_with("##");
            match Header::parse(&mut self.splitter, self.schema, comment).ok().flatten() {
                Some(header) if !self.seen.has_live_header => return self.open(header),
                None if !(is_label && stands_out) || self.seen.rows_in_table == 0 => {}
                _ => self.seen.heading_comment = Some(line).filter(|_| self.schema.has_slots),
            }
        }
        if self.seen.has_header && line::has_numbers(comment, 2) {
            self.seen.commented_row.get_or_insert(line);
            self.seen.rows_in_table += 1;
        }
        self.keep_prose(line)
    }

    fn take_prose(&mut self, line: &'a str) -> Result<(), Failure> {
        let last = self.remainder.prose.last();
        let follows_headings = last.is_some_and(|last| line::fields_named(last).nth(1).is_some());
        if line::has_numbers(line, if self.seen.has_header || follows_headings { 2 } else { 3 }) {
            if self.seen.has_header {
                return Err(self.headless(line));
            }
            self.seen.stray.get_or_insert(line);
        }
        self.keep_prose(line)
    }

    fn keep_prose(&mut self, line: &'a str) -> Result<(), Failure> {
        self.remainder.prose.push(line);
        self.seen.prose_bytes += line.len() + 1;
        self.within(self.seen.prose_bytes, MAX_PROSE_BYTES, "bytes outside tables", line)
    }

    fn open(&mut self, header: Header<'a>) -> Result<(), Failure> {
        self.close()?;
        self.seen.heading_comment = None;
        // A spreadsheet may have anything above its header, but here a slot would go missing.
        let stray = self.seen.stray.take();
        if let Some(stray) = stray
            && header.slot_column().is_none()
            && self.schema.has_slots
        {
            return Err(self.headless(stray));
        }
        let slot = match &header.slot {
            Slot::Column(_) => None,
            Slot::Title(title) => Some(title.clone()),
            Slot::Label => self.label()?.map(|label| Cell::new(self.source, label)),
        };
        let is_doubtful = |slot: &Cell| {
            !Picks::is_compulsory(&slot.text) && !header.row.cell(header.name).text.ends_with(':')
        };
        self.seen.doubtful = (self.seen.records == 0 && slot.as_ref().is_some_and(is_doubtful))
            .then(|| header::lacking(self.source, self.schema, &header.row));
        self.note_rules_used(&header);
        (self.seen.has_header, self.seen.is_touching, self.seen.rows_in_table) = (true, true, 0);
        let table = Table::new(header, slot);
        let separator = table.header.separator;
        let is_record = |row: Row| table.fits(&row) && row.cell(table.header.name).is_filled();
        if let Some(row) = stray.filter(|row| is_record(self.splitter.row(separator, row))) {
            return Err(self.error(row, "this row is above the header", "move it below"));
        }
        self.table = Some(table);
        Ok(())
    }

    /// The label of the table that starts here: a headline, or else a line with a colon at its end,
    /// or else the nearest, unless that could be a remark or a page number.
    fn label(&self) -> Result<Option<&'a str>, Failure> {
        let recent = self.remainder.prose[self.seen.recent_prose..].iter();
        let labels = recent.filter_map(|line| Some((*line, line::label(line)?)));
        let rank = |line: &str| (line.starts_with('#'), line.trim_end().ends_with(':'));
        let Some((line, label)) = labels.clone().max_by_key(|(line, _)| rank(line)) else {
            return Ok(None);
        };
        let has_rival = labels.count() > 1 && self.seen.records > 0;
        let is_unmarked = self.schema.has_slots && rank(line) == (false, false);
        if is_unmarked && (has_rival || line::has_digit(line)) {
            let help = "put `## ` before the line that names the slot";
            return Err(self.error(line, "this line may or may not be the name of a slot", help));
        }
        Ok(Some(label))
    }

    fn error(&self, line: &str, message: &str, help: &str) -> Failure {
        self.source.error_at(self.source.span_of(line), message).with_help(help)
    }

    fn note_rules_used(&mut self, header: &Header) {
        for cell in &header.row.cells {
            for rule in self.schema.rules_for(&Heading::new(&cell.text)) {
                if !self.remainder.rules_used.contains(rule) {
                    self.remainder.rules_used.push(rule.clone());
                }
            }
        }
    }

    fn close(&mut self) -> Result<(), Failure> {
        let unread = self.table.take().map(|table| table.close(self.source)).transpose()?;
        self.remainder.unread.extend(unread.into_iter().flatten());
        Ok(())
    }

    /// Refuses a row that may be commented out. Only an id such as `#2`, on every row, is not.
    fn check_mark(&mut self, row: &Row<'a>, record: &Record) -> Result<(), Failure> {
        let first = &row.cells[0];
        let mark = line::bare_mark(row.text).filter(|_| first.is_filled());
        let is_named_by_it =
            record.slot.iter().chain([&record.name]).any(|it| it.span == first.span);
        let is_word = |mark: &str| row.text[mark.len()..].starts_with(char::is_alphabetic);
        let earlier = self.seen.marked_row.map(|(_, mark)| mark);
        let is_id = (self.seen.records == 0 || mark == earlier)
            && !(is_named_by_it && mark.is_some_and(is_word));
        self.seen.marked_row = self.seen.marked_row.or(mark.map(|mark| (row.text, mark)));
        let Some((line, mark)) = self.seen.marked_row.filter(|_| !is_id) else { return Ok(()) };
        let message = format!("this `{mark}` is ambiguous: it may start a comment or a value");
        let help = "put a space after it to leave the row out, or quote the cell to keep it";
        Err(self.error(line, &message, help))
    }

    fn count(&mut self, record: Record<'a>) -> Result<Record<'a>, Failure> {
        if let Some(comment) = self.seen.heading_comment {
            let message =
                "the rows under this comment may be another slot, or more of the one above";
            let help = "give them a header of their own, or remove the comment";
            return Err(self.error(comment, message, help));
        }
        if let Some(comment) = self.seen.open_comment {
            let help = "to leave them out, start each with `//`";
            return Err(self.error(comment, "this comment has rows in it", help));
        }
        self.seen.records += 1;
        if self.seen.records.is_multiple_of(BATCH_RECORDS) {
            ensure_room(BATCH_BYTES).map_err(|failure| failure.in_file(&self.source.name))?;
        }
        self.seen.recent_prose = self.remainder.prose.len();
        self.seen.is_touching = true;
        self.seen.rows_in_table += 1;
        for name in record.slot.iter().chain([&record.name]) {
            let raw = &self.source.text[name.span.clone()];
            self.within(name.text.chars().count(), MAX_NAME_CHARS, "characters for a name", raw)?;
            self.within(self.seen.records, MAX_RECORDS, "rows", raw)?;
        }
        Ok(record)
    }

    fn within(&self, count: usize, limit: usize, what: &str, part: &str) -> Result<(), Failure> {
        if count <= limit {
            return Ok(());
        }
        let failure = Failure::too_large(format!("past the limit of {limit} {what}"));
        Err(failure.at(self.source.place(self.source.span_of(part))))
    }

    /// Refuses a row that is under no header.
    fn headless(&mut self, row: &'a str) -> Failure {
        self.diagnose().unwrap_or_else(|| header::expected_heading(self.source, self.schema, row))
    }

    fn diagnose(&mut self) -> Option<Failure> {
        let recent = &self.remainder.prose[self.seen.recent_prose..];
        let recent = &recent[..recent.len().min(MAX_LINES_DIAGNOSED)];
        header::diagnose(&mut self.splitter, self.schema, recent)
    }

    fn finish(mut self) -> Result<Remainder<'a>, Failure> {
        self.close()?;
        let (source, noun) = (self.source, self.schema.noun);
        if self.seen.records > 0 {
            let doubt = self.seen.doubtful.filter(|_| self.schema.has_slots);
            return doubt.map_or(Ok(self.remainder), Err);
        }
        if let Some(row) = self.seen.commented_row {
            let message = "every row of the table is a comment";
            let help = "remove the comment mark from the start of each line";
            return Err(self.error(row, message, help));
        }
        self.remainder.absence = Some(if self.seen.has_header {
            source.error(format!("there are no {noun} rows; expected some under the header"))
        } else {
            let no_header = || source.error("there is no header").with_help(self.schema.help());
            self.diagnose().unwrap_or_else(no_header)
        });
        Ok(self.remainder)
    }
}
