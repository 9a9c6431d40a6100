//! Shows the screen for each of the session's questions, until the game ends or the players leave.

use super::board::animation::Animator;
use super::board::screen::Screen;
use super::driver::{Departure, Driver};
use super::linked::Linked;
use super::saving::Saver;
use super::turn::debt::{self, Prayers};
use super::turn::leaving::{self, Exit, Flow, STAY};
use super::turn::{computer, endings, questions};
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Options, Question, QuestionKind, Session, stalemate};
use crate::storage::records::Ancestors;
use crate::storage::settings::Settings;
use crate::ui::{Countdown, Ui};

/// A game of only computers is saved this seldom, because a floppy is slower than they are.
const ROUNDS_PER_AUTOSAVE_WITHOUT_PEOPLE: u32 = 10;

/// Returns `None` if the players quit. For a rematch, it returns the saves that the new game may replace.
#[inline(never)] // Keeps the session off the stack while the title page runs.
pub(super) fn play(
    ui: &mut Ui,
    settings: &Settings,
    saver: Saver,
    game: &mut Game,
    preferences: &mut Preferences,
    link: Option<&mut Linked>,
) -> Option<Ancestors> {
    ui.countdown = (game.position().rules().minutes > 0).then(|| Countdown::new(game.time_left));
    let options = Options {
        bids_aloud: !preferences.bids_in_turn && link.is_none(),
        allows_undo: link.is_none(),
        ..Options::default()
    };
    let driver = &mut Driver {
        screen: Screen::new(ui),
        session: Session::new(game, options),
        preferences,
        animator: Animator::new(settings.animation),
        saver,
        link,
        was_canceled: false,
        was_asked: false,
        was_restored: false,
        departure: None,
    };
    driver.start_link();
    let mut prayers = Prayers::default();
    // Nobody can be asked to make room when the program is interrupted, so that is done now.
    if !driver.saver.has_room_on_exit() {
        driver.saver.autosave(&mut driver.screen, &mut driver.session);
    }
    driver.update_news();
    // The game may have been saved during an auction.
    driver.answer_interruptions();
    let exit = loop {
        if let Flow::Break(exit) = step(driver, &mut prayers) {
            break exit;
        }
    };
    driver.screen.ui.countdown = None;
    match exit {
        Exit::Quit => None,
        Exit::Rematch => Some(Ancestors::default()),
        Exit::StartAgain => Some(driver.saver.line().autosave_only()),
    }
}

/// Gets one question answered, and does whatever is due after that.
fn step(driver: &mut Driver, prayers: &mut Prayers) -> Flow {
    let round = driver.position().round();
    let people: Seats = driver.game().people().collect();
    driver.was_restored = false;
    if driver.departure.is_none() {
        ask(driver, prayers)?;
    }
    match driver.departure {
        Some(Departure::Quit) => return Flow::Break(Exit::Quit),
        Some(Departure::ToLobby) => return Flow::Break(Exit::Rematch),
        None => {}
    }
    driver.saver.notice_undo(&driver.session);
    let is_new_round = driver.position().round() > round;
    if is_new_round && is_autosave_due(driver.game()) {
        driver.saver.autosave(&mut driver.screen, &mut driver.session);
    }

    let are_people_out = !people.is_empty() && !people.iter().any(|person| driver.position().is_playing(person));
    if driver.session.question().is_none() {
        STAY
    } else if are_people_out && !driver.is_guest() {
        endings::ask_after_last_person(driver)
    } else if is_new_round && driver.may_act() && stalemate::is_going_nowhere(driver.game()) {
        endings::offer_to_end(driver)
    } else {
        STAY
    }
}

fn is_autosave_due(game: &Game) -> bool {
    let position = game.position();
    let has_people = game.people().next().is_some();
    position.winner().is_none() && (has_people || position.round().is_multiple_of(ROUNDS_PER_AUTOSAVE_WITHOUT_PEOPLE))
}

/// Puts the current question to its seat. A person may do something else instead, and is then asked again.
#[inline(never)] // Keeps the screens' frames out of the loop's.
fn ask(driver: &mut Driver, prayers: &mut Prayers) -> Flow {
    let Some(&question) = driver.session.question() else { return leaving::show_winner(driver) };
    let Question { seat, kind } = question;
    match kind {
        _ if !driver.may_act() => {
            if !kind.is_interruption() {
                driver.wait_for_others();
            }
            driver.answer_interruptions();
            STAY
        }
        QuestionKind::StartAuction(square) => questions::start_auction(driver, seat, square),
        _ if let Some(level) = driver.game().computer(seat) => computer::play(driver, &question, level),
        QuestionKind::OpeningRoll => questions::ask_to_throw(driver, seat, text!("to see who starts")),
        QuestionKind::Roll => questions::ask_to_roll(driver, seat),
        QuestionKind::UtilityRoll => questions::ask_to_throw(driver, seat, text!("for the rent")),
        QuestionKind::DrawCard => {
            driver.play(seat, Action::DrawCard);
            STAY
        }
        QuestionKind::Purchase(square) => questions::ask_to_buy(driver, seat, square),
        QuestionKind::Tax => questions::ask_which_tax(driver, seat),
        QuestionKind::Debt(owed) => debt::ask(driver, owed, prayers),
        QuestionKind::EndTurn => questions::ask_to_end_turn(driver, seat),
        _ => unreachable!("the driver answers every interruption before it returns"),
    }
}
