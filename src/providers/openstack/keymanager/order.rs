//! `openstack_keymanager_order_v1`

use super::dialect::ORDERS;
use super::{expiry, payload_type};
use crate::providers::openstack::shared::prelude::*;

/// Has Barbican generate a key or a key pair. Deleting the order leaves what it made.
#[derive(Model)]
pub struct Order {
    #[tf(flatten)]
    base: Base,
    /// Whether to make one symmetric `key` or an `asymmetric` pair.
    #[tf(required, replace, one_of = ["asymmetric", "key"])]
    r#type: Field<String>,
    /// What to make.
    #[tf(required, block, replace)]
    meta: Field<Specification>,
    /// The order's address.
    order_ref: Field<String>,
    /// The address of the key.
    secret_ref: Field<String>,
    /// The address of the container that holds the pair.
    container_ref: Field<String>,
    /// The user who placed the order.
    creator_id: Field<String>,
    /// The order's status, such as `ACTIVE`.
    status: Field<String>,
    /// How far the back end has come.
    sub_status: Field<String>,
    /// The same, in words.
    sub_status_message: Field<String>,
    /// When the order was placed.
    #[tf(convert = time::TO_THE_SECOND)]
    created: Field<String>,
    /// When it last changed.
    #[tf(convert = time::TO_THE_SECOND)]
    updated: Field<String>,
}

#[derive(Model)]
#[tf(each = Attribute::replace)]
struct Specification {
    /// The algorithm, such as `aes` or `rsa`.
    #[tf(required)]
    algorithm: Field<String>,
    /// The key's length in bits.
    #[tf(required)]
    bit_length: Field<i64>,
    /// The mode of the algorithm, such as `cbc`.
    #[tf(optional, omit_empty)]
    mode: Field<String>,
    /// The name of the new secret.
    #[tf(optional, omit_empty)]
    name: Field<String>,
    /// When Barbican stops giving it out, in RFC 3339 form.
    #[tf(apply = expiry)]
    expiration: Field<String>,
    /// Its media type.
    #[tf(optional, omit_empty, check = payload_type())]
    payload_content_type: Field<String>,
}

impl Managed for Order {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_keymanager_order_v1", Upstream::Sdk, Loses::Nothing, "keymanager/OrderV1")
            .timeouts(Timeouts { update: None, ..Timeouts::minutes(30) })
            .immutable();
    const REST: Rest = Rest::object(&ORDERS, Proof::None);
}
