//! Finds where a mail or a terminal may have broken a number in two.
//!
//! A line break separates numbers, so `1,2\n3,4` is four cells. But where lines were wrapped it may
//! as well be `1,23,4`, and nothing in the text says which. Call a line a list if it has more cells
//! than any instruction, and no comment or padding. A list that breaks between two digits is in
//! doubt if the text shows two of these signs:
//!
//! - its lines are long;
//! - most are of one width;
//! - another list breaks at a separator, which people write at every line's end or at none.

const LEAST_LONG_WIDTH: usize = 40;
const CELLS_IN_LONGEST_INSTRUCTION: u8 = 4;

/// Watches Intcode text, a byte at a time, for a number that wrapping may have split.
#[derive(Clone, Debug, Default)]
pub struct LineWrap {
    offset: usize,
    in_comment: bool,
    /// The latest line that is more than a comment.
    line: Option<Line>,
    /// How many came before it. The other fields judge only those, as a last line is a leftover.
    lines: usize,
    widest: usize,
    /// How many are of that width.
    full_lines: usize,
    breaks_at_a_separator: bool,
    first_break_in_digits: Option<usize>,
}

/// A line, less any comment and the white space at its ends.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    first_offset: usize,
    last_offset: usize,
    last_byte: u8,
    cells: u8,
    has_comma: bool,
    /// Whether it has a comment, or padding to line up columns.
    is_laid_out: bool,
    has_ended: bool,
}

impl LineWrap {
    /// The [`split`](Self::split) of a whole text, whose line breaks all lie in its `rest`.
    #[cold] // Inlined, it slows the loop over plain cells by an eighth.
    pub(super) fn split_in(text: &str, rest: &[u8]) -> Option<usize> {
        rest.trim_ascii_end().iter().find(|byte| matches!(byte, b'\n' | b'\r'))?;
        let mut wrap = Self::default();
        text.bytes().for_each(|byte| wrap.push(byte));
        wrap.split()
    }

    /// Takes the next byte.
    pub fn push(&mut self, byte: u8) {
        let is_line_end = matches!(byte, b'\n' | b'\r');
        self.in_comment = (self.in_comment || byte == b'#') && !is_line_end;
        if byte.is_ascii_graphic() && !self.in_comment {
            if let Some(ended) = self.line.take_if(|line| line.has_ended) {
                self.count_break(&ended, byte);
            }
            let (first_offset, last_offset) = (self.offset, self.offset);
            let line =
                self.line.get_or_insert(Line { first_offset, last_offset, ..Line::default() });
            line.add(byte, self.offset);
        } else if let Some(line @ Line { has_ended: false, .. }) = &mut self.line {
            line.is_laid_out |= self.in_comment || byte == b'\t';
            line.has_ended = is_line_end;
            // Where spaces are the separators, one at the end shows that the number is whole.
            if byte == b' ' && !line.has_comma {
                line.last_byte = byte;
            }
        }
        self.offset = self.offset.saturating_add(1);
    }

    /// The offset of the last byte before the first break in doubt, for a text that ends here.
    pub fn split(&self) -> Option<usize> {
        let is_long = self.widest >= LEAST_LONG_WIDTH;
        let is_of_one_width = self.full_lines > self.lines / 2
            && self.line.is_some_and(|last| last.width().saturating_sub(1) <= self.widest);
        let signs =
            u8::from(is_long) + u8::from(is_of_one_width) + u8::from(self.breaks_at_a_separator);
        self.first_break_in_digits.filter(|_| signs >= 2)
    }

    fn count_break(&mut self, line: &Line, next_byte: u8) {
        if line.cells > CELLS_IN_LONGEST_INSTRUCTION && !line.is_laid_out {
            self.breaks_at_a_separator |=
                matches!(line.last_byte, b',' | b' ') || next_byte == b',';
            if matches!((line.last_byte, next_byte), (b'0'..=b'9' | b'-', b'0'..=b'9')) {
                self.first_break_in_digits.get_or_insert(line.last_offset);
            }
        }
        // Trimming may have taken the space that follows a comma, so widths may differ by one.
        if line.width().saturating_sub(1) > self.widest {
            self.full_lines = 0;
        }
        self.widest = self.widest.max(line.width());
        let is_full = line.width() >= self.widest.saturating_sub(1);
        self.full_lines = self.full_lines.saturating_add(is_full.into());
        self.lines = self.lines.saturating_add(1);
    }
}

impl Line {
    fn add(&mut self, byte: u8, offset: usize) {
        let spaces = offset.saturating_sub(self.last_offset).saturating_sub(1);
        let starts_digits =
            byte.is_ascii_digit() && (spaces > 0 || !self.last_byte.is_ascii_digit());
        self.cells = self.cells.saturating_add(starts_digits.into());
        self.has_comma |= byte == b',';
        self.is_laid_out |= spaces > 1;
        (self.last_offset, self.last_byte) = (offset, byte);
    }

    fn width(&self) -> usize {
        self.last_offset.saturating_sub(self.first_offset).saturating_add(1)
    }
}
