//! The pages at the end of a game: the final tally, the charts and the hall of fame.

pub(crate) mod bankruptcy;
pub(crate) mod statistics;
pub(crate) mod tally;

use super::background::Ui;
use super::board::screen::Screen;
use super::board::sounds;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::save::hall_of_fame;
use crate::games::monopoly::session::game::Game;
use crate::games::shared::saving::{self, AfterFailure};
use crate::machine::Key;
use crate::ui::{Button, Interrupt, UiResult, prompt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Tally,
    Chart,
    Facts,
    HallOfFame,
}

const PAGES: [Page; 4] = [Page::Tally, Page::Chart, Page::Facts, Page::HallOfFame];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Next,
    Back,
    Quit,
    Rematch,
}

/// Shows the pages in turn. It returns only if the players had agreed to stop, and have changed their minds.
#[inline(never)] // Keeps the pages off the stack during the game.
pub(crate) fn show(screen: &mut Screen, game: &Game) -> UiResult {
    // In a linked game, the others may have left already.
    let can_play_on = game.position().winner().is_none() && !screen.ui.work.is_linked();
    while !screen.ui.work.autosave.is_result_stored
        && let Err(error) = hall_of_fame::update(screen.ui.machine(), game, true)
    {
        tally::draw(screen, game);
        if saving::report_failure(screen.ui, text!("Not saved"), hall_of_fame::FILE, error)? != AfterFailure::Retry {
            break;
        }
    }
    let mut index = 0;
    screen.ui.play(sounds::VICTORY);
    loop {
        screen.ui.set_help(Topic::Winning);
        match PAGES[index] {
            Page::Tally => tally::draw(screen, game),
            Page::Chart => statistics::draw_chart(screen.ui, game),
            Page::Facts => statistics::draw_facts(screen.ui, game),
            Page::HallOfFame => super::hall_of_fame::draw(screen.ui, Some(game.id())),
        }
        let ui = &mut *screen.ui;
        let choice = if index == 0 { ask_at_tally(ui, game, can_play_on)? } else { ask_at_later_page(ui, index)? };
        if index == 0 && choice == Choice::Back && can_play_on {
            return Ok(());
        }
        match choice {
            Choice::Next if index + 1 < PAGES.len() => index += 1,
            Choice::Back if index > 0 => index -= 1,
            Choice::Rematch => return Err(Interrupt::NewGame),
            _ => return Err(Interrupt::Quit),
        }
    }
}

fn ask_at_tally(ui: &mut Ui, game: &Game, can_play_on: bool) -> UiResult<Choice> {
    let choices = [
        (Button::new(text!("(C)harts and hall of fame")).preselected(), Choice::Next),
        (Button::new(text!("(Q)uit")), Choice::Quit),
        (Button::new(text!("(R)ematch")), Choice::Rematch),
        (Button::legend(Key::Escape, if can_play_on { text!("Play on") } else { text!("Quit") }), Choice::Back),
    ];
    prompt::ask(ui, tally::verdict(game), &choices)
}

fn ask_at_later_page(ui: &mut Ui, index: usize) -> UiResult<Choice> {
    // These pages cover the board, and the clock with it.
    if let Some(clock) = &mut ui.work.clock {
        clock.stop(ui.console.machine().ticks());
    }
    let is_last = index + 1 == PAGES.len();
    let choices = [
        (Button::legend(Key::Enter, if is_last { text!("Quit") } else { text!("Next") }), Choice::Next),
        (Button::letter_legend(text!("(Q) Quit")), Choice::Quit),
        (Button::letter_legend(text!("(R) Rematch")), Choice::Rematch),
        (Button::BACK, Choice::Back),
    ];
    prompt::ask(ui, text!("Page {} of {}.", index + 1, PAGES.len()), &choices)
}
