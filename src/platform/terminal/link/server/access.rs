//! Who may connect, whose word is taken for a guest's address, and which pages may open the socket.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use hyper::Uri;
use hyper::http::uri::Authority;
use if_addrs::IfAddr;

/// With `#` and a random code, it fills the largest QR code that the lobby has room for.
const MAX_URL_LENGTH: usize = 71;
/// Nobody can register a name that ends in one of these.
const LOCAL_DOMAINS: [&str; 3] = [".local", ".home.arpa", ".internal"];

/// Where a proxy on this machine offers the game to the internet.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    /// As a browser writes it in the `Origin` header.
    origin: String,
    /// It starts and ends with a slash.
    path: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = text.is_ascii() && !text.contains(['#', '?', '@']);
        let uri = text.parse::<Uri>().ok().filter(|uri| is_plain && uri.scheme_str() == Some("https"));
        let Some((authority, path)) = uri.as_ref().and_then(|uri| Some((uri.authority()?, uri.path()))) else {
            return Err("give an https:// address with no code, such as https://games.example.org".into());
        };
        let url = Self {
            origin: format!("https://{}", authority.as_str().trim_end_matches(":443").to_ascii_lowercase()),
            path: format!("{}/", path.trim_end_matches('/')),
        };
        if url.to_string().len() > MAX_URL_LENGTH {
            return Err(format!("the lobby has room for an address of {MAX_URL_LENGTH} characters"));
        }
        Ok(url)
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

/// One of this machine's addresses, and the network that it is on.
pub(super) struct OwnNetwork {
    address: IpAddr,
    prefix_length: u32,
}

impl OwnNetwork {
    fn contains(&self, other: IpAddr) -> bool {
        let shared_bits = match (self.address, other) {
            (IpAddr::V4(own), IpAddr::V4(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            (IpAddr::V6(own), IpAddr::V6(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            _ => return false,
        };
        // The length is zero where the system does not give one.
        self.prefix_length > 0 && shared_bits >= self.prefix_length
    }
}

pub(super) fn own_networks() -> Vec<OwnNetwork> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let networks = interfaces.map(|interface| match interface.addr {
        IfAddr::V4(own) => OwnNetwork { address: own.ip.into(), prefix_length: own.prefixlen.into() },
        IfAddr::V6(own) => OwnNetwork { address: own.ip.into(), prefix_length: own.prefixlen.into() },
    });
    networks.collect()
}

/// Returns whether an address is this machine's, is on one of its networks, or is in a private range.
pub(super) fn is_nearby(address: IpAddr, networks: &[OwnNetwork]) -> bool {
    let address = address.to_canonical();
    let is_private = match address {
        // The last is the shared range, which VPNs such as Tailscale use.
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..]),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    address.is_loopback() || is_private || networks.iter().any(|network| network.contains(address))
}

/// Returns the address that a request's wrong codes count against, or `None` if it may not come in.
///
/// `source` is the nearby machine that connected, and `forwarded_for` is its last `X-Forwarded-For` header.
pub(super) fn guest_address(
    source: IpAddr,
    forwarded_for: Option<&str>,
    is_public: bool,
    networks: &[OwnNetwork],
) -> Option<IpAddr> {
    let source = source.to_canonical();
    let is_this_machine = source.is_loopback() || networks.iter().any(|network| network.address == source);
    // A proxy adds the address that it saw to any that the guest made up.
    let forwarded = forwarded_for.and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
    match forwarded.filter(|_| is_this_machine) {
        Some(guest) if is_public => Some(guest),
        Some(guest) => is_nearby(guest, networks).then_some(source),
        None => Some(source),
    }
}

/// Returns whether a request with these `Origin` and `Host` headers comes from the page that this host serves.
pub(super) fn is_own_page(origin: &str, host: &str, public_url: Option<&PublicUrl>) -> bool {
    // Another site could make its own name lead here, and the two headers would then agree.
    let is_direct = origin.strip_prefix("http://") == Some(host)
        && host.parse::<Authority>().is_ok_and(|authority| is_local_name(authority.host()));
    is_direct || public_url.is_some_and(|url| url.origin == origin)
}

fn is_local_name(name: &str) -> bool {
    name.parse::<IpAddr>().is_ok() || !name.contains('.') || LOCAL_DOMAINS.iter().any(|end| name.ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    fn networks() -> [OwnNetwork; 4] {
        [("192.168.1.20", 24), ("198.51.100.7", 25), ("2001:db8:1:2::7", 64), ("192.0.2.1", 0)]
            .map(|(address, prefix_length)| OwnNetwork { address: ip(address), prefix_length })
    }

    #[test]
    fn only_this_machine_its_networks_and_private_ranges_are_nearby() {
        let nearby = "127.0.0.1 ::1 10.9.8.7 172.31.0.1 192.168.7.7 ::ffff:192.168.7.7 169.254.3.4 100.64.0.1 \
                      100.127.255.255 fd7a::1 fe80::1 198.51.100.127 2001:db8:1:2:aaaa::1";
        let far = "203.0.113.9 ::ffff:203.0.113.9 172.32.0.1 100.63.255.255 100.128.0.0 198.51.100.128 2001:db8:1:3::7";
        for (addresses, expected) in [(nearby, true), (far, false)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_nearby(ip(address), &networks()), expected, "{address}");
            }
        }
    }

    #[test]
    fn only_a_proxy_on_this_machine_is_believed() {
        for (source, forwarded_for, is_public, expected) in [
            ("127.0.0.1", "203.0.113.9", true, Some("203.0.113.9")),
            ("192.168.1.20", "10.0.0.1, 203.0.113.9", true, Some("203.0.113.9")),
            ("192.168.1.21", "203.0.113.9", true, Some("192.168.1.21")),
            ("127.0.0.1", "unknown", true, Some("127.0.0.1")),
            ("127.0.0.1", "203.0.113.9", false, None),
            ("127.0.0.1", "10.0.0.1", false, Some("127.0.0.1")),
        ] {
            let found = guest_address(ip(source), Some(forwarded_for), is_public, &networks());
            assert_eq!(found, expected.map(ip), "{source} for {forwarded_for}");
        }
    }

    #[test]
    fn only_the_hosts_own_page_may_open_the_socket() {
        let public_url = "https://Games.example.org:443/night".parse::<PublicUrl>().unwrap();
        assert_eq!(public_url.to_string(), "https://games.example.org/night/");
        for (origin, host, expected) in [
            ("http://192.168.1.20:7654", "192.168.1.20:7654", true),
            ("http://[fd7a::1]:7654", "[fd7a::1]:7654", true),
            ("http://attic.local:7654", "attic.local:7654", true),
            ("https://games.example.org", "127.0.0.1:7654", true),
            ("http://192.168.1.20:8080", "192.168.1.20:7654", false),
            ("http://other.example.org", "192.168.1.20:7654", false),
            ("http://other.example.org:7654", "other.example.org:7654", false),
            ("null", "192.168.1.20:7654", false),
            ("", "", false),
        ] {
            assert_eq!(is_own_page(origin, host, Some(&public_url)), expected, "{origin}");
        }
    }

    #[test]
    fn a_public_url_is_https_and_fits_the_lobby() {
        for text in ["", "games.example.org", "http://games.example.org", "https://games.example.org/#owl"] {
            assert!(text.parse::<PublicUrl>().unwrap_err().contains("https://"), "{text}");
        }
        let long = format!("https://{}.example.org", "a".repeat(60));
        assert!(long.parse::<PublicUrl>().unwrap_err().contains("has room for"));
    }
}
