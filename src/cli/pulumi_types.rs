//! `tetra pulumi-types`: what the Pulumi plugin needs to know of each type, and protocol 6 cannot tell it.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Map, json};

use crate::framework::{About, LookupType, ProviderDefinition, ResourceType, Upstream};
use crate::model::{Attribute, Object};

pub fn run(provider: &ProviderDefinition) -> Result<()> {
    let catalog = (provider.catalog)();
    let resource = |resource: &ResourceType| {
        json!({
            "name": resource.pulumi,
            "deletedFirst": resource.is_deleted_first,
            "uniqueBy": resource.unique_by,
            "onOldSdk": resource.upstream == Upstream::Sdk,
            "singleItems": single_items(resource, resource.schema()),
            "names": names(resource),
            "idFrom": resource.identity.last().filter(|_| resource.schema().find("id").is_none_or(|id| id.is_argument())),
        })
    };
    let resources: Map<_, _> = catalog.resources.values().map(|it| (it.name.to_owned(), resource(it))).collect();
    let source = |source: &LookupType| {
        let about = source.about?;
        let declared =
            json!({"name": about.pulumi, "singleItems": single_items(&about, source.schema()), "names": names(&about)});
        Some((about.name.to_owned(), declared))
    };
    let sources: Map<_, _> = catalog.data_sources.values().filter_map(source).collect();
    Ok(writeln!(io::stdout(), "{}", json!({"resources": resources, "dataSources": sources}))?)
}

fn names(about: &About) -> serde_json::Value {
    about.pulumi_names.iter().copied().collect()
}

/// The paths of the lists that a type declares single, and of the single structs within them.
fn single_items(about: &About, schema: &Object) -> Vec<String> {
    fn within(parent: &Attribute, path: &str) -> Vec<String> {
        let of_child = |child: &Attribute| {
            let path = format!("{path}.{}", child.name);
            within(child, &path).into_iter().chain(child.is_single.then_some(path))
        };
        parent.ty.object().into_iter().flat_map(|object| &object.attributes).flat_map(of_child).collect()
    }
    let declared = about.single_items.iter().filter_map(|path| Some((schema.find_nested(path)?, *path)));
    declared.flat_map(|(it, path)| within(it, path).into_iter().chain([path.to_owned()])).collect()
}
