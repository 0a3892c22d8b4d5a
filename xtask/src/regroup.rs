//! Puts a wasm module's functions in the order of their names, and then drops the names.
//!
//! wasm-bindgen leaves them in order of size. By name, the copies of a generic function lie side by
//! side, within the 32 kB that gzip looks back over, and the download is about 8% smaller.

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

pub(crate) fn by_name(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => names = vec![""; imported + functions.count() as usize],
            Payload::CustomSection(section) => read_names(&section, &mut names)?,
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..names.len() - imported);
    order.sort_by_key(|&defined| names[imported + defined]);
    let mut new_indices = Vec::from_iter(0..names.len() as u32);
    for (new, &old) in order.iter().enumerate() {
        new_indices[imported + old] = (imported + new) as u32;
    }

    let mut module = Module::new();
    Regrouping { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn read_names<'a>(section: &CustomSectionReader<'a>, names: &mut [&'a str]) -> wasmparser::Result<()> {
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
    for subsection in subsections {
        let Name::Function(functions) = subsection? else { continue };
        for function in functions {
            let function = function?;
            names[function.index as usize] = function.name;
        }
    }
    Ok(())
}

struct Regrouping {
    /// The old place of each function among those that the module defines.
    order: Vec<usize>,
    /// By old index, imports included.
    new_indices: Vec<u32>,
}

impl Reencode for Regrouping {
    type Error = !;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        section: &mut FunctionSection,
        old: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            section.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        section: &mut CodeSection,
        old: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|old| self.parse_function_body(section, bodies[old].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Result<(), Error> {
        Ok(())
    }
}
