//! `ovh_iploadbalancing_http_route` and its rules, and their twins for TCP.

use super::{Part, numbered};
use crate::providers::ovh::prelude::*;

const HTTP_ROUTES: Flat = Flat::new("ipLoadbalancing/{service_name}/http/route", "routeId");
const TCP_ROUTES: Flat = Flat::new("ipLoadbalancing/{service_name}/tcp/route", "routeId");
const HTTP_RULES: Flat = Flat::new("ipLoadbalancing/{service_name}/http/route/{route_id}/rule", "ruleId");
const TCP_RULES: Flat = Flat::new("ipLoadbalancing/{service_name}/tcp/route/{route_id}/rule", "ruleId");
const RULE_IDENTITY: &[&str] = &["service_name", "route_id", "id"];

#[derive(Model)]
#[tf(camel_case)]
struct Routing {
    #[tf(flatten)]
    part: Part,
    /// The route's number.
    #[tf(reads = "routeId")]
    id: Field<String>,
    /// The number of the frontend whose traffic it looks at. Leaving it out keeps the present one.
    #[tf(optional, computed, clear_with_null)]
    frontend_id: Field<i64>,
    /// Its rank among the frontend's routes, of which only the first that matches acts.
    #[tf(optional, computed)]
    weight: Field<i64>,
    /// `ok` once the route can be used.
    #[tf(volatile)]
    status: Field<String>,
    /// Its rules, as they were when it was last read.
    rules: Field<Vec<ListedRule>>,
}

/// What a frontend does with the HTTP requests that match all of the route's rules.
#[derive(Model)]
pub struct HttpRoute {
    #[tf(flatten)]
    routing: Routing,
    /// What is done with a request.
    #[tf(required, block)]
    action: Field<HttpAction>,
}

#[derive(Model)]
struct HttpAction {
    /// `farm`, `redirect` or `reject`.
    #[tf(required, non_empty)]
    r#type: Field<String>,
    /// The farm's number, or the URL to redirect to. That may hold `${protocol}`, `${host}`, `${port}` and `${path}`.
    #[tf(optional, clear_with_null)]
    target: Field<String>,
    /// The HTTP status of a redirection or rejection.
    #[tf(optional, clear_with_null)]
    status: Field<i64>,
}

impl Managed for HttpRoute {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_http_route", "IpLoadBalancing/HttpRoute");
    const REST: Rest = Rest::object(&HTTP_ROUTES, Proof::None);
}

/// What a frontend does with the TCP connections that match all of the route's rules.
#[derive(Model)]
pub struct TcpRoute {
    #[tf(flatten)]
    routing: Routing,
    /// What is done with a connection.
    #[tf(required, block)]
    action: Field<TcpAction>,
}

#[derive(Model)]
struct TcpAction {
    /// `farm` or `reject`.
    #[tf(required, non_empty)]
    r#type: Field<String>,
    /// The farm's number.
    #[tf(optional, clear_with_null)]
    target: Field<String>,
}

impl Managed for TcpRoute {
    type Client = Api;

    const ABOUT: About = numbered("ovh_iploadbalancing_tcp_route", "IpLoadBalancing/TcpRoute");
    const REST: Rest = Rest::object(&TCP_ROUTES, Proof::None);
}

#[derive(Model)]
#[tf(camel_case)]
struct Condition {
    /// What is looked at, such as `source`, `sni`, `host` or `header`.
    #[tf(required, non_empty)]
    field: Field<String>,
    /// Which one, where `field` is a header, a cookie or a parameter.
    #[tf(optional, clear_with_null)]
    sub_field: Field<String>,
    /// How it is compared with `pattern`.
    #[tf(required, one_of = ["contains", "endswith", "exists", "in", "internal", "is", "matches", "startswith"])]
    r#match: Field<String>,
    /// What it is compared with.
    #[tf(optional, clear_with_null)]
    pattern: Field<String>,
    /// Whether the rule holds when the comparison fails.
    #[tf(optional, computed)]
    negate: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct ListedRule {
    #[tf(flatten, computed)]
    condition: Condition,
    /// The rule's number.
    rule_id: Field<i64>,
}

/// A condition that a connection must meet for a TCP route to act.
#[derive(Model)]
pub struct TcpRule {
    #[tf(flatten)]
    part: Part,
    /// The rule's number.
    #[tf(reads = "ruleId")]
    id: Field<String>,
    /// The number of the route that the rule belongs to.
    #[tf(required, replace, local, non_empty)]
    route_id: Field<String>,
    #[tf(flatten)]
    condition: Condition,
}

impl Managed for TcpRule {
    type Client = Api;

    const ABOUT: About =
        numbered("ovh_iploadbalancing_tcp_route_rule", "IpLoadBalancing/TcpRouteRule").identity(RULE_IDENTITY);
    const REST: Rest = Rest::object(&TCP_RULES, Proof::None);
}

/// A condition that a request must meet for an HTTP route to act.
#[derive(Model)]
pub struct HttpRule {
    #[tf(flatten)]
    rule: TcpRule,
}

impl Managed for HttpRule {
    type Client = Api;

    const ABOUT: About =
        numbered("ovh_iploadbalancing_http_route_rule", "IpLoadBalancing/HttpRouteRule").identity(RULE_IDENTITY);
    const REST: Rest = Rest::object(&HTTP_RULES, Proof::None);
}
