//! Starts for Hangman.

use game_night::games::hangman;
use game_night::machine::FileError;

use super::{Program, Start};
use crate::harness::monkey::Monkey;
use crate::harness::scripted::{Disk, ScriptedProgram};

pub(super) const PROGRAM: Program = Program {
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
const WITH_LIST: Program =
    Program { run: |machine| hangman::run_with_list(machine, None, "DQ.LST".try_into().ok()), ..PROGRAM };
const WITH_CSV: Program =
    Program { run: |machine| hangman::run_with_list(machine, None, "Q.CSV".try_into().ok()), ..PROGRAM };

fn word_lists(disk: &Disk, _: &mut Monkey) {
    disk.put("AQ.LST", *b"Wordsq:\nK\xE4seq,cheeseq\nEiq,eggq\n4x4,carq\n").put("BQ.CSV", "oq,bigq\nкот,catq\n");
    disk.put("CQ.CSV", "1,oq,bigq,farmq\n2,catq,smallq,homeq\n3,dogq,loudq,homeq\n");
    disk.put("DQ.LST", "oq");
    let odd_lines =
        ["# commentq", "Headingq:", "", "123", &"q".repeat(60), "oq,шq", "aq,bq,cq", "čaq", "日本", "\"openq"];
    disk.put("EQ.LST", odd_lines.join("\n"));
}

pub(super) fn starts() -> Vec<Start> {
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
    let mut starts: Vec<_> = openings.iter().map(|opening| Start::new(PROGRAM, opening, 120).on(word_lists)).collect();
    starts.push(Start::new(WITH_LIST, "", 10).on(|disk, monkey| {
        word_lists(disk, monkey);
        disk.put("FQ.LST", "uq");
        ScriptedProgram::start(disk, |machine| hangman::run_with_list(machine, None, "FQ.LST".try_into().ok()))
            .press("\nq");
    }));
    starts.push(Start::new(PROGRAM, "r", 10).on(move |disk, _| {
        let [mut first, mut second] = [playing, ""].map(|keys| {
            let mut window = ScriptedProgram::start(disk, PROGRAM.run);
            window.press(keys);
            window
        });
        first.press("o");
        second.press("13\nAq\nBq\nCq\nyemuq\n\nyy m");
        first.press("t");
    }));
    starts.push(Start::new(PROGRAM, playing, 120).failing(FileError::DiskFull));
    starts.extend(rare_messages());
    starts.extend(odd_lists());
    starts
}

fn rare_messages() -> Vec<Start> {
    let one_word = "12\nQuentin\nRaquel\nyoq\n\ny ";
    let long_word = "q".repeat(25);
    let match_with = |guesses: &str, word: &str| {
        format!("\n{{F5}}\n{}", format!("{guesses}\n{word}\n{}", "\n".repeat(20)).repeat(3))
    };
    let keys = [
        // Repeated guesses, and each way in which a party game ends.
        format!("{one_word}?oo{{Esc}}m3r q"),
        format!("f{one_word}zzoq\n\n"),
        format!("opm3\n{{Esc}}{one_word}zxw\n\n"),
        "13\nQuentin\nJacquelineqqqqqqqqqq\nRaquel\nyoq\n\ny oq\n zoq\n\n".into(),
        "14\nAq\nBq\nCq\nDq\nyoq\n\ny oq\n oq\n oq\n\n".into(),
        // Typed words that are too long, saved as a list, or left for later.
        format!("12\nQuentin\nRaquel\ny{long_word}\n"),
        "12\nQuentin\nRaquel\nyoq\n\n{F2}?q\n{F2}q\n".into(),
        "12\nQuentin\nRaquel\nyoq\nuq{Esc}{Esc}r1\n".into(),
        // A class of six teams, of one, and with two pages of scores.
        "ltttty".into(),
        "ltttttkoq\n\nyoq\n\n".into(),
        format!("lkq\n{}\ny{}{{PgDn}}", "q\ny".repeat(12), "q\n".repeat(13)),
        // The computer loses.
        "opm3\n{Esc}t3\n{Back}nnnoq\nqqq\n".into(),
        "opm3\n{Esc}gqq\n\n\n\n\n\n".into(),
    ];
    let mut starts: Vec<_> = keys.iter().map(|keys| Start::new(PROGRAM, keys, 10)).collect();
    starts.push(Start::new(PROGRAM, &format!("{one_word}oq\n\n"), 0).failing(FileError::DiskFull).keys("{F2}"));
    for (guesses, word) in [("zxwvkjhgfdc", "qüq"), ("zxwvkjhgfdc", "casa"), ("oq", "qüq")] {
        starts.push(Start::new(WITH_LIST, &match_with(guesses, word), 0).on(word_lists));
    }
    starts.push(Start::new(PROGRAM, "", 5).failing(FileError::BadDisk).keys("a"));
    starts.push(Start::new(WITH_LIST, "\noq\nzxwvkjhgfdc\noq\noq\n", 0).on(word_lists));
    starts
}

fn odd_lists() -> Vec<Start> {
    let lists = [
        "".into(),
        "123".into(),
        "oq\0".into(),
        "oq,<b>bigq</b>".into(),
        format!("\"{}", "oq\n".repeat(999)),
        "oq\n--\nq=q\nq☺\nuq: bigq\niq\neq".into(),
        format!("oq,кот\n,bigq\nuq,{}\niq,\"aq\nbq\"\neq,bigq", "qq ".repeat(50)),
        "oq  bigq\nuq  bigq".into(),
        "oq\n".repeat(5000),
    ];
    let start = |list: String| Start::new(WITH_CSV, "{PgDn}", 10).with_file("Q.CSV", list);
    lists.map(start).into()
}
