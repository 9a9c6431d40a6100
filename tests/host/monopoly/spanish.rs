//! What a language changes besides its words, on the screens.

use game_night::text::{and_list, or_list};
use xtask::harness::scripted::ScriptedProgram;

use super::{disk_with, start};

fn resume_in_spanish(scenario: &str) -> ScriptedProgram {
    let mut game = start(disk_with(scenario).put("GAMES.CFG", "ANIMATION=OFF\nLANGUAGE=ES"));
    game.press("s{F3}{Esc}");
    game
}

#[test]
fn and_and_or_change_before_their_own_sounds() {
    resume_in_spanish("players Ana inés; play").press("z").sees("Pulsa T u O").press("{Esc}fsn").sees("Ana e inés");
    resume_in_spanish("players Inés Ana; play").press("{Esc}fsn").sees("Inés y Ana");
    assert_eq!(and_list(["Ann", "Bob", "Ida"].iter()).to_string(), "Ann, Bob and Ida");
    assert_eq!(or_list(["R", "O"].iter()).to_string(), "R or O");
}

#[test]
fn the_sign_follows_a_field_for_money() {
    resume_in_spanish("players Ana Inés; play").press("ot1150").sees("]$").lacks("$[");
}

#[test]
fn a_long_note_in_the_corner_stays_whole_when_the_key_beside_it_goes() {
    let owing = "players Ana Inés; own Inés 37 39; houses 37 5; houses 39 5; at Ana 36; cash Ana 10; play; roll 1 2";
    let mut game = resume_in_spanish(owing);
    game.sees("F10 Marcador").press("d").sees("(S/N)").lacks("F10").sees("Faltan 1.990");
}
