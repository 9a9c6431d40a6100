//! Text that comes all at once, on a machine that can paste.

pub trait Clipboard {
    /// Returns what came with the last [`Key::Paste`](super::Key::Paste).
    fn pasted(&self) -> Pasted<'_>;
}

#[derive(Clone, Copy, Default)]
pub struct Pasted<'a> {
    pub text: &'a str,
    /// It takes the place of all that has been typed. This is how a phone's keyboard types.
    pub replaces_all: bool,
}

impl<S: AsRef<str>> Clipboard for S {
    fn pasted(&self) -> Pasted<'_> {
        Pasted { text: self.as_ref(), replaces_all: false }
    }
}
