//! Shops laid out as the puzzle's is: a heading for each slot, and a line for each item.

use super::{Builder, Cell};
use crate::{failure::Failure, input::Source};

pub fn has_heading(source: &Source) -> bool {
    source.lines().any(|(_, line)| heading(source, line).is_some())
}

/// Whatever comes before the first heading is taken for an introduction.
pub fn read(builder: &mut Builder) -> Result<(), Failure> {
    let (source, mut table) = (builder.source, None);
    for line in source.text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with("# ") {
            continue;
        }
        if let Some((name, order)) = heading(source, line) {
            table = Some((builder.aisle(&name)?, order));
        } else if let Some((aisle, order)) = table {
            // In `Damage +1  25  1`, a number is missing: the `+1` belongs to the name.
            let row = split(source, line).filter(|(_, [first, ..])| !first.text.starts_with('+'));
            let Some((name, numbers)) = row else {
                let message = "expected an item's name and three numbers: cost, damage and armor";
                return Err(source.error_at(source.span_of(line), message));
            };
            builder.add(aisle, &name, &order.map(|column| numbers[column].clone()))?;
        }
    }
    Ok(())
}

/// The slot that a heading names, and which of its columns are cost, damage and armor.
fn heading<'a>(source: &Source, line: &'a str) -> Option<(Cell<'a>, [usize; 3])> {
    let (name, words) = split(source, line)?;
    let column = |names: &[&str]| {
        words.iter().position(|word| names.iter().any(|name| word.text.eq_ignore_ascii_case(name)))
    };
    let order = [column(&["cost"])?, column(&["damage"])?, column(&["armor", "armour"])?];
    Some((Cell { text: name.text.strip_suffix(':')?.trim_end(), ..name }, order))
}

/// The last three words of a line, and what comes before them.
fn split<'a>(source: &Source, line: &'a str) -> Option<(Cell<'a>, [Cell<'a>; 3])> {
    let cell = |text| Cell { text, span: source.span_of(text) };
    let mut rest = line.trim();
    let mut last_word = || {
        let (before, word) = rest.rsplit_once(char::is_whitespace)?;
        rest = before.trim_end();
        Some(cell(word))
    };
    let (third, second, first) = (last_word()?, last_word()?, last_word()?);
    Some((cell(rest), [first, second, third]))
}
