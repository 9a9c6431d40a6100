//! What a web page itself says, in every language. `web/view/texts.js` is the other end.

use std::collections::BTreeMap;

use crate::machine::Language;
use crate::text::translation::Catalog;

const ENGLISH: &str = include_str!("../../../web/view/texts.json");

/// Texts by their keys, such as `view.zoom`.
type Texts = BTreeMap<String, String>;

/// English comes first.
pub struct PageTexts(Vec<(Language, Texts)>);

/// Returns a language's code as a browser writes it.
pub(super) fn code_of(language: Language) -> String {
    language.to_string().to_lowercase()
}

impl PageTexts {
    /// A text with no translation stays English.
    pub fn new(catalogs: impl IntoIterator<Item = (Language, Catalog)>) -> Self {
        let english: Texts = serde_json::from_str(ENGLISH).expect("the file is an object of texts");
        let mut languages = vec![(Language::ENGLISH, english.clone())];
        for (language, catalog) in catalogs.into_iter().filter(|(language, _)| *language != Language::ENGLISH) {
            let translate = |text| catalog.page_texts().get(text).unwrap_or(text).clone();
            languages.push((language, english.iter().map(|(key, text)| (key.clone(), translate(text))).collect()));
        }
        Self(languages)
    }

    /// Returns each different wording of a text, for where no script can choose one.
    pub fn in_every_language(&self, key: &str) -> Vec<(Language, &str)> {
        let mut wordings: Vec<(Language, &str)> = Vec::new();
        for (language, texts) in &self.0 {
            if wordings.iter().all(|(_, earlier)| *earlier != texts[key]) {
                wordings.push((*language, &texts[key]));
            }
        }
        wordings
    }

    /// Puts a page's texts into its HTML. `page` is how the keys start that it has besides the view's.
    ///
    /// They all go in place of `{texts}`, as JSON. A key in braces becomes that text, in every language.
    pub fn fill(&self, html: &str, page: &str) -> String {
        let is_used = |key: &str| key.starts_with("view.") || key.starts_with(page);
        let mut html = html.to_owned();
        for key in self.0[0].1.keys().filter(|key| is_used(key)) {
            let lines = self.in_every_language(key).into_iter().map(|(language, text)| {
                let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
                format!("<span lang=\"{}\">{escaped}</span>", code_of(language))
            });
            html = html.replace(&format!("{{{key}}}"), &lines.collect::<Vec<_>>().join("<br>"));
        }
        let used: BTreeMap<String, BTreeMap<_, _>> = (self.0.iter())
            .map(|(language, texts)| (code_of(*language), texts.iter().filter(|(key, _)| is_used(key)).collect()))
            .collect();
        let json = serde_json::to_string(&used).expect("the keys are strings");
        // Otherwise a text could end the element that holds it.
        html.replace("{texts}", &json.replace('<', "\\u003c"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRENCH: &str = r#"
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgctxt "page"
msgid "This page needs JavaScript."
msgstr "Il faut </script> & co."
"#;

    #[test]
    fn a_page_gets_its_own_texts_as_text_and_english_for_the_missing_ones() {
        let texts = PageTexts::new([(Language::parse("FR").unwrap(), Catalog::parse(FRENCH.as_bytes()).unwrap())]);
        let json = texts.fill("{texts}", "guest.");
        assert!(!json.contains('<') && !json.contains("site."));
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["fr"]["guest.needsScript"], "Il faut </script> & co.");
        assert_eq!(json["fr"]["view.zoom"], "Zoom");
        assert_eq!(
            texts.fill("{guest.needsScript} {view.zoom}", "guest."),
            "<span lang=\"en\">This page needs JavaScript.</span><br><span lang=\"fr\">Il faut &lt;/script> &amp; co.</span> \
             <span lang=\"en\">Zoom</span>"
        );
    }
}
