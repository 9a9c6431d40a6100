//! Shows a computer's turn, one step at a time.

use super::leaving::{Flow, STAY};
use super::pause;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::board::{log_page, look, standings, turn_view};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::results::bankruptcy;
use crate::games::monopoly::session::{Level, Question};
use crate::machine::{Key, Ticks};
use crate::ui::{Button, prompt};

/// A computer's bankruptcy is shown for as long as this many steps of its turn.
const BANKRUPTCY_STEPS: Ticks = 4;

const KEYS: [Button; 4] = [
    Button::legend(Key::Escape, text!("Pause")),
    Button::legend(Key::Char('S'), text!("Speed")),
    Button::legend(Key::Function(3), text!("Log")),
    standings::BUTTON,
];

/// Plays the computer's answer to one question, and leaves the result on the screen for a moment.
pub(crate) fn play(driver: &mut Driver, question: &Question, level: Level) -> Flow {
    let events_before = driver.session.log().total();
    let speed = driver.preferences.speed;
    if speed >= Speed::Fast {
        driver.animator.is_skipping = true;
    }
    let answer = driver.ask_computer(question, level);
    driver.play(answer.seat, answer.action);

    let game = driver.session.game();
    if !game.position().is_playing(answer.seat) && game.people().next().is_some() {
        bankruptcy::show(&mut driver.screen, game, answer.seat, Some(BANKRUPTCY_STEPS * speed.pause()));
    }
    let has_news = driver.session.log().total() != events_before;
    let is_computer_next = game.position().decision().player().is_some_and(|player| game.computer(player).is_some());
    if has_news && is_computer_next {
        watch(driver)
    } else {
        driver.screen.ui.drop_kept_key();
        STAY
    }
}

fn watch(driver: &mut Driver) -> Flow {
    let speed = driver.preferences.speed;
    turn_view::draw(&mut driver.screen, driver.session.game(), &"", 0);
    let ui = &mut *driver.screen.ui;
    ui.set_help(Topic::ComputerPlayers);
    let status = text!("The computer is playing, at {} speed.", speed.name());
    let key = ui.unless_woken(|ui| prompt::watch(ui, status, &KEYS, speed.pause()));
    driver.animator.is_skipping = false;
    let Some(key) = key else {
        driver.attend();
        return STAY;
    };
    match key {
        Some(Key::Escape) => pause::show_menu(driver)?,
        Some(Key::Char('S' | 's')) => driver.preferences.speed = speed.next(),
        Some(Key::Function(3)) => log_page::show(&mut driver.screen, &driver.session),
        Some(standings::KEY | Key::Char('W' | 'w')) => standings::show(&mut driver.screen, driver.session.game()),
        Some(Key::Click { .. }) => look::show_clicked(&mut driver.screen, driver.session.game()),
        _ => {}
    }
    STAY
}
