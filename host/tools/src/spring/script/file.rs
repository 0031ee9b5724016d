//! Script files as people write them: some prose, the script with its comments, and then notes.
//!
//! Prose may come first only where a Markdown fence opens the script. `WALK` or `RUN` ends the
//! script, and so does a closing fence.

use std::ops::Range;

use day21_core::spring::{Hull, Line, Mode, Script};

use super::{
    instruction,
    statement::{is_comment, is_fence, pieces, statements},
};
use crate::{
    spring::hulls::HullFile,
    text::{Content, Cure, Failure, Place, Source, Warning},
};

const MAX_ERRORS: usize = 10;

/// A script as it was read.
#[derive(Debug)]
pub struct ScriptFile {
    /// Its lines.
    pub script: Script,
    /// As asked for or stated, or else WALK unless the script reads a sensor that needs RUN.
    pub mode: Mode,
    /// Where the source says `WALK` or `RUN`, if it does.
    pub mode_word: Option<Range<usize>>,
    /// Notes on how the file was read.
    pub warnings: Vec<Warning>,
    /// Where each of the script's lines is in the source.
    pub(super) places: Vec<Place>,
    states_mode: bool,
}

impl ScriptFile {
    /// Reads a script. A `mode` overrides its last line. A failure carries the further errors.
    pub fn read(source: &Source, mode: Option<Mode>) -> Result<Self, Failure> {
        let mut reader = Reader::new(source);
        if let Err(last) = reader.read_all() {
            reader.errors.push(last);
        }
        reader.refuse_run_only_sensors(mode);
        reader.errors.sort_by_key(|error| error.place.as_ref().map(|at| (at.line, at.column)));
        // Without one good instruction the file is something else, and further errors say nothing.
        reader.errors.truncate(if reader.lines.is_empty() { 1 } else { MAX_ERRORS });
        if !reader.errors.is_empty() {
            let failure = reader.errors.remove(0).with_others(reader.errors);
            return Err(source.explain(failure, "a script", &[Content::Script]));
        }
        reader.finish(mode)
    }

    /// Whether the mode might change without this line.
    pub(super) fn mode_rests_on(&self, index: usize) -> bool {
        !self.states_mode && self.script.lines()[index].needs_run()
    }
}

