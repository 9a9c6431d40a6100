//! Following a game: headlines, the log, the standings, and telling the players apart.

use game_night::games::monopoly::computer::{self, Level};
use game_night::games::monopoly::rules::{Event, Rules};
use game_night::games::monopoly::session::{Options, Session};
use game_night::storage::records;
use xtask::harness::scripted::ScriptedProgram;
use xtask::monopoly::arena::new_game;

use super::{MIDDLE, SAVE, SHORTAGE, disk_with, new_disk, program, resume, scenario_game, start};
use crate::snapshot;

const EIGHT: &str = "players Annabel Alan Cy Dee Ed Florence Gus Hal";

#[test]
fn a_deal_a_group_and_houses_get_headlines_that_stay_until_each_person_has_seen_them() {
    let headlines = [
        "► Deal: Ann got New York. Bob got Baltic and $90.",
        "► Ann has the whole orange group!",
        "► Ann built on orange: rent up to $750.",
    ];
    let mut game = resume("players Ann Bob Cy; own Ann 3 16 18; own Bob 19; at Bob 20; play; roll 4 6");
    game.press("{F6}290{Down} {Right}{Down} \na{F5}++++\n");
    // Other pages do not use them up.
    game.press("{F3}").sees("Ann and Bob made a deal:").press("{Esc}{F7}{Esc}");
    for headline in headlines {
        game.sees(headline);
    }
    game.press("n").sees("Bob, press Enter");
    snapshot!("monopoly-headlines", game);
    for headline in headlines {
        game.sees(headline);
    }
    game.press("\n").lacks("►");
}

#[test]
fn a_resumed_game_has_headlines_for_what_happened_just_before_it_was_saved() {
    let mut game = resume("players Ann Bob; own Ann 1; own Bob 3; play; trade Ann $70 for Bob 3; build 3 1");
    game.sees("► Ann got Baltic Avenue.").sees("► Ann built on dark purple");
}

#[test]
fn an_undo_takes_its_headline_away_and_leaves_the_others() {
    let mut game = resume("players Ann Bob; own Ann 1 3; play; roll 4 6");
    game.press("{F5}++\n{F5}++\n").sees("rent up to $60").press("{F4}").sees("rent up to $30");
    game.press("{F4}").lacks("►");
}

#[test]
fn a_bankruptcy_gets_a_headline_and_so_does_the_group_that_it_completes() {
    let mut game = resume("players Ann Bob Cy; cash Ann 1; at Ann 36; own Ann 37; own Bob 39; play; roll 1 2");
    game.press("dy ").sees("► Ann went bankrupt, and is out.").sees("► Bob has the whole dark blue group!");
}

#[test]
fn headlines_that_do_not_fit_wait_for_the_next_question() {
    let mut game = resume("players Ann Bob; play; roll 4 6");
    for sum in 1..=8 {
        game.press(&format!("{{F6}}{sum}\na"));
    }
    game.sees("Bob got $5.").lacks("Bob got $6.").sees("3 more to come");
    game.press("y{Esc}").lacks("Bob got $5.").sees("Bob got $6.").sees("Bob got $8.");
    game.press("n").sees("Bob got $1.").sees("Bob got $8.");
}

#[test]
fn what_a_computer_builds_is_still_a_headline_at_the_persons_next_turn() {
    let mut game =
        scenario_game("players Ann Bob Cy; cash Bob 9000; own Bob 16 18 19; switch no-auctions on; play; roll 4 6");
    game.computers[1..3].fill(Some(Level::Hard));
    let mut disk = new_disk();
    records::store(&mut disk, SAVE, 1, &game).unwrap();
    start(&disk).press("yn").sees("Ann, press Enter").sees("► Bob built on orange");
}

/// Plays a round with no decision but those that every turn needs.
fn play_round(game: &mut ScriptedProgram, round: u32) {
    while !game.screen().says(&format!("Round {} ═", round + 1)) {
        let keys = [("which tax", "p"), ("(R)aise cash", "y")];
        let key = keys.into_iter().find(|(prompt, _)| game.screen().says(prompt)).map_or("\n", |(_, key)| key);
        game.press(key);
    }
}

#[test]
fn the_log_marks_each_round_and_holds_more_than_ten_of_them_for_eight_players() {
    let mut game = resume(&format!("{EIGHT}; stake 9999; play"));
    for round in 1..=11 {
        play_round(&mut game, round);
    }
    game.press("{F3}").sees("── Round 12 ──").press("{Home}").sees("── Round 1 ──").sees("no further");
    snapshot!("monopoly-log", game);
    game.press("{End}").sees("── Round 12 ──");
}

/// Computers that build one house at a time make the longest logs.
#[test]
fn the_log_holds_any_ten_rounds_of_eight_computers() {
    for seed in 0..2 {
        let mut rules = Rules::OFFICIAL;
        rules.starting_cash = Rules::MAX_STARTING_CASH;
        let mut game = new_game(rules, 8, seed);
        game.computers.fill(Some(Level::Normal));
        let mut session = Session::new(&mut game, Options::default());
        while let Some(&question) = session.question().filter(|_| session.position().round() <= 50) {
            let round = session.position().round();
            session
                .answer(&computer::answer_question(
                    &question,
                    session.view(question.seat),
                    &computer::Strategy::of(Level::Normal),
                ))
                .unwrap();
            if session.position().round() > round.max(10) {
                assert!(session.log().since(0).any(|(_, event)| event == Event::RoundBegan(round - 9)));
            }
        }
        assert!(session.log().total() > session.log().len(), "the log never filled");
    }
}

