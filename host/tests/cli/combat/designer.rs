//! A designer's questions: many bosses, each item's worth, spreadsheets and a game's own tables.

use serde_json::{Value, json};

use super::{BOSS, HEADER, SHOP, column, combat, costs, shopping};
use crate::support::{Ran, Sandbox};

const BESTIARY: &str =
    "name,hit points,damage,armor\nCave rat,30,11,3\nSlug,100,1,50\nWall,101,1,50\n";

fn survey(bestiary: &str, args: &str) -> Ran {
    let args: Vec<_> =
        ["combat", "--bosses", "-"].into_iter().chain(args.split_whitespace()).collect();
    Sandbox::new().pipe(&args, bestiary)
}

fn lines(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_boss_gets_a_line_of_json_however_the_table_is_saved() {
    let expected = survey(BESTIARY, "--json").exits(0);
    let answers = lines(&expected);
    assert_eq!(column(&json!(answers), "name"), json!(["Cave rat", "Slug", "Wall"]));
    let found: Vec<_> = answers.iter().map(costs).collect();
    assert_eq!(found, [[Some(25), Some(163)], [Some(8), None], [None, Some(356)]]);
    for (bestiary, flags) in [
        (format!("Act 1;;;\n{}", BESTIARY.replace(',', ";").replace("hit points", "HP")), ""),
        (BESTIARY.replace(',', "   "), ""),
        (BESTIARY.replace(',', " | ").replace("name", "Boss"), ""),
        (
            BESTIARY.replace("hit points,damage", "vigour,bite"),
            "--column hp=vigour --column damage=Bite",
        ),
    ] {
        assert_eq!(
            survey(&bestiary, &format!("--json {flags}")).stdout,
            expected.stdout,
            "{bestiary}"
        );
    }
}

#[test]
fn bosses_are_a_row_each_in_text_and_in_csv() {
    let text = survey(BESTIARY, "").exits(0).stdout;
    assert!(
        text.contains("  Slug      100       1     50             8            none  Dagger\n"),
        "{text}"
    );
    let csv = survey(BESTIARY, "--csv").exits(0).stdout;
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].starts_with("name,hit_points,damage,armor,cheapest_win,costliest_loss,"));
    assert_eq!(rows[2], "Slug,100,1,50,8,,Dagger,");
    assert!(rows[3].starts_with("Wall,101,1,50,,356,,"), "{csv}");
    assert_eq!(survey(&csv, "--csv").stdout, csv);
    assert_eq!(survey(BESTIARY, "--csv --items").stdout.lines().count(), 1 + 3 * 16);
}

#[test]
fn a_bad_table_or_mix_of_flags_is_refused() {
    for (bestiary, flags, cause) in [
        (
            "name,vigour,damage,armor\nRat,1,2,3",
            "",
            "no `hit points` column; it has `name`, `vigour`",
        ),
        ("name,hp,damage,armor\nRat,,2,3", "", "`Rat` has no hit points"),
        (BESTIARY, "--column hp=vigour", "no table has the heading `vigour`"),
        (BESTIARY, "--column cost=armor", "only a shop's table has one"),
        (BESTIARY, "--column speed=hp", "slot, name, cost, hp, damage or armor"),
        (BESTIARY, "--top 2", "need --json"),
        (BESTIARY, "--csv --json", "cannot share standard output"),
        (BESTIARY, "--shop -", "cannot both come from standard input"),
    ] {
        survey(bestiary, flags).exits(2).complains(&[cause]);
    }
}

#[test]
fn an_items_worth_is_that_of_the_cheapest_listed_win_with_it() {
    for flags in [
        "",
        "--boss 30/11/3",
        "--budget 150 --without longsword",
        "--with dagger --slot rings=1..3",
    ] {
        let answer = combat(&format!("--json --items --top 9999 {flags}")).exits(0).json();
        let wins = answer["top_wins"].as_array().unwrap();
        let items = answer["items"].as_array().unwrap();
        assert_eq!(items.len(), 16);
        for item in items {
            let has = |win: &&Value| win["items"].as_array().unwrap().contains(&item["name"]);
            let cheapest = wins.iter().find(has).map(|win| &win["cost"]);
            assert_eq!(item["cheapest_win"], json!(cheapest), "{flags} {item}");
            let is_needed =
                wins.iter().filter(|win| win["cost"] == wins[0]["cost"]).all(|win| has(&win));
            assert_eq!(item["needed"], is_needed, "{flags} {item}");
        }
    }
}

#[test]
fn the_first_hundred_items_that_outdo_one_are_named_and_the_rest_counted() {
    let shop = (0..105).fold(HEADER.to_owned(), |shop, n| format!("{shop}Weapon,w{n},{n},9,0\n"));
    let last = &shopping(&shop, "--json --items").exits(0).json()["items"][104];
    assert_eq!((&last["outdone_by"][99], &last["outdone_by_more"]), (&json!("w99"), &json!(4)));
    assert!(shopping(&shop, "--items").stdout.contains("w0, w1, w2 and 101 more\n"));
    assert!(shopping(&shop, "--items --csv").stdout.ends_with("w99 and 4 more\"\n"));
}

