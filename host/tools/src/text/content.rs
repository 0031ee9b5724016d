//! Says what a file is, where it is plainly not what was asked for.
//!
//! Nothing here chooses how a text is read. It only words the refusal of one that could not be.

use day21_core::{
    combat::Boss,
    spring::{Line, Mode},
};
use serde::de::IgnoredAny;

use super::{cure::Cure, failure::Failure, source::Source};

/// How much of a text is looked at.
const OPENING_BYTES: usize = 4096;
const DOWNLOAD_AGAIN: &str = "log in, open your puzzle input, and save it as text";

/// What a text can be known for at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Numbers with commas between them.
    Intcode,
    /// Lines of springscript.
    Script,
    /// Lines of `#` and `.`.
    Hulls,
    /// A boss's three stats.
    Boss,
    /// A JSON object, or a list of them.
    Json,
    /// A program in some other language.
    SourceCode,
    /// A word processor's markup.
    RichText,
    /// A server's error, or a link, in place of the file.
    FailedDownload,
}

impl Content {
    fn of(text: &str) -> Option<Self> {
        let opening = text[..text.floor_char_boundary(OPENING_BYTES)].to_lowercase();
        let lines: Vec<_> = opening.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        let is_comment = |line: &str| line.starts_with(['#', ';']) || line.starts_with("//");
        let statements: Vec<_> = lines.iter().copied().filter(|line| !is_comment(line)).collect();
        let first = statements.first().copied().unwrap_or_default();
        let made_of = |lines: &[&str], marks: &str| {
            lines.iter().flat_map(|line| line.chars()).all(|c| marks.contains(c))
        };
        Some(if made_of(&lines, "#.@") && opening.contains('#') && opening.contains('.') {
            Self::Hulls
        } else if made_of(&statements, "0123456789,-[] ") && first.matches(',').count() > 3 {
            Self::Intcode
        } else if 2 * statements.iter().filter(|it| is_springscript(it)).count() > statements.len()
        {
            Self::Script
        } else if text.parse::<Boss>().is_ok() {
            Self::Boss
        } else if first.starts_with("{\\rtf") {
            Self::RichText
        } else if opening.contains('{') && serde_json::from_str::<IgnoredAny>(text).is_ok() {
            Self::Json
        } else if opening.starts_with("#!/") || opening.contains("#include") || is_code(first) {
            Self::SourceCode
        } else if is_server_error(first) || (lines.len() == 1 && is_link(first)) {
            Self::FailedDownload
        } else {
            return None;
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Intcode => "Intcode",
            Self::Script => "a springscript",
            Self::Hulls => "a list of hulls",
            Self::Boss => "a boss",
            Self::Json => "JSON",
            Self::SourceCode => "source code",
            Self::RichText => "rich text (RTF)",
            Self::FailedDownload => "a failed download or a link",
        }
    }

    fn advise(self, failure: Failure) -> Failure {
        match self {
            Self::Intcode => failure.with_cure(Cure::RunOrSolve),
            Self::Script => failure.with_cure(Cure::TestScript),
            Self::Hulls => failure.with_cure(Cure::Synthesise),
            Self::Boss => failure.with_cure(Cure::FightBoss),
            Self::Json => failure.with_help("save the data alone as plain text, or a table as CSV"),
            Self::SourceCode => failure.with_help("copy the data alone into a file of its own"),
            Self::RichText => failure.with_help("save it as plain text"),
            Self::FailedDownload => failure.with_help(DOWNLOAD_AGAIN),
        }
    }
}

fn is_springscript(line: &str) -> bool {
    Line::from_words(line.split_whitespace().take(3).map(str::as_bytes)).is_ok()
        || Mode::from_word(line.as_bytes()).is_some()
}

/// A declaration, an import, or a list or string that is given a name.
fn is_code(line: &str) -> bool {
    const KEYWORDS: &str =
        "class const def fn from func function let pub public static use val var";
    let keyword = line.split(' ').next().unwrap_or_default();
    let value = line.split_once('=').map(|(_, value)| value.trim_start());
    matches!(keyword, "import" | "package")
        || KEYWORDS.split(' ').any(|it| it == keyword) && line.contains(['=', '(', '{', ';'])
        || value.is_some_and(|value| value.starts_with(['[', '{', '"', '\'']))
}

/// An HTTP status, the site's answer to an early request, or a pointer from Git LFS.
fn is_server_error(line: &str) -> bool {
    let status =
        matches!(line.as_bytes(), [b'4' | b'5', b'0'..=b'9', b'0'..=b'9', b' ' | b':', ..]);
    let openings = ["http/", "not found", "please don't repeatedly", "version https://git-lfs"];
    status && line.contains(char::is_alphabetic) || openings.iter().any(|it| line.starts_with(it))
}

/// An address, or the path that a symbolic link leaves when it is saved as a file.
fn is_link(line: &str) -> bool {
    let ends_in_a_word = line.ends_with(char::is_alphabetic);
    ends_in_a_word && line.contains('/') && line.contains('.') && !line.contains(' ')
}

impl Source {
    /// Refuses an empty file, and the pages that the puzzle's site sends in place of an input.
    pub fn expect_content(&self) -> Result<(), Failure> {
        let text = self.text.trim_start();
        let opening = text[..text.floor_char_boundary(200)].to_lowercase();
        let message = if text.is_empty() {
            return Err(self.error("the file is empty"));
        } else if opening.starts_with('<') && !opening.starts_with("<!--") {
            "this is a web page (HTML), not a puzzle input"
        } else if !opening.starts_with('#') && opening.contains("please log in") {
            "this is the site's request to log in, not a puzzle input"
        } else {
            return Ok(());
        };
        Err(self.error(message).with_help(DOWNLOAD_AGAIN))
    }

    /// Rewords a failure to read this text as `wanted`, such as "a shop", if the text is plainly
    /// something else. The reader knows the `readable` contents, so its own words stand for those.
    pub fn explain(&self, failure: Failure, wanted: &str, readable: &[Content]) -> Failure {
        let Some(content) = Content::of(&self.text).filter(|it| !readable.contains(it)) else {
            return failure;
        };
        let message = format!("this is {}, not {wanted}", content.name());
        content.advise(failure.reworded(message).in_file(&self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::Content::{self, *};

    #[test]
    fn plain_cases_are_named() {
        for (text, content) in [
            ("# day 2\n1,0,0,3,99\n", Intcode),
            ("# jump at a hole\nnot a j\nWALK\n", Script),
            ("#####.###\n###..#\n", Hulls),
            ("Hit Points: 9\nDamage: 2\nArmor: 0\n", Boss),
            ("[{\"name\": \"Axe\"}]", Json),
            ("// day 9\nlet cells = vec![99];", SourceCode),
            ("PROGRAM = [1, 0, 0, 3, 99]", SourceCode),
            ("import sys\n", SourceCode),
            ("{\\rtf1\\ansi 1,2,3}", RichText),
            ("502 Bad Gateway\n", FailedDownload),
            ("404: Not Found", FailedDownload),
            ("../inputs/day21.txt", FailedDownload),
            ("https://example.org/2019/day/21/input\n", FailedDownload),
        ] {
            assert_eq!(Content::of(text), Some(content), "{text}");
        }
    }

    #[test]
    fn a_typo_in_an_ordinary_input_is_not_another_kind_of_file() {
        for text in
            ["1,2,x", "404 5 6", "109/8/x", "# only a note", "use at will\n", "J = A & ", ""]
        {
            assert_eq!(Content::of(text), None, "{text}");
        }
    }
}
