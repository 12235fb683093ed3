//! `openstack_objectstorage_account_v1`

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use super::account_dialect::{Accounts, texts};
use super::metadata;
use crate::clients::openstack::swift::ACCOUNT_METADATA;
use crate::planning::openstack::swift::{canonical_key, same_metadata, split_metadata};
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
    #[tf(optional, local, same_if = same_metadata)]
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

impl Managed for Account {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_objectstorage_account_v1", Upstream::Sdk, Loses::Nothing, "objectstorage/AccountV1")
            .deleted_first()
            .import_id("PROJECT_ID")
            .holds(Holds::Items("metadata"))
            .timeouts(Timeouts::minutes(20))
            .adds(&["timeouts"]);
    const REST: Rest = Rest::singleton(&Accounts, "project_id").hooks_apply(&["metadata"]);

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

    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, call: &Call) {
        metadata::warn_of_taken_keys(&prior.metadata, &self.metadata, texts(&live["metadata"]), call);
        *body = json!(metadata::changes(&prior.removable_metadata(), &self.metadata, ACCOUNT_METADATA));
    }

    /// A key that someone has given another value since the plan is theirs.
    fn removal(&self, live: &Json) -> Option<Json> {
        let managed = self.removable_metadata().or_default();
        let (mut ours, _) = split_metadata(&managed, texts(&live["metadata"]));
        ours.retain(|key, value| managed.get(key).is_some_and(|stored| stored.trim() == value));
        (!ours.is_empty()).then(|| json!(metadata::changes(&Field::Known(ours), &Field::Null, ACCOUNT_METADATA)))
    }

    fn take(&mut self, account: &Json) -> Result<()> {
        let headers = texts(&account["headers"]);
        let number = |name: &str| headers.get(name).and_then(|text| text.parse::<i64>().ok());
        self.bytes_used = number("x-account-bytes-used").into();
        self.quota_bytes = number("x-account-quota-bytes").or(number("x-account-meta-quota-bytes")).into();
        self.container_count = number("x-account-container-count").into();
        self.object_count = number("x-account-object-count").into();
        metadata::refresh(&mut self.metadata, texts(&account["metadata"]), false);
        let listed = headers.into_iter().filter(|(name, _)| !UNLISTED.contains(&name.as_str()));
        self.headers.set(listed.map(|(name, value)| (title_case(&name), value)).collect::<Map>());
        Ok(())
    }

    /// A conflict is reported with its values, so the keys for temporary URLs are compared by a salted hash.
    fn comparable(&self, other: &Self) -> Value {
        static SALT: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let mut other = Self::from_value(&other.to_value());
        for (_, secret) in other.metadata.get_mut().into_iter().flatten().filter(|(key, _)| metadata::is_secret(key)) {
            *secret = format!("(secret {:x})", SALT.hash_one(secret.trim()));
        }
        other.to_value()
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        if self.project_id.non_empty().is_none() {
            let token = cx.client.token().await?;
            let unscoped = || Error::new("The login names no project, so `project_id` must be set.").at("project_id");
            self.project_id.set(token.project_id().ok_or_else(unscoped)?);
        }
        engine::create(self, cx).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let account = Job::open(self, Purpose::Read, cx).await?.remote.get(self.project_id.text()).await?;
        metadata::refresh(&mut self.metadata, texts(&account["metadata"]), cx.is_importing());
        self.take(&account).map(|()| Presence::Present)
    }
}

impl Account {
    fn removable_metadata(&self) -> Field<Map> {
        Field::Known(
            self.metadata.or_default().into_iter().filter(|(key, _)| canonical_key(key) != QUOTA_KEY).collect(),
        )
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
