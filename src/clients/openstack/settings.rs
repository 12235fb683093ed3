//! Everything a session needs, with precedence and defaults already settled.

use std::collections::BTreeMap;

use secrecy::SecretString;

use super::ServiceType;
use crate::transport::url::Url;
use crate::transport::{Error, http};

#[derive(Clone, Debug)]
pub struct Settings {
    pub auth_url: Url,
    pub protocol: Protocol,
    pub credentials: Credentials,
    pub scope: Scope,
    pub region: Option<String>,
    pub interface: Interface,
    /// Services that differ from `interface` and from the catalog.
    pub services: BTreeMap<ServiceType, ServiceSettings>,
    /// If false, the provider logs in as soon as it is configured.
    pub delayed_auth: bool,
    pub allow_reauth: bool,
    pub http: http::Options,
    pub origins: Origins,
    /// `None` where upstream would not log in with these settings.
    pub upstream: Option<UpstreamReading>,
}

/// How upstream would log in at the same URL. Where that leads elsewhere, the session refuses to work.
#[derive(Clone, Debug)]
pub struct UpstreamReading {
    pub credentials: Credentials,
    pub scope: Scope,
    /// As [`Origins::login`].
    pub login: String,
    /// `None` stands for each service's first endpoint in the catalog.
    pub region: Option<String>,
    pub region_origin: Option<String>,
}

/// Where the settings came from, in words, for errors.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    pub auth_url: String,
    /// One line for each setting that the login uses.
    pub login: String,
    pub region: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    V2,
    V3,
    /// Identity v3, or v2 where the server has no v3.
    Newest,
    Swauth,
}

#[derive(Clone, Debug)]
pub enum Credentials {
    Password {
        user: Owned,
        password: SecretString,
        passcode: Option<SecretString>,
    },
    /// A one-time code alone.
    Passcode {
        user: Owned,
        passcode: SecretString,
    },
    Token(SecretString),
    ApplicationCredentialId {
        id: String,
        secret: SecretString,
    },
    ApplicationCredentialName {
        name: String,
        user: Owned,
        secret: SecretString,
    },
    Oidc {
        identity_provider: String,
        protocol: String,
        grant: OidcGrant,
    },
    /// Reported at the first call, because a plan that only creates needs no credentials.
    Incomplete(Error),
}

#[derive(Clone, Debug)]
pub enum OidcGrant {
    AccessToken(SecretString),
    Client(Box<OidcClient>),
}

/// The client credentials grant or, with a `user`, the password grant.
#[derive(Clone, Debug)]
pub struct OidcClient {
    pub endpoint: OidcEndpoint,
    pub id: String,
    pub secret: Option<SecretString>,
    pub user: Option<(String, SecretString)>,
    pub scope: String,
    /// The field of the identity provider's reply that Keystone wants.
    pub token_field: String,
}

#[derive(Clone, Debug)]
pub enum OidcEndpoint {
    Token(Url),
    Discovery(Url),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    Id(String),
    Name(String),
}

/// A user or a project. Names are unique only within a domain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owned {
    Id(String),
    Name(String, Domain),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Whatever the credentials carry: a default project, or the scope of a token or an application credential.
    Implied,
    Project(Owned),
    Domain(Domain),
    System,
    Trust(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    #[default]
    Public,
    Internal,
    Admin,
}

impl Interface {
    pub const ALL: [Self; 3] = [Self::Public, Self::Internal, Self::Admin];

    pub fn name(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Internal => "internal",
            Self::Admin => "admin",
        }
    }

    /// Accepts Identity v2's spelling, `publicURL`, too.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        Self::ALL.into_iter().find(|interface| interface.name() == text.strip_suffix("url").unwrap_or(&text))
    }
}

#[derive(Clone, Debug, Default)]
pub struct ServiceSettings {
    pub location: Option<Location>,
    pub interface: Option<Interface>,
    /// Picks among several catalog entries of one type.
    pub name: Option<String>,
    /// Stands in for the provider's region.
    pub region: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Location {
    /// Used as it is.
    Exact(Url),
    /// Completed with the API version like an address from the catalog.
    Root(Url),
    /// The catalog entry of this type.
    CatalogType(String),
}
