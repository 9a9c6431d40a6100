//! The original game's way to build, sell, mortgage and unmortgage: one deed at a time.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HOTEL, IllegalMove, Money, Move, PlayerId, Position, Square, Squares};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::deed_list::{self, Sum};
use crate::games::monopoly::screens::board::log;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::input::check_or_warn;
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Field, UiResult, prompt};

/// One thing that a player can do with a deed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeedAction {
    Build,
    Sell,
    Mortgage,
    Unmortgage,
}

/// The page that lists the deeds to choose from.
struct List {
    title: Text,
    help: Topic,
    deeds: Squares,
    if_empty: Text,
    sum: Sum,
}

impl DeedAction {
    fn list(self, position: &Position, player: PlayerId) -> List {
        let owned = position.player(player).deeds;
        match self {
            Self::Build => List {
                title: text!("Build on which street?"),
                help: Topic::Building,
                deeds: owned.filter(Square::is_street),
                if_empty: text!("You own no streets to build on."),
                sum: Sum::HouseCost,
            },
            Self::Sell => List {
                title: text!("Sell from which street?"),
                help: Topic::Building,
                deeds: owned.filter(|street| position.buildings(street) > 0),
                if_empty: text!("You have no houses or hotels to sell."),
                sum: Sum::HouseRefund,
            },
            Self::Mortgage => List {
                title: text!("Mortgage which property?"),
                help: Topic::Mortgages,
                deeds: owned - position.mortgaged(),
                if_empty: text!("You have nothing left to mortgage."),
                sum: Sum::MortgageValue,
            },
            Self::Unmortgage => List {
                title: text!("Unmortgage which property?"),
                help: Topic::Mortgages,
                deeds: owned & position.mortgaged(),
                if_empty: text!("You have no mortgages to pay off."),
                sum: Sum::CostToUnmortgage,
            },
        }
    }

    /// Returns the deeds that the rules allow this to be done with now.
    fn allowed_deeds(self, position: &Position, player: PlayerId) -> impl Iterator<Item = Square> {
        let owner = position.player(player);
        let is_its_time = match self {
            Self::Build | Self::Unmortgage => position.may_spend(player),
            Self::Sell | Self::Mortgage => position.may_raise_cash(player),
        };
        let listed = if is_its_time { self.list(position, player).deeds } else { Squares::NONE };
        listed.iter().filter(move |&square| match self {
            Self::Build => {
                // Trying the move is slow, so the usual obstacles are checked first.
                let group = square.group_squares();
                let level = position.buildings(square);
                (owner.deeds - position.mortgaged()).contains_all(group)
                    && square.house_cost() <= owner.cash
                    && level < HOTEL
                    && group.iter().all(|other| position.buildings(other) >= level)
                    && position.check_move(&self.easiest_move(square)).is_ok()
            }
            Self::Unmortgage => position.cost_to_unmortgage(square) <= owner.cash,
            Self::Sell | Self::Mortgage => true,
        })
    }

    /// Returns whether a menu should offer this.
    pub(crate) fn is_possible(self, position: &Position, player: PlayerId) -> bool {
        self.allowed_deeds(position, player).next().is_some()
    }

    /// Returns a move that the rules allow whenever they allow any move of this kind with the deed.
    fn easiest_move(self, square: Square) -> Move {
        match self {
            Self::Build => Move::Build { street: square, count: 1 },
            Self::Sell => Move::SellGroup(square),
            Self::Mortgage => Move::Mortgage(square),
            Self::Unmortgage => Move::Unmortgage(square),
        }
    }

    /// Asks the remaining questions. Returns `None` to go back to the list.
    fn ask_details(self, ui: &mut Ui, position: &Position, square: Square) -> UiResult<Option<Action>> {
        match self {
            Self::Build => ask_how_many_to_build(ui, position, square),
            Self::Sell => ask_how_many_to_sell(ui, position, square),
            Self::Mortgage => confirm_mortgage(ui, position, square),
            Self::Unmortgage => confirm_unmortgage(ui, position, square),
        }
    }
}

