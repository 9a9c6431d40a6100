//! Where random play starts: a program, what is on its disk, and some first keys.

use game_night::games::launcher::Launcher;
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::{Decision, Move, TaxChoice};
use game_night::games::monopoly::session::BoardName;
use game_night::games::monopoly::session::game::{Game, GameId};
use game_night::games::{elite, hangman, monopoly};
use game_night::machine::{FileError, Machine, TICKS_PER_MINUTE};
use game_night::storage::records;

use crate::harness::monkey::Monkey;
use crate::harness::released::released_save;
use crate::harness::scripted::{Disk, ScriptedProgram};
use crate::monopoly::referee;

#[derive(Clone, Copy)]
pub(super) struct Program {
    pub(super) name: &'static str,
    pub(super) run: fn(&mut dyn Machine),
    /// What the player types into fields. All but passwords have a q, and so are not taken for English.
    pub(super) words: &'static [&'static str],
}

const MENU: Program = Program { name: "Game Night", run: menu, words: &["q"] };
const MONOPOLY: Program = Program {
    name: "Turbo Monopoly",
    run: |machine| monopoly::run(machine, None),
    words: &["Quentin", "Raquel", "Joaquín", "Jacquelineqq", "Maximilianqq", "Q", ""],
};
const HANGMAN: Program = Program {
    name: "Hangman Two",
    run: |machine| hangman::run(machine, None),
    words: &[
        "Quentin",
        "Raquel",
        "oq",
        "qué",
        "Jacquelineqqqqqqqqqq",
        "aquaq marqueq, quiq plaqueq pourquoiq",
        "q",
        "",
    ],
};
const HANGMAN_WITH_LIST: Program =
    Program { run: |machine| hangman::run_with_list(machine, None, "DQ.LST".try_into().ok()), ..HANGMAN };
const ELITE: Program = Program {
    name: "Elite Speak",
    run: |machine| elite::run(machine, None),
    words: &["MysticalNinja", "MysticalNinja", "Qq", "QQQQ QQQQ QQQQ QQQQ!", "qu13t", "Q.TXT", "q*?", ""],
};

type Prepare = Box<dyn Fn(&Disk, &mut Monkey) + Sync>;

pub(super) struct Start {
    pub(super) program: Program,
    pub(super) prepare: Prepare,
    /// A script with the English keys. With a `|`, there is a guest too, and each `|` changes to the other machine.
    pub(super) opening: String,
    /// What the disk does after the opening.
    pub(super) fault: Option<FileError>,
    /// What a host asks its guests for.
    pub(super) code: &'static str,
    pub(super) key_count: usize,
}

impl Start {
    fn new(program: Program, opening: &str, key_count: usize) -> Self {
        Self { program, prepare: Box::new(|_, _| {}), opening: opening.into(), fault: None, code: "", key_count }
    }

    fn on(self, prepare: impl Fn(&Disk, &mut Monkey) + Sync + 'static) -> Self {
        Self { prepare: Box::new(prepare), ..self }
    }

    fn failing(self, fault: FileError) -> Self {
        Self { fault: Some(fault), ..self }
    }
}

pub(super) fn all() -> Vec<Start> {
    let mut starts = Vec::new();
    for (program, help_pages) in [(MENU, 4), (MONOPOLY, 36), (HANGMAN, 20), (ELITE, 8)] {
        starts.push(Start::new(program, &format!("{{F1}}{}", "{Right}".repeat(help_pages)), 60));
        starts.push(Start::new(program, "", 60).on(damaged_files));
        starts.push(Start::new(program, "", 100).failing(FileError::WriteProtected));
    }
    starts.extend(monopoly_starts());
    starts.extend(save_starts());
    starts.extend(linked_starts());
    starts.extend(hangman_starts());
    starts.extend(elite_starts());
    starts
}

/// The menu, on which no game starts.
fn menu(machine: &mut dyn Machine) {
    let mut launcher = Launcher::default();
    for error in [FileError::NotFound, FileError::OutOfMemory, FileError::NoDisk, FileError::NotAProgram] {
        if launcher.choose(machine).is_none() {
            return;
        }
        launcher.ended(Err(error));
    }
}

fn damaged_files(disk: &Disk, monkey: &mut Monkey) {
    for file in
        ["MONOPLY.GAM", "MONOPLY.AU1", "MONOPLY.OPT", "MONOPLY.HOF", "HANGMAN2.SAV", "HANGMAN2.USE", "ELITE.SAV"]
    {
        disk.put(file, "qq".repeat(monkey.pick(&[1, 300])));
    }
    disk.put("GAMES.CFG", format!("SEED=1\n{}", monkey.pick(&["SOUND=QQ", "QQ=1", "QQ"])));
    disk.put("Q.BRD", monkey.pick(&["77 = Qq", "qq", "1 = Qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq"]));
    disk.put("Q.LST", "1234\n");
}

