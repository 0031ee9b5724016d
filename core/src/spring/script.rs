//! Springscript: up to 15 lines of logic that decide whether to jump.

use core::fmt;

/// How the droid moves, which decides how far it sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mode {
    /// Part 1: sensors A to D.
    Walk,
    /// Part 2: sensors A to I.
    Run,
}

impl Mode {
    /// How many cells ahead the droid sees.
    pub const fn range(self) -> u8 {
        match self {
            Self::Walk => 4,
            Self::Run => 9,
        }
    }

    /// The sensors that a script may read, nearest first.
    pub fn sensors(self) -> impl Iterator<Item = Sensor> + Clone {
        (0..self.range()).map(Sensor)
    }

    /// The line that ends a script: `WALK` or `RUN`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "WALK",
            Self::Run => "RUN",
        }
    }
}

/// One of the nine ground sensors, A to I.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sensor(u8);

impl Sensor {
    /// Sensor A for 0, up to I for 8.
    pub const fn new(index: u8) -> Option<Self> {
        if index < Mode::Run.range() { Some(Self(index)) } else { None }
    }

    /// The sensor with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::new(u8::try_from(letter).ok()?.to_ascii_uppercase().checked_sub(b'A')?)
    }

    /// 0 for A, up to 8 for I. The sensor looks one cell further ahead than this.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Its capital letter.
    pub const fn letter(self) -> char {
        (b'A' + self.0) as char
    }
}

/// What all nine sensors see at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reading(u16);

impl Reading {
    /// Bit 0 is sensor A, and a set bit is ground. Bits past sensor I are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x1FF)
    }

    /// All 512 readings, in the order of their bits.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..0x200).map(Self)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether this sensor sees ground.
    pub const fn sees_ground(self, sensor: Sensor) -> bool {
        self.0 >> sensor.0 & 1 == 1
    }
}

/// One of the two writable registers. Both are false at the start of every decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Register {
    /// The temporary.
    T,
    /// The droid jumps if this ends true.
    J,
}

/// What a line reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Source {
    /// A sensor.
    Sensor(Sensor),
    /// A register.
    Register(Register),
}

impl Source {
    pub(super) const fn letter(self) -> char {
        match self {
            Self::Sensor(sensor) => sensor.letter(),
            Self::Register(Register::T) => 'T',
            Self::Register(Register::J) => 'J',
        }
    }
}

/// What a line computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Gate {
    /// `target = source && target`
    And,
    /// `target = source || target`
    Or,
    /// `target = !source`
    Not,
}

impl Gate {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::And => "AND",
            Self::Or => "OR",
            Self::Not => "NOT",
        }
    }
}

/// One line of springscript. It displays as the droid reads it, such as `NOT A J`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// What it computes.
    pub gate: Gate,
    /// What it reads.
    pub source: Source,
    /// Where the result goes.
    pub target: Register,
}

impl Line {
    /// Whether it reads a sensor that WALK lacks.
    pub const fn needs_run(self) -> bool {
        matches!(self.source, Source::Sensor(sensor) if sensor.0 >= Mode::Walk.range())
    }

    /// The registers `(T, J)` after this line.
    pub const fn apply(self, reading: Reading, (t, j): (bool, bool)) -> (bool, bool) {
        let source = match self.source {
            Source::Sensor(sensor) => reading.sees_ground(sensor),
            Source::Register(Register::T) => t,
            Source::Register(Register::J) => j,
        };
        let old = if matches!(self.target, Register::T) { t } else { j };
        let new = match self.gate {
            Gate::And => source && old,
            Gate::Or => source || old,
            Gate::Not => !source,
        };
        if matches!(self.target, Register::T) { (new, j) } else { (t, new) }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Source::Register(*self).fmt(f)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.gate.name(), self.source, self.target)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Line {
    fn format(&self, f: defmt::Formatter) {
        let (source, target) = (self.source.letter(), Source::Register(self.target).letter());
        defmt::write!(f, "{=str} {=char} {=char}", self.gate.name(), source, target);
    }
}

/// The lines of a springscript, without the closing `WALK` or `RUN`.
///
/// It is [parsed](#impl-FromStr-for-Script) from, and displays as, one instruction a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    lines: heapless::Vec<Line, { Self::MAX_LINES }>,
}

