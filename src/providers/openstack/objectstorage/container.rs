//! `openstack_objectstorage_container_v1`

use super::{container_name, inherited, metadata, ownership};
use crate::clients::openstack::swift::{self, CONTAINER_METADATA, Headers, Holder, Item};
use crate::planning::openstack::swift::{same_acl, same_metadata, same_path};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{Method, Reply};

const VERSIONS_ENABLED: &str = "x-versions-enabled";
const SYNC_TO: &str = "x-container-sync-to";
const SYNC_KEY: &str = "x-container-sync-key";
const LEGACY_KINDS: [&str; 2] = ["versions", "history"];

/// A container of objects.
#[derive(Model)]
pub struct Container {
    #[tf(flatten)]
    base: Base,
    /// A name that is unique in the account.
    #[tf(required, replace, check = container_name())]
    name: Field<String>,
    /// Who may read, as a Swift ACL such as `.r:*,.rlistings` or `PROJECT_ID:USER_ID`.
    #[tf(optional, same_as = same_acl, nullable)]
    container_read: Field<String>,
    /// Who may write, as a Swift ACL.
    #[tf(optional, same_as = same_acl, nullable)]
    container_write: Field<String>,
    /// The container, usually in another cluster, that its objects are copied to.
    #[tf(optional, nullable)]
    container_sync_to: Field<String>,
    /// The secret that both ends of that copying share. An import leaves it out.
    #[tf(optional, secret, sensitive_where_named, nullable)]
    container_sync_key: Field<String>,
    /// Change this number to send `container_sync_key_wo` again.
    #[tf(optional, exact, unreadable)]
    container_sync_key_wo_version: Field<i64>,
    /// Sent as the container's MIME type. Swift itself ignores it.
    #[tf(optional, unreadable, nullable)]
    content_type: Field<String>,
    /// Keeps the earlier versions of objects. Turning it off keeps those that exist.
    #[tf(default = false, conflicts_with = ["versioning_legacy"])]
    versioning: Field<bool>,
    /// Keeps the earlier versions of objects in a second container.
    #[tf(block, set, deprecated = "Use `versioning` where the cloud has it.")]
    versioning_legacy: Field<LegacyVersioning>,
    /// Labels, and settings such as `Temp-URL-Key` or `Quota-Bytes`. Keys that are not named here are left alone.
    #[tf(optional, same_if = same_metadata)]
    metadata: Field<Map>,
    /// Lets a destroy delete every object in the container, with all its versions.
    #[tf(default = false, unreadable)]
    force_destroy: Field<bool>,
    /// The storage policy. By default it is the cluster's.
    #[tf(optional, computed, replace, same_as = str::eq_ignore_ascii_case)]
    storage_policy: Field<String>,
    /// The default storage class of its objects. Only Ceph's gateway has these.
    #[tf(optional, computed, replace)]
    storage_class: Field<String>,
}

#[derive(Clone, PartialEq, Model)]
struct LegacyVersioning {
    /// `versions`, where a delete brings back the previous version, or `history`, where it does not.
    #[tf(required, one_of_any_case = LEGACY_KINDS)]
    r#type: Field<String>,
    /// The container for the earlier versions.
    #[tf(required, same_as = same_path)]
    location: Field<String>,
}

impl Resource for Container {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_objectstorage_container_v1",
        Upstream::Sdk,
        Loses::Data("every object in the container"),
        "objectstorage/Container",
    )
    .version(1)
    .import_id("NAME")
    .timeouts(Timeouts::minutes(20))
    .adds(&["timeouts"]);

    /// `versioning` used to be the block that is now `versioning_legacy`.
    fn upgrade(_version: i64, state: &mut Value) -> Result<()> {
        state.set("versioning_legacy", state.get("versioning").clone());
        state.set("versioning", false);
        Ok(())
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        metadata::validate(&self.metadata, diagnostics);
    }

    /// Without `force_destroy`, Swift refuses to delete a container that holds anything.
    fn data_at_risk(&self) -> Option<String> {
        self.force_destroy.is_true().then(|| "every object in the container".into())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if self.name != prior.name {
            let what = format!(
                "Upstream ignores a new `name`, and this plan replaces the container. To keep it, name it {:?}.",
                prior.name.text()
            );
            plan.require_acceptance("name", what);
        }
        inherited::ask_before_undoing(&prior.to_value(), &self.to_value(), plan);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let container = Item::container(&self.locate(cx, ServiceType::ObjectStore).await?, self.name.text())?;
        let name = self.name.text();
        let mut placement = Headers::new();
        for (name, value) in
            [("x-storage-policy", &self.storage_policy), ("x-object-storage-class", &self.storage_class)]
        {
            placement.extend(value.non_empty().map(|value| (name.to_owned(), value.to_owned())));
        }
        let created = match container.find().await? {
            Some(_) => Ok(Holder::SomeoneElse),
            // The settings follow, or they would be applied to a container that someone else has just made.
            None => container.put(container.request(Method::PUT, &placement), |_| Holder::Us).await,
        };
        ownership::demand_ours(created.map_err(Error::from), &Self::ABOUT, name)?;
        cx.note_created(name.to_owned()).await;
        self.base.id = self.name.clone();
        self.send_changes(&container, &Self::blank()).await
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        let Some(reply) = self.item(cx).await?.find().await? else { return Ok(Presence::Gone) };
        let stored = self.to_value();
        self.take(&reply, cx);
        let is_unseen = |name: &str, live: &Value| match name {
            "container_read" | "container_write" | "versioning_legacy" => live.is_empty(),
            _ => matches!(name, "container_sync_to" | "container_sync_key" | "metadata"),
        };
        inherited::note_drift(&stored, self, is_unseen, cx);
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let container = self.item(cx).await?;
        let found = container.head().await?;
        let mut live = Self::from_value(&prior.to_value());
        live.take(&found, cx);
        if prior.container_sync_key_wo_version.is_known() {
            // What a write-only key was is not known, so it cannot be compared.
            live.container_sync_key = prior.container_sync_key.clone();
        }
        ownership::refuse_rival(prior, self, &live)?;
        metadata::warn_of_taken_keys(&prior.metadata, &self.metadata, swift::metadata(&found, CONTAINER_METADATA), cx);
        let keys = found.header(SYNC_KEY).zip(self.container_sync_key.non_empty());
        if prior.container_sync_key.non_empty().is_none() && keys.is_some_and(|(theirs, ours)| theirs != ours) {
            let detail = "It was set outside this configuration, and gets the configured value.";
            cx.warn("", "A container's `container_sync_key` is overwritten", detail);
        }
        self.send_changes(&container, prior).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(self.item(cx).await?.delete_container(self.force_destroy.is_true()).await?)
    }
}

