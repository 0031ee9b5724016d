//! Hulls files: one hull a line, perhaps with a note after it, or as a droid draws them.

use std::ops::Range;

use day21_core::spring::{Hull, HullError};

use crate::text::{Content, Failure, Place, Source, Warning, words::counted};

/// All that a droid prints beside its pictures.
const DROID_SAYS: [&str; 4] =
    ["Input instructions:", "Walking...", "Running...", "Didn't make it across:"];
/// Beside white space, these end a hull and start its note.
const NOTE_MARKS: [char; 5] = [',', ';', ':', '(', '<'];
/// Up to this many `#` before some words are a comment or a heading, not a hull with a note.
const LONGEST_COMMENT_MARK: usize = 3;

/// The hulls of a file. There is at least one.
#[derive(Debug)]
pub struct HullFile {
    /// The file, with the cell under the droid in place of each hull's `@`.
    source: Source,
    spans: Vec<Range<usize>>,
    /// A note on any lines that were skipped.
    pub warnings: Vec<Warning>,
}

impl HullFile {
    /// Reads a file. The frames of one animation count as one hull.
    pub fn read(source: &Source) -> Result<Self, Failure> {
        Self::parse(source)
            .map_err(|failure| source.explain(failure, "a list of hulls", &[Content::Hulls]))
    }

    fn parse(source: &Source) -> Result<Self, Failure> {
        let mut file =
            Self { source: source.try_clone()?, spans: Vec::new(), warnings: Vec::new() };
        let (mut air, mut in_animation) = (None, false);
        let (mut first_caption, mut captions) = (None, 0_u64);
        let lines = source.text.lines().map(str::trim);
        for line in lines.filter(|line| !line.is_empty() && !DROID_SAYS.contains(line)) {
            let (row, note) = line.split_at(line.find(ends_a_word).unwrap_or(line.len()));
            if is_cells(row) && row.contains('.') && !row.contains('#') {
                air.get_or_insert(row);
            } else if is_caption(line, row, note) {
                first_caption.get_or_insert(line);
                captions += 1;
            } else {
                let is_frame = air.take_if(|air| air.len() == row.len()).is_some();
                let span = file.read_row(source, air.unwrap_or(row), note)?;
                let cells = |span: &Range<usize>| &file.source.text[span.clone()];
                if !(is_frame && in_animation && file.spans.last().map(cells) == Some(cells(&span)))
                {
                    file.spans
                        .try_reserve(1)
                        .map_err(|it| Failure::from(it).in_file(file.name()))?;
                    file.spans.push(span);
                }
                in_animation = is_frame;
            }
        }
        air.map(|air| file.read_row(source, air, "")).transpose()?;
        let first_caption = first_caption.map(|line| source.place(source.span_of(line)));
        if file.spans.is_empty() {
            let found =
                if source.text.trim().is_empty() { "the file is empty" } else { "found no hull" };
            let message = format!("{found}; expected one hull a line, such as `###.#`");
            return Err(match first_caption {
                Some(place) => Failure::bad_input(message).at(place),
                None => source.error(message),
            });
        }
        if captions > 0 {
            let message =
                format!("skipped {} with no hull, starting here", counted(captions, "line"));
            file.warnings.push(Warning::new(message).at(first_caption));
        }
        Ok(file)
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The hulls, in the file's order.
    pub fn hulls(&self) -> impl Iterator<Item = Hull<'_>> {
        self.spans.iter().filter_map(|span| Hull::new(&self.source.text[span.clone()]).ok())
    }

