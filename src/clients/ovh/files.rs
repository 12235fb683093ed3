//! The `ovh.conf` files, which OVHcloud's SDKs and its CLI share.

use ini::{Ini, ParseOption};

use super::settings::{Setting, wrong};
use crate::transport::{Result, file};

/// Merged key by key; the last wins.
const PATHS: [&str; 3] = ["/etc/ovh.conf", "~/.ovh.conf", "./ovh.conf"];

pub(super) struct Files(Vec<(&'static str, Ini)>);

impl Files {
    pub fn read() -> Result<Self> {
        PATHS.into_iter().map(|path| Ok((path, parse(path)?))).collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, section: &str, name: &'static str) -> Option<Setting> {
        let (path, value) = self.0.iter().rev().find_map(|(path, ini)| {
            Some((path, ini.section_all(Some(section)).flat_map(|section| section.get_all(name)).last()?))
        })?;
        Setting::new(name, value, format!("[{section}] in {path}"))
    }
}

fn parse(path: &str) -> Result<Ini> {
    let text = file::read_text_if_present(path)?.unwrap_or_default();
    // The parser takes an indented comment for the start of a key.
    let text = text.lines().flat_map(|line| line.split('\r')).map(str::trim).collect::<Vec<_>>().join("\n");
    let ini = Ini::load_from_str_opt(&text, ParseOption { enabled_escape: false, ..ParseOption::default() })
        .map_err(|error| wrong(format!("{path} is not an INI file: at line {}, {}", error.line, error.msg)))?;
    // It also joins a line that has no `=` to the next key, which would silently drop that setting.
    if ini.iter().flat_map(|(_, section)| section.iter()).any(|(key, _)| key.contains('\n')) {
        return Err(wrong(format!("{path} has a line that is neither a comment, a [section] nor `key = value`")));
    }
    Ok(ini)
}
