//! A DOS program that makes valid and invalid file calls, and writes each result in RESULT.TXT.
//!
//! With `/SAVE` it updates SAVE.DAT many times instead, and prints what works after that.

#![no_std]
#![no_main]

use core::fmt::{Display, Write};

use game_night::machine::{Access, File, FileError, FileName, Files, Handle, list_sorted};
use game_night::platform::pc::{self, ExitCode};
use game_night::text;
use heapless::{String, Vec};

game_night::dos_program!(main, stack_size = 16 * 1024);

struct Report(String<2000>);

impl Report {
    fn record<T: Display>(&mut self, what: &str, result: Result<T, FileError>) {
        let outcome: &dyn Display = match &result {
            Ok(value) => value,
            Err(error) => error,
        };
        writeln!(self.0, "{what}: {outcome}").expect("the report fits");
    }

    fn record_done(&mut self, what: &str, result: Result<(), FileError>) {
        self.record(what, result.map(|()| "done"));
    }
}

fn read_at(files: &mut dyn Files, name: &str, offset: u32) -> Result<String<16>, FileError> {
    let mut buffer = [0; 8];
    let length = File::with(files, name, Access::Read, |file| file.seek(offset).and_then(|()| file.read(&mut buffer)))?;
    Ok(text::format(game_night::dos::cp437::display(&buffer[..length])))
}

fn save_repeatedly(files: &mut dyn Files) -> Result<String<2000>, FileError> {
    /// More than DOS has handles for.
    const UPDATES: usize = 30;
    let mut report = Report(String::new());
    let mut result = Ok(());
    for _ in 0..UPDATES {
        result = File::with(files, "SAVE.DAT", Access::Update, |file| file.write(b"s"));
    }
    report.record_done("last update", result);
    report.record("read", read_at(files, "SAVE.DAT", 0));
    report.record_done("create", File::with(files, "NEW.DAT", Access::Create, |_| Ok(())));
    Ok(report.0)
}

fn main() -> ExitCode {
    if pc::command_line().contains("/SAVE") {
        return pc::run_batch(save_repeatedly);
    }
    pc::run_batch(|files| {
        let report = &mut Report(String::new());
        let write = |files: &mut dyn Files, name, access, offset, bytes: &[u8]| {
            File::with(files, name, access, |file| file.seek(offset).and_then(|()| file.write(bytes)))
        };
        report.record("read what is missing", read_at(files, "NONE.TST", 0));
        report.record_done("update what is missing", write(files, "NONE.TST", Access::Update, 0, b"x"));
        report.record_done("create", write(files, "one.tst", Access::Create, 0, &[b'a'; 1500]));
        report.record_done("update across a sector", write(files, "ONE.TST", Access::Update, 510, b"1234"));
        report.record_done("update past the end", write(files, "ONE.TST", Access::Update, 1498, b"5678"));
        for offset in [508, 1496, 1502, 9000] {
            report.record("read", read_at(files, "ONE.TST", offset));
        }
        report.record_done("write to what is open for reading", write(files, "ONE.TST", Access::Read, 0, b"x"));
        report.record_done("create another", write(files, "TWO.TST", Access::Create, 0, b"second file"));
        report.record_done("create it again", write(files, "TWO.TST", Access::Create, 0, b"2"));
        report.record("read", read_at(files, "TWO.TST", 0));
        report.record_done("rename over a file", files.rename("ONE.TST", "TWO.TST"));
        report.record_done("rename what is missing", files.rename("NONE.TST", "SIX.TST"));
        report.record_done("rename", files.rename("ONE.TST", "THREE.TST"));
        report.record_done("create in a missing directory", write(files, "NO\\A.TST", Access::Create, 0, b"x"));
        report.record_done("close what is not open", files.close(Handle(17)));
        // No file that is shipped has either extension.
        for extension in ["TST", "XYZ"] {
            let names = &mut Vec::<FileName, 4>::new();
            let count = list_sorted(files, extension, names);
            report.record("list", count.map(|_| text::comma_list(names.iter())));
        }
        report.record_done("delete", files.delete("TWO.TST"));
        report.record_done("delete it again", files.delete("TWO.TST"));
        File::with(files, "RESULT.TXT", Access::Create, |file| text::write(file, text::Format::DOS, &report.0))
            .map(|()| "Wrote RESULT.TXT")
    })
}
