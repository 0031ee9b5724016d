//! `day21 combat`, and `day21 solve` on bosses.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, real_inputs};

const BOSS: &str = "Hit Points: 109\nDamage: 8\nArmor: 2\n";
const HEADER: &str = "slot,name,cost,damage,armor\n";
const SHOP: &str = "\
slot,name,cost,damage,armor
Weapon,Stick,5,3,0
Weapon,Épée,30,6,0
Shield,Pot lid,10,0,2
Ring,Ruby,20,2,0
Ring,Jade,15,0,1
";

fn combat(args: &str) -> Ran {
    let args: Vec<_> = ["combat"].into_iter().chain(args.split_whitespace()).collect();
    Sandbox::new().run(&args)
}

/// Runs against a small boss, with this shop.
fn shopping(shop: impl AsRef<[u8]>, args: &str) -> Ran {
    let fixed = ["combat", "--boss", "30/6/1", "--hp", "25", "--shop", "shop.csv"];
    let args: Vec<_> = fixed.into_iter().chain(args.split_whitespace()).collect();
    Sandbox::new().with("shop.csv", shop).run(&args)
}

fn costs(answer: &Value) -> [Option<u64>; 2] {
    ["cheapest_win", "costliest_loss"].map(|key| answer[key]["cost"].as_u64())
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn solve_prints_this_json() {
    let ran = Sandbox::new().pipe(&["solve", "-", "--json"], BOSS).exits(0);
    let expected = concat!(
        r#"{"puzzle":"combat","cheapest_win":{"cost":111,"damage":7,"armor":4,"#,
        r#""items":["Longsword","Chainmail","Defense +2"],"#,
        r#""rounds":22,"hit_points_left":16,"boss_hit_points_left":0},"#,
        r#""costliest_loss":{"cost":188,"damage":7,"armor":3,"#,
        r#""items":["Dagger","Damage +3","Defense +3"],"#,
        r#""rounds":20,"hit_points_left":0,"boss_hit_points_left":9}}"#,
        "\n"
    );
    assert_eq!(ran.stdout, expected);
}

#[test]
fn solve_and_combat_agree_on_awkward_bosses() {
    for ([hp, damage, armor], expected) in [
        ([30, 11, 3], [Some(25), Some(163)]),
        ([100, 1, 50], [Some(8), None]),
        ([101, 1, 50], [None, Some(356)]),
        ([0, 0, 0], [Some(8), None]),
        ([u32::MAX; 3], [None, Some(356)]),
    ] {
        let text = format!("armour: {armor}\r\nHP: {hp}\r\nDamage: {damage}");
        for command in ["solve", "combat"] {
            let answer = Sandbox::new().pipe(&[command, "-", "--json"], &*text).exits(0).json();
            assert_eq!(costs(&answer), expected, "{command} {text}");
        }
    }
}

#[test]
fn a_bad_boss_is_refused_at_its_place() {
    for (text, parts) in [
        ("HP: 30\nDamage: 11\n", ["boss.txt", "`Armor` is missing"]),
        ("HP: 30\nDamage: 11\ndamage: 9", ["boss.txt:3:1", "given twice"]),
        ("HP: -5\nDamage: 11\nArmor: 3", ["boss.txt:1:5", "0 or more"]),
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
#[ignore = "needs DAY21_CORPUS"]
fn real_bosses() {
    for input in real_inputs("boss") {
        let answer = Sandbox::new().run(&["solve", &input.path, "--json"]).exits(0).json();
        assert_eq!(json!(costs(&answer)), json!(input.expected), "{}", input.path);
    }
}

#[test]
fn pins_bans_and_budgets_narrow_wins_and_losses() {
    for (flags, expected) in [
        ("", [Some(40), Some(45)]),
        ("--with STICK", [Some(50), Some(40)]),
        ("--with ruby --with Ruby", [Some(50), Some(40)]),
        ("--without épée --without jade", [None, Some(35)]),
        ("--budget 39", [None, Some(35)]),
        ("--budget 4", [None, None]),
        ("--slot rings=2", [Some(50), Some(40)]),
        ("--slot WEAPON=0.. --slot ring=..0", [Some(35), Some(30)]),
    ] {
        let answer = shopping(SHOP, &format!("--json {flags}")).exits(0).json();
        assert_eq!(costs(&answer), expected, "{flags}");
    }
}

#[test]
fn the_top_wins_and_the_frontier_are_in_order() {
    let answer = shopping(SHOP, "--json --top 4 --frontier").exits(0).json();
    assert_eq!(column(&answer["top_wins"], "cost"), json!([40, 50, 50, 55]));
    assert_eq!(answer["top_wins"][0], answer["cheapest_win"]);
    assert_eq!(column(&answer["frontier"], "cost"), json!([40, 55, 75]));
    assert_eq!(column(&answer["frontier"], "hit_points_left"), json!([5, 10, 13]));
}

#[test]
fn a_pin_does_not_change_how_ties_break() {
    let shop = format!("{HEADER}Gem,a,1,9,0\nGem,b,1,9,0\nGem,c,1,9,0\n");
    let items = |flags| column(&shopping(&shop, flags).exits(0).json()["top_wins"], "items");
    assert_eq!(items("--json --top 9 --slot gem=2"), json!([["a", "b"], ["a", "c"], ["b", "c"]]));
    assert_eq!(items("--json --top 9 --slot gem=2 --with c"), json!([["a", "c"], ["b", "c"]]));
}

#[test]
fn where_nothing_wins_the_shortfall_is_given() {
    let answer = shopping(SHOP, "--json --budget 39").exits(0).json();
    assert_eq!(answer["closest"]["items"], json!(["Stick", "Pot lid", "Ruby"]));
    assert_eq!(answer["shortfall"], json!({"damage": 1, "armor": 1, "hit_points": 4}));

    let answer = combat("--json --boss 101/1/50").exits(0).json();
    assert_eq!(answer["shortfall"], json!({"damage": 48, "armor": null, "hit_points": 1}));
    assert!(combat("--budget 7").exits(0).stdout.contains("the cheapest costs 8 gold."));
    let pinned = combat("--with Platemail --slot rings=2 --budget 50").exits(0).stdout;
    assert!(
        pinned.contains("No loadout fits the budget: the cheapest costs 155 gold."),
        "{pinned}"
    );
}

#[test]
fn a_log_tells_a_short_fight_whole_and_elides_a_long_one() {
    let expected = json!({"cheapest_win": {"elided": 0, "blows": [
        {"number": 1, "by": "player", "damage": 4, "hit_points_left": 100, "boss_hit_points_left": 1},
        {"number": 2, "by": "boss", "damage": 2, "hit_points_left": 98, "boss_hit_points_left": 1},
        {"number": 3, "by": "player", "damage": 4, "hit_points_left": 98, "boss_hit_points_left": 0},
    ]}});
    assert_eq!(combat("--json --log --boss 5/2/0").exits(0).json()["log"], expected);

    let text = combat("--log --boss 2000000000/1/99 --hp 2000000000").exits(0).stdout;
    assert!(text.contains("3999999979 more blows") && text.lines().count() < 40, "{text}");
}

#[test]
fn every_way_of_keeping_a_shop_reads_alike() {
    let expected = shopping(SHOP, "--json --top 99").exits(0).stdout;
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
    let windows = encoding_rs::WINDOWS_1252.encode(SHOP).0.into_owned();
    for shop in texts.map(String::into_bytes).into_iter().chain([utf16.collect(), windows]) {
        let ran = shopping(&shop, "--json --top 99").exits(0);
        assert_eq!(ran.stdout, expected, "{}", String::from_utf8_lossy(&shop));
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
        (SHOP, HEADER, ": ", "no items"),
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
    for before in
        ["Weapons Cost Damage Armor", "Weapons: Cost Damage", "Axe 8 4 0", "Axe 8 4 0 old"]
    {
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
        ("Ring of mark 2 40       9      0", "Ring of mark 2"),
    ] {
        let win = &shopping(format!("{heading}\n{row}"), "--json").exits(0).json()["cheapest_win"];
        assert_eq!((&win["items"], &win["cost"]), (&json!([name]), &json!(40)), "{row}");
    }
}

#[test]
fn slips_in_the_arguments_get_their_own_help() {
    let sandbox = Sandbox::new().with("shop.csv", SHOP);
    sandbox.run(&["combat", "shop.csv"]).exits(2).complains(&["put --shop before it"]);
    combat("--boss -1/8/2").exits(2).complains(&["three whole numbers"]);
}

#[test]
fn a_loss_past_the_limit_leaves_the_other_answers() {
    // Even prices but one, which the budget cannot buy, and all too large to tabulate.
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..60).map(|n| format!("Gem,g{n},{},0,0\n", 2 * rng.u32(20_000_000..40_000_000)));
    let shop = format!("{HEADER}Wand,Cheap,2,99,0\nWand,Dear,2000000001,0,0\n")
        + &rows.collect::<String>();
    let flags = "--json --slot gem=0.. --budget 1800000001 --top 1 --frontier --effort 1";
    let complaints = ["the costliest loss", "1 million", "raise --effort", "leave out --budget"];
    let answer = shopping(shop, flags).exits(2).complains(&complaints).json();
    assert_eq!([&answer["top_wins"][0]["cost"], &answer["frontier"][0]["cost"]], [2, 2]);
    assert_eq!(answer.get("costliest_loss"), None);
}

#[test]
fn flags_that_cannot_be_kept_are_refused() {
    for (flags, cause) in [
        ("--with Stikc", "did you mean `Stick`?"),
        ("--without pot", "did you mean `Pot lid`?"),
        ("--slot sheild=0..1", "did you mean `Shield`?"),
        ("--slot ring=3..4", "shop.csv:5:1"),
        ("--slot ring=2..1", "MIN is more than MAX"),
        ("--slot ring=1 --slot Rings=2", "given twice"),
        ("--with Stick --with Épée", "at most 1 item, but --with pins 2"),
        ("--without Stick --without Épée", "--without leaves 0"),
        ("--with Jade --without jade", "both --with and --without"),
        ("--top 100001", "100000"),
        ("--effort 0", "0 is not in 1.."),
    ] {
        let ran = shopping(SHOP, &format!("--json {flags}")).exits(2).complains(&[cause]);
        assert_eq!(ran.json()["error"]["kind"], "usage", "{flags}");
    }
}

#[test]
fn slots_spelt_nearly_alike_get_a_warning() {
    let ran = shopping(SHOP.replace("Weapon,É", "Wepaon,É"), "").exits(0);
    ran.complains(&["`Weapon` and `Wepaon` count as two slots", "shop.csv:3:1"]);
    shopping(SHOP.replace("Ring,J", "Ring.,J"), "").complains(&["`Ring` and `Ring.`"]);
    shopping(SHOP.replace("Ring,J", "Rings.,J"), "").complains(&["`Ring` and `Rings.`"]);
    let two_hands = SHOP.replace("Ring,R", "Ring L,R").replace("Ring,J", "Ring R,J");
    assert_eq!(shopping(two_hands, "").stderr, "");
}

#[test]
fn a_problem_past_the_memory_limit_is_refused() {
    let rows = (0..1000).map(|n| format!("Gem,g{n},1,0,0\n"));
    let shop = rows.fold(HEADER.to_owned(), |shop, row| shop + &row);
    let ran = shopping(shop, "--json --slot gem=0.. --top 100000").exits(2).complains(&["192 MiB"]);
    assert_eq!(ran.json()["error"]["kind"], "too_large");
}

#[test]
fn names_stay_text() {
    let name = "<b>&\u{1B}[2J\u{FFFF}";
    let shop = SHOP.replace("Épée", name);
    assert_eq!(shopping(&shop, "--json").json()["cheapest_win"]["items"][0], name);
    assert!(shopping(&shop, "--top 1").stdout.contains("<b>&\\u{1b}[2J"));

    let chart = shopping(&shop, "--svg -").exits(0).stdout;
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let points: Vec<_> = chart.descendants().filter(|node| node.has_tag_name("circle")).collect();
    let tooltip = points[0].first_element_child().unwrap().text().unwrap().trim();
    assert_eq!(tooltip, "40 gold, 5 hit points left: <b>&\\u{1b}[2J\u{FFFD}, Pot lid");
    assert_eq!(points.len(), 3);
}

#[test]
fn a_chart_is_written_even_with_one_win_or_none() {
    for (boss, points) in [("1/0/0", 1), ("101/1/50", 0)] {
        let sandbox = Sandbox::new();
        sandbox.run(&["combat", "--boss", boss, "--svg", "chart.svg"]).exits(0);
        let chart = std::fs::read_to_string(sandbox.path("chart.svg")).unwrap();
        roxmltree::Document::parse(&chart).unwrap();
        assert_eq!(chart.matches("<circle").count(), points, "{chart}");
        assert!(!chart.contains("NaN"), "{chart}");
    }
}
