//! After the tally: everyone's worth over the game, the best deeds, the dice, and the hall of fame.

use core::fmt::Display;

use crate::games::monopoly::rules::{MAX_PLAYERS, Money, PlayerId, Square, Squares};
use crate::games::monopoly::save::hall_of_fame::HallOfFame;
use crate::games::monopoly::screens::board::{self, deeds};
use crate::games::monopoly::session::game::{Game, GameId};
use crate::ui::{Ink, Pane, Rect, Surface, Ui};

const CHART: Rect = Rect::new(10, 1, 65, 17);

fn open<'u>(ui: &'u mut Ui, title: &dyn Display) -> Pane<'u> {
    ui.window(Rect::SCREEN, Surface::Panel, title)
}

pub(crate) fn draw_chart(ui: &mut Ui, game: &Game) {
    let (statistics, position) = (game.statistics(), game.position());
    // The position as it is now makes the last point.
    let steps = statistics.sample_count();
    let now: heapless::Vec<Money, MAX_PLAYERS> = position.seats().map(|player| position.worth(player).net()).collect();
    let worth =
        |sample, player: PlayerId| statistics.worth(sample, player).unwrap_or(now[player.index()]).0.min(999_999);
    let richest =
        position.seats().flat_map(|player| (0..=steps).map(move |sample| worth(sample, player))).max().unwrap_or(0);
    let top = richest.max(1).next_multiple_of(400);
    let mut body = open(ui, &text!("Everyone's worth, round by round"));
    for quarter in 0..=4 {
        body.right(
            body.width() - CHART.x + 1,
            CHART.y + 4 * quarter,
            Ink::Plain,
            Money(top / 4 * (4 - quarter as u32)),
        );
    }
    body.put(CHART.x, CHART.bottom(), Ink::Plain, text!("Round {}", statistics.round_of(0)));
    body.right(1, CHART.bottom(), Ink::Plain, text!("Round {}", position.round()));
    for player in position.seats() {
        board::draw_player(
            &mut body,
            player.index() % 4 * 19,
            CHART.bottom() + 1 + player.index() / 4,
            game.names(),
            player,
            game.name(player),
        );
    }
    let mut chart = body.patch(CHART, Surface::Desktop);
    (0..=4).for_each(|quarter| chart.repeat(0, 4 * quarter, CHART.width, Ink::Faint, '·'));
    // The winner's line goes on top.
    for &player in position.ranking().iter().rev() {
        let samples: heapless::Vec<u32, 65> = (0..=steps).map(|sample| worth(sample, player)).collect();
        draw_line(&mut chart, game, player, &samples, top);
    }
}

fn draw_line(chart: &mut Pane, game: &Game, player: PlayerId, samples: &[u32], top: u32) {
    let (columns, rows, last) = (CHART.width - 1, CHART.height as u32 - 1, samples.len() - 1);
    let is_out_from = samples.iter().rposition(|&worth| worth > 0).map_or(0, |sample| sample + 1);
    let height = |x: usize| {
        let (sample, part) = (x * last / columns, (x * last % columns) as u32);
        let worth = (samples[sample] * (columns as u32 - part) + samples[last.min(sample + 1)] * part) / columns as u32;
        (rows - (worth * rows + top / 2) / top) as usize
    };
    let width = columns.min(is_out_from * columns / last.max(1)) + 1;
    chart.on(Surface::Seat(player.index() as u8)).plot(Ink::Strong, board::token(game.names(), player), width, height);
}

pub(crate) fn draw_facts(ui: &mut Ui, game: &Game) {
    const WAYS: [u64; 11] = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];
    let (statistics, mut body) = (game.statistics(), open(ui, &text!("The deeds and the dice")));
    body.put(0, 1, Ink::Key, text!("The deeds that earned most rent"));
    let mut left: Squares = Square::all()
        .filter(|&square| square.deed().is_some() && statistics.rent_earned(square) > Money::ZERO)
        .collect();
    if left.is_empty() {
        body.put(0, 3, Ink::Plain, text!("No rent was paid."));
    }
    for y in 3..18 {
        let Some(square) = left.iter().max_by_key(|&square| statistics.rent_earned(square)) else { break };
        left = left.without(square);
        let mut line = body.part(Rect::new(0, y, 34, 1));
        deeds::draw_short(&mut line, 0, square, game.position().holding(square));
        line.right(0, 0, Ink::Strong, statistics.rent_earned(square).min(Money::MAX));
    }
    let (rolls, total) = (statistics.rolls(), statistics.rolls().iter().map(|&count| u64::from(count)).sum::<u64>());
    let longest = rolls.iter().map(|&count| u64::from(count)).max().unwrap_or(0).max(total.div_ceil(6)).max(1);
    body.put(40, 1, Ink::Key, text!("The dice that were rolled"));
    for (place, (&count, ways)) in rolls.iter().zip(WAYS).enumerate() {
        body.put(40, 3 + place, Ink::Plain, text!("{:>2} {:>5}", place + 2, count.min(99_999)));
        body.repeat(49, 3 + place, (u64::from(count) * 26 / longest) as usize, Ink::Frame, '■');
        body.put(49 + (total * ways * 26 / 36 / longest) as usize, 3 + place, Ink::Key, '│');
    }
    body.put(40, 15, Ink::Plain, text!("{total} rolls, {} doubles", statistics.doubles()));
    body.put(40, 16, Ink::Plain, text!("│ is what fair dice average."));
}

/// The winners of the game `latest` stand out.
pub(crate) fn draw_hall(ui: &mut Ui, hall: &HallOfFame, latest: Option<GameId>) {
    let mut body = open(ui, &text!("Hall of fame"));
    body.banner(1, Ink::Key, "MONOPOLY");
    body.put(
        14,
        7,
        Ink::Frame,
        text!("{:<13}{:>14}{:>9}{:>8}  Date", text!("Winner"), text!("Worth"), text!("Players"), text!("Rounds")),
    );
    for (place, winner) in hall.winners.iter().enumerate() {
        let (name, date) = (winner.name.as_str(), winner.date.day_only());
        let line = text!(
            "{:>2}. {name:<13}{:>14}{:>9}{:>8}  {date}",
            place + 1,
            winner.worth,
            winner.players,
            winner.rounds.min(99_999)
        );
        body.put(10, 8 + place, if Some(winner.game) == latest { Ink::Good } else { Ink::Strong }, line);
    }
    if hall.winners.is_empty() {
        body.center(10, Ink::Plain, text!("Nobody yet. It is for people who win a game."));
    }
}
