//! Boss files, alone and with a shop or a player.

use super::{BOSS, SHOP, costs};
use crate::support::{Ran, Sandbox};

const TABLE: &str = "Weapons: Cost Damage Armor\nStick 5 3 0\nAxe 30 9 0\nLance 70 40 0\n";

fn with_file(text: &str, args: &str) -> Ran {
    let args: Vec<_> = args.split_whitespace().chain(["--json"]).collect();
    Sandbox::new().with("file", text).with("shop.csv", SHOP).run(&args)
}

#[test]
fn a_bad_boss_is_refused_at_its_place() {
    for (text, parts) in [
        ("HP: 30\nDamage: 11\n", ["boss.txt", "`Armor` is missing"]),
        ("HP: 30\nDamage: 11\ndamage: 9", ["boss.txt:3:1", "given twice"]),
        ("HP: -5\nDamage: 11\nArmor: 3", ["boss.txt:1:5", "0 or more"]),
        ("HP: 1,030, Damage: 11, Armor: 3", ["boss.txt:1:7", "after the number"]),
        ("Boss\nHP: 30\nDamage: 11\nArmor: 3\nMana: 5", ["boss.txt:5:1", "expected `Hit Points`"]),
        ("HP: 30\nDamage: 11\nArmor: 3\nYou\nDamage: 2", ["boss.txt:5:1", "from items alone"]),
        ("name,hp,damage,armor\nRat,30,11,3", ["boss.txt:1:1", "--bosses"]),
        ("HP: 4294967296", ["boss.txt:1:5", "the limit is 4294967295"]),
    ] {
        Sandbox::new()
            .with("boss.txt", text)
            .run(&["solve", "boss.txt"])
            .exits(2)
            .complains(&parts);
    }
}

#[test]
fn a_boss_is_read_however_it_is_written() {
    for text in [
        "Hit Points: 30, Damage: 11, Armor: 3",
        "Boss: HP 30 / DMG 11 / DEF 3.",
        "hp=30 dam=11 arm=3",
        "30/11/3",
        r#"{"name": "Rat 2, the Bold", "health": 30, "attack": 11, "defense": 3}"#,
        r#"{"boss": {"hp": 30, "kind": "rat", "atk": 11, "def": 3, "name": "Rat"}}"#,
        r#"{"Hit Points": 30, "Damage": 11, "Armor": "3"}"#,
        "{\n \"boss\": {\n  \"name\": \"Rat\",\n  \"hitPoints\": 30,\n  \"attack\": 11,\n  \"defense\": 3\n }\n}",
        "## The boss\n```\n- **Health:** 30\n- **Damage:** 11 // ouch\n- **Armor:** 3\n```",
        "Hit Points,30\nDamage,11\nArmor,3",
        "boss_hp = 30\nboss_damage = 11\nboss_armor = 3\nplayer_hp = 100",
        "[Player]\nHit Points: 100\nDamage: 0\n\n[Boss]\nHit Points: 30\nDamage: 11\nArmor: 3",
    ] {
        assert_eq!(costs(&with_file(text, "combat file").json()), [Some(25), Some(163)], "{text}");
    }
}

#[test]
fn a_file_with_a_boss_and_a_shop_gives_both() {
    let boss = "Hit Points: 200\nDamage: 10\nArmor: 0\n";
    for text in [
        format!("{boss}\n{TABLE}"),
        format!("{TABLE}{boss}"),
        format!("12/21/2015\nName: Shop 2\n{TABLE}Boss: 200/10/0"),
        format!("My input:\n{boss}{TABLE}"),
        format!("[Store]\n{TABLE}\n[Boss]\n{boss}\n[Player]\nHit Points: 100\n"),
        format!("Boss: hp 200, dmg 10, armor 0\n{TABLE}We start with 100 hit points."),
        format!("{}{}", TABLE.replace(' ', ","), boss.replace(": ", ",")),
    ] {
        for args in ["combat file", "combat --shop file"] {
            let ran = with_file(&text, args).exits(0);
            assert_eq!((costs(&ran.json()), &*ran.stderr), ([Some(70), Some(30)], ""), "{text}");
        }
    }
    assert_eq!(
        costs(&with_file(&format!("{boss}{TABLE}"), "solve file").json()),
        [Some(70), Some(30)]
    );
}

#[test]
fn a_flag_wins_over_a_file_with_a_note() {
    let text = format!("{BOSS}{TABLE}\nPlayer: HP 1000");
    assert_eq!(costs(&with_file(&text, "combat file").json()), [Some(5), None]);
    for (args, expected, note) in [
        (
            "combat --shop file --boss 2000/10/0",
            [Some(70), Some(30)],
            "the boss in file is not used",
        ),
        ("combat file --hp 100", [Some(70), Some(30)], "the player in file is not used"),
        ("combat file --shop shop.csv", [Some(5), None], "the shop in file is not used"),
    ] {
        assert_eq!(costs(&with_file(&text, args).exits(0).complains(&[note]).json()), expected);
    }
}

#[test]
fn a_boss_or_a_shop_that_cannot_be_read_is_not_replaced_by_the_built_in_one() {
    for (text, args, cause) in [
        (
            format!("It has 87 hit points, 9 damage and 2 armor.\n{TABLE}"),
            "--shop file",
            "looks like a boss",
        ),
        (
            format!("{TABLE}\nHit Points: 87\nDamage: -9\nArmor: 2"),
            "--shop file",
            "`Damage` is missing",
        ),
        (format!("{TABLE}\nDragon: hp 50, atk 7, arm 1"), "--shop file", "looks like a boss"),
        (format!("{TABLE}\nBoss: 50/7/1/9"), "--shop file", "looks like a boss"),
        ("name,hp,atk,def\nRat,9,1,0\nTotal,9,1,0".into(), "--bosses file", "read as a boss"),
        (format!("{BOSS}// Weapons: Cost Damage Armor\n// Axe 8 4 0"), "file", "is a comment"),
        (format!("{BOSS}Weapons: Cost Damage\nAxe 8 4"), "file", "file:5:1"),
    ] {
        with_file(&text, &format!("combat {args}")).exits(2).complains(&[cause]);
    }
}
