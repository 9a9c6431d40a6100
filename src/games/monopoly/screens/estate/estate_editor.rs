//! The estate screen: building, selling and mortgaging across all of a player's deeds, confirmed at once.

use core::fmt;

use crate::games::monopoly::computer::raise_cash;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Decision, HOTEL, IllegalMove, Plan, PlayerId, Position, Square};
use crate::games::monopoly::screens::board::deeds::{self, in_order};
use crate::games::monopoly::screens::game_screen::{GameScreen, page_of};
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, Surface, prompt};

const ROWS: usize = 12;

#[derive(Clone, Copy)]
enum Action {
    Step { down: bool },
    Click,
    Change(Change),
    Confirm,
    NextPlayer,
    Back,
}

#[derive(Clone, Copy)]
enum Change {
    Build,
    Sell,
    Mortgage,
}

const CHOICES: [(Button, Action); 13] = [
    (Button::shortcut(Key::Up, text!("Deed")), Action::Step { down: false }),
    (Button::unlisted(Key::Down), Action::Step { down: true }),
    (Button::shortcut(Key::Char('+'), text!("Build")), Action::Change(Change::Build)),
    (Button::unlisted(Key::Char('=')), Action::Change(Change::Build)),
    (Button::unlisted(Key::Right), Action::Change(Change::Build)),
    (Button::shortcut(Key::Char('-'), text!("Sell")), Action::Change(Change::Sell)),
    (Button::unlisted(Key::Left), Action::Change(Change::Sell)),
    (Button::shortcut(Key::Char('M'), text!("Mortgage or lift")), Action::Change(Change::Mortgage)),
    (Button::unlisted(Key::Char('U')), Action::Change(Change::Mortgage)),
    (Button::legend(Key::Enter, text!("Confirm")), Action::Confirm),
    (Button::legend(Key::Tab, text!("Player")), Action::NextPlayer),
    (Button::BACK, Action::Back),
    (Button::CLICK, Action::Click),
];

impl GameScreen<'_, '_> {
    /// For a player in debt, it opens with the least painful way to pay.
    #[inline(never)] // Its positions must not stay on the stack under other screens.
    pub(crate) fn plan_estate(&mut self, player: PlayerId) {
        let suggestion = match self.game.position().decision() {
            Decision::Debt(debt) if debt.debtor == player => {
                raise_cash::raise(self.game.position(), player, debt.amount)
            }
            _ => None,
        };
        if let Some(plan) = self.edit_plan(suggestion.unwrap_or(Plan::of(self.game.position(), player))) {
            self.carry_out(&plan);
        }
    }

    pub(crate) fn edit_plan(&mut self, mut plan: Plan) -> Option<Plan> {
        let mut draft = self.game.position().clone();
        if let Err(error) = try_out(self.game.position(), &plan, &mut draft) {
            self.ui.warn(error);
            return None;
        }
        let (deeds, position) = (|plan: &Plan, draft: &Position| draft.player(plan.owner).deeds, self.game.position());
        let is_changed = |&square: &Square| draft.holding(square) != position.holding(square);
        let mut row = in_order(deeds(&plan, &draft)).position(|square| is_changed(&square)).unwrap_or(0);
        loop {
            let (position, count) = (self.game.position(), deeds(&plan, &draft).len());
            let (top, is_untouched) = (row / ROWS * ROWS, plan == Plan::of(position, plan.owner));
            self.draw_plan(&draft, plan.owner, row);
            let [before, after] = [self.game.position(), &draft].map(|position| position.player(plan.owner).cash);
            let cost = fmt::from_fn(|f| match (is_untouched, after < before) {
                (true, _) => write_text!(f, "You have {before}. Nothing changes until Enter."),
                (false, true) => write_text!(f, "This costs {}, and leaves {after}.", before - after),
                (false, false) => write_text!(f, "This raises {}, and leaves {after}.", after - before),
            });
            self.ui.set_help(Topic::EstateScreen);
            match prompt::ask(self.ui, cost, &CHOICES) {
                Action::Step { down } => row = (row + if down { 1 } else { count.max(1) - 1 }) % count.max(1),
                Action::Click => {
                    row = self
                        .ui
                        .click_in_body()
                        .map(|(_, y)| y)
                        .filter(|y| (1..=ROWS).contains(y) && top + y <= count)
                        .map_or(row, |y| top + y - 1)
                }
                Action::Change(change) => {
                    let Some(square) = in_order(deeds(&plan, &draft)).nth(row) else { continue };
                    match amend(self.game.position(), &plan, square, change, &mut draft) {
                        Ok(amended) => plan = amended,
                        Err(error) => self.ui.warn(error),
                    }
                }
                Action::Confirm => return (!is_untouched).then_some(plan),
                Action::NextPlayer if !is_untouched => {
                    self.ui.warn(text!("Confirm these changes first, or drop them with Esc."))
                }
                Action::NextPlayer => {
                    let other = Plan::of(self.game.position(), self.game.next_person(plan.owner));
                    match try_out(self.game.position(), &other, &mut draft) {
                        Ok(()) => (plan, row) = (other, 0),
                        Err(_) => self.ui.warn(text!("The others must wait until this is settled.")),
                    }
                }
                Action::Back if is_untouched || prompt::confirm(self.ui, text!("Drop these changes (Y/N)?")) => {
                    return None;
                }
                Action::Back => {}
            }
        }
    }

