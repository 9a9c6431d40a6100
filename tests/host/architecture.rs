//! Imports point one way, and `unsafe` stays where it belongs.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use imports::{Crate, Segments};
use xtask::shell::root;

static GAME_NIGHT: LazyLock<Crate> = LazyLock::new(|| Crate::read(&root().join("src")));

fn segments(path: &str) -> Segments {
    path.split_terminator("::").map(String::from).collect()
}

/// Returns the modules in the table that opens a `lib.rs`, from the top.
fn documented_order(lib: &str) -> Vec<String> {
    let source = fs::read_to_string(root().join(lib)).unwrap();
    let names = source.lines().filter_map(|line| line.strip_prefix("//! | `")?.split(['`', '/']).next());
    names.map(String::from).collect()
}

/// Returns the imports between different children of `parent`: for each pair of children, one example.
fn sibling_imports(parsed: &Crate, parent: &[String]) -> BTreeMap<(String, String), String> {
    let mut pairs = BTreeMap::new();
    for (from, to) in parsed.imports() {
        if let Some([importer, ..]) = from.strip_prefix(parent)
            && let Some([imported, ..]) = to.strip_prefix(parent)
            && importer != imported
        {
            let example = format!("{} imports {}", from.join("::"), to.join("::"));
            pairs.insert((importer.clone(), imported.clone()), example);
        }
    }
    pairs
}

/// Reports each child of `parent` that is missing from `order`, or imports one that comes before it there.
fn upward_imports(parsed: &Crate, parent: &str, order: &[impl AsRef<str>]) -> Vec<String> {
    let parent = segments(parent);
    let rank = |name: &str| order.iter().position(|listed| listed.as_ref() == name);
    let unlisted = parsed.children(&parent).into_iter().filter(|name| rank(name).is_none());
    let upward = sibling_imports(parsed, &parent).into_iter().filter(|((from, to), _)| rank(to) < rank(from));
    unlisted.map(|name| format!("{name} is not listed")).chain(upward.map(|(_, example)| example)).collect()
}

/// Reports each import of a game by anything in `games` but the menu and the list of programs.
fn imports_of_games(parsed: &Crate) -> Vec<String> {
    const ABOVE_THE_GAMES: [&str; 3] = ["launcher", "manifest", "saves"];
    const SHARED: [&str; 2] = ["shared", "random"];
    let is_game = |name: &str| !ABOVE_THE_GAMES.contains(&name) && !SHARED.contains(&name);
    let imports = sibling_imports(parsed, &segments("games")).into_iter();
    let forbidden = imports.filter(|((from, to), _)| is_game(to) && !ABOVE_THE_GAMES.contains(&from.as_str()));
    forbidden.map(|(_, example)| example).collect()
}

/// Reports each import that is part of a cycle between sibling modules, at any depth under `parent`.
fn cycles(parsed: &Crate, parent: &[String]) -> Vec<String> {
    let imports = sibling_imports(parsed, parent);
    let reaches = |start: &String, goal: &String| {
        let mut seen = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(module) = pending.pop() {
            if seen.insert(module) {
                pending.extend(imports.keys().filter(|(from, _)| from == module).map(|(_, to)| to));
            }
        }
        seen.contains(goal)
    };
    let in_cycles = imports.iter().filter(|((from, to), _)| reaches(to, from));
    let mut report: Vec<String> = in_cycles.map(|(_, example)| example.clone()).collect();
    for child in parsed.children(parent) {
        let child = [parent, &[child.into()]].concat();
        if parsed.children(&child).len() > 1 {
            report.extend(cycles(parsed, &child));
        }
    }
    report
}

/// Reports each module that allows `unsafe` but is not for the hardware.
fn misplaced_unsafe(parsed: &Crate) -> Vec<String> {
    let allowed = ["kernel", "platform::pc"].map(segments);
    let misplaced = parsed.unsafe_modules.iter().filter(|module| !allowed.iter().any(|top| module.starts_with(top)));
    misplaced.map(|module| module.join("::")).collect()
}

#[track_caller]
fn assert_none(violations: Vec<String>) {
    assert!(violations.is_empty(), "\n{}", violations.join("\n"));
}

#[test]
fn top_level_modules_import_only_down_the_list_in_lib_rs() {
    assert_none(upward_imports(&GAME_NIGHT, "", &documented_order("src/lib.rs")));
}

#[test]
fn no_game_imports_another() {
    assert_none(imports_of_games(&GAME_NIGHT));
}

