//! The dialogue with a droid: one script in, and the damage or a fall out.

use core::fmt;

use super::{Mode, Script, ShortHull, Source, hull, picture::Picture};
use crate::intcode::{Fault, Machine, Memory, Stop};

const PROMPT: &[u8] = b"Input instructions:\n";
const FALL_NOTICE: &[u8] = b"\nDidn't make it across:\n\n";

/// One try of a script on a freshly loaded droid.
///
/// ```
/// use day21_core::intcode::{Machine, Memory};
/// use day21_core::spring::{Attempt, DroidError, Mode, Script, Verdict};
///
/// fn walk(droid: &mut Machine<impl Memory>, script: Script) -> Result<Verdict, DroidError> {
///     let mut attempt = Attempt::new(script, Mode::Walk, Attempt::DEFAULT_STEP_LIMIT);
///     loop {
///         if let Some(verdict) = attempt.advance(droid, &mut 10_000)? {
///             return Ok(verdict);
///         }
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Attempt {
    script: Script,
    mode: Mode,
    step_limit: u64,
    /// Whether to work the fall out from the first frame, which saves drawing the others.
    first_frame_only: bool,
    stage: Stage,
}

/// What is due next. The counts are of bytes that have passed.
#[derive(Clone, Debug)]
enum Stage {
    Prompt(usize),
    Script {
        line: usize,
        column: usize,
    },
    Banner(usize),
    Report,
    /// The damage if the droid now halts, and otherwise the fall notice's first byte.
    Reported(i64),
    FallNotice(usize),
    Picture(Picture),
    Over(Result<Verdict, DroidError>),
}

/// How a script fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// It crossed every hull.
    Crossed {
        /// The figure that the droid reported.
        damage: i64,
    },
    /// The droid fell.
    Fell {
        /// The hull in its picture.
        hull: ShortHull,
        /// The hole that it fell into.
        cell: u8,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Crossed { damage } => write!(f, "crossed, with {damage} hull damage"),
            Self::Fell { hull, cell } => write!(f, "fell on {}", hull.with_fall(cell)),
        }
    }
}

impl Attempt {
    /// Some 500 times what a real droid needs.
    pub const DEFAULT_STEP_LIMIT: u64 = 250_000_000;

    /// An attempt that gives the droid at most `step_limit` instructions.
    pub const fn new(script: Script, mode: Mode, step_limit: u64) -> Self {
        Self { script, mode, step_limit, first_frame_only: false, stage: Stage::Prompt(0) }
    }

    pub(super) const fn first_frame_only(script: Script, mode: Mode, step_limit: u64) -> Self {
        Self { script, mode, step_limit, first_frame_only: true, stage: Stage::Prompt(0) }
    }

    pub(super) const fn script(&self) -> &Script {
        &self.script
    }

    /// Runs the droid until its verdict is known, or until the `fuel` is used up (`None`).
    /// Once over, an attempt keeps giving the same result.
    ///
    /// # Errors
    /// If the program faults, reaches the step limit, or does not behave as a droid does.
    pub fn advance(
        &mut self,
        droid: &mut Machine<impl Memory>,
        fuel: &mut u64,
    ) -> Result<Option<Verdict>, DroidError> {
        loop {
            if let Stage::Over(result) = self.stage {
                return result.map(Some);
            }
            let allowed = self.step_limit.saturating_sub(droid.registers().steps).min(*fuel);
            let mut left = allowed;
            let stop = droid.run(&mut left);
            *fuel -= allowed.saturating_sub(left);
            let next = match stop {
                Ok(Stop::Output(value)) => self.after_output(value),
                Ok(Stop::NeedsInput) => self.next_input().map(|(byte, next)| {
                    droid.set_input(byte.into());
                    next
                }),
                Ok(Stop::Halted) => match self.stage {
                    Stage::Reported(damage) => Some(Stage::Over(Ok(Verdict::Crossed { damage }))),
                    _ => None,
                },
                Ok(Stop::OutOfFuel) if droid.registers().steps < self.step_limit => {
                    return Ok(None);
                }
                Ok(Stop::OutOfFuel) => {
                    let (limit, address) = (self.step_limit, droid.registers().pc);
                    Some(Stage::Over(Err(DroidError::StepLimit { limit, address })))
                }
                Err(fault) => Some(Stage::Over(Err(DroidError::Fault(fault)))),
            };
            self.stage = next.unwrap_or(Stage::Over(Err(DroidError::NotADroid(self.expected()))));
        }
    }

