//! Exchanging credentials for a token: Identity v3 and v2, OpenID Connect, and Swauth.

use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};

use super::catalog::split_version;
use super::settings::{Credentials, Domain, OidcClient, OidcEndpoint, OidcGrant, Owned, Protocol, Scope, Settings};
use super::{CatalogEntry, Endpoint, ServiceType, Session, Token, fault};
use crate::transport::http::{self, Api, Fault, Reply, Request};
use crate::transport::token::Issued;
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

const PROJECTS_SHOWN: usize = 10;

pub(super) struct Login<'a> {
    pub http: &'a http::Client,
    pub settings: &'a Settings,
}

impl Api for Login<'_> {
    fn fault(&self, reply: &Reply) -> Option<Fault> {
        fault::parse(ServiceType::Identity, reply)
    }

    fn request_id_headers(&self) -> &'static [&'static str] {
        fault::REQUEST_ID_HEADERS
    }
}

impl Login<'_> {
    pub async fn run(&self) -> Result<Issued<Token>> {
        let token = self.authenticate().await.map_err(|error| self.explain(error))?;
        self.check_agreement(&token).await?;
        // A token made from a token expires with it, so renewing early would gain nothing.
        let renewable = self.settings.allow_reauth && !matches!(self.settings.credentials, Credentials::Token(_));
        Ok(Issued { lifetime: token.lifetime().filter(|_| renewable), token })
    }

    pub(super) async fn authenticate(&self) -> Result<Token> {
        match self.settings.protocol {
            Protocol::V2 => self.v2().await,
            Protocol::V3 => self.v3().await,
            Protocol::Swauth => self.swauth().await,
            Protocol::Newest => match self.v3().await {
                Err(no_v3) if no_v3.status == Some(404) => {
                    self.v2().await.map_err(|error| if error.is(ErrorKind::Unauthorized) { error } else { no_v3 })
                }
                outcome => outcome,
            },
        }
    }

    /// Says which settings were used. No kind survives that a caller could take for its own object's fate.
    pub(super) fn explain(&self, error: Error) -> Error {
        let origins = &self.settings.origins;
        let (kind, advice) = match error.kind {
            _ if matches!(self.settings.credentials, Credentials::Incomplete(_)) => return error,
            ErrorKind::Interrupted | ErrorKind::Timeout => return error.context("logging in to OpenStack"),
            ErrorKind::Unauthorized | ErrorKind::Forbidden | ErrorKind::NotFound | ErrorKind::Invalid => {
                let causes = match self.settings.credentials {
                    Credentials::Token(_) => "The token may have expired, or have no role in the project.",
                    _ => "A name, domain or secret is wrong, or the user has no role in the project.",
                };
                (ErrorKind::Unauthorized, self.advice(causes))
            }
            ErrorKind::Unavailable => (error.kind, format!("`auth_url` comes from {}.", origins.auth_url)),
            _ => {
                let first = error.hint.as_ref().map(|hint| format!("{hint}\n")).unwrap_or_default();
                (ErrorKind::Settings, format!("{first}The login used:\n{}", origins.login))
            }
        };
        Error { status: None, ..error.context("cannot log in to OpenStack").with_kind(kind).with_hint(advice) }
    }

    fn advice(&self, causes: &str) -> String {
        let other = self.settings.upstream.as_ref().filter(|upstream| !upstream.agrees_with(self.settings));
        let other = other.map(|it| format!("\nUpstream goes by these:\n{}", it.login)).unwrap_or_default();
        format!("{causes} The login used:\n{}{other}", self.settings.origins.login)
    }

    /// The enabled projects in which the token's user has a role, as a sentence. Empty if Keystone does not say.
    async fn projects_of(&self, token: &Token) -> String {
        let listed = async {
            let request = Request::get(self.keystone(&["v3", "auth", "projects"])?);
            self.send(request.header("x-auth-token", token.id.expose_secret())).await?.json::<Value>()
        };
        let reply = listed.await.unwrap_or_default();
        let Some(projects) = reply["projects"].as_array() else { return String::new() };
        let describe = |it: &Value| format!("{} (id {}, domain id {})", it["name"], it["id"], it["domain_id"]);
        let open: Vec<_> = projects.iter().filter(|it| it["enabled"] != false).map(describe).collect();
        match open.split_at_checked(PROJECTS_SHOWN) {
            _ if open.is_empty() => " The user has no role in any project.".to_owned(),
            Some((first, [_, ..])) => format!(" The user has a role in {}, and more.", first.join(", ")),
            _ => format!(" The user has a role in {}.", open.join(", ")),
        }
    }

    async fn send(&self, request: Request) -> Result<Reply> {
        self.http.send(self, request.read_only()).await
    }

    /// An address under `auth_url`, whether or not that ends in a version.
    fn keystone(&self, path: &[&str]) -> Result<Url> {
        let auth_url = &self.settings.auth_url;
        url::join(split_version(auth_url).as_ref().map_or(auth_url, |(root, _)| root), path)
    }

    async fn v3(&self) -> Result<Token> {
        let identity = match &self.settings.credentials {
            Credentials::Password { user, password, passcode } => {
                let password = factor(user, "password", password);
                match passcode.as_ref().map(|code| factor(user, "passcode", code)) {
                    None => method("password", password),
                    Some(code) => json!({"methods": ["password", "totp"], "password": password, "totp": code}),
                }
            }
            Credentials::Passcode { user, passcode } => method("totp", factor(user, "passcode", passcode)),
            Credentials::ApplicationCredentialId { id, secret } => {
                method("application_credential", json!({"id": id, "secret": secret.expose_secret()}))
            }
            Credentials::ApplicationCredentialName { name, user, secret } => method(
                "application_credential",
                json!({"name": name, "user": owned(user), "secret": secret.expose_secret()}),
            ),
            Credentials::Token(token) if self.settings.scope == Scope::Implied => return self.inspect(token).await,
            Credentials::Token(token) => method("token", json!({"id": token.expose_secret()})),
            Credentials::Incomplete(error) => return Err(error.clone()),
            Credentials::Oidc { identity_provider, protocol, grant } => {
                let unscoped = self.federated(identity_provider, protocol, grant).await?;
                method("token", json!({"id": unscoped.id.expose_secret()}))
            }
        };
        let mut auth = json!({"identity": identity});
        if let Some(scope) = scope(&self.settings.scope) {
            auth["scope"] = scope;
        }
        let request = Request::post(self.keystone(&["v3", "auth", "tokens"])?).json(&json!({"auth": auth}));
        issued_v3(&self.send(request).await?)
    }

    /// Uses a token as it is, and asks only for its catalog.
    async fn inspect(&self, token: &SecretString) -> Result<Token> {
        let id = token.expose_secret();
        let request = Request::get(self.keystone(&["v3", "auth", "tokens"])?);
        let reply = self.send(request.header("x-auth-token", id).header("x-subject-token", id)).await?;
        Ok(Token::from_v3(id, &reply.json()?))
    }

    async fn federated(&self, identity_provider: &str, protocol: &str, grant: &OidcGrant) -> Result<Token> {
        let access_token = match grant {
            OidcGrant::AccessToken(token) => token.clone(),
            OidcGrant::Client(client) => self.access_token(client).await?,
        };
        let path = ["v3", "OS-FEDERATION", "identity_providers", identity_provider, "protocols", protocol, "auth"];
        let bearer = format!("Bearer {}", access_token.expose_secret());
        issued_v3(&self.send(Request::post(self.keystone(&path)?).header("authorization", bearer)).await?)
    }

    async fn access_token(&self, client: &OidcClient) -> Result<SecretString> {
        let endpoint = match &client.endpoint {
            OidcEndpoint::Token(endpoint) => endpoint.clone(),
            OidcEndpoint::Discovery(document) => {
                let reply = self.send(Request::get(document.clone())).await?;
                url::parse(&field(&reply, "token_endpoint")?)?
            }
        };
        let mut form = vec![("scope", client.scope.as_str())];
        match &client.user {
            None => form.push(("grant_type", "client_credentials")),
            Some((name, password)) => {
                form.extend([("grant_type", "password"), ("username", name), ("password", password.expose_secret())]);
            }
        }
        let mut request = Request::post(endpoint);
        match &client.secret {
            Some(secret) => {
                request =
                    request.header("authorization", http::basic_authorization(&client.id, secret.expose_secret()));
            }
            None => form.push(("client_id", &client.id)),
        }
        field(&self.send(request.form(&form)).await?, &client.token_field).map(Into::into)
    }

    async fn v2(&self) -> Result<Token> {
        let mut auth = match &self.settings.credentials {
            Credentials::Password { user, password, .. } => {
                let (field, user) = id_or_name(user, "userId", "username");
                json!({"passwordCredentials": {field: user, "password": password.expose_secret()}})
            }
            Credentials::Token(token) => json!({"token": {"id": token.expose_secret()}}),
            _ => return Err(Error::new(ErrorKind::Settings, "Identity v2 takes only a password or a token")),
        };
        if let Scope::Project(project) = &self.settings.scope {
            let (field, project) = id_or_name(project, "tenantId", "tenantName");
            auth[field] = project.into();
        }
        let reply = self.send(Request::post(self.keystone(&["v2.0", "tokens"])?).json(&json!({"auth": auth}))).await?;
        Token::from_v2(&reply.json()?).ok_or_else(|| reply.unusable("it holds no token"))
    }

    async fn swauth(&self) -> Result<Token> {
        let Credentials::Password { user: Owned::Name(user, _), password, .. } = &self.settings.credentials else {
            return Err(Error::new(ErrorKind::Settings, "Swauth needs `user_name` and `password`"));
        };
        let root = self.keystone(&[])?;
        let path: &[&str] =
            if root.path().trim_end_matches('/').ends_with("/auth") { &["v1.0"] } else { &["auth", "v1.0"] };
        let request = Request::get(url::join(&root, path)?);
        let reply =
            self.send(request.header("x-auth-user", user).header("x-auth-key", password.expose_secret())).await?;
        let url = header(&reply, "x-storage-url")?.to_owned();
        let swift = CatalogEntry {
            service_type: ServiceType::ObjectStore.name().to_owned(),
            endpoints: vec![Endpoint { url, ..Endpoint::default() }],
            ..CatalogEntry::default()
        };
        Ok(Token { id: header(&reply, "x-auth-token")?.into(), catalog: vec![swift], ..Token::default() })
    }
}

