//! A directory as the source or the copy of a prefix.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::source::Source;
use crate::planning::etcd::diff::Sizes;
use crate::planning::etcd::paths::{Layout, quoted};
use crate::transport::{Error, ErrorKind, Result};

/// Far above anything that etcd can store, and low enough to refuse a stray disk image unread.
const LARGEST_FILE: u64 = 64 * 1024 * 1024;

/// The modes of new files and directories, before the umask.
#[derive(Clone, Copy)]
pub struct Modes {
    #[cfg_attr(not(unix), expect(dead_code))]
    pub files: u32,
    pub directories: u32,
}

/// A directory's files as keys: each by its path inside the directory, with `/` between the parts.
pub struct Files {
    root: PathBuf,
    sizes: Sizes,
    /// Of the files whose names are not UTF-8. Any other key is its own path.
    odd_paths: BTreeMap<Vec<u8>, PathBuf>,
}

impl Files {
    /// Fails now for a file that cannot be read, before any key is written.
    pub fn list(root: PathBuf) -> Result<Self> {
        let (mut sizes, mut odd_paths) = (Sizes::new(), BTreeMap::new());
        for (relative, size) in list(&root)? {
            let path = root.join(&relative);
            if size > LARGEST_FILE {
                return Err(invalid(format!("{} is larger than 64 MiB, which etcd cannot store", path.display())));
            }
            fs::File::open(&path).map_err(failed("read", &path))?;
            let key = relative.iter().map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
            odd_paths.extend(relative.to_str().is_none().then(|| (key.clone(), path)));
            sizes.insert(key, size as usize);
        }
        Ok(Self { root, sizes, odd_paths })
    }

    fn path(&self, key: &[u8]) -> PathBuf {
        self.odd_paths.get(key).cloned().unwrap_or_else(|| self.root.join(&*String::from_utf8_lossy(key)))
    }
}

impl Source for Files {
    fn sizes(&self) -> Cow<'_, Sizes> {
        Cow::Borrowed(&self.sizes)
    }

    fn size(&self, key: &[u8]) -> Option<usize> {
        self.sizes.get(key).copied()
    }

    async fn values(&self, keys: Vec<&[u8]>) -> Result<Vec<Vec<u8>>> {
        let paths: Vec<_> = keys.into_iter().map(|key| self.path(key)).collect();
        blocking(move || paths.iter().map(|path| fs::read(path).map_err(failed("read", path))).collect()).await
    }
}

/// The files in `root`, which need not exist, that `layout` has no key for. Fails if a key would leave it.
pub fn surplus(root: &Path, prefix: &str, layout: &Layout) -> Result<Vec<PathBuf>> {
    for (path, key) in layout {
        let parents = path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
        if let Some(link) = parents.map(|parent| root.join(parent)).find(|path| path.is_symlink() && path.is_dir()) {
            let (key, link) = (quoted(prefix, key), link.display());
            return Err(invalid(format!("the key {key} would be written outside the directory, through {link}")));
        }
    }
    let present = if root.try_exists().map_err(failed("open", root))? { list(root)? } else { Vec::new() };
    Ok(present.into_iter().map(|(path, _)| path).filter(|path| !layout.contains_key(path)).collect())
}

/// Whether there is a file with this content.
pub fn holds(path: &Path, content: &[u8]) -> Result<bool> {
    let same_size = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == content.len() as u64);
    Ok(same_size && fs::read(path).map_err(failed("read", path))? == content)
}

/// Makes sure of `root`, and removes these files from it.
pub fn prepare(root: &Path, surplus: &[PathBuf], modes: Modes) -> Result<()> {
    create_directories(root, modes.directories).map_err(failed("create", root))?;
    surplus.iter().map(|it| root.join(it)).try_for_each(|path| fs::remove_file(&path).map_err(failed("remove", &path)))
}

pub fn write(path: &Path, content: &[u8], modes: Modes) -> Result<()> {
    replace_file(path, content, modes).map_err(failed("write", path))
}

/// Runs this file's other functions beside the provider's work.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Error::new(ErrorKind::Other, panic.to_string()))?
}

/// The size of every file under `root`. A link to a file counts as that file.
fn list(root: &Path) -> Result<Vec<(PathBuf, u64)>> {
    if !fs::metadata(root).map_err(failed("open", root))?.is_dir() {
        return Err(invalid(format!("{} is not a directory", root.display())));
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(root).min_depth(1) {
        let entry = entry.map_err(|error| Error::new(ErrorKind::Other, error.to_string()))?;
        if entry.file_type().is_dir() {
            continue;
        }
        let path = entry.path();
        let metadata = fs::metadata(path).map_err(failed("read", path))?;
        if !metadata.is_file() {
            return Err(invalid(format!("{} is neither a file nor a link to one", path.display())));
        }
        files.push((path.strip_prefix(root).unwrap_or(path).to_owned(), metadata.len()));
    }
    files.sort();
    Ok(files)
}

/// Readers see the old content or the new, never a part. A link is replaced, not written through.
fn replace_file(path: &Path, content: &[u8], modes: Modes) -> io::Result<()> {
    let parent = path.parent().unwrap_or(path);
    create_directories(parent, modes.directories)?;
    let existing = fs::symlink_metadata(path).ok();
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        // Its files were surplus and are gone. `remove_dir` refuses should one have appeared since.
        for entry in WalkDir::new(path).contents_first(true) {
            fs::remove_dir(entry?.path())?;
        }
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(modes.files));
    let mut file = builder.prefix(".tetra-").tempfile_in(parent)?;
    if let Some(existing) = existing.filter(fs::Metadata::is_file) {
        inherit_access(file.as_file(), &existing)?;
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Whoever could read the old file must be able to read its replacement.
fn inherit_access(file: &fs::File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only members may give it to a group.
        fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid()))).ok();
    }
    file.set_permissions(old.permissions())
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn create_directories(path: &Path, mode: u32) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, mode);
    builder.recursive(true).create(path)
}

pub fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::new(ErrorKind::Other, format!("cannot {verb} {}: {error}", path.display()))
}
