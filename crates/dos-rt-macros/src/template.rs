//! Parses a format string, and encodes it as `dos_rt::far::text` reads it.

/// These three must match the constants in `dos_rt::far::text`, whose tests check that they do.
const MAX_PIECE_LENGTH: usize = 80;
const ARGUMENT: u8 = 0xFF;
const END: u8 = 0;

/// What is between a pair of braces, as in `{name:options}`.
pub(crate) struct Placeholder {
    pub(crate) name: Option<String>,
    pub(crate) options: Option<String>,
}

#[derive(Default)]
pub(crate) struct Template {
    pub(crate) bytes: Vec<u8>,
    pub(crate) placeholders: Vec<Placeholder>,
}

impl Template {
    pub(crate) fn parse(format: &str) -> Result<Self, &'static str> {
        let mut template = Self::default();
        let mut literal = String::new();
        let mut characters = format.chars();
        while let Some(character) = characters.next() {
            match character {
                '{' | '}' if characters.as_str().starts_with(character) => {
                    characters.next();
                    literal.push(character);
                }
                '{' => {
                    let (inside, rest) = characters.as_str().split_once('}').ok_or("a `{` is never closed")?;
                    template.push_literal(&std::mem::take(&mut literal));
                    template.bytes.push(ARGUMENT);
                    template.placeholders.push(Placeholder::parse(inside)?);
                    characters = rest.chars();
                }
                '}' => return Err("a `}` is never opened. Write `}}` to show one"),
                _ => literal.push(character),
            }
        }
        template.push_literal(&literal);
        template.bytes.push(END);
        Ok(template)
    }

    fn push_literal(&mut self, mut literal: &str) {
        while !literal.is_empty() {
            let (piece, rest) = literal.split_at(literal.floor_char_boundary(MAX_PIECE_LENGTH));
            self.bytes.push(piece.len() as u8);
            self.bytes.extend(piece.bytes());
            literal = rest;
        }
    }
}

impl Placeholder {
    fn parse(inside: &str) -> Result<Self, &'static str> {
        let (name, options) = inside.split_once(':').unwrap_or((inside, ""));
        let is_name = name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
        if !is_name || name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err("a placeholder is `{}` or `{name}`, with any options after a colon");
        }
        let unless_empty = |part: &str| (!part.is_empty()).then(|| part.to_string());
        Ok(Self { name: unless_empty(name), options: unless_empty(options) })
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn literals_and_arguments_are_encoded_in_order() {
        let template = Template::parse("{{a}} {name:>4}{}!").unwrap();
        assert_eq!(template.bytes, b"\x04{a} \xFF\xFF\x01!\x00");
        let parts: Vec<_> = template.placeholders.into_iter().map(|found| (found.name, found.options)).collect();
        assert_eq!(parts, [(Some("name".into()), Some(">4".into())), (None, None)]);
    }

    #[test]
    fn a_malformed_format_string_is_rejected() {
        for format in ["{", "a } b", "{0}", "{a.b}"] {
            assert!(Template::parse(format).is_err(), "{format}");
        }
    }
}
