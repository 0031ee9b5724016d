//! What each item is worth and what a loss lacks, against brute force.

use std::{fmt::Write, ops::ControlFlow};

use day21_core::combat::{Boss, Duel};
use day21_tools::{
    combat::{Inputs, Matchup, NamedLoadout, Question, Rules, Scenario},
    text::Source,
};
use fastrand::Rng;

/// A small shop with many ties, and rules that may pin, ban, or leave no loadout at all.
fn random(rng: &mut Rng) -> (Scenario, Rules) {
    let (mut shop, mut rules) = (String::from("slot,name,cost,damage,armor\n"), Rules::default());
    for slot in 0..rng.usize(1..=3) {
        let min = rng.usize(..5).saturating_sub(2);
        rules.slots.push(format!("s{slot}={min}..{}", min + rng.usize(..4)).parse().unwrap());
        for item in 0..rng.usize(2..=5) {
            let name = format!("item {slot}-{item}");
            let [cost, damage, armor] = [12, 5, 3].map(|top| rng.u32(..top));
            writeln!(shop, "s{slot},{name},{cost},{damage},{armor}").unwrap();
            match rng.u8(..16) {
                0 => rules.with.push(name),
                1 => rules.without.push(name),
                _ => {}
            }
        }
    }
    rules.budget = rng.bool().then(|| rng.u64(5..40));
    let boss = Boss { hit_points: rng.u32(1..150), damage: rng.u32(..10), armor: rng.u32(..5) };
    let shop = Some(Source::new("shop", shop));
    (Scenario::read(Inputs { shop, boss: Some(boss), ..Inputs::default() }).unwrap(), rules)
}

#[test]
fn an_items_cheapest_win_is_the_first_listed_win_that_has_it() {
    let mut shops_with_wins = 0;
    for seed in 0..1500 {
        let (scenario, rules) = random(&mut Rng::with_seed(seed));
        let question = Question { rules, items: true, top: Some(1 << 15), ..Question::default() };
        let Ok(advice) = scenario.advise(&question, &mut |_| ControlFlow::Continue(())) else {
            continue;
        };
        let wins = advice.top_wins.unwrap();
        shops_with_wins += usize::from(!wins.is_empty());
        for item in advice.items.unwrap() {
            let has = |win: &&NamedLoadout| win.items().any(|(name, _)| name == &*item.name);
            let cheapest = wins.iter().find(has).map(|win| win.total.cost);
            let mut best = wins.iter().take_while(|win| win.total.cost == wins[0].total.cost);
            let is_needed = !wins.is_empty() && best.all(|win| has(&win));
            assert_eq!((item.cheapest_win, item.needed), (cheapest, is_needed), "seed {seed}");
        }
    }
    assert!(shops_with_wins > 500, "only {shops_with_wins} shops had a win");
}

#[test]
fn five_thousand_items_take_a_small_part_of_the_default_effort() {
    let (rng, mut shop) = (&mut Rng::with_seed(1), String::from("slot,name,cost,damage,armor\n"));
    for n in 0..5000 {
        let [cost, damage, armor] = [1000, 21, 9].map(|top| rng.u32(..top));
        writeln!(shop, "slot {},item {n},{cost},{damage},{armor}", n % 10).unwrap();
    }
    let scenario = Scenario::read(Inputs {
        shop: Some(Source::new("shop", shop)),
        boss: Some(Boss { hit_points: 5000, damage: 70, armor: 60 }),
        hit_points: Some(3000),
        ..Inputs::default()
    });
    let question = Question { items: true, effort: 1, ..Question::default() };
    let advice = scenario.unwrap().advise(&question, &mut |_| ControlFlow::Continue(())).unwrap();
    assert!(advice.items.unwrap().iter().all(|item| item.cheapest_win.is_some()));
}

#[test]
fn the_items_that_outdo_one_are_those_that_a_comparison_of_pairs_finds() {
    let (rng, mut shop) = (&mut Rng::with_seed(2), String::from("slot,name,cost,damage,armor\n"));
    for n in 0..400 {
        let [cost, damage, armor] = [9, 5, 3].map(|top| rng.u32(..top));
        writeln!(shop, "slot {},item {n},{cost},{damage},{armor}", n % 2).unwrap();
    }
    let inputs = Inputs { shop: Some(Source::new("shop", shop)), ..Inputs::default() };
    let question = Question { items: true, ..Question::default() };
    let advice =
        Scenario::read(inputs).unwrap().advise(&question, &mut |_| ControlFlow::Continue(()));
    let items = advice.unwrap().items.unwrap();
    for item in &items {
        let betters = items.iter().filter(|it| {
            it.slot == item.slot
                && (it.cost <= item.cost && it.damage >= item.damage && it.armor >= item.armor)
                && (it.cost, it.damage, it.armor) != (item.cost, item.damage, item.armor)
        });
        assert!(betters.clone().take(100).map(|it| &it.name).eq(item.outdone_by.iter()));
        assert_eq!(betters.count(), item.outdone_by.len() + item.outdone_by_more);
    }
}

#[test]
fn a_shortfall_is_the_least_that_would_win() {
    let mut shortfalls = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (mut scenario, rules) = random(rng);
        scenario.matchup.hit_points = rng.u32(..60);
        let question = Question { rules, ..Question::default() };
        let advice = scenario.advise(&question, &mut |_| ControlFlow::Continue(())).ok();
        let Some((loss, lack)) = advice.and_then(|it| it.closest.zip(it.shortfall)) else {
            continue;
        };
        let (Matchup { hit_points, boss }, total) = (scenario.matchup, loss.total);
        let wins = |damage, armor| {
            Duel::new(hit_points, total.damage + damage, total.armor + armor, boss).player_wins()
        };
        let lack = serde_json::to_value(lack).unwrap();
        assert_eq!(lack["damage"].as_u64(), (0..200).find(|&more| wins(more, 0)), "seed {seed}");
        assert_eq!(lack["armor"].as_u64(), (0..200).find(|&more| wins(0, more)), "seed {seed}");
        shortfalls += 1;
    }
    assert!(shortfalls > 300, "only {shortfalls} shops had no win");
}
