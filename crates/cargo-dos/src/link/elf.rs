//! What the rest of the build needs to know about a linked program.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction, OpKind};
use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, SymbolKind};

/// What the linker puts between functions: `int3`.
const PADDING: u8 = 0xCC;

pub struct Section {
    pub address: u32,
    pub bytes: Vec<u8>,
}

impl Section {
    fn read(file: &object::File, name: &str) -> Result<Self> {
        let section = file.section_by_name(name).with_context(|| format!("it has no {name} section"))?;
        Ok(Self { address: section.address() as u32, bytes: section.data()?.to_vec() })
    }

    /// Returns the bytes from the address `start` up to the address `end`.
    pub fn between(&self, start: u32, end: u32) -> &[u8] {
        &self.bytes[(start - self.address) as usize..(end - self.address) as usize]
    }
}

pub struct Function {
    pub name: String,
    pub start: u32,
    pub end: u32,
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

/// Four bytes of code or data that hold the address of a function.
pub struct FunctionPointer {
    pub location: u32,
    pub target: u32,
}

pub struct Elf {
    pub code: Section,
    pub data: Section,
    /// Empty if the program has none.
    pub far_text: Vec<u8>,
    /// The code that unpacks the program. A linker script may leave it out.
    pub stub: Option<Vec<u8>>,
    /// In order of address.
    pub functions: Vec<Function>,
    pub function_pointers: Vec<FunctionPointer>,
    symbols: HashMap<String, u32>,
    file: Vec<u8>,
}

impl Elf {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let code = Section::read(&file, ".text")?;
        let data = Section::read(&file, ".data")?;

        let mut symbols = HashMap::new();
        let mut functions = BTreeMap::new();
        for symbol in file.symbols() {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            let address = symbol.address() as u32;
            if symbol.kind() == SymbolKind::Text && symbol.size() > 0 {
                let bytes = code.between(address, address + symbol.size() as u32);
                // The linker merges identical functions, so several names may share an address.
                functions.entry(address).or_insert_with(|| Function::decode(&name, address, bytes));
            }
            symbols.insert(name, address);
        }
        require_no_stray_code(&code, &functions)?;

        let mut function_pointers = find_function_pointers(&file, ".text", &code, &functions);
        function_pointers.extend(find_function_pointers(&file, ".data", &data, &functions));
        let optional_section = |name| Section::read(&file, name).ok().map(|section| section.bytes);
        Ok(Self {
            code,
            data,
            far_text: optional_section(".far_text").unwrap_or_default(),
            stub: optional_section(".stub"),
            functions: functions.into_values().collect(),
            function_pointers,
            symbols,
            file: bytes.to_vec(),
        })
    }

    /// Returns the contents of a section.
    pub fn section(&self, name: &str) -> Result<Vec<u8>> {
        Ok(Section::read(&object::File::parse(self.file.as_slice())?, name)?.bytes)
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

fn find_function_pointers(
    file: &object::File,
    section_name: &str,
    section: &Section,
    functions: &BTreeMap<u32, Function>,
) -> Vec<FunctionPointer> {
    let mut pointers = Vec::new();
    for (location, relocation) in file.section_by_name(section_name).iter().flat_map(ObjectSection::relocations) {
        if relocation.kind() != RelocationKind::Absolute || relocation.size() != 32 {
            continue;
        }
        let location = location as u32;
        let bytes = section.between(location, location + 4);
        let target = u32::from_le_bytes(bytes.try_into().expect("the range is four bytes"));
        if functions.contains_key(&target) {
            pointers.push(FunctionPointer { location, target });
        }
    }
    pointers
}
