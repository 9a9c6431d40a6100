//! Asking where a file that is not Unicode came from.

use core::fmt::{self, Display};

use crate::machine::shown_name;
use crate::text::{self, ByteDecoder, CodePage, cp858};
use crate::ui::{Button, Ui, UiResult, Work, dialog};

#[derive(Clone, Copy)]
pub(crate) enum Answer {
    Chosen(CodePage),
    Neither,
    Back,
}

/// Shows a word of the file as DOS would read it by `dos`, and as Windows would, and asks which is right.
pub(crate) fn ask(
    ui: &mut Ui<impl Work>,
    title: impl Display,
    file: &str,
    word: &[u8],
    dos: ByteDecoder,
) -> UiResult<Answer> {
    let read_as = |decode: ByteDecoder| {
        fmt::from_fn(move |f| {
            word.iter()
                .try_for_each(|&byte| cp858::display(&text::approximate(decode(byte)).unwrap_or([b'?'].into())).fmt(f))
        })
    };
    let name = shown_name(ui.machine().files(), file);
    let dos = read_as(dos);
    let windows = read_as(CodePage::Windows.decoder());
    let question = text!(
        "{name} does not say how its accents are stored. Which of these is spelled right?\n\n  \
         DOS:      {dos}\n  Windows:  {windows}"
    );
    let choices = [
        (Button::new(text!("(D)OS")), Answer::Chosen(CodePage::Dos)),
        (Button::new(text!("(W)indows")), Answer::Chosen(CodePage::Windows)),
        (Button::new(text!("(N)either")), Answer::Neither),
        (Button::BACK, Answer::Back),
    ];
    dialog::ask(ui, title, question, &choices)
}
