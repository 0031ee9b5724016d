//! Reading a boss.

use day21_core::combat::{Boss, ParseErrorKind, Parser, Stat};

fn parse(text: &str) -> Result<Boss, (ParseErrorKind, usize)> {
    let mut parser = Parser::new();
    let pushed = text.bytes().try_for_each(|byte| parser.push(byte));
    pushed.and_then(|()| parser.finish()).map_err(|error| {
        assert_ne!(error.to_string(), "");
        (error.kind(), error.offset())
    })
}

#[test]
fn any_order_case_and_spacing_is_read() {
    for text in [
        "Hit Points: 30\nDamage: 11\nArmor: 3\n",
        "\r\n  armour : 3 \t\r\rDAMAGE=011\rhp:30",
        "# level 4\nHit_Points 30 # was 25: too easy\ndamage 11#\nArmor:3",
        "hit-points: 30\nDamage: 11\nArmor: 3 ",
    ] {
        assert_eq!(parse(text), Ok(Boss { hit_points: 30, damage: 11, armor: 3 }), "{text:?}");
    }
    let extremes = Boss { hit_points: u32::MAX, damage: 0, armor: 0 };
    assert_eq!(parse("HP: 4294967295\nDamage: 0\nArmor: 0"), Ok(extremes));
}

#[test]
fn each_fault_has_its_kind_and_offset() {
    use ParseErrorKind::*;
    for (text, kind, offset) in [
        ("", Missing(Stat::HitPoints), 0),
        ("hp: 1\narmor: 1\n", Missing(Stat::Damage), 15),
        ("hp: 1\ndamage: 1", Missing(Stat::Armor), 15),
        ("hp: 1\n Hit Points: 1", Doubled(Stat::HitPoints), 7),
        ("hp: 1\nmana: 5", UnknownName, 6),
        ("a very long name that ends in damage: 5", UnknownName, 0),
        ("12", UnknownName, 0),
        ("hp: -5", NotANumber(Stat::HitPoints), 4),
        ("hp -5", NotANumber(Stat::HitPoints), 3),
        ("armor: 1.5", NotANumber(Stat::Armor), 7),
        ("damage:\n5", NotANumber(Stat::Damage), 7),
        ("damage", NotANumber(Stat::Damage), 6),
        ("damage: 4294967296", TooLarge(Stat::Damage), 8),
        ("damage: 1 000", AfterNumber, 10),
    ] {
        assert_eq!(parse(text), Err((kind, offset)), "{text:?}");
    }
}