struct Reader<'a> {
    source: &'a Source,
    lines: Vec<(Line, &'a str)>,
    mode: Option<(Mode, &'a str)>,
    /// What ended the script, once something has.
    end: Option<&'static str>,
    errors: Vec<Failure>,
    warnings: Vec<Warning>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source) -> Self {
        let (lines, errors, warnings) = (Vec::new(), Vec::new(), Vec::new());
        Self { source, lines, mode: None, end: None, errors, warnings }
    }

    /// Most errors are gathered. One that is returned leaves the rest of the file unjudged.
    fn read_all(&mut self) -> Result<(), Failure> {
        let lines = self.source.text.lines();
        let opening = lines.clone().enumerate().find(|(_, line)| is_fence(line) || is_code(line));
        let prose = opening.filter(|(_, line)| is_fence(line)).map_or(0, |(index, _)| index);
        let mut follows_instruction = false;
        for line in lines.skip(prose) {
            if is_fence(line) {
                self.end = self.end.or((!self.lines.is_empty()).then_some("the closing fence"));
                continue;
            }
            let is_code = is_code(line);
            for (index, piece) in pieces(line).enumerate() {
                match self.end {
                    None if index > 0 && is_comment(piece) => self.trailing_comment(piece)?,
                    _ if is_comment(piece) => {}
                    None => self.statement(piece)?,
                    Some(end) => self.note(piece, end, is_code, &mut follows_instruction)?,
                }
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'a str) -> Result<(), Failure> {
        let count = self.lines.len() + self.errors.len();
        // A note may follow on the line, but a title such as `Walk script` is no empty script.
        let first_word = statement.split_whitespace().next().filter(|_| !self.lines.is_empty());
        let word = first_word.unwrap_or(statement);
        if let Some(mode) = instruction::mode(word) {
            (self.mode, self.end) = (Some((mode, word)), Some(mode.name()));
            return Ok(());
        }
        let explain = |wrong| instruction::explain(self.source, statement, wrong);
        match instruction::parse(statement).map_err(explain) {
            Ok(_) if self.lines.len() == Script::MAX_LINES => {
                let message = format!("too many lines: the droid's limit is {}", Script::MAX_LINES);
                let failure = Failure::too_large(message).at(self.place(statement));
                return Err(failure.with_cure(Cure::CompileFormula));
            }
            Ok(line) => self.lines.push((line, statement)),
            Err(failure) if count >= Script::MAX_LINES => return Err(failure),
            Err(failure) => self.errors.push(failure),
        }
        Ok(())
    }

    /// Some people put `;` between statements, and taking those for a comment would lose them.
    fn trailing_comment(&self, comment: &str) -> Result<(), Failure> {
        if comment.strip_prefix(';').and_then(|rest| pieces(rest).next()).is_some_and(is_statement)
        {
            let failure = self
                .error(&comment[..1], "`;` is ambiguous: it starts a comment, but code follows");
            return Err(failure.with_help("put `,` between instructions, or `#` before a comment"));
        }
        Ok(())
    }

    /// A note may quote instructions, but must not be a script that was meant to count.
    fn note(
        &mut self,
        note: &str,
        end: &str,
        is_code: bool,
        follows_instruction: &mut bool,
    ) -> Result<(), Failure> {
        let names_a_mode = instruction::mode(note).is_some();
        if names_a_mode && (is_code || *follows_instruction) {
            let failure =
                self.error(note, format!("a second script ends here, after {end} ended the first"));
            return Err(failure.with_help("keep each script in a file of its own"));
        }
        *follows_instruction = instruction::parse(note).is_ok();
        if is_code && self.lines.is_empty() {
            let failure = self.error(note, format!("expected the instructions before {end}"));
            return Err(failure.with_help(format!("{end} is a script's last line")));
        } else if is_code && self.warnings.is_empty() {
            let message =
                format!("this comes after {end}, so it is a note and no part of the script");
            self.warnings.push(Warning::new(message).at(self.place(note)));
        }
        Ok(())
    }

    fn refuse_run_only_sensors(&mut self, asked: Option<Mode>) {
        if asked.or(self.mode.map(|(mode, _)| mode)) != Some(Mode::Walk) {
            return;
        }
        for (line, statement) in self.lines.iter().filter(|(line, _)| line.needs_run()) {
            let word = statement.split_whitespace().nth(1).unwrap_or(statement);
            let message = format!("sensor {} needs RUN; WALK has only A to D", line.source);
            let failure = self.error(word, message);
            self.errors.push(match asked {
                Some(_) => failure.with_cure(Cure::ChooseRunMode),
                None => failure.with_help("end the script with RUN in place of WALK"),
            });
        }
    }

    /// Also catches the wrong files that read as a script of no lines.
    fn finish(mut self, asked: Option<Mode>) -> Result<ScriptFile, Failure> {
        let source = self.source;
        if self.lines.is_empty() && self.mode.is_none() {
            let has_hole = |hull: Hull| hull.as_str().contains('.');
            if HullFile::read(source).is_ok_and(|file| file.hulls().any(has_hole)) {
                return Err(
                    source.error("this is a list of hulls; expected a script, such as `NOT A J`")
                );
            }
            let message =
                format!("{}: there is no script here, so the droid never jumps", source.name);
            self.warnings
                .push(Warning::new(message).with_help("if that is meant, write WALK or RUN"));
        }
        let lines = self.lines.iter().map(|&(line, _)| line);
        let implied = if lines.clone().any(Line::needs_run) { Mode::Run } else { Mode::Walk };
        let stated = asked.or(self.mode.map(|(mode, _)| mode));
        Ok(ScriptFile {
            script: Script::from_lines(lines).map_err(|full| source.error(full.to_string()))?,
            mode: stated.unwrap_or(implied),
            mode_word: self.mode.map(|(_, word)| source.span_of(word)),
            places: self.lines.iter().map(|(_, statement)| self.place(statement)).collect(),
            states_mode: stated.is_some(),
            warnings: self.warnings,
        })
    }

    fn error(&self, part: &str, message: impl Into<String>) -> Failure {
        Failure::bad_input(message).at(self.place(part))
    }

    fn place(&self, part: &str) -> Place {
        self.source.place(self.source.span_of(part))
    }
}

fn is_statement(text: &str) -> bool {
    instruction::mode(text).is_some() || instruction::parse(text).is_ok()
}

/// Whether a line has springscript in it, and nothing else but a comment.
fn is_code(line: &str) -> bool {
    statements(line).next().is_some() && statements(line).all(is_statement)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<ScriptFile, Failure> {
        ScriptFile::read(&Source::new("script", text), None)
    }

    #[test]
    fn every_spelling_is_the_same_script() {
        for text in [
            "# mine\n\n  not a\tJ # a hole\nAnd  d j\n\nrun\n# done",
            "// mine\nNOT A J // it's a hole, or\n-- NOT B J\nAND D J -- lands\n; OR C J\nRUN;",
            "NOT A J ; or a jump\nAND D J;\nRUN for part 2",
            "NOT A J, AND D J, RUN",
            r#"["NOT A J # first", 'AND D J', “RUN”]"#,
            "[\n  'NOT A J', // one\n  'AND D J',\n  'RUN',\n];",
            r#""NOT A J # first\r\nAND D J\nRUN\n""#,
            "\"\"\"\\\nNOT A J\nAND D J\nRUN\n\"\"\"",
            "\"NOT A J\\n\" +\n\"AND D J\\n\" \"RUN\\n\"",
            "Mine, from `NOT A J` on:\n\n```text\nNOT A J\nAND D J\nRUN\n```\nIt falls.",
            "```NOT A J, AND D J, RUN```",
            "NOT A J\nAND D J\nRUN\n\nNOT A J jumps; `AND D J` lands. For part 1 use `WALK`.\n!A & D",
        ] {
            let file = read(text).unwrap_or_else(|failure| panic!("{text}: {}", failure.message));
            let lines: Vec<_> = file.script.lines().iter().map(Line::to_string).collect();
            assert_eq!(
                (lines.join(", "), file.mode),
                ("NOT A J, AND D J".into(), Mode::Run),
                "{text}"
            );
            assert!(file.warnings.is_empty(), "{text}");
            assert!(text[file.mode_word.unwrap()].eq_ignore_ascii_case("run"), "{text}");
        }
    }

    #[test]
    fn a_bare_instruction_after_the_end_is_a_note_with_a_warning() {
        for text in ["NOT A J\nWALK\nAND D J\nOR B J", "```\nNOT A J\n```\nAND D J"] {
            let file = read(text).unwrap();
            assert_eq!((file.script.lines().len(), file.warnings.len()), (1, 1), "{text}");
        }
    }

    #[test]
    fn without_a_last_line_the_sensors_decide_the_mode() {
        for (text, mode) in [("", Mode::Walk), ("OR D J", Mode::Walk), ("OR E J", Mode::Run)] {
            assert_eq!(read(text).unwrap().mode, mode, "{text}");
        }
    }

    #[test]
    fn errors_name_their_place_and_cause() {
        for (text, line, column, cause) in [
            ("NTO A J", 1, 1, "found `NTO`"),
            ("NOT K J", 1, 5, "found `K`"),
            ("\nNOT A B", 2, 7, "expected T or J"),
            ("NOT A\nWALK", 1, 6, "the line ends"),
            ("NOT A,", 1, 6, "found `,`"),
            ("NOT A J J", 1, 9, "the end of the line"),
            ("Walk script\nNOT A J", 1, 1, "found `Walk`"),
            ("NOT A J; AND D J", 1, 8, "ambiguous"),
            ("WALK\nNOT A J", 2, 1, "before WALK"),
            ("NOT A J\nWALK\nNOT E J\nRUN", 4, 1, "second script"),
            ("NOT A J\nWALK\nPart 2: NOT A J, OR E J, RUN", 3, 26, "second script"),
            ("```\nNOT A J\n```\nor\n```\nNOT B J\nWALK\n```", 7, 1, "second script"),
            ("NOT A J\nNOT E J\nWALK", 2, 5, "needs RUN"),
            (&"NOT A J\n".repeat(40), 16, 1, "limit is 15"),
        ] {
            let failure = read(text).unwrap_err();
            let place = failure.place.as_ref().unwrap();
            assert!(failure.message.contains(cause), "{text}: {}", failure.message);
            assert_eq!(
                (place.line, place.column, failure.others.len()),
                (line, column, 0),
                "{text}"
            );
        }
    }

    #[test]
    fn fifteen_lines_fit() {
        assert_eq!(read(&("NOT A J\n".repeat(15) + "WALK")).unwrap().places.len(), 15);
    }

    #[test]
    fn errors_come_together_in_the_order_of_their_lines() {
        let failure = read("OR E J\nNOT A B\nOR F J\nWALK").unwrap_err();
        let all = std::iter::once(&failure).chain(&failure.others);
        let lines: Vec<_> = all.map(|error| error.place.as_ref().unwrap().line).collect();
        assert_eq!(lines, [1, 2, 3]);
        let others = |text: String| read(&text).unwrap_err().others.len();
        assert_eq!(others(format!("NOT A J\n{}", "?\n".repeat(100))), MAX_ERRORS - 1);
        assert_eq!(others("?\n".repeat(100)), 0);
    }
}