#[test]
fn monopoly_imports_only_from_the_screens_toward_the_rules() {
    let order = ["screens", "help_topics", "link", "save", "computer", "session", "rules"];
    assert_none(upward_imports(&GAME_NIGHT, "games::monopoly", &order));
}

#[test]
fn sibling_modules_form_no_cycle() {
    let mut report = Vec::new();
    for parent in ["kernel", "platform", "ui", "games::monopoly::screens"].map(segments) {
        assert!(!GAME_NIGHT.children(&parent).is_empty(), "there is no {parent:?}");
        report.extend(cycles(&GAME_NIGHT, &parent));
    }
    assert_none(report);
}

#[test]
fn the_modules_of_dos_rt_and_cargo_dos_form_no_cycle() {
    for name in ["dos-rt", "cargo-dos"] {
        let parsed = Crate::read(&root().join("crates").join(name).join("src"));
        assert_none(cycles(&parsed, &[]));
    }
}

#[test]
fn the_tools_import_only_down_the_list_in_their_lib_rs() {
    let tools = Crate::read(&root().join("tools/src"));
    assert_none(upward_imports(&tools, "", &documented_order("tools/src/lib.rs")));
    assert_none(misplaced_unsafe(&tools));
}

#[test]
fn unsafe_code_is_allowed_only_next_to_the_hardware() {
    assert!(include_str!("../../Cargo.toml").contains("\nunsafe_code = \"deny\"\n"));
    assert!(GAME_NIGHT.unsafe_modules.contains(&segments("kernel")));
    assert_none(misplaced_unsafe(&GAME_NIGHT));
}

fn sample(files: &[(&str, &str)]) -> Crate {
    let mut parsed = Crate::default();
    for (path, source) in files {
        parsed.add_file(Path::new(path), source);
    }
    parsed
}

#[test]
fn every_way_to_write_an_upward_import_is_found() {
    let upward = [
        "use crate::high::Thing;",
        "use crate::{low::Other, high::{self as renamed}};",
        "use super::super::high::*;",
        "use crate::Reexported;",
        "fn f() { crate::high::g() }",
        "fn f(_: Vec<super::super::high::Thing>) {}",
        "fn f() { println!(\"{}\", (crate::high::VALUE)) }",
        "macro_rules! m { () => { $crate::high::g() } }",
    ];
    let harmless = ["use super::Other;", "use high::Thing; // Another crate.", "const S: &str = \"crate::high\";"];
    let check = |source| {
        let parsed = sample(&[("lib.rs", "mod high; mod low; use high::Reexported;"), ("low/inner.rs", source)]);
        upward_imports(&parsed, "", &["high", "low"])
    };
    for source in upward {
        assert_eq!(check(source), ["low::inner imports high"], "{source}");
    }
    for source in harmless {
        assert_none(check(source));
    }
    assert_eq!(upward_imports(&sample(&[("new.rs", "")]), "", &["old"]), ["new is not listed"]);
}

#[test]
fn a_game_that_imports_another_is_found() {
    let parsed = sample(&[
        ("games/chess.rs", "use super::{random, checkers::Board};"),
        ("games/checkers.rs", ""),
        ("games/launcher.rs", "use super::chess;"),
        ("games/random.rs", ""),
    ]);
    assert_eq!(imports_of_games(&parsed), ["games::chess imports games::checkers"]);
}

#[test]
fn a_cycle_is_found_at_any_depth_and_through_a_reexport() {
    let parsed = sample(&[
        ("ui/inner.rs", "mod a; mod b; mod c; mod d; pub use a::A;"),
        ("ui/inner/a.rs", "use super::{b, d};"),
        ("ui/inner/b.rs", "use super::c;"),
        ("ui/inner/c.rs", "use super::A;"),
    ]);
    let expected =
        ["ui::inner::a imports ui::inner::b", "ui::inner::b imports ui::inner::c", "ui::inner::c imports ui::inner::a"];
    assert_eq!(cycles(&parsed, &segments("ui")), expected);
}

#[test]
fn misplaced_unsafe_code_is_found() {
    let parsed = sample(&[
        ("lib.rs", "#[allow(unsafe_code)] mod kernel; #[allow(unsafe_code)] mod ui;"),
        ("platform/terminal.rs", "#[cfg_attr(unix, expect(unsafe_code))] fn f() {}"),
    ]);
    assert_eq!(misplaced_unsafe(&parsed), ["platform::terminal", "ui"]);
}
