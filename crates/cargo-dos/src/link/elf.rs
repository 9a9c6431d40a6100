//! What the rest of the build needs to know about a linked program.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction, OpKind};
use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, SymbolKind};

/// What the linker puts between functions: `int3`.
const PADDING: u8 = 0xCC;

pub(super) struct Section {
    pub(super) address: u32,
    pub(super) bytes: Vec<u8>,
}

impl Section {
    fn read(file: &object::File, name: &str) -> Result<Self> {
        let section = file.section_by_name(name).with_context(|| format!("it has no {name} section"))?;
        Ok(Self { address: section.address() as u32, bytes: section.data()?.to_vec() })
    }

    /// Returns the bytes from the address `start` up to the address `end`.
    pub(super) fn between(&self, start: u32, end: u32) -> &[u8] {
        &self.bytes[(start - self.address) as usize..(end - self.address) as usize]
    }
}

/// A function, decoded.
pub struct Function {
    /// Its path, as in the source.
    pub name: String,
    /// The address that it was linked at.
    pub start: u32,
    /// The address after its last byte.
    pub end: u32,
    /// In order of address.
    pub instructions: Vec<Instruction>,
}

impl Function {
    /// Decodes 16-bit machine code that is at the address `start`.
    pub fn decode(name: &str, start: u32, bytes: &[u8]) -> Self {
        let instructions = Decoder::with_ip(16, bytes, start.into(), DecoderOptions::NONE).into_iter().collect();
        Self { name: name.into(), start, end: start + bytes.len() as u32, instructions }
    }

    /// Returns where a jump or call goes.
    pub fn target_of(instruction: &Instruction) -> u32 {
        let target = instruction.near_branch_target() as u32;
        if instruction.op0_kind() != OpKind::NearBranch16 {
            return target;
        }
        // The decoder cuts the target to 16 bits, as the CPU does, but code is linked above that.
        let next = instruction.next_ip32();
        let distance = target.wrapping_sub(next) as i16;
        next.wrapping_add_signed(distance.into())
    }
}

/// Four bytes of code or data that hold an address.
pub(super) struct Pointer {
    pub(super) location: u32,
    pub(super) target: u32,
}

pub(super) struct Static {
    pub(super) name: String,
    pub(super) addresses: Range<u32>,
}

/// A program as the linker wrote it.
pub struct Elf {
    /// The code that unpacks the program. A linker script may leave it out.
    pub stub: Option<Vec<u8>>,
    pub(super) code: Section,
    pub(super) data: Section,
    /// Empty if the program has none.
    pub(super) far_text: Vec<u8>,
    /// In order of address.
    pub(super) functions: Vec<Function>,
    pub(super) statics: Vec<Static>,
    pub(super) function_pointers: Vec<Pointer>,
    pub(super) data_pointers: Vec<Pointer>,
    symbols: HashMap<String, u32>,
    file: Vec<u8>,
}

impl Elf {
    /// Reads the bytes of an ELF file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let code = Section::read(&file, ".text")?;
        let data = Section::read(&file, ".data")?;

        let mut symbols = HashMap::new();
        let mut functions = BTreeMap::new();
        let mut statics = Vec::new();
        for symbol in file.symbols() {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            let address = symbol.address() as u32;
            if symbol.kind() == SymbolKind::Text && symbol.size() > 0 {
                let bytes = code.between(address, address + symbol.size() as u32);
                // The linker merges identical functions, so several names may share an address.
                functions.entry(address).or_insert_with(|| Function::decode(&name, address, bytes));
            } else if symbol.kind() == SymbolKind::Data {
                statics.push(Static { name: name.clone(), addresses: address..address + symbol.size() as u32 });
            }
            symbols.insert(name, address);
        }
        require_no_stray_code(&code, &functions)?;

        let pointers = find_pointers(&file, ".text", &code).into_iter().chain(find_pointers(&file, ".data", &data));
        let (function_pointers, data_pointers) = pointers.partition(|pointer| functions.contains_key(&pointer.target));
        let optional_section = |name| Section::read(&file, name).ok().map(|section| section.bytes);
        Ok(Self {
            code,
            data,
            far_text: optional_section(".far_text").unwrap_or_default(),
            stub: optional_section(".stub"),
            functions: functions.into_values().collect(),
            statics,
            function_pointers,
            data_pointers,
            symbols,
            file: bytes.to_vec(),
        })
    }

    /// Returns the contents of a section.
    pub fn section(&self, name: &str) -> Result<Vec<u8>> {
        Ok(Section::read(&object::File::parse(self.file.as_slice())?, name)?.bytes)
    }

    pub(super) fn addresses_of(&self, section: &str) -> Option<Range<u32>> {
        let file = object::File::parse(self.file.as_slice()).ok()?;
        let section = file.section_by_name(section)?;
        Some(section.address() as u32..(section.address() + section.size()) as u32)
    }

    /// Returns the names in a chain of direct calls that ends in a function, from its most distant caller.
    pub(super) fn calls_to(&self, function: &Function) -> Vec<String> {
        let mut seen = HashSet::from([function.start]);
        let mut pending = VecDeque::from([(function.start, vec![function.name.clone()])]);
        let mut longest = Vec::new();
        while let Some((callee, chain)) = pending.pop_front() {
            let is_call =
                |instruction: &Instruction| instruction.is_call_near() && Function::target_of(instruction) == callee;
            for caller in self.functions.iter().filter(|caller| caller.instructions.iter().any(is_call)) {
                if seen.insert(caller.start) {
                    pending.push_back((caller.start, [std::slice::from_ref(&caller.name), &chain].concat()));
                }
            }
            longest = chain;
        }
        longest
    }

    /// Returns whether `dos_program!` was given `recursion = true`.
    pub(super) fn allows_recursion(&self) -> bool {
        self.symbols.get("allows_recursion").is_some_and(|&value| value != 0)
    }

    /// Returns a symbol's address or value.
    pub fn symbol(&self, name: &str) -> Result<u32> {
        self.symbols.get(name).copied().with_context(|| format!("it has no symbol {name}"))
    }
}

/// Fails if there is code outside the functions, because the rewrite would lose it.
fn require_no_stray_code(code: &Section, functions: &BTreeMap<u32, Function>) -> Result<()> {
    let mut previous_end = code.address;
    for function in functions.values() {
        let gap = code.between(previous_end, function.start);
        ensure!(gap.iter().all(|&byte| byte == PADDING), "code before {} belongs to no function", function.name);
        previous_end = function.end;
    }
    Ok(())
}

fn find_pointers(file: &object::File, section_name: &str, section: &Section) -> Vec<Pointer> {
    let mut pointers = Vec::new();
    for (location, relocation) in file.section_by_name(section_name).iter().flat_map(ObjectSection::relocations) {
        if relocation.kind() == RelocationKind::Absolute && relocation.size() == 32 {
            let location = location as u32;
            let bytes = section.between(location, location + 4);
            let target = u32::from_le_bytes(bytes.try_into().expect("the range is four bytes"));
            pointers.push(Pointer { location, target });
        }
    }
    pointers
}
