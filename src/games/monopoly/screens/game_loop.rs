//! The one loop of a game: it shows what has changed, and then the screen for the session's question.

use super::background::Ui;
use super::board::animation::Animator;
use super::board::screen::Screen;
use super::driver::{Driver, Unfinished};
use super::saving;
use super::turn::debt::{self, Prayers};
use super::turn::questions::Throw;
use super::turn::{business, computer, deals, endings, interruptions, leaving, questions, waiting};
use crate::games::monopoly::link::Guest;
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Question, QuestionKind, stalemate};
use crate::storage::records::Ancestors;
use crate::storage::settings::Settings;
use crate::ui::{Interrupt, UiResult};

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
        unfinished: Unfinished::default(),
    };
    saving::begin(driver.screen.ui);
    let mut result = Ok(());
    while let Ok(()) | Err(Interrupt::Outdated) = result {
        result = step(driver, &mut progress, &mut prayers);
    }
    saving::finish(driver.screen.ui, result)
}

/// Shows one screen. Each comes back here when it has given an answer, or is outdated.
fn step(driver: &mut Driver, progress: &mut Progress, prayers: &mut Prayers) -> UiResult {
    saving::check_autosave(&mut driver.screen, driver.game)?;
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

    let before = core::mem::replace(progress, Progress::of(driver.game));
    let is_new_round = progress.round > before.round;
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
        QuestionKind::OpeningRoll => questions::ask_to_throw(driver, seat, Throw::ToStart),
        QuestionKind::Roll => questions::ask_to_roll(driver, seat),
        QuestionKind::UtilityRoll => questions::ask_to_throw(driver, seat, Throw::ForRent),
        QuestionKind::DrawCard => driver.play(seat, Action::DrawCard),
        QuestionKind::Purchase(square) => questions::ask_to_buy(driver, seat, square),
        QuestionKind::Tax => questions::ask_which_tax(driver, seat),
        QuestionKind::Debt(owed) => debt::ask(driver, owed, prayers),
        QuestionKind::EndTurn => questions::ask_to_end_turn(driver, seat),
        _ => unreachable!("the others are interruptions"),
    }
}
