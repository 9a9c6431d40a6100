//! Finds which modules of a crate refer to which, by parsing its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// The segments of a path. From a crate's root unless a comment says otherwise.
pub(super) type Segments = Vec<String>;

#[derive(Default)]
pub(super) struct Crate {
    modules: BTreeSet<Segments>,
    /// Each path as it is written, with the module that it is written in.
    references: BTreeSet<(Segments, Segments)>,
    /// For the full name of each thing that a `use` brings into a module, the path as it is written there.
    aliases: BTreeMap<Segments, Segments>,
    /// The modules in which the `unsafe_code` lint is set.
    pub(super) unsafe_modules: BTreeSet<Segments>,
}

impl Crate {
    /// Reads every Rust file under a crate's `src` folder.
    pub(super) fn read(src: &Path) -> Self {
        let mut parsed = Self::default();
        let mut folders = vec![src.to_path_buf()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|extension| extension == "rs") {
                    parsed.add_file(path.strip_prefix(src).unwrap(), &fs::read_to_string(&path).unwrap());
                }
            }
        }
        parsed
    }

    /// Adds a file, whose path is relative to `src`.
    pub(super) fn add_file(&mut self, path: &Path, source: &str) {
        let mut module: Segments = path.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
        module.pop_if(|name| matches!(name.as_str(), "lib" | "main" | "mod"));
        self.modules.insert(module.clone());
        let file = syn::parse_file(source).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Scanner { parsed: self, module }.visit_file(&file);
    }

    /// Returns the names of the modules directly inside `parent`.
    pub(super) fn children(&self, parent: &[String]) -> BTreeSet<&str> {
        self.modules.iter().filter_map(|module| module.strip_prefix(parent)?.first()).map(String::as_str).collect()
    }

    /// Returns each module, with each other module that defines something that it uses.
    pub(super) fn imports(&self) -> BTreeSet<(Segments, Segments)> {
        let imports = self.references.iter().map(|(from, path)| (from.clone(), self.resolve(from, path)));
        imports.filter(|(from, to)| from != to).collect()
    }

    /// Follows a path, through any re-exports, to the last module on it. A path into another crate stays at `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> Segments {
        let mut module = from.to_vec();
        for segment in path {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => module.truncate(module.len().saturating_sub(1)),
                "self" => {}
                _ if self.modules.contains(&child) => module = child,
                _ => {
                    // `use a::a` would otherwise lead back to itself.
                    let Some(target) = self.aliases.get(&child).filter(|target| target[0] != *segment) else { break };
                    module = self.resolve(&module, target);
                    if module.last() != target.last() {
                        // It names an item, so the rest of the path is inside that item.
                        break;
                    }
                }
            }
        }
        module
    }
}

struct Scanner<'a> {
    parsed: &'a mut Crate,
    module: Segments,
}

impl Scanner<'_> {
    fn add_reference(&mut self, path: Segments) {
        self.parsed.references.insert((self.module.clone(), path));
    }

    fn add_use(&mut self, mut path: Segments, tree: &syn::UseTree) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_use(path, &step.tree);
                return;
            }
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(path.clone(), item);
                }
                return;
            }
            syn::UseTree::Glob(_) => {
                self.add_reference(path);
                return;
            }
            syn::UseTree::Name(name) => (&name.ident, None),
            syn::UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        let mut full_name = self.module.clone();
        full_name.extend(alias.or_else(|| path.last().cloned()));
        self.parsed.aliases.insert(full_name, path.clone());
        self.add_reference(path);
    }

    /// Finds paths among the arguments of a macro or an attribute, which `syn` leaves unparsed.
    fn scan_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 {
                self.add_inline_path(std::mem::take(&mut path));
            }
            colons = 0;
            match token {
                TokenTree::Ident(name) if name == "unsafe_code" => {
                    self.parsed.unsafe_modules.insert(self.module.clone());
                }
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.scan_tokens(group.stream()),
                _ => {}
            }
        }
        self.add_inline_path(path);
    }

    /// A single name is a local, or something that a `use` has already accounted for.
    fn add_inline_path(&mut self, path: Segments) {
        if path.len() > 1 {
            self.add_reference(path);
        }
    }
}

impl Visit<'_> for Scanner<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        self.parsed.modules.insert(self.module.clone());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_inline_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan_tokens(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.scan_tokens(attribute.tokens.clone());
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
