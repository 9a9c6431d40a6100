//! Hashes, which swap bytes and rotate 32-bit and 64-bit words.

#![no_std]

use core::fmt::{Formatter, Result};

use sha2::{Digest, Sha256, Sha512_256};

pub fn report(f: &mut Formatter) -> Result {
    for length in [0, 3, 55, 56, 64, 1000] {
        let mut small = Sha256::new();
        let mut large = Sha512_256::new();
        for byte in (0..=u8::MAX).cycle().take(length) {
            small.update([byte]);
            large.update([byte]);
        }
        writeln!(f, "{length} {:x}", small.finalize())?;
        writeln!(f, "{length} {:x}", large.finalize())?;
    }
    Ok(())
}
