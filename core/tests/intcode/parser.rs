//! Intcode text.

use day21_core::intcode::{self, ParseError, ParseErrorKind, Parser};
use fastrand::Rng;

fn parse(text: &str) -> Result<Vec<i64>, ParseError> {
    let cells: Vec<_> = intcode::parse(text).collect();
    assert!(cells.iter().rev().skip(1).all(Result::is_ok), "nothing follows an error");
    cells.into_iter().collect()
}

fn resume(mut parser: Parser, mut cells: Vec<i64>, text: &[u8]) -> Result<Vec<i64>, ParseError> {
    for &byte in text {
        cells.extend(parser.push(byte)?);
    }
    cells.extend(parser.finish()?);
    Ok(cells)
}

#[test]
fn reads_every_accepted_form() {
    for text in [
        "1,-2,30",
        "1,-2,30,\n",
        "\u{FEFF}1,-2,30",
        "\u{FEFF}[1,-2,30]",
        "\u{FEFF}# é\n1,-2,30",
        " [ 1 , -2 , +30 ] # done",
        "[1,-2,30,]",
        "1 -2\t30",
        "1,\r\n-2\r30\n\n",
        "# one, two\r01# and\n-2,#\n30#",
    ] {
        assert_eq!(parse(text), Ok(vec![1, -2, 30]), "{text:?}");
    }
}

#[test]
fn refuses_the_rest_at_the_right_byte() {
    use ParseErrorKind as Kind;
    for (text, kind, offset) in [
        ("# 1", Kind::Empty, 3),
        ("[ ]", Kind::Empty, 2),
        ("1, ,2", Kind::MissingNumber, 3),
        (",1", Kind::MissingNumber, 0),
        ("1,- 2", Kind::LoneSign, 2),
        ("1,-", Kind::LoneSign, 2),
        ("1,9223372036854775808", Kind::TooLarge, 2),
        ("1,-9223372036854775809", Kind::TooLarge, 2),
        ("1-2", Kind::UnexpectedCharacter, 1),
        ("1.5", Kind::UnexpectedCharacter, 1),
        ("\u{FEFF}", Kind::Empty, 3),
        ("\u{FEFF}\u{FEFF}1", Kind::UnexpectedCharacter, 3),
        ("1,\u{FEFF}2", Kind::UnexpectedCharacter, 2),
        ("\u{FEFE}1", Kind::UnexpectedCharacter, 0),
        ("1]", Kind::UnexpectedCharacter, 1),
        ("1,[2]", Kind::UnexpectedCharacter, 2),
        (" [1,2", Kind::UnclosedBracket, 1),
        ("[1] 2", Kind::AfterBracket, 4),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, offset), "{text:?}");
        assert!(error.to_string().contains("expected"));
    }
}

#[test]
fn part_of_a_byte_order_mark_is_refused() {
    for text in [&b"\xEF"[..], b"\xEF\xBB", b"\xEF1", b"\xEF\xBB 1", b"\xBB\xBF1"] {
        let error = resume(Parser::new(), Vec::new(), text).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ParseErrorKind::UnexpectedCharacter, 0));
    }
}

#[test]
fn any_cells_survive_any_separators_and_any_split() {
    let mut rng = Rng::with_seed(21);
    for _ in 0..500 {
        let mut cells: Vec<i64> = (0..8).map(|_| rng.i64(..) >> rng.u8(..64)).collect();
        cells.extend([i64::MIN, i64::MAX]);
        let separators = [",", ", ", "\n", " ,\r\n", " # 5\n"];
        let pieces = cells.iter().map(|cell| cell.to_string() + rng.choice(separators).unwrap());
        let text = pieces.collect::<String>();
        let (head, tail) = text.as_bytes().split_at(rng.usize(..text.len()));
        let mut parser = Parser::new();
        let first = head.iter().filter_map(|&byte| parser.push(byte).unwrap()).collect();
        assert_eq!(resume(parser.clone(), first, tail), Ok(cells));
    }
}

#[test]
fn a_whole_text_reads_as_its_bytes_do_one_at_a_time() {
    let mut rng = Rng::with_seed(21);
    let nines = "999999999";
    let pieces =
        ["1,", "-20,", "7", nines, nines, ",", ",", "-", "+", " ", "\n", "#", "[", "]", ":"];
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..8)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert_eq!(parse(&text), resume(Parser::new(), Vec::new(), text.as_bytes()), "{text:?}");
    }
}
