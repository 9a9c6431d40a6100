//! A guest that speaks to a host as the page in `web/guest/` does, with no browser.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, bail};
use game_night::machine::{Cell, Key};
use game_night::text::cp858;
use serde::Deserialize;
use serde_json::json;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::Emulator;
use crate::harness::deadline::TIMEOUT;
use crate::harness::screen::Screen;

/// What a host's lobby shows, as in `http://127.0.0.1:7654/#owl`.
#[derive(Clone)]
pub struct Link {
    pub address: String,
    pub code: String,
}

impl Link {
    /// Waits for a host's lobby, and reads the link from it.
    pub fn shown_by(host: &mut impl Emulator) -> Result<Self> {
        let find = |screen: &Screen| {
            let rows = screen.rows();
            let (address, code) = rows.iter().find_map(|row| row.trim().strip_prefix("http://")?.split_once("/#"))?;
            Some(Self { address: address.into(), code: code.into() })
        };
        // The command comes after the link, so the link is whole.
        find(&host.wait_for("game-night join")?).context("the lobby shows no link")
    }

    /// Returns the whole response to a request for a path.
    pub fn get(&self, path: &str, more_headers: &str) -> Result<String> {
        let mut socket = self.connect()?;
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{more_headers}\r\n", self.address);
        socket.write_all(request.as_bytes())?;
        let mut response = String::new();
        socket.read_to_string(&mut response)?;
        Ok(response)
    }

    /// Opens the WebSocket as a page from `origin` would, and sends nothing.
    pub fn open_socket(&self, origin: &str) -> Result<WebSocket<TcpStream>> {
        let mut request = format!("ws://{}/socket", self.address).into_client_request()?;
        request.headers_mut().insert("Origin", origin.parse()?);
        Ok(tungstenite::client(request, self.connect()?)?.0)
    }

    /// Loads the page, and opens the WebSocket and greets the host as it would.
    pub fn greet(&self, secret: u64) -> Result<WebSocket<TcpStream>> {
        let page = self.get("/", "")?;
        let version = page.split("data-version=\"").nth(1).and_then(|rest| rest.split('"').next());
        let hello = json!({ "version": version, "code": self.code, "secret": secret.to_string() });
        let mut socket = self.open_socket(&format!("http://{}", self.address))?;
        socket.send(Message::text(hello.to_string()))?;
        Ok(socket)
    }

    fn connect(&self) -> Result<TcpStream> {
        let socket = TcpStream::connect(&self.address)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_nodelay(true)?;
        Ok(socket)
    }
}

/// The parts of the host's messages that matter here.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum FromHost {
    Screen { rows: Vec<String> },
    IsTurn(bool),
    Ended(String),
}

/// What has arrived on one socket.
#[derive(Default)]
pub struct Received {
    /// Every screen, as its characters.
    pub screens: Vec<String>,
    pub is_turn: bool,
    pub ending: Option<String>,
    is_asleep: bool,
}

pub struct Phone {
    link: Link,
    secret: u64,
    writer: WebSocket<TcpStream>,
    received: Arc<Mutex<Received>>,
}

impl Phone {
    pub fn open(link: &Link, secret: u64) -> Result<Self> {
        let reader = link.greet(secret)?;
        let writer = WebSocket::from_raw_socket(reader.get_ref().try_clone()?, Role::Client, None);
        let received = Arc::default();
        let shared = Arc::clone(&received);
        thread::spawn(move || read(reader, &shared));
        Ok(Self { link: link.clone(), secret, writer, received })
    }

    /// Opens the link, and gives a name.
    pub fn join(link: &Link, secret: u64, name: &str) -> Result<Self> {
        let mut phone = Self::open(link, secret)?;
        phone.wait_for("What is your first name?")?;
        phone.press(&format!("{name}\n"), "You have joined")?;
        Ok(phone)
    }

    pub fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops reading and answering, and leaves the socket open.
    pub fn sleep(&mut self) {
        self.received().is_asleep = true;
    }

    /// Ends the connection with no warning.
    pub fn cut_off(&mut self) {
        // The host may have closed it already.
        let _ = self.writer.get_ref().shutdown(Shutdown::Both);
    }

    /// Connects again with the same secret, as after a reload.
    pub fn come_back(&mut self) -> Result<()> {
        *self = Self::open(&self.link, self.secret)?;
        Ok(())
    }
}

fn read(mut socket: WebSocket<TcpStream>, received: &Mutex<Received>) {
    while let Ok(message) = socket.read() {
        let message = serde_json::from_slice(&message.into_data());
        let mut received = received.lock().unwrap_or_else(PoisonError::into_inner);
        match message {
            _ if received.is_asleep => return,
            Ok(FromHost::Screen { rows }) => received.screens.push(rows.concat()),
            Ok(FromHost::IsTurn(is_turn)) => received.is_turn = is_turn,
            Ok(FromHost::Ended(ending)) => received.ending = Some(ending),
            // A ping or a sound.
            Err(_) => {}
        }
    }
}

impl Drop for Phone {
    fn drop(&mut self) {
        self.cut_off();
    }
}

impl Emulator for Phone {
    fn send(&mut self, key: Key) -> Result<()> {
        let name = match key {
            Key::Char(character) => character.to_string(),
            Key::Function(number) => format!("F{number}"),
            Key::Enter | Key::Escape | Key::Tab | Key::Home => format!("{key:?}"),
            _ => bail!("no key is known for {key:?}"),
        };
        Ok(self.writer.send(Message::text(json!({ "key": name }).to_string()))?)
    }

    fn screen(&mut self) -> Result<Screen> {
        let received = self.received();
        let characters = received.screens.last().map_or("", String::as_str).chars();
        let cell = |character| Cell { glyph: cp858::encode(character).unwrap_or(b' '), attribute: 0 };
        Ok(Screen(characters.map(cell).collect()))
    }

    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found.rows() == wanted.rows()
    }
}
