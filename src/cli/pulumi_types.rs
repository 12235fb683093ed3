//! `tetra pulumi-types`: what the Pulumi plugin needs to know of each type, and protocol 6 cannot tell it.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Map, json};

use crate::framework::{ProviderDefinition, ResourceType};

pub fn run(provider: &ProviderDefinition) -> Result<()> {
    let catalog = (provider.catalog)();
    let resource = |resource: &ResourceType| {
        json!({
            "name": resource.pulumi,
            "deletedFirst": resource.is_deleted_first,
            "singleItems": resource.single_items,
            "idFrom": resource.identity.last().filter(|_| resource.schema().find("id").is_none()),
        })
    };
    let resources: Map<_, _> = catalog.resources.values().map(|it| (it.name.to_owned(), resource(it))).collect();
    let sources = catalog.data_sources.values().filter_map(|it| it.about);
    let sources: Map<_, _> = sources.map(|it| (it.name.to_owned(), json!({"name": it.pulumi}))).collect();
    Ok(writeln!(io::stdout(), "{}", json!({"resources": resources, "dataSources": sources}))?)
}