/// Asks which deed, and then the details. Returns `None` if the player goes back.
pub(crate) fn ask(screen: &mut Screen, game: &Game, player: PlayerId, kind: DeedAction) -> UiResult<Option<Action>> {
    let position = game.position();
    let list = kind.list(position, player);
    if list.deeds.is_empty() {
        screen.ui.warn(list.if_empty);
        return Ok(None);
    }
    let allowed = kind.allowed_deeds(position, player).collect();
    screen.ui.set_help(list.help);
    while let Some(square) = deed_list::pick(screen, game, &list.title, list.deeds, allowed, list.sum)? {
        if check_or_warn(screen.ui, position, &kind.easiest_move(square)).is_ok()
            && let Some(action) = kind.ask_details(screen.ui, position, square)?
        {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

fn ask_how_many_to_build(ui: &mut Ui, position: &Position, street: Square) -> UiResult<Option<Action>> {
    let built = position.buildings(street);
    let cost = street.house_cost();
    // Translators: {0} is a sentence such as "Boardwalk has 2 houses."
    let question = text!("{} Each costs {cost}, and the fifth makes a hotel.", log::buildings(street, built));
    let count = ask_count(ui, position, question, HOTEL - built, |count| Move::Build { street, count })?;
    Ok(count.map(|count| Action::Build { street, count }))
}

fn ask_how_many_to_sell(ui: &mut Ui, position: &Position, street: Square) -> UiResult<Option<Action>> {
    if position.check_move(&Move::Sell { street, count: 1 }) == Err(IllegalMove::BankIsOutOfHouses) {
        let proceeds = position.forced_sale_proceeds(Squares::from(street));
        let question = text!(
            "The bank has too few houses to break up a hotel. Sell the whole group's buildings, for {proceeds} (Y/N)?"
        );
        return Ok(prompt::confirm(ui, question)?.then_some(Action::SellGroup(street)));
    }
    let built = position.buildings(street);
    let refund = street.house_cost().half();
    let question =
        // Translators: {0} is a sentence such as "Boardwalk has 2 houses."
        text!("{} Each house sells for {refund}, and a hotel counts as five.", log::buildings(street, built));
    let count = ask_count(ui, position, question, built, |count| Move::Sell { street, count })?;
    Ok(count.map(|count| Action::Sell { street, count }))
}

/// Asks for a number from 1 to `max`, until the rules allow the move with that number.
fn ask_count(
    ui: &mut Ui,
    position: &Position,
    question: impl Display,
    max: u8,
    to_move: impl Fn(u8) -> Move,
) -> UiResult<Option<u8>> {
    let out_of_range = fmt::from_fn(|f| write_text!(f, "Type a number from 1 to {max}."));
    let parse = |text: &str| text.parse().ok().filter(|count| (1..=max).contains(count)).ok_or(&out_of_range);
    let mut field = Field::new(4);
    // Translators: it asks for a number of houses, after the sentences in {question}.
    let question = text!("{question} How many?");
    while let Some(count) = field.read(ui, question, parse)? {
        if check_or_warn(ui, position, &to_move(count)).is_ok() {
            return Ok(Some(count));
        }
        field.select_all();
    }
    Ok(None)
}

fn confirm_mortgage(ui: &mut Ui, position: &Position, square: Square) -> UiResult<Option<Action>> {
    let proceeds = position.forced_sale_proceeds(Squares::from(square));
    let sell_first = text!("All the buildings in its color group must be sold first, for {proceeds}. Sell them (Y/N)?");
    if proceeds > Money::ZERO && !prompt::confirm(ui, sell_first)? {
        return Ok(None);
    }
    let question = text!("Mortgage {square} for {} (Y/N)?", square.mortgage_value());
    Ok(prompt::confirm(ui, question)?.then_some(Action::Mortgage(square)))
}

fn confirm_unmortgage(ui: &mut Ui, position: &Position, square: Square) -> UiResult<Option<Action>> {
    let cost = position.cost_to_unmortgage(square);
    let question = text!("Pay {cost}, with interest, to unmortgage {square} (Y/N)?");
    Ok(prompt::confirm(ui, question)?.then_some(Action::Unmortgage(square)))
}
