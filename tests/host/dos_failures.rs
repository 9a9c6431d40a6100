//! What DOS's error codes are taken to mean.

use game_night::dos::failure::{WriteCheck, critical, of_critical_error, of_error_code};
use game_night::machine::FileError;

#[test]
fn each_error_code_has_its_true_cause() {
    let cases = [
        (2, 2, FileError::NotFound),
        (15, 15, FileError::NotFound),
        (4, 4, FileError::TooManyOpenFiles),
        (5, 5, FileError::Denied),
        (5, 0, FileError::Denied),
        (5, 19, FileError::WriteProtected),
        (5, 21, FileError::NoDisk),
        (5, 26, FileError::NotFormatted),
        (5, 30, FileError::BadDisk),
        (5, 32, FileError::InUse),
        (33, 33, FileError::InUse),
        (5, 34, FileError::DiskChanged),
        (5, 39, FileError::DiskFull),
        (5, 82, FileError::DirectoryFull),
        (6, 6, FileError::Other),
        (5, 55, FileError::Other),
    ];
    for (code, extended_code, cause) in cases {
        assert_eq!(of_error_code(code, extended_code, || false), cause, "{code}, {extended_code}");
    }
}

#[test]
fn too_many_files_with_a_handle_to_spare_is_a_full_directory() {
    assert_eq!(of_error_code(4, 4, || true), FileError::DirectoryFull);
}

#[test]
fn only_a_vague_critical_error_asks_the_bios() {
    let cases = [
        (Some(0x80), FileError::NoDisk),
        (Some(0x20), FileError::NoDisk),
        (Some(0x02), FileError::NotFormatted),
        (Some(0x10), FileError::BadDisk),
        (None, FileError::BadDisk),
    ];
    for (status, cause) in cases {
        assert_eq!(of_critical_error(critical::GENERAL_FAILURE, || status), cause, "{status:?}");
    }
    assert_eq!(of_critical_error(critical::BAD_DATA, || unreachable!()), FileError::BadDisk);
    assert_eq!(of_critical_error(critical::WRITE_PROTECTED, || unreachable!()), FileError::WriteProtected);
}

#[test]
fn the_disk_is_checked_until_it_can_be_written_and_again_after_a_failed_close() {
    let check = WriteCheck::new();
    let protected = || Err(FileError::WriteProtected);
    assert_eq!(check.run(protected), protected());
    assert_eq!(check.run(protected), protected());
    assert_eq!(check.run(|| Ok(())), Ok(()));
    assert_eq!(check.run(|| unreachable!()), Ok(()));
    check.close_failed();
    assert_eq!(check.run(protected), protected());
}

#[test]
fn a_disk_with_no_room_for_a_new_file_can_still_be_updated() {
    assert_eq!(WriteCheck::new().run(|| Err(FileError::DirectoryFull)), Ok(()));
}
