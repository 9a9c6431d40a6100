//! Opening and saving texts.

use core::error::Error;
use core::fmt::{self, Display};

use super::generator::{Generator, MAX_TEXT_LENGTH, MAX_TEXT_SIZE};
use crate::dos::far::Text;
use crate::fat::ShortName;
use crate::games::elite::help_topics::Topic;
use crate::games::elite::replacement::{self, Recovery};
use crate::games::shared::code_page::{self, Answer};
use crate::games::shared::file_list::FileList;
use crate::machine::{Access, File, FileError, FileName, Files, shown_name};
use crate::storage::atomic_file::replace;
use crate::text::{self, CodePage, Encoding, Format, RawWord, TextReader, cp858};
use crate::ui::{Button, Editor, Field, Ui, UiResult, dialog, picker, progress};

const EXTENSION: &str = "TXT";
/// What a text is called while it replaces another.
const REPLACEMENT_EXTENSION: &str = "$TX";
/// What a new file is called until it is complete.
const TEMPORARY_FILE: &str = "ELITE.$$$";
const NAME_FIELD_WIDTH: usize = "FILENAME.TXT".len();
/// With the extension, a name of this length fills a [`FileName`].
const LONG_NAME_FIELD_WIDTH: usize = 24;
const SAVE_TITLE: Text = text!("Save");
const SAVING: Text = text!("Saving...");

/// The box to save.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Text,
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SaveOutcome {
    Saved,
    Canceled,
}

/// Why a file cannot be opened. It displays as a reason that follows a colon.
#[derive(Debug)]
pub(super) enum OpenError {
    File(FileError),
    Binary,
    /// With no word, no code page would help.
    NotUnicode(Option<RawWord>),
    TooLong,
}

impl From<FileError> for OpenError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            // Translators: this and the next two are reasons that follow a colon.
            Self::Binary => write_text!(f, "it is a binary file, not text"),
            Self::NotUnicode(_) => write_text!(f, "it is not Unicode. Save it as UTF-8"),
            Self::TooLong => {
                write_text!(f, "it is longer than {MAX_TEXT_LENGTH} characters. F1 says how to translate any size")
            }
        }
    }
}

impl Error for OpenError {}

/// Returns whether the text may be replaced. If it has unsaved changes, this asks, and offers to save it.
pub(super) fn confirm_discard(ui: &mut Ui, generator: &mut Generator) -> UiResult<bool> {
    #[derive(Clone, Copy)]
    enum Choice {
        Discard,
        Keep,
        SaveFirst,
    }

    if !generator.has_unsaved_text() {
        return Ok(true);
    }
    let choices = [
        (Button::new(text!("(Y)es")), Choice::Discard),
        (Button::new(text!("(N)o")).preselected(), Choice::Keep),
        (Button::new(text!("(S)ave it first")), Choice::SaveFirst),
        (Button::BACK, Choice::Keep),
    ];
    Ok(match dialog::ask(ui, text!("Your text"), text!("Your text has not been saved. Throw it away?"), &choices)? {
        Choice::Discard => true,
        Choice::Keep => false,
        Choice::SaveFirst => save_as(ui, generator, Source::Text)? == SaveOutcome::Saved,
    })
}

/// Finishes any save that was cut short after it had deleted the old file, and tells the player.
pub(super) fn recover_all(ui: &mut Ui) -> UiResult {
    let mut temporaries = FileList::new();
    // If the disk cannot be read, whatever uses it next says so.
    let _ = temporaries.read(ui.files(), REPLACEMENT_EXTENSION);
    for temporary in temporaries.iter() {
        let temporary = ui.files().long_name(&temporary).and_then(|long| long.try_into().ok()).unwrap_or(temporary);
        let Some((stem, _)) = temporary.rsplit_once('.') else { continue };
        let name: FileName = text::format(english!("{stem}.{EXTENSION}"));
        let title = text!("Your text");
        match replacement::recover(ui.files(), &name) {
            Ok(Recovery::Unchanged) => {}
            Ok(Recovery::Restored) => {
                dialog::notice(ui, title, text!("Saving {name} was cut short, but the file is whole again now."))?;
            }
            Err(error) => {
                dialog::notice(
                    ui,
                    title,
                    text!("{name} is safe in {temporary}, but cannot have its name back: {error}."),
                )?;
            }
        }
    }
    Ok(())
}

