//! Every page that shows a deal tells all of it.

use game_night::games::monopoly::computer::Level;
use xtask::harness::scripted::ScriptedProgram;

use super::computers::against;
use super::{new_disk, resume, start};
use crate::snapshot;

/// Ann has eleven mortgaged deeds, and Bob has the streets that she lacks.
const MORTGAGED: &str = "rules official; players Ann Bob; own Ann 1 3 5 6 8 11 13 16 18 21 23; own Bob 9 14 19 24 37 39;\
    mortgaged 1 3 5 6 8 11 13 16 18 21 23; play";

#[test]
fn a_large_offer_lists_every_deed_with_its_mortgage_and_names_every_group() {
    let mut game = resume(MORTGAGED);
    game.press("{F6}").press(&"{Down} ".repeat(11)).press("{Right}{Up} ");
    let check = |game: &mut ScriptedProgram| {
        game.sees("Bob gets 11 mortgaged deeds ($880 to lift). Bob pays a fee of $80 now.");
        game.sees("Bob completes dark purple, light blue, light purple, orange and red.");
        game.sees("Ann breaks up dark purple.").sees("Bob breaks up dark blue.");
        game.sees("dp Mediterr. $60 $33 to lift").sees("rd Indiana $220 $121 to lift").sees("db Boardwalk $400");
    };
    check(&mut game);
    snapshot!("monopoly-large-trade", game);
    check(game.press("\n").sees("An offer"));
    snapshot!("monopoly-large-offer", game);
    check(game.press("c").sees("Your counter-offer"));
}

#[test]
fn a_horsetrade_shows_the_same_while_it_is_put_together_and_when_it_is_agreed() {
    let mut game = resume(MORTGAGED);
    game.press("oh211\n").sees("Make another property transfer");
    for keys in ["", "n"] {
        game.press(keys).sees("dp Mediterr. $60 mortgaged: $33 to lift").sees("Ann breaks up dark purple.");
    }
    snapshot!("monopoly-horsetrade-agree", game.sees("Do you both agree"));
}

#[test]
fn typing_a_sum_replaces_the_old_one() {
    let mut game = resume("players Ann Bob; own Bob 39; play");
    game.press("{F6}200").sees("$200 of").press("{Right}{Down} {Left}0").sees("$0 of $1,500 ");
    game.press("{Right}{Left}1,250").sees("$1,250 of").press("{Back}5").sees("$1,255 of");
    game.press("\nc{Right}3").sees("$3 of");
}

#[test]
fn the_log_opens_from_an_offer() {
    let (_, mut game) = against(Level::Hard, super::computers::SWAP);
    let offer = game.press("{F3}{Esc}").screen().clone();
    game.press("{F3}").sees("Bob rolled").press("{Esc}");
    assert_eq!(*game.screen(), offer);
}

#[test]
fn the_hint_on_an_offer_says_which_way_the_price_is_wrong() {
    // Ann offers, so the hint is for Bob.
    for (keys, hint) in [
        ("{Down} {Right}1400", "you would pay too much. Offer $"),
        ("{Right}{Down} {Left}5", "you would get too little. Ask for $"),
        ("{Right}{Down} 5", "do not pay for this. Ask for $"),
        ("{Down} ", "accept. This deal raises your chance to win."),
    ] {
        resume("players Ann Bob Cy; own Ann 6; own Bob 39; play").press("{F6}2").press(keys).press("\n{F8}").sees(hint);
    }
}

#[test]
fn the_clock_of_a_timed_game_is_on_the_frame_of_the_trade_screen() {
    let mut game = start(&new_disk());
    game.press("ohp5\n{Esc}n2Ann\nBob\nn{F6}").sees("Pick what each side gives").sees("left ═╗");
}

#[test]
fn a_computer_that_repeats_its_price_says_that_it_is_final() {
    let (_, mut game) = against(Level::Hard, super::computers::SWAP);
    game.press("{F3}{Esc}").sees("An offer").lacks("final");
    game.press("c{Right}1490\n").sees("A counter-offer").sees("Bob says no: This is my final price.");
}

#[test]
fn asking_the_price_says_why_it_cannot_be_done() {
    let (_, mut game) = against(Level::Hard, super::computers::SWAP);
    game.press("cp").sees("It is your turn to name a price.");
    resume("players Ann Bob; own Bob 39; play").press("{F6}p").sees("Only a computer can be asked");
}

#[test]
fn a_remark_gives_way_to_the_keys_of_an_offer() {
    let mut remarks = 0;
    // Bob pays a tax, and then offers a swap. The number of events so far decides whether he remarks on the tax.
    for count in 0..6 {
        let events = "mortgage 19; unmortgage 19;".repeat(count);
        let mut game = resume(&format!(
            "players Ann Bob Cy; own Ann 19 21 23; own Bob 16 18 24; play; {events} roll 4 6; end; roll 1 3"
        ));
        game.press("{Esc}l2ch").sees("An offer").sees("O Turn offers off").lacks("some money aside");
        remarks += usize::from(game.screens.iter().any(|screen| screen.says("some money aside")));
    }
    assert!(remarks > 0);
}
