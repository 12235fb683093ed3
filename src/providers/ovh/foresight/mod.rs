//! What Public Cloud's types need and take, and how the API is asked about that.

mod rules;

use std::sync::Arc;

use async_trait::async_trait;

use super::prelude::*;
use super::project::{self, PROJECT_VARIABLE};
use crate::framework::foresight::{Facts, Finding, Meter, Place, Quota, Rule, Seer, Survey, Thing};
use crate::transport::json::{items, text};

const REGION: &str = "region";
const ZONE: &str = "zone";
const FLAVOR: &str = "flavor";
const IMAGE: &str = "image";
const SSH_KEY: &str = "SSH key";
const GROUP: &str = "instance group";
const SECURITY_GROUP: &str = "security group";
const NETWORK: &str = "network";
const VOLUME: &str = "volume";
const SNAPSHOT: &str = "snapshot";
const BACKUP: &str = "backup";
const SHARE: &str = "file share";
const SHARE_NETWORK: &str = "share network";
const QUOTA: &str = "project quota";

const V2: &str = "v2/publicCloud/project/{project}";
const V1: &str = "cloud/project/{project}";

/// Where each kind is. Nothing says that API v2 shows all that v1 has made, so a thing is missing only if no route has it.
const ROUTES: [(&str, &[(&str, &str)]); 11] = [
    (FLAVOR, &[(V2, "reference/instance/flavor"), (V1, "flavor")]),
    (IMAGE, &[(V2, "reference/instance/image"), (V1, "image"), (V1, "snapshot")]),
    (SSH_KEY, &[(V2, "sshKey"), (V1, V1_KEYS)]),
    (GROUP, &[(V2, "compute/instanceGroup")]),
    (SECURITY_GROUP, &[(V2, "securityGroup")]),
    (NETWORK, &[(V2, "network"), (V1, "region/{region}/network")]),
    (VOLUME, &[(V2, "storage/block/volume"), (V1, "volume")]),
    (SNAPSHOT, &[(V2, "storage/block/snapshot")]),
    (BACKUP, &[(V2, "storage/block/backup"), (V1, "region/{region}/volumeBackup")]),
    (SHARE, &[(V2, "storage/file/share")]),
    (SHARE_NETWORK, &[(V2, "storage/file/network"), (V1, "region/{region}/shareNetwork")]),
];
/// These are addressed by id, and named by instances.
const V1_KEYS: &str = "sshkey";

/// The numbers among a thing's facts, as the API calls them. Memory is in MB, and disks are in GB.
const NUMBERS: [&str; 5] = ["vcpus", "ram", "disk", "minRam", "minDisk"];

pub struct OvhSeer;

