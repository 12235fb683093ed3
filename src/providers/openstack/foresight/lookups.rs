//! Finding a thing the way that the create which needs it will.

use super::{Cloud, fact, items, kind};
use crate::clients::openstack::{cinder, glance, neutron, nova, octavia};
use crate::framework::foresight::{Facts, Finding, Key, Thing};
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::sharedfilesystem as manila;

const BACKUPS: Kind = Kind::new(ServiceType::BlockStorage, "backups", "backup", "backups");
const GIB: u64 = 1 << 30;

pub async fn find(thing: &Thing, cloud: &Cloud<'_>) -> Result<Finding> {
    let (key, text) = (&thing.key, thing.key.text());
    match thing.kind.as_str() {
        kind::REGION => region(cloud).await,
        kind::IMAGE => in_list(cloud, glance::IMAGES, key, Some(&glance::equal_to(text)), image).await,
        kind::FLAVOR => in_list(cloud, nova::FLAVORS, key, None, flavor).await,
        kind::VOLUME_TYPE => in_list(cloud, cinder::TYPES, key, None, no_facts).await,
        kind::NETWORK => in_list(cloud, neutron::NETWORKS, key, Some(text), no_facts).await,
        kind::SECURITY_GROUP => in_list(cloud, neutron::SECURITY_GROUPS, key, Some(text), no_facts).await,
        kind::KEY_PAIR => at_address(cloud, nova::KEYPAIRS, text, no_facts).await,
        kind::INSTANCE => at_address(cloud, nova::SERVERS, text, no_facts).await,
        kind::SERVER_GROUP => at_address(cloud, nova::SERVER_GROUPS, text, no_facts).await,
        kind::VOLUME => at_address(cloud, cinder::VOLUMES, text, volume).await,
        kind::SNAPSHOT => at_address(cloud, cinder::SNAPSHOTS, text, volume).await,
        kind::BACKUP => at_address(cloud, BACKUPS, text, volume).await,
        kind::SUBNET => at_address(cloud, neutron::SUBNETS, text, no_facts).await,
        kind::PORT => at_address(cloud, neutron::PORTS, text, no_facts).await,
        kind::LB_FLAVOR => at_address(cloud, octavia::FLAVORS, text, no_facts).await,
        kind::COMPUTE_ZONE => zone(cloud, ServiceType::Compute, text).await,
        kind::VOLUME_ZONE => zone(cloud, ServiceType::BlockStorage, text).await,
        kind::SHARE_TYPE => in_list(cloud, manila::TYPES, key, None, no_facts).await,
        kind::SHARE_NETWORK => at_address(cloud, manila::NETWORKS.0, text, no_facts).await,
        kind::SHARE_SNAPSHOT => at_address(cloud, manila::SNAPSHOTS, text, no_facts).await,
        kind::SHARE_ZONE => share_zone(cloud, text).await,
        other => Err(Error::new(format!("there is no way to look for a {other}"))),
    }
}

type Describe = fn(&Json) -> Facts;

async fn at_address(cloud: &Cloud<'_>, kind: Kind, id: &str, describe: Describe) -> Result<Finding> {
    let found = cloud.get(kind, id).await?;
    Ok(if found.is_null() { Finding::Nothing(Vec::new()) } else { Finding::One(describe(&found)) })
}

/// Without a `name_filter` the whole list is read, and then serves for every name and id.
async fn in_list(
    cloud: &Cloud<'_>,
    kind: Kind,
    key: &Key,
    name_filter: Option<&str>,
    describe: Describe,
) -> Result<Finding> {
    let (text, may_be_id, may_be_name) = (key.text(), !matches!(key, Key::Name(_)), !matches!(key, Key::Id(_)));
    let mut names = Vec::new();
    if may_be_name || name_filter.is_none() {
        let listed = cloud.list(kind, name_filter.map(|it| ("name", it)).as_slice()).await?;
        let is_it = |it: &&Json| may_be_name && it["name"] == text || may_be_id && it["id"] == text;
        match items(&listed).filter(is_it).collect::<Vec<_>>()[..] {
            [] => names
                .extend(items(&listed).filter_map(|it| it["name"].as_str().filter(|_| may_be_name)).map(Into::into)),
            [only] => return Ok(Finding::One(describe(only))),
            // The server chooses among them, and an administrator's list has other projects' too.
            _ if may_be_id => return Ok(Finding::One(Facts::default())),
            ref several => return Ok(Finding::Several(several.len())),
        }
    }
    // A list may leave out what its id still reaches.
    if may_be_id && let found @ Finding::One(_) = at_address(cloud, kind, text, describe).await? {
        return Ok(found);
    }
    Ok(Finding::Nothing(names))
}

async fn zone(cloud: &Cloud<'_>, service: ServiceType, name: &str) -> Result<Finding> {
    let list = |service: Service| async move {
        Ok(service.list(&["os-availability-zone"], "availabilityZoneInfo", NO_FILTER).await?.into())
    };
    let zones = cloud.ask(service, "zones".into(), list).await?;
    Ok(Finding::among(items(&zones).filter_map(|it| it["zoneName"].as_str()), |it| it == name))
}

async fn share_zone(cloud: &Cloud<'_>, name_or_id: &str) -> Result<Finding> {
    let zones = cloud.list(manila::ZONES, &[]).await?;
    let is_an_id = items(&zones).any(|it| it["id"] == name_or_id);
    Ok(Finding::among(items(&zones).filter_map(|it| it["name"].as_str()), |it| is_an_id || it == name_or_id))
}

/// One in which any service has an address. Keystone's serves for every region.
async fn region(cloud: &Cloud<'_>) -> Result<Finding> {
    // A login that fails says nothing of the region.
    cloud.ask(ServiceType::Identity, "login".into(), |_| async { Ok(Json::Null) }).await?;
    for service in ServiceType::ALL.into_iter().filter(|it| *it != ServiceType::Identity) {
        if cloud.session.service(service, Some(cloud.region)).await.is_ok() {
            return Ok(Finding::One(Facts::default()));
        }
    }
    Ok(Finding::Nothing(Vec::new()))
}

fn no_facts(_: &Json) -> Facts {
    Facts::default()
}

fn flavor(flavor: &Json) -> Facts {
    let number = |key: &str| flavor[key].as_i64();
    Facts::of([
        (fact::VCPUS, number("vcpus")),
        (fact::RAM, number("ram")),
        (fact::DISK, number("disk")),
        (fact::DISK_LIMIT, number("disk").filter(|size| *size > 0)),
        (fact::EPHEMERAL, number("OS-FLV-EXT-DATA:ephemeral")),
    ])
}

fn image(image: &Json) -> Facts {
    let stored = image["size"].as_u64().and_then(|bytes| bytes.div_ceil(GIB).try_into().ok());
    let status = image["status"].as_str().filter(|status| *status != "active");
    Facts {
        flaw: status.map(|status| format!("is {status}, not active")),
        is_under_way: matches!(status, Some("saving" | "uploading" | "importing")),
        ..Facts::of([(fact::RAM, image["min_ram"].as_i64()), (fact::SIZE, image["min_disk"].as_i64().max(stored))])
    }
}

fn volume(volume: &Json) -> Facts {
    let is_bootable = volume["bootable"].as_str().map(|it| it.eq_ignore_ascii_case("true"));
    // One that is still being filled becomes bootable at the end.
    let is_settled = matches!(volume["status"].as_str(), Some("available" | "in-use"));
    Facts::of([
        (fact::SIZE, volume["size"].as_i64()),
        (fact::BOOTABLE, is_bootable.filter(|_| is_settled).map(i64::from)),
    ])
}
