//! The standings: everyone's cash, worth, groups and chance of winning, and a way into each estate.

use core::fmt::{self, Display, Write};

use super::deeds::{self, group_name};
use super::reports;
use super::screen::{PAGE_WIDTH, Screen};
use super::sentences::{with_single_periods, write_sentence};
use crate::dos::far::Text;
use crate::games::monopoly::computer::{self, Character};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Group, MAX_PLAYERS, PlayerId, Position, Square};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, Pane, Rect, Surface, UiResult, prompt};

pub(crate) const KEY: Key = Key::Function(10);
// Translators: at most 10 columns.
pub(crate) const LABEL: Text = text!("Standings");
/// Opens this page, from one with a short title.
pub(crate) const BUTTON: Button = Button::top(KEY, LABEL);

// Translators: its key also opens the standings during a turn, so it must differ from the keys of a turn's answers.
pub(crate) const MENU_LABEL: Text = text!("(W)ho is winning?");

/// Opens this page by a letter, since some terminals keep F10 for their own menus.
pub(crate) fn letter_button() -> Button<'static> {
    Button::new(MENU_LABEL).offered_if(false)
}

/// The distance of each column of figures from the right edge.
const CASH_MARGIN: usize = 26;
const WORTH_MARGIN: usize = 18;
const CHANCE_MARGIN: usize = 13;
const GROUPS_COLUMN: usize = PAGE_WIDTH - CHANCE_MARGIN + 1;
const GROUP_WIDTH: usize = 3;
const MAX_GROUPS_SHOWN: usize = (PAGE_WIDTH - GROUPS_COLUMN) / GROUP_WIDTH;
const DETAILS: Rect = Rect::new(0, MAX_PLAYERS + 2, PAGE_WIDTH, 4);

#[derive(Clone, Copy)]
enum Choice {
    Up,
    Down,
    Click,
    Estate,
    Back,
}

/// Starts with a row selected, and leaves `last_row` at the one that was selected last.
/// Returns a square of the board if one is clicked.
#[inline(never)] // Keeps its figures off the stack under other screens.
pub(crate) fn show(screen: &mut Screen, game: &Game, last_row: &mut usize) -> UiResult<Option<Square>> {
    let position = game.position();
    let ranking = position.ranking();
    let chances = computer::winning_chances(game);
    let mut selected = (*last_row).min(ranking.len() - 1);
    // After an arrow, only the rows that change are drawn.
    let mut previous = None;
    loop {
        screen.ui.set_help(Topic::Standings);
        if previous.is_none() {
            draw_headings(&mut screen.page(game, LABEL));
        }
        let mut body = screen.ui.body();
        for (row, &player) in ranking.iter().enumerate() {
            if previous.is_none_or(|previous| row == previous || row == selected) {
                let surface = if row == selected { Surface::Selected } else { Surface::Panel };
                let mut line = body.patch(Rect::new(0, row + 1, PAGE_WIDTH, 1), surface);
                draw_row(&mut line, game, player, chances[player.index()]);
            }
        }
        let player = ranking[selected];
        body.patch(DETAILS, Surface::Panel)
            .paragraph_that_fits(Ink::Plain, &with_single_periods(&details(game, player)));

        let has_deeds = !position.player(player).deeds.is_empty();
        let choices = [
            (Button::legend(Key::Up, text!("Player")), Choice::Up),
            (Button::unlisted(Key::Down), Choice::Down),
            (Button::legend(Key::Enter, text!("Deeds")).offered_if(has_deeds), Choice::Estate),
            (Button::BACK, Choice::Back),
            (Button::unlisted(KEY), Choice::Back),
            (Button::grid(Rect::new(0, 1, PAGE_WIDTH, ranking.len()), PAGE_WIDTH), Choice::Click),
        ];
        previous = Some(selected);
        *last_row = selected;
        match prompt::ask_live(screen.ui, None, text!("Pick a player, to see what they own."), &choices)? {
            Choice::Up => selected = (selected + ranking.len() - 1) % ranking.len(),
            Choice::Down => selected = (selected + 1) % ranking.len(),
            Choice::Click => {
                if let Some((_, y)) = screen.ui.click_in_body().filter(|(_, y)| (1..=ranking.len()).contains(y)) {
                    selected = y - 1;
                    reports::show_owned(screen, game, ranking[selected])?;
                } else if let Some(square) = screen.ui.keys.last_click().and_then(board::square_at) {
                    return Ok(Some(square));
                }
                previous = None;
            }
            Choice::Estate => {
                reports::show_owned(screen, game, player)?;
                previous = None;
            }
            Choice::Back => return Ok(None),
        }
    }
}

