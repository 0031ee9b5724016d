//! `day21 combat`, and `day21 solve` on bosses.

mod bosses;
mod designer;
mod shops;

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
fn slips_in_the_arguments_get_their_own_help() {
    let sandbox = Sandbox::new().with("shop.csv", SHOP);
    sandbox.run(&["combat", "shop.csv"]).exits(2).complains(&["day21 combat --shop"]);
    combat("--boss -1/8/2").exits(2).complains(&["a whole number, 0 or more"]);
}

#[test]
fn a_loss_past_the_limit_leaves_the_other_answers() {
    // Even prices but one, which the budget cannot buy, and all too large to tabulate.
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..60).map(|n| format!("Gem,g{n},{},0,0\n", 2 * rng.u32(20_000_000..40_000_000)));
    let shop = format!("{HEADER}Wand,Cheap,2,99,0\nWand,Dear,2000000001,0,0\n")
        + &rows.collect::<String>();
    let flags = "--json --slot gem=0.. --budget 1800000001 --top 1 --frontier --effort 1";
    let complaints = ["the costliest loss", "1 million", "raise --effort", "leave out the budget"];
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
        ("--with Stick --with Épée", "at most 1 item, but 2 are pinned"),
        ("--without Stick --without Épée", "the bans leave 0"),
        ("--with Jade --without jade", "both pinned and banned"),
        ("--top 100001", "100000"),
        ("--effort 0", "0 is not in 1.."),
    ] {
        let ran = shopping(SHOP, &format!("--json {flags}")).exits(2).complains(&[cause]);
        assert_eq!(ran.json()["error"]["kind"], "usage", "{flags}");
    }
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
