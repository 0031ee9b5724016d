//! Which data is text.

use std::{collections::BTreeMap, ops::Range};

/// Shorter runs of characters turn up in any table of numbers.
const SHORTEST: usize = 4;
/// The same for a run with neither a length before it nor a 0 after it.
const SHORTEST_UNMARKED: usize = 8;

/// Each string's characters, by the address where it starts: at its length, if that comes first.
pub type Strings = BTreeMap<usize, Range<usize>>;

pub fn is_text(cell: i64) -> bool {
    matches!(cell, 10 | 32..=126)
}

pub fn find(program: &[i64], is_data: impl Fn(usize) -> bool) -> Strings {
    let (mut strings, mut start) = (BTreeMap::new(), 0);
    while start < program.len() {
        let length =
            (start..program.len()).take_while(|&at| is_data(at) && is_text(program[at])).count();
        let end = start + length;
        if reads_as_words(&program[start..end]) {
            // A short length is no character, and lies just before the run. A long one starts it.
            let before = start.checked_sub(1).filter(|&at| is_data(at));
            let counted =
                before.into_iter().chain([start]).find_map(|at| counted(program, at, end));
            let is_ended = program.get(end).is_none_or(|&next| next == 0 || !is_data(end));
            match counted {
                Some(counted) => strings.extend(counted),
                None if is_ended || length >= SHORTEST_UNMARKED => {
                    strings.insert(start, start..end);
                }
                None => {}
            }
        }
        start = end + 1;
    }
    strings
}

fn reads_as_words(cells: &[i64]) -> bool {
    let is_wordy = |cell: u8| cell.is_ascii_alphabetic() || cell.is_ascii_whitespace();
    let wordy = cells.iter().filter(|&&cell| u8::try_from(cell).is_ok_and(is_wordy)).count();
    cells.len() >= SHORTEST && wordy * 4 >= cells.len() * 3
}

/// The strings from `at` to `end`, if each starts with its length and they fill that exactly.
fn counted(program: &[i64], mut at: usize, end: usize) -> Option<Vec<(usize, Range<usize>)>> {
    let mut strings = Vec::new();
    while at < end {
        let length = usize::try_from(program[at]).ok().filter(|&n| 0 < n && n < end - at)?;
        strings.push((at, at + 1..at + 1 + length));
        at += 1 + length;
    }
    Some(strings)
}

/// Characters as the values of a `db`. A line end stays 10, which xzintbit reads too.
pub fn spell(cells: &[i64]) -> String {
    let pieces = cells.chunk_by(|&a, &b| a != 10 && b != 10).map(|piece| {
        let text: String = piece.iter().flat_map(|&it| u8::try_from(it)).map(char::from).collect();
        match text.as_str() {
            "\n" => "10".into(),
            _ => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        }
    });
    pieces.collect::<Vec<String>>().join(", ")
}
