//! Finds where a mail or a terminal may have broken a number in two.
//!
//! A line break separates numbers, so `1,2\n3,4` is four cells. But where lines were cut at a fixed
//! width it may as well be `1,23,4`, and nothing in the text says which.

/// Lines of one length this wide are no coincidence. Narrower ones need a break at a comma too,
/// since people write a comma at every line's end or at none.
const LEAST_USUAL_WIDTH: usize = 40;
const CELLS_IN_LONGEST_INSTRUCTION: usize = 4;

/// The first line that may end inside a number, if the text looks wrapped.
pub fn line_cut_in_a_number(text: &str) -> Option<&str> {
    let lines = || text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    let breaks = || lines().zip(lines().skip(1));
    // The last line is merely what was left over.
    let width = breaks().map(|(line, _)| line.len()).max()?;
    // Trimming may have taken the space that follows a comma.
    let is_full = |line: &str| line.len() + 1 >= width && is_unbroken_list(line);
    let full_lines = breaks().filter(|(line, _)| is_full(line)).count();
    let has_fixed_width =
        2 * full_lines > breaks().count() && lines().all(|line| line.len() <= width + 1);
    let breaks_at_a_comma =
        |(line, next): (&str, &str)| line.ends_with(',') || next.starts_with(',');
    if !has_fixed_width || width < LEAST_USUAL_WIDTH && !breaks().any(breaks_at_a_comma) {
        return None;
    }
    let is_in_a_number = |(line, next): &(&str, &str)| {
        line.ends_with(|c: char| c.is_ascii_digit() || c == '-')
            && next.starts_with(|c: char| c.is_ascii_digit())
            && is_unbroken_list(line)
    };
    breaks().find(is_in_a_number).map(|(line, _)| line)
}

/// More than one instruction, with no comment, and no padding to line up columns.
fn is_unbroken_list(line: &str) -> bool {
    let mut cells = line.split([',', ' ']).filter(|cell| !cell.is_empty());
    cells.nth(CELLS_IN_LONGEST_INSTRUCTION).is_some()
        && !line.contains(['#', '\t'])
        && !line.contains("  ")
}

#[cfg(test)]
mod tests {
    use day21_core::{intcode, spring::BUILT_IN_DROID};

    use super::*;

    #[test]
    fn wrapping_never_changes_a_program_unnoticed() {
        let cells: Vec<i64> = BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect();
        let numbers: Vec<_> = cells.iter().map(i64::to_string).collect();
        for (separator, line_end) in [(",", "\n"), (", ", "\n"), (",", "\n "), (",", " \n\n")] {
            let text = numbers.join(separator);
            for width in (30..200).chain([998, text.len() - 1]) {
                let lines = text.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap());
                let wrapped = format!("# mine\n{}", lines.collect::<Vec<_>>().join(line_end));
                let read: Result<Vec<_>, _> = intcode::parse(&wrapped).collect();
                let is_noticed = line_cut_in_a_number(&wrapped).is_some();
                assert!(is_noticed || read.as_ref() == Ok(&cells), "{width} {separator:?}");
            }
        }
    }

    #[test]
    fn layouts_that_people_write_are_not_wrapped() {
        let row = "1101,100,200,300,1101,100,200,301,1101,100,200,302";
        for text in [
            "1101,1,1,20\n1101,2,2,21\n99".into(),
            "1101,100000000000000000,100000000000000000,20\n".repeat(3),
            "3,9,8,9,10,9,4,9\n99,-1,8".into(),
            "104,1,104,2,104,3\n104,4,104,5,104,6\n99".into(),
            format!("{row},\n{row},\n99"),
            format!("{row} # sum 1\n{row} # sum 2\n99"),
            format!("104,1\n{row}\n104,2\n99"),
            "  109      1    204     -1   1001    100      1    100\n".repeat(3),
        ] {
            assert_eq!(line_cut_in_a_number(&text), None, "{text}");
        }
    }
}
