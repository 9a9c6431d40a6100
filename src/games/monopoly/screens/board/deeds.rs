//! Lists of deeds, to read or to pick from by number.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Group, Holding, Money, Position, Square, Squares};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::screens::game_screen::{GameScreen, page};
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, CENTER, Field, Ink, Pane, Rect, Surface, prompt};

const ROWS: usize = 14;

/// A sum to show beside each deed, when the list has room, and its label.
#[derive(Clone, Copy)]
pub(crate) struct Figure(pub(crate) &'static str, pub(crate) fn(&Position, Square) -> Money);

pub(crate) fn group_name(group: Group) -> Text {
    [
        text!("dark purple"),
        text!("light blue"),
        text!("light purple"),
        text!("orange"),
        text!("red"),
        text!("yellow"),
        text!("green"),
        text!("dark blue"),
        text!("railroad"),
        text!("utility"),
    ][group as usize]
}

fn group_code(group: Group) -> &'static str {
    ["dp", "lb", "lp", "or", "rd", "ye", "gr", "db", "rr", "ut"][group as usize]
}

/// At most 13 characters.
fn short_name(square: Square) -> Text {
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
        _ => square.name(),
    }
}

/// Names the first few deeds of a set, and counts the rest.
pub(crate) fn names(deeds: Squares) -> impl Display {
    const MAX_NAMED: usize = 3;
    fmt::from_fn(move |f| match deeds.len() {
        ..=MAX_NAMED => text::list(deeds.iter(), " and ").fmt(f),
        count => write_text!(
            f,
            "{} and {} more",
            text::list(deeds.iter().take(MAX_NAMED).map(short_name), ", "),
            count - MAX_NAMED
        ),
    })
}

/// Names every deed of a set, briefly if there are many.
pub(crate) fn all_names(deeds: Squares) -> impl Display {
    text::list(
        deeds.iter().map(move |square| if deeds.len() > 3 { short_name(square) } else { square.name() }),
        " and ",
    )
}

/// Draws a deed's group, name and marks in 21 columns.
pub(crate) fn draw_short(line: &mut Pane, x: usize, square: Square, holding: Holding) {
    let group = square.group().unwrap_or(Group::Utility);
    line.on(board::band(group)).put(x, 0, Ink::Plain, group_code(group));
    line.put(x + 3, 0, Ink::Strong, short_name(square));
    board::draw_marks(line, x + 17, 0, holding);
}

/// A group's deeds come together.
pub(crate) fn in_order(deeds: Squares) -> impl Iterator<Item = Square> {
    Group::ALL.into_iter().flat_map(move |group| (group.squares() & deeds).iter())
}

fn draw_list(body: &mut Pane, position: &Position, deeds: Squares, figure: Figure, selected: Option<usize>) {
    let roomy = deeds.len() <= ROWS;
    let width = body.width() / if roomy { 1 } else { 2 };
    for (index, square) in in_order(deeds).enumerate() {
        let area = Rect::new(index / ROWS * width, index % ROWS, width, 1);
        let mut line = body.patch(area, if selected == Some(index) { Surface::Selected } else { Surface::Panel });
        line.put(0, 0, Ink::Key, text!("{:>2}", index + 1));
        draw_short(&mut line, 3, square, position.holding(square));
        if roomy {
            line.put(6, 0, Ink::Strong, text!("{square:22}"));
            board::draw_marks(&mut line, 28, 0, position.holding(square));
            let per_pip =
                if square.group() == Some(Group::Utility) && figure.0 == RENT.0 { text!(" a pip") } else { text!("") };
            line.right(0, 0, Ink::Plain, text!("{} {}{per_pip}", figure.0, figure.1(position, square)));
        }
    }
}

pub(crate) const RENT: Figure = Figure("rent", Position::rent);

#[derive(Clone, Copy)]
enum AtList {
    Accept,
    Back,
    Typed,
    Clicked,
    Step { forward: bool },
}

impl GameScreen<'_, '_> {
    pub(crate) fn show_deeds(&mut self, title: impl Display, deeds: Squares, figure: Figure) {
        draw_list(&mut page(self.ui, self.board_cache, self.game, title), self.game.position(), deeds, figure, None);
        prompt::any_key(self.ui, text!("Press any key to go back."));
    }

    /// Picks a deed by its number or with the arrows. `deeds` must not be empty.
    pub(crate) fn pick_deed(&mut self, title: impl Display, deeds: Squares, figure: Figure) -> Option<Square> {
        let (mut field, count) = (Field::new("Type its number: ", 4), deeds.len());
        let choices = [
            (Button::legend(Key::Up, text!("Move")), AtList::Step { forward: false }),
            (Button::unlisted(Key::Down), AtList::Step { forward: true }),
            (Field::ACCEPT, AtList::Accept),
            (Button::BACK, AtList::Back),
            (Field::CHANGED, AtList::Typed),
            (Button::CLICK, AtList::Clicked),
        ];
        page(self.ui, self.board_cache, self.game, title);
        loop {
            let selected = field
                .text()
                .trim()
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .filter(|&index| index < count);
            draw_list(&mut self.ui.body(), self.game.position(), deeds, figure, selected);
            match (field.edit(self.ui, "", &choices), selected) {
                (AtList::Accept, Some(index)) => return in_order(deeds).nth(index),
                (AtList::Accept, None) => {
                    self.ui.warn(text!("Type a number from 1 to {count}, or use the arrows."));
                    field.select_all();
                }
                (AtList::Step { forward }, _) => {
                    let index =
                        if forward { selected.map_or(0, |index| index + 1) } else { selected.unwrap_or(0) + count - 1 };
                    field.prefill(&text::format::<2>(index % count + 1));
                }
                (AtList::Clicked, _) => {
                    let column = |x| usize::from(count > ROWS && x >= CENTER.inset(2, 0).width / 2);
                    let index = self.ui.click_in_body().filter(|&(_, y)| y < ROWS).map(|(x, y)| column(x) * ROWS + y);
                    if let Some(square) = index.and_then(|index| in_order(deeds).nth(index)) {
                        return Some(square);
                    }
                }
                (AtList::Typed, _) => {}
                (AtList::Back, _) => return None,
            }
        }
    }
}
