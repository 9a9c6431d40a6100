//! Addresses as players type them, and what can go wrong with them. Each error is a sentence for the player.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::link::DEFAULT_PORT;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Puts what a player typed in quotes, with any control characters spelled out.
pub(super) fn quoted(typed: &str) -> String {
    format!("{typed:?}")
}

/// Splits `name`, `name:port`, an IPv6 address, or one in brackets with or without a port.
fn split(address: &str) -> Result<(&str, u16), String> {
    let has_port = |name: &str| !name.contains(':') || name.ends_with(']');
    let (name, port) = match address.rsplit_once(':').filter(|(name, _)| has_port(name)) {
        Some((name, port)) => (
            name,
            port.parse()
                .map_err(|_| text!("The port in {} is not a number from 0 to 65535.", quoted(address)).to_string())?,
        ),
        None => (address, DEFAULT_PORT),
    };
    Ok((name.trim_start_matches('[').trim_end_matches(']'), port))
}

fn look_up(name: &str, port: u16) -> Result<Vec<SocketAddr>, String> {
    let found: Vec<_> = (name, port).to_socket_addrs().into_iter().flatten().collect();
    if found.is_empty() {
        return Err(
            text!("No machine called {} was found. Check the spelling, and the network.", quoted(name)).to_string()
        );
    }
    Ok(found)
}

pub(super) fn resolve(address: &str) -> Result<Vec<SocketAddr>, String> {
    let (name, port) = split(address)?;
    // The system would read a small number as an IPv4 address.
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(
            text!("The address needs the host's name or number, as in 192.168.1.20:{DEFAULT_PORT}.").to_string()
        );
    }
    look_up(name, port)
}

/// Like [`split`], but a port may stand alone, and no name means every network.
fn split_for_listening(address: &str) -> Result<(&str, u16), String> {
    let is_port = !address.is_empty() && address.bytes().all(|byte| byte.is_ascii_digit());
    let (name, port) = if is_port { ("", split(&format!(":{address}"))?.1) } else { split(address)? };
    Ok((if name.is_empty() { "0.0.0.0" } else { name }, port))
}

/// Returns a listener that does not block.
pub(super) fn listen(address: &str) -> Result<TcpListener, String> {
    let (name, port) = split_for_listening(address)?;
    let bind = |addresses: &[SocketAddr]| {
        let listener = TcpListener::bind(addresses)?;
        listener.set_nonblocking(true)?;
        Ok(listener)
    };
    bind(&look_up(name, port)?).map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => {
            text!("Port {port} is in use, perhaps by another game. Choose another with: game-night host --listen PORT")
                .to_string()
        }
        ErrorKind::AddrNotAvailable => text!("{} is not one of this machine's addresses.", quoted(name)).to_string(),
        _ => text!("Port {port} cannot be used: {error}.").to_string(),
    })
}

pub(super) fn connect(addresses: &[SocketAddr]) -> Result<TcpStream, String> {
    let mut problem = String::new();
    for address in addresses {
        match TcpStream::connect_timeout(address, CONNECT_TIMEOUT) {
            Ok(socket) => return Ok(socket),
            Err(error) => problem = describe_failure(address, &error),
        }
    }
    Err(problem)
}

fn describe_failure(address: &SocketAddr, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => {
            text!("Nobody is hosting a game at {address}. The host must start first.").to_string()
        }
        ErrorKind::TimedOut => {
            text!("{address} does not answer. Check the address, and the host's firewall.").to_string()
        }
        _ => text!("{address} cannot be reached: {error}.").to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_may_be_left_out() {
        for (address, name, port) in [
            ("attic", "attic", DEFAULT_PORT),
            ("attic:80", "attic", 80),
            ("::1", "::1", DEFAULT_PORT),
            ("[::1]", "::1", DEFAULT_PORT),
            ("[::1]:80", "::1", 80),
        ] {
            assert_eq!(split(address), Ok((name, port)));
        }
        for address in ["attic:", "attic:http", "attic:65536"] {
            assert!(split(address).unwrap_err().contains("is not a number"), "{address}");
        }
    }

    #[test]
    fn a_host_may_give_only_a_port_but_a_guest_may_not() {
        for (address, port) in [("", DEFAULT_PORT), ("9000", 9000), (":9000", 9000)] {
            assert_eq!(split_for_listening(address), Ok(("0.0.0.0", port)));
            assert!(resolve(address).unwrap_err().contains("needs the host's name"), "{address}");
        }
        assert!(split_for_listening("70000").is_err());
    }

    #[test]
    fn a_failure_to_connect_names_its_cause() {
        let address = SocketAddr::from(([192, 0, 2, 7], 9000));
        assert!(describe_failure(&address, &ErrorKind::ConnectionRefused.into()).starts_with("Nobody is hosting"));
        assert!(describe_failure(&address, &ErrorKind::TimedOut.into()).contains("firewall"));
    }
}
