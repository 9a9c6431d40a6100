//! What a machine shows while a linked game waits for another one, and the pages that it can open meanwhile.
//!
//! The game goes on behind those pages. Each move closes the page, which is then opened again where it was.

use core::fmt;

use heapless::String;

use super::mail::Shown;
use super::{Departure, Driver};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{PlayerId, Square};
use crate::games::monopoly::screens::auction::in_turn;
use crate::games::monopoly::screens::board::{self, log_page, look, reports, standings, turn_view};
use crate::games::monopoly::screens::linked::{self, chat::Chat};
use crate::games::monopoly::screens::saving::Destination;
use crate::games::monopoly::screens::setup::{backdrop, options};
use crate::games::monopoly::screens::trade::summary;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind};
use crate::machine::{Key, Ticks};
use crate::text;
use crate::ui::{Button, CENTER, Field, Rect, Surface, Wake, prompt};

const MENU: Rect = Rect::new(8, 2, 33, 5);
/// Behind a page, the host's computers take at least this long over each step, so that the page can be used.
const MIN_COMPUTER_PAUSE: Ticks = 5;

#[derive(Clone, Copy)]
enum Choice {
    Menu,
    Log,
    Estate,
    Look,
    Click,
    Rules,
    Standings,
    Forgive,
}

#[derive(Clone, Copy)]
enum MenuChoice {
    Continue,
    Players,
    Save,
    SaveAndQuit,
    Leave,
}

/// A page, with what it needs to open again where it was.
enum Page<'a> {
    Menu(&'a mut MenuChoice),
    Log(Option<usize>),
    Estate(PlayerId),
    Look(Square),
    Rules,
    Standings(usize),
    Chat,
}

impl Driver<'_, '_> {
    /// Shows whom the game is waiting for, until there is mail or the player has used a key.
    pub(crate) fn wait_for_others(&mut self) {
        let Some(choice) = self.ask_while_waiting() else { return self.attend() };
        let position = self.position();
        let page = match choice {
            Choice::Menu => return self.show_menu_while_waiting(),
            Choice::Forgive => return self.offer_to_forgive(),
            Choice::Log => Some(Page::Log(None)),
            Choice::Estate => self.own_player().map(Page::Estate),
            Choice::Look => Some(Page::Look(position.player(position.turn()).square)),
            Choice::Click => self.screen.ui.keys.last_click().and_then(board::square_at).map(Page::Look),
            Choice::Rules => Some(Page::Rules),
            Choice::Standings => Some(Page::Standings(0)),
        };
        if let Some(page) = page {
            self.show_page(page);
        }
    }

    pub(super) fn show_chat(&mut self) {
        self.show_page(Page::Chat);
    }

    /// A guest's session is empty until its first snapshot.
    fn has_game(&self) -> bool {
        !self.game().names().is_empty()
    }

    fn own_player(&self) -> Option<PlayerId> {
        let here = self.link.as_ref()?.roster().here;
        self.position().solvent_players().find(|&seat| here.contains(seat))
    }

    /// Returns the person at this machine whom another machine's player is trying to pay.
    fn own_creditor(&self) -> Option<PlayerId> {
        let QuestionKind::Debt(debt) = self.session.question()?.kind else { return None };
        debt.creditor.player().filter(|&seat| self.screen.is_here(seat) && self.game().computer(seat).is_none())
    }

    fn open_window(&mut self, title: Text) {
        if self.has_game() {
            self.screen.page(self.session.game(), title);
        } else {
            backdrop::draw(self.screen.ui);
            self.screen.ui.window(CENTER, Surface::Panel, title);
        }
    }

