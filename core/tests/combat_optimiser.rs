//! The optimiser against plain enumeration.

use std::ops::RangeInclusive;

use day21_core::combat::{
    self, Boss, Duel, Goal, Item, Optimiser, Problem, Shop, ShopError, Slot, Total, puzzle,
};
use fastrand::Rng;

#[derive(Clone, Debug)]
struct Case {
    items: Vec<Item>,
    rules: Vec<(usize, RangeInclusive<usize>)>,
    hit_points: u32,
    boss: Boss,
    budget: u64,
}

impl Case {
    fn puzzle(boss: Boss) -> Self {
        let rules = vec![(5, 1..=1), (5, 0..=1), (6, 0..=2)];
        Self { items: puzzle::SHOP.items().into(), rules, hit_points: 100, boss, budget: u64::MAX }
    }

    fn random(rng: &mut Rng) -> Self {
        let rules: Vec<_> = (0..rng.usize(0..=4))
            .map(|_| {
                let len = rng.usize(0..=6);
                let min = rng.usize(0..=len.min(2));
                (len, min..=min + rng.usize(0..=2))
            })
            .scan(0, |count, rule| {
                *count += rule.0;
                (*count <= 13).then_some(rule)
            })
            .collect();
        let (cost, stat, health) = (Numbers::new(rng), Numbers::new(rng), Numbers::new(rng));
        let armor = if rng.bool() { stat } else { Numbers::new(rng) };
        let items: Vec<_> = (0..rules.iter().map(|rule| rule.0).sum())
            .map(|_: usize| Item {
                cost: cost.one(rng),
                damage: stat.one(rng),
                armor: armor.one(rng),
            })
            .collect();
        let boss = Boss {
            hit_points: health.sum(rng, 5),
            damage: armor.sum(rng, 5),
            armor: stat.sum(rng, 2),
        };
        let budget =
            if rng.bool() { u64::MAX } else { (0..3).map(|_| u64::from(cost.one(rng))).sum() };
        Self { items, rules, hit_points: health.sum(rng, 5), boss, budget }
    }

    /// Every loadout within the budget, in the order that settles the last tie.
    fn enumerate(&self) -> Vec<(Vec<usize>, Total, Duel)> {
        let (mut loadouts, mut start) = (vec![Vec::new()], 0);
        for (len, picks) in &self.rules {
            let subsets =
                (0..1_usize << len).filter(|set| picks.contains(&(set.count_ones() as usize)));
            let mut longer = Vec::new();
            for set in subsets {
                let chosen = (0..*len).filter(|bit| set >> bit & 1 == 1).map(|bit| start + bit);
                let chosen: Vec<_> = chosen.collect();
                longer.extend(loadouts.iter().map(|earlier| [&earlier[..], &chosen].concat()));
            }
            (loadouts, start) = (longer, start + len);
        }
        let described = loadouts.into_iter().map(|items| {
            let total: Total = items.iter().map(|&item| self.items[item]).collect();
            (items, total, Duel::new(self.hit_points, total.damage, total.armor, self.boss))
        });
        described.filter(|(_, total, _)| total.cost <= self.budget).collect()
    }

    /// The totals alone of every loadout within the budget, for when there are millions.
    fn totals(&self) -> Vec<Total> {
        let (mut totals, mut rest) = (vec![Total::default()], &self.items[..]);
        for rule in &self.rules {
            let items = rest.split_off(..rule.0).unwrap().into();
            let slot = Self { items, rules: vec![rule.clone()], ..*self }.enumerate();
            let sums = totals.iter().flat_map(|a| {
                slot.iter().map(|(_, b, _)| Total {
                    cost: a.cost + b.cost,
                    damage: a.damage + b.damage,
                    armor: a.armor + b.armor,
                })
            });
            totals = sums.filter(|total| total.cost <= self.budget).collect();
        }
        totals
    }

