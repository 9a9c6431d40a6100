//! Ending a game, and the final tally.

pub(crate) mod statistics;
use heapless::Vec;

use super::board::sounds;
use super::game_screen::{Flow, GameScreen, LEAVE, STAY, page};
use crate::games::monopoly::rules::{Ending, MAX_PLAYERS, Money, PlayerId};
use crate::games::monopoly::save::hall_of_fame::{self, HallOfFame};
use crate::machine::Key;
use crate::storage::records::AutosaveFile;
use crate::text;
use crate::ui::{Button, Countdown, Ink};

const LAST_PAGE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Next,
    Back,
    Quit,
}

impl GameScreen<'_, '_> {
    /// Ends the game by agreement, before anyone has won it outright.
    pub(crate) fn end_game(&mut self) -> Flow {
        if !self.ui.confirm("End the game now, with the richest player as the winner (Y/N)?") {
            return STAY;
        }
        let choices = [(Button::new("(Y)es"), Some(true)), (Button::new("(N)o"), Some(false)), (Button::BACK, None)];
        let wants_save = self.ui.ask("Save it first, so that it can be resumed (Y/N)?", &choices);
        if wants_save.is_none_or(|wanted| wanted && self.save(false).is_none()) {
            return STAY;
        }
        if self.celebrate(Button::legend(Key::Escape, "Play on")) { LEAVE } else { STAY }
    }

    pub(crate) fn final_tally(&mut self) -> Flow {
        // So that the title page no longer offers the game.
        self.autosave();
        self.celebrate(Button::legend(Key::Escape, "Quit"));
        LEAVE
    }

    /// Goes through the tally and the pages after it. Says whether the players quit, and did not press `escape` at the tally.
    #[inline(never)] // Or the hall would stay on the stack for the whole game.
    fn celebrate(&mut self, escape: Button) -> bool {
        let (hall, file, mut page, mut is_admitted) =
            (&mut HallOfFame::default(), &mut AutosaveFile::new(hall_of_fame::FILE), 0, false);
        self.ui.play(sounds::VICTORY);
        loop {
            self.ui.help_topic = "Winning";
            let step = if page == 0 {
                self.show_tally(escape)
            } else {
                self.ui.countdown.iter_mut().for_each(Countdown::stop);
                match page {
                    1 => statistics::draw_chart(self.ui, self.game),
                    2 => statistics::draw_facts(self.ui, self.game),
                    _ => statistics::draw_hall(self.ui, hall, Some(self.game.id())),
                }
                let choices = [
                    (Button::legend(Key::Enter, if page == LAST_PAGE { "Quit" } else { "Next" }), Step::Next),
                    (Button::legend(Key::Char('Q'), "Quit"), Step::Quit),
                    (Button::BACK, Step::Back),
                ];
                self.ui.ask(format_args!("Page {} of {}.", page + 1, LAST_PAGE + 1), &choices)
            };
            let is_playing_on = page == 0 && step == Step::Back && self.game.position().winner().is_none();
            if !is_playing_on && !core::mem::replace(&mut is_admitted, true) {
                self.ui.recall(file, hall);
                if hall.add_winners(self.game, self.ui.now()) {
                    self.ui.keep(file, hall);
                }
            }
            match step {
                Step::Next if page < LAST_PAGE => page += 1,
                Step::Back if page > 0 => page -= 1,
                _ => return step != Step::Back,
            }
        }
    }

    fn show_tally(&mut self, escape: Button) -> Step {
        const COLUMNS: [(&str, usize); 5] = [("Cash", 30), ("Deeds", 23), ("Built", 15), ("Loans", 8), ("Worth", 0)];
        let (game, position) = (&*self.game, self.game.position());
        let mut body = page(self.ui, game, "Final tally");
        for (heading, margin) in COLUMNS {
            body.right(margin, 1, Ink::Frame, heading);
        }
        let ranking: Vec<PlayerId, MAX_PLAYERS> = position.ranking();
        let leaders = position.leaders();
        for (y, &player) in (2..).zip(&ranking) {
            let (worth, ink) = (position.worth(player), if leaders.contains(player) { Ink::Key } else { Ink::Strong });
            body.put(0, y, ink, game.name(player));
            if !position.is_playing(player) {
                body.right(0, y, Ink::Plain, "out");
                continue;
            }
            let sums: [Money; 5] = [worth.cash, worth.deeds, worth.buildings, worth.mortgages, worth.net()];
            for (sum, (_, margin)) in sums.into_iter().zip(COLUMNS) {
                body.right(margin, y, if margin == 0 { ink } else { Ink::Plain }, sum);
            }
        }
        body.put(0, 2 + ranking.len(), Ink::Faint, "Worth is cash, deeds and buildings, less loans.");

        let why = match position.ending() {
            _ if position.solvent_players().count() == 1 => "Everyone else is out of the game.",
            Some(Ending::Rounds) => "The last round is over, so the richest wins.",
            Some(Ending::Time) => "Time ran out, so the richest wins.",
            Some(Ending::SuddenDeath) => "The first bankruptcy ended it: the richest wins.",
            None => "You agreed to stop, so the richest wins.",
        };
        body.put(0, 0, Ink::Plain, why);
        let verb = if leaders.iter().count() == 1 { "wins" } else { "share the win" };
        let verdict = format_args!("{} {verb}!", text::list(leaders.iter().map(|player| game.name(player)), " and "));
        self.ui.ask(
            verdict,
            &[
                (Button::new("(C)harts and hall of fame").preselected(), Step::Next),
                (Button::new("(Q)uit"), Step::Quit),
                (escape, Step::Back),
            ],
        )
    }
}
