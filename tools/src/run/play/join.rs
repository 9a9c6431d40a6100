//! `--join`: connects the emulated PC's COM1 to a terminal that hosts a linked game.

use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result};
use game_night::link::DEFAULT_PORT;

use crate::shell::{command, output};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// The host's address. It is IPv4, because DOSBox knows no other kind.
pub struct Join(SocketAddr);

impl Join {
    /// Fails unless something is listening there, because DOSBox would not say so, and never tries again.
    pub fn resolve(address: &str) -> Result<Self> {
        let with_port = if address.contains(':') { address.into() } else { format!("{address}:{DEFAULT_PORT}") };
        let found = with_port.to_socket_addrs().with_context(|| format!("no machine was found at {address:?}"))?;
        let found =
            found.into_iter().find(SocketAddr::is_ipv4).with_context(|| format!("{address:?} has no IPv4 address"))?;
        TcpStream::connect_timeout(&found, CONNECT_TIMEOUT)
            .with_context(|| format!("no host answers at {found}. It must run `game-night host` first"))?;
        Ok(Self(found))
    }

    /// Returns the line that sets up COM1 at DOSBox's prompt.
    pub fn dosbox_command(&self) -> String {
        format!("serial1=nullmodem server:{} port:{} transparent:1", self.0.ip(), self.0.port())
    }

    /// Returns the value of QEMU's `-serial` option.
    pub fn qemu_device(&self) -> Result<String> {
        let version = output(command("qemu-system-i386")?.arg("--version"))?;
        Ok(format!("tcp:{},nodelay=on,{}", self.0, reconnect_option(&version)))
    }
}

/// QEMU 9.2 renamed the option.
fn reconnect_option(version: &str) -> &'static str {
    let numbers =
        version.split(|character: char| !character.is_ascii_digit()).filter_map(|part| part.parse::<u32>().ok());
    if numbers.take(2).ge([9, 2]) { "reconnect-ms=1000" } else { "reconnect=1" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_qemu_gets_the_option_that_it_knows() {
        for (version, option) in [
            ("7.2.15 (Debian 1:7.2)", "reconnect=1"),
            ("9.1.0", "reconnect=1"),
            ("9.2.0", "reconnect-ms=1000"),
            ("10.0.2", "reconnect-ms=1000"),
        ] {
            assert_eq!(reconnect_option(&format!("QEMU emulator version {version}")), option);
        }
    }
}
