//! `openstack_lb_l7policy_v2` and `openstack_lb_l7rule_v2`

use super::common::Common;
use super::dialect::Octavia;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::prelude::*;

/// Each action that redirects, and the argument that says where to.
const TARGETS: [(&str, &str); 3] = [
    ("REDIRECT_TO_POOL", "redirect_pool_id"),
    ("REDIRECT_TO_URL", "redirect_url"),
    ("REDIRECT_PREFIX", "redirect_prefix"),
];
const RULE_TYPES: [&str; 8] =
    ["COOKIE", "FILE_TYPE", "HEADER", "HOST_NAME", "PATH", "SSL_CONN_HAS_CERT", "SSL_DN_FIELD", "SSL_VERIFY_RESULT"];

/// What a listener does with the HTTP requests that match all of the policy's rules.
#[derive(Model)]
pub struct Policy {
    #[tf(flatten, except = ["tags"])]
    common: Common,
    /// The listener.
    #[tf(required, replace, non_empty)]
    listener_id: Field<String>,
    /// What is done with a request.
    #[tf(required, convert = Conversion::UPPER_CASE)]
    #[tf(one_of_any_case = ["REDIRECT_TO_POOL", "REDIRECT_TO_URL", "REDIRECT_PREFIX", "REJECT"])]
    action: Field<String>,
    /// The policy's place among the listener's, from 1. By default the last.
    #[tf(optional, computed, omit_empty)]
    position: Field<i64>,
    /// The pool that gets the request, for `REDIRECT_TO_POOL`.
    #[tf(optional, clear_with_null)]
    redirect_pool_id: Field<String>,
    /// The address that the client is sent to, for `REDIRECT_TO_URL`.
    #[tf(optional, clear_with_null)]
    redirect_url: Field<String>,
    /// What is put in front of the request's path to make that address, for `REDIRECT_PREFIX`.
    #[tf(optional, clear_with_null)]
    redirect_prefix: Field<String>,
    /// The status with which the client is sent there. 302 by default.
    #[tf(optional, computed, omit_empty, follows = ["action"], conflicts_with = ["redirect_pool_id"], check = redirect_status())]
    redirect_http_code: Field<i64>,
}

fn redirect_status() -> check::Check {
    check::Check::new(|status| match status.as_integer() {
        Some(301..=303 | 307 | 308) => Ok(()),
        _ => Err("must be 301, 302, 303, 307 or 308".into()),
    })
}

impl Managed for Policy {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_l7policy_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/L7PolicyV2")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::L7_POLICIES, anchors: &[("listener_id", octavia::LISTENERS)] },
        Proof::Mark("description"),
    )
    .found_by(&["listener_id"]);

    /// Octavia would let a target overrule the action.
    fn validate(&self, diagnostics: &mut Diagnostics) {
        let (Some(action), arguments) = (self.action.get(), self.to_value()) else { return };
        for (its_action, name) in TARGETS.into_iter().filter(|(_, name)| !arguments.get(name).is_unknown()) {
            match (action.eq_ignore_ascii_case(its_action), arguments.get(name).is_empty()) {
                (true, true) => diagnostics.invalid("action", format!("The action {its_action} needs `{name}`.")),
                (false, false) => {
                    diagnostics.invalid(name, format!("`{name}` must be empty unless the action is {its_action}."))
                }
                _ => {}
            }
        }
    }

    /// A new address without a status resets that to 302.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if let Some(status) = self.redirect_http_code.get().filter(|status| **status != 0)
            && (body["redirect_url"].is_string() || body["redirect_prefix"].is_string())
        {
            body["redirect_http_code"] = json!(status);
        }
    }

    /// Moving one policy moves its neighbours, so a third position is no sign of someone else.
    fn comparable(&self, other: &Self) -> Value {
        let mut object = other.to_value();
        object.set("position", Value::Null);
        object
    }
}

/// A condition of an L7 policy.
#[derive(Model)]
pub struct Rule {
    #[tf(flatten, except = ["name", "description", "tags"])]
    common: Common,
    /// The policy.
    #[tf(required, replace, non_empty, local)]
    l7policy_id: Field<String>,
    /// The part of the request that is looked at.
    #[tf(required, one_of_any_case = RULE_TYPES, convert = Conversion::UPPER_CASE)]
    r#type: Field<String>,
    /// The name of the cookie, header or certificate field.
    #[tf(optional, clear_with_null)]
    key: Field<String>,
    /// How that part is compared with `value`.
    #[tf(required, convert = Conversion::UPPER_CASE)]
    #[tf(one_of_any_case = ["CONTAINS", "ENDS_WITH", "EQUAL_TO", "REGEX", "STARTS_WITH"])]
    compare_type: Field<String>,
    /// What it is compared with.
    #[tf(required, non_empty)]
    value: Field<String>,
    /// Whether the rule matches when the comparison fails.
    #[tf(default = false)]
    invert: Field<bool>,
    /// The policy's listener.
    #[tf(local)]
    listener_id: Field<String>,
}

impl Managed for Rule {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_l7rule_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/L7RuleV2")
            .identity(&["l7policy_id", "id"])
            .import_id("L7POLICY_ID/RULE_ID")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(
        &Octavia { kind: octavia::L7_RULES, anchors: &[("l7policy_id", octavia::L7_POLICIES)] },
        Proof::None,
    );

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let Some(kind) = self.r#type.get().filter(|_| !self.key.is_unknown()).map(|it| it.to_uppercase()) else {
            return;
        };
        match (matches!(kind.as_str(), "COOKIE" | "HEADER" | "SSL_DN_FIELD"), self.key.non_empty()) {
            (true, None) => diagnostics.invalid("type", format!("A rule of the type {kind} needs a `key`.")),
            (false, Some(_)) => diagnostics.invalid("key", format!("A rule of the type {kind} has no `key`.")),
            _ => {}
        }
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present && self.listener_id.non_empty().is_none() {
            let policy = self.collection_of(cx, octavia::L7_POLICIES).await?.get(self.l7policy_id.text()).await?;
            self.listener_id.set(policy["listener_id"].as_str().unwrap_or_default());
        }
        Ok(presence)
    }
}
