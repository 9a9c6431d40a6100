//! Amounts, dates and the names in chat follow the catalog in use.

use std::rc::Rc;

use game_night::dos::far::catalog::{self, Translations, argument};
use game_night::games::monopoly::link::{Guest, Host, Notice, messages};
use game_night::games::monopoly::rules::Money;
use game_night::machine::{DateTime, Language, Peer};
use xtask::monopoly::linked::fuzz::Mailbox;

struct German([(String, String); 3]);

impl Translations for German {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(english, _)| english == key).map(|(_, german)| german.as_str())
    }
}

/// It lasts until the test's thread ends.
fn use_german() {
    let [first, second, third] = [0, 1, 2].map(argument);
    catalog::use_translations(Some(Rc::new(German([
        ("money\u{4}$1,500".into(), "1.500 $".into()),
        (format!("date\u{4}{first}-{second}-{third}"), format!("{third}.{second}.{first}")),
        (format!("Host: {first}"), format!("Gastgeber: {first}")),
    ]))));
    Language::parse("de").unwrap().make_current();
}

#[test]
fn amounts_and_dates_are_written_and_read_as_the_catalog_says() {
    assert_eq!([Money::parse("1,500"), Money::parse("1.500")], [Some(Money(1500)), None]);
    use_german();
    assert_eq!([Money::parse("1,500"), Money::parse("1.500 $")], [None, Some(Money(1500))]);
    assert_eq!(Money(1500).to_string(), "1.500\u{A0}$");
    assert_eq!(Money(1500).narrow().codes(), b"1.500$");
    assert_eq!(Money(1500).without_commas().to_string(), "1500$");
    let narrow = [Money(99_999), Money(125_000), Money::MAX].map(|amount| amount.in_seven_columns().to_string());
    assert_eq!(narrow, ["99.999$", "125k$", "99999k$"]);
    assert_eq!(DateTime { month: 12, day: 3, ..DateTime::EPOCH }.day_only().to_string(), "03.12.1980");
}

#[test]
fn a_host_with_no_seat_is_named_in_each_guests_own_language() {
    let mut host = Host::default();
    let links = &mut Mailbox::default();
    let hello = (messages::ToHost::Hello { version: messages::VERSION, code: "" }, 1_u64);
    messages::send(links, Peer::FIRST, &hello);
    links.incoming = std::mem::take(&mut links.outgoing);
    host.receive(links, None, 0);
    let Notice::Chat(line) = host.say(links, "Hi") else { panic!("it was not said") };
    assert_eq!(line.to_string(), "Host: Hi");

    use_german();
    links.incoming.extend(links.outgoing.pop_back());
    let Some(Notice::Chat(line)) = Guest::default().receive(links, None) else { panic!("it did not arrive") };
    assert_eq!(line.to_string(), "Gastgeber: Hi");
}
