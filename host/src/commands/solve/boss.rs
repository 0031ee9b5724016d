//! The combat half of `day21 solve`.

use crate::{
    failure::{Failure, Outcome},
    input::Source,
    output::Output,
};

pub type Boss = ();
pub const BUILT_IN: Boss = ();

pub fn parse(_: &Source) -> Result<Boss, Failure> {
    Err(Failure::usage("this command is not built yet"))
}

pub fn solve(_: Boss, _: &mut Output) -> Outcome {
    Err(Failure::usage("this command is not built yet"))
}
