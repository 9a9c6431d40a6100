//! Browsers that lack the code, come from elsewhere, or go past a limit.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use anyhow::Result;
use tungstenite::{Message, WebSocket};
use xtask::harness::deadline::TIMEOUT;
use xtask::harness::emulator::{Emulator, Link, Phone};
use xtask::harness::phone_table::PhoneTable;

use super::program;

/// Returns all the text that arrives until the host closes the socket.
fn read_to_end(mut socket: WebSocket<TcpStream>) -> String {
    let started = std::time::Instant::now();
    let mut text = String::new();
    while let Ok(message) = socket.read() {
        text += message.to_text().unwrap_or_default();
        assert!(started.elapsed() < TIMEOUT, "the socket stayed open");
    }
    assert!(started.elapsed() < TIMEOUT, "the socket stayed open");
    text
}

#[test]
fn without_the_code_a_browser_learns_nothing() -> Result<()> {
    let table = &mut PhoneTable::gather(program(), 1)?;
    table.host.terminal.press("s", "Ann, press Enter to roll")?;
    let with_code = |code: &str| Link { code: code.into(), ..table.link.clone() };
    let mut no_code = Phone::open(&with_code(""), 2)?;
    no_code.wait_for("This game has a code")?;
    let mut guesser = Phone::open(&with_code("wrong"), 3)?;
    guesser.wait_for("That is not the code")?;
    // Each wrong code doubles the delay, so one of these must come too soon.
    guesser.wait_on("a delay", |guesser| {
        guesser.type_keys("\n")?;
        Ok(guesser.screen()?.says("Wait a little"))
    })?;
    let page = table.link.get("/", "")?;
    let seen = [page, no_code.received().screens.concat(), guesser.received().screens.concat()].concat();
    assert!(!["Ann", "Bob", &table.link.code].iter().any(|secret| seen.contains(secret)));

    // Bob is at the same address, and his secret is enough, even with an old link.
    Phone::open(&with_code("old"), 1)?.wait_for("Waiting for Ann")?;
    Ok(())
}

#[test]
fn only_the_page_is_served_and_only_it_opens_the_socket() -> Result<()> {
    let PhoneTable { link, host: _host, data: _data, .. } = PhoneTable::gather(program(), 0)?;
    assert!(link.get("/view/view.js", "")?.starts_with("HTTP/1.1 200"));
    for path in ["/GAMES.CFG", "/guest/../../Cargo.toml", "/view/", "/guest/index.html"] {
        assert!(link.get(path, "")?.starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(link.get("/", "X-Forwarded-For: 203.0.113.9\r\n")?.contains("--public-url"));
    for origin in ["http://other.example.org", "null"] {
        assert!(link.open_socket(origin).is_err_and(|error| error.to_string().contains("403")), "{origin}");
    }

    let mut old_page = link.open_socket(&format!("http://{}", link.address))?;
    old_page.send(Message::text(r#"{"version":"0"}"#))?;
    assert_eq!(read_to_end(old_page), r#"{"ended":"otherVersion"}"#);
    Ok(())
}

#[test]
fn silent_and_greedy_browsers_keep_nobody_out() -> Result<()> {
    const MAX_VISITORS: usize = 128;
    let table = &mut PhoneTable::gather(program(), 1)?;
    let link = &table.link.clone();
    let mut half_a_request = TcpStream::connect(&link.address)?;
    half_a_request.write_all(b"GET / HT")?;
    let _silent = (0..MAX_VISITORS).map(|_| TcpStream::connect(&link.address)).collect::<io::Result<Vec<_>>>()?;
    half_a_request.set_read_timeout(Some(TIMEOUT))?;
    assert_eq!(half_a_request.read(&mut [0]).map_err(|error| error.kind()).or_else(closed), Ok(0));

    let long_header = format!("X-Long: {}\r\n", "x".repeat(100_000));
    assert!(!link.get("/", &long_header).is_ok_and(|response| response.starts_with("HTTP/1.1 200")));
    let no_code = Link { code: String::new(), ..link.clone() };
    let mut greedy = no_code.greet(2)?;
    greedy.send(Message::text("x".repeat(5000)))?;
    read_to_end(greedy);

    // There are more of these than the host has lines or threads, and none of them reads.
    let _unread = (100..140).map(|secret| no_code.greet(secret)).collect::<Result<Vec<_>>>()?;
    let mut cy = Phone::open(link, 3)?;
    cy.wait_on("a name to be asked for", |cy| {
        // The page, too, tries again when the host is busy.
        if cy.received().ending.is_some() {
            cy.come_back()?;
        }
        Ok(cy.screen()?.says("What is your first name?"))
    })?;
    cy.press("Cy\n", "You have joined")?;
    table.host.terminal.type_keys("s")?;
    table.phones[0].wait_for("Cy $1,500")?;
    Ok(())
}

/// A socket that is closed with bytes unread is reset.
fn closed(error: io::ErrorKind) -> Result<usize, io::ErrorKind> {
    if error == io::ErrorKind::ConnectionReset { Ok(0) } else { Err(error) }
}
