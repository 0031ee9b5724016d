//! Reading a boss.

use day21_core::combat::{Boss, ParseErrorKind, Stat};

fn parse(text: &str) -> Result<Boss, (ParseErrorKind, usize)> {
    text.parse::<Boss>().map_err(|error| {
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
        "\u{FEFF}Hit Points: 30\nDamage: 11\nArmor: 3",
        "30/11/3",
        "\u{FEFF} 30 / 11 / 3 # level 4\n",
        r#"{"name": "Rat #2, \"hp\": 9 \\", "health": 30, "sprite_id": "r1", "atk": 11, "def": 3}"#,
        "{'hp': 30, 'damage': 11, 'armor': 3, 'name': '2 rats', 'tint': '#f00', 'lair': ''}",
        "Name: Rat 2, HP: 30\n- Damage: 11\n- Armor: 3",
        &Boss { hit_points: 30, damage: 11, armor: 3 }.to_string(),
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
        ("12\ndamage 1\narmor 1", NoSlash, 2),
        ("hp: 1\n12", UnknownName, 6),
        (r#"{"hp": "9", "player_hp": "50"}"#, UnknownName, 13),
        ("1,2,3", NoSlash, 1),
        ("1/2 3", NoSlash, 4),
        ("1/2/3/4", AfterNumber, 6),
        ("1//3", NotANumber(Stat::Damage), 2),
        ("-1/2/3", NotANumber(Stat::HitPoints), 1),
        ("Player: hp 5", UnknownName, 0),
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

#[test]
fn a_stat_is_known_by_its_whole_name_alone() {
    for name in ["Hit Points", "hit_points", "HP", "life"] {
        assert_eq!(Stat::named(name), Some(Stat::HitPoints), "{name}");
    }
    for name in ["", "hit", "Bonus HP", "h0", "a very long name that ends in damage"] {
        assert_eq!(Stat::named(name), None, "{name}");
    }
}
