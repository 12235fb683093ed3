//! Making sure that a login leads where upstream's would, given the same settings.

use secrecy::ExposeSecret;

use super::Token;
use super::login::Login;
use super::settings::{Credentials, Owned, Scope, Settings, UpstreamReading};
use crate::transport::{Error, ErrorKind, Result};

impl Login<'_> {
    /// Settings that differ may well mean the same, as a project's name and its id do. Only Keystone can tell.
    pub(super) async fn check_agreement(&self, ours: &Token) -> Result<()> {
        let Some(upstream) = self.settings.upstream.as_ref().filter(|it| !it.is_met_by(self.settings, ours)) else {
            return Ok(());
        };
        let (credentials, scope) = (upstream.credentials.clone(), upstream.scope.clone());
        let settings = Settings { credentials, scope, ..self.settings.clone() };
        let theirs = match (Login { http: self.http, settings: &settings }).authenticate().await {
            Ok(token) => token,
            // Upstream reaches nothing with these settings.
            Err(refusal) if matches!(refusal.status, Some(400 | 401 | 403 | 404)) => return Ok(()),
            Err(error) => return Err(self.explain(error)),
        };
        if theirs.catalog.is_empty() || standing(&theirs) == standing(ours) {
            return Ok(());
        }
        let message = format!(
            "the settings name two logins.\nThese lead to {}:\n{}\nUpstream goes by these, which lead to {}:\n{}",
            describe(ours),
            self.settings.origins.login,
            describe(&theirs),
            upstream.login
        );
        let hint = "From the wrong one, every object would seem deleted. Remove the settings that you do not mean.";
        Err(Error::new(ErrorKind::Settings, message).with_hint(hint))
    }
}

impl UpstreamReading {
    /// Whether it asks for the very login that `settings` do.
    pub(super) fn agrees_with(&self, settings: &Settings) -> bool {
        same_principal(&self.credentials, &settings.credentials) && self.scope == settings.scope
    }

    fn is_met_by(&self, settings: &Settings, token: &Token) -> bool {
        let is_in_project = matches!(&self.scope, Scope::Project(Owned::Id(id)) if token.project_id() == Some(id));
        self.agrees_with(settings) || is_in_project && same_principal(&self.credentials, &settings.credentials)
    }
}

fn same_principal(a: &Credentials, b: &Credentials) -> bool {
    use Credentials::{ApplicationCredentialId as ById, ApplicationCredentialName as ByName, Password};
    match (a, b) {
        (Password { user: a, .. }, Password { user: b, .. }) => a == b,
        (Credentials::Token(a), Credentials::Token(b)) => a.expose_secret() == b.expose_secret(),
        (ById { id: a, .. }, ById { id: b, .. }) => a == b,
        (ByName { name, user, .. }, ByName { name: other_name, user: other_user, .. }) => {
            (name, user) == (other_name, other_user)
        }
        _ => false,
    }
}

/// What decides which objects a token sees. Key pairs and credentials belong to its user.
fn standing(token: &Token) -> (Option<&str>, Option<&str>, Option<&str>, bool) {
    (token.user_id(), token.project_id(), token.domain.as_ref().map(|domain| domain.id.as_str()), token.system)
}

fn describe(token: &Token) -> String {
    let user = token.user.as_ref().map_or("an unnamed user", |user| &user.name);
    match (&token.project, &token.domain) {
        (Some(project), _) => format!("{user} in project {} ({})", project.name, project.id),
        (None, Some(domain)) => format!("{user} in domain {} ({})", domain.name, domain.id),
        (None, None) if token.system => format!("{user} with system scope"),
        (None, None) => format!("{user} with no project"),
    }
}
