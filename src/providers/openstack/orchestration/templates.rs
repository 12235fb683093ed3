//! Gathers a stack's template, its environment, and every file that they refer to. Heat fetches none of them itself.

use crate::planning::yaml;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::file;
use crate::transport::http::{self, Anonymous, Request};
use crate::transport::url::{self, Url};

/// Heat's own default limit on a stack's resources, so no real stack has more files.
const MOST_FILES: usize = 1000;

/// The `template`, `environment` and `files` of a request. Each source has a `Bin` or a `URL`.
pub async fn gather(template: &Map, environment: &Map, cx: &Cx) -> Result<Json> {
    let mut bundle = Bundle { files: Map::new(), places: Map::new(), cx };
    let mut body = json!({"template": bundle.add_root(template).await.at("template_opts")?});
    if environment.values().any(|text| !text.trim().is_empty()) {
        body["environment"] = bundle.add_root(environment).await.at("environment_opts")?.into();
    }
    body["files"] = json!(bundle.files);
    Ok(body)
}

struct Bundle<'a> {
    /// Each under the very text that refers to it, so that no template needs rewriting.
    files: Map,
    places: Map<Url>,
    cx: &'a Cx,
}

impl Bundle<'_> {
    async fn add_root(&mut self, source: &Map) -> Result<String> {
        let folder = std::env::current_dir().ok().and_then(|folder| Url::from_directory_path(folder).ok());
        let folder = folder.ok_or_else(|| Error::new("the working directory cannot be found"))?;
        let given = |key| source.get(key).filter(|text| !text.is_empty());
        let place = given("URL").map_or(Ok(folder.clone()), |reference| resolve(&folder, reference))?;
        let root = match given("Bin") {
            Some(text) => text.clone(),
            None => self.fetch(&place).await?,
        };
        let mut pending = vec![(place, root.clone())];
        while let Some((base, text)) = pending.pop() {
            let document = yaml::parse(&text).map_err(|problem| Error::new(format!("The template {problem}")))?;
            let mut references = Vec::new();
            collect(&document, false, &mut references);
            for (reference, is_template) in references {
                let place = resolve(&base, reference)?;
                if self.is_new(reference, &place)? {
                    let content = self.fetch(&place).await?;
                    pending.extend(is_template.then(|| (place, content.clone())));
                    self.files.insert(reference.to_owned(), content);
                }
            }
        }
        Ok(root)
    }

    fn is_new(&mut self, reference: &str, place: &Url) -> Result<bool> {
        if self.places.len() >= MOST_FILES {
            return Err(Error::new(format!("The templates refer to more than {MOST_FILES} files.")));
        }
        match self.places.insert(reference.to_owned(), place.clone()) {
            Some(other) if other != *place => Err(Error::new(format!(
                "Templates in different folders refer to two files as {reference:?}. Write one of them another way, \
                 such as \"./{reference}\"."
            ))),
            known => Ok(known.is_none()),
        }
    }

    async fn fetch(&self, place: &Url) -> Result<String> {
        if let Some(path) = place.to_file_path().ok().filter(|_| place.scheme() == "file") {
            return Ok(file::read_text(path)?);
        }
        // The provider's certificates and retries apply, but not the headers that are meant for the cloud.
        let options = http::Options { headers: http::HeaderMap::new(), ..self.cx.client.settings().http.clone() };
        let reply =
            http::Client::new(options)?.send(&Anonymous, Request::get(place.clone()).redirect_anywhere()).await?;
        let unreadable = |cause| Error::new(format!("{} cannot be read: {cause}", url::redacted(place)));
        file::text_within(&reply.body[..], file::MAX_TEXT_MIB).map_err(unreadable)
    }
}

/// A template from the web must not have this machine's files sent to the cloud.
fn resolve(base: &Url, reference: &str) -> Result<Url> {
    let is_allowed = |place: &Url| matches!((base.scheme(), place.scheme()), (_, "http" | "https") | ("file", "file"));
    let refusal = || Error::new(format!("{reference:?} is no file or web address that this template may refer to."));
    base.join(reference).ok().filter(is_allowed).ok_or_else(refusal)
}

/// Each reference, and whether it is to a template.
fn collect<'a>(node: &'a Json, is_in_registry: bool, found: &mut Vec<(&'a str, bool)>) {
    node.as_array().into_iter().flatten().for_each(|item| collect(item, is_in_registry, found));
    for (key, value) in node.as_object().into_iter().flatten() {
        let names_template = |text: &str| text.ends_with(".yaml") || text.ends_with(".template");
        match value.as_str() {
            Some(reference) if key == "get_file" => found.push((reference, false)),
            Some(reference) if (key == "type" || is_in_registry) && names_template(reference) => {
                found.push((reference, true))
            }
            _ => collect(value, is_in_registry || key == "resource_registry", found),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_from_the_web_cannot_name_a_local_file() {
        let web = Url::parse("https://example.com/heat/main.yaml").unwrap();
        assert_eq!(resolve(&web, "/etc/hosts").unwrap().as_str(), "https://example.com/etc/hosts");
        assert!(resolve(&web, "file:///etc/hosts").is_err());
    }
}
