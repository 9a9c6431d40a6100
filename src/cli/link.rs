//! The subcommands `host` and `join`.

use std::sync::Arc;

use clap::Args;

use crate::games::monopoly::link::MAX_CODE_LENGTH;
use crate::games::monopoly::session::game::{InvalidName, MAX_NAME_LENGTH, Name, check_name};
use crate::games::monopoly::{self, Entrance};
use crate::link::DEFAULT_PORT;
use crate::machine::{Machine, Role};
use crate::platform::terminal::{BrowserGame, DataDirectory, Network, PublicUrl};
use crate::platform::view::PageTexts;
use crate::text::{self, cp858, translation};

#[derive(Args)]
pub(super) struct Host {
    #[arg(long, value_name = "ADDRESS", help = format!(
        "Where to listen: an address, a port or both [default: port {DEFAULT_PORT} on every network]"
    ))]
    listen: Option<String>,
    /// The word that friends must give [default: a random one]
    #[arg(long, value_name = "WORD", value_parser = parse_code)]
    code: Option<String>,
    /// The https:// address of a proxy or tunnel on this machine. Anyone with the code can then join through it
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Take a guest on this serial port. It then listens on the network only with --listen, --code or --public-url
    #[arg(long, value_name = "DEVICE")]
    serial: Option<String>,
    /// Your name in the game [default: your login name]
    #[arg(long, value_parser = parse_name)]
    name: Option<Name>,
}

#[derive(Args)]
pub(super) struct Join {
    /// The host's name or number, with any port after a colon
    #[arg(required_unless_present = "serial")]
    address: Option<String>,
    /// The word on the host's screen. With none, it is asked for
    #[arg(long, value_name = "WORD", value_parser = parse_code)]
    code: Option<String>,
    /// Join through this serial port
    #[arg(long, value_name = "DEVICE", conflicts_with = "address")]
    serial: Option<String>,
    /// Your name in the game. With none, it is asked for
    #[arg(long, value_parser = parse_name)]
    name: Option<Name>,
}

impl Host {
    pub(super) fn open(&self, network: &mut Network) -> Result<Entrance<'_>, String> {
        if self.serial.is_none() || self.listen.is_some() || self.code.is_some() || self.public_url.is_some() {
            network.public_url = self.public_url.clone();
            network.listen(self.listen.as_deref().unwrap_or_default(), self.code.as_deref())?;
        }
        if let Some(device) = &self.serial {
            network.open_cable(Role::Host, device)?;
        }
        // Translators: the name of a host who gave none, in at most 12 columns.
        let default_name = text!(context: "name", "Host").to_string();
        let name = self.name.clone().or_else(login_name).or_else(|| parse_name(&default_name).ok());
        Ok(Entrance { role: Role::Host, name, code: "", secret: None })
    }
}

impl Join {
    pub(super) fn open(&self, network: &mut Network) -> Result<Entrance<'_>, String> {
        match &self.serial {
            Some(device) => network.open_cable(Role::Guest, device)?,
            None => network.connect(self.address.as_deref().unwrap_or_default())?,
        }
        Ok(Entrance {
            role: Role::Guest,
            name: self.name.clone(),
            code: self.code.as_deref().unwrap_or_default(),
            secret: None,
        })
    }
}

/// Returns a network that is not open yet. If it hosts, its browsers join Monopoly.
pub(super) fn network(files: &mut DataDirectory) -> Network {
    fn join(machine: &mut dyn Machine, code: &str, secret: u64) {
        monopoly::run_linked(machine, None, Entrance { role: Role::Guest, name: None, code, secret: Some(secret) });
    }
    let languages = translation::languages(files).into_iter();
    // A translation that cannot be read is not offered.
    let catalogs = languages.filter_map(|language| Some((language, translation::load(files, language).ok()?)));
    let texts = Arc::new(PageTexts::new(catalogs));
    Network::new(BrowserGame { join, data_directory: files.path(), texts })
}

fn login_name() -> Option<Name> {
    ["USER", "USERNAME"].into_iter().find_map(|variable| parse_name(&std::env::var(variable).ok()?).ok())
}

fn parse_name(name: &str) -> Result<Name, String> {
    // It is spelled just as it would be if it were typed. `check_name` refuses what has no spelling.
    let spell =
        |character| text::for_screen(character).map_or(character.into(), |codes| cp858::display(&codes).to_string());
    let name: String = text::composed(name.chars()).map(spell).collect();
    check_name(name.trim(), &[]).map_err(|error| match error {
        InvalidName::Unprintable => "a name has only characters that a DOS PC can show".into(),
        _ => format!("a name has 1 to {MAX_NAME_LENGTH} characters"),
    })
}

/// A code must be possible to type on any PC, and must need no quotes in a shell.
fn parse_code(text: &str) -> Result<String, String> {
    if (1..=MAX_CODE_LENGTH).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        Ok(text.into())
    } else {
        Err(format!("a code is 1 to {MAX_CODE_LENGTH} letters from A to Z, or digits"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_spelled_as_it_would_be_if_it_were_typed() {
        for (given, spelled) in [(" Łukasz", "Lukasz"), ("Rene\u{301}", "René"), ("Илья", "Ilya"), ("D’Arcy", "D'Arcy")]
        {
            assert_eq!(parse_name(given).unwrap(), spelled);
        }
        assert!(parse_name("猫").is_err());
    }
}
