//! What the computer players say, and what a person is told of another machine's answer.

use core::fmt::{self, Display};

use super::background::strategy;
use super::board::deeds::group_members;
use super::board::screen::Screen;
use super::board::sentences::with_single_periods;
use crate::games::monopoly::computer::{self, Character, ComputerPlayer, Idea, Motive, Objection, Strategy};
use crate::games::monopoly::rules::Deal;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind, Session};
use crate::ui::Console;

/// Lets one computer remark on the events from this one on, unless there is a message to show already.
pub(super) fn remark(screen: &mut Screen, game: &Game, first_event: usize) {
    if screen.ui.has_message() || !has_room_for_remark(screen) {
        return;
    }
    let ui = &mut *screen.ui;
    for (number, event) in ui.work.session.log().since(first_event) {
        for seat in game.position().solvent_players().filter(|&seat| game.computer(seat).is_some()) {
            let name = game.name(seat);
            if let Some(remark) = Character::named(name).remark(seat, event, number) {
                ui.console.announce(text!("{name}: \"{remark}\""));
                screen.has_remark = true;
                return;
            }
        }
    }
}

/// Takes a remark away if the next question has no room for it.
pub(super) fn drop_stale_remark(screen: &mut Screen) {
    if screen.has_remark && !has_room_for_remark(screen) {
        screen.ui.clear_message();
    }
    screen.has_remark &= screen.ui.has_message();
}

/// In an auction or on an offer, a remark would cover the list of keys.
fn has_room_for_remark(screen: &Screen) -> bool {
    screen.question.is_some_and(|next| !next.kind.is_interruption())
}

/// Says what the log does not show of an answer that has just been taken.
pub(super) fn explain(screen: &mut Screen, game: &Game, question: &Question, answer: &Answer) {
    match (game.computer(question.seat), &question.kind) {
        (Some(level), QuestionKind::Offer { deal, is_counter, is_own_idea, .. })
            if screen.is_here(deal.proposer.player) =>
        {
            let idea = if *is_own_idea { Idea::Mine } else { Idea::Theirs };
            let strategy = strategy(game, question.seat, level);
            let ui = &mut *screen.ui;
            explain_answer(&mut ui.console, &ui.work.session, deal, *is_counter, idea, &strategy, &answer.action);
        }
        (None, kind) if answer.action == Action::Refuse && !screen.is_here(answer.seat) => {
            let name = game.name(answer.seat);
            if *kind == QuestionKind::AgreeToEnd {
                screen.ui.announce(text!("{name} says no to ending the game."));
            } else {
                screen.ui.announce(text!("{name} says no to the deal."));
            }
        }
        _ => {}
    }
}

/// Tells a person why a computer refuses their deal, or that it wants less than they offered.
#[inline(never)] // Keeps its plans and deals off the stack under other screens.
fn explain_answer(
    console: &mut Console,
    session: &Session,
    deal: &Deal,
    is_counter: bool,
    idea: Idea,
    strategy: &Strategy,
    action: &Action,
) {
    let game = session.game();
    let me = deal.responder.player;
    if game.computer(deal.proposer.player).is_some() {
        return;
    }
    if let Action::Counter(counter) = action {
        if -counter.price() < deal.price() {
            console.announce(text!("{} says: that is too kind. This would be fair.", game.name(me)));
        } else if is_counter {
            console.warn(text!("{} says no: This is my final price.", game.name(me)));
        }
    }
    if *action != Action::Refuse {
        return;
    }
    let computer::Answer::Refuse(objection) = ComputerPlayer::new(session.view(me), strategy).answer(deal, idea) else {
        return;
    };
    let reason = fmt::from_fn(|f| match objection {
        // Translators: {0} is a sentence that gives the reason for a price.
        Objection::CannotPayEnough(motive) => write_text!(f, "{} You cannot pay enough.", words_for(game, motive)),
        Objection::NoUse => words_for(game, Motive::NoUse).fmt(f),
        Objection::CouldNotPayDebt => write_text!(f, "I still could not pay my debt."),
        Objection::YourDebtComesFirst => write_text!(f, "What I would pay is no help with your debt."),
        Objection::GetsItAllAnyway => write_text!(f, "You cannot pay me, so I expect to get it all anyway."),
    });
    console.warn(with_single_periods(&text!("{} says no: {reason}", game.name(me))));
}

/// Returns the reason for the price of a deal, if a computer proposes it.
#[inline(never)] // Keeps its deal and its strategy off the stack under other screens.
pub(super) fn motive_for(session: &Session, deal: &Deal) -> Option<Motive> {
    let seat = deal.proposer.player;
    let strategy = strategy(session.game(), seat, session.game().computer(seat)?);
    Some(ComputerPlayer::new(session.view(seat), &strategy).motive(&deal.reversed()))
}

pub(super) fn words_for(game: &Game, motive: Motive) -> impl Display {
    fmt::from_fn(move |f| match motive {
        Motive::PaysMyDebt => write_text!(f, "I need the cash to pay my debt."),
        Motive::Rival(rival) => write_text!(f, "{} wants it too. This would beat that offer.", game.name(rival)),
        Motive::RichestWins => write_text!(f, "The richest wins, so I go by the printed prices."),
        Motive::BreaksMyGroup(group) => write_text!(f, "It would break up my {}.", group_members(group)),
        Motive::CompletesBoth { mine, yours } => {
            write_text!(f, "You would have all the {}, and I all the {}.", group_members(yours), group_members(mine))
        }
        Motive::CompletesYourGroup(group) => write_text!(f, "It would give you all the {}.", group_members(group)),
        Motive::AllMyCash => write_text!(f, "That is all the cash I can pay."),
        Motive::CompletesMyGroup(group) => write_text!(f, "It would give me all the {}.", group_members(group)),
        Motive::NoUse => write_text!(f, "I do not need it."),
        Motive::WorthNoMore => write_text!(f, "That is all it is worth to me."),
        Motive::Favorite => write_text!(f, "It is one of my favorites."),
        Motive::PrintedPrices => write_text!(f, "I go by the printed prices."),
        Motive::Blocks(player) => write_text!(f, "I need it to stop {}.", game.name(player)),
        Motive::Collecting(group) => write_text!(f, "I am collecting the {}.", group_members(group)),
        Motive::HelpsYourGroup(group) => write_text!(f, "It would help you to collect the {}.", group_members(group)),
        Motive::WouldRatherKeep => write_text!(f, "I am happy to keep it, unless I am paid well."),
    })
}
