//! The estate screen: building, selling and mortgaging across all of a player's deeds, confirmed at once.

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::computer::raise_cash;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{
    Building, Decision, Group, HOTEL, IllegalMove, Plan, PlayerId, Position, Seats, Square, Squares,
};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::Board;
use crate::games::monopoly::screens::board::deeds::{self, in_order};
use crate::games::monopoly::screens::board::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::screens::input::next_page;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::ui::{Button, Ink, Rect, Surface, UiResult, prompt};

/// How many deeds are shown at once, below the headings.
const ROWS: usize = 12;
/// Each column's heading, and its distance from the right edge.
const HEADINGS: [(Text, usize); 4] = [
    // Translators: what one house costs, in at most 7 columns.
    (text!(context: "estate", "house"), 22),
    // Translators: what a mortgage brings, in at most 5 columns.
    (text!(context: "estate", "loan"), 16),
    // Translators: at most 7 columns.
    (text!(context: "estate", "rent"), 8),
    // Translators: the rent after the changes, in at most 7 columns.
    (text!(context: "estate", "after"), 0),
];

#[derive(Clone, Copy)]
enum Choice {
    Up,
    Down,
    Click,
    NextPage,
    Change(Change),
    Confirm,
    NextPlayer,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Build,
    Sell,
    ToggleMortgage,
}

fn all_choices() -> [(Button<'static>, Choice); 14] {
    [
        // Translators: this, "Build", "Sell" and "Mortgage on/off" share 35 columns.
        (Button::shortcut(Key::Up, text!("Deed")), Choice::Up),
        (Button::unlisted(Key::Down), Choice::Down),
        (Button::shortcut(Key::Char('+'), text!("Build")), Choice::Change(Change::Build)),
        (Button::unlisted(Key::Char('=')), Choice::Change(Change::Build)),
        (Button::unlisted(Key::Right), Choice::Change(Change::Build)),
        (Button::shortcut(Key::Char('-'), text!("Sell")), Choice::Change(Change::Sell)),
        (Button::unlisted(Key::Left), Choice::Change(Change::Sell)),
        (Button::letter_shortcut(text!("(M) Mortgage on/off")), Choice::Change(Change::ToggleMortgage)),
        (Button::unlisted(Key::Char('U')), Choice::Change(Change::ToggleMortgage)),
        // Translators: this, "Player", "Back" and "Help" share 27 columns.
        (Button::legend(Key::Enter, text!("Confirm")), Choice::Confirm),
        (Button::legend(Key::Tab, text!("Player")), Choice::NextPlayer),
        (Button::BACK, Choice::Back),
        (Button::undrawn(Key::PageDown, text!("More")), Choice::NextPage),
        (Button::grid(Rect::new(0, 1, PAGE_WIDTH, ROWS), PAGE_WIDTH), Choice::Click),
    ]
}

struct Editor<'a> {
    game: &'a Game,
    /// The seats that other machines play.
    elsewhere: Seats,
    plan: Plan,
    /// The position that the plan leads to.
    preview: &'a mut Position,
    /// The selected deed.
    row: usize,
}

/// Lets a player plan changes, starting for a debtor with a suggested way to pay.
/// Returns the plan, which may be another person's, or `None` if nothing is to change.
#[inline(never)] // Its frame holds a position.
pub(crate) fn edit(screen: &mut Screen, game: &Game, player: PlayerId) -> UiResult<Option<Plan>> {
    let position = game.position();
    let unchanged = Plan::of(position, player);
    let first_plan = match position.decision() {
        Decision::Debt(debt) if debt.debtor == player => {
            raise_cash::raise(position, player, debt.amount).unwrap_or(unchanged)
        }
        _ => unchanged,
    };
    let mut editor =
        Editor { game, elsewhere: screen.elsewhere, plan: unchanged, preview: &mut position.clone(), row: 0 };
    if let Err(error) = editor.set_plan(&first_plan) {
        screen.ui.warn(error);
        return Ok(None);
    }
    let is_changed = |square| editor.preview.holding(square) != position.holding(square);
    editor.row = in_order(editor.deeds()).position(is_changed).unwrap_or(0);

    loop {
        editor.draw(screen);
        let ui = &mut *screen.ui;
        ui.set_help(Topic::EstateScreen);
        let row_count = editor.deeds().len().max(1);
        let choice = editor.ask(ui)?;
        match choice {
            Choice::Up => editor.row = (editor.row + row_count - 1) % row_count,
            Choice::Down => editor.row = (editor.row + 1) % row_count,
            Choice::NextPage => editor.row = next_page(editor.row, ROWS, row_count),
            Choice::Click => editor.select_clicked(ui),
            Choice::Change(change) => {
                if let Err(error) = editor.change_selected(change) {
                    ui.warn(error);
                }
            }
            Choice::Confirm => return Ok(editor.has_changes().then_some(editor.plan)),
            Choice::NextPlayer => editor.switch_player(ui),
            Choice::Back => {
                if !editor.has_changes() || prompt::confirm(ui, text!("Throw these changes away (Y/N)?"))? {
                    return Ok(None);
                }
            }
        }
    }
}

