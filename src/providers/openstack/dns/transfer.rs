//! `openstack_dns_transfer_request_v2` and `openstack_dns_transfer_accept_v2`: handing a zone to another project.

use super::Common;
use super::dialect::{TRANSFER_ACCEPTS, TRANSFER_REQUESTS};
use crate::providers::openstack::shared::prelude::*;

/// Offers a zone to another project. A zone can have one open offer.
#[derive(Model)]
pub struct Request {
    #[tf(flatten, except = ["project_id"])]
    common: Common,
    /// The zone.
    #[tf(required, replace, non_empty, unsent)]
    zone_id: Field<String>,
    /// The project that may accept it. By default, any that has the `key`.
    #[tf(optional, computed, replace)]
    target_project_id: Field<String>,
    /// The password with which the offer is accepted. Designate chooses it.
    #[tf(optional, computed, replace, unsent, sensitive_in_full_schema)]
    key: Field<String>,
}

impl Managed for Request {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_dns_transfer_request_v2", Upstream::Sdk, Loses::Nothing, "dns/TransferRequest")
            .deleted_first()
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&TRANSFER_REQUESTS, Proof::Mark("description")).found_by(&[]);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if plan.config.key.non_empty().is_some() && plan.prior.as_ref().is_none_or(|prior| prior.key != self.key) {
            return Err(Error::new("Designate chooses the `key` itself. Leave it out, and refer to the attribute."));
        }
        Ok(())
    }
}

/// Takes over a zone that another project has offered. Destroying it gives nothing back.
#[derive(Model)]
pub struct Acceptance {
    #[tf(flatten, except = ["project_id", "description"], with = (["disable_status_check"], Attribute::replace))]
    common: Common,
    /// The offer.
    #[tf(required, replace, non_empty)]
    zone_transfer_request_id: Field<String>,
    /// The offer's `key`.
    #[tf(required, replace, unreadable, sensitive_in_full_schema)]
    key: Field<String>,
}

impl Managed for Acceptance {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_dns_transfer_accept_v2", Upstream::Sdk, Loses::Nothing, "dns/TransferAccept")
            .timeouts(Timeouts::minutes(10))
            .immutable();
    const REST: Rest = Rest::object(&TRANSFER_ACCEPTS, Proof::Unique(&["zone_transfer_request_id"])).found_by(&[]);

    /// Designate has no call for it. The record goes when the offer does.
    async fn delete(&self, _cx: &Cx) -> Result<()> {
        Ok(())
    }
}
