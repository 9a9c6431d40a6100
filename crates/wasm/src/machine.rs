//! The [`Machine`] of a page.

use game_night::machine::{
    DateTime, Files, Frame, Info, Key, Limit, Machine, Pasted, Prompt, Shutdown, Sound, TICKS_PER_MINUTE, Ticks,
};
use game_night::platform::view::{self, Replies};

use crate::files::PageFiles;
use crate::page;

const MILLISECONDS_PER_TICK: f64 = 60_000.0 / TICKS_PER_MINUTE as f64;

pub(crate) struct Browser {
    frame: Frame,
    files: PageFiles,
    replies: Replies,
}

impl Browser {
    pub(crate) fn new() -> Self {
        Self { frame: Frame::BLACK, files: PageFiles::default(), replies: Replies::default() }
    }
}

impl Machine for Browser {
    fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// A page can draw only while the program waits.
    fn show(&mut self) {}

    fn info(&self) -> Info<'_> {
        Info { is_pc: false, has_color: true, is_short: false, switches: "", language: page::language() }
    }

    fn wait(&mut self, limit: Limit, prompt: &Prompt) -> Result<Option<Key>, Shutdown> {
        // First, so that whatever the player sees has been stored. The page may be closed at any time.
        self.files.finish();
        page::send(&view::screen_message(&self.frame, limit, prompt));
        let last_tick = limit.ticks().map_or(f64::INFINITY, |ticks| f64::from(self.ticks()) + f64::from(ticks));
        while let Some(reply) = page::wait(last_tick * MILLISECONDS_PER_TICK - page::milliseconds()) {
            if let Some(key) = self.replies.key(&reply, prompt) {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn pasted(&self) -> Pasted<'_> {
        self.replies.pasted()
    }

    fn sound(&mut self, sound: Sound) {
        page::send(&view::sound_message(sound));
    }

    fn ticks(&mut self) -> Ticks {
        (page::milliseconds() / MILLISECONDS_PER_TICK) as Ticks
    }

    fn now(&mut self) -> DateTime {
        page::local_time()
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }
}
