//! The original game's way to build, sell, mortgage and unmortgage: one deed at a time.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HOTEL, IllegalMove, Money, Move, PlayerId, Position, Square, Squares};
use crate::games::monopoly::screens::board::deed_list::{self, Sum};
use crate::games::monopoly::screens::board::deeds::group_name;
use crate::games::monopoly::screens::board::log;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::input::check_or_warn;
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Field, Ui, prompt};

/// One thing that a player can do with a deed.
pub(crate) struct DeedAction {
    title: Text,
    help: Topic,
    /// Which of the player's deeds to list.
    is_listed: fn(&Position, Square) -> bool,
    if_none_listed: Text,
    sum: Sum,
    /// The smallest move of this kind. If the rules refuse it, nothing more is asked about the deed.
    smallest_move: fn(Square) -> Move,
    /// Asks the remaining questions. Returns `None` to go back to the list.
    ask_details: fn(&mut Ui, &Position, Square) -> Option<Action>,
}

pub(crate) const BUILD: DeedAction = DeedAction {
    title: text!("Build on which street?"),
    help: Topic::Building,
    is_listed: |_, square| square.is_street(),
    if_none_listed: text!("You own no streets to build on."),
    sum: Sum::HouseCost,
    smallest_move: |street| Move::Build { street, count: 1 },
    ask_details: ask_how_many_to_build,
};

pub(crate) const SELL: DeedAction = DeedAction {
    title: text!("Sell from which street?"),
    help: Topic::Building,
    is_listed: |position, square| position.buildings(square) > 0,
    if_none_listed: text!("You have no houses or hotels to sell."),
    sum: Sum::HouseRefund,
    // The rules allow this whenever they allow any sale.
    smallest_move: Move::SellGroup,
    ask_details: ask_how_many_to_sell,
};

pub(crate) const MORTGAGE: DeedAction = DeedAction {
    title: text!("Mortgage which property?"),
    help: Topic::Mortgages,
    is_listed: |position, square| !position.mortgaged().contains(square),
    if_none_listed: text!("You have nothing left to mortgage."),
    sum: Sum::MortgageValue,
    smallest_move: Move::Mortgage,
    ask_details: confirm_mortgage,
};

pub(crate) const UNMORTGAGE: DeedAction = DeedAction {
    title: text!("Unmortgage which property?"),
    help: Topic::Mortgages,
    is_listed: |position, square| position.mortgaged().contains(square),
    if_none_listed: text!("You have no mortgages to pay off."),
    sum: Sum::CostToUnmortgage,
    smallest_move: Move::Unmortgage,
    ask_details: confirm_unmortgage,
};

/// Asks which deed, and then the details. Returns `None` if the player goes back.
pub(crate) fn ask(screen: &mut Screen, game: &Game, player: PlayerId, kind: &DeedAction) -> Option<Action> {
    let position = game.position();
    let deeds = position.player(player).deeds.filter(|square| (kind.is_listed)(position, square));
    if deeds.is_empty() {
        screen.ui.warn(kind.if_none_listed);
        return None;
    }
    screen.ui.set_help(kind.help);
    loop {
        let square = deed_list::pick(screen, game, kind.title, deeds, kind.sum)?;
        if check_or_warn(screen.ui, position, &(kind.smallest_move)(square)).is_ok()
            && let Some(action) = (kind.ask_details)(screen.ui, position, square)
        {
            return Some(action);
        }
    }
}

fn ask_how_many_to_build(ui: &mut Ui, position: &Position, street: Square) -> Option<Action> {
    let built = position.buildings(street);
    let cost = street.house_cost();
    let question = text!("{street} has {}. Each costs {cost}, and the fifth makes a hotel.", log::buildings(built));
    let count = ask_count(ui, position, question, HOTEL - built, |count| Move::Build { street, count })?;
    Some(Action::Build { street, count })
}

fn ask_how_many_to_sell(ui: &mut Ui, position: &Position, street: Square) -> Option<Action> {
    if position.check_move(&Move::Sell { street, count: 1 }) == Err(IllegalMove::BankIsOutOfHouses) {
        let proceeds = position.forced_sale_proceeds(Squares::from(street));
        let question = text!(
            "The bank has too few houses to break up a hotel. Sell the whole group's buildings, for {proceeds} (Y/N)?"
        );
        return prompt::confirm(ui, question).then_some(Action::SellGroup(street));
    }
    let built = position.buildings(street);
    let refund = street.house_cost().half();
    let question = text!("{street} has {}. Each house sells for {refund}, and a hotel is five.", log::buildings(built));
    let count = ask_count(ui, position, question, built, |count| Move::Sell { street, count })?;
    Some(Action::Sell { street, count })
}

/// Asks for a number from 1 to `max`, until the rules allow the move with that number.
fn ask_count(
    ui: &mut Ui,
    position: &Position,
    question: impl Display,
    max: u8,
    to_move: impl Fn(u8) -> Move,
) -> Option<u8> {
    let out_of_range = fmt::from_fn(|f| write_text!(f, "Type a number from 1 to {max}."));
    let parse = |text: &str| text.parse().ok().filter(|count| (1..=max).contains(count)).ok_or(&out_of_range);
    let mut field = Field::new("How many? ", 4);
    loop {
        let count = field.read(ui, &question, parse)?;
        if check_or_warn(ui, position, &to_move(count)).is_ok() {
            return Some(count);
        }
        field.select_all();
    }
}

fn confirm_mortgage(ui: &mut Ui, position: &Position, square: Square) -> Option<Action> {
    let proceeds = position.forced_sale_proceeds(Squares::from(square));
    let group = group_name(square.group()?);
    let sell_first = text!("All the {group} buildings must be sold first, for {proceeds}. Sell them (Y/N)?");
    if proceeds > Money::ZERO && !prompt::confirm(ui, sell_first) {
        return None;
    }
    prompt::confirm(ui, text!("Mortgage {square} for {} (Y/N)?", square.mortgage_value()))
        .then_some(Action::Mortgage(square))
}

fn confirm_unmortgage(ui: &mut Ui, position: &Position, square: Square) -> Option<Action> {
    let cost = position.cost_to_unmortgage(square);
    let question = text!("Pay {cost}, with interest, to unmortgage {square} (Y/N)?");
    prompt::confirm(ui, question).then_some(Action::Unmortgage(square))
}
