//! The pages after the final tally: a chart of everyone's worth, the best deeds, and the dice.

use heapless::Vec;

use crate::games::monopoly::rules::{Dice, MAX_PLAYERS, Money, PlayerId, Square, Squares};
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::{self, deeds};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::statistics::{MAX_SAMPLES, Statistics};
use crate::ui::{Ink, Pane, Rect, Surface};

const CHART: Rect = Rect::new(10, 1, 65, 17);
/// The grid lines divide the chart into this many bands.
const GRID_BANDS: usize = 4;
const ROWS_PER_BAND: usize = (CHART.height - 1) / GRID_BANDS;
/// Each grid line is at a multiple of this many dollars.
const GRID_STEP: u32 = 100;
/// Larger amounts would not fit beside the chart.
const MAX_CHARTED: Money = Money(999_999);
const NAMES_PER_ROW: usize = 4;
const NAME_WIDTH: usize = 19;

const DEEDS: Rect = Rect::new(0, 3, 34, 15);
const DICE_LEFT: usize = 40;
const BARS: Rect = Rect::new(49, 3, 26, 11);
const MAX_COUNT_SHOWN: u32 = 99_999;

/// Draws everyone's worth over the whole game.
pub(crate) fn draw_chart(ui: &mut Ui, game: &Game) {
    let statistics = game.statistics();
    let position = game.position();
    // The point after the last sample is the position as it is now.
    let points = 0..statistics.sample_count() + 1;
    let worth_now: Vec<Money, MAX_PLAYERS> = position.seats().map(|player| position.worth(player).net()).collect();
    let dollars_at = |point, player: PlayerId| {
        statistics.worth(point, player).unwrap_or(worth_now[player.index()]).min(MAX_CHARTED).0
    };
    let mut highest = 1;
    for player in position.seats() {
        for point in points.clone() {
            highest = highest.max(dollars_at(point, player));
        }
    }
    let top = highest.next_multiple_of(GRID_STEP * GRID_BANDS as u32);

    let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("Everyone's worth, round by round"));
    draw_chart_labels(&mut body, game, top);
    let mut chart = body.patch(CHART, Surface::Desktop);
    for line in 0..=GRID_BANDS {
        chart.repeat(0, line * ROWS_PER_BAND, CHART.width, Ink::Faint, '·');
    }
    // Each line is drawn whole, and then again in columns that are its own, so that lines that meet take turns.
    let ranking = position.ranking();
    for step in [1, ranking.len()] {
        for (rank, &player) in ranking.iter().enumerate().rev() {
            let dollars: Vec<u32, { MAX_SAMPLES + 1 }> =
                points.clone().map(|point| dollars_at(point, player)).collect();
            let token = board::token(game.names(), player);
            draw_line(&mut chart.on(board::seat_surface(player)), token, &dollars, top, rank % step, step);
        }
    }
}

fn draw_chart_labels(body: &mut Pane, game: &Game, top: u32) {
    let margin = body.width() - CHART.x + 1;
    for line in 0..=GRID_BANDS {
        let amount = Money(top / GRID_BANDS as u32 * (GRID_BANDS - line) as u32);
        body.right(margin, CHART.y + line * ROWS_PER_BAND, Ink::Plain, amount);
    }
    body.put(CHART.x, CHART.bottom(), Ink::Plain, text!("Round {}", game.statistics().round_of(0)));
    body.right(1, CHART.bottom(), Ink::Plain, text!("Round {}", game.position().round()));
    for player in game.position().seats() {
        let x = player.index() % NAMES_PER_ROW * NAME_WIDTH;
        let y = CHART.bottom() + 1 + player.index() / NAMES_PER_ROW;
        board::draw_player(body, x, y, game.names(), player, game.name(player));
    }
}

