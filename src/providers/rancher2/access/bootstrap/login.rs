//! Getting in as the administrator, with whichever password the server has at present.

use super::ADMIN;
use crate::clients::rancher2::{Client, is_rejection};
use crate::planning::write_only::EARLIER_SECRET;
use crate::transport::{Error, ErrorKind, Result, operation, wait};

const SESSION: &str = "Terraform bootstrap admin session";
const ADVICE: &str = "Set `initial_password` to the password that the user admin has now. On a new server that is the \
    Helm chart's `bootstrapPassword`, which the secret cattle-system/bootstrap-secret holds.";

pub struct Login {
    pub client: Client,
    /// The password that was accepted, if this is a session.
    pub password: Option<String>,
}

impl Login {
    pub fn with_token(client: Client) -> Self {
        Self { client, password: None }
    }

    pub async fn with_any_of(client: &Client, passwords: &[&str]) -> Result<Self> {
        let mut refusal = Error::new(ErrorKind::Settings, "there is no password to log in with");
        for (index, password) in passwords.iter().enumerate() {
            if ["", EARLIER_SECRET].contains(password) || passwords[..index].contains(password) {
                continue;
            }
            match client.log_in(ADMIN, password, SESSION).await {
                Err(error) if is_rejection(&error) => refusal = error,
                outcome => return Ok(Self { client: outcome?, password: Some((*password).to_owned()) }),
            }
        }
        Err(refusal.with_hint(ADVICE))
    }

    /// A new server answers a moment before it has made its administrator.
    pub async fn once_ready(client: &Client, passwords: &[&str]) -> Result<Self> {
        let attempt = || Self::with_any_of(client, passwords);
        match attempt().await {
            Err(error) if is_rejection(&error) => {
                let waiting = wait::while_busy("Rancher to accept a password", is_rejection, attempt);
                operation::at_most(client.timeout(), waiting).await.map_err(|error| error.with_hint(ADVICE))
            }
            outcome => outcome,
        }
    }

    pub async fn end(self) {
        if self.password.is_some() {
            self.client.log_out().await;
        }
    }
}
