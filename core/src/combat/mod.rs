//! The RPG fight of 2015, day 21.
