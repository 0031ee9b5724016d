//! The wire forms of other modules' types. Spelling them out here leaves those types free to
//! change, and keeps serde out of their API.

use serde::{Deserialize, Serialize};

use day21_core::{combat, spring};

#[derive(Serialize, Deserialize)]
#[serde(remote = "combat::Boss")]
pub struct Boss {
    hit_points: u32,
    damage: u32,
    armor: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "spring::Mode")]
pub enum Mode {
    Walk,
    Run,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "spring::SolveError")]
pub enum SolveError {
    Droid(#[serde(with = "DroidError")] spring::DroidError),
    NoScript(#[serde(with = "NoScript")] spring::NoScript),
    ScratchFull,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "spring::DroidError")]
enum DroidError {
    Fault(#[serde(with = "fault")] day21_core::intcode::Fault),
    StepLimit { limit: u64, address: u64 },
    NotADroid(#[serde(with = "Expected")] spring::Expected),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "spring::Expected")]
enum Expected {
    Prompt,
    Listening,
    Departure,
    Report,
    Picture,
    PossibleFall,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "spring::NoScript")]
enum NoScript {
    Unsurvivable,
    Conflict,
    GaveUp { lower_bound: usize },
}

pub mod fault {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use day21_core::intcode::{Fault, FaultKind};

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "FaultKind")]
    enum Kind {
        InvalidOpcode,
        InvalidMode,
        ImmediateWrite,
        NegativeAddress,
        Overflow,
        MemoryLimit,
    }

    #[derive(Serialize, Deserialize)]
    struct Wire(#[serde(with = "Kind")] FaultKind, u64, Option<u8>, i64);

    pub fn serialize<S: Serializer>(fault: &Fault, to: S) -> Result<S::Ok, S::Error> {
        Wire(fault.kind(), fault.address(), fault.operand(), fault.value()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Fault, D::Error> {
        let Wire(kind, address, operand, value) = Wire::deserialize(from)?;
        Ok(Fault::new(kind, address, operand, value))
    }
}

pub mod hull {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use day21_core::spring::ShortHull;

    pub fn serialize<S: Serializer>(hull: &ShortHull, to: S) -> Result<S::Ok, S::Error> {
        (hull.ground(), hull.width()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<ShortHull, D::Error> {
        let (ground, width) = Deserialize::deserialize(from)?;
        ShortHull::new(ground, width).ok_or_else(|| Error::custom("not a hull"))
    }
}

/// A byte for each line: the gate times 32, plus the target times 16, plus the source.
pub mod script {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use day21_core::spring::{Gate, Line, Register, Script, Sensor, Source};

    pub fn serialize<S: Serializer>(script: &Script, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(script.lines().iter().copied().map(byte))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Script, D::Error> {
        let mut script = Script::new();
        let mut bytes = <&[u8]>::deserialize(from)?.iter();
        let read = bytes.try_for_each(|&byte| script.push(line(byte)?).ok());
        read.map(|()| script).ok_or_else(|| Error::custom("not a script"))
    }

    fn byte(Line { gate, source, target }: Line) -> u8 {
        let gate = match gate {
            Gate::And => 0,
            Gate::Or => 1,
            Gate::Not => 2,
        };
        let source = match source {
            Source::Sensor(sensor) => sensor.index(),
            Source::Register(Register::T) => 9,
            Source::Register(Register::J) => 10,
        };
        gate << 5 | u8::from(target == Register::J) << 4 | source
    }

    fn line(byte: u8) -> Option<Line> {
        let gate = *[Gate::And, Gate::Or, Gate::Not].get(usize::from(byte >> 5))?;
        let source = match byte & 0xF {
            9 => Source::Register(Register::T),
            10 => Source::Register(Register::J),
            index => Source::Sensor(Sensor::new(index)?),
        };
        Some(Line {
            gate,
            source,
            target: if byte & 0x10 == 0 { Register::T } else { Register::J },
        })
    }
}
