//! Closed-form fights against blow-by-blow ones.

use day21_core::combat::{Boss, Duel};
use fastrand::Rng;

/// Both sides' hit points after each blow.
fn play(mut player: u32, damage: u32, armor: u32, boss: Boss) -> Vec<(u32, u32)> {
    let (mut enemy, mut history) = (boss.hit_points, Vec::new());
    loop {
        enemy = enemy.saturating_sub(damage.saturating_sub(boss.armor).max(1));
        history.push((player, enemy));
        if enemy == 0 {
            return history;
        }
        player = player.saturating_sub(boss.damage.saturating_sub(armor).max(1));
        history.push((player, enemy));
        if player == 0 {
            return history;
        }
    }
}

#[test]
fn the_closed_form_matches_every_blow() {
    let mut rng = Rng::with_seed(2015);
    for _ in 0..20_000 {
        let scale = rng.choice([1, 1, 1000, u32::MAX / 60]).unwrap();
        let mut stat = |top: u32| rng.u32(..=top) * scale;
        let boss = Boss { hit_points: stat(60), damage: stat(12), armor: stat(6) };
        let (hit_points, damage, armor) = (stat(60), stat(12), stat(6));
        let duel = Duel::new(hit_points, damage.into(), armor.into(), boss);
        if scale > 1 && damage <= boss.armor && boss.damage <= armor {
            continue; // too long to play
        }
        let history = play(hit_points, damage, armor, boss);
        let closed: Vec<_> = (1..=duel.blows()).map(|blow| duel.hit_points_after(blow)).collect();
        assert_eq!(closed, history, "{duel:?}");
        assert_eq!(duel.player_wins(), history.len() % 2 == 1, "{duel:?}");
        assert_eq!(duel.player_wins(), duel.wounds() < hit_points.max(1).into(), "{duel:?}");
    }
}

#[test]
fn a_blow_is_damage_less_armor_and_at_least_one() {
    let boss = Boss { hit_points: 9, damage: 8, armor: 2 };
    let blows = |duel: Duel| (duel.damage_dealt(), duel.damage_taken());
    assert_eq!(blows(Duel::new(9, 7, 5, boss)), (5, 3));
    assert_eq!(blows(Duel::new(9, 2, 9, boss)), (1, 1));
}

#[test]
fn the_largest_stats_do_not_overflow() {
    const MAX: u32 = u32::MAX;
    let boss = Boss { hit_points: MAX, damage: MAX, armor: MAX };
    let longest = Duel::new(MAX, 0, u64::MAX, boss);
    assert_eq!(longest.blows(), 2 * u64::from(MAX) - 1);
    assert_eq!(longest.hit_points_after(u64::MAX), (1, 0));
    assert_eq!(Duel::new(MAX, 0, 0, boss).wounds(), u64::from(MAX - 1) * u64::from(MAX));
    assert_eq!(Duel::new(1, u64::MAX, 0, boss).hit_points_after(u64::MAX), (1, 0));
}
