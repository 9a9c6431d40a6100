//! The Other Business menu.

use heapless::Vec;

use super::{commands, deals, leaving};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::screens::board::{log, log_page, reports, standings};
use crate::games::monopoly::screens::driver::{Driver, OpenMenu};
use crate::games::monopoly::screens::estate::one_deed::DeedAction;
use crate::games::monopoly::screens::linked::STOP_PLAYING;
use crate::games::monopoly::screens::pages::Page;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Question, QuestionKind};
use crate::machine::Key;
use crate::ui::{Button, Rect, UiResult, prompt};

const MENU_WIDTH: usize = 33;
const LOG_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Horsetrade,
    Deed(DeedAction),
    Review,
    ListUnsold,
    ViewPositions,
    Continue,
    EndGame,
    SaveAndQuit,
    Estate,
    Trade,
    Page(Page),
    OtherPlayer,
    Save,
    Undo,
    Back,
}

/// The original game's entries.
const MENU: [(Text, Choice); 11] = [
    // Translators: at most 32 columns.
    (text!("(H)orsetrade: make a deal"), Choice::Horsetrade),
    // Translators: at most 32 columns.
    (text!("(B)uy houses or hotels"), Choice::Deed(DeedAction::Build)),
    // Translators: at most 32 columns.
    (text!("Se(l)l houses or hotels"), Choice::Deed(DeedAction::Sell)),
    // Translators: at most 32 columns.
    (text!("(R)eview what you own"), Choice::Review),
    // Translators: at most 32 columns.
    (text!("(G)et list of unsold properties"), Choice::ListUnsold),
    // Translators: at most 32 columns.
    (text!("(M)ortgage: borrow on a deed"), Choice::Deed(DeedAction::Mortgage)),
    // Translators: at most 32 columns.
    (text!("(U)nmortgage: pay a loan back"), Choice::Deed(DeedAction::Unmortgage)),
    // Translators: at most 32 columns.
    (text!("(V)iew players' positions"), Choice::ViewPositions),
    // Translators: at most 32 columns.
    (text!("(C)ontinue game"), Choice::Continue),
    // Translators: at most 32 columns.
    (text!("(E)nd game"), Choice::EndGame),
    // Translators: at most 32 columns.
    (text!("(S)ave game and quit"), Choice::SaveAndQuit),
];

/// These go in a second column.
const EXTRAS: [(Text, Choice); 4] = [
    // Translators: at most 16 columns.
    (text!("Est(a)te screen"), Choice::Estate),
    // Translators: at most 16 columns.
    (text!("(T)rade screen"), Choice::Trade),
    // Translators: at most 16 columns.
    (text!("Loo(k) around"), Choice::Page(Page::Look)),
    // Translators: at most 16 columns.
    (text!("Other (p)layer"), Choice::OtherPlayer),
];

const KEYS: [(Button, Choice); 6] = [
    (Button::BACK, Choice::Back),
    (Button::legend(Key::Function(2), text!("Save")), Choice::Save),
    (log_page::BUTTON, Choice::Page(Page::Log)),
    (standings::BUTTON, Choice::Page(Page::Standings)),
    (Button::CLICK, Choice::Page(Page::ClickedSquare)),
    (Button::legend(Key::Function(4), text!("Undo")), Choice::Undo),
];

/// Makes the game loop show the menu, until the player leaves it or the question changes.
pub(super) fn open(driver: &mut Driver, player: PlayerId) {
    driver.unfinished.menu =
        Some(OpenMenu { player, question: driver.screen.question, turn: driver.position().turn() });
}

pub(crate) fn resume(driver: &mut Driver, menu: OpenMenu) -> UiResult {
    // An undo may go back to before the question that this menu was opened from.
    if driver.screen.question != menu.question || driver.position().turn() != menu.turn {
        return Ok(());
    }
    let player = menu.player;
    open(driver, player);
    match choose(&mut driver.screen, driver.game, player)? {
        Choice::Horsetrade => deals::horsetrade(driver, player, None)?,
        Choice::Deed(action) => commands::change_one_deed(driver, player, action)?,
        Choice::Review => reports::show_owned(&mut driver.screen, driver.game, player)?,
        Choice::ListUnsold => reports::show_unsold(&mut driver.screen, driver.game)?,
        Choice::ViewPositions => reports::show_positions(&mut driver.screen, driver.game)?,
        Choice::Continue => {
            driver.unfinished.menu = None;
            if let Some(Question { seat, kind: QuestionKind::EndTurn }) = menu.question {
                driver.play(seat, Action::EndTurn)?;
            }
        }
        Choice::EndGame => leaving::end_game(driver)?,
        Choice::SaveAndQuit => leaving::save_and_quit(driver)?,
        Choice::Estate => commands::edit_estate(driver, player)?,
        Choice::Trade => deals::trade(driver, player)?,
        Choice::Page(page) => driver.show_page(page)?,
        Choice::OtherPlayer => open(driver, driver.game.next_person(player, driver.screen.elsewhere)),
        Choice::Save => driver.save(Destination::Usual)?,
        Choice::Undo => commands::undo(driver),
        Choice::Back => driver.unfinished.menu = None,
    }
    Ok(())
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(screen: &mut Screen, game: &Game, player: PlayerId) -> UiResult<Choice> {
    let is_guest = screen.ui.work.is_guest();
    let mut choices = Vec::<_, { MENU.len() + KEYS.len() + EXTRAS.len() }>::new();
    choices.extend(
        MENU.iter().map(|&(label, choice)| (Button::new(label).preselected_if(choice == Choice::Continue), choice)),
    );
    choices.extend(KEYS);
    choices.extend(
        (0..)
            .zip(&EXTRAS)
            .map(|(row, &(label, choice))| (Button::new(label).at(MENU_WIDTH, row, PAGE_WIDTH - MENU_WIDTH), choice)),
    );
    for (button, choice) in &mut choices {
        *button = match choice {
            Choice::SaveAndQuit if is_guest => Button::new(STOP_PLAYING),
            Choice::Save => button.offered_if(!is_guest),
            _ => button.offered_if(is_possible(*choice, screen, game, player)),
        };
    }
    log::draw_latest(&mut screen.page(game, text!("Other Business")), game, MENU.len(), LOG_ROWS);
    screen.ui.set_help(Topic::OtherBusiness);
    let question = text!("{} has {}. What next?", game.name(player), game.position().player(player).cash);
    prompt::ask_live(screen.ui, Some(Rect::new(0, 0, MENU_WIDTH, MENU.len())), question, &choices)
}

fn is_possible(choice: Choice, screen: &Screen, game: &Game, player: PlayerId) -> bool {
    let position = game.position();
    match choice {
        Choice::Deed(action) => action.is_possible(position, player),
        Choice::Estate => position.may_raise_cash(player),
        Choice::Review => !position.player(player).deeds.is_empty(),
        Choice::ListUnsold => !position.unsold().is_empty(),
        Choice::OtherPlayer => {
            let next = game.next_person(player, screen.elsewhere);
            next != player && position.may_raise_cash(next)
        }
        Choice::Undo => screen.ui.work.session.can_undo(),
        _ => true,
    }
}
