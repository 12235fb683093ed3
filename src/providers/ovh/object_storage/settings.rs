//! The parts of a bucket.

use crate::providers::ovh::prelude::*;

pub const SWITCH: [&str; 2] = ["enabled", "disabled"];
const REPLICA_CLASSES: [&str; 8] = [
    "STANDARD",
    "STANDARD_IA",
    "HIGH_PERF",
    "ONEZONE_IA",
    "INTELLIGENT_TIERING",
    "GLACIER",
    "GLACIER_IR",
    "DEEP_ARCHIVE",
];

#[derive(Model)]
#[tf(camel_case)]
pub struct Encryption {
    /// `AES256` encrypts new objects with keys that OVHcloud keeps.
    #[tf(optional, computed, one_of = ["AES256", "plaintext"])]
    sse_algorithm: Field<String>,
}

#[derive(Model)]
pub struct Versioning {
    /// Whether earlier versions of an object are kept. Once enabled, it can be suspended but not disabled.
    #[tf(optional, computed, one_of = ["enabled", "suspended", "disabled"])]
    status: Field<String>,
}

#[derive(Model)]
pub struct ObjectLock {
    /// Whether objects can be locked. It is fixed when the bucket is made, so a change replaces the bucket.
    #[tf(optional, computed, one_of = SWITCH)]
    pub status: Field<String>,
    /// The lock that every new object gets.
    #[tf(optional, computed)]
    rule: Field<Retention>,
}

#[derive(Model)]
struct Retention {
    /// Users with the right to can lift a `governance` lock. Nobody can lift a `compliance` lock.
    #[tf(optional, computed, one_of = ["governance", "compliance"])]
    mode: Field<String>,
    /// How long the lock lasts, as an ISO 8601 duration such as `P30D`.
    #[tf(optional, computed, same_as = same_period)]
    period: Field<String>,
}

/// The API answers `P2W` for `P14D`.
fn same_period(one: &str, other: &str) -> bool {
    let days = |period: &str| {
        let add = |sum: u64, part: &str| {
            let (count, unit) = part.split_at_checked(part.len().checked_sub(1)?)?;
            let (_, days) = [("D", 1), ("W", 7), ("M", 30), ("Y", 365)].into_iter().find(|it| it.0 == unit)?;
            sum.checked_add(count.parse::<u64>().ok()?.checked_mul(days)?)
        };
        period.strip_prefix('P')?.split_inclusive(char::is_alphabetic).try_fold(0, add)
    };
    days(one).is_some_and(|count| days(other) == Some(count))
}

#[derive(Model)]
pub struct Replication {
    /// Which objects are copied where. Both buckets need versioning.
    #[tf(optional, computed)]
    pub rules: Field<Vec<Rule>>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Rule {
    /// The rule's name.
    #[tf(optional, computed)]
    id: Field<String>,
    /// Whether the rule is in force.
    #[tf(optional, computed, one_of = SWITCH)]
    status: Field<String>,
    /// Among rules that match an object, the one with the highest number wins.
    #[tf(optional, computed)]
    priority: Field<i64>,
    /// Whether deleting an object also marks its copy as deleted.
    #[tf(optional, computed, one_of = SWITCH)]
    delete_marker_replication: Field<String>,
    /// Limits the rule to some objects.
    #[tf(optional, computed)]
    filter: Field<Selection>,
    /// Where the copies go.
    #[tf(optional, computed)]
    pub destination: Field<Destination>,
}

#[derive(Model)]
struct Selection {
    /// What their keys start with.
    #[tf(optional, computed)]
    prefix: Field<String>,
    /// Tags that they all have.
    #[tf(optional, computed)]
    tags: Field<Map>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Destination {
    /// The other bucket's name.
    #[tf(required)]
    pub name: Field<String>,
    /// The other bucket's region.
    #[tf(required, same_as = str::eq_ignore_ascii_case)]
    pub region: Field<String>,
    /// The storage class of the copies.
    #[tf(optional, computed, one_of = REPLICA_CLASSES)]
    storage_class: Field<String>,
    /// Whether destroying this bucket also empties and deletes the other.
    #[tf(optional, local, recorded)]
    pub remove_on_main_bucket_deletion: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
pub struct StoredObject {
    /// The object's name in the bucket.
    key: Field<String>,
    /// Its size in bytes.
    size: Field<i64>,
    /// A hash that changes with its content.
    etag: Field<String>,
    /// When it was last written.
    last_modified: Field<String>,
    /// Its storage class, such as `STANDARD`.
    storage_class: Field<String>,
    /// Which version of it this is, in a bucket that keeps versions.
    version_id: Field<String>,
    /// Whether this is its newest version.
    is_latest: Field<bool>,
    /// Whether this version only says that it was deleted.
    is_delete_marker: Field<bool>,
}
