//! What a board does alone: it solves the built-in puzzles, and tells a terminal how it goes.
//!
//! The jobs are the ones that a host would ask for, and the text is their replies put in words.

use embedded_storage::nor_flash::NorFlash;

use super::{
    computer::Origin,
    job::Worker,
    narration::{goes_on, narrate},
    outbox::Outbox,
};
use day21_core::combat::{Boss, puzzle};

/// What the text stream does next. Each passage fits in the outbox.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Greeting,
    Boss,
    Droid,
    Farewell,
}

impl Stage {
    /// Works for a slice, and returns the scene to follow if there is one.
    #[inline(never)]
    pub fn play(
        self,
        name: &str,
        worker: &mut Worker<impl NorFlash>,
        text: &mut Outbox,
    ) -> Option<Self> {
        text.clear();
        match self {
            Self::Greeting => {
                greet(name, puzzle::BUILT_IN_BOSS, text);
                worker.start_boss(puzzle::BUILT_IN_BOSS);
                Some(Self::Boss)
            }
            Self::Boss | Self::Droid => {
                let Some(reply) = worker.advance(false) else { return Some(self) };
                narrate(&reply, text);
                if self == Self::Droid {
                    return Some(if goes_on(&reply) { self } else { Self::Farewell });
                }
                text.put("\nspringdroid (2019, day 21)\n");
                worker.start_droid(Origin::BuiltInDroid);
                Some(Self::Droid)
            }
            Self::Farewell => {
                text.put("\nDone. For your own input: day21 solve FILE --port auto\n");
                text.put("Or, in a serial terminal, press Enter for a prompt.\n");
                None
            }
        }
    }
}

#[inline(never)]
fn greet(name: &str, Boss { hit_points, damage, armor }: Boss, text: &mut Outbox) {
    let version = env!("CARGO_PKG_VERSION");
    writeln!(text, "\nday21 {version} on {name}\n\ncombat (2015, day 21)");
    writeln!(text, "  boss: {hit_points} hit points, {damage} damage, {armor} armor");
}
