//! The springdroid half of `day21 solve`.

use crate::{
    failure::{Failure, Outcome},
    output::Output,
};

pub fn solve(_cells: &[i64], _: &mut Output) -> Outcome {
    Err(Failure::usage("this command is not built yet"))
}
