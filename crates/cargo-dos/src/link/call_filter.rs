//! Makes code compress better, by turning the distance of each near call into its target.
//!
//! All calls of one function then have the same bytes. The stub's `stub_restore_calls` undoes this.

use super::code::CALL_NEAR;

/// The stub restores one segment at a time.
const BLOCK_SIZE: usize = 0x1_0000;

/// Adds its own offset to the word after each byte that may be a near call.
///
/// The stub cannot tell a call from the same byte in another instruction, so this does not try to either.
pub(super) fn apply(code: &mut [u8]) {
    for block in code.chunks_mut(BLOCK_SIZE) {
        let mut offset = 0;
        while let [opcode, low, high, ..] = &mut block[offset..] {
            offset += 1;
            if *opcode == CALL_NEAR {
                [*low, *high] = u16::from_le_bytes([*low, *high]).wrapping_add(offset as u16).to_le_bytes();
                offset += size_of::<u16>();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_of_one_function_become_equal() {
        let mut code = [CALL_NEAR, 0xE8, 0, 0x90, CALL_NEAR, 0xE4, 0];
        apply(&mut code);
        assert_eq!(code, [CALL_NEAR, 0xE9, 0, 0x90, CALL_NEAR, 0xE9, 0]);
    }

    #[test]
    fn a_call_that_straddles_two_blocks_is_left_alone() {
        let mut code = vec![0; BLOCK_SIZE + 8];
        code[BLOCK_SIZE - 2] = CALL_NEAR;
        let original = code.clone();
        apply(&mut code);
        assert!(code == original);
    }
}