impl Script {
    /// The most lines that a droid remembers.
    pub const MAX_LINES: usize = 15;

    /// The empty script, which never jumps.
    pub const fn new() -> Self {
        Self { lines: heapless::Vec::new() }
    }

    /// A script of these lines.
    ///
    /// # Errors
    /// If there are more than [`MAX_LINES`](Self::MAX_LINES).
    pub fn from_lines(lines: impl IntoIterator<Item = Line>) -> Result<Self, ScriptFull> {
        let mut script = Self::new();
        lines.into_iter().try_for_each(|line| script.push(line))?;
        Ok(script)
    }

    /// Adds a line at the end.
    ///
    /// # Errors
    /// If the script has [`MAX_LINES`](Self::MAX_LINES) already.
    pub fn push(&mut self, line: Line) -> Result<(), ScriptFull> {
        self.lines.push(line).or(Err(ScriptFull))
    }

    /// The lines, first to last.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether the droid jumps when it sees this.
    pub fn jumps(&self, reading: Reading) -> bool {
        self.lines.iter().fold((false, false), |registers, line| line.apply(reading, registers)).1
    }

    /// Displays as `NOT A J, AND D J`, or as `(no lines)`.
    pub fn on_one_line(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match self.lines() {
            [] => f.write_str("(no lines)"),
            _ => self.write_lines(f, ", "),
        })
    }

    fn write_lines(&self, f: &mut fmt::Formatter<'_>, separator: &str) -> fmt::Result {
        let Some((first, others)) = self.lines.split_first() else { return Ok(()) };
        write!(f, "{first}")?;
        others.iter().try_for_each(|line| write!(f, "{separator}{line}"))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_lines(f, "\n")
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Script {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "{=[?]}", self.lines());
    }
}

/// A script had no room for another line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ScriptFull;

impl fmt::Display for ScriptFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a script has at most {} lines", Script::MAX_LINES)
    }
}

impl core::error::Error for ScriptFull {}

#[cfg(test)]
mod tests {
    use super::*;

    const NOT_T_J: Line =
        Line { gate: Gate::Not, source: Source::Register(Register::T), target: Register::J };

    #[test]
    fn sensors_are_a_to_i() {
        assert_eq!(Mode::Run.sensors().map(Sensor::letter).collect::<String>(), "ABCDEFGHI");
        assert_eq!(Mode::Walk.sensors().map(Sensor::letter).collect::<String>(), "ABCD");
        assert_eq!(Sensor::from_letter('i'), Sensor::new(8));
        assert_eq!(['J', '@', 'é'].map(Sensor::from_letter), [None; 3]);
    }

    #[test]
    fn each_gate_writes_only_its_target() {
        let source = Source::Sensor(Sensor(2));
        for (gate, text, table) in [
            (Gate::And, "AND C T", [false, false, false, true]),
            (Gate::Or, "OR C T", [false, true, true, true]),
            (Gate::Not, "NOT C T", [true, true, false, false]),
        ] {
            let line = Line { gate, source, target: Register::T };
            let cases = [(0b011, false), (0b011, true), (0b100, false), (0b100, true)];
            let results = cases.map(|(bits, t)| line.apply(Reading::from_bits(bits), (t, true)));
            assert_eq!((line.to_string(), results), (text.into(), table.map(|t| (t, true))));
        }
    }

    #[test]
    fn registers_start_false() {
        let always = Script::from_lines([NOT_T_J]).unwrap();
        assert_eq!(Reading::all().filter(|&reading| always.jumps(reading)).count(), 512);
        assert!(!Reading::all().any(|reading| Script::new().jumps(reading)));
    }

    #[test]
    fn fifteen_lines_fit() {
        assert_eq!(Script::from_lines([NOT_T_J; 15]).unwrap().lines().len(), 15);
        assert_eq!(Script::from_lines([NOT_T_J; 16]), Err(ScriptFull));
    }
}
