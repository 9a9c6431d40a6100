//! Brings the screens' copy of the game up to date.

use super::background::Changes;
use super::board::screen::Screen;
use super::comments;
use crate::games::monopoly::session::game::Game;

/// Returns what has changed, if anything has.
#[inline(never)] // Keeps its frame off the stack under the screens.
pub(super) fn with_session(screen: &mut Screen, game: &mut Game) -> Option<Changes> {
    let changes = screen.ui.work.take_changes()?;
    let work = &screen.ui.work;
    screen.elsewhere = work.seats_elsewhere();
    // A guest's session is empty after a snapshot that was impossible.
    if work.session.game().names().is_empty() {
        return None;
    }
    game.copy_from(work.session.game());
    screen.question = work.session.question().copied();
    if changes.is_log_new {
        screen.news.restart(work.session.log());
    }
    screen.news.follow(game, work.session.log(), screen.elsewhere);
    screen.ui.work.session.set_first_unseen(screen.news.first_unseen());
    comments::drop_stale_remark(screen);
    if let Some((question, answer)) = &changes.last_answer {
        comments::explain(screen, game, question, answer);
    }
    Some(changes)
}
