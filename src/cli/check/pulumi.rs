//! Holds the output of `pulumi stack export` against the types that tetra's plugin serves.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::catalog::{Catalog, Kind};
use super::report::{Lack, Report};
use super::state::{Lines, is_name};

#[derive(Deserialize)]
pub struct Deployment<'a> {
    /// Null or absent in an empty stack.
    #[serde(borrow)]
    resources: Option<Vec<Resource<'a>>>,
}

#[derive(Deserialize)]
struct Resource<'a> {
    /// `PACKAGE:MODULE:NAME`
    #[serde(rename = "type", borrow)]
    token: &'a serde_json::value::RawValue,
    /// False for a component, which no plugin of ours is asked about.
    #[serde(default)]
    custom: bool,
}

pub fn check(deployment: Deployment, lines: &mut Lines, catalog: &Catalog, report: &mut Report) -> Result<()> {
    let served: BTreeSet<_> = catalog
        .packages()
        .flat_map(|package| package.types.resources.values().map(|it| token(package.name, it.pulumi)))
        .collect();
    let former: BTreeMap<String, String> = serde_json::from_str(include_str!("../../../pulumi/former_tokens.json"))?;
    let mut counts = BTreeMap::new();
    for resource in deployment.resources.into_iter().flatten().filter(|resource| resource.custom) {
        let place = lines.of(resource.token.get());
        let token: String = serde_json::from_str(resource.token.get()).unwrap_or_default();
        let settings_of = token.strip_prefix("pulumi:providers:");
        let name = settings_of.or(token.split(':').next());
        ensure!(token.contains(':'), "it is not a stack export: {place} has no resource type");
        let Some(package) = catalog.packages().find(|package| Some(package.name) == name) else { continue };
        report.found_in_use(package);
        if settings_of.is_none() {
            ensure!(token.split([':', '/']).all(is_name), "it is not a stack export: {place} has no resource type");
            counts.entry(token).or_insert((package, place, 0)).2 += 1;
        }
    }
    for (token, (package, first, count)) in counts {
        match served.contains(former.get(&token).unwrap_or(&token)) {
            true => report.serves(package, token, count),
            false => report.lacks(package, first, Kind::Resource, &token, Lack::Type),
        }
    }
    Ok(())
}

/// `compute/VolumeAttach` is `openstack:compute/volumeAttach:VolumeAttach`.
fn token(package: &str, declared: &str) -> String {
    let (module, name) = declared.split_once('/').unwrap_or_default();
    let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
    format!("{package}:{module}/{}{rest}:{name}", initial.to_lowercase())
}
