//! What can be told of a line by itself, whatever table it is in.

use super::{column::Field, number};

/// The upright lines of a Markdown table or a box.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];
const COMMENT_MARKS: [&str; 9] = ["# ", "## ", "### ", "#### ", "//", "-- ", "; ", ";;", "% "];
/// With no space after it, each of these may start a comment or a value, such as the id `#2`.
const BARE_MARKS: [&str; 4] = ["#", "--", ";", "%"];

/// The line without its indent, and the marks of a quotation or a list.
pub fn without_margin(line: &str) -> &str {
    let line = line.trim_start_matches(' ');
    let unmarked = ["> ", "* ", "- "].iter().find_map(|mark| line.strip_prefix(mark));
    unmarked.unwrap_or(line).trim_start_matches(' ')
}

/// Whether a line is blank, ruled, or a Markdown fence.
pub fn is_decoration(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) || line.starts_with("```") || line.starts_with("~~~")
}

/// The text of a line that is a comment.
pub fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = COMMENT_MARKS.iter().find(|&mark| line.starts_with(mark))?;
    Some(line.trim_start_matches(|c| mark.contains(c)))
}

/// Whether a line opens a comment of several lines or closes one, if it does either.
pub fn opens_comment(line: &str) -> Option<bool> {
    let (line, closes) = (line.trim_start(), line.contains("*/") || line.contains("-->"));
    (closes || line.starts_with("/*") || line.starts_with("<!--")).then_some(!closes)
}

/// The mark that this text starts with, if that may or may not make it a comment.
pub fn bare_mark(text: &str) -> Option<&'static str> {
    BARE_MARKS.into_iter().find(|mark| text.starts_with(mark))
}

/// The line up to a comment at its end.
pub fn before_comment(line: &str) -> &str {
    let start = [" # ", " //", "\t#", "\t//"].iter().filter_map(|mark| line.find(mark)).min();
    &line[..start.unwrap_or(line.len())]
}

pub fn is_sentence(line: &str) -> bool {
    line.trim_end_matches([',', ';', '\t', ' ']).ends_with(['.', '!', '?', ':'])
}

pub fn has_digit(line: &str) -> bool {
    line.bytes().any(|byte| byte.is_ascii_digit())
}

/// The words of a short line that heads a section, such as `## Weapons`, `[Boss]` or `Rings:`.
pub fn label(line: &str) -> Option<&str> {
    let label = line.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
    (label.split_whitespace().nth(3).is_none() && !line.ends_with('.')).then_some(label)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && number::parse(word) != Err(number::Fault::NotANumber)
}

/// Whether a line has `count` numbers in a row at its end, or three anywhere.
pub fn has_numbers(line: &str, count: usize) -> bool {
    let mut run = 0;
    let has_three = words(line).any(|word| {
        run = if is_number(word) { run + 1 } else { 0 };
        run == 3
    });
    has_three || run >= count && !is_sentence(line)
}

/// The fields that a line's words name.
pub fn fields_named(line: &str) -> impl Iterator<Item = Field> {
    let words = line.split(|c: char| !c.is_alphabetic());
    words.filter_map(|it| Field::named(if it.eq_ignore_ascii_case("hit") { "hp" } else { it }))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c) || BARS.contains(&c);
    line.split(is_gap).filter(|word| !word.is_empty())
}
