//! Finds a design among Verilog files: its top module, and the files with its other modules.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

const PORTS: [&str; 6] = ["CLK", "RESET", "REQ", "ACK", "W", "B"];
const MAX_FILE_BYTES: u64 = 4 << 20;

struct Module {
    name: String,
    /// In the text of its file.
    span: Range<usize>,
    has_ports: bool,
    /// The names that stand where a submodule's type would.
    instances: BTreeSet<String>,
}

/// Names and single marks, each with its offset, without comments and strings.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_name = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '_' | '$' | '`');
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let skipped =
            [("//", "\n"), ("/*", "*/"), ("\"", "\"")].into_iter().find_map(|(start, end)| {
                Some(
                    rest.strip_prefix(start)?
                        .find(end)
                        .map_or(rest.len(), |found| start.len() + found + end.len()),
                )
            });
        let length = if is_name(first) {
            rest.find(|symbol| !is_name(symbol)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        tokens.extend((skipped.is_none() && !first.is_whitespace()).then(|| (at, &rest[..length])));
        at += skipped.unwrap_or(length);
    }
    tokens
}

fn modules(text: &str) -> Vec<Module> {
    let tokens = tokens(text);
    let module = |tokens: &[(usize, &str)]| {
        let tokens = &tokens[tokens.iter().position(|(_, word)| *word == "module")?..];
        let (&(start, _), &(last, end)) = (tokens.first()?, tokens.last()?);
        let header = &tokens[..tokens.iter().position(|(_, word)| *word == ";")?];
        let is_instance = |pair: &&[(usize, &str)]| {
            pair[1].1 == "#"
                || pair[1].1.starts_with(|first: char| first.is_alphabetic() || first == '_')
        };
        Some(Module {
            name: header.get(1)?.1.to_owned(),
            span: start..last + end.len(),
            has_ports: PORTS.iter().all(|port| header.iter().any(|(_, word)| word == port)),
            instances: tokens[header.len()..]
                .windows(2)
                .filter(is_instance)
                .map(|pair| pair[0].1.to_owned())
                .collect(),
        })
    };
    tokens.split_inclusive(|(_, word)| *word == "endmodule").filter_map(module).collect()
}

/// Those with the six ports that no other such module contains.
fn tops<'a>(modules: &[&'a Module]) -> Vec<&'a Module> {
    let is_inner = |inner: &Module| {
        modules.iter().any(|outer| {
            outer.has_ports && outer.name != inner.name && outer.instances.contains(&inner.name)
        })
    };
    modules.iter().copied().filter(|module| module.has_ports && !is_inner(module)).collect()
}

/// The indices of the texts that hold the top module of a design.
pub fn top_files(texts: &[&str]) -> Vec<usize> {
    let files: Vec<Vec<Module>> = texts.iter().map(|text| modules(text)).collect();
    let tops = tops(&files.iter().flatten().collect::<Vec<_>>());
    (0..files.len())
        .filter(|&file| {
            files[file].iter().any(|module| tops.iter().any(|top| std::ptr::eq(*top, module)))
        })
        .collect()
}

/// Whether a path has the extension of Verilog or SystemVerilog.
pub fn is_verilog(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("v") || extension.eq_ignore_ascii_case("sv")
    })
}

/// The text of a Verilog file. None if it is unreadable, or over 4 MB.
pub fn read(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

/// The files of one design.
pub struct Sources {
    /// None if no module in the first file has the six ports.
    pub top: Option<String>,
    /// Each with its text, in which the modules that the design does not use are blanked out.
    /// So a test bench that was left in troubles no tool, and every line keeps its number.
    pub files: Vec<(PathBuf, String)>,
}

impl Sources {
    /// The design whose top module is in `file`. Other modules are sought in the files beside it.
    pub fn gather(file: &Path) -> Self {
        let folder = fs::read_dir(file.with_file_name("."));
        let mut beside: Vec<PathBuf> = folder
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| file.with_file_name(entry.file_name()))
            .collect();
        beside.retain(|path| is_verilog(path) && path != file);
        beside.sort();
        let parse = |path: PathBuf| read(&path).map(|text| (modules(&text), path, text));
        let files: Vec<_> = [file.to_owned()].into_iter().chain(beside).filter_map(parse).collect();
        let own: Vec<&Module> = files
            .iter()
            .filter(|(_, path, _)| path == file)
            .flat_map(|(modules, ..)| modules)
            .collect();
        let Some(top) = tops(&own).pop() else { return Self { top: None, files: Vec::new() } };

        // A module in the first file is preferred, and then one in a file that is named after it.
        let (mut needed, mut next) = (vec![(0, top)], 0);
        while let Some(&(_, user)) = needed.get(next) {
            for name in &user.instances {
                let all = files.iter().enumerate().flat_map(|(index, (modules, ..))| {
                    modules.iter().map(move |module| (index, module))
                });
                let found =
                    all.filter(|(_, module)| module.name == *name).min_by_key(|&(index, _)| {
                        (
                            index > 0,
                            files[index].1.file_stem().is_none_or(|stem| stem != name.as_str()),
                        )
                    });
                let is_new = needed.iter().all(|(_, module)| module.name != *name);
                needed.extend(found.filter(|_| is_new));
            }
            next += 1;
        }
        let is_included = |path: &Path| {
            needed.iter().any(|&(index, _)| {
                files[index].2.contains(&format!(
                    "`include \"{}\"",
                    path.file_name().unwrap_or_default().display()
                ))
            })
        };
        let used = files.iter().enumerate().filter(|(index, (_, path, _))| {
            needed.iter().any(|(file, _)| file == index) && (*index == 0 || !is_included(path))
        });
        let blanked = used.map(|(_, (modules, path, text))| {
            let mut text = text.clone();
            for unused in modules
                .iter()
                .rev()
                .filter(|module| !needed.iter().any(|(_, used)| std::ptr::eq(*used, *module)))
            {
                text.replace_range(
                    unused.span.clone(),
                    &"\n".repeat(text[unused.span.clone()].matches('\n').count()),
                );
            }
            (path.clone(), text)
        });
        Self { top: Some(top.name.clone()), files: blanked.collect() }
    }
}
