//! Remembers the code and the seats of the game that is being hosted, so that the same guests can go on with it another day.

use zerocopy::FromZeros;

use crate::games::monopoly::link::MAX_CODE_LENGTH;
use crate::games::monopoly::link::Owners;
use crate::games::monopoly::rules::Seats;
use crate::games::monopoly::save::link_keys::LinkKeys;
use crate::games::monopoly::screens::background::{Ui, links};
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::text::PaddedText;

/// Call it when a game starts or ends, and when a seat or the code changes.
pub(crate) fn remember(ui: &mut Ui) {
    let code = text::format::<MAX_CODE_LENGTH>(links(ui).code());
    let Some(host) = ui.work.host().filter(|host| host.roster().game.is_some()) else { return };
    let session = &ui.work.session;
    let result = LinkKeys::update(ui.console.files(), &mut |keys| {
        let hosted = &mut keys.hosted;
        hosted.zero();
        if session.question().is_some() {
            hosted.set_game(session.game().id());
            hosted.code = PaddedText::new(&code);
            hosted.owners = host.owners().map(Into::into);
            for seat in host.roster().here.iter() {
                hosted.is_here[seat.index()] = 1;
            }
        }
    });
    if let Err(error) = result {
        ui.warn(text!("Who has each seat was not saved: {error}."));
    }
}

/// Goes back to the code of the last game, if that is not finished.
#[inline(never)] // Holds the keys.
pub(crate) fn resume_code(ui: &mut Ui) {
    let keys = LinkKeys::load(ui.files());
    if !keys.hosted.code.get().is_empty() {
        links(ui).resume_code(keys.hosted.code.get());
    }
}

/// Returns whose a saved game's seats are, and which the host played. Only the last game that was hosted has any.
#[inline(never)] // Holds the keys.
pub(crate) fn seats_of(ui: &mut Ui, game: &Game) -> (Owners, Seats) {
    let hosted = LinkKeys::load(ui.files()).hosted;
    if hosted.game() != game.id() {
        return Default::default();
    }
    (hosted.owners.map(Into::into), game.position().seats().filter(|seat| hosted.is_here[seat.index()] != 0).collect())
}
