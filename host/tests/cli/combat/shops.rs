//! Shop files, as people keep them.

use serde_json::json;

use super::{HEADER, SHOP, column, shopping};

const TABLES: &str = "\
Weapons:   Cost  Damage  Armor
Stick         5       3      0
Épée         30       6      0

Shield:    Cost  Damage  Armor
Pot lid      10       0      2

Rings:     Cost  Damage  Armor
Ruby         20       2      0
Jade         15       0      1
";

/// The tables with each line that is not blank rewritten.
fn each_line(rewrite: impl Fn(&str) -> String) -> String {
    TABLES
        .lines()
        .map(|line| if line.is_empty() { "\n".into() } else { rewrite(line) + "\n" })
        .collect()
}

fn separated(line: &str, separator: &str) -> String {
    let cells: Vec<_> = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
    cells.join(separator).replace(':', "")
}

#[test]
fn every_way_of_keeping_a_shop_reads_alike() {
    let expected = shopping(SHOP, "--json --top 99").exits(0).json();
    let reversed =
        SHOP.lines().map(|row| row.rsplit(',').collect::<Vec<_>>().join(",") + ",notes\n");
    let tables = "On sale today\n\nWeapon: Cost Damage Armor\nStick 5 3 0\nÉpée\t30\t6\t0\n\n\
                  Shield:  Armour  Cost  Damage\nPot lid  2  10  0\n\
                  Ring: cost damage armor\nRuby 20 2 0\nJade 15 0 1";
    let texts = [
        SHOP.replace(',', ";").replace(";30;", ";30,00;"),
        SHOP.replace(',', "\t").replace("\t30\t", "\t30.0\t"),
        format!("\u{FEFF}My shop; by name, and cost,,,\n,,,,\n\n{SHOP},,,,\n")
            .replace('\n', "\r\n"),
        SHOP.replace(HEADER, "Type, Item, Cost (gold), DAMAGE, Armour\n").replace(",0", ","),
        SHOP.replace("Stick", "\"Stick\"")
            .replace("Ruby", " \"Ruby\" ")
            .replace("Ring,J", "RING,J"),
        SHOP.replace("Shield,", &format!("# shields\n{HEADER}Shield,")),
        SHOP.replace('\n', ",\"two\nlines, \"\"quoted\"\"\"\n"),
        SHOP.replace("Weapon,É", "weapons,É").replace("Ring,J", "Rings,J"),
        SHOP.replace('\n', ",1\n").replace("armor,1", "armor,cost (sell)"),
        reversed.collect(),
        tables.into(),
        tables.replace("Cost Damage", "Price Dmg"),
    ];
    let utf16 = "\u{FEFF}".encode_utf16().chain(SHOP.encode_utf16()).flat_map(u16::to_le_bytes);
    for shop in texts.map(String::into_bytes).into_iter().chain([utf16.collect()]) {
        let mut answer = shopping(&shop, "--json --top 99").exits(0).json();
        answer.as_object_mut().unwrap().remove("unread_columns");
        assert_eq!(answer, expected, "{}", String::from_utf8_lossy(&shop));
    }
}

