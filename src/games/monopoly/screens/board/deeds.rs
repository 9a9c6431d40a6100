//! The names of deeds and groups, as the screens show them.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Group, Holding, Square, Squares, town};
use crate::games::monopoly::screens::board;
use crate::text;
use crate::ui::{Ink, Pane};

/// A list of more deeds than this uses their short names.
const MAX_FULL_NAMES: usize = 3;

pub(crate) fn group_name(group: Group) -> Text {
    match group {
        // Translators: a group's name, in a list or beside your word for "group".
        Group::DarkPurple => text!(context: "group", "dark purple"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::LightBlue => text!(context: "group", "light blue"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::LightPurple => text!(context: "group", "light purple"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Orange => text!(context: "group", "orange"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Red => text!(context: "group", "red"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Yellow => text!(context: "group", "yellow"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Green => text!(context: "group", "green"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::DarkBlue => text!(context: "group", "dark blue"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Railroad => text!(context: "group", "railroad"),
        // Translators: a group's name, in a list or beside your word for "group".
        Group::Utility => text!(context: "group", "utility"),
    }
}

/// Returns what a group's deeds are called together, as in "all the reds".
pub(crate) fn group_members(group: Group) -> Text {
    match group {
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::DarkPurple => text!("dark purples"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::LightBlue => text!("light blues"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::LightPurple => text!("light purples"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Orange => text!("oranges"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Red => text!("reds"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Yellow => text!("yellows"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Green => text!("greens"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::DarkBlue => text!("dark blues"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Railroad => text!("railroads"),
        // Translators: follows "all the", "the" or "my", as an object. Give all ten groups nouns of one gender.
        Group::Utility => text!("utilities"),
    }
}

/// Returns two letters that identify a group without its color.
fn group_code(group: Group) -> Text {
    match group {
        // Translators: stands for the dark purple group, in at most 2 columns.
        Group::DarkPurple => text!(context: "group", "dp"),
        // Translators: stands for the light blue group, in at most 2 columns.
        Group::LightBlue => text!(context: "group", "lb"),
        // Translators: stands for the light purple group, in at most 2 columns.
        Group::LightPurple => text!(context: "group", "lp"),
        // Translators: stands for the orange group, in at most 2 columns.
        Group::Orange => text!(context: "group", "or"),
        // Translators: stands for the red group, in at most 2 columns.
        Group::Red => text!(context: "group", "rd"),
        // Translators: stands for the yellow group, in at most 2 columns.
        Group::Yellow => text!(context: "group", "ye"),
        // Translators: stands for the green group, in at most 2 columns.
        Group::Green => text!(context: "group", "gr"),
        // Translators: stands for the dark blue group, in at most 2 columns.
        Group::DarkBlue => text!(context: "group", "db"),
        // Translators: stands for the railroad group, in at most 2 columns.
        Group::Railroad => text!(context: "group", "rr"),
        // Translators: stands for the utility group, in at most 2 columns.
        Group::Utility => text!(context: "group", "ut"),
    }
}

/// Returns a name of at most 12 characters.
pub(crate) fn short_name(square: Square) -> impl Display {
    fmt::from_fn(move |f| match town::names_of(square) {
        Some(names) => names.short.fmt(f),
        None => standard_short_name(square).fmt(f),
    })
}

fn standard_short_name(square: Square) -> Text {
    match square.index() {
        1 => english!("Mediterr."),
        3 => english!("Baltic"),
        5 => english!("Reading RR"),
        6 => english!("Oriental"),
        8 => english!("Vermont"),
        9 => english!("Connecticut"),
        11 => english!("St. Charles"),
        // Translators: at most 12 columns.
        12 => text!("Electric Co."),
        13 => english!("States"),
        14 => english!("Virginia"),
        15 => english!("Penn. RR"),
        16 => english!("St. James"),
        18 => english!("Tennessee"),
        19 => english!("New York"),
        21 => english!("Kentucky"),
        23 => english!("Indiana"),
        24 => english!("Illinois"),
        26 => english!("Atlantic"),
        27 => english!("Ventnor"),
        29 => english!("Marvin Gdns"),
        31 => english!("Pacific"),
        32 => english!("N. Carolina"),
        34 => english!("Pennsylvania"),
        _ => square.standard_name(),
    }
}

/// Names the first few deeds of a set, and counts the rest.
pub(crate) fn names(deeds: Squares) -> impl Display {
    fmt::from_fn(move |f| {
        if deeds.len() <= MAX_FULL_NAMES {
            return text::and_list(deeds.iter()).fmt(f);
        }
        let first_few = text::comma_list(deeds.iter().take(MAX_FULL_NAMES).map(short_name));
        // Translators: a list of deeds, and how many others there are.
        write_text!(f, "{first_few} and {} more", deeds.len() - MAX_FULL_NAMES)
    })
}

/// Names every deed of a set, briefly if there are many.
pub(crate) fn all_names(deeds: Squares) -> impl Display {
    let name = move |square| {
        fmt::from_fn(move |f| if deeds.len() > MAX_FULL_NAMES { short_name(square).fmt(f) } else { square.fmt(f) })
    };
    text::and_list(deeds.iter().map(name))
}

/// Names the jail cards in a deal.
pub(crate) fn jail_cards(count: u8) -> impl Display {
    // Translators: an item in a list of what a player gives or gets.
    fmt::from_fn(move |f| plural!(count, "a jail card", "{count} jail cards").fmt(f))
}

pub(super) fn draw_group_code(line: &mut Pane, x: usize, group: Group) {
    line.on(board::band(group)).put(x, 0, Ink::Plain, group_code(group));
}

/// Draws a deed's group and name in 15 columns.
pub(crate) fn draw_name(line: &mut Pane, x: usize, square: Square) {
    draw_group_code(line, x, square.group().unwrap_or(Group::Utility));
    line.put(x + 3, 0, Ink::Strong, short_name(square));
}

/// Draws a deed's group, name and marks in 21 columns.
pub(crate) fn draw_short(line: &mut Pane, x: usize, square: Square, holding: Holding) {
    draw_name(line, x, square);
    board::draw_marks(line, x + 17, 0, holding);
}

/// Returns the deeds in the order that lists show them, group by group.
pub(crate) fn in_order(deeds: Squares) -> impl Iterator<Item = Square> {
    Group::ALL.into_iter().flat_map(move |group| (group.squares() & deeds).iter())
}