    /// Returns `None` if it was interrupted.
    #[inline(never)] // Keeps its buttons off the stack under the pages that they open.
    fn ask_while_waiting(&mut self) -> Option<Choice> {
        let status = self.status();
        let game = self.session.game();
        match self.session.question() {
            _ if !self.has_game() => self.open_window(text!("Joining")),
            Some(Question { seat, kind: QuestionKind::Bid { auction, .. } }) => {
                in_turn::draw(&mut self.screen, game, auction, *seat);
            }
            Some(Question { kind: QuestionKind::Offer { deal, .. }, .. }) => {
                summary::draw(&mut self.screen, game, text!("An offer"), deal, 0);
            }
            _ => turn_view::draw(&mut self.screen, game, &status, 0),
        }
        let choices = [
            (Button::legend(Key::Escape, text!("Menu")), Choice::Menu),
            (log_page::BUTTON, Choice::Log),
            (Button::legend(Key::Char('F'), text!("Forgive")).only_if(self.own_creditor().is_some()), Choice::Forgive),
            (Button::shortcut(Key::Function(5), text!("Estate")).only_if(self.own_player().is_some()), Choice::Estate),
            (Button::shortcut(Key::Function(7), text!("Look")), Choice::Look),
            (Button::shortcut(Key::Function(9), text!("Rules")), Choice::Rules),
            (Button::shortcut(standings::KEY, standings::LABEL), Choice::Standings),
            (Button::unlisted(Key::Char('W')), Choice::Standings),
            (Button::CLICK, Choice::Click),
        ];
        let count = if self.has_game() { choices.len() } else { 1 };
        self.screen.ui.set_help(Topic::PlayingLinked);
        self.screen.ui.unless_woken(|ui| prompt::ask(ui, &status, &choices[..count]))
    }

    fn status(&self) -> String<128> {
        let vacant = self.link.as_ref().map(|link| link.roster().vacant).unwrap_or_default();
        text::format(fmt::from_fn(|f| match (self.guest(), self.session.question()) {
            (Some(guest), _) if !guest.is_up_to_date() => write_text!(f, "{}", linked::describe(guest.status())),
            (_, Some(&Question { seat, ref kind })) if !self.screen.is_here(seat) => {
                write_text!(f, "Waiting for {}", self.game().name(seat))?;
                if !vacant.contains(seat) {
                    write_text!(f, " to {}.", task(kind))
                } else if self.is_host() {
                    write_text!(f, ", who is not connected. Esc, and then I, lets someone else play.")
                } else {
                    write_text!(f, ", who is not connected.")
                }
            }
            _ => write_text!(f, "Waiting for the host..."),
        }))
    }

    /// It never opens an auction or an offer, so unlike the pause menu it can be used in the middle of one.
    fn show_menu_while_waiting(&mut self) {
        let mut choice = MenuChoice::Continue;
        self.show_page(Page::Menu(&mut choice));
        match choice {
            MenuChoice::Continue => {}
            MenuChoice::Players => self.show_linked_players(),
            MenuChoice::Save => self.save(Destination::Usual),
            MenuChoice::SaveAndQuit => {
                if prompt::confirm(self.screen.ui, text!("Save the game, and stop it for everyone (Y/N)?"))
                    && self.saver.save(self.screen.ui, &mut self.session, Destination::Usual).is_some()
                {
                    self.departure = Some(Departure::Quit);
                }
            }
            MenuChoice::Leave => self.offer_to_leave(),
        }
    }

    /// Lets a guest leave. Its seats wait for it.
    pub(crate) fn offer_to_leave(&mut self) {
        self.screen.ui.set_help(Topic::LostLink);
        if prompt::confirm(self.screen.ui, text!("The host keeps the game, and you can join it again. Leave (Y/N)?")) {
            self.departure = Some(Departure::Quit);
        }
    }

    fn offer_to_forgive(&mut self) {
        let Some(seat) = self.own_creditor() else { return };
        let question = text!("{}, do you let this debt go unpaid (Y/N)?", self.session.game().name(seat));
        if prompt::confirm(self.screen.ui, question) {
            let answer = Answer { seat, action: Action::ForgiveDebt };
            if self.is_guest() {
                self.send_to_host(&answer);
            } else {
                // A refusal has been shown.
                let _ = self.submit_here(&answer);
            }
        }
    }

