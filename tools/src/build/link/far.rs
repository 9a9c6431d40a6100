//! Lets a program have more than 64 KB of code, by making every call far.
//!
//! LLVM's `calll` pushes four bytes, as a far call does, so no stack frame changes.
//! A function jumps only within itself, so each can be written out afresh, in
//! fewer bytes, into one of several code segments. A call within a segment
//! pushes CS and is near, which is shorter and needs no relocation.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use game_night::dos::executable::{Header, PAGE, PARAGRAPH, SIGNATURE, SPARE_MEMORY};
use iced_x86::{Code, ConditionCode, FlowControl};
use zerocopy::IntoBytes;

use super::elf::{Elf, Function};
use super::shorten::shorten;

/// A near call across most of a segment wraps round it, which QEMU 7.2 forgets to do if the
/// unwrapped address is in the caller's page. So the last 4 KB of each segment are left out.
const MAX_SEGMENT_SIZE: isize = 0x1_0000 - 0x1000;

const CALL_FAR: u8 = 0x9A;
const PUSH_CS: u8 = 0x0E;
const CALL_NEAR: u8 = 0xE8;
const RETURN_FAR: u8 = 0xCB;
const RETURN_FAR_AND_POP: u8 = 0xCA;

/// One instruction, as it is to be written.
enum Piece {
    /// If it ends in a function's address, that function.
    Bytes(Vec<u8>, Option<u32>),
    NearCall(u32),
    /// To the piece with this index. One that is not `near` has a displacement of one byte.
    Jump {
        condition: ConditionCode,
        target: usize,
        near: bool,
    },
}

impl Piece {
    fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes, _) => bytes.len(),
            Self::NearCall(_) => 4,
            Self::Jump { near: false, .. } => 2,
            Self::Jump { condition, .. } => 3 + usize::from(*condition != ConditionCode::None),
        }
    }
}

/// The program as it lies in its file: the code, the far text, then the start of the data segment.
#[derive(Default)]
struct Image {
    bytes: Vec<u8>,
    code_size: usize,
    data_start: usize,
    /// Each function's segment and offset, by the address that it was linked at.
    addresses: HashMap<u32, (usize, usize)>,
    /// The places that are to hold a function's far address, with that function.
    pointers: BTreeMap<usize, u32>,
    near_calls: Vec<(usize, u32)>,
}

/// `pointers` gives the function whose address is held at a linked address.
fn pieces(function: &Function, code: &[u8], pointers: &HashMap<u32, u32>) -> Result<Vec<Piece>> {
    ensure!(code.len() < 0x8000, "it is too long for its own jumps");
    let piece = |instruction: &iced_x86::Instruction| {
        let (address, target) = (instruction.ip32(), Function::target_of(instruction));
        Ok(match (instruction.code(), instruction.flow_control()) {
            (Code::Call_rel32_32, _) => Piece::Bytes(vec![CALL_FAR, 0, 0, 0, 0], Some(target)),
            (Code::Retnd, _) => Piece::Bytes(vec![RETURN_FAR], None),
            (Code::Retnd_imm16, _) => {
                Piece::Bytes([&[RETURN_FAR_AND_POP], &instruction.immediate16().to_le_bytes()[..]].concat(), None)
            }
            (Code::Iretw, _) | (_, FlowControl::Next | FlowControl::Interrupt | FlowControl::Exception) => {
                let end = instruction.next_ip32();
                ensure!(
                    (address..end.saturating_sub(4)).all(|place| !pointers.contains_key(&place)),
                    "a function is used as data"
                );
                let bytes = shorten(instruction)
                    .unwrap_or_else(|| code[(address - function.start) as usize..][..instruction.len()].to_vec());
                Piece::Bytes(bytes, pointers.get(&end.wrapping_sub(4)).copied().filter(|_| instruction.len() > 4))
            }
            _ if (instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near())
                && (function.start..=function.end).contains(&target) =>
            {
                let target = function.instructions.partition_point(|other| other.ip32() < target);
                Piece::Jump { condition: instruction.condition_code(), target, near: false }
            }
            (code, _) => bail!("a {code:?} at {address:#x} cannot be made far"),
        })
    };
    function.instructions.iter().map(piece).collect()
}

/// Lengthens the jumps that need it, and gives where each piece starts, and where the last ends.
fn lay_out(pieces: &mut [Piece]) -> Vec<isize> {
    loop {
        let ends = pieces.iter().scan(0, |end, piece| {
            *end += piece.len() as isize;
            Some(*end)
        });
        let (starts, mut is_settled): (Vec<isize>, _) = ([0].into_iter().chain(ends).collect(), true);
        for (piece, end) in pieces.iter_mut().zip(&starts[1..]) {
            if let Piece::Jump { target, near: near @ false, .. } = piece
                && i8::try_from(starts[*target] - end).is_err()
            {
                (*near, is_settled) = (true, false);
            }
        }
        if is_settled {
            return starts;
        }
    }
}

