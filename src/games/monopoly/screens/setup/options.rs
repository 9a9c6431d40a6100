//! The Options page, and the rules in force during a game.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use crate::dos::far::Formatted;
use crate::dos::far::Text;
use crate::games::monopoly::computer::Level;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HouseRule, MAX_PLAYERS, Money, Rules};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, Rect, Surface, Ui, dialog, prompt};

const PRESETS: [(Text, Text, Rules); 3] = [
    (text!("(T)urbo"), text!("Turbo"), Rules::TURBO),
    (text!("(O)fficial"), text!("Official"), Rules::OFFICIAL),
    (text!("(S)hort game"), text!("Short game"), Rules::SHORT),
];
/// The other lines and the presets have the letters between. The page has room for one switch more than there are.
const SWITCH_KEYS: &str = "ABCDEFGHIJKLU";
const _: () = assert!(HouseRule::ALL.len() <= SWITCH_KEYS.len());
const VALUE_COLUMN: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    HouseRule(HouseRule),
    Cash,
    Rounds,
    Minutes,
    Bidding,
    Speed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Preset(usize),
    Line(Line),
    Seat(usize),
    Done,
}

/// Each with its key, its name and its explanation. The rules come first.
fn lines() -> impl Iterator<Item = (Line, char, Text, Text)> {
    let others = [
        (Line::Cash, 'M', text!("Starting cash"), text!("What each player begins with.")),
        (Line::Rounds, 'N', text!("Round limit"), text!("After that many, the richest wins.")),
        (Line::Minutes, 'P', text!("Time limit"), text!("That round is the last. Richest wins.")),
        (Line::Bidding, 'Q', text!("Bidding"), text!("Aloud, or in turn on the screen.")),
        (Line::Speed, 'R', text!("Computer speed"), text!("How fast its turns go by.")),
    ];
    let house_rules = HouseRule::ALL.iter().zip(SWITCH_KEYS.chars());
    house_rules.map(|(&rule, key)| (Line::HouseRule(rule), key, rule.name(), rule.description())).chain(others)
}

fn value(line: Line, preferences: &Preferences) -> (Ink, impl Display) {
    let rules = preferences.rules;
    let is_off = match line {
        Line::HouseRule(rule) => !rules.has(rule),
        Line::Rounds => rules.rounds == 0,
        Line::Minutes => rules.minutes == 0,
        _ => false,
    };
    let text = fmt::from_fn(move |f| match line {
        _ if is_off => f.write_str("off"),
        Line::HouseRule(_) => f.write_str("ON"),
        Line::Cash => rules.starting_cash.fmt(f),
        Line::Rounds => rules.rounds.fmt(f),
        Line::Minutes => write_text!(f, "{} min", rules.minutes),
        Line::Bidding => write_text!(f, "{}", if preferences.bids_in_turn { text!("in turn") } else { text!("aloud") }),
        Line::Speed => preferences.speed.name().fmt(f),
    });
    (if is_off { Ink::Plain } else { Ink::Good }, text)
}

pub(crate) fn rules_name(rules: &Rules) -> Text {
    let without_pot = rules.with(HouseRule::FreeParkingPot, false);
    PRESETS.iter().find(|preset| preset.2 == without_pot).map_or(text!("House"), |preset| preset.1)
}

