//! `openstack_objectstorage_account_v1`

use super::{metadata, ownership};
use crate::clients::openstack::swift::{ACCOUNT_METADATA, Item};
use crate::planning::openstack::swift::{canonical_key, same_metadata};
use crate::providers::openstack::shared::prelude::*;

/// The cloud's operator sets it, and nobody else can remove it.
const QUOTA_KEY: &str = "quota-bytes";
/// Headers that describe one request, and secrets.
const UNLISTED: [&str; 5] =
    ["date", "x-trans-id", "x-openstack-request-id", "x-account-meta-temp-url-key", "x-account-meta-temp-url-key-2"];

/// The settings of a project's object storage account, which always exists. A destroy removes only the metadata.
#[derive(Model)]
pub struct Account {
    #[tf(flatten)]
    base: Base,
    /// The project. Defaults to the provider's; another needs Swift's reseller role.
    #[tf(optional, computed, replace)]
    project_id: Field<String>,
    /// Labels, and settings such as `Temp-URL-Key`. Keys that are not named here are left alone.
    #[tf(optional, same_if = same_metadata)]
    metadata: Field<Map>,
    /// The headers with which Swift describes the account, without the keys for temporary URLs.
    #[tf(volatile)]
    headers: Field<Map>,
    /// The size of all its objects, in bytes.
    #[tf(volatile)]
    bytes_used: Field<i64>,
    /// The limit on that size, or 0 if there is none.
    #[tf(volatile)]
    quota_bytes: Field<i64>,
    /// How many containers it has.
    #[tf(volatile)]
    container_count: Field<i64>,
    /// How many objects it has.
    #[tf(volatile)]
    object_count: Field<i64>,
}

impl Resource for Account {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_objectstorage_account_v1", Upstream::Sdk, Loses::Nothing, "objectstorage/AccountV1")
            .deleted_first()
            .import_id("PROJECT_ID")
            .holds(Holds::Items("metadata"))
            .timeouts(Timeouts::minutes(20));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        metadata::validate(&self.metadata, diagnostics);
    }

    fn import(&mut self) -> Result<()> {
        self.project_id = self.base.id.clone();
        Ok(())
    }

    /// An import, and upstream's state, hold the quota too. Leaving it out of the configuration is no change.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = &plan.prior
            && prior.metadata.is_known()
            && !self.metadata.is_unknown()
            && same_metadata(&self.metadata.to_value(), &prior.removable_metadata().to_value())
        {
            self.metadata = prior.metadata.clone();
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        if self.project_id.non_empty().is_none() {
            let token = cx.client.token().await?;
            let unscoped = || Error::new("The login names no project, so `project_id` must be set.").at("project_id");
            self.project_id.set(token.project_id().ok_or_else(unscoped)?);
        }
        self.change(&Field::Null, &self.metadata, cx).await?;
        self.base.id = self.project_id.clone();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        let reply = self.item(cx).await?.head().await?;
        let number = |name| reply.header(name).and_then(|text| text.parse::<i64>().ok());
        self.bytes_used = number("x-account-bytes-used").into();
        self.quota_bytes = number("x-account-quota-bytes").or(number("x-account-meta-quota-bytes")).into();
        self.container_count = number("x-account-container-count").into();
        self.object_count = number("x-account-object-count").into();
        metadata::refresh(&mut self.metadata, &reply, ACCOUNT_METADATA, cx);
        let listed = reply.headers.keys().map(|name| name.as_str()).filter(|name| !UNLISTED.contains(name));
        self.headers
            .set(listed.filter_map(|name| Some((title_case(name), reply.header(name)?.into()))).collect::<Map>());
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.change(&prior.removable_metadata(), &self.metadata, cx).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        self.change(&self.removable_metadata(), &Field::Null, cx).await
    }
}

impl Account {
    async fn item(&self, cx: &Cx) -> Result<Item> {
        let swift = self.service(cx, ServiceType::ObjectStore).await?;
        Item::account_of(&swift, self.project_id.text()).await.at("project_id")
    }

    fn removable_metadata(&self) -> Field<Map> {
        Field::Known(
            self.metadata.or_default().into_iter().filter(|(key, _)| canonical_key(key) != QUOTA_KEY).collect(),
        )
    }

    async fn change(&self, old: &Field<Map>, new: &Field<Map>, cx: &Cx) -> Result<()> {
        let headers = metadata::changes(old, new, ACCOUNT_METADATA);
        if headers.is_empty() {
            return Ok(());
        }
        let account = self.item(cx).await?;
        let found = account.head().await?;
        let mut live = old.clone();
        metadata::refresh(&mut live, &found, ACCOUNT_METADATA, cx);
        let [prior, planned, live] =
            [old.clone(), new.clone(), live].map(|metadata| Self { metadata, ..Self::blank() });
        ownership::refuse_rival(&prior, &planned, &live)?;
        metadata::warn_of_taken_keys(old, new, &found, ACCOUNT_METADATA, cx);
        account.post(&headers).await?;
        Ok(())
    }
}

/// `X-Account-Bytes-Used`, which is how configurations index `headers`.
fn title_case(header: &str) -> String {
    let starts_word = std::iter::once(true).chain(header.chars().map(|previous| previous == '-'));
    header
        .chars()
        .zip(starts_word)
        .map(|(letter, is_first)| if is_first { letter.to_ascii_uppercase() } else { letter })
        .collect()
}
