//! A session whose programs are longer than its RAM, or outgrow it.

use std::collections::HashMap;

use day21_link::{
    Activity, Decoder, Envelope, MAX_FRAME, ProgramId, Ram, Refusal, Reply, Request, RunState,
    Session, pack, unpack,
};
use fastrand::Rng;

use day21_testing::flash::Flash;

const DONE: Result<i64, Refusal> = Ok(0);

struct Board {
    session: Session<'static, Flash>,
    flash: Flash,
    sequence: u16,
    slices: u32,
}

impl Board {
    fn holding(program: &[i64], ram_cells: usize) -> Self {
        let (cells, side) = (vec![-7; ram_cells].leak(), vec![-7; 8].leak());
        let flash = Flash::filled(64 << 10, 0);
        let session = Session::new("test", flash.clone(), Ram { cells, side, scratch: &mut [] });
        let mut board = Self { session, flash, sequence: 0, slices: 0 };
        board.ask(Request::Hello, |_| ());
        let packed: Vec<_> = program.iter().copied().flat_map(pack).collect();
        board.ask(Request::Offer(ProgramId::of(packed.iter().copied())), |_| ());
        for (offset, bytes) in (0..).step_by(96).zip(packed.chunks(96)) {
            assert_eq!(board.value(Request::Chunk { offset, bytes }), DONE);
        }
        board
    }

    fn ask<T>(&mut self, request: Request, read: impl Fn(Reply) -> T) -> T {
        self.sequence += 1;
        let envelope = Envelope { session: 1, sequence: self.sequence };
        self.session.receive(request.encode(envelope, &mut [0; MAX_FRAME]).unwrap());
        let (mut said, mut decoder) = (Vec::new(), Decoder::default());
        while self.session.work(0) != Activity::Idle {
            self.slices += 1;
            self.session.transmit(|bytes| {
                said.extend(bytes);
                bytes.len()
            });
        }
        said.into_iter().find_map(|byte| decoder.push(byte)?.reply().map(&read)).unwrap()
    }

    /// The cell or the one output in the reply, or [`DONE`].
    fn value(&mut self, request: Request) -> Result<i64, Refusal> {
        self.ask(request, |reply| match reply {
            Reply::Done => DONE,
            Reply::Cell(value) => Ok(value),
            Reply::Ran { outputs, state: RunState::Halted, .. } => {
                Ok(unpack(outputs.iter().copied()).next().unwrap())
            }
            Reply::Refused(why) => Err(why),
            other => panic!("{other:?}"),
        })
    }

    fn load(&mut self, max_cells: Option<u32>) -> Result<i64, Refusal> {
        self.value(Request::Load { wrapping: false, max_steps: None, max_cells })
    }
}

fn any_value(rng: &mut Rng) -> i64 {
    let bits = rng.choice([0, 0, 0, 5, 9, 9, 15, 31, 32, 63]).unwrap();
    rng.i64(..) >> (63 - bits) & -i64::from(bits > 0)
}

/// Adds up every 67th cell of its data, round and round, and so misses a page each time.
fn scattered_sum(data: usize) -> (Vec<i64>, i64) {
    let length = i64::try_from(data).unwrap();
    let mut program = vec![1, 33, 40, 33, 1001, 2, 67, 2, 1007, 2, 40 + length, 34, 1005, 34, 19];
    program.extend([1001, 2, -length, 2, 1001, 35, -1, 35, 1005, 35, 0, 4, 33, 99]);
    program.extend([0, 0, 0, 0, 0, 0, 500, 0, 0, 0, 0]);
    program.extend((0..length).map(|n| n * n % 9973));
    let sum = (0..500).map(|turn| program[40 + turn * 67 % data]).sum();
    (program, sum)
}

#[test]
fn no_cell_is_ever_wrong_as_the_ram_fills() {
    let mut rng = Rng::with_seed(14);
    // Flat at first or paged from the start, with and without a part page, and in a large RAM.
    for (ram, length) in [(256, 200), (259, 259), (256, 1500), (9000, 8000)].repeat(4) {
        let mut program: Vec<_> = (0..length).map(|_| rng.i64(-99..9999)).collect();
        for _ in 0..rng.usize(..6) {
            program[rng.usize(..length)] = i64::MIN;
        }
        let mut board = Board::holding(&program, ram);
        // A second load must find nothing left of the first.
        for _ in 0..2 {
            assert_eq!(board.load(None), DONE);
            let mut model: HashMap<u64, i64> = (0..).zip(program.iter().copied()).collect();
            let reach = (length + 3 * ram) as u64;
            for turn in 0..150 {
                let near_the_end = ram as u64 - rng.u64(1..9);
                let address = if turn < 3 { near_the_end } else { rng.u64(..reach) };
                let value = any_value(&mut rng);
                match board.value(Request::Poke { address, value }) {
                    DONE => drop(model.insert(address, value)),
                    refused => assert!(refused == Err(Refusal::NoRoom) && turn > 12, "{turn}"),
                }
            }
            for (&address, &value) in &model {
                assert_eq!(board.value(Request::Peek(address)), Ok(value), "cell {address}");
            }
        }
    }
}

#[test]
fn paging_writes_no_flash_and_keeps_slices_short() {
    let (program, sum) = scattered_sum(1400);
    let mut board = Board::holding(&program, 256);
    let operations = board.flash.chip().operations;
    assert_eq!(board.load(None), DONE);
    board.slices = 0;
    assert_eq!(board.value(Request::Continue), Ok(sum));
    // Its 3,000 steps alone would fit in one.
    assert!(board.slices > 4, "{} slices", board.slices);
    assert_eq!(board.flash.chip().operations, operations);
}

#[test]
fn a_flash_that_fails_in_mid_run_gives_no_answer() {
    let mut board = Board::holding(&scattered_sum(1400).0, 256);
    assert_eq!(board.load(None), DONE);
    board.flash.chip().unreadable_from = 1000;
    assert_eq!(board.value(Request::Continue), Err(Refusal::Flash));
    assert_eq!(board.value(Request::Peek(1400)), Err(Refusal::Flash));
    assert_eq!(board.load(None), Err(Refusal::Flash));
}

#[test]
fn a_cap_counts_the_cells_that_stay_in_flash() {
    let mut board = Board::holding(&[7; 1000], 256);
    assert_eq!(board.load(Some(999)), Err(Refusal::NoRoom));
    assert_eq!([998, 999].map(|address| board.value(Request::Peek(address))), [Ok(7), Ok(0)]);
    assert_eq!(board.load(Some(1000)), DONE);
    assert_eq!(board.value(Request::Poke { address: 1000, value: 1 }), Err(Refusal::NoRoom));
    assert_eq!(board.value(Request::Poke { address: 999, value: 0 }), DONE);
    assert_eq!(board.value(Request::Poke { address: 1000, value: 1 }), DONE);
}