impl Session {
    /// Logs in, and says of a refusal whether it was of the secret or of the scope, which Keystone words alike. The
    /// login without a scope comes first, so that a wrong password counts only once towards locking the account.
    pub async fn log_in_by_steps(&self) -> Result<()> {
        let (http, settings) = (self.http(), self.settings());
        let is_user = matches!(settings.credentials, Credentials::Password { .. } | Credentials::Passcode { .. });
        if !is_user || settings.protocol == Protocol::Swauth {
            return self.token().await.map(drop);
        }
        let (login, unscoped) = (Login { http, settings }, Settings { scope: Scope::Implied, ..settings.clone() });
        let token = match (Login { http, settings: &unscoped }).authenticate().await {
            Ok(token) => token,
            Err(error) if error.is(ErrorKind::Unauthorized) => {
                let causes = "The user's name, domain or secret is wrong, or the account is locked or disabled.";
                return Err(login.explain(error).with_hint(login.advice(causes)));
            }
            Err(_) => return self.token().await.map(drop),
        };
        match self.token().await {
            Err(error) if error.is(ErrorKind::Unauthorized) => {
                let cause = match settings.scope {
                    Scope::Project(_) => "has no role in the project, or the project is misnamed or disabled",
                    Scope::Domain(_) => "has no role in the domain, or the domain is misnamed or disabled",
                    Scope::Trust(_) => "is not the trustee, or the trust is gone",
                    Scope::System | Scope::Implied => "has no role in the scope that was asked for",
                };
                let causes = format!("The secret is right, but the user {cause}.{}", login.projects_of(&token).await);
                Err(error.with_hint(login.advice(&causes)))
            }
            outcome => outcome.map(drop),
        }
    }
}

