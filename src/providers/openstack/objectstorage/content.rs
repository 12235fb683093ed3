//! Where an object's bytes come from.

use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use percent_encoding::percent_decode_str;
use tokio::io::AsyncReadExt;

use crate::clients::openstack::swift::Item;
use crate::planning::openstack::swift::{same_etag, same_path};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{Reply, Request};

pub const MANIFEST: &str = "x-object-manifest";

pub enum Content<'a> {
    Text(&'a str),
    File(PathBuf),
    /// `CONTAINER/OBJECT`, percent-encoded.
    CopyOf(&'a str),
    /// `CONTAINER/PREFIX`, percent-encoded.
    Manifest(&'a str),
}

impl Content<'_> {
    /// The MD5 sum that Swift will report. A manifest has none of its own.
    pub async fn etag(&self, swift: &Service) -> Result<Option<String>> {
        match self {
            Self::Text(text) => Ok(Some(hex::encode(Md5::digest(text)))),
            Self::File(path) => md5_of_file(path).await.map(Some).at("source"),
            Self::CopyOf(path) => etag_of_original(swift, path).await.at("copy_from"),
            Self::Manifest(_) => Ok(None),
        }
    }

    /// Whether the object that a HEAD `found` has this content, whose sum is `etag`.
    pub fn is_in(&self, found: &Reply, etag: Option<&str>) -> bool {
        match (self, found.header(MANIFEST)) {
            (Self::Manifest(ours), Some(theirs)) => same_path(ours, theirs),
            (_, None) => etag.zip(found.header("etag")).is_some_and(|(ours, theirs)| same_etag(ours, theirs)),
            _ => false,
        }
    }

    /// Completes a PUT. Given the sum, Swift refuses bytes that were damaged on the way.
    pub fn put(&self, request: Request, etag: Option<&str>) -> Request {
        let checked = |request: Request| request.header("etag", etag.unwrap_or_default());
        match self {
            Self::Text(text) => checked(request).bytes((*text).to_owned()),
            Self::File(path) => checked(request).file(path),
            Self::CopyOf(path) => request.header("x-copy-from", path),
            Self::Manifest(prefix) => request.header(MANIFEST, prefix),
        }
    }
}

async fn md5_of_file(path: &Path) -> Result<String> {
    let unreadable = |error| Error::new(format!("cannot read {}: {error}", path.display()));
    // Opening a pipe would block, and a device might never end.
    if !tokio::fs::metadata(path).await.map_err(unreadable)?.is_file() {
        return Err(unreadable(std::io::Error::other("it is not a regular file")));
    }
    let mut file = tokio::fs::File::open(path).await.map_err(unreadable)?;
    let (mut sum, mut chunk) = (Md5::new(), Vec::with_capacity(256 << 10));
    while file.read_buf(&mut chunk).await.map_err(unreadable)? > 0 {
        operation::check_stop()?;
        sum.update(&chunk);
        chunk.clear();
    }
    Ok(hex::encode(sum.finalize()))
}

async fn etag_of_original(swift: &Service, path: &str) -> Result<Option<String>> {
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let (container, name) =
        path.split_once('/').ok_or_else(|| Error::new("It must have the form CONTAINER/OBJECT."))?;
    let original = Item::container(swift, container)?.object(name)?.find().await?;
    let original = original.ok_or_else(|| Error::new(format!("There is no object {path:?} to copy.")))?;
    // A large object's etag is not the sum of its bytes, and its copy's is.
    let is_large = original.header(MANIFEST).or(original.header("x-static-large-object")).is_some();
    Ok(original.header("etag").filter(|_| !is_large).map(str::to_owned))
}
