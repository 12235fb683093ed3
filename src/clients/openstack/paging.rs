//! Reading lists page by page, in the styles of all services.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Service;
use crate::transport::Result;
use crate::transport::http::{Method, Request};
use crate::transport::paging::{self, Page};
use crate::transport::url::{self, Url};

/// The query of a list that is not filtered.
pub const NO_FILTER: &[(&str, &str)] = &[];

impl Service {
    /// The items under `key` on every page.
    pub async fn list(
        &self,
        path: &[impl AsRef<str>],
        key: &str,
        query: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Vec<Value>> {
        let first = self.first_page(path, query)?;
        paging::read_all(&url::redacted(&first), |link| self.page(&first, link, key)).await
    }

    pub(super) fn first_page(
        &self,
        path: &[impl AsRef<str>],
        query: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Url> {
        let request = self.request(Method::GET, path)?;
        Ok(query.iter().fold(request, |request, (name, value)| request.query(name.as_ref(), value)).url)
    }

    /// The page at `link`, or else the `first`.
    pub(super) async fn page<T>(&self, first: &Url, link: Option<String>, key: &str) -> Result<Page<T>>
    where
        T: DeserializeOwned,
    {
        let reply = self.send(Request::get(url::page(first, link.as_deref())?)).await?;
        let mut parts = reply.json::<Option<BTreeMap<String, &RawValue>>>()?.unwrap_or_default();
        let Some(items) = parts.remove(key).and_then(|list| serde_json::from_str(list.get()).ok()) else {
            return Err(reply.unusable(format!("it has no list {key:?}")));
        };
        let parsed = |(name, part): (String, &RawValue)| (name, serde_json::from_str::<Value>(part.get()).ok());
        let body: Value = parts.into_iter().map(parsed).collect();
        let next = next_link(&body).map(str::to_owned);
        // Keystone, when it cannot page.
        if next.is_none() && body["truncated"] == true {
            let error = reply.unusable("the server cut the list short and offers no next page");
            return Err(error.with_hint("Narrow the search, for example by name."));
        }
        Ok(Page { objects: items, next })
    }
}

/// Glance has `next`, Keystone `links.next`, and the others a list, `links` or such as `ports_links`.
fn next_link(body: &Value) -> Option<&str> {
    let lists = body.as_object()?.iter().filter(|(key, _)| key.ends_with("links"));
    let mut links = lists.filter_map(|(_, links)| links.as_array()).flatten();
    let link = body["next"].as_str().or(body["links"]["next"].as_str());
    link.or_else(|| links.find(|link| link["rel"] == "next")?["href"].as_str()).filter(|link| !link.is_empty())
}