    fn expected(&self, goal: Goal) -> Vec<Vec<usize>> {
        let mut all = self.enumerate();
        all.retain(|(_, _, duel)| match goal {
            Goal::CheapestWins(_) => duel.player_wins(),
            Goal::CheapestWinLeaving(left) => {
                duel.player_wins() && duel.hit_points_after(u64::MAX).0 >= left
            }
            Goal::CostliestLoss => !duel.player_wins(),
            _ => true,
        });
        all.sort_by_key(|(_, total, duel)| match goal {
            Goal::CostliestLoss => (u64::MAX - total.cost, duel.wounds()),
            Goal::FewestWounds => (duel.wounds(), total.cost),
            _ => (total.cost, duel.wounds()),
        });
        let count = if let Goal::CheapestWins(count) = goal { count } else { 1 };
        all.into_iter().take(count).map(|(items, ..)| items).collect()
    }

    fn with_problem<T>(&self, work: impl FnOnce(Problem) -> T) -> T {
        let slots: Vec<_> =
            self.rules.iter().map(|(len, picks)| Slot::new(*len, picks.clone())).collect();
        let shop = Shop::new(&self.items, &slots).unwrap();
        work(Problem::new(shop, self.hit_points, self.boss).with_budget(self.budget))
    }

    /// The answer with plenty of scratch, which must come within this many steps.
    fn solve(&self, goal: Goal, mut steps: u64) -> Vec<(Vec<usize>, Total)> {
        self.with_problem(|problem| {
            let mut scratch = vec![0; 1 << 24];
            let mut optimiser = Optimiser::new(problem, &mut scratch);
            optimiser.seek(goal).unwrap();
            assert!(optimiser.run(&mut steps).is_ready(), "{goal:?} takes too many steps");
            optimiser
                .loadouts()
                .map(|loadout| (loadout.items().collect(), loadout.total()))
                .collect()
        })
    }
}

/// A kind of number: all zero, small, round, huge, or up against the limit.
#[derive(Clone, Copy)]
struct Numbers {
    top: u32,
    factor: u32,
    has_outliers: bool,
}

impl Numbers {
    fn new(rng: &mut Rng) -> Self {
        let top = rng.choice([0, 1, 3, 8, 8, 60, 60, 1000, 5_000_000, u32::MAX]).unwrap();
        let factor = rng.choice([1, 1, 1, 10, 1_000_003]).unwrap();
        Self { top, factor, has_outliers: rng.u8(..4) == 0 }
    }

    fn one(self, rng: &mut Rng) -> u32 {
        if self.has_outliers && rng.u8(..5) == 0 {
            return rng.choice([0, 1, u32::MAX - 1, u32::MAX]).unwrap();
        }
        rng.u32(..=self.top).saturating_mul(self.factor)
    }

    fn sum(self, rng: &mut Rng, count: usize) -> u32 {
        (0..count).map(|_| self.one(rng)).fold(0, u32::saturating_add)
    }
}

fn answer(optimiser: &mut Optimiser, goal: Goal, stride: u64) -> Vec<Vec<usize>> {
    optimiser.seek(goal).unwrap();
    while optimiser.run(&mut { stride }).is_pending() {
        assert_eq!(optimiser.loadouts().count(), 0, "an answer before it is certain");
    }
    optimiser.loadouts().map(|loadout| loadout.items().collect()).collect()
}

#[test]
fn every_goal_matches_enumeration_on_any_scratch_and_any_stride() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng);
        let mut goals = [
            Goal::CheapestWins(1),
            Goal::CheapestWins(rng.usize(0..40)),
            Goal::CheapestWinLeaving(rng.u32(..=case.hit_points.saturating_add(1))),
            Goal::CostliestLoss,
            Goal::FewestWounds,
        ];
        rng.shuffle(&mut goals);
        case.with_problem(|problem| {
            let needed = |goal| Optimiser::new(problem, &mut []).seek(goal).unwrap_err().needed();
            let least = goals.map(needed).into_iter().max().unwrap();
            let spare = rng.choice([0, 50, 1000, 200_000]).unwrap();
            let mut scratch = vec![rng.u32(..); least + spare];
            let mut optimiser = Optimiser::new(problem, &mut scratch);
            for goal in goals {
                let stride = rng.choice([1, 17, u64::MAX]).unwrap();
                let found = answer(&mut optimiser, goal, stride);
                assert_eq!(found, case.expected(goal), "seed {seed}, {goal:?}, {case:?}");
            }
        });
    }
}

