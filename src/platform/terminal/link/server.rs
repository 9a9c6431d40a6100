//! A host's port, on a thread of its own. It serves the guest's page to browsers, and hands every guest to the host.
//!
//! A terminal or an emulated PC arrives as its socket. A browser arrives as a pipe, from a thread that plays for it.

mod access;
mod files;
mod guests;
mod host_link;
mod http;
mod machine;
mod page_files;
mod socket;

pub(crate) use access::PublicUrl;
pub(crate) use guests::BrowserGame;

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio::{runtime, time};

use super::stream::Stream;
use crate::machine::MAX_PEERS;
use crate::platform::view::PageTexts;
use guests::Guests;

/// Connections that are silent or are loading the page. A new one replaces the oldest.
const MAX_VISITORS: usize = 128;
/// After a failure to accept, such as having too many open files.
const ACCEPT_RETRY_TIME: Duration = Duration::from_millis(100);

/// A new guest, which has not given the code yet.
pub(super) struct Arrival {
    pub(super) stream: Stream,
    pub(super) source: IpAddr,
}

/// Drop the guests' streams first. Dropping this then waits briefly for each browser to be sent its last screen.
pub(super) struct Server {
    pub(super) address: SocketAddr,
    arrivals: Receiver<Arrival>,
    /// The thread stops when the sender is dropped.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// What every connection needs.
struct Shared {
    public_url: Option<PublicUrl>,
    texts: Arc<PageTexts>,
    arrivals: SyncSender<Arrival>,
    guests: Guests,
}

impl Server {
    /// The listener must not block.
    pub(super) fn start(
        listener: std::net::TcpListener,
        public_url: Option<PublicUrl>,
        game: BrowserGame,
    ) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let (sender, arrivals) = sync_channel(MAX_PEERS);
        let texts = Arc::clone(&game.texts);
        let shared =
            Arc::new(Shared { public_url, texts, guests: Guests::new(game, sender.clone()), arrivals: sender });
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve(listener, shared, stopped)))?;
        Ok(Self { address, arrivals, thread: Some((stop, thread)) })
    }

    pub(super) fn accept(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

async fn serve(listener: TcpListener, shared: Arc<Shared>, mut stopped: oneshot::Receiver<()>) {
    let mut visitors = VecDeque::<AbortHandle>::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = &mut stopped => break,
        };
        let Ok((socket, source)) = accepted else {
            time::sleep(ACCEPT_RETRY_TIME).await;
            continue;
        };
        if access::is_nearby(source.ip(), &access::own_networks()) {
            visitors.retain(|visitor| !visitor.is_finished());
            if visitors.len() == MAX_VISITORS
                && let Some(oldest) = visitors.pop_front()
            {
                oldest.abort();
            }
            visitors.push_back(tokio::spawn(visit(socket, source.ip(), Arc::clone(&shared))).abort_handle());
        }
    }
    drop(listener);
    visitors.iter().for_each(AbortHandle::abort);
    shared.guests.finish().await;
}

/// Tells a browser from any other guest by its first bytes. An emulated PC may be silent for a long time before them.
async fn visit(socket: TcpStream, source: IpAddr, shared: Arc<Shared>) -> io::Result<()> {
    const TLS_HANDSHAKE: [u8; 2] = [0x16, 0x03];
    socket.set_nodelay(true)?;
    let mut start = [0; 3];
    let length = socket.peek(&mut start).await?;
    let start = &start[..length];
    if start.is_empty() || start.starts_with(&TLS_HANDSHAKE) {
        // A browser that tries HTTPS first falls back as soon as that fails.
    } else if start.iter().all(u8::is_ascii_uppercase) {
        http::serve(socket, source, shared).await;
    } else {
        // If the host is too busy to take it, the guest calls again.
        let _ = shared.arrivals.try_send(Arrival { stream: Stream::accepted(socket.into_std()?)?, source });
    }
    Ok(())
}
