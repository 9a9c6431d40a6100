//! The trade screen: each side's cash, jail cards and deeds, to put into a deal or take out.

use super::summary::{self, COLUMN_WIDTH};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Money, Move, Offer, PlayerId, Position, Side, Square};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::deeds::in_order;
use crate::games::monopoly::screens::board::screen::wide_page;
use crate::games::monopoly::screens::input::{check_or_warn, money_field, next_page, parse_money};
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Ink, Input, Pane, Rect, Surface, UiResult, prompt};

/// How many of a side's items are shown at once, below its heading.
const ROWS: usize = 13;
/// The row of the headings. A short screen leaves out the one above it.
const TOP: usize = 1;
const ITEMS: Rect = Rect::new(0, TOP + 1, 2 * COLUMN_WIDTH, ROWS);
const CONSEQUENCES: Rect = Rect::new(0, ITEMS.bottom(), 2 * COLUMN_WIDTH, 6);
/// The most that fits in a row, both as an offer and as a player's cash.
const MAX_CASH_SHOWN: Money = Money(999_999);

const FOR_COMPUTERS: Text = text!("That is for starting a deal when the computer is playing.");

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
    Click,
    NextPage,
    Offer,
    AskPrice,
    SwitchForSale,
    SwitchOffers,
    Back,
}

/// Why the screen is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    NewDeal,
    CounterOffer,
}

pub(crate) struct Editor {
    purpose: Purpose,
    deal: Deal,
    side: Side,
    /// The selected item of the proposer, and of the responder.
    rows: [usize; 2],
    /// The last key was part of a sum. Otherwise the next digit starts a new one.
    is_typing: bool,
}

/// Returns everything that a player could give, in the order shown.
fn items(position: &Position, player: PlayerId) -> impl Iterator<Item = Item> {
    let cards = (position.jail_cards(player) > 0).then_some(Item::JailCards);
    core::iter::once(Item::Cash).chain(cards).chain(in_order(position.player(player).deeds).map(Item::Deed))
}

impl Editor {
    pub(crate) fn new(deal: Deal, purpose: Purpose) -> Self {
        Self { purpose, deal, side: Side::Proposer, rows: [0; 2], is_typing: false }
    }

    pub(crate) fn players(&self) -> [PlayerId; 2] {
        self.deal.players()
    }

    /// Lets the deal's proposer change it, until they want something of the session. Returns `None` if they drop it.
    pub(crate) fn ask(&mut self, ui: &mut Ui, game: &Game) -> UiResult<Option<Action>> {
        let position = game.position();
        let original = self.deal;
        loop {
            self.draw(ui, game);
            ui.set_help(Topic::TradeScreen);
            let input = self.listen(ui, game)?;
            let was_typing = core::mem::take(&mut self.is_typing);
            let count = self.item_count(position);
            match input {
                Input::Key(key) => self.handle_key(ui, key, was_typing),
                Input::Chosen(Choice::Up) => self.select((self.row() + count - 1) % count),
                Input::Chosen(Choice::Down) => self.select((self.row() + 1) % count),
                Input::Chosen(Choice::OtherSide) => self.side = self.side.other(),
                Input::Chosen(Choice::Toggle) => self.toggle(position),
                Input::Chosen(Choice::Click) => self.click(ui, position)?,
                Input::Chosen(Choice::NextPage) => {
                    for side in Side::BOTH {
                        let count = items(position, self.deal[side].player).count();
                        self.rows[side as usize] = next_page(self.rows[side as usize], ROWS, count);
                    }
                }
                Input::Chosen(Choice::Offer) => {
                    if check_or_warn(ui, position, &Move::Trade(self.deal)).is_ok() {
                        let is_new = self.purpose == Purpose::NewDeal;
                        return Ok(Some(if is_new { Action::Offer(self.deal) } else { Action::Counter(self.deal) }));
                    }
                }
                Input::Chosen(Choice::AskPrice) => match self.deal_to_price(position) {
                    Some(deal) => return Ok(Some(Action::AskPrice(deal))),
                    None => ui.warn(text!("Move to a deed first, or put some in with Space.")),
                },
                Input::Chosen(Choice::SwitchForSale) => match self.selected(position) {
                    Some(Item::Deed(square)) if self.side == Side::Proposer => {
                        let is_for_sale = game.manners().not_for_sale().contains(square);
                        return Ok(Some(Action::SetForSale { deeds: square.into(), is_for_sale }));
                    }
                    _ => ui.warn(text!("Move to one of your own deeds first.")),
                },
                Input::Chosen(Choice::SwitchOffers) => {
                    return Ok(Some(Action::WantOffers(!game.manners().wants_offers(self.deal.proposer.player))));
                }
                Input::Chosen(Choice::Back) => {
                    if self.deal == original || prompt::confirm(ui, text!("Drop this deal (Y/N)?"))? {
                        return Ok(None);
                    }
                }
            }
        }
    }

