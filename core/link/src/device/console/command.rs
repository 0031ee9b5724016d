//! The commands, and how they are read.

use day21_core::combat::Boss;

use super::{boss, mistake::Mistake, words::Words};

/// In passages that each fit in the outbox.
pub(super) const HELP: &[&str] = &[
    "  boss 30/11/3  the cheapest win and costliest loss, for hit points/damage/armor\n  \
       boss          the same, for a pasted boss\n  \
       load          stores a pasted program\n",
    "  solve         learns both scripts for the stored droid, or the built-in one\n  \
       try           tries a script on it: lines such as NOT A J, then WALK or RUN\n  \
       run           runs the stored program, with typed numbers as its inputs\n",
    "  run ascii     the same, with text in and out\n  \
       run --set 1=12 --peek 0\n                \
                     patches a cell before the run, and shows one after it\n",
    "  info          describes this board\n  \
       demo          solves the built-in puzzles\n  \
       Ctrl-C        stops any of these\n",
];

/// No more options of one kind fit on a line.
const MAX_OPTIONS: usize = 8;

pub(super) type Peeks = heapless::Vec<u64, MAX_OPTIONS>;

#[derive(Clone, Copy)]
pub(super) enum Command {
    Nothing,
    /// Without a boss, its lines follow.
    Boss(Option<Boss>),
    Load,
    Solve,
    Try,
    /// Its [`RunOptions`] are large, so they are read only when it starts.
    Run,
    Info,
    Demo,
    Help,
}

#[derive(Default)]
pub(super) struct RunOptions {
    pub ascii: bool,
    pub patches: heapless::Vec<(u64, i64), MAX_OPTIONS>,
    pub peeks: Peeks,
}

impl Command {
    pub fn parse(line: &[u8]) -> Result<Self, Mistake> {
        const NAMES: &[(&str, Command)] = &[
            ("", Command::Nothing),
            ("boss", Command::Boss(None)),
            ("load", Command::Load),
            ("solve", Command::Solve),
            ("try", Command::Try),
            ("run", Command::Run),
            ("info", Command::Info),
            ("demo", Command::Demo),
            ("help", Command::Help),
            ("?", Command::Help),
        ];
        let mut words = Words::new(line);
        match words.one_of(NAMES, "unknown command; `help` lists them")? {
            Self::Run => Ok(Self::Run),
            Self::Boss(_) if !words.is_at_end() => {
                Ok(Self::Boss(Some(boss::parse_from(line, words.position())?)))
            }
            command => words.end().map(|()| command),
        }
    }
}

impl RunOptions {
    /// Reads what follows the line's first word.
    pub fn parse(line: &[u8]) -> Result<Self, Mistake> {
        #[derive(Clone, Copy)]
        enum Name {
            Ascii,
            Set,
            Peek,
        }
        const NAMES: &[(&str, Name)] = &[
            ("ascii", Name::Ascii),
            ("--ascii", Name::Ascii),
            ("--set", Name::Set),
            ("--peek", Name::Peek),
        ];
        const ADDRESS: &str = "expected an address, 0 or more";

        let (mut options, mut words) = (Self::default(), Words::new(line));
        words.word();
        while !words.is_at_end() {
            match words
                .one_of(NAMES, "expected `ascii`, `--set`, `--peek` or the end of the line")?
            {
                Name::Ascii => options.ascii = true,
                Name::Set => {
                    let address = words.number(ADDRESS)?;
                    words.one_of(&[("=", ())], "expected `=` and a value, as in `--set 1=12`")?;
                    let value = words.number("expected a whole number that fits in 64 bits")?;
                    options.patches.push((address, value)).ok();
                }
                Name::Peek => _ = options.peeks.push(words.number(ADDRESS)?),
            }
        }
        Ok(options)
    }
}
