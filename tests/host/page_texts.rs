//! The web pages' texts against their uses. The type check covers the keys in scripts, but not these things.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use game_night::text::translation::{Piece, pieces};
use xtask::shell::root;

fn english() -> Result<BTreeMap<String, String>> {
    Ok(serde_json::from_slice(&fs::read(root().join("web/view/texts.json"))?)?)
}

/// Returns all the source in which the keys that start with a word may be used.
fn source_for(first_word: &str) -> Result<String> {
    let folder = match first_word {
        "host" => "src/platform/terminal/link/server".into(),
        _ => format!("web/{first_word}"),
    };
    let paths = fs::read_dir(root().join(folder))?.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.is_file() && !path.ends_with("texts.json"))
        .map(|path| Ok(fs::read_to_string(path)?))
        .collect()
}

#[test]
fn every_text_is_used_and_is_given_its_arguments() -> Result<()> {
    for (key, text) in english()? {
        let source = source_for(key.split('.').next().unwrap_or_default())?;
        let quoted = format!("\"{key}\"");
        assert!(source.contains(&quoted) || source.contains(&format!("{{{key}}}")), "{key} is not used");
        for piece in pieces(&text).map_err(anyhow::Error::msg)? {
            let Piece::Argument(name) = piece else { continue };
            for after_key in source.split(&quoted).skip(1) {
                let arguments = after_key.split("})").next().unwrap_or_default();
                assert!(arguments.contains(&format!(" {name}")), "{key} is not given its {name}");
            }
        }
    }
    Ok(())
}

#[test]
fn the_html_names_only_texts_that_its_page_has() -> Result<()> {
    let english = english()?;
    for page in ["site", "guest"] {
        let html = fs::read_to_string(root().join("web").join(page).join("index.html"))?;
        let keys = ["data-text=\"", "data-label=\""].into_iter().flat_map(|start| html.split(start).skip(1));
        let keys: Vec<&str> = keys.filter_map(|rest| rest.split('"').next()).collect();
        assert!(!keys.is_empty());
        for key in keys {
            assert!(english.contains_key(key) && key.starts_with(page), "{page} has no {key}");
        }
    }
    Ok(())
}
