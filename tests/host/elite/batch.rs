//! From file to file.

use game_night::games::elite::batch;
use game_night::machine::FileError;
use xtask::harness::scripted::Disk;

fn run(disk: &Disk, command_line: &str) -> Result<String, String> {
    assert!(batch::is_requested(command_line));
    batch::run(command_line, &mut disk.clone()).map(|job| job.to_string()).map_err(|failure| failure.to_string())
}

#[test]
fn a_large_file_goes_there_and_back_under_one_name_with_its_line_ends() {
    let disk = Disk::default();
    let text = b"see\r\nthe caf\x82\nat 5\rsharp\x1A".repeat(9000);
    disk.put("A.TXT", text.clone()).put("ELITE000.$$$", "someone else's");
    let before = disk.contents();
    assert_eq!(run(&disk, " /l=2 a.txt A.TXT"), Ok("Translated a.txt at level 2 into A.TXT.".into()));
    assert!(disk.get("A.TXT").unwrap().starts_with(b"s33\r\n7h3 c@f\x82\n@7 5\r5h@rp\x1A"));
    run(&disk, "A.TXT A.TXT /D").unwrap();
    assert!(disk.contents() == before);
}

#[test]
fn other_peoples_leet_is_decoded_with_no_other_file_on_the_disk() {
    let disk = Disk::default();
    disk.put("IN.TXT", "1 4m 1337\r\n");
    assert_eq!(run(&disk, "/a /d IN.TXT OUT.TXT"), Ok("Decoded all of IN.TXT, digits too, into OUT.TXT.".into()));
    assert_eq!(disk.get("OUT.TXT").unwrap(), b"i am leet\r\n");
}

#[test]
fn a_failure_names_its_cause_and_damages_nothing() {
    let disk = Disk::default();
    let before = disk.put("IN.TXT", "in").put("OUT.TXT", "out").contents();
    for (command_line, fault, cause) in [
        ("/L=5 IN.TXT OUT.TXT", None, "/L=5: the level is 1, 2, 3 or 4."),
        ("/L IN.TXT OUT.TXT", None, "the level is"),
        ("/L=1 /D IN.TXT OUT.TXT", None, "Give either"),
        ("/L=1 /A IN.TXT OUT.TXT", None, "/A goes with /D"),
        ("/A", None, "/A goes with /D"),
        ("/D IN.TXT", None, "two file names"),
        ("/D /X IN.TXT OUT.TXT", None, "Unknown switch: /X"),
        ("/D IN.TXT *.TXT", None, "name one file"),
        ("/D NO.TXT OUT.TXT", None, "NO.TXT was not read: there is no such file."),
        ("/D IN.TXT OUT.TXT", Some(FileError::DiskFull), "OUT.TXT was not written: the disk is full."),
        ("/D IN.TXT IN.TXT", Some(FileError::DiskFull), "the disk is full"),
        ("/D IN.TXT IN.TXT", Some(FileError::WriteProtected), "write-protected"),
    ] {
        disk.set_fault(fault);
        assert!(run(&disk, command_line).is_err_and(|said| said.contains(cause)), "{command_line}");
        assert_eq!(disk.contents(), before);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_and_kept() {
    let late_zero = [&b"some text ".repeat(999)[..], b"\0"].concat();
    for contents in
        [&b"PK\x03\x04word/document.xml"[..], br"{\rtf1\ansi hello}", b"%PDF-1.4\n", b"\xFF\xFEa\0b", &late_zero]
    {
        let disk = Disk::default();
        let before = disk.put("ESSAY.DOC", contents).contents();
        assert!(run(&disk, "/L=2 ESSAY.DOC ESSAY.DOC").unwrap_err().contains("it is not plain text"));
        assert_eq!(disk.contents(), before);
    }
}