pub(crate) fn edit(ui: &mut Ui, preferences: &mut Preferences) {
    let mut choice = Choice::Preset(0);
    loop {
        choice = ask(ui, preferences, choice);
        let rules = &mut preferences.rules;
        match choice {
            Choice::Preset(preset) => *rules = PRESETS[preset].2,
            Choice::Line(Line::HouseRule(rule)) => *rules = rules.with(rule, !rules.has(rule)),
            Choice::Line(Line::Cash) => {
                let cash = ask_number(
                    ui,
                    text!("How many dollars does each player start with"),
                    Rules::MAX_STARTING_CASH.0 as u16,
                );
                rules.starting_cash = cash.map_or(rules.starting_cash, |cash| Money(cash.into()));
            }
            Choice::Line(Line::Rounds) => {
                rules.rounds = ask_number(ui, text!("How many rounds, or 0 for no limit"), Rules::MAX_LIMIT)
                    .unwrap_or(rules.rounds)
            }
            Choice::Line(Line::Minutes) => {
                rules.minutes = ask_number(ui, text!("How many minutes, or 0 for no limit"), Rules::MAX_LIMIT)
                    .unwrap_or(rules.minutes)
            }
            Choice::Line(Line::Bidding) => preferences.bids_in_turn ^= true,
            Choice::Line(Line::Speed) => preferences.speed = preferences.speed.next(),
            Choice::Seat(seat) => {
                let level = &mut preferences.computers[seat];
                *level = Level::ALL.get(level.map_or(0, |level| level as usize + 1)).copied();
            }
            Choice::Done => return,
        }
    }
}

fn ask_number(ui: &mut Ui, question: Text, most: u16) -> Option<u16> {
    let hint = text!("Type a number from 0 to {most}.");
    let parse = |typed: &str| typed.trim_start_matches('$').parse().ok().filter(|&number| number <= most).ok_or(hint);
    dialog::read(ui, text!("Options"), text!("{question}?"), &mut Field::new("", 8), parse)
}

fn ask(ui: &mut Ui, preferences: &Preferences, selected: Choice) -> Choice {
    ui.set_help(Topic::Options);
    let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("Options for new games"));
    body.right(0, 0, Ink::Key, text!("{} rules", rules_name(&preferences.rules)));
    let mut labels = Vec::<(String<24, u8>, Rect, Choice), 29>::new();
    let mut add = |label: Formatted, area, choice| {
        labels.extend([(text::format::<24>(label).as_str().try_into().unwrap_or_default(), area, choice)])
    };
    for (place, preset) in PRESETS.iter().enumerate() {
        add(text!("{}", preset.0), Rect::new(16 * place, 0, 15, 1), Choice::Preset(place));
    }
    for (y, (line, key, name, about)) in (1..).zip(lines()) {
        let (ink, value) = value(line, preferences);
        body.put(VALUE_COLUMN, y, ink, value);
        body.put(VALUE_COLUMN + 10, y, Ink::Plain, about);
        add(text!("({key}) {name}"), Rect::new(0, y, VALUE_COLUMN - 1, 1), Choice::Line(line));
    }
    for (seat, level) in preferences.computers.iter().enumerate() {
        let area = Rect::new(seat % (MAX_PLAYERS / 2) * 19, 19 + seat / (MAX_PLAYERS / 2), 19, 1);
        add(
            text!(
                "({}) {}{}",
                seat + 1,
                level.map_or(text!("Person"), |_| text!("Robot, ")),
                level.map_or(text!(""), Level::name)
            ),
            area,
            Choice::Seat(seat),
        );
    }
    let mut choices = Vec::<_, 30>::from_array([(Button::legend(Key::Escape, text!("Done")), Choice::Done)]);
    choices.extend(labels.iter().map(|(label, area, choice)| {
        (Button::new(label).at(area.x, area.y, area.width).preselected_if(*choice == selected), *choice)
    }));
    prompt::ask(ui, text!("A letter changes its line. 1 to 8 give that seat to the computer, or back."), &choices)
}

pub(crate) fn show_rules(screen: &mut Screen, game: &Game, preferences: &Preferences) {
    let preferences = Preferences { rules: *game.position().rules(), ..*preferences };
    let mut body = screen.page(game, text!("{} rules", rules_name(&preferences.rules)));
    for (place, (line, _, name, _)) in lines().take_while(|line| line.0 != Line::Bidding).enumerate() {
        let (x, y) = if place < HouseRule::ALL.len() { (0, place + 1) } else { (26, place + 1 - HouseRule::ALL.len()) };
        let (ink, value) = value(line, &preferences);
        body.put(x, y, Ink::Strong, name);
        body.put(x + if x == 0 { 19 } else { 15 }, y, ink, value);
    }
    screen.ui.set_help(Topic::Options);
    prompt::any_key(screen.ui, text!("Press any key to go back."));
}
