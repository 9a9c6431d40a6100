//! The trade screen: both sides' deeds, cash and cards, and what a deal would do.

pub(crate) mod horsetrade;
pub(crate) mod negotiation;
use core::fmt::{self, Display};

use heapless::Vec;

use super::board::deeds::{self, group_name, in_order};
use super::game_screen::{GameScreen, page};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Decision, Group, MAX_PLAYERS, Money, Move, Offer, PlayerId, Side, Square};
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, Input, Pane, Rect, Surface, prompt};

const ROWS: usize = 8;
const SIDE_WIDTH: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Cash,
    JailCards,
    Deed(Square),
}

#[derive(Clone, Copy)]
enum Action {
    Step { down: bool },
    OtherSide,
    Toggle,
    Offer,
    Back,
}

const CHOICES: [(Button, Action); 8] = [
    (Button::shortcut(Key::Up, text!("Move")), Action::Step { down: false }),
    (Button::unlisted(Key::Down), Action::Step { down: true }),
    (Button::shortcut(Key::Right, text!("Side")), Action::OtherSide),
    (Button::unlisted(Key::Left), Action::OtherSide),
    (Button::unlisted(Key::Tab), Action::OtherSide),
    (Button::shortcut(Key::Char(' '), text!("Put in or take out")), Action::Toggle),
    (Button::legend(Key::Enter, text!("Offer it")), Action::Offer),
    (Button::BACK, Action::Back),
];

fn items(game: &Game, player: PlayerId) -> impl Iterator<Item = Item> {
    let cards = (game.position().jail_cards(player) > 0).then_some(Item::JailCards);
    [Item::Cash].into_iter().chain(cards).chain(in_order(game.position().player(player).deeds).map(Item::Deed))
}

impl GameScreen<'_, '_> {
    /// Asks whom to deal with, unless there is only one other.
    pub(crate) fn pick_partner(&mut self, player: PlayerId, title: Text) -> Option<PlayerId> {
        let others: Vec<PlayerId, MAX_PLAYERS> =
            self.game.position().solvent_players().filter(|&other| other != player).collect();
        if let [only] = others[..] {
            return Some(only);
        }
        page(self.ui, self.board_cache, self.game, title);
        self.pick_player(2, text!("With whom? Press the player's number."), &others)
    }

    pub(crate) fn trade(&mut self, player: PlayerId) {
        self.ui.set_help(Topic::TradeScreen);
        let Some(other) = self.pick_partner(player, text!("Trade")) else { return };
        let mut deal = Deal::between(player, other);
        while let Some(offer) = self.edit_deal(deal) {
            deal = offer;
            if self.negotiate(offer) {
                if let Decision::Debt(debt) = self.game.position().decision()
                    && debt.creditor == other.into()
                    && self.game.computer(other).is_none()
                {
                    self.ask_if_settled(debt, other);
                }
                return;
            }
        }
    }

    /// Has the first of a deal's players draw it up, and gives it if the rules allow it.
    pub(crate) fn edit_deal(&mut self, mut deal: Deal) -> Option<Deal> {
        let (mut side, mut rows, first) = (Side::Proposer, [0; 2], deal);
        loop {
            let game = &*self.game;
            let mut body = page(self.ui, self.board_cache, game, text!("Trade"));
            for (column, offer) in deal.offers().iter().enumerate() {
                draw_side(
                    &mut body.part(Rect::new(column * SIDE_WIDTH, 0, SIDE_WIDTH, ROWS + 1)),
                    game,
                    offer,
                    rows[column],
                    column == side as usize,
                );
            }
            body.part(Rect::new(0, ROWS + 1, 50, 5)).paragraph_that_fits(Ink::Key, &consequences(game, &deal));
            self.ui.set_help(Topic::TradeScreen);
            let count = |side: Side| items(game, deal[side].player).count();
            let action =
                match prompt::listen(self.ui, Some(text!("Pick what each side gives. Digits set its cash.")), &CHOICES)
                {
                    Input::Chosen(action) => action,
                    Input::Key(key) => {
                        let cash = &mut deal[side].cash.0;
                        match (key, self.ui.click_in_body()) {
                            (Key::Char(digit @ '0'..='9'), _) if *cash < 100_000 => {
                                *cash = *cash * 10 + u32::from(digit as u8 - b'0')
                            }
                            (Key::Backspace | Key::Delete, _) => *cash /= 10,
                            (_, Some((x, y @ 1..=ROWS))) => {
                                side = Side::BOTH[x / SIDE_WIDTH];
                                rows[side as usize] = (rows[side as usize] / ROWS * ROWS + y - 1)
                                    .min(items(game, deal[side].player).count() - 1);
                                toggle(game, &mut deal[side], rows[side as usize]);
                            }
                            _ => self.ui.warn(text!("Space puts a deed in, and digits set the cash.")),
                        }
                        continue;
                    }
                };
            match action {
                Action::Step { down } => {
                    rows[side as usize] = (rows[side as usize] + if down { 1 } else { count(side) - 1 }) % count(side)
                }
                Action::OtherSide => side = side.other(),
                Action::Toggle => toggle(game, &mut deal[side], rows[side as usize]),
                Action::Offer if self.allows(Move::Trade(deal)) => return Some(deal),
                Action::Back if deal == first || prompt::confirm(self.ui, text!("Drop this deal (Y/N)?")) => {
                    return None;
                }
                Action::Offer | Action::Back => {}
            }
        }
    }
}

