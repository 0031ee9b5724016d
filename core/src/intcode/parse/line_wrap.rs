//! Finds where a mail or a terminal may have broken a number in two.
//!
//! A line break separates numbers, so `1,2\n3,4` is four cells. But where lines were wrapped it may
//! as well be `1,23,4`, and nothing in the text says which. Call a line a list if it has more cells
//! than any instruction, and no comment or padding. A list that breaks between two digits is in
//! doubt if the text shows two of these signs:
//!
//! - its lines are long;
//! - most are of one width;
//! - another list breaks at a comma, whereas people write a comma at every line's end or at none.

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
    /// How many are lists of that width.
    full_lines: usize,
    breaks_at_a_comma: bool,
    first_break_in_digits: Option<usize>,
}

/// A line, less any comment and the white space at its ends.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    first_offset: usize,
    last_offset: usize,
    last_byte: u8,
    cells: u8,
    /// Whether it has a comment, or padding to line up columns.
    is_laid_out: bool,
    has_ended: bool,
}

impl LineWrap {
    /// The [`split`](Self::split) of a whole text, whose line breaks all lie in its `rest`.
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
        }
        self.offset = self.offset.saturating_add(1);
    }

    /// The offset of the last byte before the first break in doubt, for a text that ends here.
    pub fn split(&self) -> Option<usize> {
        let is_long = self.widest >= LEAST_LONG_WIDTH;
        let is_of_one_width = self.full_lines > self.lines / 2
            && self.line.is_some_and(|last| last.width().saturating_sub(1) <= self.widest);
        let signs =
            u8::from(is_long) + u8::from(is_of_one_width) + u8::from(self.breaks_at_a_comma);
        self.first_break_in_digits.filter(|_| signs >= 2)
    }

    fn count_break(&mut self, line: &Line, next_byte: u8) {
        let is_list = line.cells > CELLS_IN_LONGEST_INSTRUCTION && !line.is_laid_out;
        if is_list {
            self.breaks_at_a_comma |= line.last_byte == b',' || next_byte == b',';
            if matches!((line.last_byte, next_byte), (b'0'..=b'9' | b'-', b'0'..=b'9')) {
                self.first_break_in_digits.get_or_insert(line.last_offset);
            }
        }
        // Trimming may have taken the space that follows a comma, so widths may differ by one.
        if line.width().saturating_sub(1) > self.widest {
            self.full_lines = 0;
        }
        self.widest = self.widest.max(line.width());
        let is_full = is_list && line.width() >= self.widest.saturating_sub(1);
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
        self.is_laid_out |= spaces > 1;
        (self.last_offset, self.last_byte) = (offset, byte);
    }

    fn width(&self) -> usize {
        self.last_offset.saturating_sub(self.first_offset).saturating_add(1)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        intcode::{
            ParseErrorKind::{self, LoneSign, UnexpectedCharacter, Wrapped},
            Vm, parse,
        },
        spring::{self, BUILT_IN_DROID},
    };

    fn cells(text: &str) -> Result<Vec<i64>, (ParseErrorKind, usize)> {
        parse(text).collect::<Result<_, _>>().map_err(|error| (error.kind(), error.offset()))
    }

    fn droid(separator: &str) -> String {
        BUILT_IN_DROID.iter().map(i32::to_string).collect::<Vec<_>>().join(separator)
    }

    /// Cuts lines of each of these widths in turn.
    fn wrap(mut text: &str, widths: &[usize], line_end: &str) -> String {
        let lines = widths.iter().cycle().map_while(|&width| {
            let line;
            (line, text) = text.split_at(width.min(text.len()));
            Some(line).filter(|line| !line.is_empty())
        });
        lines.collect::<Vec<_>>().join(line_end)
    }

    #[test]
    fn wrapping_never_changes_a_program_unnoticed() {
        for (separator, line_end) in [(",", "\n"), (", ", "\r\n"), (",", "\r "), (",", " \n\n")] {
            let (text, whole) = (droid(separator), cells(&droid(",")));
            let fixed = (20..140).chain([998, text.len() - 1]).map(|width| vec![width]);
            // Wrapped twice, and in a proportional font.
            for widths in fixed.chain([vec![72, 8], vec![91, 95, 88, 93]]) {
                let wrapped = wrap(&text, &widths, line_end);
                for text in [format!("# mine\n{wrapped}"), format!("\u{FEFF}[{wrapped}] # mine")] {
                    let read = cells(&text);
                    let is_refused = matches!(read, Err((Wrapped | LoneSign, _)));
                    assert!(is_refused || read == whole, "{widths:?} {separator:?}");
                }
            }
        }
    }

    #[test]
    fn whatever_reads_a_text_refuses_it_at_the_break() {
        let text = "104,1000,104,1001,104,1002,104,1003,104,52\n34,99";
        assert_eq!(cells(text), Err((Wrapped, 41)));
        assert_eq!(cells(&text.replace(",52", ",-")), Err((Wrapped, 40)));
        assert_eq!(cells(&text.replace("1001", "1x01")), Err((UnexpectedCharacter, 14)));
        assert!(text.parse::<Vm<16>>().is_err_and(|error| error.to_string().contains("wrapped")));
        let unsolved = spring::solve(&wrap(&droid(","), &[80], "\n")).unwrap_err();
        assert!(unsolved.to_string().contains("wrapped"), "{unsolved}");
    }

    #[test]
    fn layouts_that_people_write_are_not_wrapped() {
        let row = "1101,100,200,300,1101,100,200,301,1101,100,200,302";
        for text in [
            "1101,1,1,20\n1101,2,2,21,\n99".into(),
            "1101,100000000000000000,100000000000000000,20\n".repeat(3),
            "3,9,8,9,10,9,4,9\n99,-1,8".into(),
            "104,1,104,2,104,3\n104,4,104,5,104,6\n99".into(),
            "104,1,104,2,104,3,\n104,4,104,5,104,6,104,7\n99".into(),
            format!("{row},\n{row},\n99"),
            format!("{row} # sum 1\n{row} # sum 2\n99"),
            format!("104,1,\n{row}\n104,2\n99"),
            format!("{row}\n{row}\n99").replace(',', "\t"),
            "  109      1    204     -1   1001    100      1    100\n".repeat(3),
        ] {
            assert!(cells(&text).is_ok(), "{text}");
        }
    }
}