/// Lets the player pick a file to replace the text.
pub(super) fn open(ui: &mut Ui, generator: &mut Generator) -> UiResult {
    ui.set_help(Topic::Files);
    progress::busy(ui, text!("Loading..."));
    // The disk may have been changed since the program started.
    recover_all(ui)?;
    if let Some(name) = pick_file(ui)? {
        load(ui, generator, &name)?;
    }
    Ok(())
}

fn pick_file(ui: &mut Ui) -> UiResult<Option<FileName>> {
    let mut names = FileList::new();
    let count = match names.read(ui.files(), EXTENSION) {
        Ok(count) => count,
        Err(error) => {
            ui.warn(text!("The files cannot be listed: {error}."));
            return Ok(None);
        }
    };
    if count == 0 {
        ui.warn(text!("There is no .TXT file here."));
        return Ok(None);
    }
    if count > names.len() {
        ui.warn(text!("These are the first {} of {count} files.", names.len()));
    }
    let index = picker::pick(ui, text!("Open"), names.len(), &|files, index| shown_name(files, &names.name(index)))?;
    Ok(index.map(|index| names.name(index)))
}

/// The file is checked before the text is replaced, so that one which cannot be opened costs nothing.
fn load(ui: &mut Ui, generator: &mut Generator, name: &str) -> UiResult {
    let mut encoding = Encoding::Utf8;
    let mut result = read(ui.files(), name, encoding, &mut |_| {});
    if let Err(OpenError::NotUnicode(Some(word))) = &result {
        // Elite writes in DOS's own code page, so that is what DOS means here.
        match code_page::ask(ui, text!("Open"), name, word, cp858::decode_dos)? {
            Answer::Chosen(CodePage::Dos) => encoding = Format::DOS.encoding,
            Answer::Chosen(CodePage::Windows) => encoding = Encoding::CodePage(CodePage::Windows.decoder()),
            Answer::Neither => {}
            Answer::Back => return Ok(()),
        }
        result = read(ui.files(), name, encoding, &mut |_| {});
    }
    if result.is_ok() {
        if !confirm_discard(ui, generator)? {
            return Ok(());
        }
        generator.clear();
        result = read(ui.files(), name, encoding, &mut |byte| generator.text.append(byte));
    }
    let name = shown_name(ui.files(), name);
    match result {
        Ok(format) => {
            generator.format = format;
            if generator.text.is_shown_exactly() {
                ui.announce(text!("Opened {name}."));
            } else {
                ui.announce(text!("Opened {name}. What the screen cannot show is kept."));
            }
        }
        Err(error) => ui.warn(text!("{name} was not opened: {error}.")),
    }
    Ok(())
}

/// Calls `on_byte` with a file's text in UTF-8, and returns how the file stores it.
/// The encoding is for a file that does not show its own.
#[inline(never)] // Holds the reader.
pub(super) fn read(
    files: &mut dyn Files,
    name: &str,
    encoding: Encoding,
    on_byte: &mut dyn FnMut(u8),
) -> Result<Format, OpenError> {
    let mut read = |file: &mut File| {
        let mut reader = TextReader::new(encoding);
        let mut length = 0;
        let mut size = 0;
        while let Some(decoded) = reader.read(file)? {
            let character = decoded.map_err(|_| OpenError::NotUnicode(reader.bad_word()))?;
            length += 1;
            size += character.len_utf8();
            if !Editor::takes(character) {
                return Err(OpenError::Binary);
            }
            if length > MAX_TEXT_LENGTH || size > MAX_TEXT_SIZE {
                return Err(OpenError::TooLong);
            }
            for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                on_byte(byte);
            }
        }
        Ok(reader.format())
    };
    File::with(files, name, Access::Read, |file| Ok(read(file)))?
}

/// Saves the text or the result. If there is a result, it asks which.
pub(super) fn save(ui: &mut Ui, generator: &mut Generator) -> UiResult {
    ui.set_help(Topic::Files);
    let source = if generator.result.bytes().is_empty() {
        Some(Source::Text)
    } else {
        let choices = [
            (Button::new(text!("(T)ext")).preselected(), Some(Source::Text)),
            (Button::new(text!("(R)esult")), Some(Source::Result)),
            (Button::BACK, None),
        ];
        dialog::ask(ui, SAVE_TITLE, text!("Save your text, or the result?"), &choices)?
    };
    if let Some(source) = source {
        save_as(ui, generator, source)?;
    }
    Ok(())
}