fn toggle(game: &Game, offer: &mut Offer, row: usize) {
    match items(game, offer.player).nth(row) {
        Some(Item::Deed(square)) if offer.deeds.contains(square) => offer.deeds = offer.deeds.without(square),
        Some(Item::Deed(square)) => offer.deeds = offer.deeds.with(square),
        Some(Item::JailCards) => {
            offer.jail_cards = (offer.jail_cards + 1) % (game.position().jail_cards(offer.player) + 1)
        }
        Some(Item::Cash) | None => {}
    }
}

fn draw_side(pane: &mut Pane, game: &Game, offer: &Offer, row: usize, is_active: bool) {
    let (position, count) = (game.position(), items(game, offer.player).count());
    pane.put(0, 0, Ink::Frame, text!("{} gives", game.name(offer.player)));
    if count > ROWS {
        pane.right(2, 0, Ink::Faint, text!("{}/{}", row / ROWS + 1, count.div_ceil(ROWS)));
    }
    for (y, item) in items(game, offer.player).skip(row / ROWS * ROWS).take(ROWS).enumerate() {
        let surface = if is_active && y == row % ROWS { Surface::Selected } else { Surface::Panel };
        let mut line = pane.patch(Rect::new(0, y + 1, SIDE_WIDTH - 1, 1), surface);
        let is_given = match item {
            Item::Cash => {
                line.put(
                    2,
                    0,
                    Ink::Strong,
                    text!("{} of {}", offer.cash, position.player(offer.player).cash.min(Money(999_999))),
                );
                offer.cash > Money::ZERO
            }
            Item::JailCards => {
                line.put(
                    2,
                    0,
                    Ink::Strong,
                    text!("{} of {} jail cards", offer.jail_cards, position.jail_cards(offer.player)),
                );
                offer.jail_cards > 0
            }
            Item::Deed(square) => {
                deeds::draw_short(&mut line, 2, square, position.holding(square));
                offer.deeds.contains(square)
            }
        };
        line.put(0, 0, Ink::Key, if is_given { '√' } else { '·' });
    }
}

/// As in "$100, with Boardwalk".
pub(crate) fn contents(offer: &Offer) -> impl Display {
    fmt::from_fn(|f| {
        let (deeds, cards) = (
            deeds::all_names(offer.deeds),
            if offer.jail_cards == 1 { text!("a jail card") } else { text!("two jail cards") },
        );
        let parts: [(bool, &dyn Display); 3] = [
            (offer.cash > Money::ZERO, &offer.cash),
            (offer.jail_cards > 0, &cards),
            (!offer.deeds.is_empty(), &deeds),
        ];
        if offer.is_empty() {
            write_text!(f, "nothing")
        } else {
            text::list(parts.iter().filter(|part| part.0).map(|part| part.1), ", with ").fmt(f)
        }
    })
}

/// What a deal completes or breaks, and any forced sale or interest.
pub(crate) fn consequences(game: &Game, deal: &Deal) -> impl Display {
    fmt::from_fn(move |f| {
        let position = game.position();
        for (side, (gives, gets)) in Side::BOTH.into_iter().zip(deal.sides()) {
            let name = game.name(gives.player);
            let groups: [Vec<Group, 8>; 2] =
                [position.groups_completed(deal, side).collect(), position.groups_broken(deal, side).collect()];
            for (verb, groups) in [text!("completes"), text!("breaks up")].into_iter().zip(groups) {
                match groups.len() {
                    0 => {}
                    1 | 2 => write_text!(
                        f,
                        "{name} {verb} {}. ",
                        text::list(groups.iter().copied().map(group_name), " and ")
                    )?,
                    count => write_text!(f, "{name} {verb} {count} groups. ")?,
                }
            }
            if let sale @ Money(1..) = position.forced_sale_proceeds(gives.deeds) {
                write_text!(f, "{name} must first sell buildings, for {sale}. ")?;
            }
            if let interest @ Money(1..) = position.interest_on_receiving(gets.deeds) {
                write_text!(f, "{name} pays {interest} interest. ")?;
            }
        }
        Ok(())
    })
}
