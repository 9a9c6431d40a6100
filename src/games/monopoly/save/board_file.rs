//! Reads a `.BRD` file, which renames the squares and the money. `docs/boards.md` describes the format.

use core::fmt;

use heapless::{String, Vec};

use crate::dos::cp437;
use crate::games::monopoly::rules::town::{Label, MAX_NAME_LENGTH, SquareNames, Town};
use crate::games::monopoly::rules::{Square, Squares};
use crate::machine::{Access, File, FileError, Files};
use crate::text::{self, BadByte, ByteDecoder, TextReader, cp858};

/// Room for a standard name and three new ones. Comments and repeated spaces do not count.
const MAX_LINE_LENGTH: usize = 100;
const EURO: u8 = 0xD5;
const POUND: u8 = 0x9C;
const YEN: u8 = 0xBE;

/// Why a board cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardError {
    File(FileError),
    /// The lines count from 1.
    Line(u32, LineError),
    RenamesNothing,
}

/// What is wrong with one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineError {
    NotOneEqualsSign,
    UnknownSquare,
    Repeated,
    NoName,
    NameTooLong,
    LineTooLong,
    BadCurrency,
    BadCodePage,
    Unprintable,
    UnknownEncoding,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::File(error) => error.fmt(f),
            Self::Line(line, error) => error.describe(line, f),
            // Translators: this and the next texts are reasons that follow a colon. A board file is read in English, so
            // keep Boardwalk, Baltic Avenue, currency, dollar, pound, euro, yen and "code page = 437".
            Self::RenamesNothing => write_text!(f, "it renames nothing. Line 1 could be: Boardwalk = Main Street"),
        }
    }
}

impl LineError {
    fn describe(self, line: u32, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotOneEqualsSign => write_text!(f, "line {line} needs one = sign, as in: Boardwalk = Main Street"),
            Self::UnknownSquare => {
                write_text!(
                    f,
                    "line {line} must start with the word currency, or with a square's English name, \
                     such as Baltic Avenue"
                )
            }
            Self::Repeated => write_text!(f, "line {line} renames something that an earlier line has renamed"),
            Self::NoName => write_text!(f, "line {line} needs a name after the = sign, and after each | sign"),
            Self::NameTooLong => {
                write_text!(f, "line {line} has a name of more than {MAX_NAME_LENGTH} letters and spaces")
            }
            Self::LineTooLong => write_text!(f, "line {line} is too long"),
            Self::BadCurrency => {
                write_text!(f, "line {line} needs one sign or letter, or the word dollar, pound, euro or yen")
            }
            Self::BadCodePage => write_text!(f, "line {line} can only name code page 437, 850 or 858"),
            Self::Unprintable => write_text!(f, "line {line} has a character that the screen cannot show"),
            Self::UnknownEncoding => write_text!(
                f,
                "line {line} has a letter that is not saved as UTF-8. Save the file as UTF-8 or, \
                 if it was written in DOS, make its first line: code page = 437"
            ),
        }
    }
}

/// A board that can be used.
pub(crate) struct Board {
    pub(crate) town: Town,
    /// The first line on which a comment follows a name with no quotes, and so may have been meant as a part of it.
    pub(crate) cut_line: Option<u32>,
}

/// Reads a board. As [`Town::new`] says, any town that was in use is not any more.
#[inline(never)] // Holds the reader's buffers.
pub(crate) fn read(files: &mut dyn Files, name: &str) -> Result<Board, BoardError> {
    let mut parser = Parser {
        town: Town::new(),
        line: Vec::new(),
        line_number: 1,
        cut_line: None,
        last_character: ' ',
        is_in_comment: false,
        has_currency: false,
        code_page: None,
    };
    File::with(files, name, Access::Read, |file| parser.read(file)).map_err(BoardError::File)??;
    if parser.has_currency || Square::all().any(|square| parser.town.renames(square)) {
        Ok(Board { town: parser.town, cut_line: parser.cut_line })
    } else {
        Err(BoardError::RenamesNothing)
    }
}

