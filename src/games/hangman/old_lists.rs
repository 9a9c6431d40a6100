//! The word lists that the first release shipped. The built-in categories replace them, unless they have been edited.

/// Each name, with the [`fingerprint`](super::list::fingerprint) of the file as it was shipped.
const SHIPPED: [(&str, u32); 15] = [
    ("ACTIONS.LST", 0xC79A_585B),
    ("ANIMALS.LST", 0xB058_A969),
    ("BODY.LST", 0xD23C_A78C),
    ("DESCRIBE.LST", 0x9109_C855),
    ("FOOD.LST", 0x9E33_EDB4),
    ("HOME.LST", 0x26D9_94FD),
    ("IDEAS.LST", 0xE837_D93B),
    ("JOBS.LST", 0x6482_2DC4),
    ("MUSIC.LST", 0x66F2_1763),
    ("NATURE.LST", 0x0C4F_7215),
    ("SCHOOL.LST", 0x4A59_A4E8),
    ("SCIENCE.LST", 0x0B96_3AFA),
    ("SPORTS.LST", 0x14E0_773F),
    ("STORIES.LST", 0xD912_7C83),
    ("TRAVEL.LST", 0xA1C3_E475),
];

/// Returns the fingerprint of the list that was shipped under this name, if one was.
pub(super) fn fingerprint(name: &str) -> Option<u32> {
    SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name)).map(|&(_, fingerprint)| fingerprint)
}

/// Whether a file is one of these lists, just as it was shipped.
pub fn is_unedited(name: &str, contents: &[u8]) -> bool {
    fingerprint(name) == Some(super::list::fingerprint(contents))
}
