//! Barbican, for the engine. It keeps an object's access list, metadata and payload at addresses of their own.

use async_trait::async_trait;

use crate::engine::{Errand, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::roster::{Changes, Roster, Step};
use crate::transport::http::Method;

pub const SECRETS: Refined =
    Refined(kind("secrets", "secret", "secret_ref"), |all, errand| Objects::open(all, &["acl", "metadata"], errand));
pub const CONTAINERS: Refined =
    Refined(kind("containers", "container", "container_ref"), |all, errand| Objects::open(all, &["acl"], errand));
pub const ORDERS: Refined =
    Refined(kind("orders", "order", "order_ref"), |all, errand| Objects::open(all, &[], errand));

const fn kind(path: &'static str, singular: &'static str, address: &'static str) -> Kind {
    Kind::new(ServiceType::KeyManager, path, singular, path).unwrapped().identified_by(address)
}

const SECRET_REFS: Roster = Roster {
    same: |one, other| {
        let named =
            |it: &Json| (it["name"].as_str().unwrap_or_default().to_owned(), secret_id(&it["secret_ref"]).to_owned());
        named(one) == named(other)
    },
    ..Roster::new("secret_refs", |containers, id, step, secrets| {
        let request =
            containers.request(if step == Step::Add { Method::POST } else { Method::DELETE }, &[id, "secrets"])?;
        Ok(secrets.iter().map(|secret| request.clone().json(&Json::from_iter(scalars(secret)))).collect())
    })
};

fn secret_id(address: &Json) -> &str {
    address.as_str().and_then(|address| address.rsplit('/').next()).unwrap_or_default()
}

struct Objects {
    all: Collection,
    parts: &'static [&'static str],
    /// The headers of a new secret's payload.
    payload_headers: [(&'static str, String); 2],
}

impl Objects {
    fn open(all: Collection, parts: &'static [&'static str], errand: Errand<'_>) -> Box<dyn Remote> {
        let text = |name| errand.object.get(name).as_id_part();
        // Barbican knows "binary" only as the lack of an encoding.
        let encoding = Some(text("payload_content_encoding")).filter(|it| it != "binary").unwrap_or_default();
        let payload_headers = [("content-type", text("payload_content_type")), ("content-encoding", encoding)];
        Box::new(Self { all, parts, payload_headers })
    }

    async fn put(&self, id: &str, part: &str, body: &Json) -> transport::Result<()> {
        self.all.service().put(&[self.all.kind().path, id, part], body).await.map(drop)
    }

    async fn store(&self, id: &str, payload: &str) -> transport::Result<()> {
        let headers = self.payload_headers.iter().filter(|(_, value)| !value.is_empty());
        let request = headers.fold(self.all.request(Method::PUT, &[id])?, |it, (name, value)| it.header(name, value));
        let request = request.bytes(payload.to_owned()).repeatable(false);
        self.all.service().send_expecting(transport::http::StatusCode::NO_CONTENT, request).await.map(drop)
    }
}

#[async_trait]
impl Remote for Objects {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.all)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let mut object = self.all.get(id).await?;
        for &part in self.parts {
            match self.all.service().get(&[self.all.kind().path, id, part]).await {
                Ok(reply) if part == "acl" => {
                    object[part] = json!({"read": time::with_go_zeros(reply["read"].clone(), &["created", "updated"])});
                }
                Ok(reply) => object[part] = reply[part].clone(),
                // Someone whom the access list lets read the object may not see that list.
                Err(refusal) if refusal.is(ErrorKind::Forbidden) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(object)
    }

    /// The access list goes first, so that a payload is never open to more people than it should be.
    async fn update(&self, id: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        if let Some(acl) = body.get("acl").filter(|acl| acl.is_object()) {
            self.put(id, "acl", acl).await?;
        }
        if let Some(payload) = body["payload"].as_str().filter(|_| live["content_types"].is_null()) {
            self.store(id, payload).await?;
        }
        if let Some(changes) = body["metadata"].as_object() {
            let mut metadata = live["metadata"].as_object().cloned().unwrap_or_default();
            metadata.retain(|key, _| !changes.keys().any(|changed| changed.to_lowercase() == *key));
            metadata.extend(changes.clone().into_iter().filter(|(_, value)| !value.is_null()));
            self.put(id, "metadata", &json!({"metadata": metadata})).await?;
        }
        Changes::take(&[SECRET_REFS], &self.all, id, live, &mut body)?.send(&self.all).await?;
        self.get(id).await
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["created"].as_str()
    }

    /// The reply to a create is only an address.
    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        match object["status"].as_str().unwrap_or("PENDING") {
            "PENDING" => Ok(Progress::Pending("PENDING".into())),
            "ERROR" => {
                let reason = object["error_reason"].as_str().unwrap_or("it gives no reason");
                Err(transport::Error::new(ErrorKind::Other, format!("Barbican reports the status ERROR: {reason}")))
            }
            _ => Ok(Progress::Done(())),
        }
    }
}
