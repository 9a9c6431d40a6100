//! Player in Trouble: the menu of a person who cannot pay a debt in cash.

use core::fmt;

use heapless::Vec;

use super::{commands, deals, leaving, shortcuts};
use crate::dos::far::Text;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Debt, Money};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::sentences::write_sentence;
use crate::games::monopoly::screens::board::{log, reports};
use crate::games::monopoly::screens::driver::Driver;
use crate::games::monopoly::screens::estate::one_deed::DeedAction;
use crate::games::monopoly::session::Action;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Button, Rect, UiResult, dialog, prompt};

const MENU_WIDTH: usize = 44;

const ANSWERS_TO_PRAYER: [Text; 10] = [
    text!("The clouds part. A pigeon looks down, and is sorry to hear it."),
    text!("Your prayer matters to us. You are number 4,000,012 in line."),
    text!("A voice booms: \"HAVE YOU LOOKED UNDER THE SOFA?\""),
    text!("Something glints on the sidewalk! It is a bottle cap."),
    text!("An angel appears, counts your money, and needs to sit down."),
    text!("Good news: a miracle is on its way. It is walking."),
    text!("You feel calm, wise and at peace. You still owe the money."),
    text!("A rainbow appears. Somebody has built a hotel on the end of it."),
    text!("A rich uncle sends his very best wishes, and nothing else."),
    text!("It rains pennies from heaven, two towns over."),
];

#[derive(Clone, Copy)]
enum Choice {
    Pay,
    Deed(DeedAction),
    Bankruptcy,
    Horsetrade,
    Pray,
    EndGame,
    Review,
    SaveAndQuit,
    Suggestion,
}

/// The original game's entries.
const MENU: [(Text, Choice); 8] = [
    (text!("(M)ortgage: borrow on a deed"), Choice::Deed(DeedAction::Mortgage)),
    (text!("(D)eclare bankruptcy: give up"), Choice::Bankruptcy),
    (text!("(H)orsetrade: make a deal"), Choice::Horsetrade),
    (text!("(P)ray for a miracle"), Choice::Pray),
    (text!("(E)nd the game"), Choice::EndGame),
    (text!("Se(l)l houses or hotels"), Choice::Deed(DeedAction::Sell)),
    (text!("(R)eview what you own"), Choice::Review),
    (text!("(S)ave game and quit"), Choice::SaveAndQuit),
];

/// Counts prayers, so that each gets a different answer.
#[derive(Default)]
pub(crate) struct Prayers(usize);

impl Prayers {
    fn answer(&mut self, ui: &mut Ui, game: &Game) -> UiResult {
        // The seed picks the first answer, which leaves the dice alone.
        let first = (game.id().seed % ANSWERS_TO_PRAYER.len() as u64) as usize;
        let answer = ANSWERS_TO_PRAYER[(first + self.0) % ANSWERS_TO_PRAYER.len()];
        self.0 += 1;
        dialog::notice(ui, text!("You pray for a miracle"), answer)
    }
}

pub(crate) fn ask(driver: &mut Driver, debt: Debt, prayers: &mut Prayers) -> UiResult {
    let debtor = debt.debtor;
    let choice = match choose(driver, debt)? {
        shortcuts::Choice::Answer(choice) => choice,
        shortcuts::Choice::Shortcut(shortcut) => return shortcuts::follow(driver, shortcut),
    };
    match choice {
        Choice::Pay => driver.play(debtor, Action::PayDebt),
        Choice::Deed(action) => commands::change_one_deed(driver, debtor, action),
        Choice::Bankruptcy => declare_bankruptcy(driver, debt),
        Choice::Horsetrade => deals::horsetrade(driver, debtor, None),
        Choice::Pray => prayers.answer(driver.screen.ui, driver.game),
        Choice::EndGame => leaving::end_game(driver),
        Choice::Review => reports::show_owned(&mut driver.screen, driver.game, debtor),
        Choice::SaveAndQuit => leaving::save_and_quit(driver),
        Choice::Suggestion => commands::edit_estate(driver, debtor),
    }
}

/// Shows the menu.
#[inline(never)] // Keeps its buttons off the stack under the screens that they open.
fn choose(driver: &mut Driver, debt: Debt) -> UiResult<shortcuts::Choice<Choice>> {
    let game = &*driver.game;
    let worth = game.position().worth(debt.debtor);
    let shortfall = worth.cash.short_of(debt.amount);
    let can_pay = shortfall == Money::ZERO;
    let pay = Button::new(text!("(C)ontinue: pay the debt"))
        .preselected()
        .only_if_else_say(can_pay, text!("You do not have enough cash yet."));
    let suggestion = Button::new(text!("(A)sk for the best way to pay"))
        // Translators: C is the key of "(C)ontinue: pay the debt".
        .only_if_else_say(!can_pay, text!("You have enough already. Press C to pay."))
        .only_if_else_say(
            worth.liquid() >= debt.amount,
            text!("Selling and mortgaging everything would not be enough. Only a deal can save you."),
        );
    let is_possible = |choice| match choice {
        Choice::Deed(action) => action.is_possible(game.position(), debt.debtor),
        Choice::Review => !game.position().player(debt.debtor).deeds.is_empty(),
        _ => true,
    };
    let always = MENU.iter().map(|&(label, choice)| (Button::new(label).offered_if(is_possible(choice)), choice));
    let choices: Vec<_, { MENU.len() + 2 }> =
        [(pay, Choice::Pay)].into_iter().chain(always).chain([(suggestion, Choice::Suggestion)]).collect();
    let question = text::format::<200>(fmt::from_fn(|f| {
        let name = game.name(debt.debtor);
        write_text!(f, "{}\n", log::debt(game, debt))?;
        if can_pay {
            write_text!(f, "{name} now has enough to pay.")
        } else {
            write_text!(f, "{name} must raise {shortfall} more.")
        }
    }));

    // Translators: at most 19 columns.
    let mut body = driver.screen.page(game, text!("Player in Trouble"));
    let rows = choices.iter().filter(|(button, _)| button.is_listed()).count();
    let first_menu_row = body.area().height - 1 - body.rows_for(&question) - rows;
    log::draw_latest(&mut body, game, 0, first_menu_row - 1);
    driver.screen.ui.set_help(Topic::Debt);
    shortcuts::pick(driver, Some(Rect::new(0, first_menu_row, MENU_WIDTH, rows)), &question, &choices)
}

fn declare_bankruptcy(driver: &mut Driver, debt: Debt) -> UiResult {
    let game = &*driver.game;
    let name = game.name(debt.debtor);
    let creditor = debt.creditor.player().map(|creditor| game.name(creditor));
    let liquid = game.position().worth(debt.debtor).liquid();
    let question = fmt::from_fn(|f| {
        if liquid >= debt.amount {
            write_sentence(f, &text!("You could still pay: selling and mortgaging everything would make {liquid}."))?;
        }
        match creditor {
            Some(creditor) => write_text!(f, "Give all that you have to {creditor} and leave the game, {name} (Y/N)?"),
            None => write_text!(f, "Give all that you have to the bank and leave the game, {name} (Y/N)?"),
        }
    });
    if prompt::confirm(driver.screen.ui, question)? {
        driver.play(debt.debtor, Action::GoBankrupt)?;
    }
    Ok(())
}
