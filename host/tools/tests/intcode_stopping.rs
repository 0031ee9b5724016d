//! What the command line's tests cannot reach: a console that stops long work.

use day21_tools::{
    intcode::{
        self, Console, Input, Options, Program,
        debug::{Command, Move, Pause, Reply, Session},
        limits::interrupted,
    },
    text::Failure,
};
use day21_vm::Vm;

/// Stops the work once it has reached this step.
struct StopAt(u64);

impl Console for StopAt {
    fn output(&mut self, _: i64) -> Result<(), Failure> {
        Ok(())
    }

    fn input(&mut self) -> Result<Option<Input>, Failure> {
        Ok(None)
    }

    fn progress(&mut self, step: u64) -> Result<(), Failure> {
        if step >= self.0 { Err(interrupted()) } else { Ok(()) }
    }
}

fn endless() -> Program {
    vec![1001, 7, 1, 7, 1105, 1, 0].into()
}

#[test]
fn an_endless_run_can_be_stopped() {
    let report = intcode::run(&mut Vm::new(), &endless(), &Options::default(), &mut StopAt(1));
    assert_eq!(report.failure.unwrap().kind, "interrupted");
    assert!(report.steps > 0);
}

#[test]
fn a_stopped_move_or_replay_says_where_it_began() {
    let mut session = Session::new(Vm::new(), endless(), Options::default()).unwrap();
    for (command, stop_at) in [("continue", 2_000_000), ("backtrace", 1_500_000), ("profile", 1)] {
        let began = session.report().steps;
        let reply = session.execute(&Command::parse(command).unwrap(), &mut StopAt(stop_at));
        let Ok(Reply::Moved(Move { pause: Pause::Interrupted { from }, position, .. })) = reply
        else {
            panic!("`{command}` was not stopped");
        };
        assert_eq!(from, began);
        assert!(position.state.steps >= stop_at);
    }
}
