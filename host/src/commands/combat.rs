//! `day21 combat`

use std::{io, ops::ControlFlow, path::PathBuf};

use day21_core::combat::Boss;
use day21_tools::{
    combat::{
        self, Advice, ColumnRule, Inputs, Question, Rules, Scenario, SlotRule, chart, spreadsheet,
    },
    text::{Exit, Failure},
};

use crate::{
    input,
    output::{Outcome, Output, StatusLine, file},
};

const MAX_TOP: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  day21 combat boss.txt --log
  day21 combat --boss 109/8/2 --with Dagger --budget 200 --top 5
  day21 combat --boss 160/14/4 --shop shop.csv --slot charms=0..3 --frontier --svg frontier.svg
  day21 combat --bosses bestiary.csv --shop items.csv --column cost=buy_price --csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// The boss's file, or - for standard input [default: the built-in boss]
    boss_file: Option<PathBuf>,

    /// The boss's stats, in place of a file
    #[arg(long, value_name = "HP/DAMAGE/ARMOR")]
    #[arg(conflicts_with = "boss_file", allow_hyphen_values = true)]
    boss: Option<Boss>,

    /// A table with the columns name, hit points, damage and armor: answer for each boss
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boss_file", "boss", "svg"])]
    bosses: Option<PathBuf>,

    /// The player's hit points [default: 100]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    hp: Option<u32>,

    /// CSV with the columns slot, name, cost, damage and armor, or the puzzle's text tables
    /// [default: the puzzle's shop]
    #[arg(long, value_name = "FILE")]
    shop: Option<PathBuf>,

    /// Read slot, name, cost, hp, damage or armor from the column with this heading
    #[arg(long = "column", value_name = "FIELD=HEADING")]
    columns: Vec<ColumnRule>,

    /// How many items of a slot to buy [default: weapons 1..1, rings 0..2, any other 0..1]
    #[arg(long = "slot", value_name = "NAME=MIN..MAX")]
    slots: Vec<SlotRule>,

    /// Buy this item, win or lose
    #[arg(long, value_name = "ITEM")]
    with: Vec<String>,

    /// Never buy this item
    #[arg(long, value_name = "ITEM")]
    without: Vec<String>,

    /// Spend no more than this, win or lose
    #[arg(long, value_name = "GOLD", allow_negative_numbers = true)]
    budget: Option<u64>,

    /// List the N cheapest wins
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(0..=MAX_TOP))]
    top: Option<usize>,

    /// List each win that leaves more hit points than any cheaper one
    #[arg(long)]
    frontier: bool,

    /// Say what each item is worth: its cheapest win, and the items that outdo it
    #[arg(long)]
    items: bool,

    /// Print a table for a spreadsheet: a row for each boss, or with --items for each item
    #[arg(long, conflicts_with_all = ["top", "frontier", "log"])]
    csv: bool,

    /// Tell the fights blow by blow
    #[arg(long)]
    log: bool,

    /// Draw the frontier in this file, or for - print the chart alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Give up on a question after this many million search steps
    #[arg(long, value_name = "MILLIONS", allow_negative_numbers = true)]
    #[arg(default_value_t = Question::default().effort)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    effort: u64,
}

pub fn run(args: &Args, out: &mut Output) -> Outcome {
    let [boss_file, shop, bosses] =
        [&args.boss_file, &args.shop, &args.bosses].map(Option::as_deref);
    input::refuse_sharing_stdin(&[
        ("the boss", boss_file),
        ("the bosses", bosses),
        ("the shop", shop),
    ])?;
    let is_chart_alone = args.svg.as_ref().is_some_and(|path| path == "-");
    let formats = [("--svg -", is_chart_alone), ("--csv", args.csv), ("--json", out.is_json())];
    let formats: Vec<_> =
        formats.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag).collect();
    if let [first, second, ..] = formats[..] {
        return Err(Failure::usage(format!("{first} and {second} cannot share standard output")));
    }
    if bosses.is_some() && !out.is_json() && (args.top.is_some() || args.frontier || args.log) {
        return Err(Failure::usage("with --bosses, --top, --frontier and --log need --json"));
    }
    file::refuse_overwriting_input(args.svg.as_deref(), args.boss_file.iter().chain(&args.shop))?;
    let scenario = Scenario::read(Inputs {
        boss_file: boss_file.map(input::read).transpose()?,
        shop: shop.map(input::read).transpose()?,
        bosses: bosses.map(input::read).transpose()?,
        boss: args.boss,
        hit_points: args.hp,
        columns: args.columns.clone(),
    })?;
    if is_chart_alone || args.csv {
        out.warn(scenario.unread_columns.warning().as_slice())?;
    }
    if bosses.is_some() {
        return survey(&scenario, args, out);
    }

    let mut advice = scenario.advise(&args.question(), &mut status_line())?;
    let (frontier, mut error) = (advice.frontier.clone(), advice.error.take());
    advice.frontier.take_if(|_| !args.frontier);
    if is_chart_alone {
        out.warn(&advice.warnings)?;
        error.take_if(|_| frontier.is_some());
    } else if args.csv {
        args.print_csv(&[advice], out)?;
    } else {
        out.report(&advice)?;
    }
    if let (Some(path), Some(frontier)) = (&args.svg, frontier) {
        out.flush()?;
        file::write(path, chart::draw(&frontier, scenario.matchup).as_bytes())?;
    }
    error.map_or(Ok(Exit::Done), Err)
}

fn survey(scenario: &Scenario, args: &Args, out: &mut Output) -> Outcome {
    let survey = scenario.survey(&args.question(), &mut status_line())?;
    out.warn(&survey.warnings)?;
    if out.is_json() {
        for advice in &survey.bosses {
            out.report(advice)?;
            let exit = out.conclude(Ok(Exit::Done));
            if exit != Exit::Done {
                return Ok(exit);
            }
        }
    } else if args.csv {
        args.print_csv(&survey.bosses, out)?;
    } else {
        out.report(&survey)?;
    }
    survey.error.map_or(Ok(Exit::Done), Err)
}

impl Args {
    fn print_csv(&self, advice: &[Advice], out: &mut Output) -> io::Result<()> {
        advice.iter().try_for_each(|advice| out.warn(&advice.warnings))?;
        let table = if self.items { spreadsheet::items } else { spreadsheet::bosses };
        out.raw(table(advice).as_bytes())
    }

    fn question(&self) -> Question {
        let (slots, with, without) = (self.slots.clone(), self.with.clone(), self.without.clone());
        Question {
            rules: Rules { slots, with, without, budget: self.budget },
            top: self.top,
            frontier: self.frontier || self.svg.is_some(),
            log: self.log,
            items: self.items,
            effort: self.effort,
            ..Question::default()
        }
    }
}

/// Shows the search's progress for as long as it lives.
pub(super) fn status_line() -> impl FnMut(combat::AdviceProgress) -> ControlFlow<()> {
    let mut status_line = StatusLine::start();
    move |progress| {
        status_line.show(|| progress.to_string());
        ControlFlow::Continue(())
    }
}
