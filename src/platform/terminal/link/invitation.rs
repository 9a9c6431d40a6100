//! What a host tells its friends: a link for browsers, and a command for terminals.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;

use super::server::PublicUrl;

/// How the names begin of the networks that lead only to containers and virtual machines.
const VIRTUAL_NETWORKS: [&str; 14] = [
    "docker",
    "br-",
    "veth",
    "podman",
    "cni",
    "flannel",
    "lxc",
    "lxd",
    "incus",
    "virbr",
    "vboxnet",
    "vmnet",
    "vEthernet (WSL",
    "vEthernet (Default Switch)",
];
/// As many as fit in a row.
const MAX_OTHER_ADDRESSES: usize = 3;

#[derive(Default)]
pub(super) struct Invitation {
    pub(super) link: String,
    /// Five lines at most, each with its line end.
    pub(super) text: String,
}

impl Invitation {
    /// For a host that listens at `bound`. `addresses` are the machine's own, with the likeliest first.
    pub(super) fn new(bound: SocketAddr, addresses: &[IpAddr], public_url: Option<&PublicUrl>, code: &str) -> Self {
        let (ip, others) = match addresses {
            _ if !bound.ip().is_unspecified() => (bound.ip(), &[][..]),
            [] => (Ipv4Addr::LOCALHOST.into(), &[][..]),
            [first, others @ ..] => (*first, others),
        };
        let address = SocketAddr::new(ip, bound.port());
        let link = match public_url {
            Some(url) => format!("{url}#{code}"),
            None => format!("http://{address}/#{code}"),
        };
        let mut lines = vec![
            // Translators: one line of at most 80 columns. The square is a QR code.
            text!("Scan the square with a phone, or open this link:").to_string(),
            link.clone(),
            // Translators: one line of at most 80 columns, with a code of up to 20.
            text!("The code is {code}. In a terminal on this network, friends type:").to_string(),
            format!("game-night join {address} --code {code}"),
        ];
        if !others.is_empty() {
            let others: Vec<String> = others.iter().take(MAX_OTHER_ADDRESSES).map(IpAddr::to_string).collect();
            let addresses = others.join(", ");
            // Translators: at most 30 columns, besides the addresses.
            lines.push(text!("This machine is also at {addresses}.").to_string());
        }
        let text = lines.join("\n") + "\n";
        Self { link, text }
    }
}

/// Returns the IPv4 addresses by which other machines can reach this one, with the likeliest first.
pub(super) fn own_addresses(mut interfaces: Vec<Interface>) -> Vec<IpAddr> {
    interfaces.retain(|interface| {
        let is_virtual = VIRTUAL_NETWORKS.iter().any(|start| interface.name.starts_with(start));
        let is_reachable = interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local();
        is_reachable && interface.ip().is_ipv4() && !is_virtual
    });
    // A VPN is point-to-point. Nearly every home has 192.168, and a school has one of the other private ranges.
    interfaces.sort_by_key(|interface| {
        let rank = match interface.ip() {
            IpAddr::V4(ip) if matches!(ip.octets(), [192, 168, ..]) => 0,
            IpAddr::V4(ip) if ip.is_private() => 1,
            _ => 2,
        };
        (interface.is_p2p, rank)
    });
    interfaces.iter().map(Interface::ip).collect()
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};

    use super::*;

    fn interface(name: &str, ip: [u8; 4]) -> Interface {
        let netmask = [255, 255, 255, 0].into();
        Interface {
            name: name.into(),
            addr: IfAddr::V4(Ifv4Addr { ip: ip.into(), netmask, prefixlen: 24, broadcast: None }),
            index: None,
            oper_status: IfOperStatus::Up,
            is_p2p: false,
            mac_addr: None,
            #[cfg(windows)]
            adapter_name: String::new(),
        }
    }

    #[test]
    fn the_home_network_comes_first_and_a_container_bridge_not_at_all() {
        let addresses = own_addresses(vec![
            interface("lo", [127, 0, 0, 1]),
            interface("docker0", [172, 17, 0, 1]),
            interface("virbr0", [192, 168, 122, 1]),
            Interface { is_p2p: true, ..interface("wg0", [192, 168, 9, 2]) },
            Interface { oper_status: IfOperStatus::Down, ..interface("eth1", [192, 168, 0, 7]) },
            interface("eth0", [10, 0, 0, 7]),
            interface("wlan0", [192, 168, 1, 20]),
        ]);
        let invitation = Invitation::new((Ipv4Addr::UNSPECIFIED, 9000).into(), &addresses, None, "owl");
        assert_eq!(invitation.link, "http://192.168.1.20:9000/#owl");
        assert!(invitation.text.contains("game-night join 192.168.1.20:9000 --code owl\n"));
        assert!(invitation.text.ends_with("also at 10.0.0.7, 192.168.9.2.\n"), "{}", invitation.text);
    }

    #[test]
    fn a_machine_with_no_network_invites_itself() {
        let invitation = Invitation::new((Ipv4Addr::UNSPECIFIED, 9000).into(), &[], None, "owl");
        assert_eq!(invitation.link, "http://127.0.0.1:9000/#owl");
    }
}
