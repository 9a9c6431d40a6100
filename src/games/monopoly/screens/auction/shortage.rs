//! The questions before and after the auction of a scarce building.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Building, PlayerId, Squares};
use crate::games::monopoly::screens::board::deed_list::{self, Sum};
use crate::games::monopoly::screens::board::log_page;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::pages::{self, Page};
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Button, Ink, UiResult, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Bid,
    Pass,
    Log,
}

/// Asks whether a person wants to bid. A yes counts as wanting all that they can afford.
pub(crate) fn ask_if_wanted(
    screen: &mut Screen,
    game: &mut Game,
    player: PlayerId,
    building: Building,
) -> UiResult<Option<Action>> {
    let position = game.position();
    let stock = position.bank_stock(building).unwrap_or(0);
    let explanation = match building {
        Building::House => {
            text!("Someone is building, and the bank has only {stock} left. If you want a house too, it is auctioned.")
        }
        Building::Hotel => {
            text!("Someone is building, and the bank has only {stock} left. If you want a hotel too, it is auctioned.")
        }
    };
    let choices = [
        (Button::new(text!("(Y)es")), Choice::Bid),
        (Button::new(text!("(N)o")).preselected(), Choice::Pass),
        (Button::BACK, Choice::Pass),
        (log_page::BUTTON, Choice::Log),
    ];
    screen.page(game, text!("Not enough to go around")).paragraph(1, Ink::Plain, explanation);
    screen.ui.set_help(Topic::Shortage);
    match prompt::ask_live(screen.ui, None, text!("{}, do you want to bid (Y/N)?", game.name(player)), &choices)? {
        Choice::Bid => Ok(Some(Action::WantBuildings(position.max_affordable(player, building)))),
        Choice::Pass => Ok(Some(Action::WantBuildings(0))),
        Choice::Log => pages::show(screen, game, Page::Log).map(|()| None),
    }
}

/// Asks the winner where the building goes. The sale is final, so Esc picks the most expensive street.
pub(crate) fn ask_site(screen: &mut Screen, game: &Game, winner: PlayerId, sites: Squares) -> UiResult<Action> {
    // Translators: it asks the player {0} where to put a building.
    let picked = deed_list::pick(screen, game, &text!("Where, {}?", game.name(winner)), sites, sites, Sum::Rent)?;
    Ok(Action::PlaceBuilding(picked.or(sites.iter().last()).expect("the winner of a building has a site for it")))
}
