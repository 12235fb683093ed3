//! `openstack_objectstorage_object_v1`

use jiff::Timestamp;

use super::content::{Content, MANIFEST};
use super::{container_name, inherited, metadata, ownership};
use crate::clients::openstack::swift::{self, Headers, Holder, Item, OBJECT_METADATA};
use crate::planning::openstack::swift::{same_etag, same_metadata, same_path, same_second, split_metadata};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::file::expand_home;
use crate::transport::http::{Method, Reply};

/// In private state: the etag of what was last written, by which a change made outside is told.
const WRITTEN: &str = "written_etag";
const SOURCES: [&str; 4] = ["content", "source", "copy_from", "object_manifest"];

/// An object in a container. A file is streamed, so its size does not matter to memory. With none of
/// `content`, `source`, `copy_from` and `object_manifest`, as after an import, the content is left as it is.
#[derive(Model)]
#[tf(at_most_one_of = SOURCES)]
pub struct StoredObject {
    #[tf(flatten)]
    base: Base,
    /// The container that holds it.
    #[tf(required, replace, check = container_name())]
    container_name: Field<String>,
    /// Its name, which may contain slashes.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The content, as text.
    #[tf(optional, unreadable)]
    content: Field<String>,
    /// The path of a file with the content. Set `etag = filemd5(...)` too, to upload it again when it changes.
    #[tf(optional, unreadable, nullable)]
    source: Field<String>,
    /// An object to copy, as `CONTAINER/OBJECT`, percent-encoded.
    #[tf(optional, unreadable, nullable)]
    copy_from: Field<String>,
    /// Makes it a dynamic large object, whose content is all the objects under this percent-encoded `CONTAINER/PREFIX`.
    #[tf(optional, same_as = same_path, computed_upstream)]
    object_manifest: Field<String>,
    /// The MD5 sum of the content. If it is set, the content must have this sum, and a change uploads it again.
    #[tf(optional, computed, same_as = same_etag, follows = SOURCES)]
    etag: Field<String>,
    /// The MIME type. By default Swift guesses it from the name.
    #[tf(optional, computed, conflicts_with = ["copy_from"], follows = ["copy_from", "detect_content_type"])]
    content_type: Field<String>,
    /// Has Swift guess the MIME type from the name, unless `content_type` is set.
    #[tf(default = false, unreadable)]
    detect_content_type: Field<bool>,
    /// The `Content-Disposition` that readers get, such as `attachment`.
    #[tf(optional, computed, conflicts_with = ["copy_from"], follows = ["copy_from"])]
    content_disposition: Field<String>,
    /// The `Content-Encoding` that readers get, such as `gzip`.
    #[tf(optional, computed, conflicts_with = ["copy_from"], follows = ["copy_from"])]
    content_encoding: Field<String>,
    /// Swift deletes the object this many seconds after its content is written, or after this number is changed.
    #[tf(optional, range = 0.., conflicts_with = ["delete_at"], unreadable, nullable)]
    delete_after: Field<i64>,
    /// When Swift deletes the object, such as `2030-01-01T00:00:00Z`.
    #[tf(optional, computed, same_as = same_second, follows = ["delete_after"])]
    #[tf(check = check::parses::<Timestamp>("a time in RFC 3339 form, such as 2030-01-01T00:00:00Z").or_empty(), nullable)]
    delete_at: Field<String>,
    /// Labels. Keys that are not named here are left alone until the content is written again.
    #[tf(optional, same_if = same_metadata)]
    metadata: Field<Map>,
    /// The size in bytes.
    #[tf(follows = SOURCES, follows = ["etag"])]
    content_length: Field<i64>,
    /// When it was last changed.
    #[tf(volatile)]
    last_modified: Field<String>,
    /// The server's time at the end of the last apply that changed it.
    #[tf(volatile)]
    date: Field<String>,
    /// The id of that apply's last request, for the cloud's support.
    #[tf(volatile)]
    trans_id: Field<String>,
}

