//! The final tally: what everyone is worth, and who won.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Ending, Money, Position};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Ink, Pane};

/// Each heading, and its column's distance from the right edge.
const COLUMNS: [(Text, usize); 5] = [
    // Translators: a heading, in at most 7 columns.
    (text!(context: "tally", "Cash"), 30),
    // Translators: what the deeds are worth, in at most 6 columns.
    (text!(context: "tally", "Deeds"), 23),
    // Translators: what the buildings are worth, in at most 7 columns.
    (text!(context: "tally", "Built"), 15),
    // Translators: what is owed on mortgages, in at most 6 columns.
    (text!(context: "tally", "Loans"), 8),
    // Translators: the total, in at most 7 columns.
    (text!(context: "tally", "Worth"), 0),
];
const FIRST_PLAYER_ROW: usize = 2;

pub(super) fn draw(screen: &mut Screen, game: &Game) {
    draw_table(&mut screen.final_page(game, text!("Final tally")), game, &why_it_ended(game.position()));
}

/// Draws a line of text, and below it what everyone is worth.
pub(crate) fn draw_table(body: &mut Pane, game: &Game, caption: &dyn Display) {
    body.put(0, 0, Ink::Plain, caption);
    let position = game.position();
    for (heading, margin) in COLUMNS {
        body.right(margin, 1, Ink::Frame, heading);
    }
    let ranking = position.ranking();
    let mut top_worth = None;
    for (y, &player) in (FIRST_PLAYER_ROW..).zip(&ranking) {
        if !position.is_playing(player) {
            body.put(0, y, Ink::Strong, game.name(player));
            // Translators: a player who is out of the game.
            body.right(0, y, Ink::Plain, text!("out"));
            continue;
        }
        let worth = position.worth(player);
        let net = worth.net();
        let ink = if *top_worth.get_or_insert(net) == net { Ink::Key } else { Ink::Strong };
        body.put(0, y, ink, game.name(player));
        for (sum, (_, margin)) in [worth.cash, worth.deeds, worth.buildings, worth.mortgages].into_iter().zip(COLUMNS) {
            draw_amount(body, margin, y, Ink::Plain, sum);
        }
        draw_amount(body, 0, y, ink, net);
    }
    body.put(
        0,
        FIRST_PLAYER_ROW + ranking.len(),
        Ink::Faint,
        // Translators: at most 50 columns.
        text!("Worth is cash, deeds and buildings, minus loans."),
    );
}

/// Draws an amount that ends `margin` from the right edge.
fn draw_amount(body: &mut Pane, margin: usize, y: usize, ink: Ink, amount: Money) {
    let amount = amount.in_seven_columns();
    body.glyphs(body.width() - margin - amount.codes().len(), y, ink, amount.codes());
}

fn why_it_ended(position: &Position) -> Text {
    if position.solvent_players().count() == 1 {
        // Translators: at most 50 columns.
        return text!("Everyone else is out of the game.");
    }
    match position.ending() {
        // Translators: at most 50 columns.
        Some(Ending::Rounds) => text!("The last round is over, so the richest wins."),
        // Translators: at most 50 columns.
        Some(Ending::Time) => text!("Time ran out, so the richest wins."),
        // Translators: at most 50 columns.
        Some(Ending::SuddenDeath) => text!("The first bankruptcy ended it: the richest wins."),
        // Translators: at most 50 columns.
        None => text!("The game was ended early, so the richest wins."),
    }
}

/// Names the winner or winners.
pub(super) fn verdict(game: &Game) -> impl Display {
    let leaders = game.position().leaders();
    let names = text::and_list(leaders.iter().map(|player| game.name(player)));
    fmt::from_fn(move |f| {
        if leaders.len() == 1 { write_text!(f, "{names} wins!") } else { write_text!(f, "{names} share the win!") }
    })
}