#[test]
fn many_optional_slots_match_enumeration_as_the_scratch_grows() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let item = || Item { cost: rng.u32(..30), damage: rng.u32(..3), armor: rng.u32(..2) };
        let items = std::iter::repeat_with(item).take(12).collect();
        let len = rng.usize(1..=3);
        let mut rules = vec![(len, 0..=rng.usize(1..=2)); 12 / len];
        rules[rng.usize(..12 / len)].1 = rng.usize(..=1)..=1;
        let boss = Boss { hit_points: 40, damage: 8, armor: 2 };
        let case = Case { items, rules, hit_points: 50, boss, budget: rng.u64(50..200) };
        for goal in [Goal::CheapestWins(5), Goal::CostliestLoss] {
            let expected = case.expected(goal);
            for words in (400..3000).step_by(100) {
                let scratch = &mut vec![rng.u32(..); words];
                let found = case.with_problem(|problem| {
                    answer(&mut Optimiser::new(problem, scratch), goal, u64::MAX)
                });
                assert_eq!(found, expected, "seed {seed}, {goal:?}, {words} words");
            }
        }
    }
}

#[test]
fn slots_share_tables_where_that_keeps_the_grid_exact() {
    let rng = &mut Rng::with_seed(9);
    let shop = large(30, |damage, armor| 7 * damage + 15 * armor + rng.u32(1..30));
    let case = Case { rules: vec![(3, 0..=1); 100], ..shop };
    // Far too little for a table to each slot.
    let mut scratch = vec![0; 5_000_000];
    let cheapest: Vec<_> = case.with_problem(|problem| {
        let mut optimiser = Optimiser::new(problem, &mut scratch);
        optimiser.seek(Goal::CheapestWins(1)).unwrap();
        assert!(optimiser.run(&mut 5_000_000).is_ready());
        optimiser.loadouts().map(|loadout| (loadout.items().collect(), loadout.total())).collect()
    });
    assert_eq!(case.solve(Goal::CheapestWins(1), 5_000_000), cheapest);
}

#[test]
fn the_puzzle_matches_enumeration_for_any_boss() {
    let rng = &mut Rng::with_seed(21);
    for _ in 0..300 {
        let mut stat =
            |usual| if rng.u8(..8) == 0 { Numbers::new(rng).one(rng) } else { rng.u32(..usual) };
        let boss = Boss { hit_points: stat(200), damage: stat(15), armor: stat(10) };
        let mut scratch = [0; puzzle::SCRATCH_WORDS];
        let mut optimiser = Optimiser::new(Problem::puzzle(boss), &mut scratch);
        for goal in [Goal::CheapestWins(1), Goal::CostliestLoss, Goal::FewestWounds] {
            assert_eq!(
                answer(&mut optimiser, goal, 100),
                Case::puzzle(boss).expected(goal),
                "{boss:?}"
            );
        }
        let answers = combat::solve(boss);
        for (answer, goal) in [
            (answers.cheapest_win, Goal::CheapestWins(1)),
            (answers.costliest_loss, Goal::CostliestLoss),
        ] {
            let expected = Case::puzzle(boss).expected(goal).pop();
            let names =
                |items: Vec<usize>| items.iter().map(|&at| puzzle::ITEM_NAMES[at]).collect();
            assert_eq!(answer.map(|it| it.items().collect::<Vec<_>>()), expected.map(names));
        }
    }
}

