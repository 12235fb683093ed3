//! `openstack_objectstorage_container_v1`

use super::{container_name, metadata};
use crate::clients::openstack::swift::{CONTAINER_METADATA, Headers, Item};
use crate::planning::openstack::swift::{same_acl, same_metadata, same_path};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

const VERSIONS_ENABLED: &str = "x-versions-enabled";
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
    #[tf(optional, same_as = same_acl)]
    container_read: Field<String>,
    /// Who may write, as a Swift ACL.
    #[tf(optional, same_as = same_acl)]
    container_write: Field<String>,
    /// The container, usually in another cluster, that its objects are copied to.
    #[tf(optional)]
    container_sync_to: Field<String>,
    /// The secret that both ends of that copying share. Plans show it, unless it is given as `sensitive(...)`.
    // Upstream does not mark it, and a mark in state would make every container plan an update there.
    #[tf(optional, write_only_twin)]
    container_sync_key: Field<String>,
    /// Sent as the container's MIME type. Swift itself ignores it.
    #[tf(optional)]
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
    #[tf(default = false)]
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
    .timeouts(Timeouts { delete: Some(20), ..Timeouts::NONE });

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

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let container = Item::container(&self.locate(cx, ServiceType::ObjectStore).await?, self.name.text())?;
        let mut headers = self.changed_headers(&Self::blank());
        for (name, value) in
            [("x-storage-policy", &self.storage_policy), ("x-object-storage-class", &self.storage_class)]
        {
            headers.extend(value.non_empty().map(|value| (name.to_owned(), value.to_owned())));
        }
        let existed = container.head().await.or_absent()?.is_some();
        let made = container.send(container.request(Method::PUT, &headers)).await;
        // Failing with an id taints the container, and the next apply would delete one that is not ours.
        if made.is_ok() || (!existed && made.as_ref().is_err_and(|error| error.is(ErrorKind::ReplyLost))) {
            self.base.id = self.name.clone();
        }
        made?;
        if existed {
            let detail = format!("The container {:?} existed already, and is managed from now on.", self.name.text());
            cx.warn("name", "An existing container was taken over", detail);
        }
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        let Some(reply) = self.item(cx).await?.head().await.or_absent()? else { return Ok(Presence::Gone) };
        let header = |name: &str| Field::from(reply.header(name).map(str::to_owned));
        self.name = self.base.id.clone();
        self.container_read = header("x-container-read");
        self.container_write = header("x-container-write");
        // Synchronisation that was set up outside stays as it is, and its key stays out of state.
        for (field, name) in [
            (&mut self.container_sync_to, "x-container-sync-to"),
            (&mut self.container_sync_key, "x-container-sync-key"),
        ] {
            if cx.is_importing() || field.non_empty().is_some() {
                *field = header(name);
            }
        }
        self.versioning.set(header(VERSIONS_ENABLED).text().eq_ignore_ascii_case("true"));
        let legacy =
            LEGACY_KINDS.map(|kind| LegacyVersioning { r#type: kind.into(), location: header(&location(kind)) });
        self.versioning_legacy = legacy.into_iter().find(|legacy| legacy.location.non_empty().is_some()).into();
        metadata::refresh(&mut self.metadata, &reply, CONTAINER_METADATA, cx);
        // Many servers do not tell these, and their silence must not replace the container.
        for (field, name) in
            [(&mut self.storage_policy, "x-storage-policy"), (&mut self.storage_class, "x-storage-class")]
        {
            *field = reply.header(name).unwrap_or(field.text()).into();
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let container = self.item(cx).await?;
        // Swift refuses one kind of versioning while another is on, so switching off goes first.
        let is_switch_off = |(name, value): &(String, String)| {
            (name == VERSIONS_ENABLED && value == "false") || (name.ends_with("-location") && value.is_empty())
        };
        let (off, rest): (Headers, Headers) = self.changed_headers(prior).into_iter().partition(is_switch_off);
        for headers in [off, rest].iter().filter(|headers| !headers.is_empty()) {
            container.post(headers).await?;
        }
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(self.item(cx).await?.delete_container(self.force_destroy.is_true()).await?)
    }
}

impl Container {
    async fn item(&self, cx: &Cx) -> Result<Item> {
        Ok(Item::container(&self.service(cx, ServiceType::ObjectStore).await?, self.base.id.text())?)
    }

    fn changed_headers(&self, prior: &Self) -> Headers {
        let mut headers = Headers::new();
        for (name, old, new) in [
            ("x-container-read", &prior.container_read, &self.container_read),
            ("x-container-write", &prior.container_write, &self.container_write),
            ("x-container-sync-to", &prior.container_sync_to, &self.container_sync_to),
            ("x-container-sync-key", &prior.container_sync_key, &self.container_sync_key),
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
