//! Random keys, which must never panic a program or trap its player.

use game_night::machine::{Key, Machine};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::keys;
use xtask::harness::screen::Screen;
use xtask::harness::scripted::{Disk, ScriptedProgram};

const DISKS: usize = 50;
const KEYS_PER_DISK: usize = 2000;
/// How many times `way_out` is followed before a screen counts as a dead end.
const MAX_STEPS_OUT: usize = 40;

/// A seeded source of random choices and keys.
pub(crate) struct Monkey {
    generator: Xoshiro128StarStar,
    /// A prompt that random keys would never get past, such as a password, and its answer.
    secret: Option<(&'static str, &'static str)>,
}

impl Monkey {
    pub(crate) fn new(seed: u64) -> Self {
        Self { generator: Xoshiro128StarStar::seed_from_u64(seed), secret: None }
    }

    pub(crate) fn knows(&mut self, prompt: &'static str, answer: &'static str) {
        self.secret = Some((prompt, answer));
    }

    /// Returns a random number less than `bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.generator.next_u32() as usize % bound
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Returns a random key. Enter and the keys that the screen offers are the most likely, so that play moves on.
    pub(crate) fn key(&mut self, screen: &Screen) -> Key {
        let offered =
            screen.0.windows(3).filter(|cells| matches!([cells[0].glyph, cells[2].glyph], [b'(', b')'] | [b'<', b'>']));
        let offered: Vec<Key> = offered.map(|cells| Key::Char(cells[1].glyph.into())).collect();
        match self.below(20) {
            0..7 if !offered.is_empty() => self.pick(&offered),
            0..12 => Key::Enter,
            12..15 => Key::Char(self.pick(&['1', '1', '2', '3', '5', '0'])),
            15..17 => self.pick(&keys::special().collect::<Vec<_>>()),
            17 if self.below(3) == 0 => Key::Click { column: self.below(80) as u8, row: self.below(25) as u8 },
            17..19 => Key::Char((b' ' + self.below(95) as u8).into()),
            _ => Key::Char(self.pick(&['é', 'Ñ', '║', '€', '\0'])),
        }
    }

    /// Presses 100,000 keys, on a new disk every 2,000 and starting the program again whenever it ends.
    /// Every other disk is played on a screen of 24 rows.
    /// Every screen must name its keys, and `way_out` must lead from the last to the program's end.
    pub(crate) fn play(
        &mut self,
        program: fn(&mut dyn Machine),
        mut new_disk: impl FnMut(&mut Self) -> Disk,
        way_out: impl Fn(&Screen) -> &'static str,
        mut watch: impl FnMut(&Screen),
    ) {
        for number in 0..DISKS {
            let disk = new_disk(self);
            let start = if number % 2 == 0 { ScriptedProgram::start } else { ScriptedProgram::start_short };
            let mut running = start(&disk, program);
            for _ in 0..KEYS_PER_DISK {
                let screen = running.screen();
                watch(screen);
                assert!(screen.rows().iter().any(|row| row.contains(" Esc ")), "no key goes back from:{screen:?}");
                running.type_ahead(vec![self.key(screen)]);
                if running.has_ended() {
                    running = start(&disk, program);
                }
                if let Some((_, answer)) =
                    self.secret.filter(|(prompt, _)| self.below(10) == 0 && running.screen().says(prompt))
                {
                    running.press(answer);
                }
            }
            for _ in 0..MAX_STEPS_OUT {
                if !running.has_ended() {
                    running.press(way_out(running.screen()));
                }
            }
            assert!(running.has_ended(), "a dead end:{:?}", running.screen());
        }
    }
}
