//! Parses a format string, and encodes it as `dos_rt::far::text` reads it.

/// These must match the constants in `dos_rt::far::text`, whose tests check that they do.
const MAX_PIECE_LENGTH: usize = 80;
const CONTEXT: u8 = 0x7F;
const FIRST_ARGUMENT: u8 = 0x80;
const END: u8 = 0;

/// What is between a pair of braces, as in `{name:options}`.
#[derive(PartialEq)]
pub(crate) struct Placeholder {
    pub(crate) name: Option<String>,
    pub(crate) options: Option<String>,
}

/// Returns the bytes of a text. It adds to `placeholders` each one that needs an argument that none there has.
pub(crate) fn encode(
    context: Option<&str>,
    format: &str,
    placeholders: &mut Vec<Placeholder>,
) -> Result<Vec<u8>, &'static str> {
    let mut bytes = Vec::new();
    if let Some(context) = context {
        if context.len() > MAX_PIECE_LENGTH {
            return Err("a context has at most 80 bytes");
        }
        bytes.extend([CONTEXT, context.len() as u8]);
        bytes.extend(context.bytes());
    }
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
                push_literal(&mut bytes, &std::mem::take(&mut literal));
                let index = Placeholder::parse(inside)?.index_in(placeholders);
                bytes.push(u8::try_from(usize::from(FIRST_ARGUMENT) + index).map_err(|_| "too many placeholders")?);
                characters = rest.chars();
            }
            '}' => return Err("a `}` is never opened. Write `}}` to show one"),
            _ => literal.push(character),
        }
    }
    push_literal(&mut bytes, &literal);
    bytes.push(END);
    Ok(bytes)
}

fn push_literal(bytes: &mut Vec<u8>, mut literal: &str) {
    while !literal.is_empty() {
        let (piece, rest) = literal.split_at(literal.floor_char_boundary(MAX_PIECE_LENGTH));
        bytes.push(piece.len() as u8);
        bytes.extend(piece.bytes());
        literal = rest;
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

    /// Adds it to the list, unless it has a name and is there already.
    fn index_in(self, placeholders: &mut Vec<Self>) -> usize {
        placeholders.iter().position(|other| self.name.is_some() && *other == self).unwrap_or_else(|| {
            placeholders.push(self);
            placeholders.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_and_arguments_are_encoded_in_order() {
        let mut placeholders = Vec::new();
        let bytes = encode(Some("c"), "{{a}} {name:>4}{}!{name:>4}", &mut placeholders).unwrap();
        assert_eq!(bytes, b"\x7F\x01c\x04{a} \x80\x81\x01!\x80\x00");
        let parts: Vec<_> = placeholders.into_iter().map(|found| (found.name, found.options)).collect();
        assert_eq!(parts, [(Some("name".into()), Some(">4".into())), (None, None)]);
    }

    #[test]
    fn a_malformed_format_string_is_rejected() {
        for format in ["{", "a } b", "{0}", "{a.b}"] {
            assert!(encode(None, format, &mut Vec::new()).is_err(), "{format}");
        }
    }
}
