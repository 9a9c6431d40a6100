//! The questions of a person's ordinary turn.

use core::fmt::{self, Display, Write};

use heapless::String;

use super::{business, shortcuts};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{HouseRule, Money, PlayerId, Rules, Square, TaxChoice};
use crate::games::monopoly::screens::board::turn_view;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::one_deed::DeedAction;
use crate::games::monopoly::session::{Action, Answer};
use crate::machine::{Key, TICKS_PER_SECOND, Ticks};
use crate::text;
use crate::ui::{Button, UiResult, prompt};

const NOT_IN_JAIL: Text = text!("You are not in jail.");
// Translators: this and "(N)o, end the turn" share 46 columns. Its key also works beside "(R)oll" and "(P)ay".
const DO_BUSINESS: Text = text!("(Y)es, build or trade");
const END_TURN: Text = text!("(N)o, end the turn");
/// How long the end of a quick turn stays on the screen.
const QUICK_TURN_PAUSE: Ticks = 3 * TICKS_PER_SECOND / 2;

/// A question that names a player. It is copied, since the game may change while it is asked.
type QuestionText = String<128>;

/// A roll that does not move the player.
#[derive(Clone, Copy)]
pub(crate) enum Throw {
    ToStart,
    ForRent,
}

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
    let question: QuestionText = text::format(fmt::from_fn(|f| match failed_rolls {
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
        // Translators: this, "(R)oll", "(P)ay $50" and "(U)se card" share 43 columns.
        (Button::new(text!("(O)ther business")), Choice::Business),
        // Y opens other business after a move, so it does here too.
        (Button::new(DO_BUSINESS).offered_if(false), Choice::Business),
    ];
    driver.screen.ui.set_help(if is_in_jail { Topic::Jail } else { Topic::Turn });
    ask(driver, player, &question, &choices)
}

fn pay_label(amount: Money) -> String<32> {
    text::format(text!("(P)ay {amount}"))
}

pub(crate) fn ask_to_throw(driver: &mut Driver, player: PlayerId, throw: Throw) -> UiResult {
    let name = driver.game.name(player);
    let (question, topic): (&dyn Display, _) = match throw {
        Throw::ToStart => (&text!("{name}, press Enter to roll to see who starts."), Topic::Turn),
        Throw::ForRent => (&text!("{name}, press Enter to roll for the rent."), Topic::Rent),
    };
    let question: QuestionText = text::format(question);
    driver.screen.ui.set_help(topic);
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
            f.write_char(' ')?;
            write_text!(f, "You are {shortfall} short.")?;
        }
        Ok(())
    });
    let choices = [
        (Button::new(text!("(Y)es")).offered_if(shortfall == Money::ZERO), Choice::Buy),
        (Button::new(if has_auctions { text!("(N)o, auction it") } else { text!("(N)o") }), Choice::Decline),
        // Translators: this, "(Y)es" and "(N)o, auction it" share 45 columns.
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
    let question: QuestionText =
        text::format(text!("{}, which tax? You cannot change it later.", driver.game.name(player)));
    let pay = pay_label(Rules::FLAT_INCOME_TAX);
    let choices = [
        (Button::new(&pay), Choice::PayTax(TaxChoice::Flat)),
        // Translators: this and "(P)ay $200" share 46 columns.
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
    let key = prompt::watch(driver.screen.ui, status, &keys, QUICK_TURN_PAUSE)?;
    if key.is_none_or(|key| matches!(key, Key::Enter | Key::Char(' ')) || Button::new(END_TURN).matches(key)) {
        return driver.play(player, Action::EndTurn);
    }
    driver.unfinished.has_gone_back = true;
    Ok(())
}

pub(crate) fn ask_to_end_turn(driver: &mut Driver, player: PlayerId) -> UiResult {
    if driver.game.has_quick_turns
        && !driver.unfinished.has_gone_back
        && !DeedAction::Build.is_possible(driver.position(), player)
    {
        return end_quick_turn(driver, player);
    }
    let choices =
        [(Button::new(DO_BUSINESS), Choice::Business), (Button::new(END_TURN).preselected(), Choice::EndTurn)];
    driver.screen.ui.set_help(Topic::Turn);
    ask(driver, player, &text!("Conduct other business (Y/N)?"), &choices)
}
