//! The shape that docs/architecture.md describes: modules in layers, no circle of imports in any folder, and
//! front ends that keep out of the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// Each module may use only those before it.
const UTILITIES: &str = "sort words error clock prefetch geometry hash files sheet random";
const ENGINE: &str = "ground navigation field organism scenario measure behaviour script simulation";
const FRONT_ENDS: &str = "experiment picture viewer cli window_only web_page";

type Module = Vec<String>;

/// The paths that one file mentions, outside its tests, and the names that its `use` lines bring in.
#[derive(Default)]
struct Mentions {
    paths: Vec<Module>,
    aliases: BTreeMap<String, Module>,
    /// The file without its tests.
    code: String,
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
            let (text, mentions) = (std::fs::read_to_string(&path).unwrap(), files.entry(inner).or_default());
            mentions.visit_file(&syn::parse_file(&text).unwrap());
            mentions.code = text.split("mod tests {").next().unwrap().to_owned();
        }
    }
}

fn files() -> BTreeMap<Module, Mentions> {
    let mut files = BTreeMap::new();
    read(Path::new("src"), &Vec::new(), &mut files);
    files
}

fn is_in(layers: &str, module: &[String]) -> bool {
    module.first().is_some_and(|top| layers.split(' ').any(|layer| layer == top))
}

/// The names that directly follow `marker` in `code`.
fn names_after<'a>(marker: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(marker).skip(1).filter_map(|rest| rest.split(|mark: char| !mark.is_alphanumeric() && mark != '_').next())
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
    let (files, mut imports) = (files(), BTreeMap::<_, BTreeSet<_>>::new());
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
    let layers = format!("{UTILITIES} {ENGINE} tooling {FRONT_ENDS} fuzzing mod");
    let layer = |name: &str| layers.split(' ').position(|layer| layer == name).expect(name);
    for [user, used] in &imports()[&Vec::new()] {
        assert!(layer(user) > layer(used), "{user} uses {used}");
    }
}

#[test]
fn front_ends_name_the_engine_only_by_its_public_api_and_tooling() {
    for (module, file) in files().iter().filter(|(module, _)| is_in(FRONT_ENDS, module)) {
        let in_macros = names_after("crate::", &file.code).map(str::to_owned);
        let imported = file.paths.iter().filter(|path| path[0] == "crate").map(|path| path[1].clone());
        for top in imported.chain(in_macros) {
            assert!(!is_in(&format!("{ENGINE} geometry"), std::slice::from_ref(&top)), "{module:?} names {top}");
        }
        assert!(!file.code.contains("hecs"), "{module:?} names hecs");
    }
}

#[test]
fn front_ends_call_no_private_method_of_a_running_world() {
    let files = files();
    let homes = [
        "simulation/api",
        "simulation/control",
        "simulation/edit/kinds",
        "simulation/observe/census",
        "organism/view",
        "field/grid",
    ];
    let (homes, others): (Vec<_>, Vec<_>) = files.iter().partition(|(module, _)| homes.contains(&&*module.join("/")));
    let private = homes.iter().flat_map(|(_, file)| names_after("    pub(crate) fn ", &file.code));
    // Names are all that is compared, so one that another type has too cannot be judged.
    let shared = BTreeSet::from_iter(others.iter().flat_map(|(_, file)| names_after("fn ", &file.code)));
    let private = Vec::from_iter(private.filter(|name| !shared.contains(name)).chain(["own_species", "life"]));
    assert!(private.contains(&"component") && private.contains(&"shared_values"));
    for (module, file) in files.iter().filter(|(module, _)| is_in(FRONT_ENDS, module)) {
        let used = names_after(".", &file.code).find(|name| private.contains(name));
        assert_eq!(used, None, "{module:?}");
    }
}

#[test]
fn features_gate_whole_modules() {
    let mut count = 0;
    for (module, file) in files() {
        let features = Vec::from_iter(names_after("feature = \"", &file.code));
        let is_engine = is_in(&format!("{UTILITIES} {ENGINE} tooling"), &module);
        assert!(!is_engine || features.iter().all(|&feature| feature == "luau"), "{module:?} names a front end");
        count += features.len();
    }
    assert!(count <= 40, "features are named {count} times");
}
