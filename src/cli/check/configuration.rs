//! Holds one module's configuration against the providers' schemas.

use std::collections::BTreeMap;
use std::path::Path;

use super::catalog::{Catalog, Kind, Provider};
use super::report::{Lack, Place, Report};
use crate::configuration::modules::Module;
use crate::configuration::syntax::{INDEX, Node, Use};
use crate::model::{Object, Type};

/// Arguments and blocks that the CLI reads itself.
const RESOURCE_META: &[&str] =
    &["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];
const PROVIDER_META: &[&str] = &["alias", "version", "for_each"];

pub fn check(module: &Module, catalog: &Catalog, report: &mut Report) {
    let mut checker = Checker { providers: BTreeMap::new(), declared: BTreeMap::new(), report };
    checker.read_settings(module, catalog);
    for (file, block) in module.within("provider") {
        if let Some(provider) = checker.providers.get(block.name.as_str()).copied() {
            checker.report.declares(provider, Kind::Provider, &block.name, "");
            let owner = Owner { provider, file, kind: Kind::Provider, type_name: provider.name };
            checker.arguments(&owner, block, &provider.types.settings, "", PROVIDER_META);
        }
    }
    for kind in Kind::DECLARED {
        module.within(kind.keyword()).for_each(|(file, by_type)| checker.declarations(file, kind, by_type));
    }
    for (file, assertion) in module.within("check") {
        assertion.within("data").for_each(|by_type| checker.declarations(file, Kind::DataSource, by_type));
    }
    for (file, document) in module.documents() {
        document.uses.iter().for_each(|(used, line)| checker.expression(used, file, *line));
    }
}

struct Checker<'a> {
    /// Those of tetra's providers that the module requires, by its local names for them.
    providers: BTreeMap<&'a str, &'a Provider>,
    declared: BTreeMap<(Kind, &'a str, &'a str), Declared<'a>>,
    report: &'a mut Report,
}

struct Declared<'a> {
    provider: &'a Provider,
    schema: &'a Object,
    has_for_each: bool,
}

/// The block that some arguments belong to.
struct Owner<'a> {
    provider: &'a Provider,
    file: &'a Path,
    kind: Kind,
    type_name: &'a str,
}

impl<'a> Checker<'a> {
    fn read_settings(&mut self, module: &'a Module, catalog: &'a Catalog) {
        let required = module.within("terraform").filter(|(_, setting)| setting.name == "required_providers");
        for (file, entry) in required.flat_map(|(file, list)| list.children.iter().map(move |entry| (file, entry))) {
            let Some(source) = entry.text_of("source") else { continue };
            if let Some(provider) = catalog.at(source) {
                self.providers.insert(&entry.name, provider);
                self.report.found_in_use(provider);
            } else if let Some(provider) = catalog.namesake(source) {
                let note = format!("tetra does not answer for {source}, only for {}", provider.source);
                self.report.note(Place::line(file, entry.line), note);
            }
        }
    }

    fn declarations(&mut self, file: &'a Path, kind: Kind, by_type: &'a Node) {
        let type_name = by_type.name.as_str();
        for block in &by_type.children {
            // `provider = ovh.west`, or else the type's first word.
            let local_name = block.text_of("provider").map_or(type_name.split('_').next(), |it| it.split('.').next());
            let Some(provider) = local_name.and_then(|name| self.providers.get(name)).copied() else { continue };
            self.report.declares(provider, kind, type_name, &block.name);
            let Some(schema) = provider.schema(kind, type_name) else {
                self.report.lacks(provider, Place::line(file, block.line), kind, type_name, Lack::Type);
                continue;
            };
            self.arguments(&Owner { provider, file, kind, type_name }, block, schema, "", RESOURCE_META);
            let has_for_each = block.named("for_each").next().is_some();
            let declared = Declared { provider, schema, has_for_each };
            self.declared.insert((kind, type_name, &block.name), declared);
        }
    }

    fn arguments(&mut self, owner: &Owner, body: &Node, schema: &Object, prefix: &str, meta: &[&str]) {
        for (Node { name, line, .. }, inner) in body.arguments().filter(|(node, _)| !meta.contains(&&*node.name)) {
            let path = format!("{prefix}{name}");
            match schema.find(name) {
                Some(attribute) => self.value(owner, inner, &attribute.ty, &format!("{path}.")),
                None => {
                    let place = Place::line(owner.file, *line);
                    self.report.lacks(owner.provider, place, owner.kind, owner.type_name, Lack::Argument(path));
                }
            }
        }
    }

    fn value(&mut self, owner: &Owner, node: &Node, ty: &Type, prefix: &str) {
        match ty {
            Type::Object(schema) => self.arguments(owner, node, schema, prefix, &[]),
            Type::List(element) | Type::Set(element) => self.value(owner, node, element, prefix),
            Type::Map(element) => node.children.iter().for_each(|entry| self.value(owner, entry, element, prefix)),
            _ => {}
        }
    }

    fn expression(&mut self, used: &Use, file: &Path, line: usize) {
        match used {
            Use::Reference(words) => self.reference(&words.iter().map(String::as_str).collect::<Vec<_>>(), file, line),
            Use::Member(_) => {}
            Use::Function { local_name, function } => {
                if let Some(provider) = self.providers.get(local_name.as_str())
                    && provider.schema(Kind::Function, function).is_none()
                {
                    self.report.lacks(provider, Place::line(file, line), Kind::Function, function, Lack::Type);
                }
            }
        }
    }

    fn reference(&mut self, words: &[&str], file: &Path, line: usize) {
        let (kind, type_name, name, rest) = match words {
            ["data", type_name, name, rest @ ..] => (Kind::DataSource, *type_name, *name, rest),
            ["ephemeral", type_name, name, rest @ ..] => (Kind::Ephemeral, *type_name, *name, rest),
            [type_name, name, rest @ ..] => (Kind::Resource, *type_name, *name, rest),
            _ => return,
        };
        let Some(declared) = self.declared.get(&(kind, type_name, name)) else { return };
        // An instance's key comes first, and with for_each it may be written after a dot.
        let attribute = rest.get(usize::from(declared.has_for_each || rest.first() == Some(&INDEX)));
        if let Some(attribute) = attribute
            && *attribute != INDEX
            && declared.schema.find(attribute).is_none()
        {
            let place = Place::line(file, line);
            self.report.lacks(declared.provider, place, kind, type_name, Lack::Attribute((*attribute).into()));
        }
    }
}