    /// Shows a page until the player leaves it. Even their turn does not close it, or a key could go astray.
    fn show_page(&mut self, mut page: Page) {
        let mut chat = Chat::field();
        let mut last_computer_step = self.screen.ui.machine().ticks();
        while self.departure.is_none() {
            let due = last_computer_step + self.preferences.speed.pause().max(MIN_COMPUTER_PAUSE);
            let until_due = due.saturating_sub(self.screen.ui.machine().ticks());
            if let Some(&question) = self.session.question() {
                let computer = self.game().computer(question.seat).filter(|_| self.is_host());
                if let (Some(level), 0) = (computer, until_due) {
                    let answer = self.computers_answer(&question, level);
                    self.animator.is_skipping = true;
                    // A refusal has been shown.
                    let _ = self.submit_here(&answer);
                    self.follow_link(Shown::BehindAPage);
                    last_computer_step = self.screen.ui.machine().ticks();
                    continue;
                }
                self.screen.ui.listen(computer.map(|_| until_due));
            }
            self.draw_page(&mut page, &mut chat);
            if !self.screen.ui.stop_listening() {
                return;
            }
            match self.screen.ui.take_wake() {
                Some(Wake::Chat) => page = Page::Chat,
                _ => self.read_mail(Shown::BehindAPage),
            }
        }
    }

    #[inline(never)] // Keeps the pages' frames off the stack while the session runs.
    fn draw_page(&mut self, page: &mut Page, chat: &mut Field) {
        let game = self.session.game();
        match page {
            Page::Menu(choice) => **choice = self.ask_at_menu(),
            Page::Log(end) => log_page::show_from(&mut self.screen, &self.session, end),
            Page::Estate(seat) if game.position().is_playing(*seat) => {
                reports::show_owned(&mut self.screen, game, *seat)
            }
            Page::Estate(_) => {}
            Page::Look(square) => look::show_from(&mut self.screen, game, square),
            Page::Rules => options::show_rules(&mut self.screen, game, self.preferences),
            Page::Standings(row) => standings::show_from(&mut self.screen, game, row),
            Page::Chat => {
                self.open_window(text!("Chat"));
                if let Some(link) = &mut self.link
                    && link.chat.ask(self.screen.ui, chat)
                {
                    link.say(self.screen.ui, chat.text().trim());
                }
            }
        }
    }

    fn ask_at_menu(&mut self) -> MenuChoice {
        let is_host = self.is_host();
        let choices = [
            (Button::new(text!("(C)ontinue game")).preselected(), MenuChoice::Continue),
            (Button::new(text!("L(i)nked players")).only_if(is_host), MenuChoice::Players),
            (Button::new(text!("(K)eep playing, but save first")).only_if(is_host), MenuChoice::Save),
            (Button::new(text!("(S)ave game and quit")).only_if(is_host), MenuChoice::SaveAndQuit),
            (Button::new(linked::STOP_PLAYING).only_if(!is_host), MenuChoice::Leave),
            (Button::BACK, MenuChoice::Continue),
        ];
        self.open_window(text!("Menu"));
        self.screen.ui.set_help(Topic::LostLink);
        prompt::menu(self.screen.ui, MENU, text!("The others play on. What would you like to do?"), &choices)
    }
}

/// Completes "Waiting for Ann to".
fn task(kind: &QuestionKind) -> Text {
    match kind {
        QuestionKind::OpeningRoll | QuestionKind::Roll | QuestionKind::UtilityRoll => text!("roll"),
        QuestionKind::Purchase(_) => text!("buy it or not"),
        QuestionKind::Tax | QuestionKind::Debt(_) => text!("pay"),
        QuestionKind::EndTurn => text!("end the turn"),
        QuestionKind::Bid { .. } => text!("bid"),
        QuestionKind::Offer { .. } => text!("answer"),
        QuestionKind::AgreeToEnd => text!("vote on ending"),
        _ => text!("play"),
    }
}
