//! The calls that serve a port, over a cable that drops and corrupts bytes both ways.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    iter,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, Wake, Waker},
};

use day21_core::spring::{self, BUILT_IN_DROID, BUILT_IN_DROID_TEXT};
use day21_link::{
    Buffers, Decoder, Envelope, MAX_FRAME, ProgramId, RamFlash, Reply, Request, Session, pack,
};
use embedded_io::{ErrorKind, ErrorType};
use fastrand::Rng;

/// Both directions, and the board's clock. In the queue to the board, `None` is an overrun.
struct Cable {
    rng: RefCell<Rng>,
    error_rate: f64,
    errors: Cell<usize>,
    to_board: RefCell<VecDeque<Option<u8>>>,
    to_host: RefCell<Vec<u8>>,
    reader: Cell<Option<Waker>>,
    /// Async reads that have begun and not ended.
    open_reads: Cell<usize>,
    now_ms: Cell<u32>,
}

impl Cable {
    fn new(seed: u64, error_rate: f64) -> Self {
        Self {
            rng: Rng::with_seed(seed).into(),
            error_rate,
            errors: 0.into(),
            to_board: RefCell::default(),
            to_host: RefCell::default(),
            reader: None.into(),
            open_reads: 0.into(),
            now_ms: 0.into(),
        }
    }

    fn carry(&self, byte: u8) -> Option<u8> {
        let mut rng = self.rng.borrow_mut();
        if rng.f64() >= self.error_rate {
            return Some(byte);
        }
        self.errors.update(|errors| errors + 1);
        rng.bool().then(|| byte ^ rng.u8(1..))
    }

    fn send(&self, bytes: &[u8]) {
        self.to_board.borrow_mut().extend(bytes.iter().map(|&byte| self.carry(byte)));
        self.reader.take().into_iter().for_each(Waker::wake);
    }

    /// Lets this much of the board's time pass, with a `turn` for each millisecond.
    fn wait(&self, ms: u32, turn: &mut dyn FnMut()) -> Vec<u8> {
        for _ in 0..ms {
            self.now_ms.update(|now| now + 1);
            turn();
        }
        self.to_host.take()
    }
}

impl ErrorType for &Cable {
    type Error = ErrorKind;
}

impl embedded_io::ReadReady for &Cable {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!self.to_board.borrow().is_empty())
    }
}

/// With nothing to read, the port has reached its end.
impl embedded_io::Read for &Cable {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        let mut queue = self.to_board.borrow_mut();
        if queue.pop_front_if(|byte| byte.is_none()).is_some() {
            return Err(ErrorKind::InvalidData);
        }
        let most = self.rng.borrow_mut().usize(1..=bytes.len());
        let arrived = iter::from_fn(|| queue.pop_front_if(|byte| byte.is_some())?);
        Ok(iter::zip(&mut bytes[..most], arrived).map(|(place, byte)| *place = byte).count())
    }
}

