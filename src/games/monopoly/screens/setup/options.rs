//! The Options page, and the list of the rules of a game in progress.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::boards;
use crate::dos::far::Text;
use crate::games::monopoly::computer::{Character, Level};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HouseRule, MAX_PLAYERS, Money, Rules};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, Pane, Rect, Surface, UiResult, dialog, prompt};

/// A full set of rules that one key chooses.
struct Preset {
    label: Text,
    name: Text,
    rules: Rules,
}

#[rustfmt::skip]
static PRESETS: [Preset; 3] = [
    // Translators: a button of at most 14 columns, and a title of at most 20. The page's five buttons need different
    // keys, from O and S to Z.
    Preset { label: text!("(T)urbo"), name: text!("Turbo rules"), rules: Rules::TURBO },
    // Translators: a button of at most 14 columns, whose key is O or S to Z, and a title of at most 20.
    Preset { label: text!("(O)fficial"), name: text!("Official rules"), rules: Rules::OFFICIAL },
    // Translators: a button of at most 14 columns, whose key is O or S to Z, and a title of at most 20.
    Preset { label: text!("(S)hort game"), name: text!("Short game rules"), rules: Rules::SHORT },
];

/// A key for each row that a page has for house rules. Further rules go on further pages. The other options and the presets use M to T.
const HOUSE_RULE_KEYS: &[u8] = b"ABCDEFGHIJKL";
const PAGE_COUNT: usize = HouseRule::ALL.len().div_ceil(HOUSE_RULE_KEYS.len());

const LINE_COUNT: usize = HOUSE_RULE_KEYS.len() + Line::OTHERS.len();
/// The last four are `Board`, `Remarks`, `NextPage` and `Done`.
const CHOICE_COUNT: usize = PRESETS.len() + LINE_COUNT + MAX_PLAYERS + 4;

const PRESET_WIDTH: usize = 16;
const BOARD_WIDTH: usize = 28;
const LABEL_WIDTH: usize = 24;
const VALUE_COLUMN: usize = LABEL_WIDTH + 1;
const DESCRIPTION_COLUMN: usize = VALUE_COLUMN + 10;
/// The switch for remarks shares the last line, which is about the computer too.
const REMARKS_COLUMN: usize = 59;
const REMARKS_WIDTH: usize = 17;
const SEATS_TOP: usize = 19;
const SEATS_PER_ROW: usize = 4;
const SEAT_WIDTH: usize = 19;
/// Room in a label for the second bytes of accented letters.
const ACCENTS: usize = 8;

/// One row of the page.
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
    Board,
    Remarks,
    NextPage,
    Done,
}

impl Line {
    /// The rows after the house rules, with their keys.
    const OTHERS: [(Self, u8); 5] =
        [(Self::Cash, b'M'), (Self::Rounds, b'N'), (Self::Minutes, b'P'), (Self::Bidding, b'Q'), (Self::Speed, b'R')];

    /// Returns the rows of a page with their keys, from the top.
    fn on_page(page: usize) -> impl Iterator<Item = (Self, u8)> {
        let house_rules = HouseRule::ALL.into_iter().skip(page * HOUSE_RULE_KEYS.len());
        house_rules.map(Self::HouseRule).zip(HOUSE_RULE_KEYS.iter().copied()).chain(Self::OTHERS)
    }

    fn name(self) -> Text {
        match self {
            Self::HouseRule(rule) => rule.label(),
            // Translators: this and the next two have at most 14 columns.
            Self::Cash => text!("Starting cash"),
            Self::Rounds => text!("Round limit"),
            Self::Minutes => text!("Time limit"),
            // Translators: this and the next have at most 19 columns.
            Self::Bidding => text!("Bidding"),
            Self::Speed => text!("Computer speed"),
        }
    }

    fn description(self) -> Text {
        match self {
            Self::HouseRule(rule) => rule.description(),
            // Translators: at most 41 columns.
            Self::Cash => text!("What each player begins with."),
            // Translators: at most 41 columns.
            Self::Rounds => text!("After the last round, the richest wins."),
            // Translators: at most 41 columns.
            Self::Minutes => text!("When time is up, the richest wins."),
            // Translators: at most 41 columns.
            Self::Bidding => text!("Call bids out, or take turns typing them."),
            // Translators: how fast the computer plays, in at most 23 columns.
            Self::Speed => text!("How fast its turns go."),
        }
    }

