//! Random evenings of play, checked against a tree of every state that was reached.
//!
//! A saved state may leave the disk only if a later state of its line is there, or the players agreed to that.
//! An undo counts as a later state.

use std::collections::BTreeMap;

use game_night::games::monopoly::rules::Decision;
use game_night::games::monopoly::session::game::Game;
use xtask::harness::monkey::Monkey;
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::monopoly::{new_disk, saved_game, start};

/// In the order of their keys, 1 to 9 and 0.
const FILES: [&str; 10] = [
    "MONOPLY.GAM",
    "MONOPLY2.GAM",
    "MONOPLY3.GAM",
    "MONOPLY4.GAM",
    "MONOPLY5.GAM",
    "MONOPLY6.GAM",
    "MONOPLY.AU1",
    "MONOPLY.AU2",
    "MONOPLY.AU3",
    "MONOPLY.AU4",
];

struct State {
    parent: Option<usize>,
    first_player: String,
    game: Game,
}

struct SavedState {
    bytes: Vec<u8>,
    state: usize,
}

struct Model<'a> {
    monkey: Monkey,
    disk: Disk,
    states: Vec<State>,
    current: usize,
    files: BTreeMap<&'static str, SavedState>,
    /// How often each kind of thing happened.
    counts: &'a mut BTreeMap<&'static str, usize>,
}

