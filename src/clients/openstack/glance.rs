//! Glance, which keeps images.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::{Collection, Kind, ServiceType};
use crate::transport::create::{Search, Twins, create_once};
use crate::transport::http::Method;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, Result};

pub const IMAGES: Kind = Kind::new(ServiceType::Image, "images", "image", "images").unwrapped();
pub const MEMBERS: Kind = Kind::new(ServiceType::Image, "images/{image_id}/members", "member", "members")
    .unwrapped()
    .identified_by("member_id");

/// The filter for exactly this text. Glance would read a colon in it as the end of an operator.
pub fn equal_to(text: &str) -> String {
    if text.contains(':') { format!("eq:{text}") } else { text.to_owned() }
}

/// The fields of every image. All other keys are its properties.
const FIELDS: &str = "id name status tags container_format disk_format min_disk min_ram owner protected visibility \
                      os_hidden checksum size virtual_size metadata created_at updated_at file schema self";

pub fn properties(image: &Value) -> BTreeMap<String, String> {
    let entries = image.as_object().into_iter().flatten().filter(|(key, _)| !FIELDS.split(' ').any(|it| it == *key));
    entries.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.to_owned()))).collect()
}

/// Whether Glance itself keeps this property.
pub fn is_reserved(property: &str) -> bool {
    matches!(property, "stores" | "direct_url" | "os_hash_algo" | "os_hash_value") || property.starts_with("os_glance")
}

/// Sets each key to its value, or removes it where that is null.
pub async fn patch(images: &Collection, id: &str, changes: &Value) -> Result<Value> {
    let operations = changes.as_object().cloned().into_iter().flatten().flat_map(|(key, value)| {
        let path = format!("/{}", key.replace('~', "~0").replace('/', "~1"));
        // Glance refuses to remove what is absent. Adding it first makes the request safe to repeat.
        let removal = value.is_null().then(|| json!({"op": "remove", "path": path}));
        let value = if value.is_null() { "".into() } else { value };
        [json!({"op": "add", "path": path, "value": value})].into_iter().chain(removal)
    });
    let request = images.request(Method::PATCH, &[id])?;
    let request = request.header("content-type", "application/openstack-images-v2.1-json-patch");
    images.call(request.json(&operations.collect::<Vec<_>>()).repeatable(true)).await
}

/// Streams a file into a new image.
pub async fn upload(images: &Collection, id: &str, file: &Path) -> Result<()> {
    let request = images.request(Method::PUT, &[id, "file"])?.header("content-type", "application/octet-stream");
    let send = || async {
        match images.service().send(request.clone().file(file)).await {
            // An earlier attempt arrived after all.
            Err(refusal) if refusal.is(ErrorKind::Conflict) && images.get(id).await?["status"] == "active" => Ok(()),
            other => other.map(drop),
        }
    };
    // After a broken upload, the image is `saving` until Glance notices.
    wait::while_busy("the image to accept its data", |refusal| refusal.is(ErrorKind::Conflict), send).await
}

/// Has Glance fetch a new image's data itself.
pub async fn import_from(images: &Collection, id: &str, url: &str) -> Result<()> {
    let body = json!({"method": {"name": "web-download", "uri": url}});
    let request = images.request(Method::POST, &[id, "import"])?.json(&body);
    let send = || async { images.service().send(request.clone()).await.map(drop) };
    let search = || async {
        let image = images.get(id).await?;
        let has_begun = image["status"] != "queued" || image.get("os_glance_import_task").is_some();
        Ok(if has_begun { Search::Ours(()) } else { Search::Nothing })
    };
    create_once(Twins::Refused, send, search).await
}

/// Waits until the image is active, and gives it.
pub async fn ready(images: &Collection, id: &str) -> Result<Value> {
    let poll = || async {
        let image = images.get(id).await?;
        let is_listed = |key: &str| image[key].as_str().is_some_and(|stores| !stores.is_empty());
        let has_failed = is_listed("os_glance_failed_import") && !is_listed("os_glance_importing_to_stores");
        match image["status"].as_str().unwrap_or_default() {
            // An import goes on writing to the image until it drops its lock.
            "active" if !is_listed("os_glance_import_task") => Ok(Progress::Done(image)),
            status if status != "active" && (has_failed || status == "killed") => Err(failure(images, id).await),
            "queued" if !is_listed("os_glance_import_task") && last_task(images, id).await["status"] == "failure" => {
                Err(failure(images, id).await)
            }
            status => Ok(Progress::Pending(status.to_owned())),
        }
    };
    wait::until("the image to be active", poll).await
}

/// Null on a cloud that does not show an image's tasks.
async fn last_task(images: &Collection, id: &str) -> Value {
    let tasks = images.service().get(&["images", id, "tasks"]).await.unwrap_or_default();
    tasks["tasks"].as_array().and_then(|tasks| tasks.last()).cloned().unwrap_or_default()
}

async fn failure(images: &Collection, id: &str) -> Error {
    let task = last_task(images, id).await;
    let reason = task["message"].as_str().filter(|message| !message.is_empty()).unwrap_or("it gives no reason");
    Error::new(ErrorKind::Other, format!("Glance could not take the image's data: {reason}"))
}
