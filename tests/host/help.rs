//! The help files fit their window. `help_topics!` tests that each topic has a page.

use game_night::text::translation::help_pages;
use xtask::build::translations::{help_lines_on_each_machine, help_page_mistakes};

fn help_files() -> impl Iterator<Item = (String, String)> {
    let assets = xtask::build::dist::assets().unwrap().into_iter();
    assets.filter(|(name, _)| name.ends_with(".HLP")).map(|(name, text)| (name, String::from_utf8(text).unwrap()))
}

#[test]
fn only_a_pc_is_told_of_disks_and_cables() {
    for (name, text) in help_files() {
        let [_, elsewhere] = help_lines_on_each_machine(&text);
        for line in elsewhere {
            let words = ["DOS prompt", "for DOS", "disk", "floppy", "cable", "serial"];
            assert!(!words.iter().any(|word| line.contains(word)), "in {name}: {line}");
        }
    }
}

#[test]
fn every_page_fits_the_help_window() {
    for (name, text) in help_files() {
        assert!(text.is_ascii(), "{name}");
        for page in help_pages(&text) {
            assert_eq!(help_page_mistakes(&page), [""; 0], "in {name}: {page}");
        }
    }
}
