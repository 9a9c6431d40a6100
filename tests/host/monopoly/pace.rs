//! Following a game quickly: the summary before a turn, the computers' speed, and quick turns.

use game_night::games::monopoly::session::Level;
use game_night::machine::TICKS_PER_SECOND;
use game_night::storage::records;
use xtask::harness::screen_player;
use xtask::harness::scripted::ScriptedProgram;

use super::{SAVE, new_disk, resume, scenario_game, start};
use crate::snapshot;

#[test]
fn a_turn_starts_with_what_happened_since_the_last_one_and_what_touched_the_player_comes_first() {
    let mut game = resume(
        "players Ann Bob Cy Dee; own Ann 3; own Bob 6; play; roll 4 6; end; roll 1 2; end; roll 2 4; end; roll 4 5",
    );
    game.press("n200\n1yn");
    snapshot!("monopoly-summary", game);
    game.sees("Since your last turn").sees("Bob paid you $4. You won Connecticut at auction.");
    game.sees("Bob is on Baltic Avenue.").sees("Cy paid $6 rent.").sees("Dee is on Connecticut Avenue.");
}

#[test]
fn a_house_takes_one_line_of_the_log() {
    let mut game = resume("players Bartholomew2 Bob; own Bartholomew2 31 32 34; play; roll 4 6");
    game.press("{F5}+\n");
    assert!(game.screen().rows().iter().any(|row| row.contains("Bartholomew2 paid $200: Pacific has 1 house.")));
}

#[test]
fn a_headline_about_houses_gives_the_highest_rent_in_the_group() {
    let mut game = resume("players Ann Bob; own Ann 37 39; houses 39 1; play; roll 4 6");
    game.press("{F5}+\n").sees("Ann built on dark blue: rent up to $200.");
}

#[test]
fn a_headline_gives_no_rent_for_houses_that_are_gone() {
    let mut game = resume("players Ann Bob; own Ann 37 39; play; roll 4 6");
    game.press("{F5}+\n{F5}-m{Down}m\n").sees("Ann built on dark blue, but the houses are gone.").lacks("rent up to");
}

#[test]
fn a_name_that_ends_in_a_period_ends_its_sentence() {
    let mut game = resume("players Ann Bob; own Bob 12; play; roll 4 6");
    game.press("{F6}{Right}{Down} \na").sees("Ann got Electric Co. Bob got nothing.");
    let mut game = resume("players Ann Bob; at Bob 9; play; roll 4 6; end; roll 1 2");
    game.press("yn").sees("Bob bought Electric Co.").lacks("..");
}

#[test]
fn a_round_of_three_computers_that_leaves_the_person_alone_takes_under_five_seconds() {
    let mut rounds = Vec::new();
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let mut disk = new_disk();
        disk.put("GAMES.CFG", "");
        let mut saved = scenario_game("players Ann Bob Cy Dee; play");
        saved.computers[1..4].fill(Some(level));
        records::store(&mut disk, SAVE, 1, &saved).unwrap();
        let mut game = start(&disk);
        game.press("y");
        for _ in 0..150 {
            let ends_turn = game.screen().says("(N)o, end the turn");
            let Some(key) = screen_player::next_key(game.screen()) else { break };
            game.press(key);
            if ends_turn && game.screen().says("Since your last turn") && !game.screen().says("paid you") {
                rounds.push(game.time_paused);
            }
        }
    }
    assert!(rounds.len() >= 8, "{rounds:?}");
    assert!(rounds.iter().all(|&ticks| (TICKS_PER_SECOND..5 * TICKS_PER_SECOND).contains(&ticks)), "{rounds:?}");
}

#[test]
fn enter_on_the_title_page_starts_a_game_or_resumes_the_newest() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.lacks("Load a game").lacks("(Y)es").press("\nAnn\n1e");
    game.press(screen_player::next_key(game.screen()).unwrap());
    game.interrupt();
    start(&disk).sees("Load a game").press("\n").sees("Ann $");
}

fn has_been_asked_about_business(game: &ScriptedProgram) -> bool {
    game.screen().says("Conduct other business")
}

#[test]
fn a_game_begun_with_p_has_quick_turns_even_when_it_is_resumed() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.press("pAnn\n1e");
    for _ in 0..12 {
        assert!(!has_been_asked_about_business(&game));
        game.press(screen_player::next_key(game.screen()).unwrap());
    }
    game.interrupt();
    let mut game = start(&disk);
    game.press("y");
    while !game.screen().says("Esc Menu") {
        game.press(screen_player::next_key(game.screen()).unwrap());
    }
    game.press("{Esc}").sees("(Q)uick turns: ON").press("qc");
    while !has_been_asked_about_business(&game) {
        game.press(screen_player::next_key(game.screen()).unwrap());
    }
}

#[test]
fn a_quick_turn_asks_a_player_who_could_build_or_who_has_undone_its_end() {
    let mut game = resume("players Ann Bob; play; roll 1 2");
    game.press("{Esc}qcy").sees("Bob, press Enter to roll");
    game.press("{F4}").sees("Conduct other business");
    let mut game = resume("players Ann Bob; own Ann 1; play; roll 1 2");
    game.press("{Esc}qcy").sees("Conduct other business");
}

#[test]
fn a_missing_choice_says_why() {
    let mut game = resume("players Ann Bob; cash Ann 1; own Bob 3; play; roll 1 2");
    game.press("a").sees("would not be enough").press("c").sees("You do not have enough cash yet");
    let mut game = resume("players Ann Bob; play");
    game.press("p").sees("You are not in jail").press("{Esc}t").sees("while a person is playing");
}

#[test]
fn an_owners_name_has_the_width_of_its_square() {
    let mut game = resume("players Bartholomew Bob; own Bartholomew 39; play");
    assert!(game.sees("Boardwalk").screen().rows().iter().any(|row| row.trim_end().ends_with("╝Bartholomew")));
}

#[test]
fn the_chart_of_a_close_game_shows_every_player() {
    let mut game = resume("players Jo Ken Liz Max; play");
    game.press("{Esc}eync");
    let chart = game.sees("Everyone's worth").screen().rows()[2..19].concat();
    for token in ['J', 'K', 'L', 'M'] {
        assert!(chart.matches(token).count() >= 10, "{token} in {:?}", game.screen());
    }
}
