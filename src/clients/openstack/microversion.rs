//! Agreeing on a microversion with Nova or Cinder.

use std::fmt;

use serde_json::Value;

use super::Service;
use super::catalog::split_version;
use crate::transport::http::{Request, StatusCode};
use crate::transport::{Error, ErrorKind, Result, url};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Microversion(pub u16, pub u16);

/// What a server says of its microversions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Offer {
    UpTo(Microversion),
    None,
    /// A gateway hides the version document, so the calls themselves have to tell.
    Undisclosed,
}

impl Microversion {
    fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.')?;
        Some(Self(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Microversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// The server is asked once in a session, and only by these methods.
impl Service {
    /// Speaks `version`, or the server's newest if that is older.
    pub async fn up_to(&self, version: Microversion) -> Result<Self> {
        Ok(match self.offer().await? {
            Offer::UpTo(newest) => self.at(version.min(newest)),
            Offer::Undisclosed => self.at(version),
            Offer::None => self.clone(),
        })
    }

    /// Speaks at least `version`, or fails saying that `feature` needs it.
    pub async fn requiring(&self, version: Microversion, feature: &str) -> Result<Self> {
        let newest = match self.offer().await? {
            Offer::UpTo(newest) if newest < version => format!("stops at {newest}"),
            Offer::None => "has no microversions".to_owned(),
            _ => return Ok(self.at(self.microversion().map_or(version, |current| current.max(version)))),
        };
        let service = self.service_type().name();
        let message = format!("{feature} needs {service} API microversion {version}, and this cloud {newest}");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    async fn offer(&self) -> Result<Offer> {
        self.session().offer(self.endpoint()).get_or_try_init(|| self.discover()).await.copied()
    }

    async fn discover(&self) -> Result<Offer> {
        let Some((root, version)) = split_version(self.endpoint()) else { return Ok(Offer::Undisclosed) };
        let mut document = url::join(&root, &[version])?;
        document.set_path(&format!("{}/", document.path()));
        let request = Request::get(document).accept_status(StatusCode::MULTIPLE_CHOICES);
        let body: Value = match self.session().http().send(self, request).await {
            Ok(reply) => reply.json().unwrap_or_default(),
            Err(error) if matches!(error.status, Some(300..=399 | 403..=405)) => return Ok(Offer::Undisclosed),
            Err(error) => return Err(error),
        };
        // Nova describes the one version; Cinder answers with a list.
        let is_ours = |entry: &&Value| entry["id"].as_str().is_some_and(|id| id.starts_with(version));
        let entry = body.get("version").or_else(|| body["versions"].as_array()?.iter().find(is_ours));
        Ok(entry.map_or(Offer::Undisclosed, |entry| {
            entry["version"].as_str().and_then(Microversion::parse).map_or(Offer::None, Offer::UpTo)
        }))
    }
}