impl Image {
    /// Deals functions out into segments, each with the address that it was linked at.
    fn add_functions(&mut self, functions: Vec<(u32, Vec<Piece>)>) {
        let (mut segment, mut size) = (Vec::new(), 0);
        for (start, mut pieces) in functions {
            let length = lay_out(&mut pieces)[pieces.len()];
            if size + length > MAX_SEGMENT_SIZE {
                self.add_segment(std::mem::take(&mut segment));
                size = 0;
            }
            segment.push((start, pieces));
            size += length;
        }
        self.add_segment(segment);
    }

    /// Adds functions that fit one segment.
    fn add_segment(&mut self, functions: Vec<(u32, Vec<Piece>)>) {
        let (segment, neighbors): (_, HashSet<u32>) =
            (self.bytes.len() / PARAGRAPH, functions.iter().map(|function| function.0).collect());
        for (start, mut pieces) in functions {
            for piece in &mut pieces {
                if let Piece::Bytes(bytes, Some(target)) = piece
                    && bytes[0] == CALL_FAR
                    && neighbors.contains(target)
                {
                    *piece = Piece::NearCall(*target);
                }
            }
            self.addresses.insert(start, (segment, self.bytes.len() - segment * PARAGRAPH));
            self.add_function(pieces);
        }
        self.bytes.resize(self.bytes.len().next_multiple_of(PARAGRAPH), 0);
    }

    fn add_function(&mut self, mut pieces: Vec<Piece>) {
        let starts = lay_out(&mut pieces);
        for (piece, end) in pieces.into_iter().zip(&starts[1..]) {
            match piece {
                Piece::Bytes(bytes, pointer) => {
                    self.bytes.extend(bytes);
                    self.pointers.extend(pointer.map(|function| (self.bytes.len() - 4, function)));
                }
                Piece::NearCall(function) => {
                    self.bytes.extend([PUSH_CS, CALL_NEAR, 0, 0]);
                    self.near_calls.push((self.bytes.len() - 2, function));
                }
                Piece::Jump { condition, target, near } => {
                    let [low, high] = ((starts[target] - end) as i16).to_le_bytes();
                    // The conditions follow `None` in the order of their opcodes.
                    self.bytes.extend(match ((condition as u8).checked_sub(1), near) {
                        (None, false) => vec![0xEB, low],
                        (None, true) => vec![0xE9, low, high],
                        (Some(condition), false) => vec![0x70 + condition, low],
                        (Some(condition), true) => vec![0x0F, 0x80 + condition, low, high],
                    });
                }
            }
        }
    }

    fn of(elf: &Elf) -> Result<Self> {
        let pointers: HashMap<u32, u32> =
            elf.function_pointers.iter().map(|pointer| (pointer.place, pointer.target)).collect();
        let (mut image, mut functions) = (Self::default(), Vec::new());
        for function in &elf.functions {
            let code = &elf.code.bytes
                [(function.start - elf.code.address) as usize..(function.end - elf.code.address) as usize];
            let pieces = pieces(function, code, &pointers).with_context(|| format!("in {}", function.name))?;
            functions.push((function.start, pieces));
        }
        image.add_functions(functions);
        image.code_size = image.bytes.len();
        image.bytes.extend(&elf.far_text);
        image.data_start = image.bytes.len().next_multiple_of(PARAGRAPH);
        image.bytes.resize(image.data_start + elf.data.address as usize, 0);
        image.bytes.extend(&elf.data.bytes);
        let in_data = pointers.iter().filter(|&(&place, _)| place < elf.code.address);
        image.pointers.extend(in_data.map(|(&place, &target)| (image.data_start + place as usize, target)));
        image.resolve().map(|()| image)
    }

    fn resolve(&mut self) -> Result<()> {
        let address = |function: &u32| {
            self.addresses.get(function).copied().with_context(|| format!("no function starts at {function:#x}"))
        };
        for (&place, function) in &self.pointers {
            let (segment, offset) = address(function)?;
            self.bytes[place..place + 4].copy_from_slice(far_address(segment, offset).as_bytes());
        }
        for (place, function) in &self.near_calls {
            let (segment, offset) = address(function)?;
            let distance = (segment * PARAGRAPH + offset).wrapping_sub(place + 2) as u16;
            self.bytes[*place..place + 2].copy_from_slice(&distance.to_le_bytes());
        }
        Ok(())
    }
}

fn far_address(segment: usize, offset: usize) -> [zerocopy::little_endian::U16; 2] {
    [(offset as u16).into(), (segment as u16).into()]
}

pub(super) fn code_size(elf: &Elf) -> Result<u32> {
    Ok(Image::of(elf)?.code_size as u32)
}