    #[inline(never)] // Keeps its buttons off the stack under the session.
    fn listen(&self, ui: &mut Ui, game: &Game) -> UiResult<Input<Choice>> {
        let [me, other] = self.deal.players();
        let is_new = self.purpose == Purpose::NewDeal;
        let has_computers = is_new && game.computers.iter().any(Option::is_some);
        let offers =
            if game.manners().wants_offers(me) { text!("(O) Turn offers off") } else { text!("(O) Turn offers on") };
        let has_pages = [me, other].iter().any(|&player| items(game.position(), player).count() > ROWS);
        let choices = [
            (Button::grid(ITEMS, COLUMN_WIDTH), Choice::Click),
            (Button::shortcut(Key::Up, text!("Move")), Choice::Up),
            (Button::unlisted(Key::Down), Choice::Down),
            (Button::shortcut(Key::Right, text!("Side")), Choice::OtherSide),
            (Button::unlisted(Key::Left), Choice::OtherSide),
            (Button::unlisted(Key::Tab), Choice::OtherSide),
            (Button::shortcut(Key::Char(' '), text!("Put in or take out")), Choice::Toggle),
            (
                Button::letter_shortcut(text!("(K) Not for sale")).only_if_else_say(has_computers, FOR_COMPUTERS),
                Choice::SwitchForSale,
            ),
            (Button::shortcut(Key::PageDown, text!("More")).only_if(has_pages), Choice::NextPage),
            (Button::legend(Key::Enter, text!("Offer it")), Choice::Offer),
            (
                Button::letter_legend(text!("(P) Ask the price"))
                    .only_if_else_say(is_new, text!("It is your turn to name a price. Type it, and press Enter."))
                    .only_if_else_say(
                        game.computer(other).is_some(),
                        text!("Only a computer can be asked for its price."),
                    ),
                Choice::AskPrice,
            ),
            (Button::letter_legend(offers).only_if_else_say(has_computers, FOR_COMPUTERS), Choice::SwitchOffers),
            (Button::BACK, Choice::Back),
        ];
        // Translators: at most 76 columns.
        prompt::listen(ui, Some(text!("Pick what each side gives. Type a number to set that side's cash.")), &choices)
    }

    /// Returns the deal without its cash. If nothing else is in it, it is about the selected item.
    fn deal_to_price(&mut self, position: &Position) -> Option<Deal> {
        let has_goods = |deal: &Deal| deal.with_price(0).offers().iter().any(|offer| !offer.is_empty());
        if !has_goods(&self.deal) {
            self.toggle(position);
        }
        has_goods(&self.deal).then(|| self.deal.with_price(0))
    }

    fn row(&self) -> usize {
        self.rows[self.side as usize]
    }

    fn select(&mut self, row: usize) {
        self.rows[self.side as usize] = row;
    }

    fn selected(&self, position: &Position) -> Option<Item> {
        items(position, self.deal[self.side].player).nth(self.row())
    }

    fn item_count(&self, position: &Position) -> usize {
        items(position, self.deal[self.side].player).count()
    }

    fn handle_key(&mut self, ui: &mut Ui, key: Key, was_typing: bool) {
        let cash = &mut self.deal[self.side].cash;
        match key {
            Key::Char(character) if let Some(digit) = character.to_digit(10) => {
                let sum = if was_typing { *cash * 10 } else { Money::ZERO } + Money(digit);
                if sum <= MAX_CASH_SHOWN {
                    *cash = sum;
                } else {
                    ui.warn(text!("That is too many digits. Backspace takes one away."));
                }
                self.is_typing = true;
            }
            // As in 1,250 or 1.250.
            Key::Char(',' | '.') => self.is_typing = was_typing,
            Key::Backspace | Key::Delete => {
                cash.0 /= 10;
                self.is_typing = true;
            }
            _ => ui.warn(text!("Space puts a deed in, and digits set the cash.")),
        }
    }

