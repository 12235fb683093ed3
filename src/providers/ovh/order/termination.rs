//! Ending a service: OVHcloud is asked, mails a token to the account, and is given that token back.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::prelude::*;
use super::route;
use crate::Locked;
use crate::clients::ovh::id_text;
use crate::engine::Remote;

const CONFIRMATION_LINK: &str = "/billing/confirmTerminate?";
/// OVHcloud's own status, for a service that has expired.
const EXPIRED: u16 = 460;

impl Subscription {
    /// Returns once the termination is confirmed. The service may live on until the end of what was paid for.
    pub async fn terminate(&self, name: &str) -> transport::Result<()> {
        match self.get(name).await {
            Err(error) if error.is(ErrorKind::NotFound) || error.status == Some(EXPIRED) => return Ok(()),
            shown => shown?,
        };
        let (services, id, confirmation) = match self.offer.path.starts_with("v2/") {
            true => (route(&self.client, "services")?, self.billing_id(name).await?, "terminate/confirm"),
            false => (route(&self.client, self.offer.path)?, name.to_owned(), "confirmTermination"),
        };
        let confirmation: Vec<_> = [id.as_str()].into_iter().chain(confirmation.split('/')).collect();
        let mails = route(&self.client, "me/notification/email/history")?;
        let seen: Mutex<BTreeSet<_>> = Mutex::new(mails.list(&[]).await?.iter().filter_map(id_text).collect());
        let seen = || seen.locked();

        match services.write(Method::POST, &[&id, "terminate"], &Json::Null).await {
            Err(error) if error.status == Some(EXPIRED) => return Ok(()),
            asked => asked?,
        };
        let poll = || async {
            let mut last = "no mail about it".to_owned();
            let listed = mails.list(&[]).await?;
            let unread: Vec<_> = listed.iter().filter_map(id_text).filter(|mail| !seen().contains(mail)).collect();
            for mail in unread {
                let content = mails.read(&[&mail], &[]).await?;
                let body = content["body"].as_str().unwrap_or_default();
                if let Some(token) = token(body).filter(|_| body.contains(name)) {
                    match services.write(Method::POST, &confirmation, &json!({ "token": token })).await {
                        Ok(_) => return Ok(Progress::Done(())),
                        // The mail was about a service with a similar name, which is being terminated too.
                        Err(error) if is_wrong_token(&error) => last = error.message,
                        Err(error) => return Err(error),
                    }
                }
                seen().insert(mail);
            }
            Ok(Progress::Pending(last))
        };
        wait::until(&format!("the mail that lets {name} be terminated"), poll).await
    }
}

fn is_wrong_token(error: &transport::Error) -> bool {
    matches!(error.status, Some(400 | 403)) && error.message.to_lowercase().contains("token")
}

fn token(mail: &str) -> Option<&str> {
    let (_, link) = mail.split_once(CONFIRMATION_LINK)?;
    let (_, rest) = link.split_whitespace().next()?.split_once("token=")?;
    rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next().filter(|token| !token.is_empty())
}
