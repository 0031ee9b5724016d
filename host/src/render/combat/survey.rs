//! The text of the answers for a table of bosses.

use std::io;

use day21_tools::{
    combat::{Advice, NamedLoadout, Survey},
    text::{printable, words::counted},
};

use super::{
    table::{
        Align::{Left, Right},
        table,
    },
    terms, worth,
};
use crate::output::{Output, Render};

impl Render for Survey {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let Some(first) = self.bosses.first() else { return Ok(()) };
        let hit_points = counted(first.matchup.hit_points, "hit point");
        writeln!(out, "You have {hit_points}. {}", first.slot_rules)?;
        terms(first, out)?;
        let [hp, damage, armor, win, loss] =
            ["hp", "damage", "armor", "cheapest win", "costliest loss"].map(|it| (it, Right));
        let items =
            if first.items.is_some() { "every cheapest win needs" } else { "winning items" };
        let columns = [("boss", Left), hp, damage, armor, win, loss, (items, Left)];
        write!(out, "\n{}", table(columns, &self.bosses.iter().map(row).collect::<Vec<_>>()))?;

        let Some(items) = &first.items else { return Ok(()) };
        let is_bought = |at: usize| {
            self.bosses.iter().any(|advice| {
                let least = advice.cheapest_win.as_ref().map(|win| win.total.cost);
                least.is_some() && advice.items.iter().any(|items| items[at].cheapest_win == least)
            })
        };
        let idle = items.iter().zip(0..).filter(|&(_, at)| !is_bought(at)).map(|(item, _)| item);
        let idle = worth::remark("No boss's cheapest win includes", idle);
        write!(out, "{idle}{}", worth::redundant(items))
    }
}

fn row(advice: &Advice) -> [String; 7] {
    let (boss, win) = (advice.matchup.boss, advice.cheapest_win.as_ref());
    let [hp, damage, armor] = [boss.hit_points, boss.damage, boss.armor].map(|it| it.to_string());
    let loss = advice.costliest_loss.iter().flatten().next();
    let [win_cost, loss_cost] = [win, loss].map(|it| worth::gold(it.map(|it| it.total.cost)));
    let items = match &advice.items {
        Some(items) => worth::names(items.iter().filter(|item| item.needed)),
        None => win.map(NamedLoadout::names).unwrap_or_default(),
    };
    [
        printable(advice.name.as_deref().unwrap_or_default()),
        hp,
        damage,
        armor,
        win_cost,
        loss_cost,
        items,
    ]
}
