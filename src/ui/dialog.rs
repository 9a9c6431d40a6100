//! Boxes that appear over a screen, and leave it as it was.

use core::fmt::Display;

use super::{Button, CENTER, Field, Ink, Rect, Surface, Ui, choice};

impl Ui<'_> {
    pub(crate) fn dialog<T: Copy>(&mut self, title: &str, text: impl Display, choices: &[(Button, T)]) -> T {
        self.overlay(|ui| {
            ui.open_dialog(title, &text);
            ui.ask("", choices)
        })
    }

    /// As [`read`](Self::read), in a box.
    pub(crate) fn read_in_dialog<T, E: Display>(
        &mut self,
        title: &str,
        text: impl Display,
        field: &mut Field,
        parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Option<T> {
        self.overlay(|ui| {
            ui.open_dialog(title, &text);
            ui.read("", field, parse)
        })
    }

    /// Asks in a box before something that cannot be taken back. Only Y means yes.
    pub(crate) fn is_sure(&mut self, title: &str, text: impl Display) -> bool {
        self.dialog(title, &text as &dyn Display, &choice::yes_or_no())
    }

    /// A dialog that only needs to be read.
    pub(crate) fn notice(&mut self, title: &str, text: impl Display) {
        self.dialog(title, &text as &dyn Display, &[(Button::new("(O)K").preselected(), ()), (Button::BACK, ())]);
    }

    fn open_dialog(&mut self, title: &str, text: &dyn Display) {
        const BORDERS_GAPS_AND_BUTTONS: usize = 6;
        let area = CENTER.inset(1, 0);
        let height =
            (self.pane(area.inset(2, 0), Surface::Dialog).rows_for(text) + BORDERS_GAPS_AND_BUTTONS).min(area.height);
        let area = Rect { y: area.y + (area.height - height) / 2, height, ..area };
        self.window(area, Surface::Dialog, title).paragraph(1, Ink::Plain, text);
    }
}
