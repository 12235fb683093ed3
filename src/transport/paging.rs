//! Reading every page of a list, also from a server whose pages never end.

use std::collections::HashSet;

use serde_json::Value;

use super::{Error, ErrorKind, Result, operation};

const MOST_PAGES: usize = 100_000;

pub struct Page<T = Value> {
    pub objects: Vec<T>,
    /// Where to go on: a link or a cursor.
    pub next: Option<String>,
}

/// Calls `read` with no cursor, and then with each that a page gives. `list` names it in an error.
pub async fn read_all<F>(list: &str, mut read: impl FnMut(Option<String>) -> F) -> Result<Vec<Value>>
where
    F: Future<Output = Result<Page>>,
{
    let (mut objects, mut cursor, mut visited) = (Vec::new(), None, HashSet::new());
    loop {
        let page = read(cursor).await?;
        objects.extend(page.objects);
        let Some(next) = page.next else { return Ok(objects) };
        if !visited.insert(next.clone()) || visited.len() > MOST_PAGES {
            return Err(Error::new(ErrorKind::Other, format!("the pages of {list} never end")));
        }
        operation::check_stop()?;
        cursor = Some(next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn pages_that_go_round_are_an_error() {
        let read = |cursor: Option<String>| async move {
            Ok(Page { objects: vec![], next: Some(if cursor.as_deref() == Some("a") { "b" } else { "a" }.into()) })
        };
        assert_eq!(read_all("ports", read).await.unwrap_err().message, "the pages of ports never end");
    }
}