fn draw_headings(body: &mut Pane) {
    // Translators: a column's heading, in at most 7 columns.
    body.right(CASH_MARGIN, 0, Ink::Frame, text!("Cash"));
    // Translators: a column's heading, in at most 7 columns.
    body.right(WORTH_MARGIN, 0, Ink::Frame, text!("Worth"));
    // Translators: the heading of the chance of winning, in at most 4 columns.
    body.right(CHANCE_MARGIN, 0, Ink::Frame, text!("Win"));
    // Translators: a column's heading, in at most 12 columns.
    body.put(GROUPS_COLUMN, 0, Ink::Frame, text!("Whole groups"));
}

fn draw_row(line: &mut Pane, game: &Game, player: PlayerId, chance: u8) {
    let position = game.position();
    board::draw_player(line, 0, 0, game.names(), player, game.name(player));
    if !position.is_playing(player) {
        // Translators: the player is out of the game, in at most 7 columns.
        line.right(CASH_MARGIN, 0, Ink::Plain, text!("out"));
        return;
    }
    let worth = position.worth(player);
    line.right(CASH_MARGIN, 0, Ink::Plain, worth.cash.in_seven_columns());
    line.right(WORTH_MARGIN, 0, Ink::Strong, worth.net().in_seven_columns());
    line.right(CHANCE_MARGIN, 0, Ink::Key, text!("{chance}%"));

    let count = whole_groups(position, player).count();
    let shown = if count > MAX_GROUPS_SHOWN { MAX_GROUPS_SHOWN - 1 } else { count };
    for (index, group) in whole_groups(position, player).take(shown).enumerate() {
        deeds::draw_group_code(line, GROUPS_COLUMN + index * GROUP_WIDTH, group);
    }
    if shown < count {
        line.put(GROUPS_COLUMN + shown * GROUP_WIDTH, 0, Ink::Plain, text!("+{}", count - shown));
    }
}

fn whole_groups(position: &Position, player: PlayerId) -> impl Iterator<Item = Group> + Clone {
    let deeds = position.player(player).deeds;
    Group::ALL.into_iter().filter(move |group| deeds.contains_all(group.squares()))
}

/// Says who a player is, where they are, and what they have.
fn details(game: &Game, player: PlayerId) -> impl Display {
    let position = game.position();
    let name = game.name(player);
    fmt::from_fn(move |f| {
        if !position.is_playing(player) {
            return write_text!(f, "{name} is out of the game.");
        }
        if let Some(level) = game.computer(player) {
            // Translators: {0} is a level such as "easy", and {1} a habit such as "loves railroads".
            write_text!(f, "{name} (computer, {}): {}.", level.name(), Character::named(name).habit())?;
            f.write_char('\n')?;
        }
        write_sentence(f, &reports::whereabouts(game, player))?;
        write_sentence(f, &text!("Deeds: {}.", position.player(player).deeds.len()))?;
        if position.jail_cards(player) > 0 {
            write_sentence(f, &text!("Jail cards: {}.", position.jail_cards(player)))?;
        }
        let groups = whole_groups(position, player).map(group_name);
        if groups.clone().next().is_some() {
            write_text!(f, "Whole groups: {}.", text::and_list(groups))?;
        }
        Ok(())
    })
}
