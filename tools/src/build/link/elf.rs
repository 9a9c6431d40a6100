//! What the rest of the build needs to know of a linked program.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction};
use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, SymbolKind};

pub struct Section {
    pub address: u32,
    pub bytes: Vec<u8>,
}

pub struct Function {
    pub name: String,
    pub start: u32,
    pub end: u32,
    pub instructions: Vec<Instruction>,
}

impl Function {
    pub fn decode(name: &str, start: u32, bytes: &[u8]) -> Self {
        let instructions = Decoder::with_ip(16, bytes, start.into(), DecoderOptions::NONE).into_iter().collect();
        Self { name: name.into(), start, end: start + bytes.len() as u32, instructions }
    }

    /// Where a jump or call goes. The decoder cuts a 16-bit jump's target to 16
    /// bits, as the CPU does, though code may be linked above that.
    pub fn target_of(instruction: &Instruction) -> u32 {
        let (next, target) = (instruction.next_ip32(), instruction.near_branch_target() as u32);
        match instruction.op0_kind() {
            iced_x86::OpKind::NearBranch16 => next.wrapping_add_signed(i32::from(target.wrapping_sub(next) as i16)),
            _ => target,
        }
    }
}

/// A place in code or data that holds the address of a function.
pub struct FunctionPointer {
    pub place: u32,
    pub target: u32,
}

#[derive(Default)]
pub struct BootCode {
    pub boot_sector: Vec<u8>,
    pub master_boot: Vec<u8>,
}

pub struct Elf {
    pub code: Section,
    pub data: Section,
    /// Empty if the program has none.
    pub far_text: Vec<u8>,
    pub boot_code: Option<BootCode>,
    /// In order of address.
    pub functions: Vec<Function>,
    pub function_pointers: Vec<FunctionPointer>,
    symbols: HashMap<String, u32>,
}

impl Elf {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let section = |name: &str| -> Result<Section> {
            let section = file.section_by_name(name).with_context(|| format!("it has no {name} section"))?;
            Ok(Section { address: section.address() as u32, bytes: section.data()?.to_vec() })
        };
        let (code, data) = (section(".text")?, section(".data")?);

        let (mut symbols, mut functions) = (HashMap::new(), BTreeMap::new());
        for symbol in file.symbols() {
            let (name, address) = (format!("{:#}", rustc_demangle::demangle(symbol.name()?)), symbol.address() as u32);
            if symbol.kind() == SymbolKind::Text && symbol.size() > 0 {
                let bytes = &code.bytes[(address - code.address) as usize..][..symbol.size() as usize];
                functions.entry(address).or_insert_with(|| Function::decode(&name, address, bytes));
            }
            symbols.insert(name, address);
        }
        let mut covered = code.address;
        for function in functions.values() {
            let gap = &code.bytes[(covered - code.address) as usize..(function.start - code.address) as usize];
            ensure!(gap.iter().all(|&byte| byte == 0xCC), "code before {} belongs to no function", function.name);
            covered = function.end;
        }

        let mut function_pointers = Vec::new();
        for (name, contents) in [(".text", &code), (".data", &data)] {
            for (place, relocation) in file.section_by_name(name).iter().flat_map(ObjectSection::relocations) {
                if relocation.kind() != RelocationKind::Absolute || relocation.size() != 32 {
                    continue;
                }
                let value = contents.bytes[place as usize - contents.address as usize..].first_chunk();
                let target = u32::from_le_bytes(*value.context("a relocation is outside its section")?);
                if functions.contains_key(&target) {
                    function_pointers.push(FunctionPointer { place: place as u32, target });
                }
            }
        }
        let sectors = section(".boot_sector").ok().zip(section(".master_boot").ok());
        let boot_code =
            sectors.map(|(volume, master)| BootCode { boot_sector: volume.bytes, master_boot: master.bytes });
        let far_text = section(".far_text").map(|section| section.bytes).unwrap_or_default();
        Ok(Self {
            code,
            data,
            far_text,
            boot_code,
            functions: functions.into_values().collect(),
            function_pointers,
            symbols,
        })
    }

    pub fn symbol(&self, name: &str) -> Result<u32> {
        self.symbols.get(name).copied().with_context(|| format!("it has no symbol {name}"))
    }

    pub fn function_at(&self, start: u32) -> Option<&Function> {
        self.functions.binary_search_by_key(&start, |function| function.start).ok().map(|index| &self.functions[index])
    }
}
