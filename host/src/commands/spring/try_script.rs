use crate::{
    failure::{Failure, Outcome},
    output::Output,
};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &mut Output) -> Outcome {
    Err(Failure::usage("this command is not built yet"))
}