#[test]
fn an_item_is_redundant_once_better_ones_fill_its_slot() {
    let shop =
        format!("{SHOP}Weapon,Twig,5,2,0\nRing,Tin,16,0,1\nRing,Lead,17,0,1\nWeapon,Rod,5,3,0\n");
    let items = &shopping(&shop, "--json --items").exits(0).json()["items"];
    assert_eq!(
        column(items, "outdone_by"),
        json!([[], [], [], [], [], ["Stick", "Rod"], ["Jade"], ["Jade", "Tin"], []])
    );
    let text = shopping(&shop, "--items").exits(0).stdout;
    assert!(text.contains("Every cheapest win needs Épée, Pot lid.\n"), "{text}");
    assert!(text.contains("better items fill the slot: Twig, Lead.\n"), "{text}");
}

#[test]
fn no_name_becomes_a_formula() {
    let shop = format!("{HEADER}@Weapon,=1+1,5,9,0\n@Weapon,-2;+3,6,9,0\n");
    let csv = shopping(&shop, "--items --csv").exits(0).stdout;
    assert!(csv.ends_with("\n'@Weapon,'-2;'+3,6,9,0,6,false,true,'=1+1\n"), "{csv}");
    assert!(survey("name,hp,damage,armor\n=A1,1,1,1", "--csv").stdout.contains("\n'=A1,1,"));
}

#[test]
fn a_games_own_headings_are_read_by_rule() {
    let expected = shopping(SHOP, "--json").stdout;
    let shop = SHOP.replace(HEADER, "kind,label,buy_price,armor,block\n");
    let flags = "--json --column slot=kind --column name=label --column cost=BUY_PRICE \
                 --column damage=armor --column armor=block";
    assert_eq!(shopping(shop, flags).exits(0).stdout, expected);
}

#[test]
fn every_column_that_is_not_read_is_named() {
    let shop = SHOP.replace('\n', ",7,x,,\n").replace("armor,7,x,,", "armor,Bonus HP,,,Notes");
    let names = "not read: `Bonus HP`, `column 7`, `Notes`";
    let ran = shopping(&shop, "").exits(0);
    assert!(ran.stdout.contains(names) && ran.stderr.is_empty(), "{}", ran.stdout);
    let answer = shopping(&shop, "--json").json();
    assert_eq!(answer["unread_columns"], json!(["Bonus HP", "column 7", "Notes"]));
    for flags in ["--csv", "--svg -"] {
        shopping(&shop, flags).exits(0).complains(&[names]);
    }
    let both = Sandbox::new().with("file", format!("{BOSS}{shop}"));
    assert!(both.run(&["solve", "file"]).stdout.contains(names));
    both.run(&["solve", "file", "--quiet"]).complains(&[names]);
    assert!(survey("name,hp,atk,def,Player HP\nRat,1,1,1,9", "").stdout.contains("`Player HP`"));
    shopping(&shop, "--column hp=Notes").exits(2).complains(&["only a table of bosses has"]);
}

#[test]
fn a_slot_whose_name_leaves_its_rule_in_doubt_needs_one() {
    for name in ["Rings (0-2)", "Magic rings"] {
        shopping(SHOP.replace("Ring", name), "").exits(2).complains(&["how many items", "--slot"]);
    }
    shopping(SHOP.replace("Ring", "Magic rings"), "--slot magicrings=0..2").exits(0);
    shopping(SHOP.replace("Ring", "Nose ring"), "").exits(0);
    shopping(SHOP.replace("Ring,R", "Magic rings,R").replace("Ring,J", "Hat,J"), "").exits(0);
    for (from, to) in
        [("Weapon", "Melee weapon"), ("Weapon", "Weapons (1)"), ("Weapon,É", "Wepaon,É")]
    {
        shopping(SHOP.replace(from, to), "").exits(2).complains(&["call it `Weapons`", "--slot"]);
    }
    shopping(SHOP.replace("Weapon", "Wepon"), "--slot wepon=1").exits(0);
    shopping(SHOP.replace("Shield", "Second weapon"), "").exits(0);
}

#[test]
fn a_shop_with_no_compulsory_slot_gets_a_note() {
    let swords = SHOP.replace("Weapon", "Sword");
    let answer = shopping(&swords, "--json").exits(0).complains(&["no slot is compulsory"]).json();
    assert_eq!(answer["warnings"].as_array().map(Vec::len), Some(1));
    assert_eq!(shopping(&swords, "--slot sword=1").stderr, "");
    assert_eq!(shopping(SHOP, "--slot weapon=0..1").stderr, "");
}

#[test]
fn an_answer_says_so_where_the_rule_for_ties_gave_way() {
    // Prices that follow a formula leave countless loadouts at each cost.
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..500).map(|n| {
        let (damage, armor) = (rng.u32(..=5000), rng.u32(..=2500));
        format!("slot {},item {n},{},{damage},{armor}\n", n / 50, 10 * damage + 15 * armor)
    });
    let sandbox = Sandbox::new().with("shop.csv", HEADER.to_owned() + &rows.collect::<String>());
    let ask = "combat --shop shop.csv --boss 500000/22500/12500 --hp 400000 --budget 380004";
    let ask: Vec<_> = ask.split(' ').collect();
    let loss = &sandbox.run(&[&ask[..], &["--json"]].concat()).exits(0).json()["costliest_loss"];
    assert_eq!((&loss["cost"], &loss["ties_gave_way"]), (&json!(380_000), &json!(true)));
    assert!(sandbox.run(&ask).stdout.contains("may come first by the rule for ties"));
}