impl Container {
    fn take(&mut self, reply: &Reply, cx: &Cx) {
        let header = |name: &str| Field::from(reply.header(name).map(str::to_owned));
        self.name = self.base.id.clone();
        self.container_read = header("x-container-read");
        self.container_write = header("x-container-write");
        self.container_sync_to = header(SYNC_TO);
        // A key that was set outside stays there, and out of state.
        if self.container_sync_key.non_empty().is_some() {
            self.container_sync_key = header(SYNC_KEY);
        }
        self.versioning.set(header(VERSIONS_ENABLED).text().eq_ignore_ascii_case("true"));
        let legacy =
            LEGACY_KINDS.map(|kind| LegacyVersioning { r#type: kind.into(), location: header(&location(kind)) });
        self.versioning_legacy = legacy.into_iter().find(|legacy| legacy.location.non_empty().is_some()).into();
        metadata::refresh(&mut self.metadata, swift::metadata(reply, CONTAINER_METADATA), cx.is_importing());
        // Many servers do not tell these, and their silence must not replace the container.
        for (field, name) in
            [(&mut self.storage_policy, "x-storage-policy"), (&mut self.storage_class, "x-storage-class")]
        {
            *field = reply.header(name).unwrap_or(field.text()).into();
        }
    }

    async fn send_changes(&self, container: &Item, prior: &Self) -> Result<()> {
        // Swift refuses one kind of versioning while another, or synchronisation, is on, so switching off goes first.
        let is_switch_off = |(name, value): &(String, String)| {
            let is_address = name.ends_with("-location") || name == SYNC_TO;
            (name == VERSIONS_ENABLED && value == "false") || (is_address && value.is_empty())
        };
        let (off, rest): (Headers, Headers) = self.changed_headers(prior).into_iter().partition(is_switch_off);
        for headers in [off, rest].iter().filter(|headers| !headers.is_empty()) {
            container.post(headers).await?;
        }
        Ok(())
    }

    async fn item(&self, cx: &Cx) -> Result<Item> {
        Ok(Item::container(&self.service(cx, ServiceType::ObjectStore).await?, self.base.id.text())?)
    }

    fn changed_headers(&self, prior: &Self) -> Headers {
        let mut headers = Headers::new();
        for (name, old, new) in [
            ("x-container-read", &prior.container_read, &self.container_read),
            ("x-container-write", &prior.container_write, &self.container_write),
            (SYNC_TO, &prior.container_sync_to, &self.container_sync_to),
            (SYNC_KEY, &prior.container_sync_key, &self.container_sync_key),
            ("content-type", &prior.content_type, &self.content_type),
        ] {
            if old.text() != new.text() {
                headers.insert(name.into(), new.text().into());
            }
        }
        if self.versioning.is_true() != prior.versioning.is_true() {
            headers.insert(VERSIONS_ENABLED.into(), self.versioning.is_true().to_string());
        }
        if self.versioning_legacy != prior.versioning_legacy {
            headers.extend(match self.versioning_legacy.get() {
                Some(legacy) => [(location(legacy.r#type.text()), legacy.location.or_default())],
                // This one clears either kind.
                None => [(location("versions"), String::new())],
            });
        }
        headers.extend(metadata::changes(&prior.metadata, &self.metadata, CONTAINER_METADATA));
        headers
    }
}

fn location(kind: &str) -> String {
    format!("x-{}-location", kind.to_ascii_lowercase())
}