fn issued_v3(reply: &Reply) -> Result<Token> {
    Ok(Token::from_v3(header(reply, "x-subject-token")?, &reply.json()?))
}

fn header<'a>(reply: &'a Reply, name: &str) -> Result<&'a str> {
    reply.header(name).ok_or_else(|| reply.unusable(format!("it has no {name} header")))
}

fn field(reply: &Reply, name: &str) -> Result<String> {
    reply.json::<Value>()?[name].as_str().map(str::to_owned).ok_or_else(|| reply.unusable(format!("it has no {name}")))
}

fn method(name: &str, details: Value) -> Value {
    json!({"methods": [name], name: details})
}

fn factor(user: &Owned, field: &str, secret: &SecretString) -> Value {
    let mut user = owned(user);
    user[field] = secret.expose_secret().into();
    json!({"user": user})
}

fn scope(scope: &Scope) -> Option<Value> {
    match scope {
        Scope::Implied => None,
        Scope::Project(project) => Some(json!({"project": owned(project)})),
        Scope::Domain(name) => Some(json!({"domain": domain(name)})),
        Scope::System => Some(json!({"system": {"all": true}})),
        Scope::Trust(id) => Some(json!({"OS-TRUST:trust": {"id": id}})),
    }
}

fn owned(owned: &Owned) -> Value {
    match owned {
        Owned::Id(id) => json!({"id": id}),
        Owned::Name(name, owner) => json!({"name": name, "domain": domain(owner)}),
    }
}

fn domain(domain: &Domain) -> Value {
    match domain {
        Domain::Id(id) => json!({"id": id}),
        Domain::Name(name) => json!({"name": name}),
    }
}

fn id_or_name<'a>(owned: &'a Owned, id_field: &'a str, name_field: &'a str) -> (&'a str, &'a str) {
    match owned {
        Owned::Id(id) => (id_field, id),
        Owned::Name(name, _) => (name_field, name),
    }
}
