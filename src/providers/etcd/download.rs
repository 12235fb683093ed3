//! Making a directory equal to a prefix. The keys' names decide whether it can be done, and then their values pass
//! through a page at a time, all from the same revision.

use std::path::{Path, PathBuf};

use super::directory::{self, Modes, blocking, invalid};
use super::prefix::reading;
use super::synchronization::Gap;
use crate::clients::etcd::{Client, KeyRange, KeyValue, despite_compaction};
use crate::planning::etcd::paths;
use crate::transport::Result;

pub struct Download<'a> {
    pub client: &'a Client,
    pub prefix: &'a str,
    pub root: &'a Path,
}

impl Download<'_> {
    /// Writes nothing.
    pub async fn gap(&self) -> Result<Gap> {
        despite_compaction(|| self.gap_once()).await
    }

    pub async fn copy(&self, modes: Modes) -> Result<()> {
        despite_compaction(|| self.copy_once(modes)).await
    }

    /// Trouble with the directory is no error here, which would also stop a destroy or the apply that mends it.
    async fn gap_once(&self) -> Result<Gap> {
        let (keys, revision) = self.keys().await?;
        let surplus = match self.surplus(keys).await {
            Ok(surplus) => surplus,
            Err(error) => return Ok(Gap::Blocked(error)),
        };
        let (mut pages, mut is_equal) = (self.client.pages(&self.range()).at(revision), surplus.is_empty());
        while is_equal && let Some(page) = pages.next().await.map_err(reading(self.prefix))? {
            match self.differing(page).await {
                Ok(files) => is_equal = files.is_empty(),
                Err(error) => return Ok(Gap::Blocked(error)),
            }
        }
        let surplus = surplus.iter().map(|path| path.as_os_str().as_encoded_bytes());
        Ok(Gap::new(is_equal, &format!("{}/", self.root.display()), surplus.collect()))
    }

    async fn copy_once(&self, modes: Modes) -> Result<()> {
        let (keys, revision) = self.keys().await?;
        let (root, surplus) = (self.root.to_owned(), self.surplus(keys).await?);
        // First, because a surplus file may stand where a directory is needed.
        blocking(move || directory::prepare(&root, &surplus, modes)).await?;
        let mut pages = self.client.pages(&self.range()).at(revision);
        while let Some(page) = pages.next().await.map_err(reading(self.prefix))? {
            let files = self.differing(page).await?;
            blocking(move || files.iter().try_for_each(|(path, content)| directory::write(path, content, modes)))
                .await?;
        }
        Ok(())
    }

    fn range(&self) -> KeyRange {
        KeyRange::prefix(self.prefix)
    }

    /// Without the prefix, and with the revision that has them.
    async fn keys(&self) -> Result<(Vec<Vec<u8>>, i64)> {
        let (mut pages, mut keys) = (self.client.pages(&self.range()).without_values(), Vec::new());
        while let Some(page) = pages.next().await.map_err(reading(self.prefix))? {
            keys.extend(page.iter().filter_map(|it| it.key.strip_prefix(self.prefix.as_bytes())).map(<[u8]>::to_vec));
        }
        Ok((keys, pages.revision()))
    }

    async fn surplus(&self, keys: Vec<Vec<u8>>) -> Result<Vec<PathBuf>> {
        let (root, prefix) = (self.root.to_owned(), self.prefix.to_owned());
        blocking(move || {
            let layout = paths::layout(&prefix, keys.iter().map(Vec::as_slice)).map_err(invalid)?;
            directory::surplus(&root, &prefix, &layout)
        })
        .await
    }

    /// The files of a page that are missing or have another content, each with its right one.
    async fn differing(&self, page: Vec<KeyValue>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let (root, prefix) = (self.root.to_owned(), self.prefix.to_owned());
        blocking(move || {
            let mut files = Vec::new();
            for KeyValue { key, value, .. } in page {
                let Some(key) = key.strip_prefix(prefix.as_bytes()) else { continue };
                let path = root.join(paths::file_of(&prefix, key).map_err(invalid)?);
                if !directory::holds(&path, &value)? {
                    files.push((path, value));
                }
            }
            Ok(files)
        })
        .await
    }
}
