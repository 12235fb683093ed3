//! Building URLs in which users' text stays text.

pub use ::url::Url;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Error, ErrorKind, Result};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// An http or https URL that a user or a server gave.
pub fn parse(text: &str) -> Result<Url> {
    let refuse = |cause: String| Error::new(ErrorKind::Settings, format!("not a usable URL: {cause}"));
    match Url::parse(text.trim()) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        Ok(_) | Err(::url::ParseError::RelativeUrlWithoutBase) => {
            Err(refuse("it must start with https:// or http://".into()))
        }
        Err(error) => Err(refuse(error.to_string())),
    }
}

/// `base` with each of `segments` appended as exactly one path segment.
///
/// Fails on an empty segment, `.` and `..`: no escaping stops those from addressing something else.
pub fn join(base: &Url, segments: &[impl AsRef<str>]) -> Result<Url> {
    let mut url = base.clone();
    for segment in segments {
        match segment.as_ref() {
            "" => return Err(Error::new(ErrorKind::Invalid, "an id or name must not be empty")),
            dots @ ("." | "..") => {
                return Err(Error::new(ErrorKind::Invalid, format!("{dots:?} cannot be used as an id or name")));
            }
            segment => append(&mut url, &escape(segment)),
        }
    }
    Ok(url)
}

/// `base` with a `name` appended whose slashes are part of it, as in an object store.
pub fn join_nested(base: &Url, name: &str) -> Result<Url> {
    // Dot segments would be resolved on the way, so such a name travels with its slashes escaped.
    if name.is_empty() || name.split('/').any(|part| matches!(part, "." | "..")) {
        return join(base, &[name]);
    }
    let mut url = base.clone();
    append(&mut url, &name.split('/').map(escape).collect::<Vec<_>>().join("/"));
    Ok(url)
}

/// The page that a server's paging `link` names, always on the origin of the `first` page; that one without a link.
///
/// Only what the first request did not say is taken from the link, which is its marker. Servers behind a proxy link to
/// their inner address, Octavia's links drop the filters, and Glance's keep only the last of a repeated one.
pub fn page(first: &Url, link: Option<&str>) -> Result<Url> {
    let malformed = |error| Error::new(ErrorKind::Other, format!("the link to the next page is not a URL: {error}"));
    let mut page = first.clone();
    if let Some(link) = link {
        let link = first.join(link).map_err(malformed)?;
        let is_new = |name: &str| first.query_pairs().all(|(sent, _)| sent != name);
        page.query_pairs_mut().extend_pairs(link.query_pairs().filter(|(name, _)| is_new(name)));
    }
    Ok(page)
}

/// For messages and logs: without user, password or query values, any of which can be a secret.
pub fn redacted(url: &Url) -> String {
    let mut text = format!("{}{}", url.origin().ascii_serialization(), url.path());
    let names: Vec<_> = url.query_pairs().map(|(name, _)| format!("{name}=…")).collect();
    if !names.is_empty() {
        text += &format!("?{}", names.join("&"));
    }
    text
}

/// Text that may be a URL, well-formed or not, with any `user:password@` masked.
pub fn without_password(text: &str) -> String {
    match text.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?))) {
        Some((scheme, (user, host))) if user.contains(':') => format!("{scheme}://********@{host}"),
        _ => text.to_owned(),
    }
}

/// Percent-encodes one path segment.
pub fn escape(segment: &str) -> String {
    utf8_percent_encode(segment, ESCAPED).to_string()
}

fn append(url: &mut Url, escaped: &str) {
    let path = format!("{}/{escaped}", url.path().trim_end_matches('/'));
    url.set_path(&path);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let base = parse("https://host/v1/").unwrap();
        assert_eq!(join(&base, &["a/b?c#d", "%2e é\\"]).unwrap().path(), "/v1/a%2Fb%3Fc%23d/%252e%20%C3%A9%5C");
        for unaddressable in ["", ".", ".."] {
            assert!(join(&base, &[unaddressable]).is_err() && join_nested(&base, unaddressable).is_err());
        }
        assert_eq!(join_nested(&base, "/a//b c/").unwrap().path(), "/v1//a//b%20c/");
        assert_eq!(join_nested(&base, "a/../b").unwrap().path(), "/v1/a%2F..%2Fb");
    }

    #[test]
    fn the_next_page_has_the_same_origin_and_filters() {
        let current = parse("https://host/api/ports?tag=a&tag=b").unwrap();
        for link in ["http://inner:9696/ports?marker=a", "/ports?tag=b&marker=a", "?marker=a"] {
            assert_eq!(page(&current, Some(link)).unwrap().as_str(), "https://host/api/ports?tag=a&tag=b&marker=a");
        }
    }
}