impl Editor<'_> {
    fn deeds(&self) -> Squares {
        self.game.position().player(self.plan.owner).deeds
    }

    #[inline(never)] // Keeps its buttons off the stack while a plan is tried.
    fn ask(&self, ui: &mut Ui) -> UiResult<Choice> {
        let mut choices = all_choices();
        for (button, choice) in &mut choices {
            *button = button.offered_if(self.offers(*choice));
        }
        prompt::ask(ui, self.cost(), &choices)
    }

    /// Returns whether a key is worth naming. It judges by the preview, because trying each plan would be too slow.
    fn offers(&self, choice: Choice) -> bool {
        let position = self.game.position();
        let owner = self.plan.owner;
        match choice {
            Choice::NextPlayer => {
                let next = self.game.next_person(owner, self.elsewhere);
                next != owner && position.may_raise_cash(next) && !self.has_changes()
            }
            Choice::Change(change) => {
                in_order(self.deeds()).nth(self.row).is_some_and(|deed| self.allows(change, deed))
            }
            Choice::NextPage => self.deeds().len() > ROWS,
            _ => true,
        }
    }

    fn allows(&self, change: Change, deed: Square) -> bool {
        let position = self.game.position();
        let cash = self.preview.player(self.plan.owner).cash;
        let can_pay = |cost| position.may_spend(self.plan.owner) && cost <= cash;
        let group = deed.group_squares();
        match change {
            Change::Build => {
                let Some(street) = self.plan.least_built(group).filter(|_| deed.is_street()) else { return false };
                let built = self.plan.buildings(street);
                let takes_back_a_sale = built < position.buildings(street);
                (self.deeds() - self.plan.mortgaged).contains_all(group)
                    && built < HOTEL
                    && self.preview.bank_stock(Building::after(built)) != Some(0)
                    && (takes_back_a_sale || can_pay(street.house_cost()))
            }
            Change::Sell => group.iter().any(|street| self.plan.buildings(street) > 0),
            Change::ToggleMortgage if (self.plan.mortgaged & position.mortgaged()).contains(deed) => {
                can_pay(position.cost_to_unmortgage(deed))
            }
            Change::ToggleMortgage => true,
        }
    }

    fn has_changes(&self) -> bool {
        self.plan != Plan::of(self.game.position(), self.plan.owner)
    }

    fn first_row_shown(&self) -> usize {
        self.row / ROWS * ROWS
    }

    /// Replaces the plan and the preview, if the rules allow the new plan.
    #[inline(never)] // Its frame holds a position.
    fn set_plan(&mut self, plan: &Plan) -> Result<(), IllegalMove> {
        *self.preview = self.game.position().after_plan(plan)?;
        self.plan = *plan;
        Ok(())
    }

    fn select_clicked(&mut self, ui: &Ui) {
        if let Some((_, y @ 1..=ROWS)) = ui.click_in_body()
            && self.first_row_shown() + y <= self.deeds().len()
        {
            self.row = self.first_row_shown() + y - 1;
        }
    }

    fn switch_player(&mut self, ui: &mut Ui) {
        if self.has_changes() {
            ui.warn(text!("Confirm these changes first, or press Esc to throw them away."));
            return;
        }
        match self.set_plan(&Plan::of(self.game.position(), self.game.next_person(self.plan.owner, self.elsewhere))) {
            Ok(()) => self.row = 0,
            Err(_) => ui.warn(text!("The others must wait until this payment is decided.")),
        }
    }

    /// Changes the selected deed. If its group must stay even, it changes the street that keeps it so.
    fn change_selected(&mut self, change: Change) -> Result<(), IllegalMove> {
        use IllegalMove::{BankIsOutOfHouses, BuildHereFirst, HasHotel, HasOnly, Uneven};
        let Some(square) = in_order(self.deeds()).nth(self.row) else { return Ok(()) };
        let group = square.group().ok_or(IllegalMove::NotOwned(square))?;
        let mut result = self.change(square, group, change);
        if let Err(Uneven | BuildHereFirst(_) | HasHotel(_) | HasOnly(_)) = result {
            let streets = group.squares() & self.deeds();
            let other =
                if change == Change::Build { self.plan.least_built(streets) } else { self.plan.most_built(streets) };
            result = self.change(other.unwrap_or(square), group, change);
        }
        // With no houses to replace a hotel, only the whole group's buildings can be sold.
        if result == Err(BankIsOutOfHouses) && change == Change::Sell {
            let mut plan = self.plan;
            plan.clear(group);
            result = self.set_plan(&plan);
        }
        result
    }

    fn change(&mut self, square: Square, group: Group, change: Change) -> Result<(), IllegalMove> {
        let mut plan = self.plan;
        let built = plan.buildings(square);
        match change {
            Change::Build if built == HOTEL => return Err(IllegalMove::HasHotel(square)),
            Change::Build => plan.set_buildings(square, built + 1),
            Change::Sell if built == 0 => return Err(IllegalMove::HasOnly(0)),
            Change::Sell => plan.set_buildings(square, built - 1),
            Change::ToggleMortgage if plan.mortgaged.contains(square) => {
                plan.mortgaged = plan.mortgaged.without(square)
            }
            Change::ToggleMortgage => {
                plan.mortgaged = plan.mortgaged.with(square);
                plan.clear(group);
            }
        }
        self.set_plan(&plan)
    }

    /// Describes what the plan does to the player's cash.
    fn cost(&self) -> impl Display {
        let before = self.game.position().player(self.plan.owner).cash;
        let after = self.preview.player(self.plan.owner).cash;
        let has_changes = self.has_changes();
        fmt::from_fn(move |f| {
            if !has_changes {
                // Translators: at most 42 columns besides the amount.
                write_text!(f, "You have {before}. Nothing changes until Enter.")
            } else if after < before {
                write_text!(f, "This costs {}, and leaves {after}.", before - after)
            } else {
                write_text!(f, "This raises {}, and leaves {after}.", after - before)
            }
        })
    }

    fn draw(&self, screen: &mut Screen) {
        let owned = self.deeds();
        let board = Board { position: self.preview, names: self.game.names(), walking: None };
        // Translators: a title: all that the player {0} owns.
        let mut body = screen.page_on(&board, &text!("{}'s estate", self.game.name(self.plan.owner)));
        if owned.is_empty() {
            body.center(5, Ink::Plain, text!("No deeds yet."));
            return;
        }
        if owned.len() > ROWS {
            body.put(0, 0, Ink::Faint, text!("{} of {}", self.row / ROWS + 1, owned.len().div_ceil(ROWS)));
        }
        for (heading, margin) in HEADINGS {
            body.right(margin, 0, Ink::Frame, heading);
        }
        for (y, square) in in_order(owned).skip(self.first_row_shown()).take(ROWS).enumerate() {
            let surface = if y == self.row % ROWS { Surface::Selected } else { Surface::Panel };
            let mut line = body.patch(Rect::new(0, y + 1, PAGE_WIDTH, 1), surface);
            deeds::draw_short(&mut line, 0, square, self.preview.holding(square));
            if square.is_street() {
                line.right(22, 0, Ink::Plain, square.house_cost());
            }
            line.right(16, 0, Ink::Plain, square.mortgage_value());
            let rent_now = self.game.position().average_rent(square);
            let rent_after = self.preview.average_rent(square);
            line.right(8, 0, Ink::Strong, rent_now);
            if rent_after != rent_now {
                line.right(0, 0, Ink::Key, rent_after);
            }
        }
    }
}
