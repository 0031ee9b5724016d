//! The fight of 2015's day 21, for any shop, player and boss.
//!
//! A [`Scenario`] is read from texts, and answers a [`Question`] with [`Advice`].
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use day21_tools::{
//!     combat::{Inputs, Question, Scenario},
//!     text::Source,
//! };
//!
//! let shop = Source::new("shop", "slot,name,cost,damage,armor\nweapon,Axe,30,12,0");
//! let scenario = Scenario::read(Inputs { shop: Some(shop), ..Inputs::default() })?;
//! let advice = scenario.advise(&Question::default(), &mut |_| ControlFlow::Continue(()))?;
//! assert_eq!(advice.cheapest_win.map(|win| win.total.cost), Some(30));
//! # Ok::<(), day21_tools::text::Failure>(())
//! ```

mod advice;
mod adviser;
mod appraisal;
mod catalogue;
pub mod chart;
mod inputs;
mod loadout;
mod log;
mod memory;
mod read;
mod rules;
mod scenario;
mod shortfall;
mod spelling;
pub mod spreadsheet;
mod stock;
mod worth;

pub use advice::{Advice, Logs, Question, Solution, Survey};
pub use adviser::{AdviceProgress, OnProgress};
pub use inputs::Inputs;
pub use loadout::{Matchup, NamedLoadout};
pub use log::{Blow, Log, Side};
pub(crate) use read::boss::names_a_stat;
pub use read::{ColumnRule, UnreadColumns};
pub use rules::{Rules, SlotRule};
pub use scenario::Scenario;
pub use shortfall::Shortfall;
pub use worth::ItemWorth;
