//! Shops and bosses, read from the texts that people keep them in.
//!
//! Shops and bestiaries share one grammar, which is [`document`]'s. What it leaves over is prose, in
//! which [`boss`] looks for stats.

pub mod bestiary;
pub mod boss;
mod column;
pub mod document;
mod header;
mod line;
mod number;
mod row;
mod shifted_rows;
pub mod shop;
mod table;
mod unread;

pub use column::ColumnRule;
pub use unread::UnreadColumns;
