//! A board's whole behaviour: bytes in, bounded work, bytes out.
//!
//! Much here and in the console is kept out of line. Inlined, all of it would share one large stack
//! frame, and that would lie under every job.

use embedded_storage::nor_flash::NorFlash;

use super::{
    console::{self, Console, Flow},
    demo::Stage,
    echo::EchoFilter,
    job::Worker,
    keyboard::Keyboard,
    outbox::Outbox,
    ram::Ram,
};
use crate::wire::{Decoder, Envelope, Frame, Info, Refusal, Reply, Request};

const MAX_NAME_BYTES: usize = 32;

/// What a [`Session`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Activity {
    /// Nothing: the board may sleep until a byte arrives. It needs no timer.
    Idle,
    /// [`Session::transmit`]: there are bytes to send, and no work until they have gone.
    Sending,
    /// [`Session::work`] again.
    Working,
}

/// A board, less its serial port and its clock. The [front page](crate) has examples.
pub struct Session<'a, F> {
    decoder: Decoder,
    board: Board<'a, F>,
}

/// All that a frame acts on, apart from the decoder that it borrows.
struct Board<'a, F> {
    name: &'a str,
    stack_peak: Option<fn() -> u32>,
    peer: Peer,
    keyboard: Keyboard,
    echo: EchoFilter,
    worker: Worker<'a, F>,
    outbox: Outbox,
}

#[expect(clippy::large_enum_variant, reason = "there is one peer, and no heap")]
enum Peer {
    Nobody,
    /// A terminal that only watches.
    Demo(Stage),
    Console(Console),
    /// A host, with its latest request.
    Host(Envelope, RequestState),
}

#[derive(Clone, Copy)]
enum RequestState {
    /// The reply is in the outbox, where it stays in case the request is repeated.
    Answered,
    /// The job works towards a reply, since this time once it has begun.
    Working { since_ms: Option<u32> },
    /// The host has asked twice, so it gets a reply after the next slice.
    Overdue,
}

impl RequestState {
    #[inline(never)]
    fn work(
        &mut self,
        now_ms: u32,
        envelope: Envelope,
        worker: &mut Worker<impl NorFlash>,
        outbox: &mut Outbox,
    ) {
        let due = match self {
            Self::Working { since_ms } => {
                now_ms.wrapping_sub(*since_ms.get_or_insert(now_ms)) >= Request::HEARTBEAT_MS
            }
            _ => true,
        };
        if let Some(reply) = worker.advance(due) {
            outbox.put_reply(envelope, &reply);
            *self = Self::Answered;
        }
    }
}

impl<'a, F: NorFlash> Session<'a, F> {
    /// A board fresh from reset, about to start its text stream.
    ///
    /// Hosts see the first 32 bytes of `name`. All of `flash` is the session's, to keep a program
    /// in; its read and write sizes must divide 16. A [`RamFlash`](crate::RamFlash) will do.
    pub fn new(name: &'a str, flash: F, ram: Ram<'a>) -> Self {
        let board = Board {
            name: name.get(..name.floor_char_boundary(MAX_NAME_BYTES)).unwrap_or_default(),
            stack_peak: None,
            peer: Peer::Demo(Stage::Greeting),
            keyboard: Keyboard::default(),
            echo: EchoFilter::default(),
            worker: Worker::new(flash, ram),
            outbox: Outbox::new(),
        };
        Self { decoder: Decoder::default(), board }
    }

    /// Gives the session a way to learn the most bytes of stack used so far. It is called only
    /// when a host or the console asks, so it may be slow.
    pub fn set_stack_probe(&mut self, stack_peak: fn() -> u32) {
        self.board.stack_peak = Some(stack_peak);
    }

    /// Takes only programs that fit in half of the flash, so that the stored one is always kept
    /// until the next is whole. Otherwise a long one may need the old one's pages.
    pub fn keep_room_for_two(&mut self) {
        self.board.worker.computer.store().keep_room_for_two();
    }

    /// Whether it can take one more byte. If not, it needs [`work`](Self::work) first, and would
    /// count the byte as lost.
    pub fn has_room(&self) -> bool {
        self.room() > 0
    }

    pub(super) fn room(&self) -> usize {
        self.board.keyboard.room()
    }

    /// Tells that the port lost or garbled bytes after those received so far, as in an overrun.
    /// Unlike a frame, a paste has no checksum to show it.
    pub fn report_loss(&mut self) {
        log!(warn, "link: the port lost bytes");
        self.board.keyboard.lose();
    }

    /// Starts the text stream from its beginning. A host in mid-job is told that it lost the board.
    pub fn restart_demo(&mut self) {
        self.board.switch_to(Peer::Demo(Stage::Greeting));
    }

    /// Takes bytes from the port, split in any way.
    ///
    /// A request that they complete may erase and write flash before this returns. Its host sends
    /// nothing new until that is done, so a port may lose bytes meanwhile without harm.
    pub fn receive(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.board.keyboard.push(byte, matches!(self.board.peer, Peer::Host(..)));
            if let Some(frame) = self.decoder.push(byte) {
                self.board.accept(frame);
            }
        }
    }

    /// Does one short slice of work, if there is any. `now_ms` is a clock in milliseconds that may
    /// wrap. It must advance at least every 10 ms, also while the session is idle.
    pub fn work(&mut self, now_ms: u32) -> Activity {
        let board = &mut self.board;
        board.watch_keyboard(now_ms);
        if board.outbox.unsent().is_empty() && !board.work(now_ms) && !board.keyboard.has_more() {
            Activity::Idle
        } else if board.outbox.unsent().is_empty() {
            Activity::Working
        } else {
            Activity::Sending
        }
    }

    /// If there are bytes to send, offers them to `write`, which returns how many it took.
    pub fn transmit(&mut self, write: impl FnOnce(&[u8]) -> usize) {
        let outbox = &mut self.board.outbox;
        if !outbox.unsent().is_empty() {
            outbox.mark_sent(write(outbox.unsent()));
        }
    }

    pub(super) fn unsent(&self) -> &[u8] {
        self.board.outbox.unsent()
    }
}

