//! Player in Trouble: a debt that cash does not cover, prayer, and bankruptcy.

use core::fmt;

use heapless::Vec;

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Debt, Money, Move, PlayerId};
use crate::games::monopoly::screens::board::{log, sounds};
use crate::games::monopoly::screens::game_screen::{Flow, GameScreen, STAY, page};
use crate::machine::Ticks;
use crate::text;
use crate::ui::{Button, Ink, Rect, dialog, prompt};

const ANSWERS_TO_PRAYER: [Text; 10] = [
    text!("The clouds part. A pigeon looks down, and is sorry to hear it."),
    text!("Your prayer matters to us. You are number 4,000,012 in the queue."),
    text!("A voice booms: \"HAVE YOU LOOKED DOWN THE SOFA?\""),
    text!("Something glints on the pavement! It is a bottle cap."),
    text!("An angel appears, reads your accounts, and needs to sit down."),
    text!("Good news: a miracle is on its way. It is walking."),
    text!("You feel calm, wise and at peace. You still owe the money."),
    text!("A rainbow appears. Somebody has built a hotel on the end of it."),
    text!("A rich uncle sends his very best wishes, and nothing else."),
    text!("It rains pennies from heaven, two towns over."),
];

const TOMBSTONE: [Text; 6] = [
    text!("▄▄▀▀▀▀▀▀▀▀▀▀▀▀▄▄"),
    text!("█     R.I.P.     █"),
    text!("█                █"),
    text!("█  ran out of $  █"),
    text!("█                █"),
    text!("▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"),
];

#[derive(Clone, Copy)]
enum Way {
    Pay,
    Mortgage,
    Bankruptcy,
    Horsetrade,
    Pray,
    End,
    Liquidate,
    Review,
    SaveAndQuit,
    Suggestion,
}

const MENU: [(Text, Way); 8] = [
    (text!("(M)ortgage property"), Way::Mortgage),
    (text!("(D)eclare bankruptcy"), Way::Bankruptcy),
    (text!("(H)orsetrade"), Way::Horsetrade),
    (text!("(P)ray for a miracle"), Way::Pray),
    (text!("(E)nd the game"), Way::End),
    (text!("(L)iquidate houses or hotels"), Way::Liquidate),
    (text!("(R)eview what you own"), Way::Review),
    (text!("(S)ave game and quit"), Way::SaveAndQuit),
];

impl GameScreen<'_, '_> {
    pub(crate) fn trouble(&mut self, debt: Debt) -> Flow {
        let game = &*self.game;
        let short = game.position().player(debt.debtor).cash.short_of(debt.amount);
        let mut choices = Vec::<_, 10>::new();
        choices.extend(
            (short == Money::ZERO).then(|| (Button::new(text!("(C)ontinue: pay the debt")).preselected(), Way::Pay)),
        );
        choices.extend(MENU.map(|(label, way)| (Button::new(label), way)));
        if short > Money::ZERO && game.position().worth(debt.debtor).liquid() >= debt.amount {
            choices.extend([(Button::new(text!("(A)sk for the least painful way")), Way::Suggestion)]);
        }
        let question = text::format::<140>(fmt::from_fn(|f| match short {
            Money::ZERO => write_text!(f, "{},\nand now has enough to pay.", log::debt(game, debt)),
            _ => write_text!(f, "{},\nand must raise {short} more.", log::debt(game, debt)),
        }));

        let mut body = page(self.ui, self.board_cache, game, text!("Player in Trouble"));
        let menu = Rect::new(0, body.area().height - 1 - body.rows_for(&question) - choices.len(), 34, choices.len());
        log::draw(&mut body.part(Rect::new(0, 0, body.width(), menu.y - 1)), game, game.log().len());
        self.ui.set_help(Topic::Debt);
        match self.ask_or_pause(Some(menu), &question, &choices)? {
            Some(Way::Pay) => _ = self.make(Move::Pay),
            Some(Way::Mortgage) => self.mortgage(debt.debtor),
            Some(Way::Bankruptcy) => self.declare_bankruptcy(debt),
            Some(Way::Horsetrade) => self.horsetrade(debt.debtor),
            Some(Way::Suggestion) => self.plan_estate(debt.debtor),
            Some(Way::Pray) => self.pray(),
            Some(Way::End) => self.end_game()?,
            Some(Way::Liquidate) => self.liquidate(debt.debtor),
            Some(Way::Review) => self.review(debt.debtor),
            Some(Way::SaveAndQuit) => self.save_and_quit()?,
            None => {}
        }
        STAY
    }

    fn pray(&mut self) {
        // The answers go round in turn, from a place that the dice have no part in.
        let first = (self.game.id().seed % ANSWERS_TO_PRAYER.len() as u64) as usize;
        dialog::notice(
            self.ui,
            text!("You pray for a miracle"),
            ANSWERS_TO_PRAYER[(first + self.prayers) % ANSWERS_TO_PRAYER.len()],
        );
        self.prayers += 1;
    }

    fn declare_bankruptcy(&mut self, debt: Debt) {
        let (game, name) = (&*self.game, self.game.name(debt.debtor));
        let heir = debt.creditor.player().map_or("the bank", |creditor| game.name(creditor));
        let liquid = game.position().worth(debt.debtor).liquid();
        let question = fmt::from_fn(|f| {
            if liquid >= debt.amount {
                write_text!(f, "You could still pay: selling and mortgaging everything would make {liquid}. ")?;
            }
            write_text!(f, "Give all that you have to {heir} and leave the game, {name} (Y/N)?")
        });
        if prompt::confirm(self.ui, question) && self.make(Move::GoBankrupt) {
            self.show_bankruptcy(debt.debtor, None);
        }
    }

    /// With a time, it needs no key.
    pub(crate) fn show_bankruptcy(&mut self, player: PlayerId, time: Option<Ticks>) {
        let game = &*self.game;
        let mut body = page(self.ui, self.board_cache, game, text!("Bankrupt"));
        for (y, line) in TOMBSTONE.into_iter().enumerate() {
            body.center(y + 1, Ink::Plain, line);
        }
        body.center(3, Ink::Strong, game.name(player));
        log::draw(&mut body.part(Rect::new(0, 7, body.width(), 7)), game, game.log().len());
        self.ui.play(sounds::DIRGE);
        match time {
            Some(time) => _ = prompt::watch(self.ui, text!("Press any key to go on."), &[Button::BACK], time),
            None => _ = prompt::any_key(self.ui, text!("Press any key to go on.")),
        }
    }
}
