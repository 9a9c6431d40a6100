//! The Other Business menu, and its pages that only look.

use core::fmt;

use crate::games::monopoly::rules::{PlayerId, SquareKind};
use crate::games::monopoly::screens::board::deeds::{Figure, RENT};
use crate::games::monopoly::screens::board::{self, log};
use crate::games::monopoly::screens::game_screen::{Flow, GameScreen, STAY, Shortcut, page};
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, Surface};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Business {
    Horsetrade,
    Build,
    Liquidate,
    Review,
    ListUnsold,
    Mortgage,
    Unmortgage,
    ViewPositions,
    Continue,
    End,
    SaveAndQuit,
    Save,
    SaveElsewhere,
    Seats,
    Speed,
    OtherPlayer,
    Shortcut(Shortcut),
    Back,
}

const MENU: [(&str, Business); 11] = [
    ("(H)orsetrade with opponent", Business::Horsetrade),
    ("(B)uy houses or hotels", Business::Build),
    ("(L)iquidate houses or hotels", Business::Liquidate),
    ("(R)eview what you own", Business::Review),
    ("(G)et list of unsold properties", Business::ListUnsold),
    ("(M)ortgage", Business::Mortgage),
    ("(U)nmortgage", Business::Unmortgage),
    ("(V)iew players' positions", Business::ViewPositions),
    ("(C)ontinue game", Business::Continue),
    ("(E)nd game", Business::End),
    ("(S)ave game and quit", Business::SaveAndQuit),
];

const EXTRAS: [(&str, Business); 4] = [
    ("Est(a)te screen", Business::Shortcut(Shortcut::Estate)),
    ("(T)rade screen", Business::Shortcut(Shortcut::Trade)),
    ("Loo(k) around", Business::Shortcut(Shortcut::Look)),
    ("Other (p)layer", Business::OtherPlayer),
];

impl GameScreen<'_, '_> {
    /// Says whether the player chose to continue the game, rather than to go back.
    pub(crate) fn other_business(&mut self, mut player: PlayerId) -> Flow<bool> {
        let (turn, decision) = (self.game.position().turn(), self.game.position().decision());
        let mut choices: heapless::Vec<_, 19> = MENU
            .iter()
            .map(|&(label, entry)| (Button::new(label).preselected_if(entry == Business::Continue), entry))
            .collect();
        choices.extend([
            (Button::BACK, Business::Back),
            (Button::legend(Key::Function(2), "Save"), Business::Save),
            (Button::legend(Key::Function(4), "Undo"), Business::Shortcut(Shortcut::Undo)),
        ]);
        choices
            .extend(EXTRAS.iter().zip(0..).map(|(&(label, entry), row)| (Button::new(label).at(33, row, 17), entry)));
        loop {
            let game = &*self.game;
            let mut body = page(self.ui, game, "Other Business");
            log::draw(&mut body.part(Rect::new(0, MENU.len(), body.width(), 3)), game, game.log().len());
            self.ui.help_topic = "Other Business";
            let question =
                format_args!("{} has {}. What next?", game.name(player), game.position().player(player).cash);
            match self.ui.menu(Rect::new(0, 0, 33, MENU.len()), question, &choices) {
                Business::Horsetrade => self.horsetrade(player),
                Business::Build => self.build(player),
                Business::Liquidate => self.liquidate(player),
                Business::Review => self.review(player),
                Business::ListUnsold => self.list_unsold(),
                Business::Mortgage => self.mortgage(player),
                Business::Unmortgage => self.unmortgage(player),
                Business::ViewPositions => self.view_positions(),
                Business::End => self.end_game()?,
                Business::SaveAndQuit => self.save_and_quit()?,
                Business::Save => self.save_and_continue(false),
                Business::Shortcut(Shortcut::Estate) => self.plan_estate(player),
                Business::Shortcut(Shortcut::Trade) => self.trade(player),
                Business::Shortcut(shortcut) => self.follow(shortcut),
                Business::OtherPlayer => player = self.game.next_person(player),
                Business::Continue => return Flow::Continue(true),
                _ => return Flow::Continue(false),
            }
            // An undo may have gone back beyond this menu.
            if (self.game.position().turn(), self.game.position().decision()) != (turn, decision) {
                return Flow::Continue(false);
            }
        }
    }

    /// What Esc opens where there is nothing to go back to.
    pub(crate) fn pause_menu(&mut self) -> Flow {
        loop {
            let speed = crate::text::format::<32>(format_args!("Com(p)uter speed: {}", self.preferences.speed.name()));
            let choices = [
                (Button::new("(C)ontinue game").preselected(), Business::Continue),
                (Button::new("(K)eep playing, but save first"), Business::Save),
                (Button::new("Save in (a)nother slot"), Business::SaveElsewhere),
                (Button::new("(S)ave game and quit"), Business::SaveAndQuit),
                (Button::new("(L)eave or join the game"), Business::Seats),
                (Button::new("(R)ules in force"), Business::Shortcut(Shortcut::Rules)),
                (Button::new(&speed), Business::Speed),
                (Button::new("(E)nd game"), Business::End),
                (Button::BACK, Business::Back),
            ];
            page(self.ui, self.game, "Paused");
            if let Some(clock) = &mut self.ui.countdown {
                clock.stop();
                self.ui.pane(board::CLOCK, Surface::ShadedPaper).center(0, Ink::Frame, "Clock stopped");
            }
            self.ui.help_topic = "Saving";
            match self.ui.menu(Rect::new(8, 3, 33, 8), "The game can wait. What would you like to do?", &choices) {
                Business::Save => self.save_and_continue(false),
                Business::SaveElsewhere => self.save_and_continue(true),
                Business::SaveAndQuit => self.save_and_quit()?,
                Business::Seats => self.change_seats(),
                Business::Shortcut(shortcut) => self.follow(shortcut),
                Business::Speed => {
                    self.preferences.speed = self.preferences.speed.next();
                    continue;
                }
                Business::End => self.end_game()?,
                _ => {}
            }
            return STAY;
        }
    }

    pub(crate) fn review(&mut self, player: PlayerId) {
        let (name, deeds) = (self.game.names()[player.index()].clone(), self.game.position().player(player).deeds);
        if deeds.is_empty() {
            return self.ui.hint(format_args!("{name} owns no properties."));
        }
        self.show_deeds(format_args!("What {name} owns"), deeds, RENT);
    }

    fn list_unsold(&mut self) {
        let unsold = self.game.position().unsold();
        if unsold.is_empty() {
            return self.ui.hint("Every property has been sold.");
        }
        let price = Figure("price", |_, square| square.price());
        self.show_deeds("Unsold properties", unsold, price);
    }

    fn view_positions(&mut self) {
        let game = &*self.game;
        let mut body = page(self.ui, game, "Where everyone is");
        for (row, player) in game.position().solvent_players().enumerate() {
            let place = game.position().player(player);
            board::draw_player(&mut body, 2, 2 + row, game.names(), player, game.name(player));
            let square = fmt::from_fn(|f| match (place.jailed, place.square.kind()) {
                (Some(_), _) => f.write_str("In Jail"),
                (None, SquareKind::Jail) => f.write_str("Just Visiting"),
                _ => write_text!(f, "{}", place.square),
            });
            body.put(21, 2 + row, Ink::Plain, square);
        }
        self.ui.any_key("Press any key to go back.");
    }
}
