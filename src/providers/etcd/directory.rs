//! A directory as the source or the copy of a prefix. Everything here blocks.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::planning::etcd::diff::Contents;
use crate::planning::etcd::paths::Layout;
use crate::transport::{Error, ErrorKind, Result};

/// Far above anything that etcd can store, and low enough to refuse a stray disk image unread.
const LARGEST_FILE: u64 = 64 * 1024 * 1024;

/// The modes of new files and directories, before the umask.
#[derive(Clone, Copy)]
pub struct Modes {
    pub files: u32,
    pub directories: u32,
}

/// What must happen for a directory to match a layout.
pub struct Work<'a> {
    root: &'a Path,
    pub writes: Vec<(&'a Path, &'a [u8])>,
    pub removals: Vec<PathBuf>,
}

/// Every file's content, by its path inside `root` with `/` between the parts.
pub fn read(root: &Path) -> Result<Contents> {
    let read_one = |(relative, size): (PathBuf, u64)| {
        let path = root.join(&relative);
        if size > LARGEST_FILE {
            return Err(invalid(format!("{} is larger than 64 MiB, which etcd cannot store", path.display())));
        }
        let parts: Vec<_> = relative.iter().map(|part| part.as_encoded_bytes()).collect();
        Ok((parts.join(&b'/'), fs::read(&path).map_err(failed("read", &path))?))
    };
    list(root)?.into_iter().map(read_one).collect()
}

/// Compares `root`, which need not exist, with `layout`. Writes nothing.
pub fn compare<'a>(root: &'a Path, layout: &'a Layout) -> Result<Work<'a>> {
    for (path, file) in layout {
        let parents = path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
        if let Some(link) = parents.map(|parent| root.join(parent)).find(|path| path.is_symlink() && path.is_dir()) {
            let (key, link) = (&file.key, link.display());
            return Err(invalid(format!("the key {key:?} would be written outside the directory, through {link}")));
        }
    }
    let mut present = if root.try_exists().map_err(failed("open", root))? { list(root)? } else { BTreeMap::new() };
    let mut writes = Vec::new();
    for (relative, file) in layout {
        let path = root.join(relative);
        let same_size = present.remove(relative) == Some(file.content.len() as u64);
        if !same_size || fs::read(&path).map_err(failed("read", &path))? != file.content {
            writes.push((relative.as_path(), file.content));
        }
    }
    Ok(Work { root, writes, removals: present.into_keys().collect() })
}

impl Work<'_> {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.removals.is_empty()
    }

    pub fn perform(&self, modes: Modes) -> Result<()> {
        create_directories(self.root, modes.directories).map_err(failed("create", self.root))?;
        // First, because a surplus file may stand where a directory is needed.
        for path in self.removals.iter().map(|relative| self.root.join(relative)) {
            fs::remove_file(&path).map_err(failed("remove", &path))?;
        }
        for (relative, content) in &self.writes {
            let path = self.root.join(relative);
            replace_file(&path, content, modes).map_err(failed("write", &path))?;
        }
        Ok(())
    }
}

/// The size of every file under `root`. A link to a file counts as that file.
fn list(root: &Path) -> Result<BTreeMap<PathBuf, u64>> {
    if !fs::metadata(root).map_err(failed("open", root))?.is_dir() {
        return Err(invalid(format!("{} is not a directory", root.display())));
    }
    let mut files = BTreeMap::new();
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
        files.insert(path.strip_prefix(root).unwrap_or(path).to_owned(), metadata.len());
    }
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

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::new(ErrorKind::Other, format!("cannot {verb} {}: {error}", path.display()))
}
