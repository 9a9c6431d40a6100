//! The DOS program's `/WORDS=FILE` switch.

use heapless::String;

use super::list;
use crate::machine::FileName;
use crate::storage::settings::arguments;

/// A command line, with any `/WORDS` switch taken out.
pub struct CommandLine<'a> {
    /// The path of the list.
    pub list: Option<&'a str>,
    /// The switches that every program takes.
    pub others: String<384>,
}

impl<'a> CommandLine<'a> {
    pub fn parse(command_line: &'a str) -> Self {
        let mut parsed = Self { list: None, others: String::new() };
        for argument in arguments(command_line) {
            if argument.is("WORDS") && argument.value.is_some_and(|path| !path.is_empty()) {
                parsed.list = argument.value;
            } else {
                // What does not fit is longer than any DOS command line.
                let _ = parsed.others.push_str(argument.text).and_then(|()| parsed.others.push(' '));
            }
        }
        parsed
    }
}

/// Returns the extension that says how to read the file at a path. Any unknown kind of file is read as plain text.
pub fn extension_for(path: &str) -> &'static str {
    list::EXTENSIONS.into_iter().find(|known| list::has_extension(path, known)).unwrap_or(list::TEXT_EXTENSION)
}

/// Returns the 8.3 name that the game knows the list at a DOS path by.
pub fn name_for(path: &str) -> FileName {
    let start = path.bytes().rposition(|byte| byte == b'\\' || byte == b':').map_or(0, |separator| separator + 1);
    let file = path.get(start..).unwrap_or(path);
    let stem = file.chars().take_while(|&character| character != '.').take(8);
    stem.chain(['.']).chain(extension_for(path).chars()).map(|character| character.to_ascii_uppercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_taken_out_and_the_other_switches_stay() {
        let parsed = CommandLine::parse(r" /seed=1/words=c:\class\week3.csv /MONO");
        assert_eq!((parsed.list, parsed.others.as_str()), (Some(r"c:\class\week3.csv"), "/seed=1 /MONO "));
        assert_eq!(CommandLine::parse("/WORDS=").others, "/WORDS= ");
        assert_eq!([r"c:\class\week3.csv", "a:pets", r"..\x.doc"].map(name_for), ["WEEK3.CSV", "PETS.TXT", "X.TXT"]);
    }
}
