//! What a load balancer and its parts share: attributes, and changing one thing at a time.

use crate::clients::openstack::octavia::Shift;
use crate::providers::openstack::shared::prelude::*;

pub const ALPN_PROTOCOLS: [&str; 3] = ["http/1.0", "http/1.1", "h2"];
pub const TLS_VERSIONS: [&str; 4] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];

/// A parent's id, which requests give as text and replies in a list.
pub const ONLY_ITEM: Conversion = Conversion { to_wire: |id| id, from_wire: |ids| ids[0].clone() };

#[derive(Model)]
pub struct Common {
    #[tf(flatten)]
    pub base: Base,
    /// A name for people. It need not be unique.
    #[tf(optional, omit_empty)]
    name: Field<String>,
    /// What the object is for.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The project that owns the object. Only an administrator can create one in another project.
    #[tf(optional, computed, replace, wire = "project_id")]
    tenant_id: Field<String>,
    /// Whether the object is in service.
    #[tf(default = true)]
    admin_state_up: Field<bool>,
    /// All of the object's tags.
    #[tf(optional, set, omit_empty)]
    tags: Field<Vec<String>>,
}

/// What data sources tell of every object.
#[derive(Model)]
pub struct Found {
    /// The project that owns the object.
    project_id: Field<String>,
    /// How far the last change has come, such as `ACTIVE` or `PENDING_UPDATE`.
    provisioning_status: Field<String>,
    /// The object's health, such as `ONLINE` or `DEGRADED`.
    operating_status: Field<String>,
    /// The object's tags. As an argument, tags that it must all have.
    #[tf(optional, computed)]
    tags: Field<Vec<String>>,
}

#[derive(Model)]
pub struct Reference {
    /// The related object's id.
    id: Field<String>,
}

/// An object whose changes occupy a load balancer.
pub trait Part: Rest {
    /// The load balancer, or a listener or pool of it.
    fn anchor(&self) -> (Kind, &str);

    fn begin_shift(&self, cx: &Cx) -> impl Future<Output = Result<Shift>> + Send {
        async move {
            let (kind, id) = self.anchor();
            Ok(Shift::begin(self.service(cx, kind.service).await?, kind, id).await?)
        }
    }
}

pub async fn create<P: Part>(part: &mut P, cx: &Cx) -> Result<()> {
    let shift = part.begin_shift(cx).await?;
    part.send_create(cx).await?;
    finish(part, shift, cx).await
}

pub async fn update<P: Part>(part: &mut P, prior: &P, cx: &Cx) -> Result<()> {
    let shift = part.begin_shift(cx).await?;
    part.send_update(prior, cx).await?;
    finish(part, shift, cx).await
}

pub async fn delete<P: Part>(part: &P, cx: &Cx) -> Result<()> {
    let shift = part.begin_shift(cx).await?;
    part.delete_object(cx).await?;
    Ok(shift.wait_until_idle().await?)
}

/// The reply to a write may still show the old values, so the object is read again.
async fn finish<P: Part>(part: &mut P, shift: Shift, cx: &Cx) -> Result<()> {
    shift.wait_until_idle().await?;
    let object = part.collection(cx).await?.get(&part.text_of("id")).await?;
    part.settle(object, cx).await
}

/// Inside `impl Rest`: Octavia's statuses and refusals.
macro_rules! octavia_rest {
    () => {
        const DELETES_SLOWLY: bool = true;

        fn progress(object: &Json) -> transport::Result<Progress<()>> {
            octavia::progress(object)
        }

        fn is_deleted(object: &Json) -> bool {
            object["provisioning_status"] == "DELETED"
        }

        fn is_busy(refusal: &transport::Error) -> bool {
            octavia::is_busy(refusal)
        }
    };
}

/// Inside `impl Resource` for a [`Part`]: the timeouts and the three writes.
macro_rules! part_resource {
    () => {
        async fn create(&mut self, cx: &Cx) -> Result<()> {
            super::part::create(self, cx).await
        }

        async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
            super::part::update(self, prior, cx).await
        }

        async fn delete(&self, cx: &Cx) -> Result<()> {
            super::part::delete(self, cx).await
        }
    };
}

pub(super) use {octavia_rest, part_resource};
