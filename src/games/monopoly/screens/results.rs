//! Ending a game, and the final tally.

pub(crate) mod statistics;
use heapless::Vec;

use super::board::sounds;
use super::game_screen::{Flow, GameScreen, LEAVE, STAY, page};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Ending, MAX_PLAYERS, Money, PlayerId};
use crate::games::monopoly::save::hall_of_fame::{self, HallOfFame};
use crate::games::shared::saving;
use crate::machine::Key;
use crate::storage::records::AutosaveFile;
use crate::text;
use crate::ui::{Button, Countdown, Ink, prompt};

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
        if !prompt::confirm(self.ui, text!("End the game now, with the richest player as the winner (Y/N)?")) {
            return STAY;
        }
        let choices = [
            (Button::new(text!("(Y)es")), Some(true)),
            (Button::new(text!("(N)o")), Some(false)),
            (Button::BACK, None),
        ];
        let wants_save = prompt::ask(self.ui, text!("Save it first, so that it can be resumed (Y/N)?"), &choices);
        if wants_save.is_none_or(|wanted| wanted && self.save(false).is_none()) {
            return STAY;
        }
        if self.celebrate(Button::legend(Key::Escape, text!("Play on"))) { LEAVE } else { STAY }
    }

    pub(crate) fn final_tally(&mut self) -> Flow {
        // So that the title page no longer offers the game.
        self.autosave();
        self.celebrate(Button::legend(Key::Escape, text!("Quit")));
        LEAVE
    }

    /// Goes through the tally and the pages after it. Says whether the players quit, and did not press `escape` at the tally.
    #[inline(never)] // Or the hall would stay on the stack for the whole game.
    fn celebrate(&mut self, escape: Button) -> bool {
        let (hall, file, mut page, mut is_admitted) =
            (&mut HallOfFame::default(), &mut AutosaveFile::new(hall_of_fame::FILE), 0, false);
        self.ui.play(sounds::VICTORY);
        loop {
            self.ui.set_help(Topic::Winning);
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
                    (
                        Button::legend(Key::Enter, if page == LAST_PAGE { text!("Quit") } else { text!("Next") }),
                        Step::Next,
                    ),
                    (Button::legend(Key::Char('Q'), text!("Quit")), Step::Quit),
                    (Button::BACK, Step::Back),
                ];
                prompt::ask(self.ui, text!("Page {} of {}.", page + 1, LAST_PAGE + 1), &choices)
            };
            let is_playing_on = page == 0 && step == Step::Back && self.game.position().winner().is_none();
            if !is_playing_on && !core::mem::replace(&mut is_admitted, true) {
                saving::load_or_warn(self.ui, file, hall);
                if hall.add_winners(self.game, self.ui.machine().now()) {
                    saving::save_or_prompt(self.ui, &mut self.save_status, file, hall);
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
        const COLUMNS: [(Text, usize); 5] =
            [(text!("Cash"), 30), (text!("Deeds"), 23), (text!("Built"), 15), (text!("Loans"), 8), (text!("Worth"), 0)];
        let (game, position) = (&*self.game, self.game.position());
        let mut body = page(self.ui, self.board_cache, game, text!("Final tally"));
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
        body.put(0, 2 + ranking.len(), Ink::Faint, text!("Worth is cash, deeds and buildings, less loans."));

        let why = match position.ending() {
            _ if position.solvent_players().count() == 1 => text!("Everyone else is out of the game."),
            Some(Ending::Rounds) => text!("The last round is over, so the richest wins."),
            Some(Ending::Time) => text!("Time ran out, so the richest wins."),
            Some(Ending::SuddenDeath) => text!("The first bankruptcy ended it: the richest wins."),
            None => text!("You agreed to stop, so the richest wins."),
        };
        body.put(0, 0, Ink::Plain, why);
        let verb = if leaders.iter().count() == 1 { text!("wins") } else { text!("share the win") };
        let verdict = text!("{} {verb}!", text::list(leaders.iter().map(|player| game.name(player)), " and "));
        prompt::ask(
            self.ui,
            verdict,
            &[
                (Button::new(text!("(C)harts and hall of fame")).preselected(), Step::Next),
                (Button::new(text!("(Q)uit")), Step::Quit),
                (escape, Step::Back),
            ],
        )
    }
}