struct Parser {
    town: Town,
    /// The line so far in codes of the PC's font, with single spaces and no comment.
    line: Vec<u8, MAX_LINE_LENGTH>,
    line_number: u32,
    cut_line: Option<u32>,
    last_character: char,
    is_in_comment: bool,
    has_currency: bool,
    /// The one that the file has named. Without it, a byte that is not UTF-8 could as well be a different letter from Windows.
    code_page: Option<ByteDecoder>,
}

impl Parser {
    fn read(&mut self, file: &mut File) -> Result<Result<(), BoardError>, FileError> {
        let mut reader = TextReader::default();
        loop {
            let character = reader.read(file)?;
            let result = match character {
                None | Some(Ok('\n')) => self.finish_line(),
                Some(_) if self.is_in_comment => Ok(()),
                Some(Ok(character)) => self.add(character),
                Some(Err(BadByte(byte))) => {
                    self.code_page.ok_or(LineError::UnknownEncoding).and_then(|decode| self.add(decode(byte)))
                }
            };
            if result.is_err() || character.is_none() {
                return Ok(result.map_err(|error| BoardError::Line(self.line_number, error)));
            }
            if character == Some(Ok('\n')) {
                self.line_number += 1;
            }
        }
    }

    fn add(&mut self, character: char) -> Result<(), LineError> {
        let composed = text::compose(core::mem::replace(&mut self.last_character, character), character);
        if composed.is_some() {
            self.line.pop();
        }
        for code in text::for_screen(composed.unwrap_or(character)).ok_or(LineError::Unprintable)? {
            match (code, self.line.as_slice()) {
                (b' ', [] | [.., b' ']) => {}
                _ if is_in_quotes(&self.line) => self.line.push(code).map_err(|_| LineError::LineTooLong)?,
                (b';', _) | (b'#', []) => self.is_in_comment = true,
                // Only a # that stands alone starts a comment later in a line, because "Pier #9" is a name.
                (b' ', [.., b' ', b'#']) => {
                    self.line.pop();
                    self.is_in_comment = true;
                }
                _ => self.line.push(code).map_err(|_| LineError::LineTooLong)?,
            }
        }
        Ok(())
    }

    fn finish_line(&mut self) -> Result<(), LineError> {
        let has_comment = core::mem::take(&mut self.is_in_comment);
        let line = core::mem::take(&mut self.line);
        if line.is_empty() {
            return Ok(());
        }
        let mut parts = line.split(|&code| code == b'=').map(unquote);
        let (Some(key), Some(value), None) = (parts.next(), parts.next(), parts.next()) else {
            return Err(LineError::NotOneEqualsSign);
        };
        if key.eq_ignore_ascii_case(b"currency") {
            if core::mem::replace(&mut self.has_currency, true) {
                return Err(LineError::Repeated);
            }
            self.town.currency = parse_currency(value).ok_or(LineError::BadCurrency)?;
            Ok(())
        } else if key.eq_ignore_ascii_case(b"code page") {
            self.code_page = Some(match value {
                b"437" => cp437::decode,
                b"850" | b"858" => cp858::decode,
                _ => return Err(LineError::BadCodePage),
            });
            Ok(())
        } else {
            if has_comment && !line.trim_ascii_end().ends_with(b"\"") {
                self.cut_line.get_or_insert(self.line_number);
            }
            self.rename(key, value)
        }
    }

    /// Renames every square that has a standard name. Only the squares of a deck share one.
    fn rename(&mut self, standard_name: &[u8], new_names: &[u8]) -> Result<(), LineError> {
        let squares = squares_named(standard_name);
        if self.town.renames(squares.first().ok_or(LineError::UnknownSquare)?) {
            return Err(LineError::Repeated);
        }
        let names = parse_names(new_names)?;
        for square in squares.iter() {
            self.town.rename(square, names);
        }
        Ok(())
    }
}

