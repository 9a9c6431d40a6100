//! What a machine shows while a linked game waits for another one.

use core::fmt::{self, Write};

use heapless::String;

use super::shortcuts;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::link::Status;
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::auction::in_turn;
use crate::games::monopoly::screens::board::turn_view;
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::linked;
use crate::games::monopoly::screens::trade::summary;
use crate::games::monopoly::session::{Action, Question, QuestionKind};
use crate::text;
use crate::ui::{Button, UiResult, prompt};

#[inline(never)] // Keeps its text off the stack under other screens.
pub(crate) fn show(driver: &mut Driver) -> UiResult {
    let status = status(driver);
    let creditor = own_creditor(driver);
    let Driver { screen, game, .. } = driver;
    match screen.question {
        Some(Question { seat, kind: QuestionKind::Bid { auction, .. } }) => in_turn::draw(screen, game, &auction, seat),
        Some(Question { kind: QuestionKind::Offer { deal, .. }, .. }) => {
            summary::draw(screen, game, text!("An offer"), &deal, 0);
        }
        _ => turn_view::draw(screen, game, &status, creditor.is_some().into()),
    }
    screen.ui.set_help(Topic::PlayingLinked);
    let forgive = Button::new(text!("(F)orgive the debt"))
        .only_if_else_say(creditor.is_some(), text!("Nobody owes you anything."));
    if let Some(Some(seat)) = shortcuts::ask(driver, None, &status, &[(forgive, creditor)])?
        && prompt::confirm(
            driver.screen.ui,
            text!("{}, do you let this debt go unpaid (Y/N)?", driver.game.name(seat)),
        )?
    {
        driver.play(seat, Action::ForgiveDebt)?;
    }
    Ok(())
}

/// Returns the person at this machine whom another machine's player is trying to pay.
fn own_creditor(driver: &Driver) -> Option<PlayerId> {
    let QuestionKind::Debt(debt) = driver.screen.question?.kind else { return None };
    let creditor = debt.creditor.player().filter(|_| driver.screen.ui.work.can_answer())?;
    driver.is_person_here(creditor).then_some(creditor)
}

fn status(driver: &Driver) -> String<200> {
    let work = &driver.screen.ui.work;
    let vacant = work.link.as_ref().map(|link| link.roster().vacant).unwrap_or_default();
    text::format(fmt::from_fn(|f| match (work.guest(), driver.screen.question) {
        (Some(guest), _) if !guest.is_up_to_date() => {
            write_text!(f, "{}", linked::describe(guest.status()))?;
            if guest.is_waiting_for_reply() && guest.status() != Status::Saved {
                f.write_char(' ')?;
                write_text!(f, "Your move will be sent.")?;
            }
            Ok(())
        }
        (_, Some(Question { seat, kind })) if !driver.screen.is_here(seat) => {
            let name = driver.game.name(seat);
            if !vacant.contains(seat) {
                return describe_wait(f, name, &kind);
            }
            // Translators: at most 50 columns, with a name of 12.
            write_text!(f, "Waiting for {name}, who is not connected.")?;
            if !work.is_guest() {
                f.write_char(' ')?;
                // Translators: I is the key of "L(i)nked players". It shares two lines of 50 columns with the text before.
                write_text!(f, "Esc, and then I, lets someone else play.")?;
            }
            Ok(())
        }
        _ => write_text!(f, "Waiting for the host..."),
    }))
}

fn describe_wait(f: &mut fmt::Formatter, name: &str, kind: &QuestionKind) -> fmt::Result {
    match kind {
        QuestionKind::OpeningRoll | QuestionKind::Roll | QuestionKind::UtilityRoll => {
            write_text!(f, "Waiting for {name} to roll.")
        }
        QuestionKind::Purchase(_) => write_text!(f, "Waiting for {name} to buy it or not."),
        QuestionKind::Tax | QuestionKind::Debt(_) => write_text!(f, "Waiting for {name} to pay."),
        QuestionKind::EndTurn => write_text!(f, "Waiting for {name} to end the turn."),
        QuestionKind::Bid { .. } => write_text!(f, "Waiting for {name} to bid."),
        QuestionKind::Offer { .. } => write_text!(f, "Waiting for {name} to answer."),
        QuestionKind::AgreeToEnd => write_text!(f, "Waiting for {name} to vote on ending."),
        _ => write_text!(f, "Waiting for {name} to play."),
    }
}
