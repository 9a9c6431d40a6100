//! The bonus buttons: pretend downloads, pretend internet offers, and a pretend crash.

use super::generator::Generator;
use super::prizes::{DIPLOMA, DOWNLOADS, OFFERS, Prize, TIPTOE, UNLOCKED};
use super::progress::{Bonus, Progress, SavedProgress};
use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::storage::settings::Settings;
use crate::ui::{Button, CENTER, Ink, Rect, Surface, Ui, UiResult, dialog, prompt};

const MAX_PRIZES: usize = 4;
const MENU_AREA: Rect = Rect::new(0, 2, 50, MAX_PRIZES);
const SMALL_PRINT_ROW: usize = 8;
const PROGRESS_BAR: Rect = Rect::new(1, 12, 48, 1);
const PROGRESS_COLUMNS_PER_TICK: usize = 3;
const PICTURE_COLUMN: usize = 8;
const CAPTION_ROW: usize = 10;
const CRASH_HEADING_ROW: usize = 5;
const CRASH_REPORT_AREA: Rect = Rect::new(8, 8, 66, 16);

struct PrizeMenu {
    title: Text,
    prizes: &'static [Prize],
    /// Shown with the progress bar.
    status: Text,
}

const DOWNLOAD_MENU: PrizeMenu = PrizeMenu {
    title: text!("Bonus downloads"),
    prizes: &DOWNLOADS,
    status: text!("Downloading by carrier pigeon..."),
};
const OFFER_MENU: PrizeMenu = PrizeMenu {
    title: text!("Free internet offers"),
    prizes: &OFFERS,
    status: text!("Dialing the internet. It is in the bathtub..."),
};

/// Tells the player if this number of translations has just unlocked a bonus.
pub(super) fn announce_if_unlocked(ui: &mut Ui, translations: u32) {
    if Bonus::ALL.iter().any(|bonus| bonus.translations_needed() == translations) {
        ui.play(UNLOCKED);
        // Translators: {translations} is 15, 20 or 25.
        ui.announce(text!("{translations} translations! A bonus button has appeared. Tab reaches it."));
    }
}

/// Shows a bonus over the generator's page.
pub(super) fn run(
    ui: &mut Ui,
    bonus: Bonus,
    generator: &mut Generator,
    saved: &mut SavedProgress,
    settings: &Settings,
) -> UiResult {
    generator.draw(ui, &saved.progress);
    ui.set_help(Topic::Bonuses);
    let menu = match bonus {
        Bonus::Downloads => &DOWNLOAD_MENU,
        Bonus::Offers => &OFFER_MENU,
        Bonus::Crash => return pretend_to_crash(ui, generator, &saved.progress),
    };
    while let Some(prize) = choose_prize(ui, menu)? {
        prompt::status(ui, menu.status);
        if settings.animation {
            animate_progress_bar(ui)?;
        }
        if let Some(scheme) = prize.scheme {
            saved.progress.scheme = scheme;
            saved.store(ui)?;
            generator.draw(ui, &saved.progress);
            ui.set_help(Topic::Bonuses);
        }
        show_prize(ui, menu.title, prize)?;
    }
    Ok(())
}

fn pretend_to_crash(ui: &mut Ui, generator: &mut Generator, progress: &Progress) -> UiResult {
    const REPORT: Text = text!(
        "A fatal silliness has occurred at 1337:F00D.\n\n\
        The hamster that powers this computer has gone to lunch.\n\
        All the zeros are fine, but some of the ones have fallen over."
    );
    const ADVICE: Text = text!(
        "*  Do not panic.\n*  If you must panic, please form an orderly line.\n\n\
        Press any key to offer the hamster a carrot. Even Esc will do."
    );
    let question = text!("Do you really have nothing better to do?\n\nIt is only pretend. Should I crash?");
    if !dialog::confirm(ui, text!("Crash my computer"), question)? {
        return Ok(());
    }
    let mut screen = ui.pane(Rect::SCREEN, Surface::Panel);
    screen.clear();
    screen.center(CRASH_HEADING_ROW, Ink::Inverse, english!(" ELITE "));
    let mut report = screen.part(CRASH_REPORT_AREA);
    let y = report.paragraph(0, Ink::Strong, REPORT);
    report.paragraph(y + 1, Ink::Strong, ADVICE);
    ui.play(TIPTOE);
    ui.wait_for_key()?;
    generator.draw(ui, progress);
    show_prize(ui, text!("Good as new"), &DIPLOMA)
}

fn choose_prize(ui: &mut Ui, menu: &PrizeMenu) -> UiResult<Option<&'static Prize>> {
    let small_print = text!("Small print: this computer is not connected to anything, and these are all jokes.");
    ui.window(CENTER, Surface::Dialog, menu.title).paragraph(SMALL_PRINT_ROW, Ink::Faint, small_print);
    let mut choices = [(Button::BACK, None); MAX_PRIZES + 1];
    for (index, prize) in menu.prizes.iter().enumerate() {
        choices[index] = (Button::new(prize.label).preselected_if(index == 0), Some(prize));
    }
    prompt::menu(ui, MENU_AREA, text!("Choose one."), &choices[..=menu.prizes.len()])
}

/// Any key skips it.
fn animate_progress_bar(ui: &mut Ui) -> UiResult {
    for step in 1..=PROGRESS_BAR.width / PROGRESS_COLUMNS_PER_TICK {
        ui.body().repeat(PROGRESS_BAR.x, PROGRESS_BAR.y, step * PROGRESS_COLUMNS_PER_TICK, Ink::Frame, '█');
        if ui.pause(1)? {
            break;
        }
    }
    Ok(())
}

fn show_prize(ui: &mut Ui, title: Text, prize: &Prize) -> UiResult {
    let mut body = ui.window(CENTER, Surface::Dialog, title);
    body.picture(PICTURE_COLUMN, 1, Ink::Strong, prize.picture);
    body.paragraph(CAPTION_ROW, Ink::Plain, prize.caption);
    let choices = [
        (Button::new(text!("(O)K")).preselected(), false),
        (Button::new(text!("(P)lay it again")), true),
        (Button::BACK, false),
    ];
    ui.play(prize.tune);
    while prompt::ask(ui, "", &choices)? {
        ui.play(prize.tune);
    }
    ui.stop_sound();
    Ok(())
}
