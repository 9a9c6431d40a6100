//! Outside programs in the arena.

use xtask::monopoly::arena::{Arena, Name, Results};

/// Seats a command beside two quick players, with `steady` as its default.
fn arena(command: &str) -> Arena {
    let players = vec![Name::Bot, Name::Haggler, Name::Eager];
    Arena { bot: Some(command.into()), bot_default: Name::Steady, threads: Some(2), ..Arena::new(players, 4, 1) }
}

/// Returns a shell command that gives one answer to every question.
fn always(answer: &str) -> String {
    format!("while read -r question; do echo '{answer}'; done")
}

fn failure(arena: &Arena) -> String {
    format!("{:#}", arena.play().err().expect("the run should have failed"))
}

#[test]
fn the_example_bot_plays_whole_games() {
    let Results { wins, refused_answers, .. } = arena(env!("CARGO_BIN_EXE_example-bot")).play().unwrap();
    assert_eq!(wins.values().sum::<u32>(), 4);
    assert_eq!(refused_answers, 0);
}

#[test]
fn a_bot_that_always_says_default_wins_the_games_that_its_default_does() {
    let bot = Arena { bot_default: Name::Hard, games: 6, ..arena(&always(r#"{"do": "default"}"#)) }.play().unwrap();
    let hard = Arena::new(vec![Name::Hard, Name::Haggler, Name::Eager], 6, 1).play().unwrap();
    assert_eq!(bot.wins[&Name::Bot], hard.wins[&Name::Hard]);
    assert_eq!(bot.wins[&Name::Haggler], hard.wins[&Name::Haggler]);
    assert_eq!(bot.capped, hard.capped);
}

#[test]
fn an_answer_that_is_refused_is_counted_and_the_game_goes_on() {
    for answer in [
        r#"{"do": "build", "square": 0}"#,
        r#"{"do": "dance"}"#,
        r#"{"do": "offer", "to": 7, "give": {"cash": 4000000000}}"#,
        r#"{"do": "mortgage", "square": 99}"#,
        "[]",
    ] {
        assert!(Arena { games: 1, ..arena(&always(answer)) }.play().unwrap().refused_answers > 10, "{answer}");
    }
}

#[test]
fn a_bot_sees_the_position_and_a_deal_from_its_own_side() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("questions");
    // It offers seat 1 a dollar as often as it may, and leaves the rest to the default.
    let script = format!(
        r#"while read -r question; do echo "$question" >> '{}'; case "$question" in
            *'"offers_left":[0,3,'*'"question":"business"'*) echo '{{"do": "offer", "to": 1, "give": {{"cash": 1}}}}';;
            *) echo '{{"do": "default"}}';; esac; done"#,
        log.display()
    );
    Arena { games: 1, threads: Some(1), ..arena(&script) }.play().unwrap();
    let text = std::fs::read_to_string(log).unwrap();
    let questions: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    let business: Vec<_> = questions.iter().filter(|question| question["question"] == "business").collect();
    let cash = |index: usize, seat: usize| business[index]["position"]["players"][seat]["cash"].as_i64().unwrap();
    assert_eq!(business[1]["offers_left"], serde_json::json!([0, 2, 3]));
    assert_eq!([cash(1, 0) - cash(0, 0), cash(1, 1) - cash(0, 1)], [-1, 1]);

    let offer = questions.iter().find(|question| question["question"] == "offer").unwrap();
    let wanted = offer["deal"]["give"]["deeds"][0].as_u64().unwrap() as usize;
    assert_eq!(offer["position"]["squares"][wanted]["owner"], offer["me"]);
    assert_eq!([&offer["from"], &offer["counter"]], [&serde_json::json!(1), &serde_json::json!(false)]);
}

#[test]
fn a_broken_bot_ends_the_run_with_the_game_and_the_question() {
    for (command, cause) in [
        ("exit 3", "it exited"),
        (&always("hello"), "it printed \"hello\", which is not JSON"),
        ("while read -r question; do :; done", "silent for 10 seconds"),
    ] {
        let message = failure(&Arena { games: 1, ..arena(command) });
        assert!(message.contains("game 1,") && message.contains("question \"") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_bot_and_its_command_go_together() {
    assert!(failure(&Arena { bot: None, ..arena("") }).contains("needs --bot"));
    assert!(failure(&Arena { players: vec![Name::Easy; 2], ..arena("cat") }).contains("no `bot`"));
}
