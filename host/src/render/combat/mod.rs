//! The text of the combat reports.

mod survey;
mod table;
mod worth;

use std::io;

use day21_core::combat::Total;
use day21_tools::{
    combat::{Advice, Log, NamedLoadout, Side, Solution, UnreadColumns},
    text::{Warning, printable},
};

use self::table::{
    Align::{Left, Right},
    table,
};
use crate::output::{
    Output, Render,
    style::{BAD, GOOD, HEADING},
};

impl Render for Solution {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "{}", self.matchup)?;
        unread(&self.unread_columns, out)?;
        let no_win = "Every loadout loses; `day21 combat` shows by how much.";
        answer("Part 1, cheapest win", self.cheapest_win.as_ref(), no_win, out)?;
        answer("Part 2, costliest loss", self.costliest_loss.as_ref(), "Every loadout wins.", out)
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Render for Advice {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        writeln!(out, "{}\n{}", self.matchup, self.slot_rules)?;
        terms(self, out)?;
        answer("Cheapest win", self.cheapest_win.as_ref(), &self.absence("loses"), out)?;
        if let Some(shortfall) = &self.shortfall {
            answer("Closest", self.closest.as_ref(), "", out)?;
            writeln!(out, "  {shortfall}")?;
        }
        if let Some(loss) = &self.costliest_loss {
            answer("Costliest loss", loss.as_ref(), &self.absence("wins"), out)?;
        }
        let mut section = |title, body: Option<String>| {
            body.map_or(Ok(()), |body| write!(out, "\n{HEADING}{title}{HEADING:#}\n{body}"))
        };
        if let Some(logs) = &self.log {
            section("The cheapest win, blow by blow", logs.cheapest_win.as_ref().map(blows))?;
            section("The closest fight, blow by blow", logs.closest.as_ref().map(blows))?;
            section("The costliest loss, blow by blow", logs.costliest_loss.as_ref().map(blows))?;
        }
        section("The cheapest wins", self.top_wins.as_deref().map(wins))?;
        section("The frontier: what more gold buys", self.frontier.as_deref().map(wins))?;
        section("What each item is worth", self.items.as_deref().map(worth::items))
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// The budget, and what the tables have that does not count.
fn terms(advice: &Advice, out: &mut Output) -> io::Result<()> {
    if let Some(budget) = advice.budget {
        writeln!(out, "You spend at most {budget} gold.")?;
    }
    unread(&advice.unread_columns, out)
}

fn unread(columns: &UnreadColumns, out: &mut Output) -> io::Result<()> {
    columns.sentence().map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}

/// A loadout's items and fight under a title, or `absence` in their place.
fn answer(
    title: &str,
    loadout: Option<&NamedLoadout>,
    absence: &str,
    out: &mut Output,
) -> io::Result<()> {
    let Some(loadout) = loadout else {
        return writeln!(out, "\n{HEADING}{title}: none.{HEADING:#} {absence}");
    };
    let (style, cost) = (if loadout.duel.player_wins() { GOOD } else { BAD }, loadout.total.cost);
    writeln!(out, "\n{HEADING}{title}:{HEADING:#} {style}{cost} gold{style:#}")?;
    let row = |name, Total { cost, damage, armor }| {
        [name, cost.to_string(), damage.to_string(), armor.to_string()]
    };
    let mut rows: Vec<_> =
        loadout.items().map(|(name, it)| row(printable(name), Total::from_iter([it]))).collect();
    match rows.len() {
        0 => rows.push(row(loadout.names(), loadout.total)),
        1 => {}
        _ => rows.push(row("total".into(), loadout.total)),
    }
    let columns = [("item", Left), ("cost", Right), ("damage", Right), ("armor", Right)];
    writeln!(out, "{}  {}", table(columns, &rows), loadout.outcome())
}

fn wins(wins: &[NamedLoadout]) -> String {
    if wins.is_empty() {
        return "  (none)\n".into();
    }
    let row = |win: &NamedLoadout| {
        let Total { cost, damage, armor } = win.total;
        let [cost, damage, armor, left] =
            [cost, damage, armor, win.hit_points_left().into()].map(|number| number.to_string());
        [cost, damage, armor, left, win.names()]
    };
    let [cost, damage, armor, left] = ["cost", "damage", "armor", "hp left"].map(|it| (it, Right));
    table([cost, damage, armor, left, ("items", Left)], &wins.iter().map(row).collect::<Vec<_>>())
}

fn blows(log: &Log) -> String {
    let mut rows = Vec::new();
    for blow in &log.blows {
        let verb = match blow.by {
            Side::Player => "you deal",
            Side::Boss => "the boss deals",
        };
        rows.push([
            blow.number.div_ceil(2).to_string(),
            format!("{verb} {}", blow.damage),
            blow.hit_points_left.to_string(),
            blow.boss_hit_points_left.to_string(),
        ]);
    }
    if log.elided > 0 {
        let gap = ["...", &format!("{} more blows", log.elided), "", ""].map(String::from);
        rows.insert(rows.len() / 2, gap);
    }
    table([("round", Right), ("blow", Left), ("you", Right), ("boss", Right)], &rows)
}
