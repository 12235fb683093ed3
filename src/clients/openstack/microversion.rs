//! Agreeing on a microversion with Nova, Cinder or Manila.

use std::fmt;
use std::time::Duration;

use serde_json::Value;

use super::catalog::split_version;
use super::{Service, ServiceType};
use crate::transport::http::{Request, StatusCode};
use crate::transport::{Error, ErrorKind, Result, url};

/// For the version document, retries included.
const DOCUMENT_PATIENCE: Duration = Duration::from_secs(10);
/// A minor version that no server has.
const BEYOND_ANY: u16 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Microversion(pub u16, pub u16);

/// What a server says of its microversions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Offer {
    UpTo(Microversion),
    None,
    /// There is no version document, and no version is refused.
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
        match tokio::time::timeout(DOCUMENT_PATIENCE, self.read_document()).await {
            Ok(Ok(Some(offer))) => Ok(offer),
            _ => self.step_down().await,
        }
    }

    /// `None` if a gateway hides the version document.
    async fn read_document(&self) -> Result<Option<Offer>> {
        let Some((root, version)) = split_version(self.endpoint()) else { return Ok(None) };
        let mut document = url::join(&root, &[version])?;
        document.set_path(&format!("{}/", document.path()));
        // A fault is not waited out, since there is another way to ask.
        let answers = [300, 500, 502, 503, 504].into_iter().filter_map(|status| StatusCode::from_u16(status).ok());
        let request = answers.fold(Request::get(document), Request::accept_status);
        let body: Value = self.session().http().send(self, request).await?.json().unwrap_or_default();
        // Nova describes the one version; Cinder answers with a list.
        let is_ours = |entry: &&Value| entry["id"].as_str().is_some_and(|id| id.starts_with(version));
        let entry = body.get("version").or_else(|| body["versions"].as_array()?.iter().find(is_ours));
        Ok(entry.map(|entry| entry["version"].as_str().and_then(Microversion::parse).map_or(Offer::None, Offer::UpTo)))
    }

    /// Asks for too much, with a read, and steps down from the 406. Doing so before the real calls
    /// lets their bodies be written for the version that is spoken.
    async fn step_down(&self) -> Result<Offer> {
        let major = if self.service_type() == ServiceType::BlockStorage { 3 } else { 2 };
        let Some(refusal) = self.refusal_of(Microversion(major, BEYOND_ANY)).await? else {
            return Ok(Offer::Undisclosed);
        };
        if let Some(newest) = stated_maximum(&refusal.message) {
            return Ok(Offer::UpTo(newest));
        }
        // A gateway has replaced the message, so the range is halved until one version is left.
        let (mut accepted, mut refused) = (0, BEYOND_ANY);
        while accepted + 1 < refused {
            let middle = accepted.midpoint(refused);
            match self.refusal_of(Microversion(major, middle)).await? {
                Some(_) => refused = middle,
                None => accepted = middle,
            }
        }
        Ok(if accepted == 0 { Offer::None } else { Offer::UpTo(Microversion(major, accepted)) })
    }

    /// The services look at the version before they look at their policy.
    async fn refusal_of(&self, version: Microversion) -> Result<Option<Error>> {
        match self.at(version).get(&["limits"]).await {
            Err(refusal) if refusal.status == Some(406) => Ok(Some(refusal)),
            Err(error) if !matches!(error.status, Some(400 | 403..=405)) => Err(error),
            _ => Ok(None),
        }
    }
}

/// From `InvalidGlobalAPIVersion`, which all of them word alike: "… Minimum is 2.1 and maximum is 2.60."
fn stated_maximum(message: &str) -> Option<Microversion> {
    let (_, rest) = message.split_once("maximum is ")?;
    Microversion::parse(rest.split_whitespace().next()?.trim_end_matches('.'))
}
