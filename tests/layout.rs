//! The shape that docs/architecture.md describes: modules in layers, and no circle of imports in any folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// Each may use only those before it.
const LAYERS: &str = "words error clock prefetch geometry hash files random ground navigation field organism scenario measure \
                      behaviour script simulation experiment picture viewer cli window_only web_page";

type Module = Vec<String>;

/// The paths that one file mentions, outside its tests, and the names that its `use` lines bring in.
#[derive(Default)]
struct Mentions {
    paths: Vec<Module>,
    aliases: BTreeMap<String, Module>,
}

impl Mentions {
    fn add_use(&mut self, mut path: Module, tree: &syn::UseTree) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => return self.add_use([path, vec![step.ident.to_string()]].concat(), &step.tree),
            syn::UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree)),
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(name) => (&name.ident, &name.ident),
            syn::UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        path.push(name.to_string());
        // `use name;` on its own gives a macro of this file a path.
        if path.len() > 1 {
            self.aliases.insert(alias.to_string(), path.clone());
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 && path.segments.iter().all(|segment| segment.ident != "tests") {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read(folder: &Path, module: &Module, files: &mut BTreeMap<Module, Mentions>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let inner = match stem {
            "tests" | "main" => continue,
            "mod" | "lib" => module.clone(),
            _ => [&module[..], &[stem.to_owned()]].concat(),
        };
        if path.is_dir() {
            read(&path, &inner, files);
        } else if path.extension().unwrap() == "rs" {
            let file = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
            files.entry(inner).or_default().visit_file(&file);
        }
    }
}

/// The file that defines what `path` means in `module`, through any re-exports.
fn definer(mut module: Module, path: &[String], files: &BTreeMap<Module, Mentions>) -> Module {
    for (at, step) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(step)].concat();
        match (step.as_str(), files[&module].aliases.get(step)) {
            ("crate", _) => module.clear(),
            ("super", _) => drop(module.pop()),
            ("self", _) => {}
            _ if files.contains_key(&child) => module = child,
            (_, Some(alias)) if alias[0] != *step => return definer(module, &[alias, &path[at + 1..]].concat(), files),
            _ => break,
        }
    }
    module
}

/// For each folder, which of its files and folders imports which.
fn imports() -> BTreeMap<Module, BTreeSet<[String; 2]>> {
    let (mut files, mut imports) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
    read(Path::new("src"), &Vec::new(), &mut files);
    for (user, mentions) in &files {
        for used in mentions.paths.iter().map(|path| definer(user.clone(), path, &files)).filter(|used| used != user) {
            let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
            let pair = [user, &used].map(|module| module.get(depth).map_or("mod".to_owned(), String::clone));
            imports.entry(user[..depth].to_vec()).or_default().insert(pair);
        }
    }
    imports
}

/// The imports that are left once those of files that use nothing, or that nothing uses, are taken away.
fn circles(mut imports: BTreeSet<[String; 2]>) -> BTreeSet<[String; 2]> {
    loop {
        let before = imports.clone();
        imports.retain(|[user, used]| {
            before.iter().any(|[other, _]| other == used) && before.iter().any(|[_, other]| other == user)
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let imports = imports();
    assert!(imports[&vec!["geometry".to_owned()]].contains(&["rect", "point"].map(String::from)));
    let tangled = imports.into_iter().map(|(folder, imports)| (folder, circles(imports)));
    let tangled: Vec<String> = tangled
        .filter(|(_, circles)| !circles.is_empty())
        .map(|(folder, circles)| format!("src/{}: {circles:?}", folder.join("/")))
        .collect();
    assert!(tangled.is_empty(), "{}", tangled.join("\n"));
}

#[test]
fn each_module_uses_only_the_layers_before_it() {
    let layer = |name: &str| LAYERS.split(' ').chain(["mod"]).position(|layer| layer == name).expect(name);
    for [user, used] in &imports()[&Vec::new()] {
        assert!(layer(user) > layer(used), "{user} uses {used}");
    }
}
