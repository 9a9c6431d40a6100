//! The help files fit their window. `help_topics!` tests that each topic has a page.

fn help_files() -> impl Iterator<Item = (String, String)> {
    let assets = xtask::build::dist::assets().unwrap().into_iter();
    assets.filter(|(name, _)| name.ends_with(".HLP")).map(|(name, text)| (name, String::from_utf8(text).unwrap()))
}

/// Returns the lines that a PC shows, and those that other machines show.
fn lines_on_each_machine(text: &str) -> [Vec<&str>; 2] {
    [("[PC]", "[not PC]"), ("[not PC]", "[PC]")].map(|(own, other)| {
        text.lines().filter(|line| !line.starts_with(other)).map(|line| line.trim_start_matches(own)).collect()
    })
}

#[test]
fn only_a_pc_is_told_of_disks_and_cables() {
    for (name, text) in help_files() {
        let [_, elsewhere] = lines_on_each_machine(&text);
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
        for page in text.split("# ").skip(1) {
            for lines in lines_on_each_machine(page) {
                assert!(lines.len() <= 15 && page.len() <= 900, "too long in {name}: {page}");
                for line in lines {
                    assert!(line.replace('`', "").len() <= 50, "too wide in {name}: {line}");
                }
            }
        }
    }
}
