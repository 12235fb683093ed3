//! A relation between two objects that has no content of its own, such as a membership.

use super::{NO_FILTER, Service};
use crate::transport::http::{Request, StatusCode};
use crate::transport::{OrAbsent, Result};

pub struct Link {
    pub(super) service: Service,
    pub(super) make: Request,
    pub(super) remove: Request,
    /// What the service answers them with. Its replies have no body, so only this tells them from a gateway's.
    pub(super) success: StatusCode,
    pub(super) evidence: Evidence,
}

pub(super) enum Evidence {
    /// A GET that succeeds while the link exists.
    Address(Box<Request>),
    /// An item of the list under `key` at `path`, whose `field` is `id`.
    Listed { path: Vec<String>, key: &'static str, field: &'static str, id: String },
}

impl Link {
    pub async fn make(&self) -> Result<()> {
        self.send(&self.make).await
    }

    pub async fn remove(&self) -> Result<()> {
        match self.send(&self.remove).await {
            // One of its ends may be gone, or no longer of a kind that has such links.
            Err(error) if matches!(error.status, Some(400 | 404)) && !self.exists().await? => Ok(()),
            outcome => outcome,
        }
    }

    pub async fn exists(&self) -> Result<bool> {
        match &self.evidence {
            Evidence::Address(request) => Ok(self.send(request).await.or_absent()?.is_some()),
            Evidence::Listed { path, key, field, id } => {
                let items = self.service.list(path, key, NO_FILTER).await.or_absent()?;
                Ok(items.into_iter().flatten().any(|item| item[field] == *id))
            }
        }
    }

    async fn send(&self, request: &Request) -> Result<()> {
        self.service.send_expecting(self.success, request.clone()).await.map(drop)
    }
}