const SAVE: &str = "MONOPLY.GAM";
const FOUR: &str = "players Quentin Jacquelineqq Raquel Maximilianqq";
const MIDDLE: &str = "pot 325; cash Quentin 1240; cash Jacquelineqq 310; own Quentin 5 15 16 18 19; own Jacquelineqq 1 3 25 32 39;\
    own Raquel 6 21 23 24 31 34; own Maximilianqq 9 11 28 37; mortgaged 5 28 32; houses 16 3; houses 18 3; houses 19 4;\
    houses 1 2; houses 3 3; houses 21 5; houses 23 4; houses 24 4; at Raquel 19; at Maximilianqq 24";
const SHORTAGE: &str = "rules official; players Quentin Jacquelineqq; own Quentin 1 3 6 8 9 11 13 14 37 39;\
    own Jacquelineqq 16 18 19; houses 1 4; houses 3 4; houses 6 4; houses 8 4; houses 9 4; houses 11 4; houses 13 4; houses 14 3; play";
const TWO: &str = "players Jacquelineqq Quentin; own Quentin 37 39; houses 37 5; houses 39 5; own Jacquelineqq 1 5; at Jacquelineqq 34";

fn middle(rules: &str, rest: &str) -> String {
    format!("rules {rules}; {FOUR}; {MIDDLE}; {rest}")
}

fn game_of(scenario: &str) -> Game {
    referee::play(&scenario.replace(';', "\n")).expect("the scenario holds")
}

/// Saves the end of a scenario. `computers` of the later seats become computer players.
fn saved(scenario: &str, computers: usize) -> impl Fn(&Disk, &mut Monkey) + Sync + use<> {
    let game = game_of(scenario);
    move |disk, monkey| {
        let mut game = game.clone();
        let seat_count = game.names().len();
        game.computers[seat_count - computers..seat_count].fill_with(|| Some(monkey.pick(&Level::ALL)));
        store(disk, SAVE, 1, &game);
    }
}

fn released(file: &'static str, name: &'static str) -> impl Fn(&Disk, &mut Monkey) + Sync {
    move |disk, _| {
        disk.put(file, released_save(name).expect("the fixture is there"));
    }
}

fn monopoly_starts() -> Vec<Start> {
    let resumed = |scenario: &str, computers, keys: &str, count| {
        Start::new(MONOPOLY, &format!("y{keys}"), count).on(saved(scenario, computers))
    };
    let mut starts = vec![
        Start::new(MONOPOLY, "", 200),
        Start::new(MONOPOLY, "o", 150),
        Start::new(MONOPOLY, "n", 200),
        Start::new(MONOPOLY, "pQuentin\n\n\n", 300),
        Start::new(MONOPOLY, "h", 20).on(released("MONOPLY.HOF", "hall-of-fame.HOF")),
        resumed(
            "players Aq Bq Cq Dq Eq Fq Jacquelineqq Maximilianqq; switch opening-roll on; switch dealt-deeds on; begin",
            4,
            "",
            200,
        ),
        resumed(SHORTAGE, 0, "ob", 120),
        resumed(SHORTAGE, 1, "{F5}", 120),
        resumed(&format!("{TWO}; cash Jacquelineqq 10; play; roll 2 3"), 0, "", 120),
        resumed(&format!("{TWO}; cash Jacquelineqq 10; play; roll 2 3; bankrupt"), 1, "", 60),
        resumed(&format!("rounds 2; {TWO}; play"), 1, "", 150),
        resumed(&middle("turbo", "cash Quentin 5; at Quentin 17; play; roll 1 3"), 3, "", 120),
        resumed(&middle("turbo", "play"), 1, "", 150).failing(FileError::DiskFull),
        resumed(&middle("turbo", "play"), 1, "", 100).failing(FileError::WriteProtected),
    ];
    for (rules, computers) in [("turbo", 0), ("official", 2)] {
        for (rest, keys) in [
            ("play", ""),
            ("play", "{F5}"),
            ("play", "{F6}"),
            ("play", "o"),
            ("play", "{Esc}"),
            ("jailed Quentin 2; play", ""),
            ("play; roll 1 3", ""),
            ("play; roll 3 5", ""),
            ("play; roll 3 5; decline", ""),
            ("cash Quentin 20; play; roll 3 5", ""),
            ("cash Quentin 20; play; roll 1 2", ""),
        ] {
            starts.push(resumed(&middle(rules, rest), computers, keys, 100));
        }
    }
    for (deck, square) in [("chance", 4), ("chest", 14)] {
        let drawing = |card| middle("official", &format!("top {deck} {card}; at Quentin {square}; play; roll 1 2"));
        starts.extend((1..=16).map(|card| resumed(&drawing(card), 0, "\n", 2)));
    }
    let computers = "players Quentin Ada Blip Chip Dot Echo Flop Gizmo; switch dealt-deeds on; rounds 12; begin";
    let last_out = "rounds 9; players Quentin Flop Gizmo; own Flop 3; cash Quentin 0; play; roll 1 2";
    starts.push(resumed(computers, 7, &"\n".repeat(40), 40));
    starts.extend(["s", "w"].map(|key| resumed(last_out, 2, &format!("dy\n\n\n{key}"), 30)));
    starts.push(Start::new(MONOPOLY, "y\n", 30).on(going_nowhere));
    starts
}

