//! The threads that play for browsers. Each is found by its secret, and outlives the sockets that come and go.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle, Thread};
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Arrival;
use super::files::GuestFiles;
use super::host_link::{HostLink, Presence};
use super::machine::{Browser, Output};
use crate::machine::{Language, MAX_PEERS, Machine};
use crate::platform::terminal::link::pipe::Pipe;
use crate::platform::terminal::link::stream::Stream;
use crate::platform::view::PageTexts;

/// A thread ends when the host drops its line. This leaves room for those that are about to get one, or to end.
const MAX_THREADS: usize = 2 * MAX_PEERS;
/// As much as a main thread has. Only what is used takes memory.
const STACK_SIZE: usize = 8 << 20;
const MAX_QUEUED_REPLIES: usize = 64;
/// The longest that a host that is stopping waits for the browsers to have their last screens.
const GOODBYE_TIME: Duration = Duration::from_secs(2);

/// What a browser's thread runs, and what its page says.
#[derive(Clone)]
pub(crate) struct BrowserGame {
    pub(crate) join: fn(&mut dyn Machine, code: &str, secret: u64),
    /// Where the host's boards and translations are.
    pub(crate) data_directory: PathBuf,
    pub(crate) texts: Arc<PageTexts>,
}

/// What a page asks of its guest.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Request {
    /// The code in the page's link.
    pub(super) code: String,
    pub(super) language: Option<Language>,
}

struct Guest {
    /// What it was started with.
    request: Request,
    thread: JoinHandle<()>,
    replies: SyncSender<String>,
    output: watch::Receiver<Output>,
    presence: Arc<Presence>,
    /// Dropping it tells the guest's page that it has been replaced.
    page: Option<oneshot::Sender<()>>,
}

/// A socket's hold on its guest.
pub(super) struct Page {
    /// It closes when the thread ends.
    pub(super) output: watch::Receiver<Output>,
    pub(super) replaced: oneshot::Receiver<()>,
    replies: SyncSender<String>,
    presence: Arc<Presence>,
    thread: Thread,
}

impl Page {
    pub(super) fn note_presence(&self) {
        self.presence.note();
    }

    /// A reply is dropped if the queue is full, as a key is on a PC.
    pub(super) fn send_reply(&self, reply: &str) {
        if self.replies.try_send(reply.into()).is_ok() {
            self.thread.unpark();
        }
    }
}

pub(super) struct Guests {
    game: BrowserGame,
    arrivals: SyncSender<Arrival>,
    by_secret: Mutex<HashMap<NonZeroU64, Guest>>,
    sockets: Mutex<JoinSet<()>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Guests {
    pub(super) fn new(game: BrowserGame, arrivals: SyncSender<Arrival>) -> Self {
        Self { game, arrivals, by_secret: Mutex::default(), sockets: Mutex::default() }
    }

    /// Finds or starts the guest with this secret, and replaces any page that it has. Returns `None` if there is no room.
    pub(super) fn open_page(&self, secret: NonZeroU64, request: Request, address: IpAddr) -> Option<Page> {
        let mut guests = lock(&self.by_secret);
        guests.retain(|_, guest| !guest.thread.is_finished());
        // With a new link or language it starts afresh. The secret still holds any seat.
        let mut guest = match guests.remove(&secret).filter(|guest| guest.request == request) {
            Some(guest) => guest,
            None if guests.len() < MAX_THREADS => self.start(secret, request, address)?,
            None => return None,
        };
        let (page, replaced) = oneshot::channel();
        guest.page = Some(page);
        guest.presence.note();
        let page = Page {
            output: guest.output.clone(),
            replaced,
            replies: guest.replies.clone(),
            presence: Arc::clone(&guest.presence),
            thread: guest.thread.thread().clone(),
        };
        guests.insert(secret, guest);
        Some(page)
    }

    fn start(&self, secret: NonZeroU64, request: Request, source: IpAddr) -> Option<Guest> {
        let (mut hosts_end, guests_end) = Pipe::pair();
        let (replies, replies_to_read) = sync_channel(MAX_QUEUED_REPLIES);
        let (output_to_write, output) = watch::channel(Output::default());
        let presence = Arc::new(Presence::new());
        let link = HostLink::new(guests_end, Arc::clone(&presence));
        let BrowserGame { join, data_directory, .. } = self.game.clone();
        let Request { code, language } = request.clone();
        let play = move || {
            let files = GuestFiles::new(data_directory);
            let mut browser = Browser::new(link, files, language, replies_to_read, output_to_write);
            join(&mut browser, &code, secret.get());
            browser.close();
        };
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(play).ok()?;
        hosts_end.reader = Some(thread.thread().clone());
        self.arrivals.try_send(Arrival { stream: Stream::piped(hosts_end), source }).ok()?;
        Some(Guest { request, thread, replies, output, presence, page: None })
    }

    /// Runs a guest's socket, which from now on does not make way for other connections.
    pub(super) fn spawn_socket(&self, task: impl Future<Output = ()> + Send + 'static) {
        let mut sockets = lock(&self.sockets);
        while sockets.try_join_next().is_some() {}
        sockets.spawn(task);
    }

    /// Waits a while for every socket to end, as each does after its guest's last screen.
    pub(super) async fn finish(&self) {
        let mut sockets = std::mem::take(&mut *lock(&self.sockets));
        // A browser that is too slow sees only that the host has gone.
        let _ = timeout(GOODBYE_TIME, async { while sockets.join_next().await.is_some() {} }).await;
    }
}
