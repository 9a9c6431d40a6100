//! Playing by clicks.

use game_night::machine::{ChoiceKind, Key};
use xtask::harness::scripted::ScriptedProgram;

use super::resume;

const ALL_STREETS: &str = "1 3 6 8 9 11 13 14 16 18 19 21 23 24 26 27 29 31 32 34 37 39";

fn with_deeds(squares: &str) -> ScriptedProgram {
    resume(&format!("rules turbo;players Ann Bob;own Ann {squares};own Bob 5;play"))
}

/// Returns a click on the first character of a text.
fn click_on(game: &ScriptedProgram, text: &str) -> String {
    let rows = game.screen().rows();
    let row = rows.iter().position(|row| row.contains(text)).expect("the text is on the screen");
    let (before, _) = rows[row].split_once(text).expect("the row has the text");
    format!("{{{},{row}}}", before.chars().count())
}

fn click(game: &mut ScriptedProgram, text: &str) {
    game.press(&click_on(game, text));
}

#[test]
fn each_arrow_in_a_key_list_goes_its_own_way() {
    for (arrow, key) in [("↑", "{Up}"), ("↓", "{Down}")] {
        let [mut clicked, mut pressed] = [(); 2].map(|()| with_deeds("1 3 6"));
        click(clicked.press("{F5}"), arrow);
        assert_eq!(clicked.screen(), pressed.press("{F5}").press(key).screen());
    }
}

#[test]
fn a_click_on_a_message_does_not_press_the_key_under_it() {
    let mut game = with_deeds("1");
    let on_estate = click_on(&game, "F5 Estate");
    game.press("z").sees("Press R").lacks("F5 Estate");
    game.press(&on_estate).lacks("Ann's estate").lacks("Press R");
    game.press(&on_estate).sees("Ann's estate");
}

#[test]
fn a_click_on_cash_asks_for_a_sum_and_another_takes_it_out() {
    let mut game = with_deeds("1");
    click(game.press("{F6}"), "$0 of");
    game.sees("How much cash?").press("1,250\n").sees("X $1,250 of $1,500");
    click(&mut game, "$1,250 of");
    game.lacks("$1,250").lacks("How much cash?");
}

#[test]
fn long_lists_turn_by_a_key_that_every_machine_can_present() {
    let last_deed = "db Boardwalk";
    for key in ["{F5}", "{F6}"] {
        let mut game = with_deeds(ALL_STREETS);
        game.press(key).lacks(last_deed);
        assert!(game.prompt.choices.iter().any(|choice| choice.key == Key::PageDown));
        assert!(game.prompt.choices.iter().any(|choice| matches!(choice.kind, ChoiceKind::Grid { .. })));
        game.press("{PgDn}").sees(last_deed).press("{PgDn}").lacks(last_deed);
    }
}
