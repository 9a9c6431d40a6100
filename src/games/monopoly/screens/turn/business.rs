//! The Other Business menu, and its pages that only look.

use core::fmt;

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{PlayerId, SquareKind};
use crate::games::monopoly::screens::board::deeds::{Figure, RENT};
use crate::games::monopoly::screens::board::{self, log};
use crate::games::monopoly::screens::game_screen::{Flow, GameScreen, STAY, Shortcut, page};
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, Surface, prompt};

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

const MENU: [(Text, Business); 11] = [
    (text!("(H)orsetrade with opponent"), Business::Horsetrade),
    (text!("(B)uy houses or hotels"), Business::Build),
    (text!("(L)iquidate houses or hotels"), Business::Liquidate),
    (text!("(R)eview what you own"), Business::Review),
    (text!("(G)et list of unsold properties"), Business::ListUnsold),
    (text!("(M)ortgage"), Business::Mortgage),
    (text!("(U)nmortgage"), Business::Unmortgage),
    (text!("(V)iew players' positions"), Business::ViewPositions),
    (text!("(C)ontinue game"), Business::Continue),
    (text!("(E)nd game"), Business::End),
    (text!("(S)ave game and quit"), Business::SaveAndQuit),
];

const EXTRAS: [(Text, Business); 4] = [
    (text!("Est(a)te screen"), Business::Shortcut(Shortcut::Estate)),
    (text!("(T)rade screen"), Business::Shortcut(Shortcut::Trade)),
    (text!("Loo(k) around"), Business::Shortcut(Shortcut::Look)),
    (text!("Other (p)layer"), Business::OtherPlayer),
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
            (Button::legend(Key::Function(2), text!("Save")), Business::Save),
            (Button::legend(Key::Function(4), text!("Undo")), Business::Shortcut(Shortcut::Undo)),
        ]);
        choices
            .extend(EXTRAS.iter().zip(0..).map(|(&(label, entry), row)| (Button::new(label).at(33, row, 17), entry)));
        loop {
            let game = &*self.game;
            let mut body = page(self.ui, self.board_cache, game, text!("Other Business"));
            log::draw(&mut body.part(Rect::new(0, MENU.len(), body.width(), 3)), game, game.log().len());
            self.ui.set_help(Topic::OtherBusiness);
            let question = text!("{} has {}. What next?", game.name(player), game.position().player(player).cash);
            match prompt::menu(self.ui, Rect::new(0, 0, 33, MENU.len()), question, &choices) {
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
            let speed = crate::text::format::<32>(text!("Com(p)uter speed: {}", self.preferences.speed.name()));
            let choices = [
                (Button::new(text!("(C)ontinue game")).preselected(), Business::Continue),
                (Button::new(text!("(K)eep playing, but save first")), Business::Save),
                (Button::new(text!("Save in (a)nother slot")), Business::SaveElsewhere),
                (Button::new(text!("(S)ave game and quit")), Business::SaveAndQuit),
                (Button::new(text!("(L)eave or join the game")), Business::Seats),
                (Button::new(text!("(R)ules in force")), Business::Shortcut(Shortcut::Rules)),
                (Button::new(&speed), Business::Speed),
                (Button::new(text!("(E)nd game")), Business::End),
                (Button::BACK, Business::Back),
            ];
            page(self.ui, self.board_cache, self.game, text!("Paused"));
            if let Some(clock) = &mut self.ui.countdown {
                clock.stop();
                self.ui.pane(board::CLOCK, Surface::ShadedPaper).center(0, Ink::Frame, text!("Clock stopped"));
            }
            self.ui.set_help(Topic::Saving);
            match prompt::menu(
                self.ui,
                Rect::new(8, 3, 33, 8),
                text!("The game can wait. What would you like to do?"),
                &choices,
            ) {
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
            return self.ui.warn(text!("{name} owns no properties."));
        }
        self.show_deeds(text!("What {name} owns"), deeds, RENT);
    }

    fn list_unsold(&mut self) {
        let unsold = self.game.position().unsold();
        if unsold.is_empty() {
            return self.ui.warn(text!("Every property has been sold."));
        }
        let price = Figure("price", |_, square| square.price());
        self.show_deeds(text!("Unsold properties"), unsold, price);
    }

    fn view_positions(&mut self) {
        let game = &*self.game;
        let mut body = page(self.ui, self.board_cache, game, text!("Where everyone is"));
        for (row, player) in game.position().solvent_players().enumerate() {
            let place = game.position().player(player);
            board::draw_player(&mut body, 2, 2 + row, game.names(), player, game.name(player));
            let square = fmt::from_fn(|f| match (place.jailed, place.square.kind()) {
                (Some(_), _) => write_text!(f, "In Jail"),
                (None, SquareKind::Jail) => write_text!(f, "Just Visiting"),
                _ => write_text!(f, "{}", place.square),
            });
            body.put(21, 2 + row, Ink::Plain, square);
        }
        prompt::any_key(self.ui, text!("Press any key to go back."));
    }
}