#[test]
fn the_puzzles_answers_are_told_with_their_items() {
    let told = |boss: &str| combat::solve(boss.parse().unwrap()).to_string();
    assert_eq!(
        told("109/8/2"),
        "cheapest win: 111 gold for Longsword, Chainmail, Defense +2\n\
         costliest loss: 188 gold for Dagger, Damage +3, Defense +3"
    );
    assert_eq!(told("100/1/50"), "cheapest win: 8 gold for Dagger\ncostliest loss: none");
}

/// Ten slots of up to two, with far more loadouts than could be listed.
fn large(per_slot: usize, mut price: impl FnMut(u32, u32) -> u32) -> Case {
    let rng = &mut Rng::with_seed(6);
    let items = (0..10 * per_slot).map(|_| {
        let (damage, armor) = (rng.u32(..=8), rng.u32(..=4));
        Item { cost: price(damage, armor), damage, armor }
    });
    let boss = Boss { hit_points: 2000, damage: 70, armor: 30 };
    Case {
        items: items.collect(),
        rules: vec![(per_slot, 0..=2); 10],
        hit_points: 1000,
        boss,
        budget: u64::MAX,
    }
}

#[test]
fn countless_ties_are_not_listed() {
    let case = large(30, |_, _| 0);
    let mut wins = case.solve(Goal::CheapestWins(50), 20_000_000);
    wins.dedup();
    assert_eq!(wins.len(), 50);
    assert_eq!(case.solve(Goal::CostliestLoss, 20_000_000)[0].1.cost, 0);
}

#[test]
fn a_budget_that_round_prices_cannot_meet_is_seen_through() {
    let rng = &mut Rng::with_seed(7);
    let mut case = Case { budget: 1008, ..large(30, |_, _| 10 * rng.u32(1..20)) };
    case.items[150].cost = 13;
    assert_eq!(case.solve(Goal::CostliestLoss, 20_000_000)[0].1.cost, 1003);

    let by_formula =
        Case { budget: 777, ..large(30, |damage, armor| 7 * damage + 15 * armor + 10) };
    assert_eq!(by_formula.solve(Goal::CostliestLoss, 20_000_000)[0].1.cost, 777);
}

#[test]
fn a_budget_that_needs_dear_odd_prices_is_seen_through() {
    // Every residue is within reach, but no odd price is within the budget.
    let rng = &mut Rng::with_seed(7);
    let mut case = Case { budget: 604, ..large(30, |_, _| 5 * rng.u32(1..20)) };
    case.items.iter_mut().step_by(15).for_each(|item| item.cost = 609);
    assert_eq!(case.solve(Goal::CostliestLoss, 20_000_000)[0].1.cost, 600);
}

#[test]
fn a_few_dear_gems_take_little_longer_than_listing_them() {
    // Only one cost in 2,100 has the right residues.
    let rng = &mut Rng::with_seed(10);
    let gem = |cost| Item { cost, damage: 0, armor: 0 };
    let mut items: Vec<_> = (0..12).map(|_| gem(2100 * rng.u32(50_000..99_000))).collect();
    items.push(gem(u32::MAX - 2));
    let boss = Boss { hit_points: 100, damage: 100, armor: 0 };
    let case =
        Case { items, rules: vec![(13, 0..=13)], hit_points: 1, boss, budget: 1_050_002_099 };
    let steps_to_list_them_all = 3 << 12;
    let (found, _) = case.solve(Goal::CostliestLoss, 10 * steps_to_list_them_all).remove(0);
    assert_eq!([found], *case.expected(Goal::CostliestLoss));
}

#[test]
fn one_huge_item_does_not_blur_the_rest() {
    let rng = &mut Rng::with_seed(8);
    let mut case = large(30, |damage, armor| 7 * damage + 15 * armor + rng.u32(1..30));
    case.items[0].cost = 1_000_000;
    let plain = case.solve(Goal::CheapestWins(3), 20_000_000);
    case.items[0].damage = u32::MAX;
    assert_eq!(case.solve(Goal::CheapestWins(3), 20_000_000), plain);
}

