//! A droid's answers.

use std::io;

use day21_core::spring::Mode;
use day21_tools::{
    spring::solve::{Answer, Fall, Solution},
    text::Warning,
};
use serde::Serialize;

use crate::output::{
    Output, Render,
    style::{BAD, FAINT, GOOD, HEADING},
};

/// How much the text shows. Each has all that the one before it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Answers,
    Scripts,
    History,
}

#[derive(Serialize)]
pub struct ShownSolution<'a> {
    #[serde(flatten)]
    pub solution: &'a Solution,
    #[serde(skip)]
    pub detail: Detail,
}

impl Render for ShownSolution<'_> {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let mut answers = self.solution.answers();
        if self.detail == Detail::Answers {
            // Part 2's answer must not pass for part 1's.
            if self.solution.walk.is_none() && self.solution.run.is_some() {
                writeln!(out, "none")?;
            }
            return answers.try_for_each(|answer| writeln!(out, "{}", answer.damage));
        }
        answers.try_for_each(|it| answer(it, out))?;
        let mut learned = self.solution.answers().filter(|_| self.detail == Detail::History);
        learned.try_for_each(|it| history(it, out))
    }

    fn warnings(&self) -> &[Warning] {
        &self.solution.warnings
    }
}

fn answer(Answer { damage, best, formula, .. }: &Answer, out: &mut Output) -> io::Result<()> {
    let (part, mode) = (if best.mode == Mode::Walk { 1 } else { 2 }, best.mode.name());
    writeln!(out, "\n{HEADING}Part {part}, {mode}:{HEADING:#} {GOOD}{damage}{GOOD:#} hull damage")?;
    writeln!(out, "  Jumps when {formula}")?;
    writeln!(out, "  {}:", best.standing())?;
    best.to_string().lines().try_for_each(|line| writeln!(out, "    {line}"))
}

fn history(Answer { best, falls, .. }: &Answer, out: &mut Output) -> io::Result<()> {
    if !falls.is_empty() {
        let mode = best.mode.name();
        writeln!(
            out,
            "\n{HEADING}Hulls learned in {mode}{HEADING:#}, and the script that fell (@) on each:"
        )?;
    }
    for Fall { script, hull, cell } in falls {
        let fall = hull.with_fall(*cell).to_string().replace('@', &format!("{BAD}@{BAD:#}"));
        writeln!(out, "  {fall}  {FAINT}{}{FAINT:#}", script.on_one_line())?;
    }
    Ok(())
}
