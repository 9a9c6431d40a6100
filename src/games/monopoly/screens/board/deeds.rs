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
        Group::DarkPurple => text!("dark purple"),
        Group::LightBlue => text!("light blue"),
        Group::LightPurple => text!("light purple"),
        Group::Orange => text!("orange"),
        Group::Red => text!("red"),
        Group::Yellow => text!("yellow"),
        Group::Green => text!("green"),
        Group::DarkBlue => text!("dark blue"),
        Group::Railroad => text!("railroad"),
        Group::Utility => text!("utility"),
    }
}

/// Returns two letters that identify a group without its color.
fn group_code(group: Group) -> Text {
    match group {
        Group::DarkPurple => text!("dp"),
        Group::LightBlue => text!("lb"),
        Group::LightPurple => text!("lp"),
        Group::Orange => text!("or"),
        Group::Red => text!("rd"),
        Group::Yellow => text!("ye"),
        Group::Green => text!("gr"),
        Group::DarkBlue => text!("db"),
        Group::Railroad => text!("rr"),
        Group::Utility => text!("ut"),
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
        1 => text!("Mediterr."),
        3 => text!("Baltic"),
        5 => text!("Reading RR"),
        6 => text!("Oriental"),
        8 => text!("Vermont"),
        9 => text!("Connecticut"),
        11 => text!("St. Charles"),
        12 => text!("Electric Co."),
        13 => text!("States"),
        14 => text!("Virginia"),
        15 => text!("Penn. RR"),
        16 => text!("St. James"),
        18 => text!("Tennessee"),
        19 => text!("New York"),
        21 => text!("Kentucky"),
        23 => text!("Indiana"),
        24 => text!("Illinois"),
        26 => text!("Atlantic"),
        27 => text!("Ventnor"),
        29 => text!("Marvin Gdns"),
        31 => text!("Pacific"),
        32 => text!("N. Carolina"),
        34 => text!("Pennsylvania"),
        _ => square.standard_name(),
    }
}

/// Names the first few deeds of a set, and counts the rest.
pub(crate) fn names(deeds: Squares) -> impl Display {
    fmt::from_fn(move |f| {
        if deeds.len() <= MAX_FULL_NAMES {
            return text::list(deeds.iter(), " and ").fmt(f);
        }
        let first_few = text::list(deeds.iter().take(MAX_FULL_NAMES).map(short_name), ", ");
        write_text!(f, "{first_few} and {} more", deeds.len() - MAX_FULL_NAMES)
    })
}

/// Names every deed of a set, briefly if there are many.
pub(crate) fn all_names(deeds: Squares) -> impl Display {
    let name = move |square| {
        fmt::from_fn(move |f| if deeds.len() > MAX_FULL_NAMES { short_name(square).fmt(f) } else { square.fmt(f) })
    };
    text::list(deeds.iter().map(name), " and ")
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