    fn draw_plan(&mut self, draft: &Position, owner: PlayerId, row: usize) {
        let (position, held) = (self.game.position(), draft.player(owner).deeds);
        let mut body =
            page_of(self.ui, self.board_cache, self.game, draft, &text!("{}'s estate", self.game.name(owner)));
        if held.is_empty() {
            return body.center(5, Ink::Plain, text!("No deeds yet."));
        }
        if held.len() > ROWS {
            body.put(0, 0, Ink::Faint, text!("{} of {}", row / ROWS + 1, held.len().div_ceil(ROWS)));
        }
        body.put(23, 0, Ink::Frame, text!("house  loan    rent   after"));
        for (y, square) in in_order(held).skip(row / ROWS * ROWS).take(ROWS).enumerate() {
            let mut line = body
                .patch(Rect::new(0, y + 1, 50, 1), if y == row % ROWS { Surface::Selected } else { Surface::Panel });
            deeds::draw_short(&mut line, 0, square, draft.holding(square));
            if square.is_street() {
                line.right(22, 0, Ink::Plain, square.house_cost());
            }
            line.right(16, 0, Ink::Plain, square.mortgage_value());
            let (before, after) = (position.average_rent(square), draft.average_rent(square));
            line.right(8, 0, Ink::Strong, before);
            if after != before {
                line.right(0, 0, Ink::Key, after);
            }
        }
    }
}

/// Leaves in `draft` the position that a plan leads to, if it is allowed.
#[inline(never)]
fn try_out(position: &Position, plan: &Plan, draft: &mut Position) -> Result<(), IllegalMove> {
    position.after_plan(plan).map(|after| *draft = after)
}

/// Where the rules want a group kept even, the change goes to the street that needs it.
fn amend(
    position: &Position,
    plan: &Plan,
    square: Square,
    change: Change,
    draft: &mut Position,
) -> Result<Plan, IllegalMove> {
    let group = square.group().ok_or(IllegalMove::NotOwned(square))?;
    let streets = group.squares() & position.player(plan.owner).deeds;
    let mut attempt = |street: Square, whole_group: bool| {
        let (mut plan, built) = (*plan, plan.buildings(street));
        match change {
            Change::Build if built == HOTEL => return Err(IllegalMove::HasHotel(street)),
            Change::Build => plan.set_buildings(street, built + 1),
            Change::Sell if built == 0 => return Err(IllegalMove::HasOnly(0)),
            Change::Sell if whole_group => plan.clear(group),
            Change::Sell => plan.set_buildings(street, built - 1),
            Change::Mortgage if plan.mortgaged.contains(street) => plan.mortgaged = plan.mortgaged.without(street),
            Change::Mortgage => {
                plan.mortgaged = plan.mortgaged.with(street);
                plan.clear(group);
            }
        }
        try_out(position, &plan, draft).map(|()| plan)
    };
    let fitter = if matches!(change, Change::Build) { plan.least_built(streets) } else { plan.most_built(streets) }
        .unwrap_or(square);
    let result = match attempt(square, false) {
        Err(
            IllegalMove::Uneven | IllegalMove::BuildHereFirst(_) | IllegalMove::HasHotel(_) | IllegalMove::HasOnly(_),
        ) => attempt(fitter, false),
        result => result,
    };
    match result {
        // With no houses to break a hotel into, only the whole group can be sold.
        Err(IllegalMove::BankIsOutOfHouses) if matches!(change, Change::Sell) => attempt(fitter, true),
        result => result,
    }
}