/// Saves the end of round 59 of a game in which nobody has bought anything.
fn going_nowhere(disk: &Disk, _: &mut Monkey) {
    let mut game = game_of("switch no-auctions on; stake 5000; players Quentin Raquel; begin");
    loop {
        let next = match game.position().decision() {
            Decision::EndTurn { player } if player.index() == 1 && game.position().round() == 59 => break,
            Decision::EndTurn { .. } => Move::EndTurn,
            Decision::Purchase { .. } => Move::Decline,
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            Decision::Debt(_) => Move::Pay,
            _ => game.chance_move().expect("only the dice and the cards are left"),
        };
        game.apply(&next, &mut |_| {}).expect("the move is legal");
    }
    store(disk, SAVE, 1, &game);
}

fn store(disk: &Disk, file: &str, number: u32, game: &Game) {
    records::store(&mut disk.clone(), file, number, game).expect("the disk works");
}

/// Disks on which saving or loading Monopoly asks a question.
fn save_starts() -> Vec<Start> {
    let other_game = |serial| {
        let game = game_of(&format!("{FOUR}; {MIDDLE}; play"));
        Game::new(game.position().clone(), game.names().clone(), GameId { seed: 1, serial })
    };
    let crowded = move |disk: &Disk, _: &mut Monkey| {
        for (serial, extension) in (1..).zip(["AU1", "AU2", "AU3", "AU4", "GAM"]) {
            store(disk, &format!("MONOPLY.{extension}"), serial, &other_game(serial));
        }
    };
    let damaged_beside_whole = move |disk: &Disk, monkey: &mut Monkey| {
        crowded(disk, monkey);
        disk.put("MONOPLY.AU2", "qq");
    };
    let one_copy_damaged = move |disk: &Disk, _: &mut Monkey| {
        store(disk, SAVE, 1, &other_game(1));
        store(disk, SAVE, 2, &other_game(1));
        let mut bytes = disk.get(SAVE).expect("it was just stored");
        let second_copy = bytes.windows(7).rposition(|name| name == b"Quentin").expect("it has the names");
        bytes[second_copy] ^= 1;
        disk.put(SAVE, bytes);
    };
    let other_board = move |disk: &Disk, _: &mut Monkey| {
        let mut game = other_game(1);
        game.board = BoardName::of_file("GONEQ.BRD");
        store(disk, SAVE, 1, &game);
    };
    vec![
        Start::new(MONOPOLY, "n2Quentin\nRaquel\nn", 40).on(crowded),
        Start::new(MONOPOLY, "n2Quentin\nRaquel\nn\n{F2}", 40).on(crowded),
        Start::new(MONOPOLY, "l", 60).on(damaged_beside_whole),
        Start::new(MONOPOLY, "y", 20).on(damaged_beside_whole),
        Start::new(MONOPOLY, "y", 10).on(one_copy_damaged),
        Start::new(MONOPOLY, "y", 30).on(other_board),
        Start::new(MONOPOLY, "y", 100).on(crowded).failing(FileError::DiskFull),
        Start::new(MONOPOLY, "y{F2}d", 30).on(move |disk, _| {
            store(disk, "MONOPLY.AU1", 1, &other_game(1));
            disk.put("HANGMAN2.SAV", "qq").set_fault(Some(FileError::DiskFull));
        }),
    ]
}

fn linked_starts() -> Vec<Start> {
    let mut starts = Vec::from([
        Start { code: "QQQQ", ..Start::new(MONOPOLY, "{F5}1Quentin\n|{F6}1Raquel\n", 100) },
        Start::new(MONOPOLY, "{F5}1Quentin\n|{F6}1Raquel\n|cs", 250),
    ]);
    for (scenario, keys) in [
        (middle("turbo", "play"), "{Esc}i"),
        (middle("turbo", "play"), "{Esc}eyn"),
        (middle("official", "play; roll 3 5; decline"), ""),
        (SHORTAGE.into(), ""),
    ] {
        let opening = format!("{{F5}}1Quentin\nl1|{{F6}}1Jacquelineqq\n|s{keys}");
        starts.push(Start::new(MONOPOLY, &opening, 150).on(saved(&scenario, 0)));
    }
    starts
}

