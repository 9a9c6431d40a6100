//! The pictures that show the misses: a gallows that is built, and a snowman that melts.

use crate::dos::far::Text;
use crate::games::hangman::puzzle::State;
use crate::games::hangman::save::Picture;
use crate::ui::{Ink, Pane, Surface};

pub(super) const WIDTH: usize = 32;
pub(super) const HEIGHT: usize = 11;
/// Each picture has this many stages after the first.
const LAST_STAGE: u8 = 11;

/// A piece of a picture.
struct Part {
    x: u8,
    y: u8,
    ink: Ink,
    lines: Text,
}

const fn part(x: u8, y: u8, ink: Ink, lines: Text) -> Part {
    Part { x, y, ink, lines }
}

impl Part {
    fn draw(&self, pane: &mut Pane, rows_lower: u8) {
        pane.picture(self.x.into(), (self.y + rows_lower).into(), self.ink, self.lines);
    }
}

const WOOD: Ink = Ink::Seat(4);
/// What each stage adds.
static GALLOWS: [Part; LAST_STAGE as usize] = [
    part(3, 10, WOOD, english!("██████████████████████████")),
    part(7, 1, WOOD, english!("██\n██\n██\n██\n██\n██\n██\n██\n██")),
    part(7, 0, WOOD, english!("▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄")),
    part(9, 1, WOOD, english!(" ▄█▀\n█▀")),
    part(20, 1, Ink::Key, english!("│\n│")),
    part(18, 3, Ink::Strong, english!(".-┴-.\n(o.o)")),
    part(18, 5, Ink::Good, english!(" ███\n ███\n ███")),
    part(17, 5, Ink::Strong, english!(" /\n/")),
    part(22, 5, Ink::Strong, english!("\\\n \\")),
    part(17, 8, Ink::Frame, english!(" _/")),
    part(21, 8, Ink::Frame, english!("\\_")),
];
const STAGE_WITH_HEAD: u8 = 6;
const LOST_FACE: Part = part(18, 4, Ink::Bad, english!("(x.x)"));
const SOLVED_FACE: Part = part(18, 4, Ink::Good, english!("(^.^)"));

const SNOW: Ink = Ink::Strong;
const HAT: Ink = Ink::Seat(1);
const SCARF: Ink = Ink::Seat(0);
const WATER: Ink = Ink::Seat(5);
/// The row that the snowman sinks into.
const PUDDLE_ROW: u8 = 10;
/// How many rows it has sunk at each stage.
const SUNK_ROWS: [u8; LAST_STAGE as usize + 1] = [0, 0, 0, 0, 1, 2, 2, 3, 4, 5, 6, 10];
const NEVER: u8 = u8::MAX;
/// Its rows, each with the stage at which it falls off.
static SNOWMAN: [(Part, u8); 12] = [
    (part(12, 0, HAT, english!("█████")), 6),
    (part(10, 1, HAT, english!("▄▄█████▄▄")), 6),
    (part(10, 2, SNOW, english!("▄███████▄")), NEVER),
    (part(10, 3, SNOW, english!("█████████")), NEVER),
    (part(10, 4, SNOW, english!("▀███████▀")), NEVER),
    (part(10, 5, SCARF, english!("▄███████▄▄▄")), NEVER),
    (part(9, 6, SNOW, english!("███████████")), NEVER),
    (part(9, 7, SNOW, english!("▀█████████▀")), NEVER),
    (part(7, 8, SNOW, english!("▄█████████████▄")), NEVER),
    (part(7, 9, SNOW, english!("███████████████")), NEVER),
    (part(4, 5, WOOD, english!("_\\_\n   \\_")), 2),
    (part(20, 5, WOOD, english!("  _/_\n_/")), 3),
];
/// What is drawn on the snow.
static FEATURES: [Part; 5] = [
    part(12, 3, Ink::Plain, english!("o")),
    part(16, 3, Ink::Plain, english!("o")),
    part(14, 3, Ink::Seat(7), english!(">")),
    part(14, 6, Ink::Plain, english!("■")),
    part(14, 8, Ink::Plain, english!("■")),
];
const SMILE: Part = part(13, 4, Ink::Plain, english!("`-'"));
const FROWN: Part = part(13, 4, Ink::Plain, english!(".-."));
const STAGE_WITH_FROWN: u8 = 7;
/// What appears around it, each with its first stage.
static SCENERY: [(Part, u8); 5] = [
    (part(25, 0, Ink::Key, english!(" \\ │ /\n─ ███ ─\n / │ \\")), 1),
    (part(0, 9, WOOD, english!("_\\__")), 2),
    (part(28, 9, WOOD, english!("__/_")), 3),
    (part(22, 8, HAT, english!("  ▄▄▄\n▄▄███▄▄")), 6),
    (part(10, 9, Ink::Seat(7), english!("o  >  o")), LAST_STAGE),
];

/// Draws a picture in a pane of [`WIDTH`] by [`HEIGHT`]. Its last stage comes only with the last miss.
pub(super) fn draw(pane: &mut Pane, picture: Picture, misses: u8, limit: u8, state: State) {
    let rounded_up = (u32::from(misses) * u32::from(LAST_STAGE)).div_ceil(limit.into()) as u8;
    let stage = if misses < limit { rounded_up.min(LAST_STAGE - 1) } else { LAST_STAGE };
    match picture {
        Picture::Gallows => draw_gallows(pane, stage, state),
        Picture::Snowman => draw_snowman(pane, stage, state),
    }
}

fn draw_gallows(pane: &mut Pane, stage: u8, state: State) {
    for part in &GALLOWS[..stage.into()] {
        part.draw(pane, 0);
    }
    match state {
        State::Lost => LOST_FACE.draw(pane, 0),
        State::Solved if stage >= STAGE_WITH_HEAD => SOLVED_FACE.draw(pane, 0),
        State::Solved | State::InProgress => {}
    }
}

fn draw_snowman(pane: &mut Pane, stage: u8, state: State) {
    let sunk = SUNK_ROWS[usize::from(stage)];
    let is_above_puddle = |part: &Part| part.y + sunk < PUDDLE_ROW;
    for (part, last_stage) in &SNOWMAN {
        if stage < *last_stage && is_above_puddle(part) {
            part.draw(pane, sunk);
        }
    }
    let mouth = if stage < STAGE_WITH_FROWN || state == State::Solved { &SMILE } else { &FROWN };
    for part in FEATURES.iter().chain([mouth]).filter(|part| is_above_puddle(part)) {
        part.draw(&mut pane.on(Surface::Paper), sunk);
    }
    for (part, first_stage) in &SCENERY {
        if stage >= *first_stage {
            part.draw(pane, 0);
        }
    }
    let puddle_width = if sunk == 0 { 0 } else { usize::from(2 * stage + 7) };
    pane.repeat(0, PUDDLE_ROW.into(), WIDTH, SNOW, '▀');
    pane.repeat(14 - puddle_width / 2, PUDDLE_ROW.into(), puddle_width, WATER, '█');
}