#[test]
fn a_bad_shop_is_refused_with_its_place_and_cause() {
    let long = "x".repeat(501);
    for (from, to, place, cause) in [
        (",30,", ",2.5,", ":3:13", "the cost `2.5` is a fraction"),
        (",30,", ",\"1,000\",", ":3:13", "ambiguous"),
        (",30,", ",,", ":3:13", "`Épée` has no cost"),
        (",30,6", ",30,-6", ":3:16", "the damage `-6` is negative"),
        (",30,", ",30,00,", ":3:21", "more cells than the header"),
        ("Jade", "RUBY", ":6:6", "listed twice, first on line 5"),
        ("Shield", "", ":4:1", "no slot name"),
        ("Stick", "\"Stick", ":2:8", "never closed"),
        ("Stick", &long, ":2:8", "limit of 500 characters"),
        ("damage", "damgae", ":1:1", "no `damage` column"),
        ("armor\n", "armor,Armour\n", ":1:29", "could each be the `armor` column"),
        ("cost,", "price,cost (upkeep),", ":1:17", "`price` and `cost (upkeep)` could each"),
        (SHOP, "<!DOCTYPE html>\n<p>Sign in", ": ", "a web page"),
        (SHOP, "Rings: Cost Damage Armor\nDamage +1 25 1", ":2:1", "three numbers"),
        (SHOP, HEADER, ": ", "no item rows"),
        (SHOP, r#"[{"name": "Axe", "cost": 8}]"#, ":1:1", "JSON"),
        (SHOP, "kind,label,buy_price\nweapon,Axe,8", ":1:1", "it has `kind`, `label`, `buy_price`"),
        (SHOP, "label,cost,damage,armor\nAxe,8,4,0", ":1:1", "no `slot` or `name` column"),
        (SHOP, "My shop\nname,cost,damage,armor\nAxe,8,4,0", ":2:1", "no `slot` column"),
        (SHOP, "Title\nname,cost,damage,armor\n", ": ", "no item rows"),
        (",", " ", ":1:1", "separated by commas"),
        (",30,6,0", ",1,250,6,", ":3:13", "thousands"),
        (
            "Stick,5,3,0\nWeapon,Épée",
            "\"Stick,5,3,0\nWeapon,Épée\"",
            ":2:8",
            "takes the rows under it",
        ),
        (",15,0,1", ",lots,,", ":6:11", "not a plain number"),
        (",15,0,1", "", ":6:1", "none under `cost`"),
        (",10,0,2", ",10,2", ":4:1", "fewer cells than the header, and none under `armor`"),
        (SHOP, "slot,name,cost,damage,armor,\nHat,Fez,3,1,", ":2:1", "fewer cells"),
        (SHOP, "|slot|name|cost|damage|armor|\n|Hat|Fez|3|1|", ":2:1", "fewer cells"),
        (SHOP, "name,cost,damage\nAxe,8,4", ":1:1", "add a column `armor`"),
        (SHOP, "Weapons: Cost Damage\nAxe 8 4", ":1:1", "add a column `armor`"),
        ("damage,armor", "dmg,armor,attack", ":1:26", "--column damage="),
        (SHOP, "hello", ": ", "no header"),
        (SHOP, "\n", ": ", "empty"),
    ] {
        shopping(SHOP.replace(from, to), "")
            .exits(2)
            .complains(&[&format!("shop.csv{place}"), cause]);
    }
}

#[test]
fn a_text_table_is_never_dropped_or_shifted() {
    let heading = "Rings:       Cost  Damage  Armor";
    for before in [
        "Two hands Cost Damage Armor\nAxe 8 4 0",
        "Weapons: Cost Damage\nAxe 8 4",
        "Axe 8 4 0",
        "Axe 8 4 0 old",
    ] {
        let ran = shopping(format!("On sale\n{before}\n{heading}\nRuby 20 2 0"), "");
        ran.exits(2).complains(&["shop.csv:2:1", "expected a heading"]);
    }
    for row in ["Mark 2\t40\t9\t", "Mark 2   40   9", "Mark  1 250  8  0", "Mark\t1\t40\t9\t0"] {
        let ran = shopping(format!("{heading}\n{row}"), "");
        ran.exits(2).complains(&["shop.csv:2:1", "three numbers"]);
    }
    for (row, name) in [
        ("Mark 2\t40\t9\t0", "Mark 2"),
        ("Mark 2 40 9 0", "Mark 2"),
        ("Mark  +2  40  9  0", "Mark  +2"),
        ("Jade 40  9  0", "Jade"),
        ("Mark #2  40  9  0", "Mark #2"),
        ("Mark #2  40  9  0  # was 50 9 0", "Mark #2"),
        ("Ring of mark 2 40       9      0", "Ring of mark 2"),
    ] {
        let win = &shopping(format!("{heading}\n{row}"), "--json").exits(0).json()["cheapest_win"];
        assert_eq!((&win["items"], &win["cost"]), (&json!([name]), &json!(40)), "{row}");
    }
}

#[test]
fn slots_spelt_nearly_alike_get_a_warning() {
    let ran = shopping(SHOP.replace("Ring,J", "Wing,J"), "").exits(0);
    ran.complains(&["`Ring` and `Wing` count as two slots", "shop.csv:6:1"]);
    shopping(SHOP.replace("Ring,J", "Rings?,J"), "").complains(&["`Ring` and `Rings?`"]);
    let two_hands = SHOP.replace("Ring,R", "Ring L,R").replace("Ring,J", "Ring R,J");
    assert_eq!(shopping(two_hands, "").stderr, "");
}

#[test]
fn tables_are_read_however_they_are_dressed() {
    let expected = shopping(SHOP, "--json --top 99").exits(0).stdout;
    let ruled = |text: String, rule: &str| text.replace("Armor\n", &format!("Armor\n{rule}\n"));
    let markdown = each_line(|line| format!("| {} |", separated(line, " | ")))
        .replace("Armor |\n", "Armor |\n|:--|--:|--:|--:|\n");
    let labelled = ["Weapons", "Shield", "Rings"].iter().fold(markdown.clone(), |text, slot| {
        text.replace(&format!("| {slot} |"), &format!("## {slot}\n\nTake your pick.\n\n| Item |"))
    });
    for shop in [
        format!("# Notes\n\n```text\n{TABLES}```\nBuy 1 weapon and up to 2 rings.\n"),
        format!("[Store]\n{TABLES}One weapon, no more.\n\nDay 21\n[End]\n"),
        format!("/*\n{}*/\n", each_line(|line| format!(" * {line}"))),
        format!("+-----+\n{}+-----+\n", each_line(|line| format!("| {line} |"))),
        format!("┌─┬─┐\n{}└─┴─┘\n", each_line(|line| format!("│ {} │", separated(line, " │ ")))),
        ruled(TABLES.into(), "======== ==== ====== ====="),
        ruled(each_line(|line| separated(line, " | ")), "--- | --- | --- | ---"),
        each_line(|line| format!("> {line}")),
        each_line(|line| separated(line, ",")),
        each_line(|line| separated(line, "\t")),
        each_line(|line| line.replace("  ", "\t")),
        each_line(|line| if line.contains(':') { format!("# {line}") } else { line.into() }),
        TABLES.replace("Stick", "\n# by price\nStick"),
        TABLES.replace("Rings:", "<!--\nfrom the wiki\n-->\nRings:"),
        format!("Sums,,80,11,3\n{SHOP}"),
        format!("<!-- from the wiki -->\n{TABLES}"),
        SHOP.replace("damage,armor", "atk,def"),
        TABLES.replace(':', " "),
        TABLES.replace(":  ", ":\n   "),
        TABLES.replace("Ruby", "// Opal  1  9  9\n-- Onyx  1  9  9\nRuby"),
        format!("{TABLES}\n// Hats:  Cost  Damage  Armor\n// Fez  1  9  9\n"),
        markdown.replace("Weapons", "**Weapons**").replace("Stick", "`Stick`"),
        markdown,
        labelled,
        SHOP.replace("Weapon,É", ",É").replace("Ring,J", ",J"),
        SHOP.replace("Weapon,", ",")
            .replace(",Stick", "Weapon,,,,\n,Stick")
            .replace("Ring,J", ",J"),
        SHOP.replace("Weapon,É", ",É").replace("Ring,J", ",J").replace(',', "; "),
        SHOP.replace("Shield,", "Defensive gear,,,,\n// Shield,Door,1,9,9\nShield,"),
        format!("{SHOP}\nPrices are in gold, and include tax.\n"),
    ] {
        assert_eq!(shopping(&shop, "--json --top 99").stdout, expected, "{shop}");
    }
}

#[test]
fn no_row_goes_missing_or_joins_the_wrong_slot() {
    let commented = each_line(|line| format!("// {line}"));
    let sheets = each_line(|line| separated(line, ","));
    for (shop, place, cause) in [
        (commented, ":2:1", "every row of the table is a comment"),
        (TABLES.replace("Shield:    Cost  Damage  Armor", "Shield:"), ":6:1", "expected a heading"),
        (TABLES.replace("Shield:    Cost  Damage", "Shield:  Cost"), ":5:1", "expected a heading"),
        (TABLES.replace("15       0      1", "15"), ":10:1", "three numbers"),
        (format!("{TABLES}\nOpal  9  1"), ":12:1", "three numbers"),
        (format!("{TABLES}\nBoss: 109 8 2"), ":12:1", "would be read as an item"),
        (
            sheets.replace("Shield,Cost,Damage", "Shield,Cost"),
            ":5:1",
            "no `slot` or `name` or `damage`",
        ),
        (sheets.replace("Ruby,20,2,0", "Ruby,20,2"), ":9:1", "fewer cells"),
        (sheets.replace("\nRings,Cost,Damage,Armor", "Rings,,,"), ":7:7", "names a section"),
        (SHOP.replace('\n', ",Notes.\n").replace("15,0,1", "15g,,"), ":6:11", "not a plain number"),
    ] {
        shopping(shop, "").exits(2).complains(&[&format!("shop.csv{place}"), cause]);
    }
}

#[test]
fn a_row_that_may_be_commented_out_is_refused() {
    let with_ids = |id: &dyn Fn(usize) -> String| {
        let rows = SHOP.lines().zip(0..).map(|(row, n)| format!("{},{row}\n", id(n)));
        rows.collect::<String>()
    };
    let marked =
        |mark: &str, row| with_ids(&|n| format!("{}{n}", if n == row { mark } else { "" }));
    for (shop, line) in [
        (marked("#", 1), 2),
        (marked("#", 2), 3),
        (marked("--", 5), 6),
        (TABLES.replace("Ruby", "#Ruby"), 9),
        (SHOP.replace('\n', "\n#"), 2),
    ] {
        shopping(shop, "").exits(2).complains(&[&format!("shop.csv:{line}:1"), "ambiguous"]);
    }
    for shop in [with_ids(&|n| format!("#{n}")), marked("#", 2).replace("#2", "\"#2\"")] {
        assert_eq!(shopping(shop, "--json").exits(0).json()["cheapest_win"]["cost"], 40);
    }
}

#[test]
fn tabs_that_line_up_are_never_taken_for_empty_cells() {
    let tabbed = |text: &str| shopping(text.replace(',', "\t"), "--json --items");
    for shop in [
        "slot,name,,cost,damage,armor\nWeapon,Boarding axe,10,3,0",
        "slot,name,,cost,damage,armor\nWeapon,Boarding axe,10,3,,0",
        "slot,name,cost,damage,armor,notes\nWeapon,Pike,40,,9,0\nWeapon,Axe,1000,3,0",
        "slot,name,cost,damage,armor,notes\nWeapon,Pike,40,,9,0\nWeapon,Axe,1000,3,0,rusty",
    ] {
        tabbed(shop).exits(2).complains(&["shop.csv:2:1", "tabs are doubled"]);
    }
    for shop in [
        "slot,name,,cost,damage,armor\nHat,Fez,,5,0,3",
        "slot,name,cost,damage,armor,weight\nHat,Fez,5,,3,7",
        "slot,name,cost,damage,armor,notes\nHat,Fez,5,,3",
        "slot,name,cost,damage,armor,notes,weight\nHat,Fez,5,,3,,7\nHat,Cap,5,,3,red,7",
    ] {
        let item = &tabbed(shop).exits(0).json()["items"][0];
        assert_eq!([&item["cost"], &item["damage"], &item["armor"]], [5, 0, 3], "{shop}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_shop_is_answered_or_refused_by_the_memory_that_there_is() {
    let rows = (0..700_000).map(|n| format!("s{},item {n},{n},1,1\n", n % 9));
    let sandbox = crate::support::Sandbox::new()
        .with("shop.csv", rows.fold(HEADER.to_owned(), |all, it| all + &it));
    let under_cap = |kilobytes: &str| {
        std::process::Command::new("sh")
            .args(["-c", "ulimit -v $2; exec \"$0\" combat --boss 1/1/1 --shop \"$1\""])
            .args([env!("CARGO_BIN_EXE_day21").into(), sandbox.path("shop.csv"), kilobytes.into()])
            .output()
            .unwrap()
    };
    let refused = under_cap("100000");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("refused the memory"));
    assert_eq!(under_cap("300000").status.code(), Some(0));
}

#[test]
fn a_line_that_has_two_readings_is_refused() {
    let labelled =
        "Weapons\nname,cost,damage,armor\nAxe,8,4,0\n\nRings\nname,cost,damage,armor\nRuby,5,3,0";
    let rings = "Rings:     Cost  Damage  Armor";
    for (shop, place, cause) in [
        (TABLES.replace(rings, "## Rings"), ":8:1", "may be another slot"),
        (
            TABLES.replace(rings, &format!("// {rings}\n// Opal 1 9 9")),
            ":8:1",
            "may be another slot",
        ),
        (labelled.replace("Rings", "Rings\nWear two"), ":6:1", "the name of a slot"),
        (TABLES.replace("Jade", "/*\nOpal 1 9 9\n*/\nJade"), ":10:1", "comment has rows"),
        (format!("{SHOP}<!--\nHat,Fez,1,9,9\n-->"), ":7:1", "comment has rows"),
        (labelled.replace("Rings", "Page 2"), ":5:1", "the name of a slot"),
        (format!("Weapon,Axe,30,9,0\n{SHOP}"), ":1:1", "above the header"),
    ] {
        shopping(shop, "").exits(2).complains(&[&format!("shop.csv{place}"), cause]);
    }
    let ran = shopping(labelled.replace("Rings", "Rings:\n(optional)"), "--json --items").exits(0);
    assert_eq!(column(&ran.json()["items"], "slot"), json!(["Weapons", "Rings"]));
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_comma_after_every_row_is_no_split_number() {
    let shop = format!("{HEADER}Weapon,Axe,50,120,0,\nWeapon,Stick,5,3,0,\n");
    assert_eq!(shopping(shop, "--json").exits(0).json()["cheapest_win"]["cost"], 50);
}

#[test]
fn a_row_of_zeros_may_stand_for_nothing_in_every_slot() {
    let shop = TABLES.replace("Armor\n", "Armor\nNone 0 0 0\n") + "None 0 0 0\n";
    let answer = shopping(&shop, "--json --slot rings=2 --without none --top 1").exits(0).json();
    assert_eq!(column(&answer["top_wins"], "items"), json!([["Stick", "Pot lid", "Ruby", "Jade"]]));
    assert_eq!(shopping(&shop, "--json --slot rings=2").json()["cheapest_win"]["cost"], 40);
    shopping(shop + "None 1 0 0", "").exits(2).complains(&["listed twice"]);
}
