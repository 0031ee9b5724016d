//! Tells the two puzzles apart.

use day21_core::combat::Boss;
use serde::Serialize;

use crate::{
    combat::names_a_stat,
    text::{Failure, Source},
};

/// Which day 21 an input is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    /// 2019: the input is Intcode.
    Springdroid,
    /// 2015: the input is a boss, perhaps with a shop.
    Combat,
}

impl Puzzle {
    /// Intcode starts with a number, and a shop or a boss with a word, unless it is as short as
    /// `109/8/2`. Behind marks such as `[` or `//` a word may be a remark on Intcode, so then the
    /// text must also name a stat.
    pub fn of(source: &Source) -> Result<Self, Failure> {
        source.expect_content()?;
        let lines = || source.text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
        let starts_with_word = |skipped: fn(&char) -> bool| {
            lines().flat_map(str::chars).find(|c| !skipped(c)).is_some_and(char::is_alphabetic)
        };
        let is_boss = starts_with_word(|_| false)
            || starts_with_word(|c| !c.is_alphanumeric()) && lines().any(names_a_stat)
            || source.text.parse::<Boss>().is_ok();
        Ok(if is_boss { Self::Combat } else { Self::Springdroid })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_remarks_do_not_mislead() {
        let puzzle = |text| Puzzle::of(&Source::new("input", text)).unwrap();
        for text in [
            "109,1",
            "109,8,2",
            "109 8 2",
            "# hull damage\n[-1, 2]",
            "// my input\n109,1",
            "[1] # damage",
        ] {
            assert_eq!(puzzle(text), Puzzle::Springdroid, "{text}");
        }
        for text in [
            "109/8/2\n",
            "\n# 2015\nHP: 1",
            "{\"hit_points\": 1}",
            "[Boss]\nDamage: 1",
            "| Cost | Armor |",
        ] {
            assert_eq!(puzzle(text), Puzzle::Combat, "{text}");
        }
    }
}
