//! Ending a game, and the final tally.

use heapless::Vec;

use super::table::{Flow, LEAVE, STAY, Table, page};
use crate::machine::Key;
use crate::monopoly::rules::{MOST_PLAYERS, Money, PlayerId};
use crate::text;
use crate::ui::{Button, Ink};

impl Table<'_, '_> {
    /// Ends the game by agreement, before anyone has won it outright.
    pub(super) fn end_game(&mut self) -> Flow {
        if !self.ui.confirm("End the game now, with the richest player as the winner (Y/N)?") {
            return STAY;
        }
        let choices = [(Button::new("(Y)es"), Some(true)), (Button::new("(N)o"), Some(false)), (Button::BACK, None)];
        let wants_save = self.ui.ask("Save it first, so that it can be resumed (Y/N)?", &choices);
        if wants_save.is_none_or(|wanted| wanted && !self.save()) {
            return STAY;
        }
        if self.show_tally(Button::legend(Key::Escape, "Play on")) { LEAVE } else { STAY }
    }

    pub(super) fn final_tally(&mut self) -> Flow {
        self.show_tally(Button::legend(Key::Escape, "Quit"));
        LEAVE
    }

    /// Says whether it was left by its Quit button, and not by `escape`.
    fn show_tally(&mut self, escape: Button) -> bool {
        const COLUMNS: [(&str, usize); 5] = [("Cash", 30), ("Deeds", 23), ("Built", 15), ("Loans", 8), ("Worth", 0)];
        let (game, position) = (&*self.game, self.game.position());
        let mut body = page(self.ui, game, "Final tally");
        for (heading, margin) in COLUMNS {
            body.right(margin, 1, Ink::Frame, heading);
        }
        let ranking: Vec<PlayerId, MOST_PLAYERS> = position.ranking();
        let leaders = ranking.iter().take_while(|&&player| position.is_leading(player));
        for (y, &player) in (2..).zip(&ranking) {
            let (worth, ink) =
                (position.worth(player), if position.is_leading(player) { Ink::Key } else { Ink::Strong });
            body.put(0, y, ink, game.name(player));
            if !position.is_playing(player) {
                body.right(0, y, Ink::Plain, "bankrupt");
                continue;
            }
            let sums: [Money; 5] = [worth.cash, worth.deeds, worth.buildings, worth.mortgages, worth.net()];
            for (sum, (_, margin)) in sums.into_iter().zip(COLUMNS) {
                body.right(margin, y, if margin == 0 { ink } else { Ink::Plain }, sum);
            }
        }
        body.put(0, 3 + ranking.len(), Ink::Faint, "Worth is cash, deeds and buildings, less loans.");

        let verb = if leaders.clone().count() == 1 { "wins" } else { "share the win" };
        let verdict = format_args!("{} {verb}!", text::list(leaders.map(|&player| game.name(player)), " and "));
        self.ui.help_topic = "Winning";
        self.ui.ask(verdict, &[(Button::new("(Q)uit").preselected(), true), (escape, false)])
    }
}