/// Asks for a name, and writes one of the boxes to that file.
fn save_as(ui: &mut Ui, generator: &mut Generator, source: Source) -> UiResult<SaveOutcome> {
    let (question, contents) = match source {
        Source::Text => (text!("Save your text under what name? .TXT is added for you."), generator.text.text()),
        Source::Result => (text!("Save the result under what name? .TXT is added for you."), generator.result.text()),
    };
    let fits_encoding = generator.format.can_store(contents);
    let format = generator.format.for_text(contents);
    let has_long_names = ui.files().has_long_names();
    let mut field = Field::new(if has_long_names { LONG_NAME_FIELD_WIDTH } else { NAME_FIELD_WIDTH });
    let parse = |typed: &str| parse_file_name(typed, has_long_names);
    while let Some(name) = dialog::read(ui, SAVE_TITLE, question, &mut field, parse)? {
        progress::busy(ui, SAVING);
        let exists = replacement::recover(ui.files(), &name).is_ok() && ui.files().exists(&name) == Ok(true);
        if exists && !dialog::confirm(ui, SAVE_TITLE, text!("There is a {name} already. Replace it?"))? {
            continue;
        }
        progress::busy(ui, SAVING);
        if let Err(error) = write(ui.files(), &name, format, contents).and_then(|()| ui.files().sync()) {
            ui.warn(text!("Not saved: {error}. Enter tries again."));
            continue;
        }
        let report = match source {
            _ if !fits_encoding => text!("Saved in {name} as UTF-8, to keep every letter."),
            Source::Text => text!("Saved your text in {name}."),
            Source::Result => text!("Saved the result in {name}."),
        };
        ui.announce(report);
        if source == Source::Text {
            generator.text.is_changed = false;
        }
        return Ok(SaveOutcome::Saved);
    }
    Ok(SaveOutcome::Canceled)
}

#[inline(never)] // The temporary name is large.
fn write(files: &mut dyn Files, name: &str, format: Format, contents: &str) -> Result<(), FileError> {
    // The disk may have been changed at the last question.
    replacement::recover(files, name)?;
    let temporary = if files.exists(name)? { replacement::temporary_name(name) } else { None };
    let temporary = temporary.as_deref().unwrap_or(TEMPORARY_FILE);
    replace(files, name, temporary, |file| text::write(file, format, &contents))
}

/// Accepts only a `.TXT` name, so that a mistake cannot replace a program or a saved game.
/// An error is what to tell the player.
fn parse_file_name(typed: &str, has_long_names: bool) -> Result<FileName, Text> {
    let (stem, extension) = typed.split_once('.').unwrap_or((typed, EXTENSION));
    if !extension.eq_ignore_ascii_case(EXTENSION) {
        return Err(text!("The name must end in .TXT, or have no dot."));
    }
    if !stem.is_ascii() || ShortName::parse(stem.as_bytes()).is_none() {
        return if has_long_names { long_file_name(stem) } else { Err(text!("A name is 1 to 8 letters and digits.")) };
    }
    if is_device_name(stem) {
        return Err(text!("That name is kept for a device."));
    }
    let mut name: FileName = text::format(english!("{stem}.{EXTENSION}"));
    name.make_ascii_uppercase();
    Ok(name)
}

/// Makes a name that DOS could not use. It keeps the case in which it was typed.
fn long_file_name(stem: &str) -> Result<FileName, Text> {
    let is_allowed = |character: char| text::fold(character).is_some() || matches!(character, '0'..='9' | ' ' | '_');
    if stem.is_empty() || !stem.chars().all(is_allowed) {
        return Err(text!("A name has only letters, digits, spaces, - and _."));
    }
    let mut name = FileName::new();
    name.push_str(stem).and_then(|()| name.push_str(".txt")).map_err(|_| text!("That name is too long."))?;
    Ok(name)
}

fn is_device_name(stem: &str) -> bool {
    const DEVICES: [&str; 5] = ["CON", "PRN", "AUX", "NUL", "CLOCK$"];
    const NUMBERED_PORTS: [&str; 2] = ["COM", "LPT"];
    match stem.strip_suffix(|digit| matches!(digit, '1'..='9')) {
        Some(prefix) => NUMBERED_PORTS.iter().any(|port| prefix.eq_ignore_ascii_case(port)),
        None => DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device)),
    }
}