    fn draw_value(self, body: &mut Pane, x: usize, y: usize, preferences: &Preferences) {
        let rules = &preferences.rules;
        let (ink, value): (Ink, &dyn Display) = match self {
            // Translators: at most 4 columns.
            Self::HouseRule(rule) if rules.has(rule) != rule.is_negative() => (Ink::Good, &text!("ON")),
            Self::Cash => (Ink::Good, &rules.starting_cash),
            Self::Rounds if rules.rounds > 0 => (Ink::Good, &rules.rounds),
            Self::Minutes if rules.minutes > 0 => (Ink::Good, &text!("{} min", rules.minutes)),
            // Translators: at most 4 columns.
            Self::HouseRule(_) | Self::Rounds | Self::Minutes => (Ink::Plain, &text!("off")),
            // Translators: how players bid, in at most 9 columns.
            Self::Bidding if preferences.bids_in_turn => (Ink::Good, &text!("in turn")),
            // Translators: how players bid, in at most 9 columns.
            Self::Bidding => (Ink::Good, &text!("aloud")),
            Self::Speed => (Ink::Good, &preferences.speed.name()),
        };
        body.put(x, y, ink, value);
    }

    /// Switches the option to its next value, or asks for a number.
    fn change(self, ui: &mut Ui, preferences: &mut Preferences) -> UiResult {
        let rules = &mut preferences.rules;
        match self {
            Self::HouseRule(rule) => *rules = rules.with(rule, !rules.has(rule)),
            Self::Cash => {
                let question = text!("How much money does each player start with?");
                if let Some(cash) = ask_number(ui, question, Rules::MAX_STARTING_CASH.0 as u16)? {
                    rules.starting_cash = Money(cash.into());
                }
            }
            Self::Rounds => {
                if let Some(rounds) = ask_number(ui, text!("How many rounds, or 0 for no limit?"), Rules::MAX_LIMIT)? {
                    rules.rounds = rounds;
                }
            }
            Self::Minutes => {
                if let Some(minutes) = ask_number(ui, text!("How many minutes, or 0 for no limit?"), Rules::MAX_LIMIT)?
                {
                    rules.minutes = minutes;
                }
            }
            Self::Bidding => preferences.bids_in_turn = !preferences.bids_in_turn,
            Self::Speed => preferences.speed = preferences.speed.next(),
        }
        Ok(())
    }
}

/// Returns the name of the preset that these rules match, or "House rules". The pot is ignored, as each new game asks about it.
pub(crate) fn rules_name(rules: &Rules) -> Text {
    let without_pot = rules.with(HouseRule::FreeParkingPot, false);
    // Translators: rules that the players have changed, in at most 20 columns.
    PRESETS.iter().find(|preset| preset.rules == without_pot).map_or(text!("House rules"), |preset| preset.name)
}

/// Shows the Options page until the players leave it.
#[inline(never)] // Keeps its labels off the stack while the options are saved.
pub(super) fn edit(
    ui: &mut Ui,
    preferences: &mut Preferences,
    mut before_wait: impl FnMut(&mut Ui, &Preferences),
) -> UiResult {
    boards::restore(ui, preferences.board)?;
    let mut choice = Choice::Preset(0);
    let mut pages = (0..PAGE_COUNT).cycle();
    let mut page = pages.next().unwrap_or_default();
    loop {
        before_wait(ui, preferences);
        draw(ui, preferences, page);
        choice = ask(ui, preferences, page, choice)?;
        match choice {
            Choice::Preset(index) => preferences.rules = PRESETS[index].rules,
            Choice::Line(line) => line.change(ui, preferences)?,
            Choice::Seat(seat) => {
                preferences.computers[seat] = match preferences.computers[seat] {
                    None => Some(Level::Easy),
                    Some(Level::Easy) => Some(Level::Normal),
                    Some(Level::Normal) => Some(Level::Hard),
                    Some(Level::Hard) => None,
                };
            }
            Choice::Board => preferences.board = boards::switch_to_next(ui, preferences.board)?,
            Choice::Remarks => preferences.hides_remarks = !preferences.hides_remarks,
            Choice::NextPage => page = pages.next().unwrap_or_default(),
            Choice::Done => return Ok(()),
        }
    }
}

fn ask_number(ui: &mut Ui, question: Text, max: u16) -> UiResult<Option<u16>> {
    let error = text!("Type a number from 0 to {max}.");
    let parse = |typed: &str| match Money::parse(typed) {
        Some(Money(number)) if number <= max.into() => Ok(number as u16),
        _ => Err(error),
    };
    dialog::read(ui, text!("Options"), question, &mut Field::new(8), parse)
}

/// A short screen leaves out the body's first row, so the lines move down into the gap above the seats.
fn top_row(ui: &Ui) -> usize {
    ui.is_short().into()
}

