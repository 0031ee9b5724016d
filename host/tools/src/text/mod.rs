//! What every tool shares: texts, places in them, and the failures and warnings that point there.

mod content;
mod cure;
mod diagnostic;
mod encoding;
mod exit;
mod failure;
mod place;
mod printable;
mod source;
mod warning;
pub mod words;

pub use content::Content;
pub use cure::Cure;
pub use diagnostic::Diagnostic;
pub use exit::Exit;
pub use failure::Failure;
pub use place::Place;
pub use printable::{printable, steers_terminal};
pub use source::Source;
pub use warning::Warning;
