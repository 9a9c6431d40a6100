//! Building, selling, mortgaging and unmortgaging.

pub(crate) mod estate_editor;
use core::fmt::Display;

use super::board::deeds::{Figure, group_name};
use super::board::log;
use super::game_screen::GameScreen;
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HOTEL, IllegalMove, Money, Move, Plan, PlayerId, Position, Square, Squares};
use crate::ui::{Field, prompt};

/// One of the four errands, up to the choice of its deed.
struct DeedAction {
    title: Text,
    topic: Topic,
    lists: fn(&Position, Square) -> bool,
    if_none: Text,
    figure: Figure,
    /// The least that it could do with a deed. If that is refused, so is the deed.
    least: fn(Square) -> Move,
}

const BUILD: DeedAction = DeedAction {
    title: text!("Build on which street?"),
    topic: Topic::Building,
    lists: |_, square| square.is_street(),
    if_none: text!("You own no streets to build on."),
    figure: Figure("house", |_, street| street.house_cost()),
    least: |street| Move::Build { street, count: 1 },
};

const LIQUIDATE: DeedAction = DeedAction {
    title: text!("Sell from which street?"),
    topic: Topic::Building,
    lists: |position, square| position.buildings(square) > 0,
    if_none: text!("You have no houses or hotels to sell."),
    figure: Figure("each", |_, street| street.house_cost().half()),
    least: Move::SellGroup,
};

const MORTGAGE: DeedAction = DeedAction {
    title: text!("Mortgage which property?"),
    topic: Topic::Mortgages,
    lists: |position, square| !position.mortgaged().contains(square),
    if_none: text!("You have nothing left to mortgage."),
    figure: Figure("raises", |_, square| square.mortgage_value()),
    least: Move::Mortgage,
};

const UNMORTGAGE: DeedAction = DeedAction {
    title: text!("Unmortgage which property?"),
    topic: Topic::Mortgages,
    lists: |position, square| position.mortgaged().contains(square),
    if_none: text!("You have no mortgages to pay off."),
    figure: Figure("costs", Position::cost_to_unmortgage),
    least: Move::Unmortgage,
};

impl GameScreen<'_, '_> {
    /// Has the player pick a deed, until `finish` makes a move of it or they go back.
    fn run_errand(
        &mut self,
        player: PlayerId,
        deed_action: &DeedAction,
        finish: impl Fn(&mut Self, Square) -> Option<Move>,
    ) {
        let position = self.game.position();
        let deeds = position.player(player).deeds.filter(|square| (deed_action.lists)(position, square));
        if deeds.is_empty() {
            return self.ui.warn(deed_action.if_none);
        }
        self.ui.set_help(deed_action.topic);
        while let Some(square) = self.pick_deed(deed_action.title, deeds, deed_action.figure) {
            match self.allows((deed_action.least)(square)).then(|| finish(self, square)).flatten() {
                // Others may want the same houses.
                Some(Move::Build { street, count }) => {
                    let mut plan = Plan::of(self.game.position(), player);
                    plan.set_buildings(street, plan.buildings(street) + count);
                    return self.carry_out(&plan);
                }
                Some(chosen) if self.make(chosen) => return,
                _ => {}
            }
        }
    }

    pub(crate) fn build(&mut self, player: PlayerId) {
        self.run_errand(player, &BUILD, |table, street| {
            let (built, cost) = (table.game.position().buildings(street), street.house_cost());
            let question =
                text!("{street} has {}. Each costs {cost}, and the fifth makes a hotel.", log::buildings(built));
            table.ask_count(question, HOTEL - built, |count| Move::Build { street, count })
        });
    }

    pub(crate) fn liquidate(&mut self, player: PlayerId) {
        self.run_errand(player, &LIQUIDATE, |table, street| {
            let (built, price) = (table.game.position().buildings(street), street.house_cost().half());
            let question = text!(
                "{street} has {}. Each house sells for {price}, and a hotel is five.",
                log::buildings(built)
            );
            let one = Move::Sell { street, count: 1 };
if table.game.position().check_move(&one) == Err(IllegalMove::BankIsOutOfHouses) {
 let sale = table.game.position().forced_sale_proceeds(Squares::from(street));
 return prompt::confirm(table.ui, text!("The bank has too few houses to break up a hotel. Sell the whole group's buildings, for {sale} (Y/N)?")).then_some(Move::SellGroup(street));
}
table.ask_count(question, built, |count| Move::Sell { street, count })
        });
    }

    fn ask_count(&mut self, question: impl Display, most: u8, to_move: impl Fn(u8) -> Move) -> Option<Move> {
        let mut field = Field::new("How many? ", 4);
        loop {
            let parse = |text: &str| text.parse().ok().filter(|count| (1..=most).contains(count)).ok_or(Range(most));
            let chosen = to_move(field.read(self.ui, &question, parse)?);
            if self.allows(chosen) {
                return Some(chosen);
            }
            field.select_all();
        }
    }

    pub(crate) fn mortgage(&mut self, player: PlayerId) {
        self.run_errand(player, &MORTGAGE, |table, square| {
            let (sale, group) =
                (table.game.position().forced_sale_proceeds(Squares::from(square)), group_name(square.group()?));
            let sell = text!("All the {group} buildings must be sold first, for {sale}. Sell them (Y/N)?");
            // Nothing is sold until the last yes.
            let agreed = (sale == Money::ZERO || prompt::confirm(table.ui, sell))
                && prompt::confirm(table.ui, text!("Mortgage {square} for {} (Y/N)?", square.mortgage_value()));
            agreed.then_some(Move::Mortgage(square))
        });
    }

    pub(crate) fn unmortgage(&mut self, player: PlayerId) {
        self.run_errand(player, &UNMORTGAGE, |table, square| {
            let cost = table.game.position().cost_to_unmortgage(square);
            let question = text!("Pay {cost}, with interest, to unmortgage {square} (Y/N)?");
            prompt::confirm(table.ui, question).then_some(Move::Unmortgage(square))
        });
    }
}

/// The hint for a count that is not from 1 to this.
struct Range(u8);

impl Display for Range {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        write_text!(f, "Type a number from 1 to {}.", self.0)
    }
}
