//! Lets a program have more than 64 KB of code, by making every call far.
//!
//! LLVM's `calll` pushes four bytes, as a far call does, and is one byte longer.
//! So each call and return can be rewritten in place, and no stack frame changes.
//! A function jumps only within itself, so it runs at whatever address it is
//! given: code at offset `p` of the image is called as `(p >> 4):(p & 15)`.

use anyhow::{Result, bail, ensure};
use game_night::executable::{Header, PAGE, PARAGRAPH, SIGNATURE};
use iced_x86::{Code, FlowControl};
use zerocopy::IntoBytes;

use super::elf::{Elf, Function};

const CALL_FAR: u8 = 0x9A;
const RETURN_FAR: u8 = 0xCB;
const RETURN_FAR_AND_POP: u8 = 0xCA;
const NOP: u8 = 0x90;

/// The program as it lies in memory: the data segment, then the code.
struct Image {
    bytes: Vec<u8>,
    /// How much lower code lies in the image than where it was linked.
    code_shift: u32,
    code_start: u32,
    /// The places of the segments that the loader must adjust.
    relocations: Vec<usize>,
}

impl Image {
    fn place_of(&self, address: u32) -> usize {
        (if address >= self.code_start { address - self.code_shift } else { address }) as usize
    }

    fn patch(&mut self, address: u32, bytes: &[u8]) {
        let place = self.place_of(address);
        self.bytes[place..place + bytes.len()].copy_from_slice(bytes);
    }

    fn patch_far_address(&mut self, address: u32, function: u32) {
        self.patch(address, far_address(self.place_of(function)).as_bytes());
        self.relocations.push(self.place_of(address) + 2);
    }

    fn make_far(&mut self, function: &Function, is_function: impl Fn(u32) -> bool) -> Result<()> {
        let name = &function.name;
        ensure!(function.end - function.start < 0x8000, "{name} is too long for its own jumps");
        for instruction in &function.instructions {
            let (address, target) = (instruction.ip32(), Function::target_of(instruction));
            match (instruction.code(), instruction.flow_control()) {
                (Code::Call_rel32_32, _) if is_function(target) => {
                    self.patch(address, &[CALL_FAR, 0, 0, 0, 0, NOP]);
                    self.patch_far_address(address + 1, target);
                }
                (Code::Retnd, _) => self.patch(address, &[RETURN_FAR, NOP]),
                (Code::Retnd_imm16, _) => {
                    let [low, high] = instruction.immediate16().to_le_bytes();
                    self.patch(address, &[RETURN_FAR_AND_POP, low, high, NOP]);
                }
                (Code::Iretw, _) | (_, FlowControl::Next | FlowControl::Interrupt | FlowControl::Exception) => {}
                (_, FlowControl::UnconditionalBranch | FlowControl::ConditionalBranch)
                    if (function.start..=function.end).contains(&target) => {}
                (code, _) => bail!("{name} has a {code:?} at {address:#x} that cannot be made far"),
            }
        }
        Ok(())
    }
}

/// The offset, then the segment.
fn far_address(place: usize) -> [zerocopy::little_endian::U16; 2] {
    [((place % PARAGRAPH) as u16).into(), ((place / PARAGRAPH) as u16).into()]
}

pub(super) fn executable(elf: &Elf) -> Result<Vec<u8>> {
    let mut bytes = vec![0; elf.data.address as usize];
    bytes.extend(&elf.data.bytes);
    bytes.resize((elf.symbol("memory_end")? as usize).next_multiple_of(PARAGRAPH), 0);
    let code_shift = elf.code.address - bytes.len() as u32;
    bytes.extend(&elf.code.bytes);

    let mut image = Image { bytes, code_shift, code_start: elf.code.address, relocations: Vec::new() };
    for function in &elf.functions {
        image.make_far(function, |target| elf.function_at(target).is_some())?;
    }
    for pointer in &elf.function_pointers {
        image.patch_far_address(pointer.place, pointer.target);
    }
    image.relocations.sort_unstable();

    let header_size = (size_of::<Header>() + 4 * image.relocations.len()).next_multiple_of(PARAGRAPH);
    let file_size = header_size + image.bytes.len();
    let [entry_offset, entry_segment] = far_address(image.place_of(elf.symbol("start")?));
    let header = Header {
        signature: SIGNATURE,
        bytes_in_last_page: u16::try_from(file_size % PAGE)?.into(),
        pages: u16::try_from(file_size.div_ceil(PAGE))?.into(),
        relocation_count: u16::try_from(image.relocations.len())?.into(),
        header_paragraphs: u16::try_from(header_size / PARAGRAPH)?.into(),
        // It asks for no spare memory, so that it can start another program.
        // Zero would mean "load me at the top".
        most_extra_paragraphs: 1.into(),
        stack_pointer: u16::try_from(elf.symbol("stack_top")?)?.into(),
        entry_offset,
        entry_segment,
        relocations_at: u16::try_from(size_of::<Header>())?.into(),
        ..Header::default()
    };
    let mut file = header.as_bytes().to_vec();
    for &place in &image.relocations {
        file.extend(far_address(place).as_bytes());
    }
    file.resize(header_size, 0);
    file.extend(image.bytes);
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rewrites a function that is linked at 10000h, and lies at 120h in the image.
    fn rewrite(code: &[u8]) -> Result<(Vec<u8>, Vec<usize>)> {
        let bytes = [&[0; 0x120], code].concat();
        let mut image = Image { bytes, code_shift: 0x1_0000 - 0x120, code_start: 0x1_0000, relocations: Vec::new() };
        image.make_far(&Function::decode("f", 0x1_0000, code), |target| target == 0x1_0013)?;
        Ok((image.bytes.split_off(0x120), image.relocations))
    }

    #[test]
    fn calls_and_returns_become_far_in_place() {
        let (code, relocations) = rewrite(&[0x66, 0xE8, 0x0D, 0, 0, 0, 0x66, 0xC2, 4, 0, 0x66, 0xC3]).unwrap();
        assert_eq!(code, [0x9A, 0x03, 0, 0x13, 0, 0x90, 0xCA, 4, 0, 0x90, 0xCB, 0x90]);
        assert_eq!(relocations, [0x123]);
    }

    #[test]
    fn what_cannot_be_made_far_fails_the_build() {
        assert!(rewrite(&[0xEB, 0xFE]).is_ok(), "a jump within the function");
        assert!(rewrite(&[0xEB, 0x11]).is_err(), "a jump to another function");
        assert!(rewrite(&[0x66, 0xFF, 0xD0]).is_err(), "an indirect call");
        assert!(rewrite(&[0xC3]).is_err(), "a 16-bit return");
        assert!(rewrite(&[0x66, 0xE8, 0, 0, 0, 0]).is_err(), "a call into the middle of a function");
    }
}
