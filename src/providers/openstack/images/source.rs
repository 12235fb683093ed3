//! Where an image's data comes from.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use tempfile::NamedTempFile;

use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{self, Anonymous, Request};
use crate::transport::{file, lock, url};

const DEFAULT_CACHE: &str = "~/.terraform/image_cache";

#[derive(Model)]
pub struct Source {
    /// A file to upload. A change of its content under the same path is not noticed.
    #[tf(optional, replace, unreadable, unsent, conflicts_with = ["image_source_url", "web_download"])]
    local_file_path: Field<String>,
    /// A URL from which the data is downloaded and then uploaded.
    #[tf(optional, replace, unreadable, unsent)]
    image_source_url: Field<String>,
    /// The user name for basic authentication at `image_source_url`.
    #[tf(optional, unreadable, unsent, conflicts_with = ["local_file_path"], recorded)]
    image_source_username: Field<String>,
    /// The password that goes with `image_source_username`.
    #[tf(optional, secret, unreadable, unsent, conflicts_with = ["local_file_path"], recorded)]
    image_source_password: Field<String>,
    /// The folder that keeps downloads, by their URL. Defaults to `~/.terraform/image_cache`.
    #[tf(optional, computed, local, recorded)]
    image_cache_path: Field<String>,
    /// Has Glance download `image_source_url` itself.
    #[tf(optional, unreadable, unsent, conflicts_with = ["verify_checksum", "decompress"], recorded)]
    web_download: Field<bool>,
    /// Unpacks a download that is compressed with gzip, bzip2, xz or zstd.
    #[tf(optional, replace, unreadable, unsent)]
    decompress: Field<bool>,
    /// Compares the MD5 that Glance reports with the file's, unless this is false.
    #[tf(optional, unreadable, unsent, recorded)]
    verify_checksum: Field<bool>,
}

pub struct LocalFile {
    pub path: PathBuf,
    /// `None` if it is not to be verified.
    pub md5: Option<String>,
}

impl Source {
    pub fn url(&self) -> &str {
        self.image_source_url.text()
    }

    /// Whether the data could be had again, as far as can be told without asking a server.
    pub fn is_at_hand(&self) -> bool {
        let has_file = self.local_file_path.non_empty().is_some_and(|path| file::expand_home(path).exists());
        has_file || !self.url().is_empty()
    }

    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.web_download.is_true() && self.to_value().get("image_source_url").is_empty() {
            diagnostics.invalid("web_download", "`web_download` needs `image_source_url` to be set too.");
        }
        if self.web_download.is_true() && self.image_source_username.non_empty().is_some() {
            let detail = "With `web_download`, Glance fetches the URL itself, and takes no login for it.";
            diagnostics.warn("image_source_username", "`image_source_username` is not sent", detail);
        }
    }

    /// State has the default in full, as upstream's does.
    pub fn fill_in_cache_path(&mut self) {
        if self.image_cache_path.non_empty().is_none() {
            self.image_cache_path.set(file::expand_home(DEFAULT_CACHE).to_string_lossy());
        }
    }

    /// The file to upload; `None` if Glance fetches the data.
    pub async fn file(&mut self, cx: &Cx) -> Result<Option<LocalFile>> {
        self.fill_in_cache_path();
        let (path, attribute) = match self.local_file_path.non_empty() {
            _ if self.web_download.is_true() => return Ok(None),
            Some(path) => (file::expand_home(path), "local_file_path"),
            None if !self.url().is_empty() => (self.download(cx).await.at("image_source_url")?, "image_source_url"),
            None => return Err(Error::new("A new image needs `local_file_path` or `image_source_url`.")),
        };
        let is_verified = self.verify_checksum != false.into();
        let digest = move |path: &Path| {
            let (mut file, mut md5) = (File::open(path)?, Md5::new());
            is_verified.then(|| io::copy(&mut file, &mut md5).map(|_| hex::encode(md5.finalize()))).transpose()
        };
        Ok(Some(LocalFile { md5: on_disk("read", &path, digest).await.at(attribute)?, path }))
    }

    /// The cache uses upstream's file names. A file appears there only once it is complete.
    async fn download(&self, cx: &Cx) -> Result<PathBuf> {
        let folder = file::expand_home(self.image_cache_path.text());
        let key = hex::encode(Md5::digest(format!("{}{}", self.url(), self.decompress.is_true())));
        let cached = folder.join(format!("{key}.img"));
        let _turn = lock::exclusive("image download", &key).await?;
        if tokio::fs::metadata(&cached).await.is_ok_and(|file| file.len() > 0) {
            return Ok(cached);
        }

        let mut request = Request::get(url::parse(self.url())?).redirect_anywhere();
        if let Some(user) = self.image_source_username.non_empty() {
            request =
                request.header("authorization", http::basic_authorization(user, self.image_source_password.text()));
        }
        // The provider's certificates and retries apply, but not the headers that are meant for the cloud.
        let options = http::Options { headers: http::HeaderMap::new(), ..cx.client.settings().http.clone() };
        let partial = on_disk("write in", &folder, |folder| {
            std::fs::create_dir_all(folder)?;
            NamedTempFile::new_in(folder)
        });
        let partial = partial.await?;
        http::Client::new(options)?.download(&Anonymous, request, partial.path()).await?;

        let decompress = self.decompress.is_true();
        on_disk("store the download as", &cached, move |cached| {
            let complete = if decompress { unpack(&partial, &folder)? } else { partial };
            Ok(complete.persist(cached).map(drop)?)
        })
        .await?;
        Ok(cached)
    }
}

/// Goes by the first bytes: mirrors give all sorts of content types.
fn unpack(packed: &NamedTempFile, folder: &Path) -> io::Result<NamedTempFile> {
    let (mut input, mut output) = (BufReader::new(packed.reopen()?), NamedTempFile::new_in(folder)?);
    match input.fill_buf()? {
        [0x1f, 0x8b, ..] => drop(io::copy(&mut flate2::bufread::MultiGzDecoder::new(input), &mut output)?),
        [b'B', b'Z', b'h', ..] => drop(io::copy(&mut bzip2::bufread::MultiBzDecoder::new(input), &mut output)?),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => drop(io::copy(&mut lzma_rust2::XzReader::new(input, true), &mut output)?),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            while !input.fill_buf()?.is_empty() {
                io::copy(
                    &mut ruzstd::decoding::StreamingDecoder::new(&mut input).map_err(io::Error::other)?,
                    &mut output,
                )?;
            }
        }
        _ => return Err(io::Error::other("`decompress` is set, but it is not gzip, bzip2, xz or zstd")),
    }
    Ok(output)
}

/// Runs slow work on `path` off the runtime's threads. `verb` completes "Cannot …".
async fn on_disk<T: Send + 'static>(
    verb: &str,
    path: &Path,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Result<T> {
    let owned = path.to_owned();
    let done = operation::unless_stopped(tokio::task::spawn_blocking(move || work(&owned))).await?;
    let done = done.unwrap_or_else(|panic| Err(io::Error::other(panic)));
    done.map_err(|error| Error::new(format!("Cannot {verb} {}: {error}", path.display())))
}
