//! The host's side of combat: reading bosses and shops, asking the optimiser, and wording answers.

pub mod adviser;
pub mod boss;
pub mod chart;
pub mod log;
mod names;
pub mod report;
pub mod shop;
pub mod shortfall;
mod spelling;
pub mod stock;
pub mod table;
