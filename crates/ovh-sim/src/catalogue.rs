//! What exists before any user acts: projects, regions, flavors and images.

use serde_json::{Value, json};
use sha1::{Digest, Sha1};

pub const PROJECT: &str = "5100000000000000000000000000000a";
pub const OTHER_PROJECT: &str = "5100000000000000000000000000000b";
pub const PROJECTS: [&str; 2] = [PROJECT, OTHER_PROJECT];

/// Public addresses that the projects own, for network entries that give only `ip`.
pub const OWNED_ADDRESSES: [&str; 3] = ["203.0.113.10", "203.0.113.11", "2001:db8::10"];

/// Each region, with its availability zones.
pub const REGIONS: [(&str, &[&str]); 3] =
    [("GRA11", &[]), ("SBG5", &[]), ("EU-WEST-PAR", &["eu-west-par-a", "eu-west-par-b", "eu-west-par-c"])];

/// Name, vCPUs, RAM in MB and disk in GB.
const FLAVORS: [(&str, u32, u32, u32); 4] =
    [("d2-2", 1, 2000, 25), ("b3-8", 2, 8000, 50), ("b3-16", 4, 16000, 100), ("c3-8", 4, 8000, 100)];
const IMAGES: [&str; 3] = ["Debian 13", "Debian 12", "Ubuntu 24.04"];

pub fn zones(region: &str) -> Option<&'static [&'static str]> {
    REGIONS.iter().find(|(name, _)| *name == region).map(|(_, zones)| *zones)
}

/// An id that is the same in every run.
pub fn stable_id(seed: &str) -> String {
    uuid::Builder::from_slice(&Sha1::digest(seed)[..16]).map(|id| id.into_uuid().to_string()).unwrap_or_default()
}

pub fn flavor_id(region: &str, name: &str) -> String {
    stable_id(&format!("flavor/{region}/{name}"))
}

pub fn image_id(region: &str, name: &str) -> String {
    stable_id(&format!("image/{region}/{name}"))
}

pub fn flavors() -> impl Iterator<Item = Value> {
    REGIONS.into_iter().flat_map(|(region, _)| {
        FLAVORS.map(|(name, vcpus, ram, disk)| {
            json!({
                "id": flavor_id(region, name), "name": name, "description": format!("{vcpus} vCPUs, {ram} MB"),
                "vcpus": vcpus, "ram": ram, "disk": disk, "gpus": 0, "bandwidth": 500, "isPublic": true,
                "location": { "region": region },
            })
        })
    })
}

pub fn images() -> impl Iterator<Item = Value> {
    REGIONS.into_iter().flat_map(|(region, _)| {
        IMAGES.map(|name| {
            json!({
                "id": image_id(region, name), "name": name, "status": "ACTIVE", "visibility": "PUBLIC",
                "minDisk": 0, "minRam": 0, "size": 3_221_225_472_u64, "defaultUser": "admin",
                "createdAt": "2026-01-05T09:00:00Z", "updatedAt": "2026-01-05T09:30:00Z",
                "location": { "region": region },
            })
        })
    })
}

/// The entry that has this id in this region.
pub fn find(mut entries: impl Iterator<Item = Value>, id: &Value, region: &str) -> Option<Value> {
    entries.find(|entry| entry["id"] == *id && entry["location"]["region"] == region)
}
