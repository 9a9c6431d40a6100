//! Starts for Elite.

use game_night::games::elite;
use game_night::machine::{FileError, TICKS_PER_MINUTE};

use super::{Program, Start, Step, released};
use crate::harness::monkey::Monkey;
use crate::harness::scripted::{Disk, ScriptedProgram};

pub(super) const PROGRAM: Program = Program {
    name: "Elite Speak",
    run: |machine| elite::run(machine, None),
    words: &["MysticalNinja", "MysticalNinja", "Qq", "QQQQ QQQQ QQQQ QQQQ!", "qu13t", "Q.TXT", "q*?", ""],
};

pub(super) fn starts() -> Vec<Start> {
    let with_files = |disk: &Disk, monkey: &mut Monkey| {
        released("ELITE.SAV", "elite.SAV")(disk, monkey);
        disk.put("Q.TXT", "quietq wordsq").put("LONGQ.TXT", "longq ".repeat(1000)).put("OLDQ.TXT", *b"K\xE4seq");
    };
    let entered = |keys: &str| Start::new(PROGRAM, &format!("MysticalNinja\n{keys}"), 60).on(with_files);
    let mut starts: Vec<_> = [
        "",
        "{F3}",
        "qq{F2}",
        "{Tab}b",
        "{Tab}i",
        "{Tab}cyq\n",
        "QQQQ QQQQ QQQQ QQQQ!{F5}",
        "qq{F2}CON\n",
        "MysticalNinja{F5}",
        "7{F5}",
    ]
    .map(entered)
    .into();
    starts
        .extend(["knock knock", "homework", "pizza"].map(|phrase| entered("").then(Step::Phrase(phrase)).keys("{F5}")));
    let opened = |contents: &[u8], keys: &str| {
        Start::new(PROGRAM, &format!("MysticalNinja\n{{F3}}\n{keys}"), 5).with_file("Q.TXT", contents)
    };
    starts.extend([
        opened(b"q\0q", ""),
        opened("кот".as_bytes(), ""),
        opened(b"K\xE4seq", "w║{F2}Q2\n"),
        opened("mq ".repeat(790).as_bytes(), "{F8}{Tab}w"),
        Start::new(PROGRAM, "MysticalNinja\n{F3}", 0).failing(FileError::BadDisk).keys("{F3}"),
        Start::new(PROGRAM, "MysticalNinja\n", 0).with_file("Q.$TX", "qq"),
    ]);
    starts.push(entered("qq{F2}").failing(FileError::DiskFull));
    starts.push(Start::new(PROGRAM, "MysticalNinja\n", 10).on(|disk, _| {
        ScriptedProgram::start(disk, PROGRAM.run).press("MysticalNinja\nqq").idle(TICKS_PER_MINUTE);
    }));
    starts.push(Start::new(PROGRAM, "q\n\nq\n\nq\n\nq\n\n", 100));
    starts
}
