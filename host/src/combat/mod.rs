//! The host's side of combat: reading bosses and shops, asking the optimiser, and wording answers.

pub mod boss;
pub mod report;
pub mod table;
