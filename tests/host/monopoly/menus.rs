//! Menus do not offer what will be refused.

use super::{MIDDLE, disk_with, resume, start};

/// Checks that a label is shown after some keys in the first scenario, and not in the second.
#[track_caller]
fn assert_offered_only_in_first(keys: &str, label: &str, scenarios: [&str; 2]) {
    let [allowed, refused] = scenarios.map(|scenario| format!("players Ann Bob Cy; {scenario}"));
    resume(&allowed).press(keys).sees(label);
    resume(&refused).press(keys).lacks(label);
}

#[test]
fn a_turn_offers_only_what_the_player_can_pay_for() {
    assert_offered_only_in_first(
        "",
        "(P)ay $50",
        ["jailed Ann 0; cash Ann 50; play", "jailed Ann 0; cash Ann 49; play"],
    );
    let buying = ["own Ann 5; cash Ann 60; play; roll 1 2", "own Ann 5; cash Ann 59; play; roll 1 2"];
    assert_offered_only_in_first("", "(Y)es", buying);
    assert_offered_only_in_first("nt", "(3) +$50", ["cash Bob 50; play; roll 1 2", "cash Bob 49; play; roll 1 2"]);
    assert_offered_only_in_first("n50\n", "(2) Bob", ["cash Bob 50; play; roll 1 2", "cash Bob 49; play; roll 1 2"]);
}

#[test]
fn a_turn_names_only_the_function_keys_that_work() {
    for label in ["F5 Estate", "F6 Trade"] {
        assert_offered_only_in_first("", label, ["play", "play; roll 1 3"]);
    }
    resume("players Ann Bob; play; roll 1 2")
        .lacks("F4 Undo")
        .press("y")
        .sees("F4 Undo")
        .press("{F4}")
        .lacks("F4 Undo");
    assert_offered_only_in_first("{Esc}l1", "(R)esign", ["play", "play; roll 1 2"]);
}

#[test]
fn other_business_lists_what_can_be_done_now() {
    let group = "own Ann 1 3; play";
    for refused in ["own Ann 1; play", "own Ann 1 3; cash Ann 49; play", "own Ann 1 3; mortgaged 1; play"] {
        assert_offered_only_in_first("o", "(B)uy", [group, refused]);
    }
    assert_offered_only_in_first("o", "Se(l)l", ["own Ann 1 3; houses 1 1; play", group]);
    assert_offered_only_in_first("o", "(R)eview", [group, "play"]);
    let mortgaged = "own Ann 1; mortgaged 1; cash Ann 33; play";
    assert_offered_only_in_first("o", "(M)ortgage", [group, mortgaged]);
    assert_offered_only_in_first("o", "(U)nmortgage", [mortgaged, &mortgaged.replace("33", "32")]);
    let mut buying = resume("players Ann Bob; own Ann 5 37 39; mortgaged 5; play; roll 1 2");
    buying.press("r").sees("(M)ortgage").lacks("(B)uy").lacks("(U)nmortgage").lacks("Other (p)layer");
}

#[test]
fn a_debtor_is_offered_only_ways_that_raise_cash() {
    let debt = |estate| format!("cash Ann 1; at Ann 36; own Bob 39; {estate} play; roll 1 2");
    for label in ["(M)ortgage", "Se(l)l", "(R)eview"] {
        assert_offered_only_in_first("", label, [&debt("own Ann 1 3; houses 1 1;"), &debt("")]);
    }
}

#[test]
fn a_list_numbers_only_the_deeds_that_can_be_chosen_and_the_arrows_skip_the_others() {
    let mut game = resume("players Ann Bob; own Ann 1 6 8 9; houses 6 1; play");
    game.press("ob").lacks("1 dp").lacks("2 lb").sees("3 lb").sees("not now");
    game.press("{Down}\n")
        .sees("Vermont Avenue has no houses")
        .press("{Esc}{Up}{Up}{Up}\n")
        .sees("Connecticut Avenue has");
}

#[test]
fn the_estate_screen_names_the_keys_that_work_for_its_deed() {
    let mut game = resume("players Ann Bob; own Ann 1 3 5; cash Ann 50; play");
    game.press("{F5}").sees("+ Build").lacks("- Sell").sees("Tab Player");
    game.press("+").lacks("+ Build").sees("- Sell").lacks("Tab Player");
    game.press("-{Up}").lacks("+ Build").sees("M Mortgage");
}

#[test]
fn the_list_of_saves_offers_only_the_slots_that_can_be_used() {
    let mut game = start(&disk_with(MIDDLE));
    game.press("l").sees("(1) Ann").lacks("(2)").press("1{Esc}a").sees("(2) (empty)").lacks("(7)");
}