    /// The stage after this output, if a droid could have printed it.
    fn after_output(&self, value: i64) -> Option<Stage> {
        // Whether the value ends the text, if it is the byte that is due.
        let ends = |text: &[u8], at: usize| {
            (i64::from(*text.get(at)?) == value).then_some(at + 1 == text.len())
        };
        let banner: &[u8] = match self.mode {
            Mode::Walk => b"\nWalking...\n\n",
            Mode::Run => b"\nRunning...\n\n",
        };
        Some(match self.stage {
            Stage::Prompt(at) if ends(PROMPT, at)? => Stage::Script { line: 0, column: 0 },
            Stage::Prompt(at) => Stage::Prompt(at + 1),
            Stage::Banner(at) if ends(banner, at)? => Stage::Report,
            Stage::Banner(at) => Stage::Banner(at + 1),
            Stage::Report => Stage::Reported(value),
            Stage::Reported(first) if first == b'\n'.into() && !ends(FALL_NOTICE, 1)? => {
                Stage::FallNotice(2)
            }
            Stage::FallNotice(at) if ends(FALL_NOTICE, at)? => Stage::Picture(Picture::new()),
            Stage::FallNotice(at) => Stage::FallNotice(at + 1),
            Stage::Picture(ref picture) => {
                self.after_picture_byte(picture.clone(), value.try_into().ok()?)?
            }
            _ => return None,
        })
    }

    fn after_picture_byte(&self, mut picture: Picture, byte: u8) -> Option<Stage> {
        let row = picture.push(byte).ok()?;
        let Some(row) = row.filter(|row| self.first_frame_only || row.fell_at.is_some()) else {
            return Some(Stage::Picture(picture));
        };
        Some(Stage::Over(match fall(&self.script, row.hull) {
            Some(cell) if row.fell_at.is_none_or(|shown| shown == cell) => {
                Ok(Verdict::Fell { hull: row.hull, cell })
            }
            _ => Err(DroidError::NotADroid(Expected::PossibleFall)),
        }))
    }

    /// The script's next byte and the stage after it, if it is our turn.
    fn next_input(&self) -> Option<(u8, Stage)> {
        let Stage::Script { line, column } = self.stage else { return None };
        let (word, operands) = match self.script.lines().get(line) {
            Some(line) => {
                let [source, target] = [line.source, Source::Register(line.target)];
                (line.gate.name(), Some([b' ', source.letter() as u8, b' ', target.letter() as u8]))
            }
            None => (self.mode.name(), None),
        };
        Some(match word.bytes().chain(operands.into_iter().flatten()).nth(column) {
            Some(byte) => (byte, Stage::Script { line, column: column + 1 }),
            None if operands.is_some() => (b'\n', Stage::Script { line: line + 1, column: 0 }),
            None => (b'\n', Stage::Banner(0)),
        })
    }

    const fn expected(&self) -> Expected {
        match self.stage {
            Stage::Prompt(_) => Expected::Prompt,
            Stage::Script { .. } => Expected::Listening,
            Stage::Banner(_) => Expected::Departure,
            Stage::Report | Stage::Reported(_) | Stage::FallNotice(_) => Expected::Report,
            Stage::Picture(_) | Stage::Over(_) => Expected::Picture,
        }
    }
}

fn fall(script: &Script, hull: ShortHull) -> Option<u8> {
    let jumps = |reading| script.jumps(reading);
    hull::fall_among(hull.width().into(), |cell| hull.is_ground(cell), jumps)?.try_into().ok()
}

/// Why an attempt had no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum DroidError {
    /// An instruction could not run.
    Fault(Fault),
    /// The program was still running at its step limit.
    StepLimit {
        /// The limit.
        limit: u64,
        /// The address of the next instruction.
        address: u64,
    },
    /// The program did something other than this.
    NotADroid(Expected),
}

/// What a droid does at some point of the dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Expected {
    /// It starts by asking for instructions.
    Prompt,
    /// It reads the whole script in silence.
    Listening,
    /// It says that it is walking or running.
    Departure,
    /// It prints the damage and halts, or says that it fell.
    Report,
    /// It draws the fall.
    Picture,
    /// It falls where the script leads it on the hull that it draws.
    PossibleFall,
}

impl fmt::Display for DroidError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(fault) => fault.fmt(f),
            Self::StepLimit { limit, address } => write!(
                f,
                "instruction at address {address}: reached the limit of {limit} steps for one run"
            ),
            Self::NotADroid(expected) => write!(f, "not a droid: expected {expected}"),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Prompt => "it to start by printing `Input instructions:`",
            Self::Listening => "it to read a whole springscript after its prompt",
            Self::Departure => "`Walking...` or `Running...` after the script",
            Self::Report => "the damage as its last output, or `Didn't make it across:`",
            Self::Picture => "a picture of the fall, at most 64 columns wide",
            Self::PossibleFall => "it to fall where the script leads on the hull that it drew",
        })
    }
}

impl core::error::Error for DroidError {}