    /// The same, gathered.
    pub fn list(&self) -> Result<Vec<Hull<'_>>, Failure> {
        let mut hulls = Vec::new();
        hulls.try_reserve_exact(self.spans.len())?;
        hulls.extend(self.hulls());
        Ok(hulls)
    }

    /// Where some cells of one of the [`hulls`](Self::hulls) are.
    pub fn place(&self, cells: &str) -> Place {
        self.source.place(self.source.span_of(cells))
    }

    /// Some of the [`hulls`](Self::hulls) in the file's order, each with its line number.
    pub(super) fn with_lines(&self, mut hulls: Vec<Hull>) -> Vec<(String, Option<usize>)> {
        let start = |hull: &Hull| self.source.span_of(hull.as_str()).start;
        hulls.sort_by_key(start);
        let (mut line, mut counted_to) = (1, 0);
        let numbered = hulls.iter().map(|hull| {
            line += self.source.text[counted_to..start(hull)].matches('\n').count();
            counted_to = start(hull);
            (hull.to_string(), Some(line))
        });
        numbered.collect()
    }

    /// Checks that a row is a hull, once any `@` is replaced by its cell, and gives its span.
    fn read_row(
        &mut self,
        source: &Source,
        row: &str,
        note: &str,
    ) -> Result<Range<usize>, Failure> {
        let span = source.span_of(row);
        if let Some(cell) = row.find('@') {
            // A droid is drawn in the hull when it is in a hole, but it starts on ground.
            let under = if cell == 0 && row.contains('#') { "#" } else { "." };
            self.source.text.replace_range(span.start + cell..=span.start + cell, under);
        }
        if let Err(error) = Hull::new(&self.source.text[span.clone()]) {
            let at = span.start + if let HullError::NotACell { cell } = error { cell } else { 0 };
            return Err(source.error_at(at..at + 1, error.to_string()));
        }
        match more_cells(note) {
            Some(cells) => Err(source
                .error_at(source.span_of(cells), "expected a note after the hull, found more cells")
                .with_help("write one hull a line, with no spaces in it")),
            None => Ok(span),
        }
    }
}

fn ends_a_word(c: char) -> bool {
    c.is_whitespace() || NOTE_MARKS.contains(&c)
}

fn is_cells(word: &str) -> bool {
    word.bytes().all(|cell| matches!(cell, b'#' | b'.' | b'@'))
}

/// A line with no cell in it but a sentence's full stop, or a comment.
fn is_caption(line: &str, row: &str, note: &str) -> bool {
    let is_mark = (1..=LONGEST_COMMENT_MARK).contains(&row.len()) && !row.contains(|c| c != '#');
    let is_comment = is_mark && note.contains(char::is_alphabetic) && more_cells(note).is_none();
    is_comment || !line.trim_end_matches('.').contains(['#', '.'])
}

/// The first word of a note, if that could be a second hull or the rest of the first.
fn more_cells(note: &str) -> Option<&str> {
    let mut words = note.split(ends_a_word).filter(|word| !word.is_empty());
    let first = words.next().filter(|word| is_cells(word))?;
    let starts_a_comment = first == "#" && words.next().is_some_and(|word| !is_cells(word));
    (!starts_a_comment).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<HullFile, Failure> {
        HullFile::read(&Source::new("hulls", text))
    }

    #[test]
    fn notes_pictures_and_captions_leave_the_hulls_alone() {
        let frames = "....\n@...\n##.#\n\n....\n....\n##@#\n\n";
        let output =
            format!("Input instructions:\n\nWalking...\n\nDidn't make it across:\n{frames}");
        for (text, hulls, notes) in [
            ("##.#\n##.#\n#", "##.# ##.# #", 0),
            ("##.#  jump early. #1\n#..#\t# wide\n###.,(line 2)\n#.<- x", "##.# #..# ###. #.", 0),
            ("##@#.\n@#.#", "##.#. ##.#", 0),
            (&output, "##.#", 0),
            (&format!("##.#\n{frames}{}", frames.replace("##", "#.")), "##.# ##.# #..#", 0),
            ("Part one.\n  ABCD\n##.#\n  ^\n   @\n# mine\n## Part 2\n#### flat", "##.# ####", 1),
        ] {
            let file = read(text).unwrap();
            let found: Vec<_> = file.hulls().map(Hull::as_str).collect();
            assert_eq!((found.join(" "), file.warnings.len()), (hulls.into(), notes), "{text}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, place, cause) in [
            ("##o#", "1:3", "expected `#` for ground"),
            ("hull 1: ##.#", "1:1", "expected `#` for ground"),
            ("XX.X\n##.#", "1:1", "expected `#` for ground"),
            ("#@#@#", "1:4", "expected `#` for ground"),
            ("##.# #..#", "1:6", "more cells"),
            ("##.#,#..#", "1:6", "more cells"),
            ("# # . # two", "1:3", "more cells"),
            ("##.#\n....", "2:1", "expected `#` first"),
            ("..\n##.#", "1:1", "expected `#` first"),
            (".#.#", "1:1", "expected `#` first"),
            ("\nmy hulls", "2:1", "no hull"),
            ("\nNOT A J\nWALK", "2:1", "this is a springscript"),
        ] {
            let failure = read(text).unwrap_err();
            assert!(failure.message.contains(cause), "{text}: {}", failure.message);
            assert_eq!(
                failure.place.as_ref().unwrap().to_string(),
                format!("hulls:{place}"),
                "{text}"
            );
        }
    }
}
