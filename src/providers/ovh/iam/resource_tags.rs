//! `ovh_iam_resource_tags`.

use std::ops::RangeInclusive;

use crate::providers::ovh::prelude::*;

const RESOURCES: Flat = Flat::new("v2/iam/resource", "urn");
/// How the keys of OVHcloud's own tags start.
const RESERVED: &str = "ovh:";

/// All the tags of a service, which policies' conditions can test. Destroying it removes them all.
#[derive(Model)]
pub struct ResourceTags {
    /// The service's URN.
    #[tf(reads = "urn")]
    id: Field<String>,
    /// The URN of the service to tag.
    #[tf(required, replace, non_empty)]
    urn: Field<String>,
    /// Letters, digits and `_.:/=+@-`, at most 128 in a key and 256 in a value. Any other tag is removed, except
    /// OVHcloud's own, whose keys start with `ovh:`.
    #[tf(optional, same_if = |one, other| users_own(one).eq(users_own(other)))]
    tags: Field<Map>,
}

/// State that upstream stored has OVHcloud's tags too.
fn users_own(tags: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let entries = if let Value::Map(entries) = tags { Some(entries) } else { None };
    entries.into_iter().flatten().filter(|(key, _)| !key.starts_with(RESERVED))
}

fn is_well_formed(text: &str, lengths: RangeInclusive<usize>) -> bool {
    lengths.contains(&text.len()) && text.chars().all(|it| it.is_ascii_alphanumeric() || "_.:/=+@-".contains(it))
}

fn users_keys(resource: &Json) -> impl Iterator<Item = &String> {
    resource["tags"].as_object().into_iter().flat_map(|tags| tags.keys()).filter(|key| !key.starts_with(RESERVED))
}

impl Managed for ResourceTags {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_iam_resource_tags", Upstream::Sdk, Loses::Nothing, "index/IamResourceTags")
            .identity(&["urn"])
            .deleted_first();
    const REST: Rest = Rest::singleton(&RESOURCES, "urn");

    fn validate(&self, diagnostics: &mut Diagnostics) {
        for (key, value) in self.tags.get().into_iter().flatten() {
            if key.starts_with(RESERVED) {
                diagnostics.invalid("tags", format!("The key {key:?} starts with `{RESERVED}`, which is OVHcloud's."));
            } else if !is_well_formed(key, 1..=128) || !is_well_formed(value, 0..=256) {
                let rule = "letters, digits and `_.:/=+@-`: 1 to 128 in its key, and at most 256 in its value";
                diagnostics.invalid("tags", format!("The tag {key:?} may have only {rule}."));
            }
        }
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, call: &Call) {
        if prior.urn.is_known() {
            return;
        }
        let tags = self.tags.or_default();
        let lost: Vec<_> = users_keys(live).filter(|key| !tags.contains_key(*key)).collect();
        if !lost.is_empty() {
            let detail = format!("The service had the tags {lost:?}, which `tags` lacks. Add those that should stay.");
            call.warn("tags", "Other tags are removed", detail);
        }
        body["tags"] = json!(tags);
    }

    fn removal(&self, live: &Json) -> Option<Json> {
        users_keys(live).next().map(|_| json!({ "tags": {} }))
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        if let Some(tags) = self.tags.get_mut() {
            tags.retain(|key, _| !key.starts_with(RESERVED));
        }
        Ok(())
    }
}
