//! A horsetrade, step by step. The steps only draw up a deal, which is made whole at the end.

use heapless::Vec;

use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Deal, Debt, Decision, Move, Offer, PlayerId, Reason, Side};
use crate::games::monopoly::screens::board::deeds::RENT;
use crate::games::monopoly::screens::game_screen::{GameScreen, page};
use crate::games::monopoly::screens::input::{money_field, parse_money};
use crate::text;
use crate::ui::{Button, Rect, prompt};

const MENU: Rect = Rect::new(0, 9, 44, 4);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Money,
    Property,
    Both,
    DebtPaid,
}

impl GameScreen<'_, '_> {
    pub(crate) fn horsetrade(&mut self, player: PlayerId) {
        self.ui.set_help(Topic::Horsetrading);
        while let Some(opponent) = self.pick_partner(player, text!("Horsetrade")) {
            if self.trade_with(player, opponent) || self.game.position().opponents(player).count() == 1 {
                return;
            }
        }
    }

    /// Says whether anything was agreed.
    fn trade_with(&mut self, player: PlayerId, opponent: PlayerId) -> bool {
        let debt = match self.game.position().decision() {
            Decision::Debt(debt) if debt.creditor == opponent.into() && self.game.computer(opponent).is_none() => {
                Some(debt)
            }
            _ => None,
        };
        let mut choices = Vec::<_, 5>::from_array([
            (Button::BACK, None),
            (Button::new(text!("(1) Money only")), Some(Kind::Money)),
            (Button::new(text!("(2) Property only")), Some(Kind::Property)),
            (Button::new(text!("(3) Both")), Some(Kind::Both)),
        ]);
        let rent = debt.filter(|debt| matches!(debt.reason, Reason::Rent(_)));
        choices.extend(rent.map(|_| (Button::new(text!("(4) Declare debt paid")), Some(Kind::DebtPaid))));
        loop {
            let mut deal = Deal::between(player, opponent);
            self.draw_deal(text!("Horsetrade"), &deal);
            let Some(kind) = prompt::menu(self.ui, MENU, text!("What type of transaction?"), &choices) else {
                return false;
            };
            if let (Kind::DebtPaid, Some(Debt { debtor, amount, .. })) = (kind, rent) {
                let (creditor, debtor) = (self.game.name(opponent), self.game.name(debtor));
                if prompt::confirm(self.ui, text!("{creditor}, do you let {debtor} off the {amount} (Y/N)?")) {
                    return self.make(Move::Forgive);
                }
                continue;
            }
            let drawn_up = (kind == Kind::Property || self.add_money(&mut deal))
                && (kind == Kind::Money || self.add_deeds(&mut deal));
            if drawn_up && self.seal(deal) {
                if let Some(debt) = debt {
                    self.ask_if_settled(debt, opponent);
                }
                return true;
            }
        }
    }

    /// Asks which of the two gives something, and gives that player's place in the deal.
    fn ask_giver(&mut self, deal: &Deal, question: Text) -> Option<Side> {
        self.draw_deal(text!("Horsetrade"), deal);
        let [one, other] = deal.offers().map(|offer| self.game.name(offer.player));
        let labels =
            [text::format::<64>(text!("(1) From {one} to {other}")), text::format(text!("(2) From {other} to {one}"))];
        prompt::menu(
            self.ui,
            MENU,
            question,
            &[
                (Button::new(&labels[0]), Some(Side::Proposer)),
                (Button::new(&labels[1]), Some(Side::Responder)),
                (Button::BACK, None),
            ],
        )
    }

    fn add_money(&mut self, deal: &mut Deal) -> bool {
        while let Some(side) = self.ask_giver(deal, text!("Which way does the money go?")) {
            self.draw_deal(text!("Horsetrade"), deal);
            let mut field = money_field();
            let question = text::format::<64>(text!("How much does {} pay?", self.game.name(deal[side].player)));
            while let Some(cash) = field.read(self.ui, &question, parse_money) {
                let mut with_cash = *deal;
                with_cash[side].cash = cash;
                if self.allows(Move::Trade(with_cash)) {
                    *deal = with_cash;
                    return true;
                }
                field.select_all();
            }
        }
        false
    }

    /// Says whether any deed was added.
    fn add_deeds(&mut self, deal: &mut Deal) -> bool {
        let mut added = false;
        while let Some(side) = self.ask_giver(deal, text!("Which way does a property go?")) {
            let Offer { player: giver, deeds, .. } = deal[side];
            let (name, left) =
                (self.game.names()[giver.index()].clone(), self.game.position().player(giver).deeds - deeds);
            if left.is_empty() {
                self.ui.warn(text!("{name} has no property left to give."));
                continue;
            }
            let Some(square) = self.pick_deed(text!("What does {name} give?"), left, RENT) else { continue };
            (deal[side].deeds, added) = (deeds.with(square), true);
            self.draw_deal(text!("Horsetrade"), deal);
            let receiver = self.game.name(deal[side.other()].player);
            if !prompt::confirm(self.ui, text!("{square} goes to {receiver}. Make another property transfer (Y/N)?")) {
                break;
            }
        }
        added
    }

    fn seal(&mut self, deal: Deal) -> bool {
        if self.game.computer(deal.responder.player).is_some() {
            return self.allows(Move::Trade(deal)) && self.negotiate(deal);
        }
        self.draw_whole_deal(text!("Horsetrade"), &deal);
        // No default: a stray Enter should neither make the deal nor throw it away.
        let choices = [(Button::new(text!("(Y)es")), true), (Button::new(text!("(N)o")), false), (Button::BACK, false)];
        prompt::ask(self.ui, text!("Do you both agree to this deal (Y/N)?"), &choices) && self.make(Move::Trade(deal))
    }

    pub(crate) fn ask_if_settled(&mut self, debt: Debt, creditor: PlayerId) {
        let game = &*self.game;
        let mut body = page(self.ui, self.board_cache, game, text!("Horsetrade"));
        crate::games::monopoly::screens::board::log::draw(
            &mut body.part(Rect::new(0, 0, body.width(), 11)),
            game,
            game.log().len(),
        );
        let (creditor, debtor) = (game.name(creditor), game.name(debt.debtor));
        if prompt::confirm(
            self.ui,
            text!("{creditor}, did that transaction satisfy {debtor}'s debt of {} (Y/N)?", debt.amount),
        ) {
            self.make(Move::Forgive);
        }
    }
}
