//! The questions of a person's ordinary turn.

use core::fmt::{self, Display};

use heapless::String;

use super::{business, shortcuts};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Event, HouseRule, Money, PlayerId, Rules, Square, TaxChoice};
use crate::games::monopoly::screens::board::turn_view;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::one_deed::DeedAction;
use crate::games::monopoly::session::{Action, Answer};
use crate::machine::{Key, TICKS_PER_SECOND, Ticks};
use crate::text;
use crate::ui::{Button, UiResult, prompt};

const NOT_IN_JAIL: Text = text!("You are not in jail.");
/// How long the end of a quick turn stays on the screen.
const QUICK_TURN_PAUSE: Ticks = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy)]
enum Choice {
    Roll,
    PayFine,
    UseJailCard,
    Buy,
    Decline,
    StartAuction,
    PayTax(TaxChoice),
    EndTurn,
    Business,
}

/// Draws the turn, asks a question, and does what is chosen. The players may use a shortcut instead.
fn ask(driver: &mut Driver, player: PlayerId, question: &dyn Display, choices: &[(Button, Choice)]) -> UiResult {
    turn_view::draw(&mut driver.screen, driver.game, question, 1);
    let Some(choice) = shortcuts::ask(driver, None, question, choices)? else { return Ok(()) };
    driver.screen.news.mark_as_seen();
    driver.screen.ui.work.session.mark_as_seen(driver.screen.news.first_unseen());
    let answer = |action| Answer { seat: player, action };
    match choice {
        Choice::Roll => driver.play(player, Action::Roll)?,
        Choice::PayFine => driver.play_both(answer(Action::PayFine), answer(Action::Roll))?,
        Choice::UseJailCard => driver.play_both(answer(Action::UseJailCard), answer(Action::Roll))?,
        Choice::Buy => driver.play(player, Action::Buy)?,
        Choice::Decline => driver.play(player, Action::Decline)?,
        Choice::StartAuction => driver.play(player, Action::StartAuction)?,
        Choice::PayTax(tax) => driver.play(player, Action::PayTax(tax))?,
        Choice::EndTurn => driver.play(player, Action::EndTurn)?,
        Choice::Business => business::open(driver, player),
    }
    Ok(())
}

pub(crate) fn ask_to_roll(driver: &mut Driver, player: PlayerId) -> UiResult {
    let position = driver.position();
    let name = driver.game.name(player);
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
        (Button::new(text!("(R)oll")).preselected(), Choice::Roll),
        (Button::new(&pay).only_if_else_say(is_in_jail, NOT_IN_JAIL).offered_if(can_pay), Choice::PayFine),
        (
            Button::new(text!("(U)se card")).only_if_else_say(is_in_jail, NOT_IN_JAIL).only_if_else_say(
                position.jail_cards(player) > 0,
                text!("You have no card that gets you out of jail."),
            ),
            Choice::UseJailCard,
        ),
        (Button::new(text!("(O)ther business")), Choice::Business),
        // Y opens other business after a move, so it does here too.
        (Button::unlisted(Key::Char('Y')), Choice::Business),
    ];
    driver.screen.ui.set_help(if is_in_jail { Topic::Jail } else { Topic::Turn });
    ask(driver, player, &question, &choices)
}

fn pay_label(amount: Money) -> String<16> {
    text::format(text!("(P)ay {amount}"))
}

/// Asks for a roll that does not move the player.
pub(crate) fn ask_to_throw(driver: &mut Driver, player: PlayerId, purpose: Text) -> UiResult {
    let question = text::format::<80>(text!("{}, press Enter to roll {purpose}.", driver.game.name(player)));
    let follows_a_card = driver.game.log().iter().any(|event| matches!(event, Event::Drew { .. }));
    driver.screen.ui.set_help(if follows_a_card { Topic::Rent } else { Topic::Turn });
    ask(driver, player, &question, &[(Button::new(text!("(R)oll")).preselected(), Choice::Roll)])
}

pub(crate) fn ask_to_buy(driver: &mut Driver, player: PlayerId, square: Square) -> UiResult {
    let worth = driver.position().worth(player);
    let price = square.price();
    let has_auctions = !driver.position().rules().has(HouseRule::NoAuctions);
    // Calling it off leads to the usual question, for a player who hopes to trade for the cash.
    if worth.liquid() < price && has_auctions && !driver.unfinished.has_gone_back {
        driver.screen.ui.warn(text!("{} cannot raise {price}, so it goes to auction.", driver.game.name(player)));
        return driver.play(player, Action::Decline);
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
        (Button::new(text!("(Y)es")).offered_if(shortfall == Money::ZERO), Choice::Buy),
        (Button::new(if has_auctions { text!("(N)o, auction it") } else { text!("(N)o") }), Choice::Decline),
        (Button::new(text!("(R)aise cash")), Choice::Business),
    ];
    driver.screen.ui.set_help(Topic::BuyingAndAuctions);
    ask(driver, player, &question, &choices)
}

/// Starts the bank's auction of a deed at once. If the players call it off, they can save or pause before it restarts.
pub(crate) fn start_auction(driver: &mut Driver, starter: PlayerId, square: Square) -> UiResult {
    driver.screen.ui.set_help(Topic::BuyingAndAuctions);
    if !driver.unfinished.has_gone_back {
        return driver.play(starter, Action::StartAuction);
    }
    let choices = [(Button::new(text!("(A)uction it")).preselected(), Choice::StartAuction)];
    ask(driver, starter, &text!("{square} must be auctioned."), &choices)
}

pub(crate) fn ask_which_tax(driver: &mut Driver, player: PlayerId) -> UiResult {
    let question = text::format::<100>(text!("{}, which tax? You cannot change it later.", driver.game.name(player)));
    let pay = pay_label(Rules::FLAT_INCOME_TAX);
    let choices = [
        (Button::new(&pay), Choice::PayTax(TaxChoice::Flat)),
        (Button::new(text!("(C)ount all you own, and pay 10%")), Choice::PayTax(TaxChoice::TenPercent)),
    ];
    driver.screen.ui.set_help(Topic::TaxesAndCards);
    ask(driver, player, &question, &choices)
}

/// Shows how a quick turn went for a moment, in which the player can still keep it from ending.
fn end_quick_turn(driver: &mut Driver, player: PlayerId) -> UiResult {
    let status = text!("That is the end of your turn.");
    turn_view::draw(&mut driver.screen, driver.game, &status, 0);
    driver.screen.ui.set_help(Topic::Turn);
    let keys =
        [Button::legend(Key::Enter, text!("Go on")), Button::legend(Key::Escape, text!("Wait, I have business"))];
    match prompt::watch(driver.screen.ui, status, &keys, QUICK_TURN_PAUSE)? {
        None | Some(Key::Enter | Key::Char('N' | 'n' | ' ')) => driver.play(player, Action::EndTurn),
        Some(_) => {
            driver.unfinished.has_gone_back = true;
            Ok(())
        }
    }
}

pub(crate) fn ask_to_end_turn(driver: &mut Driver, player: PlayerId) -> UiResult {
    if driver.game.has_quick_turns
        && !driver.unfinished.has_gone_back
        && !DeedAction::Build.is_possible(driver.position(), player)
    {
        return end_quick_turn(driver, player);
    }
    let choices = [
        (Button::new(text!("(Y)es, build or trade")), Choice::Business),
        (Button::new(text!("(N)o, end the turn")).preselected(), Choice::EndTurn),
    ];
    driver.screen.ui.set_help(Topic::Turn);
    ask(driver, player, &text!("Conduct other business (Y/N)?"), &choices)
}
