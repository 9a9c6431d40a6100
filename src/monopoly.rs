use crate::{machine::Machine, settings::Usage, ui::*};
pub const USAGE: Usage = Usage { command: "MONOPOLY", purpose: "Plays Turbo Monopoly." };
pub fn run(machine: &mut dyn Machine, _seed: Option<u64>) {
    let ui = &mut Ui::new(machine, "MONOPOLY.HLP");
    ui.notice("Turbo Monopoly", "The board is not on this disk yet.");
}