#[test]
fn a_slot_may_take_many_items() {
    // Thirty of sixty items, each with 1 damage, so the cheapest thirty are the answer.
    let items = (0..60).map(|n| Item { cost: 1 + n * 37 % 60, damage: 1, armor: 0 }).collect();
    let boss = Boss { hit_points: 30, damage: 1, armor: 0 };
    let case = Case { items, rules: vec![(60, 0..=40)], hit_points: 1, boss, budget: u64::MAX };
    assert_eq!(case.solve(Goal::CheapestWins(1), 1_000_000)[0].1.cost, (1..=30).sum());
    assert_eq!(case.solve(Goal::CostliestLoss, 1_000_000)[0].1.cost, (32..=60).sum());
}

#[test]
fn shops_that_are_worth_bounds_match_enumeration() {
    // The random cases above are mostly so small that the optimiser tries every loadout.
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let rules: Vec<_> = (0..3).map(|_| (6, rng.usize(0..=1)..=rng.usize(2..=3))).collect();
        let (cost, stat, follows_stats) = (Numbers::new(rng), Numbers::new(rng), rng.bool());
        let item = || {
            let (damage, armor) = (stat.one(rng), stat.one(rng));
            let cost = if follows_stats { damage.saturating_add(armor / 2) } else { cost.one(rng) };
            Item { cost, damage, armor }
        };
        let items: Vec<_> = std::iter::repeat_with(item).take(18).collect();
        let budget = items.iter().step_by(4).map(|item| u64::from(item.cost)).sum::<u64>() + 1;
        let [hit_points, damage, armor] = [12, 7, 2].map(|count| stat.sum(rng, count));
        let boss = Boss { hit_points, damage, armor };
        let budget = if rng.bool() { budget } else { u64::MAX };
        let case = Case { items, rules, hit_points: stat.sum(rng, 12), boss, budget };
        for goal in [Goal::CheapestWins(7), Goal::CostliestLoss, Goal::FewestWounds] {
            let expected = case.expected(goal);
            for words in [500, 2000, 200_000] {
                let scratch = &mut vec![rng.u32(..); words];
                let found = case.with_problem(|problem| {
                    answer(&mut Optimiser::new(problem, scratch), goal, 1000)
                });
                assert_eq!(found, expected, "seed {seed}, {goal:?}, {words} words");
            }
        }
    }
}

#[test]
fn given_stats_count_as_bought() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng);
        let loadouts = case.enumerate();
        let scratch = &mut vec![rng.u32(..); rng.choice([200, 100_000]).unwrap()];
        case.with_problem(|problem| {
            let mut optimiser = Optimiser::new(problem, scratch);
            for &Item { damage, armor, .. } in &case.items {
                let wins = |total: &Total| {
                    let sums = (total.damage + u64::from(damage), total.armor + u64::from(armor));
                    Duel::new(case.hit_points, sums.0, sums.1, case.boss).player_wins()
                };
                let least = loadouts.iter().map(|it| it.1).filter(wins).map(|it| it.cost).min();
                answer(&mut optimiser, Goal::CheapestWinGiven { damage, armor }, 100);
                let found = optimiser.loadouts().next().map(|loadout| loadout.total());
                assert_eq!(found.filter(wins).map(|total| total.cost), least, "seed {seed}");
                assert_eq!(found.is_some(), least.is_some(), "seed {seed}");
            }
        });
    }
}

