//! Intcode text that a mail or a terminal has wrapped.

use day21_core::{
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
    for (separator, line_end) in
        [(",", "\n"), (", ", "\r\n"), (",", "\r "), (",", " \n\n"), (" ", "\n")]
    {
        let (text, whole) = (droid(separator), cells(&droid(",")));
        let fixed = (20..140).chain([998, text.len() - 1]).map(|width| vec![width]);
        // Wrapped twice, and in a proportional font.
        for widths in fixed.chain([vec![72, 8], vec![91, 95, 88, 93]]) {
            let wrapped = wrap(&text, &widths, line_end);
            for text in [format!("# mine\n{wrapped}"), format!("\u{FEFF}{wrapped} # mine")] {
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
        format!("{row},\n{row},\n99").replace(',', " "),
        "  109      1    204     -1   1001    100      1    100\n".repeat(3),
    ] {
        assert!(cells(&text).is_ok(), "{text}");
    }
}