/// Spreads the points across the chart, whose top row stands for `top` dollars. The line ends at a bankruptcy.
fn draw_line(chart: &mut Pane, token: char, dollars: &[u32], top: u32, first_x: usize, step: usize) {
    const LAST_COLUMN: usize = CHART.width - 1;
    const LAST_ROW: u32 = CHART.height as u32 - 1;
    let last_point = dollars.len() - 1;
    let row_of = |x: usize| {
        // Interpolates between the points on either side of the column.
        let left = x * last_point / LAST_COLUMN;
        let right = last_point.min(left + 1);
        let right_weight = (x * last_point % LAST_COLUMN) as u32;
        let left_weight = LAST_COLUMN as u32 - right_weight;
        let amount = (dollars[left] * left_weight + dollars[right] * right_weight) / LAST_COLUMN as u32;
        let height = (amount * LAST_ROW + top / 2) / top;
        (LAST_ROW - height) as usize
    };
    let points_in_game = dollars.iter().rposition(|&amount| amount > 0).map_or(0, |point| point + 1);
    let last_x = LAST_COLUMN.min(points_in_game * LAST_COLUMN / last_point.max(1));
    chart.plot(Ink::Strong, token, (first_x..last_x + 1).step_by(step), row_of);
}

/// Draws the deeds that earned most, and how often each total was rolled.
pub(crate) fn draw_facts(ui: &mut Ui, game: &Game) {
    let mut body = ui.window(Rect::SCREEN, Surface::Panel, text!("The deeds and the dice"));
    draw_best_deeds(&mut body, game);
    draw_rolls(&mut body, game.statistics());
}

fn draw_best_deeds(body: &mut Pane, game: &Game) {
    let rent_of = |square| game.statistics().rent_earned(square);
    // Translators: at most 38 columns.
    body.put(DEEDS.x, 1, Ink::Key, text!("The deeds that earned most rent"));
    let mut remaining: Squares =
        Square::all().filter(|&square| square.deed().is_some() && rent_of(square) > Money::ZERO).collect();
    if remaining.is_empty() {
        body.put(DEEDS.x, DEEDS.y, Ink::Plain, text!("No rent was paid."));
    }
    for y in DEEDS.y..DEEDS.bottom() {
        let Some(square) = remaining.iter().max_by_key(|&square| rent_of(square)) else { break };
        remaining.remove(square);
        let mut line = body.part(Rect { y, height: 1, ..DEEDS });
        deeds::draw_short(&mut line, 0, square, game.position().holding(square));
        line.right(0, 0, Ink::Strong, rent_of(square).min(Money::MAX));
    }
}

fn draw_rolls(body: &mut Pane, statistics: &Statistics) {
    let counts = statistics.rolls().map(u64::from);
    let all_rolls: u64 = counts.iter().sum();
    // The scale has room for the most common total, and for the one roll in six that should be a 7.
    let full_bar = counts.into_iter().max().unwrap_or(0).max(all_rolls.div_ceil(6)).max(1);
    let bar_width = BARS.width as u64;

    // Translators: at most 36 columns.
    body.put(DICE_LEFT, 1, Ink::Key, text!("The dice that were rolled"));
    for (row, count) in counts.into_iter().enumerate() {
        let total = row as u8 + 2;
        let y = BARS.y + row;
        body.put(DICE_LEFT, y, Ink::Plain, text!("{total:>2} {:>5}", count.min(MAX_COUNT_SHOWN.into()) as u32));
        body.repeat(BARS.x, y, (count * bar_width / full_bar) as usize, Ink::Frame, '■');
        let expected_width = all_rolls * u64::from(Dice::ways_to_roll(total)) * bar_width / 36 / full_bar;
        body.put(BARS.x + expected_width as usize, y, Ink::Key, '│');
    }
    // Translators: at most 26 columns besides the numbers.
    body.put(DICE_LEFT, BARS.bottom() + 1, Ink::Plain, text!("Rolls: {all_rolls}   Doubles: {}", statistics.doubles()));
    // Translators: at most 36 columns.
    body.put(DICE_LEFT, BARS.bottom() + 2, Ink::Plain, text!("│ is how many you would expect."));
}
