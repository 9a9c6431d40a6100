//! A page's WebSocket. `web/guest/connection.js` is the other end.
//!
//! The page sends a [`Hello`], and then the view's replies. It is sent the view's messages, and a [`Notice`] at times.

use std::net::IpAddr;
use std::num::NonZeroU64;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper_tungstenite::HyperWebsocketStream as Socket;
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use hyper_tungstenite::tungstenite::{Bytes, Message};
use serde::{Deserialize, Serialize};
use tokio::time::{self, Instant, MissedTickBehavior, timeout};

use super::guests::{Guests, Page, Request};
use super::machine::Output;
use super::page_files;
use crate::machine::Language;

const MAX_MESSAGE_SIZE: usize = 4096;
/// No message is read sooner than this after the last, so that a flood of them takes little of the host's time.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);
/// The page connects again if it misses three.
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
/// A socket ends if the browser sends nothing, or reads nothing, for this long. A browser answers each ping by itself.
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
/// For the browser to read the last screen, and to close its end.
const CLOSING_TIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Hello {
    version: String,
    #[serde(default)]
    code: String,
    /// In decimal, because a number in JavaScript has too few digits.
    #[serde(default)]
    secret: String,
    /// Two letters.
    #[serde(default)]
    language: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Notice {
    /// Whether the game is waiting for this guest. It is the heartbeat too.
    IsTurn(bool),
    Ended(Ending),
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Ending {
    OtherVersion,
    Busy,
    /// Another page has come with the same secret.
    Replaced,
    Left,
    HostStopped,
}

pub(super) fn limits() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(MAX_MESSAGE_SIZE)
        .max_frame_size(Some(MAX_MESSAGE_SIZE))
        .max_message_size(Some(MAX_MESSAGE_SIZE))
}

/// Reads a page's greeting, and joins the page to its guest.
pub(super) async fn greet(mut socket: Socket, address: IpAddr, guests: &Guests) -> Option<()> {
    let message = timeout(SILENCE_LIMIT, socket.next()).await.ok()??.ok()?;
    let hello: Hello = serde_json::from_str(message.to_text().ok()?).ok()?;
    if hello.version != *page_files::VERSION {
        return end(socket, Ending::OtherVersion).await;
    }
    let secret: NonZeroU64 = hello.secret.parse().ok()?;
    let request = Request { code: hello.code, language: Language::parse(&hello.language) };
    let Some(page) = guests.open_page(secret, request, address) else { return end(socket, Ending::Busy).await };
    guests.spawn_socket(async move {
        if let Some(ending) = relay(&mut socket, page).await {
            end(socket, ending).await;
        }
    });
    Some(())
}

/// Passes screens and keys until there is a reason to end. Returns `None` if the socket fails first.
async fn relay(socket: &mut Socket, mut page: Page) -> Option<Ending> {
    let mut sent = Output::default();
    let mut last_heard = Instant::now();
    let mut heartbeat = time::interval(HEARTBEAT_INTERVAL);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    page.output.mark_changed();
    loop {
        tokio::select! {
            change = page.output.changed() => {
                // A slow browser skips to the latest screen, so nothing piles up for it.
                let output = page.output.borrow_and_update().clone();
                send_changes(socket, &sent, &output).await?;
                if change.is_err() {
                    return Some(if output.has_left { Ending::Left } else { Ending::HostStopped });
                }
                sent = output;
            }
            message = socket.next() => {
                last_heard = Instant::now();
                page.note_presence();
                if let Message::Text(reply) = message?.ok()? {
                    page.send_reply(reply.as_str());
                }
                time::sleep(MESSAGE_INTERVAL).await;
            }
            _ = heartbeat.tick() => {
                if last_heard.elapsed() > SILENCE_LIMIT {
                    return None;
                }
                send(socket, Message::Ping(Bytes::new())).await?;
                notify(socket, Notice::IsTurn(sent.is_turn)).await?;
            }
            _ = &mut page.replaced => return Some(Ending::Replaced),
        }
    }
}

async fn send_changes(socket: &mut Socket, old: &Output, new: &Output) -> Option<()> {
    for (old, new) in [(&old.screen, &new.screen), (&old.sound, &new.sound)] {
        if new != old {
            send(socket, Message::text(new)).await?;
        }
    }
    if new.is_turn != old.is_turn {
        notify(socket, Notice::IsTurn(new.is_turn)).await?;
    }
    Some(())
}

async fn notify(socket: &mut Socket, notice: Notice) -> Option<()> {
    send(socket, Message::text(serde_json::to_string(&notice).ok()?)).await
}

async fn send(socket: &mut Socket, message: Message) -> Option<()> {
    timeout(SILENCE_LIMIT, socket.send(message)).await.ok()?.ok()
}

async fn end(mut socket: Socket, ending: Ending) -> Option<()> {
    notify(&mut socket, Notice::Ended(ending)).await?;
    send(&mut socket, Message::Close(None)).await?;
    // Dropping a socket that has unread bytes would discard what has just been sent.
    timeout(CLOSING_TIME, async { while let Some(Ok(_)) = socket.next().await {} }).await.ok()
}
