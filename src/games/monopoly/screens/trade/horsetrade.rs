//! The original game's way to put a deal together, one question at a time.

use super::summary;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{Deal, Debt, Move, PlayerId, Reason, Side};
use crate::games::monopoly::screens::board::deed_list::{self, Sum};
use crate::games::monopoly::screens::board::log;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::sentences::with_single_periods;
use crate::games::monopoly::screens::input::{check_or_warn, money_field, parse_money};
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Button, Rect, UiResult, prompt};

pub(crate) const TITLE: Text = text!("Horsetrade");
const MENU_WIDTH: usize = 44;
const LOG_ROWS: usize = 11;

/// What a horsetrade came to.
pub(crate) enum Proposal {
    Deal(Deal),
    /// The opponent has agreed to forgive the rent that they are owed.
    ForgiveDebt,
}

#[derive(Clone, Copy)]
enum Choice {
    Money,
    Property,
    Both,
    DebtPaid(Debt),
    Back,
}

/// Asks what two players want to exchange. `debt` is any open debt that the opponent could forgive.
pub(crate) fn ask(
    screen: &mut Screen,
    game: &Game,
    player: PlayerId,
    opponent: PlayerId,
    debt: Option<Debt>,
) -> UiResult<Option<Proposal>> {
    let rent = debt.filter(|debt| matches!(debt.reason, Reason::Rent(_)));
    let choices = [
        (Button::BACK, Choice::Back),
        (Button::new(text!("(1) Money only")), Choice::Money),
        (Button::new(text!("(2) Property only")), Choice::Property),
        (Button::new(text!("(3) Both")), Choice::Both),
        (
            Button::new(text!("(4) Declare debt paid"))
                .only_if_else_say(rent.is_some(), text!("That is for rent that is owed to a person at this keyboard.")),
            rent.map_or(Choice::Back, Choice::DebtPaid),
        ),
    ];
    let empty = Deal::between(player, opponent);
    loop {
        let menu = draw_with_menu(screen, game, &empty, choices.len() - 1);
        let deal = match prompt::menu(screen.ui, menu, text!("What type of transaction?"), &choices)? {
            Choice::Money => add_money(screen, game, empty)?,
            Choice::Property => add_deeds(screen, game, empty)?,
            Choice::Both => match add_money(screen, game, empty)? {
                Some(deal) => add_deeds(screen, game, deal)?,
                None => None,
            },
            Choice::DebtPaid(Debt { debtor, amount, .. }) => {
                let question =
                    text!("{}, do you let {} off the {amount} (Y/N)?", game.name(opponent), game.name(debtor));
                if prompt::confirm(screen.ui, question)? {
                    return Ok(Some(Proposal::ForgiveDebt));
                }
                None
            }
            Choice::Back => return Ok(None),
        };
        if let Some(deal) = deal {
            return Ok(Some(Proposal::Deal(deal)));
        }
    }
}

/// Shows the deal so far, and returns the place for a menu below it.
fn draw_with_menu(screen: &mut Screen, game: &Game, deal: &Deal, rows: usize) -> Rect {
    // A menu's prompt has no row of answers, which leaves one more row.
    Rect::new(0, summary::draw(screen, game, TITLE, deal, rows - 1), MENU_WIDTH, rows)
}

/// Asks which side gives something. Returns `None` on Esc.
fn ask_giver(screen: &mut Screen, game: &Game, deal: &Deal, question: Text) -> UiResult<Option<Side>> {
    let menu = draw_with_menu(screen, game, deal, Side::BOTH.len());
    let [proposer, responder] = deal.players().map(|player| game.name(player));
    let from_proposer = text::format::<80>(text!("(1) From {proposer} to {responder}"));
    let from_responder = text::format::<80>(text!("(2) From {responder} to {proposer}"));
    let choices = [
        (Button::new(&from_proposer), Some(Side::Proposer)),
        (Button::new(&from_responder), Some(Side::Responder)),
        (Button::BACK, None),
    ];
    prompt::menu(screen.ui, menu, question, &choices)
}

/// Returns the deal with a payment added, or `None` if the players go back.
fn add_money(screen: &mut Screen, game: &Game, deal: Deal) -> UiResult<Option<Deal>> {
    while let Some(side) = ask_giver(screen, game, &deal, text!("Which way does the money go?"))? {
        summary::draw(screen, game, TITLE, &deal, 0);
        let payer = game.name(deal[side].player);
        let mut field = money_field();
        while let Some(cash) = field.read(screen.ui, text!("How much does {payer} pay?"), parse_money)? {
            let mut with_cash = deal;
            with_cash[side].cash = cash;
            if check_or_warn(screen.ui, game.position(), &Move::Trade(with_cash)).is_ok() {
                return Ok(Some(with_cash));
            }
            field.select_all();
        }
    }
    Ok(None)
}

/// Returns the deal with one or more deeds added, or `None` if the players go back first.
fn add_deeds(screen: &mut Screen, game: &Game, mut deal: Deal) -> UiResult<Option<Deal>> {
    while let Some(side) = ask_giver(screen, game, &deal, text!("Which way does a property go?"))? {
        let giver = game.name(deal[side].player);
        let receiver = game.name(deal[side.other()].player);
        let remaining = game.position().player(deal[side].player).deeds - deal[side].deeds;
        if remaining.is_empty() {
            screen.ui.warn(text!("{giver} has no property left to give."));
            continue;
        }
        let title = text!("What does {giver} give?");
        let Some(square) = deed_list::pick(screen, game, &title, remaining, remaining, Sum::Rent)? else { continue };
        deal[side].deeds |= square.into();
        // The question takes a second row.
        summary::draw(screen, game, TITLE, &deal, 1);
        let question = text!("{square} goes to {receiver}. Make another property transfer (Y/N)?");
        if !prompt::confirm(screen.ui, with_single_periods(&question))? {
            break;
        }
    }
    Ok((!deal.deeds().is_empty()).then_some(deal))
}

/// Asks two people at once whether they agree to a deal.
pub(crate) fn do_both_agree(screen: &mut Screen, game: &Game, deal: &Deal) -> UiResult<bool> {
    summary::draw(screen, game, TITLE, deal, 0);
    // Nothing is preselected, so that a stray Enter neither makes the deal nor throws it away.
    let choices = [(Button::new(text!("(Y)es")), true), (Button::new(text!("(N)o")), false), (Button::BACK, false)];
    prompt::ask(screen.ui, text!("Do you both agree to this deal (Y/N)?"), &choices)
}

/// Asks a creditor whether the deal that they just made takes the place of the debt.
pub(crate) fn is_debt_settled(screen: &mut Screen, game: &Game, debt: Debt, creditor: PlayerId) -> UiResult<bool> {
    log::draw_latest(&mut screen.page(game, TITLE), game, 0, LOG_ROWS);
    let creditor = game.name(creditor);
    let debtor = game.name(debt.debtor);
    prompt::confirm(
        screen.ui,
        text!("{creditor}, did that transaction satisfy {debtor}'s debt of {} (Y/N)?", debt.amount),
    )
}
