//! A boss's stats, and the names that they go by.

use core::fmt;

/// One of a [`Boss`](super::Boss)'s three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stat {
    /// `Hit Points`, `HP`, `health` or `life`.
    HitPoints,
    /// `Damage`, `dmg`, `dam`, `attack` or `atk`.
    Damage,
    /// `Armor`, `armour`, `arm`, `defense`, `defence` or `def`.
    Armor,
}

const NAMES: [(Word, Stat); 15] = [
    (Word::new(b"hitpoints"), Stat::HitPoints),
    (Word::new(b"hp"), Stat::HitPoints),
    (Word::new(b"health"), Stat::HitPoints),
    (Word::new(b"life"), Stat::HitPoints),
    (Word::new(b"damage"), Stat::Damage),
    (Word::new(b"dmg"), Stat::Damage),
    (Word::new(b"dam"), Stat::Damage),
    (Word::new(b"attack"), Stat::Damage),
    (Word::new(b"atk"), Stat::Damage),
    (Word::new(b"armor"), Stat::Armor),
    (Word::new(b"armour"), Stat::Armor),
    (Word::new(b"arm"), Stat::Armor),
    (Word::new(b"defense"), Stat::Armor),
    (Word::new(b"defence"), Stat::Armor),
    (Word::new(b"def"), Stat::Armor),
];

impl Stat {
    /// The stat of this name. Letter case, spaces, `_` and `-` do not count.
    pub fn named(name: &str) -> Option<Self> {
        let mut letters = name.bytes().filter(|byte| !matches!(byte, b' ' | b'_' | b'-'));
        let spell = |word: Word, byte: u8| byte.is_ascii_alphabetic().then(|| word.with(byte));
        letters.try_fold(Word::new(b""), spell)?.stat()
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HitPoints => "Hit Points",
            Self::Damage => "Damage",
            Self::Armor => "Armor",
        })
    }
}

/// Letters of either case, at five bits each, so that a parser needs no buffer. A word of over
/// twelve letters saturates, and so equals no name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Word(u64);

impl Word {
    pub const fn new(letters: &[u8]) -> Self {
        match letters {
            [] => Self(0),
            [rest @ .., last] => Self::new(rest).with(*last),
        }
    }

    pub const fn with(self, letter: u8) -> Self {
        Self(self.0.saturating_mul(32) | (letter & 31) as u64)
    }

    pub fn stat(self) -> Option<Stat> {
        NAMES.iter().find(|(name, _)| *name == self).map(|&(_, stat)| stat)
    }
}
