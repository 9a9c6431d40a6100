//! The help files fit their window. `help_topics!` tests that each topic has a page.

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