impl<'a, F: NorFlash> Board<'a, F> {
    fn info(&mut self) -> Info<'a> {
        Info {
            name: self.name,
            version: env!("CARGO_PKG_VERSION"),
            room: self.worker.computer.room(),
            stack_peak: self.stack_peak.map(|probe| probe()),
        }
    }

    fn switch_to(&mut self, peer: Peer) {
        self.peer = peer;
        self.worker.reset();
        self.outbox.clear();
    }

    /// Gives a new prompt at Ctrl-C, and the first one at Enter.
    #[inline(never)]
    fn watch_keyboard(&mut self, now_ms: u32) {
        let has_host = matches!(self.peer, Peer::Host(..));
        self.keyboard.tick(now_ms, has_host);
        if !has_host && !self.outbox.unsent().is_empty() {
            self.echo.sent_ms = Some(now_ms);
        }
        let is_open = matches!(self.peer, Peer::Console(_));
        let is_wanted = self.keyboard.take_interrupt()
            || !is_open && self.echo.take_enter(&mut self.keyboard, now_ms);
        let owes_reply = matches!(
            self.peer,
            Peer::Host(_, RequestState::Working { .. } | RequestState::Overdue)
        );
        if is_wanted && !owes_reply {
            // The outbox is left to drain, so that no line is cut short.
            self.worker.reset();
            self.peer =
                Peer::Console(if is_open { Console::interrupted() } else { Console::new() });
        }
    }

    #[inline(never)]
    fn describe(&mut self) {
        console::describe(&self.info(), &mut self.worker, &mut self.outbox);
    }

    #[inline(never)]
    fn accept(&mut self, frame: Frame) {
        let Some(envelope) = frame.request_envelope() else { return };
        match (frame.request(), &mut self.peer) {
            (Some(Request::Demo), Peer::Demo(_)) => {}
            (Some(Request::Demo), _) => self.switch_to(Peer::Demo(Stage::Greeting)),
            (Some(Request::Stop), _) => self.switch_to(Peer::Nobody),
            (request, Peer::Host(latest, state)) if latest.session == envelope.session => {
                if envelope == *latest {
                    log!(warn, "link: the host repeats request {=u16}", envelope.sequence);
                }
                match (envelope.sequence.wrapping_sub(latest.sequence), *state) {
                    (0, RequestState::Answered) => self.outbox.resend(),
                    (0, _) => *state = RequestState::Overdue,
                    (1, RequestState::Answered) => self.serve(envelope, request),
                    _ => {}
                }
            }
            (request @ Some(Request::Hello), _) => {
                log!(debug, "link: a host has connected");
                self.worker.reset();
                self.serve(envelope, request);
            }
            // A straggler from an earlier host must not disturb this one.
            (Some(_), Peer::Host(..)) => {}
            (request, _) => {
                self.switch_to(Peer::Nobody);
                let why = if request.is_some() { Refusal::NoSession } else { Refusal::Unreadable };
                self.outbox.put_reply(envelope, &refuse(why));
            }
        }
    }

    fn serve(&mut self, envelope: Envelope, request: Option<Request>) {
        let reply = match request {
            None => Err(Refusal::Unreadable),
            Some(Request::Hello) => Ok(Some(Reply::Info(self.info()))),
            Some(request) => self.worker.serve(request),
        };
        let state = if let Some(reply) = reply.unwrap_or_else(|why| Some(refuse(why))) {
            self.outbox.put_reply(envelope, &reply);
            RequestState::Answered
        } else {
            self.outbox.clear();
            RequestState::Working { since_ms: None }
        };
        self.peer = Peer::Host(envelope, state);
    }

    /// Returns whether there was work to do.
    fn work(&mut self, now_ms: u32) -> bool {
        match &mut self.peer {
            Peer::Nobody | Peer::Host(_, RequestState::Answered) => return false,
            Peer::Demo(stage) => {
                let next = stage.play(self.name, &mut self.worker, &mut self.outbox);
                self.peer = next.map_or(Peer::Nobody, Peer::Demo);
            }
            Peer::Console(console) => {
                match console.work(&mut self.keyboard, &mut self.worker, &mut self.outbox) {
                    Flow::Waiting => return !self.outbox.unsent().is_empty(),
                    Flow::Busy => {}
                    Flow::Info => self.describe(),
                    Flow::Demo => self.peer = Peer::Demo(Stage::Greeting),
                    Flow::Close => self.peer = Peer::Nobody,
                }
            }
            Peer::Host(envelope, state) => {
                state.work(now_ms, *envelope, &mut self.worker, &mut self.outbox);
            }
        }
        true
    }
}

fn refuse(why: Refusal) -> Reply<'static> {
    log!(warn, "link: a request is refused: {}", why);
    Reply::Refused(why)
}
