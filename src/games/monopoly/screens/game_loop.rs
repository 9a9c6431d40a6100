//! The one loop of a game: it shows what has changed, and then the screen for the session's question.

use super::background::Ui;
use super::board::animation::Animator;
use super::board::screen::Screen;
use super::driver::{Driver, Unfinished};
use super::saving::Saver;
use super::turn::debt::{self, Prayers};
use super::turn::{business, computer, deals, endings, interruptions, leaving, questions, waiting};
use crate::games::monopoly::link::Guest;
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Question, QuestionKind, stalemate};
use crate::storage::records::Ancestors;
use crate::storage::settings::Settings;
use crate::ui::{Interrupt, UiResult};

/// A game of only computers is saved this seldom, because a floppy is slower than they are.
const ROUNDS_PER_AUTOSAVE_WITHOUT_PEOPLE: u32 = 10;

/// How the game stood at the last ordinary step of a turn.
#[derive(Clone, Copy)]
struct Progress {
    round: u32,
    people: Seats,
}

impl Progress {
    fn of(game: &Game) -> Self {
        Self { round: game.position().round(), people: game.people().collect() }
    }
}

/// Plays the session that has been started, until the players want another game. Returns the saves that one may replace.
#[inline(never)] // Keeps the driver off the stack while the title page runs.
pub(super) fn play(
    ui: &mut Ui,
    settings: &Settings,
    saver: Saver,
    game: &mut Game,
    preferences: &mut Preferences,
) -> UiResult<Ancestors> {
    let mut progress = Progress::of(game);
    let mut prayers = Prayers::default();
    ui.work.mark_as_new();
    let driver = &mut Driver {
        screen: Screen::new(ui),
        game,
        preferences,
        animator: Animator::new(settings.animation),
        saver,
        unfinished: Unfinished::default(),
    };
    // Nobody can be asked to make room during a shutdown, so that is done now.
    let mut result =
        if driver.saver.has_room_on_exit() { Ok(()) } else { driver.saver.autosave(&mut driver.screen, driver.game) };
    while let Ok(()) | Err(Interrupt::Outdated) = result {
        result = step(driver, &mut progress, &mut prayers);
    }
    if result == Err(Interrupt::Shutdown) {
        driver.saver.autosave_silently(driver.screen.ui);
    }
    match result {
        // Every person is out of an unfinished game, so its autosave is no longer needed.
        Err(Interrupt::NewGame) if driver.screen.question.is_some() => Ok(driver.saver.line().autosave_only()),
        Err(Interrupt::NewGame) => Ok(Ancestors::default()),
        other => other.map(|()| Ancestors::default()),
    }
}

/// Shows one screen. Each comes back here when it has given an answer, or is outdated.
fn step(driver: &mut Driver, progress: &mut Progress, prayers: &mut Prayers) -> UiResult {
    driver.show_changes()?;
    if driver.screen.ui.work.has_changes() {
        return Ok(());
    }
    let Some(question) = driver.screen.question else { return leaving::show_results(driver) };
    if driver.screen.ui.work.guest().is_some_and(Guest::has_lost_its_game) {
        return Err(Interrupt::NewGame);
    }
    if question.kind.is_interruption() {
        return if driver.is_asked() { interruptions::ask(driver, &question) } else { waiting::show(driver) };
    }
    if let Some(first_event) = driver.unfinished.computers_step.take() {
        return computer::show_result(driver, first_event);
    }

    driver.saver.notice_undo(&driver.screen.ui.work.session);
    let before = core::mem::replace(progress, Progress::of(driver.game));
    let is_new_round = progress.round > before.round;
    if is_new_round && is_autosave_due(driver.game) {
        driver.saver.autosave(&mut driver.screen, driver.game)?;
    }
    let are_people_out =
        !before.people.is_empty() && !before.people.iter().any(|person| driver.position().is_playing(person));
    if are_people_out && !driver.is_guest() {
        endings::ask_after_last_person(driver)
    } else if let Some(deal) = driver.unfinished.deal.take_if(|_| driver.screen.ui.work.is_ready_for_business()) {
        deals::resume(driver, deal)
    } else if !driver.is_asked() {
        waiting::show(driver)
    } else if is_new_round && stalemate::is_going_nowhere(driver.game) {
        endings::offer_to_end(driver)
    } else if let Some(menu) = driver.unfinished.menu.take() {
        business::resume(driver, menu)
    } else {
        ask(driver, &question, prayers)
    }
}

fn is_autosave_due(game: &Game) -> bool {
    game.people().next().is_some() || game.position().round().is_multiple_of(ROUNDS_PER_AUTOSAVE_WITHOUT_PEOPLE)
}

/// Puts an ordinary step of a turn to its seat. A person may do something else instead, and is then asked again.
#[inline(never)] // Keeps the screens' frames out of the loop's.
fn ask(driver: &mut Driver, question: &Question, prayers: &mut Prayers) -> UiResult {
    let seat = question.seat;
    match question.kind {
        QuestionKind::StartAuction(square) => questions::start_auction(driver, seat, square),
        _ if driver.game.computer(seat).is_some() => {
            computer::play(driver);
            Ok(())
        }
        QuestionKind::OpeningRoll => questions::ask_to_throw(driver, seat, text!("to see who starts")),
        QuestionKind::Roll => questions::ask_to_roll(driver, seat),
        QuestionKind::UtilityRoll => questions::ask_to_throw(driver, seat, text!("for the rent")),
        QuestionKind::DrawCard => driver.play(seat, Action::DrawCard),
        QuestionKind::Purchase(square) => questions::ask_to_buy(driver, seat, square),
        QuestionKind::Tax => questions::ask_which_tax(driver, seat),
        QuestionKind::Debt(owed) => debt::ask(driver, owed, prayers),
        QuestionKind::EndTurn => questions::ask_to_end_turn(driver, seat),
        _ => unreachable!("the others are interruptions"),
    }
}
