//! Two machines must play alike, so what decides that cannot change without the link's version.

use std::fs;
use std::path::Path;

use game_night::games::monopoly::link::messages::VERSION;
use proc_macro2::{TokenStream, TokenTree};
use xtask::shell::root;

/// Each version, with the checksum of its source.
const VERSIONS: [(u16, u32); 1] = [(2, 730819210)];
const SOURCES: [&str; 7] = [
    "src/games/monopoly/link/messages.rs",
    "src/games/monopoly/link/roster.rs",
    "src/games/monopoly/rules",
    "src/games/monopoly/rules.rs",
    "src/games/monopoly/session",
    "src/games/monopoly/session.rs",
    "src/machine/links.rs",
];

/// Returns the source without its comments, its strings and its layout, none of which can change a game.
fn code_of(tokens: TokenStream) -> String {
    let code = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) if group.stream().to_string().starts_with("doc =") => String::new(),
        TokenTree::Group(group) => format!("({})", code_of(group.stream())),
        TokenTree::Punct(mark) if matches!(mark.as_char(), '#' | ',') => String::new(),
        TokenTree::Literal(literal) if literal.to_string().starts_with('"') => String::new(),
        other => format!("{other} "),
    });
    code.collect()
}

fn code_at(path: &Path) -> String {
    if path.is_dir() {
        let mut paths: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().map(|path| code_at(path)).collect()
    } else {
        code_of(fs::read_to_string(path).unwrap().parse().unwrap())
    }
}

#[test]
fn the_version_changes_with_the_session_the_rules_and_the_messages() {
    let code: String = SOURCES.iter().map(|source| code_at(&root().join(source))).collect();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(code.as_bytes());
    assert!(VERSIONS.is_sorted_by(|earlier, later| earlier.0 < later.0), "each entry needs a higher version");
    assert_eq!(
        VERSIONS.last(),
        Some(&(VERSION, checksum)),
        "raise VERSION in link/messages.rs, and add it to VERSIONS with the new checksum"
    );
}

#[test]
fn only_a_change_to_the_code_counts() {
    let code = |source: &str| code_of(source.parse().unwrap());
    assert_eq!(code("/// The fine.\nfn fine() -> u32 { say(\"Pay\", 50,) }"), code("fn fine()->u32{say(\"Paga\",50)}"));
    assert_ne!(code("fn fine() -> u32 { 50 }"), code("fn fine() -> u32 { 51 }"));
}