impl Resource for StoredObject {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_objectstorage_object_v1",
        Upstream::Sdk,
        Loses::Data("the object's content"),
        "objectstorage/ContainerObject",
    )
    .import_id("CONTAINER_NAME/NAME")
    .timeouts(Timeouts::minutes(60))
    .adds(&["timeouts"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        metadata::validate(&self.metadata, diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        let is_kept_elsewhere = self.content.non_empty().is_some()
            || self.object_manifest.non_empty().is_some()
            || self.source.non_empty().is_some_and(|path| transport::file::expand_home(path).exists());
        (!is_kept_elsewhere).then(|| "the object's content, of which no other copy is known".into())
    }

    fn import(&mut self) -> Result<()> {
        let (container, name) = self.base.split_id("CONTAINER/OBJECT")?;
        (self.container_name, self.name) = (container.into(), name.into());
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return if names_content(plan) { Ok(()) } else { Err(lacks_content()) } };
        inherited::ask_before_undoing(&prior.to_value(), &self.to_value(), plan);
        if !names_content(plan) {
            self.object_manifest = prior.object_manifest.clone();
            return Ok(());
        }
        let is_overwritten = self.object_manifest.non_empty().is_none() && prior.was_changed_outside(plan);
        if is_overwritten && plan.config.etag.is_null() {
            if self.has_same_source(prior) {
                let what = "The content was changed outside this configuration, which upstream leaves be. This plan \
                            overwrites it. To keep it, configure the content that Swift has.";
                plan.require_acceptance("", what);
            }
            self.etag = Field::Unknown;
        }
        if is_overwritten && self.etag != prior.etag {
            let detail =
                format!("{:?} was changed outside this configuration, and will be overwritten.", prior.base.id.text());
            plan.loses("", "An object's content will be lost", detail);
        }
        if self.has_new_content(prior) && self.delete_after.or_default() > 0 && plan.config.delete_at.is_null() {
            self.delete_at = Field::Unknown;
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Cx) {
        if self.was_changed_outside(cx) {
            let detail = format!("{:?} was changed outside this configuration, and will be deleted.", self.path());
            cx.loses("", "An object's content will be lost", detail);
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let swift = self.locate(cx, ServiceType::ObjectStore).await?;
        let (object, id) = (self.item(&swift)?, self.path());
        let created = match object.find().await? {
            Some(_) => Ok(Holder::SomeoneElse),
            None => self.upload(&object, self.checked_etag(&swift).await?.as_deref(), None).await,
        };
        ownership::demand_ours(created, &Self::ABOUT, &id)?;
        self.base.id.set(id);
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let swift = self.locate(cx, ServiceType::ObjectStore).await?;
        let Some(reply) = self.item(&swift)?.find().await? else { return Ok(Presence::Gone) };
        if cx.recall::<String>(WRITTEN).is_none() {
            cx.remember(WRITTEN, self.etag.non_empty().or(reply.header("etag")).unwrap_or_default());
        }
        let stored = self.to_value();
        self.take(&reply, cx);
        inherited::note_drift(&stored, self, |name, _| name == "metadata", cx);
        Ok(Presence::Present)
    }

    /// Sends the content only if Swift does not have it, and never over content that the plan did not see.
    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let swift = self.service(cx, ServiceType::ObjectStore).await?;
        let (object, has_new_content) = (self.item(&swift)?, names_content(cx) && self.has_new_content(prior));
        if !names_content(cx) && self.etag.non_empty().is_some_and(|etag| !same_etag(etag, prior.etag.text())) {
            return Err(lacks_content().at("etag"));
        }
        // Reading a large file takes long, and the comparison below must be fresh.
        let etag = if has_new_content { self.checked_etag(&swift).await? } else { None };
        let Some(found) = object.find().await? else {
            return Err(Error::new(format!("{:?} was deleted since the plan was made.\n\nPlan again.", self.path())));
        };
        let wanted = self.merged_with(&found, prior, cx)?;
        if !has_new_content || self.content().is_in(&found, etag.as_deref()) {
            wanted.rewrite_headers(&object, &found, prior).await?;
        } else if !prior.was_planned_against(&found)
            || wanted.upload(&object, etag.as_deref(), Some(prior)).await? != Holder::Us
        {
            let advice = "Plan again to see what would be lost.";
            return Err(Error::new(format!(
                "Someone has changed {:?} since the plan was made.\n\n{advice}",
                self.path()
            )));
        }
        if has_new_content {
            cx.forget(WRITTEN);
        }
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(self.item(&self.service(cx, ServiceType::ObjectStore).await?)?.delete().await?)
    }
}

impl StoredObject {
    fn item(&self, swift: &Service) -> transport::Result<Item> {
        Item::container(swift, self.container_name.text())?.object(self.name.text())
    }

    fn path(&self) -> String {
        format!("{}/{}", self.container_name.text(), self.name.text())
    }

    fn content(&self) -> Content<'_> {
        let file = self.source.non_empty().map(|path| Content::File(expand_home(path)));
        file.or(self.copy_from.non_empty().map(Content::CopyOf))
            .or(self.object_manifest.non_empty().map(Content::Manifest))
            .unwrap_or(Content::Text(self.content.text()))
    }

    fn has_new_content(&self, prior: &Self) -> bool {
        self.etag != prior.etag || !self.has_same_source(prior)
    }

    fn has_same_source(&self, prior: &Self) -> bool {
        let (new, old) = (self.to_value(), prior.to_value());
        SOURCES.iter().all(|source| new.get(source) == old.get(source))
    }

    fn take(&mut self, reply: &Reply, cx: &Cx) {
        let header = |name| reply.header(name).unwrap_or_default();
        self.etag.set(header("etag"));
        self.content_type.set(header("content-type"));
        self.content_disposition.set(header("content-disposition"));
        self.content_encoding.set(header("content-encoding"));
        self.content_length = header("content-length").parse().ok().into();
        self.object_manifest = reply.header(MANIFEST).map(str::to_owned).into();
        let expiry = header("x-delete-at").parse().ok().and_then(|second| Timestamp::from_second(second).ok());
        self.delete_at.set(expiry.map(|time| time.to_string()).unwrap_or_default());
        self.last_modified.set(rfc_3339(header("last-modified")));
        metadata::refresh(&mut self.metadata, swift::metadata(reply, OBJECT_METADATA), cx.is_importing());
        // These describe the request, so following them would make every refresh a change.
        if !self.date.is_known() {
            self.date.set(rfc_3339(header("date")));
            self.trans_id.set(header("x-trans-id"));
        }
    }

    /// A manifest's etag changes with its segments, which are not its concern.
    fn was_changed_outside(&self, call: &Call) -> bool {
        self.object_manifest.non_empty().is_none()
            && call.recall::<String>(WRITTEN).is_some_and(|written| !same_etag(&written, self.etag.text()))
    }

    async fn checked_etag(&self, swift: &Service) -> Result<Option<String>> {
        match (self.content().etag(swift).await?, self.etag.non_empty()) {
            (Some(found), Some(wanted)) if !same_etag(&found, wanted) => {
                Err(Error::new(format!("The content has the MD5 sum {found}, but `etag` is {wanted}.")).at("etag"))
            }
            (etag, _) => Ok(etag),
        }
    }

    /// Every write sends all settings, so those that the plan leaves alone take the value that Swift has.
    fn merged_with(&self, found: &Reply, prior: &Self, cx: &Cx) -> Result<Self> {
        let mut live = Self::from_value(&prior.to_value());
        live.take(found, cx);
        ownership::refuse_rival(prior, self, &live)?;
        metadata::warn_of_taken_keys(&prior.metadata, &self.metadata, swift::metadata(found, OBJECT_METADATA), cx);
        let (mut merged, prior, live) = (self.to_value(), prior.to_value(), live.to_value());
        for name in ["content_type", "content_disposition", "content_encoding", "delete_at", "metadata"] {
            if merged.get(name) == prior.get(name) {
                merged.set(name, live.get(name).clone());
            }
        }
        Ok(Self::from_value(&merged))
    }

    fn was_planned_against(&self, found: &Reply) -> bool {
        match self.object_manifest.non_empty() {
            Some(prefix) => Content::Manifest(prefix).is_in(found, None),
            None => same_etag(self.etag.text(), found.header("etag").unwrap_or_default()),
        }
    }

    async fn upload(&self, object: &Item, etag: Option<&str>, over: Option<&Self>) -> Result<Holder> {
        let content = self.content();
        let is_copy = matches!(content, Content::CopyOf(_));
        let mut request = content.put(object.request(Method::PUT, &self.headers()), etag);
        // Swift's only precondition. It would apply it to the original of a copy too.
        if over.is_none() && !is_copy {
            request = request.header("if-none-match", "*");
        }
        let judge = |found: &Reply| match over {
            _ if content.is_in(found, etag) => Holder::Us,
            Some(prior) if prior.was_planned_against(found) => Holder::Unchanged,
            // The copy of a large object has no known sum, so the free name is all the proof there is.
            None if is_copy && etag.is_none() => Holder::Us,
            _ => Holder::SomeoneElse,
        };
        match object.put(request, judge).await {
            Ok(holder) => Ok(holder),
            Err(error) if error.is(ErrorKind::ReplyLost) && over.is_some() => {
                Err(error.with_hint("It may yet take effect. Plan again to see whether it has.").into())
            }
            Err(error) if error.status == Some(404) => {
                Err(error.with_hint("Check that the container exists.")).at("container_name")
            }
            Err(error) if error.status == Some(413) => Err(error
                .with_hint(
                    "It is over a quota, or over the limit for one object, usually 5 GiB. Store larger content as \
                     several objects, joined by `object_manifest`.",
                )
                .into()),
            Err(error) => Err(error.into()),
        }
    }

    /// A POST drops whatever it does not repeat, other people's metadata included.
    async fn rewrite_headers(&self, object: &Item, found: &Reply, prior: &Self) -> Result<()> {
        let managed = [self, prior].into_iter().flat_map(|it| it.metadata.or_default()).collect();
        let (_, theirs) = split_metadata(&managed, swift::metadata(found, OBJECT_METADATA));
        let mut headers = metadata::headers(theirs, OBJECT_METADATA);
        for kept in [MANIFEST, "cache-control", "content-language", "expires", "x-robots-tag"] {
            headers.extend(found.header(kept).map(|value| (kept.to_owned(), value.to_owned())));
        }
        headers.extend(self.headers());
        object.post(&headers).await?;
        Ok(())
    }

    fn headers(&self) -> Headers {
        let expiry = self.delete_at.text().parse().ok().map(Timestamp::as_second);
        let lifetime = self.delete_after.get().filter(|seconds| **seconds > 0 && expiry.is_none());
        let guesses = self.detect_content_type.is_true() && self.content_type.non_empty().is_none();
        let settings = [
            ("content-type", self.content_type.non_empty().map(str::to_owned)),
            ("x-detect-content-type", guesses.then(|| "true".to_owned())),
            ("content-disposition", self.content_disposition.non_empty().map(str::to_owned)),
            ("content-encoding", self.content_encoding.non_empty().map(str::to_owned)),
            ("x-delete-at", expiry.map(|second| second.to_string())),
            ("x-delete-after", lifetime.map(i64::to_string)),
        ];
        let mut headers = metadata::headers(self.metadata.or_default(), OBJECT_METADATA);
        headers.extend(settings.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        headers
    }
}

fn names_content(call: &Call) -> bool {
    SOURCES.iter().any(|source| !call.config().get(source).is_null())
}

fn lacks_content() -> Error {
    Error::new("There is no content to write.\n\nSet one of `content`, `source`, `copy_from` and `object_manifest`.")
}

fn rfc_3339(http_date: &str) -> String {
    let time = httpdate::parse_http_date(http_date).ok().and_then(|time| Timestamp::try_from(time).ok());
    time.map(|time| time.to_string()).unwrap_or_default()
}
