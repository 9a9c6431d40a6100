//! A menu that gives up its memory while each program that it starts is running.

use core::fmt::Display;

use heapless::String;

use super::{ExitCode, Pc};
use crate::dos::files::Directory;
use crate::dos::parent::{self, Command};
use crate::machine::{FileError, Machine};
use crate::storage::settings::Usage;
use crate::text;

/// A program for the menu to run.
pub struct Child {
    file: &'static str,
    /// What to show while it loads.
    notice: String<48>,
    arguments: String<126>,
}

impl Child {
    /// Names a program that is beside the menu. It gets the menu's own switches, and then `more_switches`.
    pub fn new(pc: &Pc, file: &'static str, notice: String<48>, more_switches: &dyn Display) -> Self {
        Self { file, notice, arguments: text::format(text!("{}{more_switches}", pc.info().switches)) }
    }
}

/// Like [`run`](super::run), for a menu whose own file is `menu_file`.
///
/// If `choose` returns a child, this frees the menu's memory and runs it. The menu then starts again from `main`,
/// and `choose` gets the state as it left it, and whether the child could be run.
pub fn run_menu<State: Copy + Default + 'static>(
    usage: &Usage,
    menu_file: &str,
    choose: impl FnOnce(&mut Pc, &mut State, Option<Result<(), FileError>>) -> Option<Child>,
) -> ExitCode {
    let (state, last_result) = parent::resume::<State>().unzip();
    let mut state = state.unwrap_or_default();
    let mut child = None;
    let exit_code = super::run(usage, |pc, _| {
        if last_result.is_some() {
            // Hide DOS's screen while the menu reads the disk.
            pc.show();
        }
        child = choose(pc, &mut state, last_result);
    });
    let Some(child) = child else { return exit_code };

    // A path that is too long is left empty, and DOS then fails to find it.
    let directory = Directory::of_program();
    let command = Command {
        child_path: &directory.path(child.file).unwrap_or_default(),
        arguments: &child.arguments,
        parent_path: &directory.path(menu_file).unwrap_or_default(),
        notice: &child.notice,
    };
    parent::run_child(&command, state)
}
