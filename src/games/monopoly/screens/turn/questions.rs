//! The questions of a person's ordinary turn.

use core::fmt;

use heapless::String;

use super::business::{self, AfterBusiness};
use super::leaving::{Flow, STAY};
use super::shortcuts::ask_in_turn;
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Event, HouseRule, Money, PlayerId, Rules, Square, TaxChoice};
use crate::games::monopoly::screens::driver::{Driver, Outcome};
use crate::games::monopoly::session::{Action, Question, QuestionKind};
use crate::machine::Key;
use crate::text;
use crate::ui::Button;

#[derive(Clone, Copy)]
enum RollChoice {
    Roll,
    PayFine,
    UseJailCard,
    Business,
}

#[derive(Clone, Copy)]
enum PurchaseChoice {
    Buy,
    Decline,
    RaiseCash,
}

#[derive(Clone, Copy)]
enum EndChoice {
    Business,
    EndTurn,
}

pub(crate) fn ask_to_roll(driver: &mut Driver, player: PlayerId) -> Flow {
    let position = driver.position();
    let name = driver.game().name(player);
    let failed_rolls = position.player(player).jailed;
    let is_in_jail = failed_rolls.is_some();
    let question = text::format::<100>(fmt::from_fn(|f| match failed_rolls {
        Some(failed) => {
            write_text!(f, "{name} is in jail. Roll for doubles (try {} of {})?", failed + 1, Rules::ROLL_LIMIT)
        }
        None if position.is_start_of_turn() => write_text!(f, "{name}, press Enter to roll."),
        None => write_text!(f, "Doubles! {name}, Enter rolls again."),
    }));
    let pay = pay_label(Rules::JAIL_FINE);
    let can_pay = position.player(player).cash >= Rules::JAIL_FINE;
    let choices = [
        (Button::new(text!("(R)oll")).preselected(), RollChoice::Roll),
        (Button::new(&pay).only_if(is_in_jail).offered_if(can_pay), RollChoice::PayFine),
        (
            Button::new(text!("(U)se card")).only_if(is_in_jail && position.jail_cards(player) > 0),
            RollChoice::UseJailCard,
        ),
        (Button::new(text!("(O)ther business")), RollChoice::Business),
        // Y opens other business after a move, so it does here too.
        (Button::unlisted(Key::Char('Y')), RollChoice::Business),
    ];
    driver.screen.ui.set_help(if is_in_jail { Topic::Jail } else { Topic::Turn });
    match ask_in_turn(driver, &question, &choices)? {
        Some(RollChoice::Roll) => {
            driver.play(player, Action::Roll);
        }
        Some(RollChoice::PayFine) => leave_jail_and_roll(driver, player, Action::PayFine),
        Some(RollChoice::UseJailCard) => leave_jail_and_roll(driver, player, Action::UseJailCard),
        Some(RollChoice::Business) => {
            business::show_menu(driver, player)?;
        }
        None => {}
    }
    STAY
}

fn pay_label(amount: Money) -> String<16> {
    text::format(text!("(P)ay {amount}"))
}

fn leave_jail_and_roll(driver: &mut Driver, player: PlayerId, way_out: Action) {
    if driver.play(player, way_out) == Outcome::Completed {
        driver.play(player, Action::Roll);
    }
}

/// Asks for a roll that does not move the player.
pub(crate) fn ask_to_throw(driver: &mut Driver, player: PlayerId, purpose: Text) -> Flow {
    let question = text::format::<80>(text!("{}, press Enter to roll {purpose}.", driver.game().name(player)));
    let follows_a_card = driver.game().log().iter().any(|event| matches!(event, Event::Drew { .. }));
    driver.screen.ui.set_help(if follows_a_card { Topic::Rent } else { Topic::Turn });
    if ask_in_turn(driver, &question, &[(Button::new(text!("(R)oll")).preselected(), ())])?.is_some() {
        driver.play(player, Action::Roll);
    }
    STAY
}

