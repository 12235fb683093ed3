//! `etcd_synchronized_directory`.

use std::path::{Component, Path, PathBuf};

use super::directory::{Files, Modes, blocking};
use super::download::Download;
use super::prefix::Writer;
use super::synchronization::{self, Gap, RECURRENCE_MEMBER, Schedule, Synchronization, synchronizing};
use super::{Cx, json_id};
use crate::clients::etcd::Client;
use crate::framework::prelude::*;

const ID_MEMBERS: [&str; 2] = ["KeyPrefix", "Directory"];
const SOURCES: &[&str] = &["directory", "key-prefix"];

/// Makes the keys under a prefix an exact copy of the files in a local directory, or the other way
/// round. Destroying the resource leaves the copy.
#[derive(Model)]
pub struct SynchronizedDirectory {
    /// The prefix and the directory's absolute path, as JSON.
    id: Field<String>,
    /// What goes in front of a file's path within the directory to make its key.
    #[tf(required, non_empty, replace)]
    key_prefix: Field<String>,
    /// The local directory. Hidden files and all depths count.
    #[tf(required, non_empty, replace, same_as = is_same_directory)]
    directory: Field<String>,
    /// Which side is copied. Whatever only the other side holds is deleted.
    #[tf(required, one_of = SOURCES, replace, unreadable)]
    source: Field<String>,
    #[tf(flatten)]
    schedule: Schedule,
    /// The octal mode of files that the copy creates, before the umask.
    #[tf(default = "0700", check = check::text(mode), recorded, unreadable)]
    files_permission: Field<String>,
    /// The octal mode of directories that the copy creates, before the umask.
    #[tf(default = "0700", check = check::text(mode), recorded, unreadable)]
    directory_permission: Field<String>,
}

impl Resource for SynchronizedDirectory {
    type Client = Client;
    const ABOUT: About =
        About::resource("etcd_synchronized_directory", Upstream::Sdk, Loses::Nothing, "index/SynchronizedDirectory")
            .deleted_first()
            .import_id(r#"{"KeyPrefix":"PREFIX","Directory":"DIRECTORY"}"#)
            .immutable();

    synchronizing!();

    fn import(&mut self) -> Result<()> {
        let id = json_id::Decoded::new(self.id.text(), ID_MEMBERS, &[RECURRENCE_MEMBER, ("Source", SOURCES)])?;
        [self.key_prefix, self.directory] = ID_MEMBERS.map(|member| id.get(member));
        self.source = id.get("Source");
        self.schedule = Schedule::imported(id.get(RECURRENCE_MEMBER.0));
        self.identify()
    }
}

impl Synchronization for SynchronizedDirectory {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn is_located(&self) -> bool {
        self.key_prefix.is_known() && self.directory.is_known() && self.source.is_known()
    }

    fn identify(&mut self) -> Result<()> {
        let directory = format!("{}/", self.root()?.to_string_lossy().trim_end_matches('/'));
        self.id.set(json_id::encode(ID_MEMBERS, [self.key_prefix.text(), &directory]));
        Ok(())
    }

    async fn gap(&self, client: &Client) -> Result<Gap> {
        let (prefix, root) = (self.key_prefix.text(), self.root()?);
        if self.writes_files() {
            return Ok(Download { client, prefix, root: &root }.gap().await?);
        }
        match blocking(move || Files::list(root)).await {
            Ok(files) => Gap::under(client, prefix, &files).await,
            // Failing here would also stop a destroy, or the apply that makes the directory.
            Err(error) => Ok(Gap::Blocked(error)),
        }
    }

    async fn copy(&self, cx: &Cx) -> Result<()> {
        let (prefix, root) = (self.key_prefix.text(), self.root()?);
        if self.writes_files() {
            let parse = |field: &Field<String>| mode(field.text()).map_err(Error::new);
            let modes =
                Modes { files: parse(&self.files_permission)?, directories: parse(&self.directory_permission)? };
            return Download { client: &cx.client, prefix, root: &root }.copy(modes).await.at("directory");
        }
        let files = blocking(move || Files::list(root)).await.at("directory")?;
        Writer::new(cx, prefix).write(&files, None).await?;
        Ok(())
    }
}

impl SynchronizedDirectory {
    fn writes_files(&self) -> bool {
        self.source.text() == "key-prefix"
    }

    fn root(&self) -> Result<PathBuf> {
        absolute(self.directory.text()).map_err(|error| Error::new(error.to_string()).at("directory"))
    }
}

/// Resolves `..` by the path's text and follows no link, as upstream does for its ids.
fn absolute(directory: &str) -> std::io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for component in std::path::absolute(Path::new(directory))?.components() {
        match component {
            Component::ParentDir => drop(path.pop()),
            other => path.push(other),
        }
    }
    Ok(path)
}

fn is_same_directory(first: &str, second: &str) -> bool {
    matches!((absolute(first), absolute(second)), (Ok(first), Ok(second)) if first == second)
}

fn mode(text: &str) -> Result<u32, String> {
    let mode = u32::from_str_radix(text.trim(), 8).ok().filter(|mode| *mode <= 0o777);
    mode.ok_or_else(|| "is not an octal mode from \"0\" to \"0777\"".to_owned())
}
