//! Which of the user's settings and texts gives the boss, the player and the shop.

use day21_core::combat::Boss;

use super::{
    catalogue::Catalogue,
    read::{
        ColumnRule,
        bestiary::{self, Bestiary},
        boss::{self, Fighters},
        document::Remainder,
        shop,
    },
};
use crate::text::{Content, Cure, Failure, Source, Warning};

/// What the user gave. Whatever is left out is as in the puzzle, with the built-in boss.
#[derive(Debug, Default)]
pub struct Inputs {
    /// A boss's text, which may have a shop and a player as well.
    pub boss_file: Option<Source>,
    /// A shop's text, which may have a boss and a player as well.
    pub shop: Option<Source>,
    /// A table of bosses.
    pub bosses: Option<Source>,
    /// The boss's stats, which win over any in a text.
    pub boss: Option<Boss>,
    /// The player's hit points, which win over any in a text.
    pub hit_points: Option<u32>,
    /// Headings of the user's own, in the shop or the table of bosses.
    pub columns: Vec<ColumnRule>,
}

/// The parts found so far. The first to be found of each is kept.
#[derive(Default)]
pub struct Gathered {
    pub boss: Option<Boss>,
    pub hit_points: Option<u32>,
    pub catalogue: Option<Catalogue>,
    pub bestiary: Bestiary,
    pub warnings: Vec<Warning>,
    pub unread_columns: Vec<String>,
    columns_used: Vec<ColumnRule>,
}

impl Gathered {
    pub fn read(inputs: Inputs) -> Result<Self, Failure> {
        let Inputs { boss_file, shop, bosses, boss, hit_points, columns } = inputs;
        let mut found = Self { boss, hit_points, ..Self::default() };
        if let Some(source) = &bosses {
            let (bestiary, remainder) = bestiary::parse(source, &columns)
                .map_err(|why| source.explain(why, "a table of bosses", &[]))?;
            (found.boss, found.bestiary) = (bestiary.first().map(|&(_, boss)| boss), bestiary);
            let fighters = boss::find(source, &remainder.prose, true);
            found.add_fighters(source, Fighters { boss: None, ..fighters })?;
            found.add_columns(remainder);
        }
        if let Some(source) = boss_file {
            found.add_boss_file(source, &columns, shop.is_some())?;
        }
        if let Some(source) = shop {
            found.add_shop(source, &columns)?;
        }
        match columns.iter().find(|rule| !found.columns_used.contains(rule)) {
            Some(rule) => Err(rule.refusal(found.catalogue.is_some(), bosses.is_some())),
            None => Ok(found),
        }
    }

    fn add_boss_file(
        &mut self,
        source: Source,
        columns: &[ColumnRule],
        has_other_shop: bool,
    ) -> Result<(), Failure> {
        source.expect_content()?;
        let failure = match boss::parse(&source) {
            Ok(boss) => {
                let fighters = Fighters { boss: Some(Ok(boss)), hit_points: None };
                return self.add_fighters(&source, fighters);
            }
            Err(failure) => failure,
        };
        let explain = |why| source.explain(why, "a boss", &[Content::Boss, Content::Json]);
        let (catalogue, remainder) = shop::parse(&source, columns).map_err(explain)?;
        let has_shop = remainder.absence.is_none();
        let fighters = boss::find(&source, &remainder.prose, has_shop);
        if !has_shop && !matches!(fighters.boss, Some(Ok(_))) {
            return Err(match bestiary::parse(&source, columns) {
                Ok(_) => failure
                    .reworded("this is a table of bosses, not one boss")
                    .with_cure(Cure::GiveAsBosses),
                Err(_) => explain(fighters.boss.and_then(Result::err).unwrap_or(failure)),
            });
        }
        if fighters.boss.is_none() {
            let failure = source.error("this is a shop with no boss");
            return Err(failure.with_help("add a boss to it").with_cure(Cure::GiveAsShop));
        }
        self.add_fighters(&source, fighters)?;
        if has_shop && has_other_shop {
            self.note_unused(&source, "shop");
        } else if has_shop {
            self.add_columns(remainder);
            self.catalogue = Some(Catalogue { source: Some(source), ..catalogue });
        }
        Ok(())
    }

    fn add_shop(&mut self, source: Source, columns: &[ColumnRule]) -> Result<(), Failure> {
        let explain = |why| source.explain(why, "a shop", &[]);
        let (catalogue, mut remainder) = shop::parse(&source, columns).map_err(explain)?;
        remainder.absence.take().map(explain).map_or(Ok(()), Err)?;
        self.add_fighters(&source, boss::find(&source, &remainder.prose, true))?;
        self.add_columns(remainder);
        self.catalogue = Some(Catalogue { source: Some(source), ..catalogue });
        Ok(())
    }

    fn add_columns(&mut self, remainder: Remainder) {
        self.columns_used.extend(remainder.rules_used);
        self.unread_columns.extend(remainder.unread);
    }

    fn add_fighters(&mut self, source: &Source, fighters: Fighters) -> Result<(), Failure> {
        match fighters.boss {
            Some(_) if self.boss.is_some() => self.note_unused(source, "boss"),
            boss => self.boss = self.boss.or(boss.transpose()?),
        }
        match fighters.hit_points {
            Some(_) if self.hit_points.is_some() => self.note_unused(source, "player"),
            hit_points => self.hit_points = self.hit_points.or(hit_points.transpose()?),
        }
        Ok(())
    }

    fn note_unused(&mut self, source: &Source, what: &str) {
        let message = format!("the {what} in {} is not used, as another is given", source.name);
        self.warnings.push(Warning::new(message));
    }
}
