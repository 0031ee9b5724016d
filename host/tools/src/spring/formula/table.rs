//! Truth tables as sets of rows, one bit a row.

use std::{
    array,
    ops::{BitAnd, BitOr, BitXor, Not},
};

use day21_core::spring::{Mode, Reading, Script, Sensor};

/// The rows in which each of the first six inputs is true, within one word.
const INPUT_IN_WORD: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// A set of `64 * WORDS` rows. Bit n of a row's number is the value of input n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rows<const WORDS: usize>([u64; WORDS]);

/// The readings on which a function of all nine sensors is true.
pub type Table = Rows<8>;

impl<const WORDS: usize> Rows<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn from_fn(contains: impl Fn(usize) -> bool) -> Self {
        Self(array::from_fn(|word| {
            (0..64).map(|bit| u64::from(contains(64 * word + bit)) << bit).sum()
        }))
    }

    /// The rows in which this input is true.
    pub fn input(input: usize) -> Self {
        Self(array::from_fn(|word| match INPUT_IN_WORD.get(input) {
            Some(&rows) => rows,
            None if word >> (input - 6) & 1 == 1 => u64::MAX,
            None => 0,
        }))
    }

    pub fn contains(self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_within(self, other: Self) -> bool {
        self & !other == Self::NONE
    }

    /// Exchanges every two rows that differ in this input alone.
    #[inline]
    pub fn flip(self, input: usize) -> Self {
        Self(match INPUT_IN_WORD.get(input) {
            Some(high) => {
                let distance = 1 << input;
                self.0.map(|word| (word & high) >> distance | (word << distance) & high)
            }
            None => array::from_fn(|word| self.0[(word ^ 1 << (input - 6)) % WORDS]),
        })
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl Table {
    /// The readings in which this sensor sees ground.
    pub fn sensor(sensor: Sensor) -> Self {
        Self::input(sensor.index().into())
    }

    /// The readings on which this script jumps.
    pub fn of(script: &Script) -> Self {
        let jumps: Vec<_> = Reading::all().map(|reading| script.jumps(reading)).collect();
        Self::from_fn(|row| jumps[row])
    }

    /// Whether the function is true on this reading.
    pub fn holds(self, reading: Reading) -> bool {
        self.contains(reading.bits().into())
    }

    /// The sensors that can change the function's value, nearest first.
    pub fn sensors(self) -> Vec<Sensor> {
        Mode::Run.sensors().filter(|sensor| self.flip(sensor.index().into()) != self).collect()
    }
}

macro_rules! row_by_row {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Rows<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}

row_by_row!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Rows<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
