//! `openstack_lb_monitor_v2`

use super::common::{Common, ONLY_ITEM};
use super::dialect::Octavia;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::prelude::*;

const METHODS: [&str; 9] = ["CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT", "TRACE"];

/// A health check that takes failing members of a pool out of service.
#[derive(Model)]
pub struct Monitor {
    #[tf(flatten, except = ["description", "tags"])]
    common: Common,
    /// The pool whose members are checked.
    #[tf(required, replace, non_empty, reads = "pools[].id", convert = ONLY_ITEM)]
    pool_id: Field<String>,
    /// The kind of check.
    #[tf(required, replace, one_of = ["HTTP", "HTTPS", "PING", "SCTP", "TCP", "TLS-HELLO", "UDP-CONNECT"])]
    r#type: Field<String>,
    /// Seconds between checks.
    #[tf(required, range = 0..)]
    delay: Field<i64>,
    /// Seconds to wait for an answer.
    #[tf(required, range = 0..)]
    timeout: Field<i64>,
    /// How many checks must pass before a member is back in service.
    #[tf(required, range = 1..=10)]
    max_retries: Field<i64>,
    /// How many checks must fail before a member is out of service. 3 by default.
    #[tf(optional, computed, range = 1..=10)]
    max_retries_down: Field<i64>,
    /// The path that an HTTP check asks for. `/` by default.
    #[tf(optional, computed)]
    url_path: Field<String>,
    /// The method of an HTTP check. `GET` by default.
    #[tf(optional, computed, check = check::one_of(&METHODS, |choice, text| choice == text).or_empty())]
    http_method: Field<String>,
    /// The HTTP version of the check.
    #[tf(optional, clear_with_null, convert = VERSION_NUMBER)]
    #[tf(check = check::one_of(&["1.0", "1.1"], |choice, text| choice == text).or_empty())]
    http_version: Field<String>,
    /// The statuses that count as healthy, such as `200`, `200,202` or `200-204`.
    #[tf(optional, computed)]
    expected_codes: Field<String>,
    /// The `Host` header of an HTTP check. It needs `http_version = "1.1"`.
    #[tf(optional, clear_with_null)]
    domain_name: Field<String>,
}

/// Octavia has the version as a number.
const VERSION_NUMBER: Conversion = Conversion {
    to_wire: |version| version.as_str().and_then(|text| text.parse::<f64>().ok()).into(),
    from_wire: |version| version.as_f64().map_or(version, |number| format!("{number:.1}").into()),
};

impl Managed for Monitor {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_monitor_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/Monitor")
            .deleted_first()
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::MONITORS, anchors: &[("pool_id", octavia::POOLS)] },
        Proof::Unique(&["pool_id"]),
    );

    /// Upstream also takes `MONITOR_ID/POOL_ID`.
    fn import(&mut self) -> Result<()> {
        if let Ok((id, _pool_id)) = self.common.base.split_id("MONITOR_ID/POOL_ID") {
            self.common.base.id.set(id);
        }
        Ok(())
    }
}