impl embedded_io::Write for &Cable {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let taken = self.rng.borrow_mut().usize(1..=bytes.len());
        self.to_host.borrow_mut().extend(bytes[..taken].iter().filter_map(|&it| self.carry(it)));
        Ok(taken)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

impl embedded_io_async::Read for &Cable {
    async fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.open_reads.replace(1), 0, "a read was cancelled");
        poll_fn(|context| {
            self.reader.set(Some(context.waker().clone()));
            if self.to_board.borrow().is_empty() { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
        self.open_reads.set(0);
        embedded_io::Read::read(self, bytes)
    }
}

impl embedded_io_async::Write for &Cable {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        embassy_futures::yield_now().await;
        embedded_io::Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

fn with_session<T>(serve: impl FnOnce(&mut Session<RamFlash>) -> T) -> T {
    let (mut store, mut buffers) = ([0; 8192], Buffers::<2176>::EMPTY);
    serve(&mut Session::new("test", RamFlash(&mut store), buffers.ram()))
}

/// Runs `user` against an async board, whose task is polled only when it has been woken.
fn with_async_board(cable: &Cable, user: impl FnOnce(&mut dyn FnMut())) {
    with_session(|session| {
        let (mut receiver, mut sender) = (cable, cable);
        let mut task = pin!(session.serve_async(&mut receiver, &mut sender, || cable.now_ms.get()));
        let woken = Arc::new(Woken(true.into()));
        let waker = Waker::from(Arc::clone(&woken));
        let mut turn = || {
            if woken.0.swap(false, Relaxed) {
                assert!(task.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
            }
        };
        user(&mut turn);
        cable.wait(1000, &mut turn);
        assert!(!woken.0.load(Relaxed), "an idle board must let its executor sleep");
    });
}

/// As a host, uploads the built-in droid and checks both of the board's answers.
fn solve_droid(cable: &Cable, turn: &mut dyn FnMut()) {
    let (mut envelope, mut decoder) = (Envelope { session: 21, sequence: 0 }, Decoder::default());
    let mut damages = Vec::new();
    // Returns whether the reply is `Done`.
    let mut ask = |request: Request| {
        envelope.sequence += 1;
        for _ in 0..50 {
            cable.send(request.encode(envelope, &mut [0; MAX_FRAME]).unwrap());
            for byte in cable.wait(300, turn) {
                if let Some(frame) = decoder.push(byte).filter(|frame| frame.answers(envelope)) {
                    match frame.reply().unwrap() {
                        Reply::Solved { damage, .. } => damages.push(damage),
                        Reply::Refused(why) => panic!("{request:?}: {why:?}"),
                        reply => return reply == Reply::Done,
                    }
                    return false;
                }
            }
        }
        panic!("no answer to {request:?}")
    };
    let packed: Vec<_> = BUILT_IN_DROID.iter().flat_map(|&cell| pack(cell.into())).collect();
    ask(Request::Hello);
    ask(Request::Offer(ProgramId::of(packed.iter().copied())));
    for (offset, bytes) in (0..).step_by(96).zip(packed.chunks(Request::CHUNK_BYTES)) {
        assert!(ask(Request::Chunk { offset, bytes }));
    }
    ask(Request::SolveDroid { prove: false, step_limit: u64::MAX, effort_limit: u64::MAX });
    while !ask(Request::Continue) {}

    let expected = spring::solve(BUILT_IN_DROID_TEXT).unwrap();
    assert_eq!(damages, [expected.walk.damage, expected.run.damage]);
    assert!(cable.errors.get() > 10, "the cable was too good to show anything");
}

#[test]
fn an_async_board_serves_a_host_over_a_bad_cable() {
    for seed in 0..4 {
        let cable = Cable::new(seed, 1.0 / 200.0);
        with_async_board(&cable, |turn| solve_droid(&cable, turn));
    }
}

#[test]
fn a_polled_board_serves_a_host_over_a_bad_cable() {
    let cable = Cable::new(1, 1.0 / 200.0);
    with_session(|session| {
        solve_droid(&cable, &mut || _ = session.poll(&mut &cable, cable.now_ms.get()));
    });
}

#[test]
fn an_async_board_stores_a_paste_unless_its_port_reports_a_loss() {
    let cable = Cable::new(1, 0.0);
    with_async_board(&cable, |turn| {
        let mut type_in = |keys: &str, lost_at: Option<usize>| {
            cable.send(keys.as_bytes());
            if let Some(at) = lost_at {
                cable.to_board.borrow_mut()[at] = None;
            }
            String::from_utf8(cable.wait(3000, turn)).unwrap()
        };
        let paste = format!("{}\r\r", BUILT_IN_DROID_TEXT.trim());
        assert!(type_in("\r", None).ends_with("day21> "));
        for (lost_at, outcome) in [(Some(900), "lost some bytes"), (None, "stored 1757 cells")] {
            type_in("load\r", None);
            let said = type_in(&paste, lost_at);
            assert!(said.contains(outcome), "{said}");
        }
    });
}

#[test]
fn serve_finishes_its_work_and_returns_at_the_port_s_end() {
    let cable = Cable::new(1, 0.0);
    cable.send(b"\x03boss 30/11/3\r");
    let mut clock = 0..;
    with_session(|session| session.serve(&mut &cable, || clock.next().unwrap()));
    let said = String::from_utf8(cable.to_host.take()).unwrap();
    assert!(said.contains("163 gold") && said.ends_with("day21> "), "{said}");
}