pub(crate) fn ask_to_buy(driver: &mut Driver, player: PlayerId, square: Square) -> Flow {
    let worth = driver.position().worth(player);
    let price = square.price();
    let has_auctions = !driver.position().rules().has(HouseRule::NoAuctions);
    if worth.liquid() < price && has_auctions {
        let name = driver.session.game().name(player);
        driver.screen.ui.warn(text!("{name} cannot raise {price}, so it goes to auction."));
        // Calling it off leads to the usual question, for a player who hopes to trade for the cash.
        if driver.play(player, Action::Decline) == Outcome::Completed {
            return STAY;
        }
    }
    let shortfall = worth.cash.short_of(price);
    let question = fmt::from_fn(|f| {
        write_text!(f, "Buy {square} for {price}?")?;
        if shortfall > Money::ZERO {
            write_text!(f, " You are {shortfall} short.")?;
        }
        Ok(())
    });
    let choices = [
        (Button::new(text!("(Y)es")).offered_if(shortfall == Money::ZERO), PurchaseChoice::Buy),
        (Button::new(if has_auctions { text!("(N)o, auction it") } else { text!("(N)o") }), PurchaseChoice::Decline),
        (Button::new(text!("(R)aise cash")), PurchaseChoice::RaiseCash),
    ];
    // This asks again by itself, so that an auction that was called off does not restart at once.
    while driver.session.question() == Some(&Question { seat: player, kind: QuestionKind::Purchase(square) })
        && driver.position().player(player).cash == worth.cash
        && driver.game().computer(player).is_none()
        && driver.may_act()
    {
        driver.screen.ui.set_help(Topic::BuyingAndAuctions);
        let action = match ask_in_turn(driver, &question, &choices)? {
            Some(PurchaseChoice::Buy) => Action::Buy,
            Some(PurchaseChoice::Decline) => Action::Decline,
            Some(PurchaseChoice::RaiseCash) => {
                business::show_menu(driver, player)?;
                break;
            }
            None => continue,
        };
        driver.play(player, action);
    }
    STAY
}

/// Starts the bank's auction of a deed at once. If the players call it off, they can save or pause before it restarts.
pub(crate) fn start_auction(driver: &mut Driver, starter: PlayerId, square: Square) -> Flow {
    if driver.play(starter, Action::StartAuction) == Outcome::Completed {
        return STAY;
    }
    let choices = [(Button::new(text!("(A)uction it")).preselected(), ())];
    while driver.session.question().is_some_and(|question| question.kind == QuestionKind::StartAuction(square))
        && driver.may_act()
    {
        driver.screen.ui.set_help(Topic::BuyingAndAuctions);
        if ask_in_turn(driver, &text!("{square} must be auctioned."), &choices)?.is_some() {
            break;
        }
    }
    STAY
}

pub(crate) fn ask_which_tax(driver: &mut Driver, player: PlayerId) -> Flow {
    let question = text::format::<100>(text!("{}, which tax? You cannot change it later.", driver.game().name(player)));
    let pay = pay_label(Rules::FLAT_INCOME_TAX);
    let choices = [
        (Button::new(&pay), TaxChoice::Flat),
        (Button::new(text!("(C)ount all you own, and pay 10%")), TaxChoice::TenPercent),
    ];
    driver.screen.ui.set_help(Topic::TaxesAndCards);
    if let Some(choice) = ask_in_turn(driver, &question, &choices)? {
        driver.play(player, Action::PayTax(choice));
    }
    STAY
}

pub(crate) fn ask_to_end_turn(driver: &mut Driver, player: PlayerId) -> Flow {
    let choices = [
        (Button::new(text!("(Y)es, build or trade")), EndChoice::Business),
        (Button::new(text!("(N)o, end the turn")).preselected(), EndChoice::EndTurn),
    ];
    driver.screen.ui.set_help(Topic::Turn);
    let ends_turn = match ask_in_turn(driver, &text!("Conduct other business (Y/N)?"), &choices)? {
        Some(EndChoice::Business) => business::show_menu(driver, player)? == AfterBusiness::ContinueGame,
        Some(EndChoice::EndTurn) => true,
        None => false,
    };
    if ends_turn {
        driver.play(player, Action::EndTurn);
    }
    STAY
}
