//! The trade screen: each side's cash, jail cards and deeds, to put into a deal or take out.

use super::summary;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Money, Move, Offer, PlayerId, Position, Side, Square};
use crate::games::monopoly::screens::board::deeds::{self, in_order};
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::screens::input::check_or_warn;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Ink, Input, Pane, Rect, Surface, Ui, prompt};

/// How many of a side's items are shown at once, below its heading.
const ROWS: usize = 8;
const SIDE_WIDTH: usize = PAGE_WIDTH / 2;
/// The most that fits in a row, both as an offer and as a player's cash.
const MAX_CASH_SHOWN: Money = Money(999_999);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Cash,
    JailCards,
    Deed(Square),
}

#[derive(Clone, Copy)]
enum Choice {
    Up,
    Down,
    OtherSide,
    Toggle,
    Offer,
    Back,
}

const CHOICES: [(Button, Choice); 8] = [
    (Button::shortcut(Key::Up, text!("Move")), Choice::Up),
    (Button::unlisted(Key::Down), Choice::Down),
    (Button::shortcut(Key::Right, text!("Side")), Choice::OtherSide),
    (Button::unlisted(Key::Left), Choice::OtherSide),
    (Button::unlisted(Key::Tab), Choice::OtherSide),
    (Button::shortcut(Key::Char(' '), text!("Put in or take out")), Choice::Toggle),
    (Button::legend(Key::Enter, text!("Offer it")), Choice::Offer),
    (Button::BACK, Choice::Back),
];

struct Editor<'a> {
    game: &'a Game,
    deal: Deal,
    side: Side,
    /// The selected item of the proposer, and of the responder.
    rows: [usize; 2],
}

/// Lets a deal's proposer change it. Returns a deal that the rules allow, or `None` if they drop it.
pub(crate) fn edit(screen: &mut Screen, game: &Game, original: &Deal) -> Option<Deal> {
    let mut editor = Editor { game, deal: *original, side: Side::Proposer, rows: [0; 2] };
    loop {
        editor.draw(screen);
        let ui = &mut *screen.ui;
        ui.set_help(Topic::TradeScreen);
        match prompt::listen(ui, Some(text!("Pick what each side gives. Digits set its cash.")), &CHOICES) {
            Input::Key(key) => editor.handle_key(ui, key),
            Input::Chosen(Choice::Up) => editor.select((editor.row() + editor.item_count() - 1) % editor.item_count()),
            Input::Chosen(Choice::Down) => editor.select((editor.row() + 1) % editor.item_count()),
            Input::Chosen(Choice::OtherSide) => editor.side = editor.side.other(),
            Input::Chosen(Choice::Toggle) => editor.toggle(),
            Input::Chosen(Choice::Offer) => {
                if check_or_warn(ui, game.position(), &Move::Trade(editor.deal)).is_ok() {
                    return Some(editor.deal);
                }
            }
            Input::Chosen(Choice::Back) => {
                if editor.deal == *original || prompt::confirm(ui, text!("Drop this deal (Y/N)?")) {
                    return None;
                }
            }
        }
    }
}

/// Returns everything that a player could give, in the order shown.
fn items(position: &Position, player: PlayerId) -> impl Iterator<Item = Item> {
    let cards = (position.jail_cards(player) > 0).then_some(Item::JailCards);
    core::iter::once(Item::Cash).chain(cards).chain(in_order(position.player(player).deeds).map(Item::Deed))
}

impl Editor<'_> {
    fn row(&self) -> usize {
        self.rows[self.side as usize]
    }

    fn select(&mut self, row: usize) {
        self.rows[self.side as usize] = row;
    }

    fn item_count(&self) -> usize {
        items(self.game.position(), self.deal[self.side].player).count()
    }

    fn handle_key(&mut self, ui: &mut Ui, key: Key) {
        let cash = &mut self.deal[self.side].cash;
        if let Key::Char(character) = key
            && let Some(digit) = character.to_digit(10)
            && *cash * 10 <= MAX_CASH_SHOWN
        {
            *cash = *cash * 10 + Money(digit);
        } else if matches!(key, Key::Backspace | Key::Delete) {
            cash.0 /= 10;
        } else if let Some((x, y @ 1..=ROWS)) = ui.click_in_body() {
            self.side = if x < SIDE_WIDTH { Side::Proposer } else { Side::Responder };
            let first_shown = self.row() / ROWS * ROWS;
            self.select((first_shown + y - 1).min(self.item_count() - 1));
            self.toggle();
        } else {
            ui.warn(text!("Space puts a deed in, and digits set the cash."));
        }
    }

    /// Puts the selected deed in or takes it out, or cycles through the possible numbers of jail cards.
    fn toggle(&mut self) {
        let position = self.game.position();
        let row = self.row();
        let offer = &mut self.deal[self.side];
        match items(position, offer.player).nth(row) {
            Some(Item::Deed(square)) if offer.deeds.contains(square) => offer.deeds = offer.deeds.without(square),
            Some(Item::Deed(square)) => offer.deeds = offer.deeds.with(square),
            Some(Item::JailCards) => {
                offer.jail_cards = (offer.jail_cards + 1) % (position.jail_cards(offer.player) + 1)
            }
            Some(Item::Cash) | None => {}
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let mut body = screen.page(self.game, text!("Trade"));
        for side in Side::BOTH {
            self.draw_side(&mut body.part(Rect::new(side as usize * SIDE_WIDTH, 0, SIDE_WIDTH, ROWS + 1)), side);
        }
        summary::draw_consequences(&mut body, ROWS + 1, self.game, &self.deal);
    }

    fn draw_side(&self, pane: &mut Pane, side: Side) {
        let position = self.game.position();
        let offer = &self.deal[side];
        let row = self.rows[side as usize];
        let page = row / ROWS;
        let page_count = items(position, offer.player).count().div_ceil(ROWS);
        pane.put(0, 0, Ink::Frame, text!("{} gives", self.game.name(offer.player)));
        if page_count > 1 {
            pane.right(2, 0, Ink::Faint, text!("{}/{page_count}", page + 1));
        }
        for (y, item) in items(position, offer.player).skip(page * ROWS).take(ROWS).enumerate() {
            let surface = if side == self.side && y == row % ROWS { Surface::Selected } else { Surface::Panel };
            draw_item(&mut pane.patch(Rect::new(0, y + 1, SIDE_WIDTH - 1, 1), surface), position, offer, item);
        }
    }
}

fn draw_item(line: &mut Pane, position: &Position, offer: &Offer, item: Item) {
    let is_given = match item {
        Item::Cash => {
            let available = position.player(offer.player).cash.min(MAX_CASH_SHOWN);
            line.put(2, 0, Ink::Strong, text!("{} of {available}", offer.cash));
            offer.cash > Money::ZERO
        }
        Item::JailCards => {
            let available = position.jail_cards(offer.player);
            line.put(2, 0, Ink::Strong, text!("{} of {available} jail cards", offer.jail_cards));
            offer.jail_cards > 0
        }
        Item::Deed(square) => {
            deeds::draw_short(line, 2, square, position.holding(square));
            offer.deeds.contains(square)
        }
    };
    line.put(0, 0, Ink::Key, if is_given { 'X' } else { '·' });
}