impl Model<'_> {
    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn add_state(&mut self, state: State) {
        self.states.push(state);
        self.current = self.states.len() - 1;
    }

    /// Returns whether the disk has this state, or a later one of its line.
    fn is_on_disk(&self, state: usize) -> bool {
        let line = |saved: &SavedState| std::iter::successors(Some(saved.state), |&later| self.states[later].parent);
        self.files.values().flat_map(line).any(|earlier| earlier == state)
    }

    /// Notes what the last keys did to the disk. Only the file that was `given_up` may have lost progress.
    fn check_disk(&mut self, given_up: Option<&str>) {
        let before = std::mem::take(&mut self.files);
        for file in FILES {
            let Some(bytes) = self.disk.get(file) else { continue };
            let state = before.values().find(|saved| saved.bytes == bytes).map_or_else(
                || {
                    let expected = self.states[self.current].game.position();
                    assert_eq!(saved_game(&self.disk, file).position(), expected, "{file}");
                    self.current
                },
                |saved| saved.state,
            );
            self.files.insert(file, SavedState { bytes, state });
        }
        for (file, saved) in before {
            assert!(given_up == Some(file) || self.is_on_disk(saved.state), "the progress in {file} is gone");
        }
    }

    /// Agrees to lose a file, which the screen must name by its players and round.
    fn give_up(&mut self, program: &mut ScriptedProgram, file: &str, keys: &str) {
        let state = &self.states[self.files[file].state];
        program.sees(&format!("{} and Bob", state.first_player));
        program.sees(&format!("round {}", state.game.position().round())).press(keys);
        self.check_disk(Some(file));
    }

    /// Presses keys, and answers any question that they lead to.
    fn press(&mut self, program: &mut ScriptedProgram, keys: &str) {
        program.press(keys);
        self.check_disk(None);
        if program.screen().says("needs an autosave") {
            self.count("asked for an autosave");
            match self.monkey.pick(&["7", "0", "k", "k", "{Esc}"]) {
                "7" => self.give_up(program, FILES[6], "7"),
                "0" => self.give_up(program, FILES[9], "0"),
                keep => self.press(program, keep),
            }
        } else if program.screen().says("Replace it (Y/N)?") {
            self.count("asked for a slot");
            let file = FILES.into_iter().find(|file| program.screen().says(&format!("{file} holds"))).unwrap();
            match self.monkey.pick(&["y", "n"]) {
                "y" => self.give_up(program, file, "y"),
                keep => self.press(program, keep),
            }
        }
    }

    fn leave_title(&mut self, program: &mut ScriptedProgram) {
        let slot = self.monkey.below(FILES.len());
        if self.files.contains_key(FILES[slot]) && self.monkey.below(3) == 0 {
            self.count("deleted");
            program.press(&format!("l{{F10}}{}", (slot + 1) % 10)).sees(FILES[slot]).press("y{Esc}");
            self.check_disk(Some(FILES[slot]));
        }
        let used: Vec<usize> = (0..FILES.len()).filter(|&slot| self.files.contains_key(FILES[slot])).collect();
        if used.is_empty() || self.monkey.below(3) == 0 {
            let first_player = format!("Ann{}", self.states.len());
            let keys = format!("n2{first_player}\nBob\nn");
            self.add_state(State { parent: None, first_player, game: KeyboardPlayer::start(2, 1).0.game });
            self.press(program, &keys);
        } else {
            self.count("resumed");
            let slot = used[self.monkey.below(used.len())];
            self.current = self.files[FILES[slot]].state;
            self.press(program, &((slot + 1) % 10).to_string());
        }
    }

    /// Plays to the end of a turn, and sometimes takes that end back.
    fn play_turn(&mut self, program: &mut ScriptedProgram) {
        loop {
            let parent = self.current;
            let mut player = KeyboardPlayer { game: self.states[parent].game.clone() };
            let is_turn_over = matches!(player.game.position().decision(), Decision::EndTurn { .. });
            let keys = player.next_keys().expect("no game gets as far as its end");
            let first_player = self.states[parent].first_player.clone();
            self.add_state(State { parent: Some(parent), first_player, game: player.game });
            self.press(program, &keys);
            if !is_turn_over {
                continue;
            }
            if keys == "n" && self.monkey.below(6) == 0 {
                self.count("undone");
                let State { first_player, game, .. } = &self.states[parent];
                let (first_player, game) = (first_player.clone(), game.clone());
                self.add_state(State { parent: Some(self.current), first_player, game });
                self.press(program, "{F4}");
            }
            return;
        }
    }

    fn run_program_once(&mut self) {
        let mut game = start(&self.disk);
        self.leave_title(&mut game);
        for _ in 0..self.monkey.below(7) {
            match self.monkey.below(8) {
                0 => self.press(&mut game, "{F2}"),
                1 => {
                    let slot = 1 + self.monkey.below(6);
                    self.press(&mut game, &format!("{{Esc}}a{slot}"));
                }
                _ => self.play_turn(&mut game),
            }
        }
        match self.monkey.below(4) {
            0 => self.quit(game),
            _ => self.interrupt(game),
        }
    }

    fn quit(&mut self, mut game: ScriptedProgram) {
        self.press(&mut game, "{Esc}sy");
        if game.screen().says("Press any key to quit") {
            game.press(" ");
        }
        if game.has_ended() {
            self.count("quit");
            assert!(self.is_on_disk(self.current));
        } else {
            self.interrupt(game);
        }
    }

    fn interrupt(&mut self, game: ScriptedProgram) {
        self.count("interrupted");
        let reports = game.interrupt();
        self.check_disk(None);
        let has_no_room = reports == ["The last changes were not saved: every autosave holds another game."];
        assert!(has_no_room || self.is_on_disk(self.current), "the game in hand is gone");
    }
}

#[test]
fn no_progress_disappears_without_a_question() {
    let mut counts = BTreeMap::new();
    for seed in 1..=8 {
        println!("seed {seed}");
        let mut model = Model {
            monkey: Monkey::new(seed),
            disk: new_disk(),
            states: Vec::new(),
            current: 0,
            files: BTreeMap::new(),
            counts: &mut counts,
        };
        for _ in 0..25 {
            model.run_program_once();
        }
    }
    for what in ["asked for an autosave", "asked for a slot", "deleted", "resumed", "undone", "quit", "interrupted"] {
        assert!(counts.get(what).is_some_and(|&count| count >= 10), "{what}: {counts:?}");
    }
}
