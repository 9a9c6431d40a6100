//! A serial cable between two programs that connect to it over TCP. An emulator's own port ignores the baud rate.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::Result;
use game_night::link::BAUD_RATE;

use super::Pc;

/// A start bit, eight of data and a stop bit.
const BYTE_TIME: Duration = Duration::from_nanos(10 * 1_000_000_000 / BAUD_RATE as u64);

pub struct NullModem {
    address: SocketAddr,
    is_plugged_in: Arc<AtomicBool>,
}

impl NullModem {
    /// Listens on the loopback interface, and joins the first two connections.
    pub fn new() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let cable = Self { address: listener.local_addr()?, is_plugged_in: Arc::new(AtomicBool::new(true)) };
        let is_plugged_in = Arc::clone(&cable.is_plugged_in);
        thread::spawn(move || -> Result<()> {
            let (first, _) = listener.accept()?;
            let (second, _) = listener.accept()?;
            thread::scope(|scope| {
                scope.spawn(|| carry(&first, &second, &is_plugged_in));
                carry(&second, &first, &is_plugged_in)
            })
        });
        Ok(cable)
    }

    /// Returns the value of QEMU's `-serial` option for one end.
    pub fn qemu_device(&self) -> String {
        format!("tcp:{},nodelay=on", self.address)
    }

    /// Returns a PC that has one end in COM1.
    pub fn pc(&self) -> Pc {
        Pc { com1: self.qemu_device(), ..Pc::default() }
    }

    pub fn set_plugged_in(&self, is_plugged_in: bool) {
        self.is_plugged_in.store(is_plugged_in, Ordering::SeqCst);
    }
}

/// Passes bytes on, each when it would have arrived, until one end closes.
fn carry(mut from: &TcpStream, mut to: &TcpStream, is_plugged_in: &AtomicBool) -> Result<()> {
    to.set_nodelay(true)?;
    let mut bytes = [0; 1024];
    while let count @ 1.. = from.read(&mut bytes)? {
        let mut arrival = Instant::now();
        for &byte in &bytes[..count] {
            arrival += BYTE_TIME;
            sleep(arrival.saturating_duration_since(Instant::now()));
            if is_plugged_in.load(Ordering::SeqCst) {
                to.write_all(&[byte])?;
            }
        }
    }
    Ok(())
}
