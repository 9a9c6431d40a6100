//! Describes a deal in words.

use core::fmt::{self, Display, Formatter};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Deal, Group, Money, Offer, Side};
use crate::games::monopoly::screens::board::deeds::{self, group_name};
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Ink, Pane, Rect};

const ROWS_PER_SIDE: usize = 4;
const CONSEQUENCE_ROWS: usize = 5;
/// More groups than this are counted, and not named.
const MAX_NAMED_GROUPS: usize = 2;

/// Opens a page that says what each side gives.
pub(super) fn draw(screen: &mut Screen, game: &Game, title: Text, deal: &Deal) {
    let mut body = screen.page(game, title);
    for (index, offer) in deal.offers().into_iter().enumerate() {
        let area = Rect::new(0, index * ROWS_PER_SIDE, PAGE_WIDTH, ROWS_PER_SIDE);
        body.part(area)
            .paragraph_that_fits(Ink::Strong, &text!("{} gives {}.", game.name(offer.player), contents(offer)));
    }
}

/// Like [`draw`], but also says what the deal would lead to.
pub(super) fn draw_with_consequences(screen: &mut Screen, game: &Game, title: Text, deal: &Deal) {
    draw(screen, game, title, deal);
    draw_consequences(&mut screen.ui.body(), 2 * ROWS_PER_SIDE, game, deal);
}

/// Says which groups a deal completes or breaks up, and any sale or interest that it forces.
pub(super) fn draw_consequences(body: &mut Pane, first_row: usize, game: &Game, deal: &Deal) {
    let position = game.position();
    let consequences = fmt::from_fn(|f| {
        for side in Side::BOTH {
            let name = game.name(deal[side].player);
            write_groups(f, name, text!("completes"), position.groups_completed(deal, side))?;
            write_groups(f, name, text!("breaks up"), position.groups_broken(deal, side))?;
            let proceeds = position.forced_sale_proceeds(deal[side].deeds);
            if proceeds > Money::ZERO {
                write_text!(f, "{name} must first sell buildings, for {proceeds}. ")?;
            }
            let interest = position.interest_on_receiving(deal[side.other()].deeds);
            if interest > Money::ZERO {
                write_text!(f, "{name} pays {interest} interest. ")?;
            }
        }
        Ok(())
    });
    body.part(Rect::new(0, first_row, PAGE_WIDTH, CONSEQUENCE_ROWS)).paragraph_that_fits(Ink::Key, &consequences);
}

fn write_groups(f: &mut Formatter, name: &str, verb: Text, groups: impl Iterator<Item = Group> + Clone) -> fmt::Result {
    match groups.clone().count() {
        0 => Ok(()),
        1..=MAX_NAMED_GROUPS => write_text!(f, "{name} {verb} {}. ", text::list(groups.map(group_name), " and ")),
        count => write_text!(f, "{name} {verb} {count} groups. "),
    }
}

/// Describes one side of a deal, as in "$100, with Boardwalk".
pub(crate) fn contents(offer: &Offer) -> impl Display {
    fmt::from_fn(|f| {
        if offer.is_empty() {
            return write_text!(f, "nothing");
        }
        let cards = if offer.jail_cards == 1 { text!("a jail card") } else { text!("two jail cards") };
        let deeds = deeds::all_names(offer.deeds);
        let parts: [Option<&dyn Display>; 3] = [
            (offer.cash > Money::ZERO).then_some(&offer.cash),
            (offer.jail_cards > 0).then_some(&cards),
            (!offer.deeds.is_empty()).then_some(&deeds),
        ];
        text::list(parts.into_iter().flatten(), ", with ").fmt(f)
    })
}