#[async_trait]
impl Seer for OvhSeer {
    fn rules(&self) -> &'static [Rule] {
        rules::ALL
    }

    fn place(&self, object: &Value, _call: &Call) -> Option<Place> {
        let project = match object.get(PROJECT) {
            named if named.is_empty() => project::default(PROJECT, PROJECT_VARIABLE, None).ok()?,
            named => named.as_str()?.to_owned(),
        };
        let region = ["region", "region_name"].into_iter().map(|it| object.get(it)).find(|it| !it.is_null());
        Some(Place { project, region: region.map_or(Some(""), Value::as_str)?.to_owned() })
    }

    async fn find(&self, thing: &Thing, survey: &Survey<'_>) -> Result<Finding> {
        match thing.kind.as_str() {
            REGION => return find_region(&thing.place, survey).await,
            ZONE => return find_zone(thing, survey).await,
            _ => {}
        }
        let (client, Place { project, region }, key) = (Api::client(survey.call)?, &thing.place, thing.key.text());
        let routes = ROUTES.iter().filter(|(kind, _)| *kind == thing.kind).flat_map(|(_, routes)| *routes);
        for (root, path) in routes.copied().collect::<Vec<_>>() {
            let part = |name: &str| if name == "region" { region.clone() } else { project.clone() };
            let id_field = if path == "sshKey" { "name" } else { "id" };
            let collection = client.collection(&format!("{root}/{path}"), id_field, part)?;
            let lookup = async {
                Ok(Json::from(match path {
                    V1_KEYS => collection.list(&[]).await?.into_iter().find(|it| it["name"] == key),
                    _ => collection.get(key).await.or_absent()?,
                }))
            };
            let found = survey.once(format!("{project} {region} {root}/{path}/{key}"), lookup).await?;
            if !found.is_null() {
                return Ok(Finding::One(facts(thing, &found)));
            }
        }
        Ok(Finding::Nothing(Vec::new()))
    }

    async fn quota(&self, meter: &Meter, survey: &Survey<'_>) -> Result<Option<Quota>> {
        let Place { project, region } = &meter.place;
        let collection = Api::client(survey.call)?.collection(V2, "id", |_| project.clone())?;
        let lookup = async { collection.read(&["quota"], &[&("region".to_owned(), region.clone())]).await };
        let reply = survey.once(format!("{project} {region} quota"), lookup).await?;
        let mut regions = reply["currentState"]["regions"].as_array().into_iter().flatten();
        let usage = regions.find(|it| it["location"]["region"] == *region).map(|it| &it["usage"]);
        let Some(entry) = usage.and_then(|it| it.pointer(&format!("/{}", meter.name.replace('.', "/")))) else {
            return Ok(None);
        };
        let unit = match meter.name.rsplit('.').next() {
            Some("memory") => "MB",
            Some("sizeTotal") => "GB",
            _ => "",
        };
        let numbers = entry["limit"].as_i64().zip(entry["used"].as_i64());
        let numbers = numbers.filter(|_| unit.is_empty() || entry["unit"] == unit);
        Ok(numbers.map(|(limit, used)| Quota { limit, used, unit, owner: String::new() }))
    }
}

/// One that the project has or may ask for, since nothing says that a create does not ask for it.
async fn find_region(place: &Place, survey: &Survey<'_>) -> Result<Finding> {
    let is_it = |name: &str| name.eq_ignore_ascii_case(&place.region);
    let enabled = read(&["region"], place, survey).await?;
    let names = || items(&enabled).iter().map(text);
    if names().any(is_it) {
        return Ok(Finding::One(Facts::default()));
    }
    let further = read(&["regionAvailable"], place, survey).await?;
    Ok(Finding::among(names().chain(items(&further).iter().map(|it| text(&it["name"]))), is_it))
}

async fn find_zone(Thing { place, key, .. }: &Thing, survey: &Survey<'_>) -> Result<Finding> {
    let region = read(&["region", &place.region], place, survey).await?;
    let zones = items(&region["availabilityZones"]).iter().map(text);
    Ok(Finding::among(zones, |it| it.eq_ignore_ascii_case(key.text())))
}

/// From the project in API v1.
async fn read(path: &[&str], Place { project, .. }: &Place, survey: &Survey<'_>) -> Result<Arc<Json>> {
    let collection = Api::client(survey.call)?.collection(V1, "id", |_| project.clone())?;
    Ok(survey.once(format!("{project} {V1} {path:?}"), collection.read(path, &[])).await?)
}

fn facts(thing: &Thing, found: &Json) -> Facts {
    // Flavors and images have another id in each region.
    let home = found["location"]["region"].as_str().or(found["region"].as_str());
    let elsewhere =
        home.filter(|home| [FLAVOR, IMAGE].contains(&&*thing.kind) && !home.eq_ignore_ascii_case(&thing.place.region));
    Facts {
        flaw: elsewhere.map(|home| format!("is in {home}, not in {}", thing.place.region)),
        // A flavor whose disk is 0 takes an image of any size.
        ..Facts::of(NUMBERS.map(|name| (name, found[name].as_i64().filter(|number| *number > 0))))
    }
}