/// Draws all but the buttons.
fn draw(ui: &mut Ui, preferences: &Preferences, page: usize) {
    let top = top_row(ui);
    ui.window(Rect::SCREEN, Surface::Panel, text!("Options for new games"));
    ui.corner(Ink::Key, rules_name(&preferences.rules));
    let mut body = ui.body();
    for (y, (line, _)) in (top + 1..).zip(Line::on_page(page)) {
        line.draw_value(&mut body, VALUE_COLUMN, y, preferences);
        body.put(DESCRIPTION_COLUMN, y, Ink::Plain, line.description());
    }
}

fn ask(ui: &mut Ui, preferences: &Preferences, page: usize, selected: Choice) -> UiResult<Choice> {
    // A button borrows its label, so the labels are made first.
    let line_labels: Vec<String<{ LABEL_WIDTH + ACCENTS }>, LINE_COUNT> =
        Line::on_page(page).map(|(line, key)| text::format(text!("({}) {}", char::from(key), line.name()))).collect();
    let seat_labels: [String<{ SEAT_WIDTH + ACCENTS }>; MAX_PLAYERS] =
        core::array::from_fn(|seat| text::format(seat_label(seat, preferences.computers[seat])));
    let board_name = boards::name(ui.machine().files(), preferences.board);
    // Translators: at most 16 columns with ON or off. Its key is O or S to Z.
    let remarks_label: String<{ REMARKS_WIDTH + ACCENTS }> =
        text::format(text!("(U) Remarks {}", preferences.remarks()));
    // Translators: at most 13 columns before the name. Its key is O or S to Z.
    let board_label: String<{ 2 * BOARD_WIDTH }> = text::format(text!("(W) Board: {board_name:.14}"));

    let top = top_row(ui);
    let mut choices = Vec::<_, CHOICE_COUNT>::new();
    let mut add = |button, choice| {
        let button = Button::preselected_if(button, choice == selected);
        choices.push((button, choice)).ok().expect("there is room for every choice");
    };
    add(Button::legend(Key::Escape, text!("Done")), Choice::Done);
    add(Button::legend(Key::PageDown, text!("More rules")).only_if(PAGE_COUNT > 1), Choice::NextPage);
    for (index, preset) in PRESETS.iter().enumerate() {
        add(Button::new(preset.label).at(index * PRESET_WIDTH, top, PRESET_WIDTH - 1), Choice::Preset(index));
    }
    for (index, (line, _)) in Line::on_page(page).enumerate() {
        add(Button::new(&line_labels[index]).at(0, top + 1 + index, LABEL_WIDTH), Choice::Line(line));
    }
    let last_line = top + Line::on_page(page).count();
    add(Button::new(&remarks_label).at(REMARKS_COLUMN, last_line, REMARKS_WIDTH), Choice::Remarks);
    for (seat, label) in seat_labels.iter().enumerate() {
        let x = seat % SEATS_PER_ROW * SEAT_WIDTH;
        add(Button::new(label).at(x, SEATS_TOP + seat / SEATS_PER_ROW, SEAT_WIDTH), Choice::Seat(seat));
    }
    add(Button::new(&board_label).at(PRESETS.len() * PRESET_WIDTH, top, BOARD_WIDTH), Choice::Board);
    ui.set_help(Topic::Options);
    // Translators: at most 76 columns.
    prompt::ask(ui, text!("A letter changes its line. 1 to 8 choose a person or a computer player."), &choices)
}

fn seat_label(seat: usize, computer: Option<Level>) -> impl Display {
    fmt::from_fn(move |f| match computer {
        Some(level) => write_text!(f, "({}) {}, {}", seat + 1, Character::ALL[seat].name(), level.name()),
        // Translators: at most 18 columns.
        None => write_text!(f, "({}) Person", seat + 1),
    })
}

/// Lists a game's rules in the middle of the board, until a key is pressed.
pub(crate) fn show_rules(screen: &mut Screen, game: &Game) -> UiResult {
    const ROWS: usize = 13;
    const RIGHT_COLUMN: usize = 26;
    let preferences = Preferences { rules: *game.position().rules(), ..Preferences::default() };
    let mut body = screen.page(game, rules_name(&preferences.rules));
    let mut draw_line = |line: Line, x, y| {
        let name_width = if matches!(line, Line::HouseRule(_)) { 19 } else { 15 };
        body.put(x, y, Ink::Strong, line.name());
        line.draw_value(&mut body, x + name_width, y, &preferences);
    };
    let mut house_rules = HouseRule::ALL.into_iter().map(Line::HouseRule);
    for (y, line) in (1..=ROWS).zip(&mut house_rules) {
        draw_line(line, 0, y);
    }
    for (y, line) in (1..).zip([Line::Cash, Line::Rounds, Line::Minutes].into_iter().chain(house_rules)) {
        draw_line(line, RIGHT_COLUMN, y);
    }
    screen.ui.set_help(Topic::Options);
    prompt::any_key(screen.ui, text!("Press any key to go back.")).map(drop)
}
