//! `ovh_iam_resource_group` and its data sources.

use async_trait::async_trait;

use super::{Origin, insist_on};
use crate::engine::{Errand, Reach, Remote};
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;

const PATH: &str = "v2/iam/resourceGroup";

/// A set of resources that a policy can cover as one.
#[derive(Model)]
#[tf(camel_case)]
pub struct ResourceGroup {
    /// The id that OVHcloud gave the group.
    id: Field<String>,
    /// The group's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The URNs of its members.
    #[tf(optional, set, wire = "resources[].urn")]
    resources: Field<Vec<String>>,
    /// The name by which policies refer to the group.
    urn: Field<String>,
    /// Whether OVHcloud manages it, so that it cannot be changed.
    read_only: Field<bool>,
    #[tf(flatten)]
    origin: Origin,
}

impl Managed for ResourceGroup {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_iam_resource_group", Upstream::Sdk, Loses::Nothing, "Iam/ResourceGroup")
        .pulumi_names(&[("urn", "GroupURN")]);
    const REST: Rest = Rest::object(&Groups, Proof::None);

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        insist_on(body, "resources", json!([]));
    }
}

/// Reads a resource group.
#[derive(Model)]
pub struct GroupLookup {
    #[tf(flatten, computed, with = (["id"], Attribute::required))]
    group: ResourceGroup,
}

impl Lookup for GroupLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_resource_group", Upstream::Sdk, "Iam/getResourceGroup")
        .pulumi_names(&[("urn", "GroupURN")]);
    const DIALECT: &'static dyn Dialect = &Groups;
    const KEY: Option<&'static str> = Some("id");
}

/// Lists the account's resource groups.
#[derive(Model)]
pub struct GroupList {
    /// A checksum of the ids.
    id: Field<String>,
    /// The groups' ids.
    #[tf(set, reads = "items[].id")]
    resource_groups: Field<Vec<String>>,
}

impl Lookup for GroupList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_iam_resource_groups", Upstream::Sdk, "Iam/getResourceGroups");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).checksum_id("id");
}

/// A group shows its members' URNs only when it is asked for details.
struct Groups;

struct Detailed {
    plain: Opened,
    details: (String, String),
}

#[async_trait]
impl Dialect for Groups {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let plain = Flat::new(PATH, "id").opened(errand)?;
        Ok(Box::new(Detailed { plain, details: ("details".into(), "true".into()) }))
    }
}

#[async_trait]
impl Remote for Detailed {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        self.plain.objects.get_with(id, &[&self.details]).await
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        self.plain.objects.list(&[&self.details]).await
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.plain.created_at(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.get(id).await
    }
}
