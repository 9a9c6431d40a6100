//! Random keys, which must never panic a program or trap its player.

use game_night::machine::{Key, Machine};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::keys;
use xtask::harness::screen::Screen;
use xtask::harness::scripted::{Disk, ScriptedProgram};

pub(crate) struct Monkey {
    generator: Xoshiro128StarStar,
    /// A prompt that chance would never get past, and keys that do.
    secret: Option<(&'static str, &'static str)>,
}

impl Monkey {
    pub(crate) fn new(seed: u64) -> Self {
        Self { generator: Xoshiro128StarStar::seed_from_u64(seed), secret: None }
    }

    pub(crate) fn knows(&mut self, prompt: &'static str, answer: &'static str) {
        self.secret = Some((prompt, answer));
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.generator.next_u32() as usize % bound
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Mostly a key that the screen offers, so that play gets somewhere, but often any key at all.
    fn key(&mut self, screen: &Screen) -> Key {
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
    /// Every screen must name its keys, and `way_out` must lead from the last to the program's end.
    pub(crate) fn play(
        &mut self,
        program: fn(&mut dyn Machine),
        mut new_disk: impl FnMut(&mut Self) -> Disk,
        way_out: impl Fn(&Screen) -> &'static str,
        mut watch: impl FnMut(&Screen),
    ) {
        for _ in 0..50 {
            let disk = new_disk(self);
            let mut session = ScriptedProgram::start(&disk, program);
            for _ in 0..2000 {
                let screen = session.screen();
                watch(screen);
                assert!(screen.rows().iter().any(|row| row.contains(" Esc ")), "no key goes back from:{screen:?}");
                session.type_ahead(vec![self.key(screen)]);
                if session.has_ended() {
                    session = ScriptedProgram::start(&disk, program);
                }
                if let Some((_, answer)) =
                    self.secret.filter(|(prompt, _)| self.below(10) == 0 && session.screen().says(prompt))
                {
                    session.press(answer);
                }
            }
            for _ in 0..40 {
                if !session.has_ended() {
                    session.press(way_out(session.screen()));
                }
            }
            assert!(session.has_ended(), "a dead end:{:?}", session.screen());
        }
    }
}
