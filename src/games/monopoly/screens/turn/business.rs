//! The Other Business menu.

use heapless::Vec;

use super::leaving::{self, Flow};
use super::{commands, deals};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{PlayerId, Seats};
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::screens::board::{log, log_page, look, reports, standings};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::one_deed::DeedAction;
use crate::games::monopoly::screens::linked::STOP_PLAYING;
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::session::Session;
use crate::machine::Key;
use crate::ui::{Button, Rect, prompt};

const MENU_WIDTH: usize = 33;
const LOG_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterBusiness {
    /// At the end of a turn, this also ends it.
    ContinueGame,
    GoBack,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Horsetrade,
    Build,
    Sell,
    Review,
    ListUnsold,
    Mortgage,
    Unmortgage,
    ViewPositions,
    Continue,
    EndGame,
    SaveAndQuit,
    Estate,
    Trade,
    Look,
    Click,
    Standings,
    Log,
    OtherPlayer,
    Save,
    Undo,
    Back,
}

/// The original game's entries.
const MENU: [(Text, Choice); 11] = [
    (text!("(H)orsetrade: make a deal"), Choice::Horsetrade),
    (text!("(B)uy houses or hotels"), Choice::Build),
    (text!("Se(l)l houses or hotels"), Choice::Sell),
    (text!("(R)eview what you own"), Choice::Review),
    (text!("(G)et list of unsold properties"), Choice::ListUnsold),
    (text!("(M)ortgage: borrow on a deed"), Choice::Mortgage),
    (text!("(U)nmortgage: pay a loan back"), Choice::Unmortgage),
    (text!("(V)iew players' positions"), Choice::ViewPositions),
    (text!("(C)ontinue game"), Choice::Continue),
    (text!("(E)nd game"), Choice::EndGame),
    (text!("(S)ave game and quit"), Choice::SaveAndQuit),
];

/// These go in a second column.
const EXTRAS: [(Text, Choice); 4] = [
    (text!("Est(a)te screen"), Choice::Estate),
    (text!("(T)rade screen"), Choice::Trade),
    (text!("Loo(k) around"), Choice::Look),
    (text!("Other (p)layer"), Choice::OtherPlayer),
];

const KEYS: [(Button, Choice); 6] = [
    (Button::BACK, Choice::Back),
    (Button::legend(Key::Function(2), text!("Save")), Choice::Save),
    (log_page::BUTTON, Choice::Log),
    (standings::BUTTON, Choice::Standings),
    (Button::CLICK, Choice::Click),
    (Button::legend(Key::Function(4), text!("Undo")), Choice::Undo),
];

pub(super) fn show_menu(driver: &mut Driver, mut player: PlayerId) -> Flow<AfterBusiness> {
    let question = driver.session.question().copied();
    let turn = driver.position().turn();
    // An undo may go back to before the question that this menu was opened from.
    while driver.session.question() == question.as_ref() && driver.position().turn() == turn && driver.may_act() {
        let game = driver.session.game();
        let is_guest = driver.is_guest();
        match choose(&mut driver.screen, &driver.session, player, is_guest) {
            Choice::Horsetrade => deals::horsetrade(driver, player),
            Choice::Build => commands::change_one_deed(driver, player, DeedAction::Build),
            Choice::Sell => commands::change_one_deed(driver, player, DeedAction::Sell),
            Choice::Review => reports::show_owned(&mut driver.screen, game, player),
            Choice::ListUnsold => reports::show_unsold(&mut driver.screen, game),
            Choice::Mortgage => commands::change_one_deed(driver, player, DeedAction::Mortgage),
            Choice::Unmortgage => commands::change_one_deed(driver, player, DeedAction::Unmortgage),
            Choice::ViewPositions => reports::show_positions(&mut driver.screen, game),
            Choice::Continue => return Flow::Continue(AfterBusiness::ContinueGame),
            Choice::EndGame => leaving::end_game(driver)?,
            Choice::SaveAndQuit => leaving::save_and_quit(driver)?,
            Choice::Estate => commands::edit_estate(driver, player),
            Choice::Trade => deals::trade(driver, player),
            Choice::Look => look::show(&mut driver.screen, game),
            Choice::Click => look::show_clicked(&mut driver.screen, game),
            Choice::Standings => standings::show(&mut driver.screen, game),
            Choice::Log => log_page::show(&mut driver.screen, &driver.session),
            Choice::OtherPlayer => player = game.next_person(player, driver.screen.elsewhere),
            Choice::Save => driver.save(Destination::Usual),
            Choice::Undo => commands::undo(driver),
            Choice::Back => break,
        }
    }
    Flow::Continue(AfterBusiness::GoBack)
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(screen: &mut Screen, session: &Session, player: PlayerId, is_guest: bool) -> Choice {
    let game = session.game();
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
            _ => button.offered_if(is_possible(*choice, session, player, screen.elsewhere)),
        };
    }
    log::draw_latest(&mut screen.page(game, text!("Other Business")), game, MENU.len(), LOG_ROWS);
    screen.ui.set_help(Topic::OtherBusiness);
    let question = text!("{} has {}. What next?", game.name(player), game.position().player(player).cash);
    prompt::menu(screen.ui, Rect::new(0, 0, MENU_WIDTH, MENU.len()), question, &choices)
}

fn is_possible(choice: Choice, session: &Session, player: PlayerId, elsewhere: Seats) -> bool {
    let position = session.position();
    match choice {
        Choice::Build => DeedAction::Build.is_possible(position, player),
        Choice::Sell => DeedAction::Sell.is_possible(position, player),
        Choice::Mortgage => DeedAction::Mortgage.is_possible(position, player),
        Choice::Unmortgage => DeedAction::Unmortgage.is_possible(position, player),
        Choice::Estate => position.may_raise_cash(player),
        Choice::Review => !position.player(player).deeds.is_empty(),
        Choice::ListUnsold => !position.unsold().is_empty(),
        Choice::OtherPlayer => {
            let next = session.game().next_person(player, elsewhere);
            next != player && position.may_raise_cash(next)
        }
        Choice::Undo => session.can_undo(),
        _ => true,
    }
}
