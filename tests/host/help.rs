//! The help files fit their window, and have every page that the source asks for.

use std::fs;
use std::path::Path;

fn help_files() -> impl Iterator<Item = (String, String)> {
    let assets = xtask::build::dist::assets().unwrap().into_iter();
    assets.filter(|(name, _)| name.ends_with(".HLP")).map(|(name, text)| (name, String::from_utf8(text).unwrap()))
}

#[test]
fn every_page_fits_the_help_window() {
    for (name, text) in help_files() {
        assert!(text.is_ascii(), "{name}");
        for page in text.split("# ").skip(1) {
            assert!(page.lines().count() <= 15 && page.len() <= 900, "too long in {name}: {page}");
            for line in page.lines() {
                assert!(line.replace('`', "").len() <= 50, "too wide in {name}: {line}");
            }
        }
    }
}

fn topics_in(directory: &Path, topics: &mut Vec<String>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            topics_in(&path, topics);
            continue;
        }
        let source = fs::read_to_string(path).unwrap();
        let lines = source.lines().filter(|line| line.contains("topic = ") || line.contains(" topic: \""));
        topics.extend(lines.flat_map(|line| line.split('"').skip(1).step_by(2).map(String::from)));
    }
}

#[test]
fn every_topic_has_a_page() {
    let mut topics = Vec::new();
    topics_in(&xtask::shell::root().join("src"), &mut topics);
    assert!(topics.len() > 10);
    let all: String = help_files().map(|(_, text)| text).collect();
    for topic in topics {
        assert!(all.contains(&format!("# {topic}\r\n")), "{topic}");
    }
}