    /// Puts the item that was clicked in, or takes it out. Cash goes in by a question, since there may be no keyboard.
    #[inline(never)] // Holds a field.
    fn click(&mut self, ui: &mut Ui, position: &Position) -> UiResult {
        let Some((x, y)) = ui.click_in_body().filter(|&place| ITEMS.contains(place)) else { return Ok(()) };
        self.side = if x < COLUMN_WIDTH { Side::Proposer } else { Side::Responder };
        let clicked = self.row() / ROWS * ROWS + y - ITEMS.y;
        if clicked < self.item_count(position) {
            self.select(clicked);
            self.toggle(position);
        }
        let cash = &mut self.deal[self.side].cash;
        if clicked == 0 && *cash != Money::ZERO {
            *cash = Money::ZERO;
        } else if clicked == 0 {
            let sum = money_field().read(ui, text!("How much cash?"), parse_money)?;
            *cash = sum.unwrap_or_default().min(MAX_CASH_SHOWN);
        }
        Ok(())
    }

    /// Puts the selected deed in or takes it out, or cycles through the possible numbers of jail cards.
    fn toggle(&mut self, position: &Position) {
        let selected = self.selected(position);
        let offer = &mut self.deal[self.side];
        match selected {
            Some(Item::Deed(square)) if offer.deeds.contains(square) => offer.deeds.remove(square),
            Some(Item::Deed(square)) => offer.deeds.insert(square),
            Some(Item::JailCards) => {
                offer.jail_cards = (offer.jail_cards + 1) % (position.jail_cards(offer.player) + 1)
            }
            Some(Item::Cash) | None => {}
        }
    }

    fn draw(&self, ui: &mut Ui, game: &Game) {
        let title = if self.purpose == Purpose::NewDeal { text!("Trade") } else { text!("Your counter-offer") };
        let mut body = wide_page(ui, &title);
        for side in Side::BOTH {
            self.draw_side(
                &mut body.part(Rect::new(side as usize * COLUMN_WIDTH, TOP, COLUMN_WIDTH, ROWS + 1)),
                game,
                side,
            );
        }
        body.part(CONSEQUENCES).paragraph_that_fits(Ink::Key, &summary::consequences(game, &self.deal));
    }

    fn draw_side(&self, pane: &mut Pane, game: &Game, side: Side) {
        let position = game.position();
        let offer = &self.deal[side];
        let row = self.rows[side as usize];
        let page = row / ROWS;
        let page_count = items(position, offer.player).count().div_ceil(ROWS);
        pane.put(0, 0, Ink::Frame, text!("{} gives", game.name(offer.player)));
        if page_count > 1 {
            pane.right(2, 0, Ink::Faint, text!("page {} of {page_count}", page + 1));
        }
        for (y, item) in items(position, offer.player).skip(page * ROWS).take(ROWS).enumerate() {
            let surface = if side == self.side && y == row % ROWS { Surface::Selected } else { Surface::Panel };
            draw_item(&mut pane.patch(Rect::new(0, y + 1, COLUMN_WIDTH - 1, 1), surface), game, offer, item);
        }
    }
}

fn draw_item(line: &mut Pane, game: &Game, offer: &Offer, item: Item) {
    let position = game.position();
    let is_given = match item {
        Item::Cash => {
            let available = position.player(offer.player).cash.min(MAX_CASH_SHOWN);
            line.put(2, 0, Ink::Strong, text!("{} of {available}", offer.cash));
            offer.cash > Money::ZERO
        }
        Item::JailCards => {
            let available = position.jail_cards(offer.player);
            line.put(2, 0, Ink::Strong, text!("Jail cards: {} of {available}", offer.jail_cards));
            offer.jail_cards > 0
        }
        Item::Deed(square) => {
            let width = line.width();
            summary::draw_deed(&mut line.part(Rect::new(2, 0, width - 2, 1)), position, square);
            if game.manners().not_for_sale().contains(square) {
                let holding = position.holding(square);
                let has_room = !holding.mortgaged && holding.buildings == 0;
                if has_room {
                    // Translators: at most 12 columns.
                    line.right(1, 0, Ink::Key, text!("not for sale"));
                } else {
                    // Translators: the key of "(K) Not for sale".
                    line.right(0, 0, Ink::Key, text!(context: "not for sale", "K"));
                }
            }
            offer.deeds.contains(square)
        }
    };
    line.put(0, 0, Ink::Key, if is_given { 'X' } else { '·' });
}
