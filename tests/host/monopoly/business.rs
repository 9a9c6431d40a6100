//! The eleven entries of Other Business.

use super::{MIDDLE, SAVE, disk_with, resume, start};
use crate::snapshot;

#[test]
fn the_menu_and_its_lists() {
    let mut game = resume(MIDDLE);
    for (keys, name) in [("o", "business"), ("r", "review"), (" g", "unsold"), (" v", "positions"), (" b2\n", "build")]
    {
        game.press(keys);
        snapshot!(format!("monopoly-{name}"), game);
    }
}

#[test]
fn all_28_deeds_fit_one_list() {
    let all = "1 3 5 6 8 9 11 12 13 14 15 16 18 19 21 23 24 25 26 27 28 29 31 32 34 35 37 39";
    let mut game =
        resume(&format!("players Ann Bob; own Ann {all}; houses 1 4; houses 32 4; houses 39 5; mortgaged 28 15; play"));
    game.press("om");
    snapshot!("monopoly-long-list", game);
    game.press("29\n")
        .sees("from 1 to 26")
        .press("{Up}\n")
        .sees("Mortgage Electric Company")
        .press("{Esc}{Esc}g")
        .sees("has been sold");
}

#[test]
fn continue_ends_the_turn_and_esc_only_goes_back() {
    let mut game = resume("players Ann Bob; play; roll 4 6");
    game.press("y{Esc}").sees("Conduct other business").press("yc").sees("Bob, press Enter");
    game.press("oc").sees("Bob, press Enter");
}

#[test]
fn an_empty_list_says_so() {
    let mut game = resume("players Ann Bob; play");
    game.press("ob").sees("no streets").press("l").sees("no houses").press("m").sees("nothing left to mortgage");
    game.press("u").sees("no mortgages").press("r").sees("Ann owns no properties").press("z").sees("or use the arrows");
}

#[test]
fn building_says_why_it_is_refused() {
    let mut game = resume("players Ann Bob; cash Ann 260; own Ann 1 3 5 6; play");
    game.press("ob").lacks("Reading RR").press("3\n").sees("Vermont Avenue is not yours");
    game.press("1\n").sees("Each costs $50").press("6\n").sees("from 1 to 5").press("5\n").sees("has a hotel");
    game.press("b1\n").sees("has its hotel already").press("2\n").sees("that takes $50, and there is only $10");
    game.press("{Esc}l1\n2\n").sees("Ann got $50: Mediterr. has 3 houses.");
}

#[test]
fn nothing_is_sold_for_a_mortgage_until_the_last_yes() {
    let mut game = resume("players Ann Bob; own Ann 37 39; houses 39 5; play");
    game.press("om1\n")
        .sees("must be sold first, for $500")
        .press("yn")
        .sees("Ann $1,500")
        .press("1\nyy")
        .sees("Ann $2,175");
    game.press("u1\n").sees("Pay $193").press("y").sees("Ann $1,982");
}

#[test]
fn the_manuals_own_horsetrade() {
    let mut game = resume("players Ann Fred Cy; own Ann 6; own Fred 37 39; houses 37 1; play");
    game.press("oh")
        .sees("(2) Fred")
        .press("2")
        .lacks("Declare debt paid")
        .press("31")
        .press("1501\n")
        .sees("Not enough cash");
    game.press("100\n11\n").sees("Oriental Avenue goes to Fred.").press("y1").sees("no property left").press("22\nn");
    snapshot!("monopoly-deal", game);
    game.sees("Ann $1,500")
        .press("y")
        .sees("Other Business")
        .sees("Ann now owns Boardwalk.")
        .sees("Ann $1,400")
        .sees("Fred $1,700");
    game.press("{Esc}{F3}").sees("Fred now owns Oriental Avenue.");
}

#[test]
fn two_players_skip_the_choice_of_opponent_and_may_call_a_deal_off() {
    let mut game = resume("players Ann Bob; play");
    game.press("oh")
        .sees("What type")
        .press("125\nn")
        .sees("What type")
        .sees("Ann $1,500")
        .press("125\ny")
        .sees("Ann $1,505");
}

#[test]
fn ending_confirms_offers_to_save_and_names_the_richest() {
    let disk = disk_with(&format!("{MIDDLE}; trade Ann $1 for Bob $0"));
    let before = disk.get(SAVE);
    let mut game = start(&disk);
    game.press("yoe\n").sees("Other Business").press("ey").sees("Save it first").press("n");
    snapshot!("monopoly-tally", game);
    game.press("{Esc}").sees("Other Business");
    assert!(game.press("eynq").has_ended());
    assert_eq!(disk.get(SAVE), before);
    start(&disk).press("y{Esc}eyy").sees("Final tally");
    assert_ne!(disk.get(SAVE), before);
    resume("players Ann Bob; play").press("oeyn").sees("Ann and Bob share the win!");
}