fn word_lists(disk: &Disk, _: &mut Monkey) {
    disk.put("AQ.LST", *b"Wordsq:\nK\xE4seq,cheeseq\nEiq,eggq\n4x4,carq\n").put("BQ.CSV", "oq,bigq\nкот,catq\n");
    disk.put("CQ.CSV", "1,oq,bigq,farmq\n2,catq,smallq,homeq\n3,dogq,loudq,homeq\n");
    disk.put("DQ.LST", "oq");
    let odd_lines =
        ["# commentq", "Headingq:", "", "123", &"q".repeat(60), "oq,шq", "aq,bq,cq", "čaq", "日本", "\"openq"];
    disk.put("EQ.LST", odd_lines.join("\n"));
}

fn hangman_starts() -> Vec<Start> {
    let few_misses = "opm3\n{Esc}";
    let playing = "13\nQuentin\nRaquel\nJacquelineqq\nyoq\n\ny ";
    let openings = [
        "",
        "1",
        "13\nQuentin\nRaquel\nJacquelineqq\ny",
        playing,
        &format!("{playing}oq\n oq\n\n\n"),
        &format!("{playing}zoq\n oq\n\n\n"),
        "lyeaosrnidltcumpbgvyqhfzjxkw\n",
        &format!("{few_misses}csw1\ny"),
        "c",
        "cc",
        "cccv",
        "cccw",
        "cccx",
        "cccz",
        "t3\nnnnnnnnnnnnnnnnnn",
        &format!("opm20\n{{Esc}}t3\n{}", "n".repeat(20)),
        &format!("{playing}z{{Esc}}m1"),
        "l",
        "ly",
        "a",
        "a{F4}",
        &format!("{few_misses}a"),
        &format!("{few_misses}g"),
        &format!("{few_misses}t"),
        "g",
        "t",
        "o",
    ];
    let mut starts: Vec<_> = openings.iter().map(|opening| Start::new(HANGMAN, opening, 120).on(word_lists)).collect();
    let whole_match = format!("\n{{F5}}\n{}", format!("oq\nquiq\n{}", "\n".repeat(30)).repeat(3));
    starts.push(Start::new(HANGMAN_WITH_LIST, &whole_match, 40).on(word_lists));
    starts.push(Start::new(HANGMAN_WITH_LIST, "", 10).on(|disk, monkey| {
        word_lists(disk, monkey);
        disk.put("FQ.LST", "uq");
        ScriptedProgram::start(disk, |machine| hangman::run_with_list(machine, None, "FQ.LST".try_into().ok()))
            .press("\nq");
    }));
    starts.push(Start::new(HANGMAN, "r", 10).on(move |disk, _| {
        let [mut first, mut second] = [playing, ""].map(|keys| {
            let mut window = ScriptedProgram::start(disk, HANGMAN.run);
            window.press(keys);
            window
        });
        first.press("o");
        second.press("13\nAq\nBq\nCq\nyemuq\n\nyy m");
        first.press("t");
    }));
    starts.push(Start::new(HANGMAN, playing, 120).failing(FileError::DiskFull));
    starts
}

fn elite_starts() -> Vec<Start> {
    let with_files = |disk: &Disk, monkey: &mut Monkey| {
        released("ELITE.SAV", "elite.SAV")(disk, monkey);
        disk.put("Q.TXT", "quietq wordsq").put("LONGQ.TXT", "longq ".repeat(1000)).put("OLDQ.TXT", *b"K\xE4seq");
    };
    let entered = |keys: &str| Start::new(ELITE, &format!("MysticalNinja\n{keys}"), 60).on(with_files);
    let mut starts: Vec<_> = [
        "",
        "{F3}",
        "qq{F2}",
        "{Tab}b",
        "{Tab}i",
        "{Tab}cyq\n",
        "QQQQ QQQQ QQQQ QQQQ!{F5}",
        "knock knockq{F5}",
        "homeworkq{F5}",
        "pizzaq{F5}",
        "MysticalNinja{F5}",
        "7{F5}",
    ]
    .map(entered)
    .into();
    starts.push(entered("qq{F2}").failing(FileError::DiskFull));
    starts.push(Start::new(ELITE, "MysticalNinja\n", 10).on(|disk, _| {
        ScriptedProgram::start(disk, ELITE.run).press("MysticalNinja\nqq").idle(TICKS_PER_MINUTE);
    }));
    starts.push(Start::new(ELITE, "q\n\nq\n\nq\n\nq\n\n", 100));
    starts
}