/// Five slots, whose prices stray from a formula by up to `noise`. Stats are up to `top`.
fn priced_by_formula(rng: &mut Rng, per_slot: usize, top: u32, noise: u32) -> Case {
    let item = || {
        let (damage, armor) = (rng.u32(..=top), rng.u32(..=top));
        Item { cost: 3 * damage + 5 * armor + rng.u32(..=noise), damage, armor }
    };
    let items = std::iter::repeat_with(item).take(5 * per_slot).collect();
    let rules = [1..=1, 0..=1, 0..=3, 0..=3, 1..=1].map(|picks| (per_slot, picks)).into();
    let boss = Boss { hit_points: 6 * top, damage: 6 * top, armor: 2 * top };
    let budget = rng.u64(20..45) * u64::from(top) + 1;
    Case { items, rules, hit_points: rng.u32(top..4 * top), boss, budget }
}

#[test]
fn formula_prices_match_enumeration_whichever_bounds_finish() {
    // Enough loadouts that tables are worth filling, and dear enough that cuts go first.
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let case = priced_by_formula(rng, 7, 70, [0, 1, 9][usize::try_from(seed % 3).unwrap()]);
        let rank = |total: Total| {
            let duel = Duel::new(case.hit_points, total.damage, total.armor, case.boss);
            let gold = if duel.player_wins() { total.cost } else { case.budget - total.cost };
            (duel.player_wins(), gold, duel.wounds())
        };
        let ranks: Vec<_> = case.totals().into_iter().map(rank).collect();
        for (goal, wins) in [(Goal::CheapestWins(1), true), (Goal::CostliestLoss, false)] {
            let best = ranks.iter().copied().filter(|rank| rank.0 == wins).min();
            let found = case.solve(goal, 20_000_000).pop().map(|(_, total)| rank(total));
            assert_eq!(found, best, "seed {seed}, {goal:?}");
        }
    }
}

#[test]
fn formula_prices_under_a_budget_take_few_steps_at_any_scale() {
    for (seed, top) in (0..).zip([20, 60, 200, 200, 1000]) {
        for noise in [0, 3] {
            let case = priced_by_formula(&mut Rng::with_seed(seed), 12, top, noise);
            case.solve(Goal::CheapestWins(1), 6_000_000);
            assert_eq!(case.solve(Goal::CostliestLoss, 12_000_000).len(), 1);
        }
    }
}

#[test]
fn ties_are_settled_in_most_small_shops_priced_by_a_formula() {
    let is_settled = |seed: &u64| {
        priced_by_formula(&mut Rng::with_seed(*seed), 12, 400, 0).with_problem(|problem| {
            let mut scratch = vec![0; 1 << 20];
            let mut optimiser = Optimiser::new(problem, &mut scratch);
            answer(&mut optimiser, Goal::CostliestLoss, u64::MAX);
            optimiser.ties_are_settled()
        })
    };
    assert!((0..6).filter(is_settled).count() >= 5);
}

#[test]
fn tables_take_over_from_cuts_at_the_same_point_at_any_stride() {
    let case = priced_by_formula(&mut Rng::with_seed(3), 12, 50, 0);
    let [by_ones, at_once] = [1, u64::MAX].map(|stride| {
        case.with_problem(|problem| {
            let mut scratch = vec![0; 1 << 24];
            let mut optimiser = Optimiser::new(problem, &mut scratch);
            let found = answer(&mut optimiser, Goal::CostliestLoss, stride);
            assert!(optimiser.ties_are_settled());
            found
        })
    });
    assert_eq!(by_ones, at_once);
}

#[test]
fn cuts_and_tables_agree_on_a_shop_too_large_to_list() {
    let rng = &mut Rng::with_seed(11);
    let case = large(12, |damage, armor| 70 * damage + 150 * armor + rng.u32(1..300));
    for goal in [Goal::CheapestWins(10), Goal::CostliestLoss, Goal::FewestWounds] {
        let too_small_for_tables = &mut vec![0; 10_000];
        let by_cuts = case.with_problem(|problem| {
            answer(&mut Optimiser::new(problem, too_small_for_tables), goal, u64::MAX)
        });
        let by_tables = case.solve(goal, 20_000_000).into_iter().map(|(items, _)| items);
        assert_eq!(by_cuts, by_tables.collect::<Vec<_>>(), "{goal:?}");
    }
}

