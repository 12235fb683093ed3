//! What a login gives: the token, whom and what it stands for, and the service catalog.

use std::time::Duration;

use jiff::Timestamp;
use secrecy::SecretString;
use serde_json::Value;

use super::settings::Interface;
use super::{CatalogEntry, Endpoint};

#[derive(Clone, Debug, Default)]
pub struct Token {
    pub id: SecretString,
    pub issued_at: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
    pub user: Option<Named>,
    pub user_domain: Option<Named>,
    pub project: Option<Named>,
    pub project_domain: Option<Named>,
    /// Set when the token is scoped to a domain.
    pub domain: Option<Named>,
    pub system: bool,
    pub roles: Vec<Named>,
    pub catalog: Vec<CatalogEntry>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub id: String,
    pub name: String,
}

impl Token {
    pub(super) fn from_v3(id: &str, body: &Value) -> Self {
        let token = &body["token"];
        let endpoints = |entry: &Value| {
            let endpoint = |endpoint: &Value| Endpoint {
                id: text(&endpoint["id"]),
                region: text(&endpoint["region"]),
                region_id: text(&endpoint["region_id"]),
                interface: text(&endpoint["interface"]),
                url: text(&endpoint["url"]),
            };
            items(&entry["endpoints"]).map(endpoint).collect()
        };
        Self {
            id: id.into(),
            issued_at: time(&token["issued_at"]),
            expires_at: time(&token["expires_at"]),
            user: named(&token["user"]),
            user_domain: named(&token["user"]["domain"]),
            project: named(&token["project"]),
            project_domain: named(&token["project"]["domain"]),
            domain: named(&token["domain"]),
            system: token["system"].is_object(),
            roles: items(&token["roles"]).filter_map(named).collect(),
            catalog: items(&token["catalog"]).map(|entry| catalog_entry(entry, endpoints(entry))).collect(),
        }
    }

    pub(super) fn from_v2(body: &Value) -> Option<Self> {
        let access = &body["access"];
        let token = &access["token"];
        // One v2 endpoint holds the addresses of all three interfaces.
        let endpoints = |entry: &Value| {
            let pairs = items(&entry["endpoints"]).flat_map(|endpoint| Interface::ALL.map(|each| (endpoint, each)));
            let endpoint = |(endpoint, interface): (&Value, Interface)| {
                Some(Endpoint {
                    id: text(&endpoint["id"]),
                    region: text(&endpoint["region"]),
                    region_id: text(&endpoint["region"]),
                    interface: interface.name().to_owned(),
                    url: endpoint[format!("{}URL", interface.name())].as_str()?.to_owned(),
                })
            };
            pairs.filter_map(endpoint).collect()
        };
        Some(Self {
            id: token["id"].as_str()?.into(),
            issued_at: time(&token["issued_at"]),
            expires_at: time(&token["expires"]),
            user: named(&access["user"]),
            project: named(&token["tenant"]),
            roles: items(&access["user"]["roles"]).filter_map(named).collect(),
            catalog: items(&access["serviceCatalog"]).map(|entry| catalog_entry(entry, endpoints(entry))).collect(),
            ..Self::default()
        })
    }

    pub fn project_id(&self) -> Option<&str> {
        self.project.as_ref().map(|project| project.id.as_str())
    }

    pub fn user_id(&self) -> Option<&str> {
        self.user.as_ref().map(|user| user.id.as_str())
    }

    /// By the server's clock alone, since ours may be wrong.
    pub(super) fn lifetime(&self) -> Option<Duration> {
        self.expires_at?.duration_since(self.issued_at?).try_into().ok()
    }
}

fn catalog_entry(entry: &Value, endpoints: Vec<Endpoint>) -> CatalogEntry {
    CatalogEntry { id: text(&entry["id"]), name: text(&entry["name"]), service_type: text(&entry["type"]), endpoints }
}

fn named(object: &Value) -> Option<Named> {
    object.is_object().then(|| Named { id: text(&object["id"]), name: text(&object["name"]) })
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