#[test]
fn every_auction_says_why_it_is_held_and_opens_the_log() {
    let mut game = resume("players Ann Bob Cy; play; roll 1 2");
    game.press("n").sees("Ann did not buy it.").press("{F3}").sees("What has happened").press("{Esc}");
    game.press("t").sees("Ann did not buy it.").press("1").sees("Ann did not buy it.");
    game.press("{F3}").sees("Ann did not buy Baltic Avenue.").press("{Esc}{F10}").sees("Whole groups");
    game.press("{Esc}").sees("Bob bids $1");
    resume(MIDDLE).press("{Esc}l4ry").sees("It belonged to Dee, who is out.");
    resume(SHORTAGE).press("ob10\n1\n{F3}").sees("What has happened").press("{Esc}").sees("do you want to bid");
}

#[test]
fn one_key_shows_the_standings_and_they_open_anyones_estate() {
    let mut game = resume(MIDDLE);
    let turn = game.screen().clone();
    game.press("{F10}");
    let chances = computer::winning_chances(&scenario_game(MIDDLE));
    game.sees(&format!("C  Cy            $1,020  $3,750 {:>3}% rd", chances[2]));
    game.sees(&format!("A  Ann           $1,240  $3,100 {:>3}% or", chances[0]));
    game.sees("Cy is on New York Avenue. Deeds: 4. Whole groups: red.");
    game.press("{Up}{Up}").sees("Bob is in jail.").press("\n").sees("What Bob owns").sees("Boardwalk  ");
    game.press(" {20,8}").sees("What Dee owns").press(" {Esc}");
    assert_eq!(game.screen(), &turn);
    for keys in ["w", "{40,3}", "o{F10}", "{Esc}w"] {
        resume(MIDDLE).press(keys).sees("Whole groups");
    }
}

#[test]
fn the_standings_and_the_tally_have_room_for_the_richest_players() {
    let deeds = "1 3 5 6 8 9 11 12 13 14 15 16 18 19 21 23 24 25 26 27 28 29 31 32 34 35 37 39";
    let mut game = resume(&format!("{EIGHT}; cash Alan 99999999; cash Cy 123456; own Alan {deeds}; play"));
    game.press("{F10}").sees("$99999k $99999k").sees("dp lb lp +7").sees("railroad and utility.").sees("$123k");
    game.press("{Esc}{Esc}eyn").sees("$99999k $5,690");
}

#[test]
fn a_click_on_a_square_shows_its_deed() {
    for keys in ["", "o"] {
        resume(MIDDLE).press(keys).press("{70,20}").sees("Hotel    $2000").sees("Owner          Bob");
    }
    resume("players Ann Bob; play; roll 1 2")
        .press("nt{70,20}")
        .sees("Hotel    $2000")
        .press("{Esc}")
        .sees("No bid yet");
    let mut game = resume(MIDDLE);
    let turn = game.screen().clone();
    assert_eq!(game.press("{40,12}").screen(), &turn);
}

#[test]
fn the_cash_line_names_all_eight_whatever_their_cash_and_the_tally_needs_nothing() {
    let cash = "cash Annabel 9; cash Cy 0; cash Dee 12345; cash Ed 250";
    let mut game = resume(&format!("{EIGHT}; {cash}; at Annabel 36; own Alan 39; play; roll 1 2"));
    game.sees("Needs $41").press("eyn").sees("Final tally").lacks("Needs");
    let cash_line = "Annabel$9 L:Al$1500 Cy$0      Dee$12345 Ed$250    Flor$1500 Gus$1500  Hal$1500  ";
    assert_eq!(game.screen().rows()[24], cash_line);
}

#[test]
fn in_24_rows_no_token_covers_a_name_until_all_eight_share_a_square() {
    let players = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal"];
    for count in 1..=7 {
        let together = players[..count].iter().map(|name| format!("at {name} 26;")).collect::<String>();
        let disk = disk_with(&format!("players {}; {together} play", players.join(" ")));
        let mut game = ScriptedProgram::start_short(&disk, program);
        let rows = game.press("y").sees("Atlan").screen().rows();
        let square: String = rows[1..3].iter().flat_map(|row| row.chars().skip(43).take(6)).collect();
        assert!(players[..count].iter().all(|name| square.replace("Atlan", "").contains(&name[..1])), "{square}");
    }
}

#[test]
fn the_log_and_the_lists_use_plain_words() {
    resume("players Ann Bob; play; roll 4 6").sees("Ann rolled 10 and is just visiting Jail.");
    resume("players Ann Bob; own Ann 12; play").press("or").sees("rent dice x4");
    let mut title = start(&new_disk());
    title.press("o").sees("Auctions            ON").press("h").sees("Auctions            off");
    title.press("{Esc}n2Ann\nBob\nn{F9}").sees("Auctions           off").sees("Rent in jail       ON");
}
