//! Asks a person about an offer.

use core::fmt;

use super::editor::{Editor, Purpose};
use super::summary;
use crate::dos::far::Text;
use crate::games::monopoly::computer::{Answer, ComputerPlayer, Idea, Objection};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::Deal;
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::deeds;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::sentences::with_single_periods;
use crate::games::monopoly::screens::board::{log_page, standings};
use crate::games::monopoly::screens::pages::{self, Page};
use crate::games::monopoly::screens::{chat, comments};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, QUIET_ROUNDS, Session};
use crate::machine::Key;
use crate::ui::{Button, Console, Ink, UiResult, prompt};

const FOR_UNASKED_OFFERS: Text = text!("That is for a computer's offer that you did not ask for.");

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Refuse,
    Counter,
    Quiet,
    NotForSale,
    NoMoreOffers,
    Hint,
    Page(Page),
}

/// Asks a deal's responder for an answer. `is_unasked` is for a computer's first offer.
/// Returns `None` if they did something else.
pub(crate) fn ask(
    screen: &mut Screen,
    game: &mut Game,
    deal: &Deal,
    is_counter: bool,
    is_unasked: bool,
) -> UiResult<Option<Action>> {
    draw(screen, game, deal, is_counter);
    let ui = &mut *screen.ui;
    ui.set_help(Topic::Offers);
    Ok(match choose(ui, game, deal, is_unasked)? {
        Choice::Accept => Some(Action::Accept),
        Choice::Refuse => Some(Action::Refuse),
        Choice::Counter => Editor::new(deal.reversed(), Purpose::CounterOffer).ask(ui, game)?,
        Choice::Quiet => {
            ui.announce(text!("No more offers from the computer for {QUIET_ROUNDS} rounds."));
            Some(Action::RefuseAndAskForQuiet)
        }
        Choice::NotForSale => {
            let deeds = deal.responder.deeds;
            ui.announce(with_single_periods(&text!("Not for sale: {}. F6 can change that.", deeds::names(deeds))));
            Some(Action::SetForSale { deeds, is_for_sale: false })
        }
        Choice::NoMoreOffers => {
            ui.announce(text!("No more offers in this game. F6 can change that."));
            Some(Action::WantOffers(false))
        }
        Choice::Hint => {
            show_hint(&mut ui.console, &ui.work.session, deal);
            None
        }
        Choice::Page(page) => {
            pages::show(screen, game, page)?;
            None
        }
    })
}

/// Shows the deal, and under it a computer's reason for its price.
fn draw(screen: &mut Screen, game: &Game, deal: &Deal, is_counter: bool) {
    const REASON_ROWS: usize = 2;
    // Translators: a title, in at most 19 columns.
    let title = if is_counter { text!("A counter-offer") } else { text!("An offer") };
    let motive = comments::motive_for(&screen.ui.work.session, deal);
    let y = summary::draw(screen, game, title, deal, if motive.is_some() { REASON_ROWS } else { 0 });
    if let Some(motive) = motive {
        let words = comments::words_for(game, motive);
        let reason = with_single_periods(&words);
        screen.ui.body().paragraph(y, Ink::Strong, text!("{}: \"{reason}\"", game.name(deal.proposer.player)));
    }
}

#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(ui: &mut Ui, game: &Game, deal: &Deal, is_unasked: bool) -> UiResult<Choice> {
    let [proposer, responder] = deal.players().map(|player| game.name(player));
    let wants_deeds = is_unasked && !deal.responder.deeds.is_empty();
    // Nothing is preselected, so that a stray Enter neither makes the deal nor throws it away.
    let choices = [
        (Button::new(text!("(A)ccept")), Choice::Accept),
        (Button::new(text!("(R)efuse")), Choice::Refuse),
        (Button::new(text!("(C)ounter")), Choice::Counter),
        // Translators: this, "(A)ccept", "(R)efuse" and "(C)ounter" share 43 columns.
        (Button::new(text!("(Q)uiet, please")).only_if_else_say(is_unasked, FOR_UNASKED_OFFERS), Choice::Quiet),
        (
            Button::letter_shortcut(text!("(K) Not for sale"))
                .only_if_else_say(is_unasked, FOR_UNASKED_OFFERS)
                .only_if_else_say(wants_deeds, text!("This offer asks for none of your deeds.")),
            Choice::NotForSale,
        ),
        (
            Button::letter_shortcut(text!("(O) Turn offers off")).only_if_else_say(is_unasked, FOR_UNASKED_OFFERS),
            Choice::NoMoreOffers,
        ),
        (Button::legend(Key::Escape, text!("Refuse")), Choice::Refuse),
        (log_page::BUTTON, Choice::Page(Page::Log)),
        (Button::legend(Key::Function(8), text!("Hint")), Choice::Hint),
        (standings::BUTTON, Choice::Page(Page::Standings)),
        (chat::button(ui), Choice::Page(Page::Chat)),
    ];
    // Translators: at most 50 columns, with two names of 12.
    prompt::ask_live(ui, None, text!("{responder}, what do you say to {proposer}?"), &choices)
}

#[inline(never)] // Keeps its deals off the stack under other screens.
fn show_hint(console: &mut Console, session: &Session, deal: &Deal) {
    let me = deal.responder.player;
    let is_hopeless = session.position().hopeless_debt().is_some_and(|debt| debt.debtor == me);
    let opinion = ComputerPlayer::adviser(session.view(me)).answer(deal, Idea::Theirs);
    let advice = fmt::from_fn(|f| match opinion {
        Answer::Accept if is_hopeless => write_text!(f, "accept. It lets you pay your debt."),
        Answer::Accept => write_text!(f, "accept. This deal raises your chance to win."),
        Answer::Counter(counter) => match (deal.price() < 0, counter.price()) {
            (true, 1..) => write_text!(f, "you would pay too much. Offer {}.", counter.proposer.cash),
            (true, 0) => write_text!(f, "you would pay too much. Offer no cash."),
            (true, _) => write_text!(f, "do not pay for this. Ask for {}.", counter.responder.cash),
            (false, _) => write_text!(f, "you would get too little. Ask for {}.", counter.responder.cash),
        },
        Answer::Refuse(Objection::GetsItAllAnyway) => write_text!(f, "refuse. They cannot pay you, so you get it all."),
        Answer::Refuse(Objection::CouldNotPayDebt) => write_text!(f, "refuse. It is too little to save you."),
        Answer::Refuse(Objection::NoUse) => write_text!(f, "refuse. You do not need it."),
        Answer::Refuse(_) => write_text!(f, "refuse. They cannot pay what this is worth."),
    });
    console.announce(text!("Hint: {advice}"));
}
