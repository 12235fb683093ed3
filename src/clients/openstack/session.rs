//! One login, shared by every call to one cloud.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use secrecy::ExposeSecret;
use tokio::sync::OnceCell;

use super::login::Login;
use super::microversion::Offer;
use super::settings::Settings;
use super::{Service, ServiceType, Token, catalog};
use crate::Locked;
use crate::transport::shared_reads::SharedReads;
use crate::transport::token::TokenCache;
use crate::transport::url::Url;
use crate::transport::{Result, http};

/// Cheap to clone. Makes no call until one is needed.
#[derive(Clone)]
pub struct Session(Arc<Shared>);

struct Shared {
    settings: Settings,
    http: http::Client,
    token: TokenCache<Token>,
    shared_reads: SharedReads,
    offers: Mutex<HashMap<Url, Arc<OnceCell<Offer>>>>,
}

impl Session {
    pub fn new(settings: Settings) -> Result<Self> {
        let http = http::Client::new(settings.http.clone())?;
        let (token, shared_reads, offers) = Default::default();
        Ok(Self(Arc::new(Shared { settings, http, token, shared_reads, offers })))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The provider's region, if it names one.
    pub fn region(&self) -> Option<&str> {
        self.0.settings.region.as_deref()
    }

    /// The current token, after logging in if need be.
    pub async fn token(&self) -> Result<Arc<Token>> {
        self.0.token.get(|| async { Box::pin(self.login().run()).await }).await
    }

    /// A token from a login of its own, which has its whole lifetime ahead of it.
    pub async fn fresh_token(&self) -> Result<Token> {
        Ok(self.login().run().await?.token)
    }

    /// The service in `region`. `None` and `""` stand for the provider's region.
    pub async fn service(&self, service: ServiceType, region: Option<&str>) -> Result<Service> {
        let region = region.filter(|region| !region.is_empty()).or(self.region());
        let endpoint = catalog::locate(self.settings(), &*self.token().await?, service, region)?;
        Ok(Service::new(self.clone(), service, endpoint))
    }

    pub(super) fn http(&self) -> &http::Client {
        &self.0.http
    }

    pub(super) fn shared_reads(&self) -> &SharedReads {
        &self.0.shared_reads
    }

    pub(super) async fn discard_token(&self, refused: &[u8]) {
        self.0.token.discard(|token| token.id.expose_secret().as_bytes() == refused).await;
    }

    /// Where the microversions of the service at `endpoint` are remembered.
    pub(super) fn offer(&self, endpoint: &Url) -> Arc<OnceCell<Offer>> {
        let mut offers = self.0.offers.locked();
        Arc::clone(offers.entry(endpoint.clone()).or_default())
    }

    fn login(&self) -> Login<'_> {
        Login { http: self.http(), settings: self.settings() }
    }
}