/// [`large`], with stats so large and unrounded that no table has a cell for each total.
fn hard(mut price: impl FnMut(u32, u32) -> u32, budget: u64) -> Case {
    let (rng, mut case) = (&mut Rng::with_seed(12), large(25, |_, _| 0));
    for item in &mut case.items {
        let (damage, armor) = (rng.u32(..=5000), rng.u32(..=2500));
        *item = Item { cost: price(damage, armor), damage, armor };
    }
    let boss = Boss { hit_points: 500_000, damage: 40_000, armor: 25_000 };
    Case { boss, hit_points: 400_000, budget, ..case }
}

#[test]
fn ties_give_way_on_a_hard_shop_and_do_so_alike_at_any_stride() {
    let case = hard(|damage, armor| 10 * damage + 15 * armor, 600_004);
    let [by_ones, at_once] = [1, u64::MAX].map(|stride| {
        case.with_problem(|problem| {
            let mut scratch = vec![0; 1 << 22];
            let mut optimiser = Optimiser::new(problem, &mut scratch);
            let found = answer(&mut optimiser, Goal::CostliestLoss, stride);
            let Total { cost, damage, armor } = optimiser.loadouts().next().unwrap().total();
            assert!(!Duel::new(case.hit_points, damage, armor, case.boss).player_wins());
            assert_eq!((cost, optimiser.ties_are_settled()), (600_000, false));
            answer(&mut optimiser, Goal::CheapestWins(0), stride);
            assert!(optimiser.ties_are_settled(), "the next goal starts afresh");
            found
        })
    });
    assert_eq!(by_ones, at_once);
}

#[test]
fn odd_prices_among_round_ones_are_seen_through_at_any_scale() {
    // Three prices end in 999, so no sum ends in 001 to 996.
    for (budget, best) in [(900_996, 900_000), (900_998, 900_998)] {
        for scale in [1, 100] {
            let rng = &mut Rng::with_seed(13);
            let round = 900_000 * (scale - 1);
            let mut case = hard(|_, _| 1000 * rng.u32(1..200 * scale), (round + budget).into());
            case.items.iter_mut().step_by(100).for_each(|item| item.cost -= 1);
            let (_, total) = case.solve(Goal::CostliestLoss, 20_000_000).remove(0);
            assert_eq!(total.cost, u64::from(round + best));
        }
    }
}

#[test]
fn a_slot_may_take_any_number_of_items() {
    // Against this boss a loss has up to 10 damage and no armor, or no more than 3 damage.
    let rings = (1..=400).map(|n| Item { cost: n, damage: 1 + n % 20, armor: n % 2 * (7 + n % 3) });
    let boss = Boss { hit_points: 109, damage: 8, armor: 2 };
    let rules = vec![(400, 0..=400)];
    let case = Case { items: rings.collect(), rules, hit_points: 100, boss, budget: u64::MAX };
    let ten_dearest_of_1_damage = (11..=20).map(|n| 20 * n).sum();
    assert_eq!(case.solve(Goal::CostliestLoss, 20_000_000)[0].1.cost, ten_dearest_of_1_damage);
}

#[test]
fn slots_must_cover_the_items_and_be_possible() {
    let items = [Item { cost: 1, damage: 1, armor: 1 }; 2];
    let error = |slots: &[Slot]| Shop::new(&items, slots).unwrap_err();
    assert_eq!(error(&[Slot::new(1, 0..=1)]), ShopError::LengthMismatch);
    assert_eq!(error(&[Slot::new(usize::MAX, 0..=1); 2]), ShopError::LengthMismatch);
    assert_eq!(error(&[Slot::new(1, 0..=1), Slot::new(1, 2..=3)]), ShopError::CannotFill(1));
    assert!(ShopError::CannotFill(1).to_string().starts_with("slot 1 needs more"));
}
