//! `openstack_vpnaas_ike_policy_v2` and `openstack_vpnaas_ipsec_policy_v2`

use super::CONNECTIONS;
use super::{Part, about, parts, refuse_several};
use crate::providers::openstack::networking::common::MARKED;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

const HASHES: [&str; 6] = ["sha1", "sha256", "sha384", "sha512", "aes-xcbc", "aes-cmac"];

fn cipher() -> check::Check {
    check::text(|name| {
        let mode = ["aes-128", "aes-192", "aes-256"].iter().find_map(|size| name.strip_prefix(size));
        let modes = ["", "-ctr", "-ccm-8", "-ccm-12", "-ccm-16", "-gcm-8", "-gcm-12", "-gcm-16"];
        let is_known = name == "3des" || mode.is_some_and(|mode| modes.contains(&mode));
        is_known.then_some(()).ok_or_else(|| "is not a cipher such as \"aes-256\" or \"aes-256-gcm-16\"".into())
    })
}

fn diffie_hellman_group() -> check::Check {
    check::text(|name| match name.strip_prefix("group").map(str::parse) {
        Some(Ok(2 | 5 | 14..=31)) => Ok(()),
        _ => Err("must be \"group2\", \"group5\", or from \"group14\" to \"group31\"".into()),
    })
}

/// How the keys of one phase are made and used.
#[derive(Model)]
struct Keys {
    /// The hash that proves a packet whole.
    #[tf(optional, computed, one_of = HASHES)]
    auth_algorithm: Field<String>,
    /// The cipher: `3des`, or AES with a key size and perhaps a mode, as in `aes-256` or `aes-256-gcm-16`.
    #[tf(optional, computed, check = cipher())]
    encryption_algorithm: Field<String>,
    /// The Diffie-Hellman group for perfect forward secrecy, such as `group14`.
    #[tf(optional, computed, check = diffie_hellman_group())]
    pfs: Field<String>,
    /// How long a key is used. An hour by default.
    #[tf(block, set, computed, convert = Conversion::ONLY_ONE)]
    lifetime: Field<Vec<Lifetime>>,
}

#[derive(Model)]
struct Lifetime {
    /// What `value` counts.
    #[tf(optional, computed, one_of = ["seconds", "kilobytes"])]
    units: Field<String>,
    /// How many of them.
    #[tf(optional, computed, omit_empty)]
    value: Field<i64>,
}

/// How two sites authenticate each other and agree on keys. It cannot change while a connection uses it.
#[derive(Model)]
pub struct IkePolicy {
    #[tf(flatten)]
    part: Part,
    #[tf(flatten, with = (["auth_algorithm"], |it: Attribute| it.default("sha1")))]
    #[tf(with = (["encryption_algorithm"], |it: Attribute| it.default("aes-128")))]
    #[tf(with = (["pfs"], |it: Attribute| it.default("group5")))]
    keys: Keys,
    /// The version of the key exchange protocol.
    #[tf(default = "v1", one_of = ["v1", "v2"])]
    ike_version: Field<String>,
    /// The mode of IKEv1's first phase.
    #[tf(default = "main", one_of = ["main", "aggressive"])]
    phase1_negotiation_mode: Field<String>,
}

impl Managed for IkePolicy {
    type Client = Session;

    const ABOUT: About = about("openstack_vpnaas_ike_policy_v2", "vpnaas/IkePolicy");
    const REST: Rest = Rest::object(&parts("vpn/ikepolicies", "ikepolicy", "ikepolicies"), MARKED)
        .held(Held::by(&[&Users::by(CONNECTIONS, "ikepolicy_id")]));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        refuse_several("lifetime", &self.keys.lifetime, diagnostics);
    }
}

/// How the traffic between two sites is protected. It cannot change while a connection uses it.
#[derive(Model)]
pub struct IpsecPolicy {
    #[tf(flatten)]
    part: Part,
    #[tf(flatten)]
    keys: Keys,
    /// Whether whole packets are wrapped (`tunnel`, the default) or only their content.
    #[tf(optional, computed, one_of = ["tunnel", "transport"])]
    encapsulation_mode: Field<String>,
    /// The IPsec protocol. `esp` by default.
    #[tf(optional, computed, one_of = ["esp", "ah", "ah-esp"])]
    transform_protocol: Field<String>,
}

impl Managed for IpsecPolicy {
    type Client = Session;

    const ABOUT: About = about("openstack_vpnaas_ipsec_policy_v2", "vpnaas/IpSecPolicy");
    const REST: Rest = Rest::object(&parts("vpn/ipsecpolicies", "ipsecpolicy", "ipsecpolicies"), MARKED)
        .held(Held::by(&[&Users::by(CONNECTIONS, "ipsecpolicy_id")]));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        refuse_several("lifetime", &self.keys.lifetime, diagnostics);
    }
}
