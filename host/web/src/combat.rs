//! A shop, a boss and the rules, as the page's form gives them.

use std::{fmt::Display, str::FromStr};

use day21_core::combat::puzzle::BUILT_IN_BOSS;
use day21_tools::{
    combat::{Inputs, NamedLoadout, Question, Rules, Scenario, chart, spreadsheet},
    text::Failure,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::job::{Text, Watcher};

const SCRATCH_BYTES: usize = 64 << 20;

/// Each number is as it was typed. An empty one is as in the files, or else the puzzle.
#[derive(Deserialize)]
pub struct Form {
    boss_file: Option<Text>,
    shop: Option<Text>,
    boss_hit_points: String,
    boss_damage: String,
    boss_armor: String,
    hit_points: String,
    budget: String,
    /// Each slot's name, and how many items it takes.
    slots: Vec<(String, String)>,
    with: Vec<String>,
    without: Vec<String>,
}

impl Form {
    /// What the form comes to, which takes no search.
    pub fn describe(self) -> Result<Value, Failure> {
        let (in_files, scenario) = (self.read_files()?.matchup, self.scenario()?);
        let typed = [&self.boss_hit_points, &self.boss_damage, &self.boss_armor];
        let boss = match &self.boss_file {
            _ if typed.iter().any(|stat| !stat.trim().is_empty()) => {
                Some("the boss that you typed")
            }
            Some(file) => Some(file.name.as_str()),
            None if in_files.boss != BUILT_IN_BOSS => Some("the boss in the shop"),
            None => None,
        };
        let Rules { with, without, .. } = self.question(&scenario)?.rules;
        Ok(json!({
            "boss": boss,
            "defaults": {
                "boss_hit_points": in_files.boss.hit_points,
                "boss_damage": in_files.boss.damage,
                "boss_armor": in_files.boss.armor,
                "hit_points": in_files.hit_points,
            },
            "slots": scenario.slots(),
            "pinned": with,
            "banned": without,
        }))
    }

    /// Both answers, their fights and the frontier.
    pub fn advise(self, watcher: &Watcher) -> Result<Value, Failure> {
        let scenario = self.scenario()?;
        let question = Question { frontier: true, log: true, ..self.question(&scenario)? };
        let advice = scenario.advise(&question, &mut watcher.of_combat())?;
        let matchup = advice.matchup;
        let no_win = advice.shortfall.as_ref().zip(advice.closest.as_ref());
        let no_win = no_win.map(|(lack, it)| format!(" The closest is {}. {lack}", it.names()));
        Ok(json!({
            "matchup": matchup.to_string(),
            "hit_points": [matchup.hit_points, matchup.boss.hit_points],
            "unread_columns": advice.unread_columns.sentence(),
            "slot_rules": advice.slot_rules,
            "parts": [
                advice.cheapest_win.as_ref().map(part),
                advice.costliest_loss.iter().flatten().next().map(part),
            ],
            "absences": [
                advice.absence("loses") + &no_win.unwrap_or_default(),
                advice.costliest_loss.as_ref().map(|_| advice.absence("wins")),
            ],
            "chart": advice.frontier.as_ref().map(|frontier| chart::draw(frontier, matchup)),
            "report": advice,
        }))
    }

    /// What each item is worth, which takes a search for each.
    pub fn appraise(self, watcher: &Watcher) -> Result<Value, Failure> {
        let scenario = self.scenario()?;
        let question = Question { items: true, ..self.question(&scenario)? };
        let mut advice = scenario.advise(&question, &mut watcher.of_combat())?;
        advice.error.take().filter(|_| advice.items.is_none()).map_or(Ok(()), Err)?;
        Ok(json!({"items": advice.items, "csv": spreadsheet::items(std::slice::from_ref(&advice))}))
    }

    fn read_files(&self) -> Result<Scenario, Failure> {
        let source = |text: &Option<Text>| text.as_ref().map(Text::source).transpose();
        let (boss_file, shop) = (source(&self.boss_file)?, source(&self.shop)?);
        Scenario::read(Inputs { boss_file, shop, ..Inputs::default() })
    }

    fn scenario(&self) -> Result<Scenario, Failure> {
        let mut scenario = self.read_files()?;
        let matchup = &mut scenario.matchup;
        for (stat, name, typed) in [
            (&mut matchup.boss.hit_points, "Boss hit points", &self.boss_hit_points),
            (&mut matchup.boss.damage, "Boss damage", &self.boss_damage),
            (&mut matchup.boss.armor, "Boss armor", &self.boss_armor),
            (&mut matchup.hit_points, "Your hit points", &self.hit_points),
        ] {
            *stat = number(name, typed, u32::MAX)?.unwrap_or(*stat);
        }
        Ok(scenario)
    }

    /// Rules about slots and items that this shop lacks were made for another, and do not count.
    fn question(&self, scenario: &Scenario) -> Result<Question, Failure> {
        let slots = scenario.slots();
        let slots = self.slots.iter().filter(|(name, _)| slots.contains(&name.as_str()));
        let slots = slots.map(|(name, range)| {
            let message = format!("{name}: expected a count such as 1, or a range such as 0..2");
            format!("{name}={range}").parse().map_err(|_| Failure::usage(message))
        });
        let on_sale = |names: &[String]| {
            let is_on_sale = |name: &&String| scenario.item_names().any(|item| item == *name);
            names.iter().filter(is_on_sale).cloned().collect()
        };
        let rules = Rules {
            slots: slots.collect::<Result<_, _>>()?,
            with: on_sale(&self.with),
            without: on_sale(&self.without),
            budget: number("Budget", &self.budget, u64::MAX)?,
        };
        Ok(Question { rules, scratch_bytes: SCRATCH_BYTES, ..Question::default() })
    }
}

/// A loadout as the answer to one part of the puzzle.
pub fn part(loadout: &NamedLoadout) -> Value {
    json!({"answer": loadout.total.cost, "summary": loadout.names(), "detail": loadout.outcome()})
}

fn number<T: FromStr + Display + Copy>(
    name: &str,
    typed: &str,
    most: T,
) -> Result<Option<T>, Failure> {
    let wrong = |_| Failure::usage(format!("{name}: expected a whole number from 0 to {most}"));
    Some(typed.trim()).filter(|it| !it.is_empty()).map(|it| it.parse().map_err(wrong)).transpose()
}
