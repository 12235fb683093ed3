//! Reading lists page by page, in the styles of all services.

use std::collections::HashSet;

use serde_json::Value;

use super::Service;
use crate::transport::http::{Method, Request};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

/// The query of a list that is not filtered.
pub const NO_FILTER: &[(&str, &str)] = &[];
const MAX_PAGES: usize = 100_000;

impl Service {
    /// The items under `key` on every page.
    pub async fn list(
        &self,
        path: &[impl AsRef<str>],
        key: &str,
        query: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Vec<Value>> {
        let mut next = Some(self.first_page(path, query)?);
        let mut items = Vec::new();
        let mut visited = HashSet::new();
        while let Some(page) = next {
            if !visited.insert(page.clone()) || visited.len() > MAX_PAGES {
                return Err(Error::new(ErrorKind::Other, format!("the pages of {} never end", url::redacted(&page))));
            }
            let (found, following) = self.page(&page, key).await?;
            items.extend(found);
            next = following;
        }
        Ok(items)
    }

    pub(super) fn first_page(
        &self,
        path: &[impl AsRef<str>],
        query: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Url> {
        let request = self.request(Method::GET, path)?;
        Ok(query.iter().fold(request, |request, (name, value)| request.query(name.as_ref(), value)).url)
    }

    /// The items of one page, and the address of the next.
    pub(super) async fn page(&self, page: &Url, key: &str) -> Result<(Vec<Value>, Option<Url>)> {
        let reply = self.send(Request::get(page.clone())).await?;
        let mut body: Value = reply.json()?;
        let Some(Value::Array(items)) = body.get_mut(key).map(Value::take) else {
            return Err(reply.unusable(format!("it has no list {key:?}")));
        };
        let next = next_link(&body).map(|link| url::next_page(page, link)).transpose()?;
        // Keystone, when it cannot page.
        if next.is_none() && body["truncated"] == true {
            let error = reply.unusable("the server cut the list short and offers no next page");
            return Err(error.with_hint("Narrow the search, for example by name."));
        }
        Ok((items, next))
    }
}

/// Glance has `next`, Keystone `links.next`, and the others a list such as `ports_links`.
fn next_link(body: &Value) -> Option<&str> {
    let lists = body.as_object()?.iter().filter(|(key, _)| key.ends_with("_links"));
    let mut links = lists.filter_map(|(_, links)| links.as_array()).flatten();
    let link = body["next"].as_str().or(body["links"]["next"].as_str());
    link.or_else(|| links.find(|link| link["rel"] == "next")?["href"].as_str()).filter(|link| !link.is_empty())
}
