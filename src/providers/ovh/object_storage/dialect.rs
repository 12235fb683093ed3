//! The calls on buckets, on their lifecycle rules, and those that are made only once.

use async_trait::async_trait;

use crate::engine::{Errand, Reach, Remote};
use crate::model::Object;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::Error;
use crate::transport::http::Method;

pub const PATH: &str = "cloud/project/{service_name}/region/{region_name}/storage";
const LIFECYCLE: &str = "lifecycle";

#[derive(Clone, Copy)]
pub enum Storage {
    Buckets,
    Lifecycles,
    /// A POST to this path, and a field that its reply has.
    Action(&'static str, &'static str),
}

impl Storage {
    fn flat(self) -> Flat {
        match self {
            Self::Buckets => Flat::new(PATH, "name"),
            Self::Lifecycles => Flat::new(PATH, "name").document(LIFECYCLE),
            Self::Action(path, field) => Flat::new(path, field),
        }
    }
}

#[async_trait]
impl Dialect for Storage {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let mut object = errand.object.clone();
        object.set("region_name", object.get("region_name").as_id_part().to_uppercase());
        let (flat, errand) = (self.flat(), Errand { object: &object, ..errand });
        Ok(match self {
            Self::Buckets => {
                let given = ["limit", "marker", "prefix"].map(|name| (name.to_owned(), object.get(name).as_id_part()));
                let listing = given.into_iter().filter(|(_, it)| !it.is_empty()).collect();
                Box::new(Buckets { plain: flat.opened(errand)?, listing })
            }
            Self::Lifecycles => Refined(flat, Lifecycles).open(errand).await?,
            Self::Action(..) => Box::new(Action(flat.opened(errand)?)),
        })
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.flat().locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        self.flat().plan(schema, planned, prior, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.flat().needs()
    }
}

struct Buckets {
    plain: Opened,
    /// Chooses the objects that are shown with a bucket.
    listing: Query,
}

impl Buckets {
    /// Deletes every version of every object, a page at a time.
    async fn empty(&self, name: &str) -> transport::Result<()> {
        let (buckets, with_versions) = (&self.plain.objects, ("withVersions".to_owned(), "true".to_owned()));
        let mut deleted = Vec::new();
        loop {
            let page = buckets.read(&[name, "object"], &[&with_versions]).await?;
            let version = |it: &Json| json!({ "key": it["key"], "versionId": it["versionId"].as_str().unwrap_or("") });
            let versions: Vec<_> = page.as_array().into_iter().flatten().map(version).collect();
            if versions.is_empty() {
                return Ok(());
            }
            if versions == deleted {
                return Err(Error::new(ErrorKind::Other, format!("the bucket {name} still lists deleted objects")));
            }
            let body = json!({ "objects": versions });
            let outcome = buckets.write(Method::POST, &[name, "bulkDeleteObjects"], &body).await?;
            if let Some(refusals @ [first, ..]) = outcome["errors"].as_array().map(Vec::as_slice) {
                let (count, key, reason) = (refusals.len(), &first["key"], &first["error"]);
                let message =
                    format!("the bucket {name} refused to delete {count} of its objects, first {key}: {reason}");
                let hint = "A locked object can be deleted once its retention has ended and any legal hold is lifted.";
                return Err(Error::new(ErrorKind::Other, message).with_hint(hint));
            }
            deleted = versions;
        }
    }
}

#[async_trait]
impl Remote for Buckets {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    fn noun(&self) -> String {
        "bucket".to_owned()
    }

    async fn get(&self, name: &str) -> transport::Result<Json> {
        self.plain.objects.get_with(name, &self.listing.iter().collect::<Vec<_>>()).await
    }

    async fn delete(&self, name: &str) -> transport::Result<()> {
        self.empty(name).await.or_absent()?;
        self.plain.delete(name).await
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn id_of(&self, object: &Json) -> String {
        self.plain.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.plain.created_at(object)
    }

    async fn finish(&self, name: &str, _latest: Json) -> transport::Result<Json> {
        self.get(name).await
    }
}

#[derive(Clone, Copy)]
struct Lifecycles;

#[async_trait]
impl Habits for Lifecycles {
    /// A 404 may mean no rules or no bucket, which the bucket itself tells apart.
    async fn get(&self, plain: &Opened, bucket: &str) -> transport::Result<Json> {
        let lifecycle = match plain.objects.read(&[bucket, LIFECYCLE], &[]).await.or_absent()? {
            Some(lifecycle) => lifecycle,
            None => plain.objects.get(bucket).await?[LIFECYCLE].take(),
        };
        let rules = &lifecycle["rules"];
        Ok(json!({ "rules": if rules.is_null() { json!([]) } else { rules.clone() } }))
    }
}

struct Action(Opened);

#[async_trait]
impl Remote for Action {
    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let body = if *body == json!({}) { &Json::Null } else { body };
        self.0.objects.object(&self.0.objects.post(body).await?)
    }
}