pub(super) fn executable(elf: &Elf) -> Result<Vec<u8>> {
    let image = Image::of(elf)?;
    let header_size = (size_of::<Header>() + 4 * image.pointers.len()).next_multiple_of(PARAGRAPH);
    let file_size = header_size + image.bytes.len();
    let (segment, offset) = image.addresses[&elf.symbol("start")?];
    let [entry_offset, entry_segment] = far_address(segment, offset);
    let data_and_far_memory =
        elf.symbol("data_paragraphs")? as usize * PARAGRAPH + elf.symbol("far_memory_size")? as usize;
    let beyond_file = image.data_start + data_and_far_memory + SPARE_MEMORY - image.bytes.len();
    let spare = u16::try_from(beyond_file.div_ceil(PARAGRAPH) + 1)?.into();
    let header = Header {
        signature: SIGNATURE,
        bytes_in_last_page: u16::try_from(file_size % PAGE)?.into(),
        pages: u16::try_from(file_size.div_ceil(PAGE))?.into(),
        relocation_count: u16::try_from(image.pointers.len())?.into(),
        header_paragraphs: u16::try_from(header_size / PARAGRAPH)?.into(),
        // It asks for no more than it needs, so that it can start another program.
        least_extra_paragraphs: spare,
        most_extra_paragraphs: spare,
        stack_segment: u16::try_from(image.data_start / PARAGRAPH)?.into(),
        stack_pointer: u16::try_from(elf.symbol("stack_top")?)?.into(),
        entry_offset,
        entry_segment,
        relocations_at: u16::try_from(size_of::<Header>())?.into(),
        ..Header::default()
    };
    let mut file = header.as_bytes().to_vec();
    // The loader adjusts the segment of each far address.
    image
        .pointers
        .keys()
        .for_each(|place| file.extend(far_address((place + 2) / PARAGRAPH, (place + 2) % PARAGRAPH).as_bytes()));
    file.resize(header_size, 0);
    file.extend(image.bytes);
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rewrites a function that is linked at 10000h.
    fn rewrite(code: &[u8]) -> Result<Image> {
        let mut image = Image::default();
        image.add_segment(vec![(0x1_0000, pieces(&Function::decode("f", 0x1_0000, code), code, &HashMap::new())?)]);
        Ok(image)
    }

    #[test]
    fn calls_and_returns_become_far_and_jumps_follow() {
        // jne over the call; call 10015h; ret 4; ret
        let image = rewrite(&[0x75, 6, 0x66, 0xE8, 0x0D, 0, 0, 0, 0x66, 0xC2, 4, 0, 0x66, 0xC3]).unwrap();
        assert_eq!(image.bytes[..11], [0x75, 5, 0x9A, 0, 0, 0, 0, 0xCA, 4, 0, 0xCB]);
        assert_eq!(image.pointers, [(3, 0x1_0015)].into());
    }

    #[test]
    fn a_call_within_a_segment_is_near() {
        // nop; call 10000h
        let mut image = rewrite(&[0x90, 0x66, 0xE8, 0xF9, 0xFF, 0xFF, 0xFF]).unwrap();
        image.resolve().unwrap();
        assert_eq!(image.bytes[..5], [0x90, 0x0E, 0xE8, 0xFB, 0xFF]);
    }

    #[test]
    fn no_near_call_wraps_round_to_within_a_page_of_itself() {
        for (distance, is_near) in [(0xE000, true), (0xFA00, false)] {
            let call = Piece::Bytes(vec![CALL_FAR, 0, 0, 0, 0], Some(0));
            let filler = |start| (start, vec![Piece::Bytes(vec![0x90; distance / 2], None)]);
            let mut image = Image::default();
            image.add_functions(vec![filler(0), filler(1), (2, vec![call])]);
            assert_eq!(image.near_calls.len(), usize::from(is_near), "{distance:#x}");
        }
    }

    #[test]
    fn a_jump_is_near_only_if_it_must_be() {
        for (distance, wanted) in [(127, &[0x74, 127][..]), (128, &[0x0F, 0x84, 128, 0])] {
            assert!(
                rewrite(&[vec![0x0F, 0x84, distance, 0], vec![0x90; distance.into()]].concat())
                    .unwrap()
                    .bytes
                    .starts_with(wanted)
            );
        }
    }

    #[test]
    fn what_cannot_be_made_far_fails_the_build() {
        assert!(rewrite(&[0xEB, 0xFE]).is_ok(), "a jump within the function");
        assert!(rewrite(&[0xEB, 0x11]).is_err(), "a jump to another function");
        assert!(rewrite(&[0x66, 0xFF, 0xD0]).is_err(), "an indirect call");
        assert!(rewrite(&[0xC3]).is_err(), "a 16-bit return");
    }
}