/// Returns the squares that have this name in English, which a file uses whatever the players' language is.
#[inline(never)] // Holds the names.
fn squares_named(name: &[u8]) -> Squares {
    let names: String<640> = text::format(english!(
        "GO|Mediterranean Avenue|Community Chest|Baltic Avenue|Income Tax|Reading Railroad|Oriental Avenue|Chance|\
         Vermont Avenue|Connecticut Avenue|Jail|St. Charles Place|Electric Company|States Avenue|Virginia Avenue|\
         Pennsylvania Railroad|St. James Place|Community Chest|Tennessee Avenue|New York Avenue|Free Parking|\
         Kentucky Avenue|Chance|Indiana Avenue|Illinois Avenue|B&O Railroad|Atlantic Avenue|Ventnor Avenue|\
         Water Works|Marvin Gardens|Go to Jail|Pacific Avenue|North Carolina Avenue|Community Chest|\
         Pennsylvania Avenue|Short Line|Chance|Park Place|Luxury Tax|Boardwalk"
    ));
    let named = Square::all().zip(forms(names.as_bytes()));
    named.filter(|(_, english)| english.eq_ignore_ascii_case(name)).map(|(square, _)| square).collect()
}

/// Whether a line ends inside a name that starts with a quote.
fn is_in_quotes(line: &[u8]) -> bool {
    let name = line.rsplit(|code| b"=|".contains(code)).next().unwrap_or_default();
    matches!(name.trim_ascii_start(), [b'"', rest @ ..] if !rest.contains(&b'"'))
}

/// Removes the spaces around a text, and any one pair of quotes around all of it.
fn unquote(text: &[u8]) -> &[u8] {
    match text.trim_ascii() {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'"') => inside.trim_ascii(),
        trimmed => trimmed,
    }
}

fn parse_currency(value: &[u8]) -> Option<u8> {
    if let &[code] = value {
        // These could be read as a part of the amount.
        let is_ambiguous = code.is_ascii_digit() || b"+-.,".contains(&code);
        return (!is_ambiguous).then_some(code);
    }
    let singular = value.strip_suffix(b"s").unwrap_or(value);
    let words: [(&[u8], u8); 4] = [(b"dollar", b'$'), (b"pound", POUND), (b"euro", EURO), (b"yen", YEN)];
    words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(singular)).map(|(_, code)| code)
}

/// Parses a name and any shorter forms of it, as in `Old Kent Road | Old Kent | Kent`.
fn parse_names(value: &[u8]) -> Result<SquareNames, LineError> {
    for form in forms(value) {
        if form.is_empty() {
            return Err(LineError::NoName);
        }
        if form.len() > MAX_NAME_LENGTH {
            return Err(LineError::NameTooLong);
        }
    }
    Ok(SquareNames { full: best_fit(value), short: best_fit(value), tiny: best_fit(value) })
}

fn forms(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|&code| code == b'|').map(unquote)
}

/// Returns the first form of a name that fits, or else the start of the last.
fn best_fit<const N: usize>(value: &[u8]) -> Label<N> {
    Label::cut_from(first_form_within(value, N))
}

fn first_form_within(value: &[u8], length: usize) -> &[u8] {
    forms(value).find(|form| form.len() <= length).or_else(|| forms(value).last()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::dos::far::catalog::{Translations, use_translations};

    struct Spanish;

    impl Translations for Spanish {
        fn get(&self, key: &str) -> Option<&str> {
            (key == "Jail").then_some("Cárcel")
        }
    }

    #[test]
    fn each_square_is_found_by_its_english_name_in_any_language() {
        let english: std::vec::Vec<_> = Square::all().map(|square| (square, square.to_string())).collect();
        use_translations(Some(Rc::new(Spanish)));
        assert_eq!(Square::JAIL.to_string(), "Cárcel");
        for (square, name) in english {
            assert!(squares_named(name.as_bytes()).contains(square), "{name}");
        }
    }
}
