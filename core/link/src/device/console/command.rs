//! The commands, and how they are read.

use super::{editor::Words, mistake::Mistake};
use day21_core::combat::Boss;

/// In passages that each fit in the outbox.
pub(super) const HELP: &[&str] = &[
    "  boss 30/11/3  the cheapest win and costliest loss, for hit points/damage/armor\n  \
       load          erases the stored program, and takes a pasted one\n",
    "  solve         learns both scripts for the stored droid\n  \
       try           tries a script on it: lines such as NOT A J, then WALK or RUN\n  \
       run           runs the stored program, with typed numbers as its inputs\n",
    "  run ascii     the same, with text in and out\n  \
       info          describes this board\n  \
       demo          solves the built-in puzzles\n  \
       Ctrl-C        stops any of these\n",
];

#[derive(Clone, Copy)]
pub(super) enum Command {
    Nothing,
    Boss(Boss),
    Load,
    Solve,
    Try,
    Run { ascii: bool },
    Info,
    Demo,
    Help,
}

impl Command {
    pub fn parse(line: &[u8]) -> Result<Self, Mistake> {
        const NAMES: &[(&str, Command)] = &[
            ("", Command::Nothing),
            ("boss", Command::Boss(Boss { hit_points: 0, damage: 0, armor: 0 })),
            ("load", Command::Load),
            ("solve", Command::Solve),
            ("try", Command::Try),
            ("run", Command::Run { ascii: false }),
            ("info", Command::Info),
            ("demo", Command::Demo),
            ("help", Command::Help),
            ("?", Command::Help),
        ];
        let mut words = Words::new(line);
        let mut command = words.one_of(NAMES, "unknown command; `help` lists them")?;
        match &mut command {
            Self::Boss(Boss { hit_points, damage, armor }) => {
                *hit_points = stat(&mut words)?;
                for next in [damage, armor] {
                    words
                        .one_of(&[("/", ())], "expected `/` and a number, as in `boss 30/11/3`")?;
                    *next = stat(&mut words)?;
                }
            }
            Self::Run { ascii } => {
                let kinds = [("", false), ("ascii", true)];
                *ascii = words.one_of(&kinds, "expected `ascii`, or the end of the line")?;
            }
            _ => {}
        }
        words.end().map(|()| command)
    }
}

fn stat(words: &mut Words) -> Result<u32, Mistake> {
    let digits = words.word();
    let value = digits.iter().try_fold(0_u32, |value, &digit| {
        value.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| digit - b'0')?.into())
    });
    let complaint = "expected a number from 0 to 4294967295, as in `boss 30/11/3`";
    value.filter(|_| !digits.is_empty()).ok_or(words.mistake(complaint))
}
