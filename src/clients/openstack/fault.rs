//! Reading error replies. Every service has a format of its own.

use serde_json::Value;

use super::ServiceType;
use crate::transport::ErrorKind;
use crate::transport::http::{Fault, Reply, excerpt};

pub(super) const REQUEST_ID_HEADERS: &[&str] = &["x-openstack-request-id", "x-compute-request-id", "x-trans-id"];

/// What the web frameworks under the services say to a path that they do not route. An object that
/// is really gone is named in the message, except by Swift.
const NO_SUCH_PATH: [&str; 3] =
    ["The resource could not be found.", "404 Not Found The resource could not be found.", "Not Found"];

/// Barbican's words for a missing object. Older releases have the last for every kind.
const BARBICAN_LACKS: [&str; 4] = ["secret not found", "container not found", "order not found", "in another castle"];

pub(super) fn parse(service: ServiceType, reply: &Reply) -> Option<Fault> {
    let body: Value = reply.json().unwrap_or_default();
    // Swift and Glance answer in HTML or plain text, and no reply to a HEAD has a body. Their request id vouches for them.
    let plain = || reply.request_id.as_ref().map(|_| (excerpt(&reply.text()), None));
    let (message, code) = structured(&body).or_else(plain)?;
    let is_unrouted = NO_SUCH_PATH.contains(&message.as_str()) || message.contains("The requested URL was not found");
    if reply.status == 404 && service != ServiceType::ObjectStore && is_unrouted {
        return None;
    }
    let mut fault = Fault { message, code, ..Fault::default() };
    if reply.status == 404 && service != ServiceType::ObjectStore && !is_about_the_object(service, &body, &fault, reply)
    {
        fault.kind = Some(ErrorKind::Other);
        let doubt =
            "This is not the service's own \"not found\" for the object. Check the endpoint URL, and any gateway.";
        fault.hint = (!is_in_own_format(service, &body, reply)).then(|| doubt.into());
    }
    let lowercase = fault.message.to_lowercase();
    let is_over_quota = lowercase.contains("quota") && (lowercase.contains("exceed") || lowercase.contains("been met"))
        || lowercase.contains("limitexceeded");
    if is_over_quota && reply.status.is_client_error() && reply.status != 429 {
        // Neutron's 409 for this must not pass for "busy", which is waited out.
        fault.kind = Some(ErrorKind::Invalid);
        fault.hint = Some("The project's quota is used up. Free something, or ask for a higher quota.".into());
    } else if reply.status == 403 {
        fault.hint = Some("`tetra doctor` shows the project and the roles of this login.".into());
    }
    Some(fault)
}

/// Whether a 404 is the service's own, and names something in the request's path. A gateway quotes the path whole.
fn is_about_the_object(service: ServiceType, body: &Value, fault: &Fault, reply: &Reply) -> bool {
    let message = fault.message.to_lowercase();
    let is_named = |segment: &str| {
        let segment = percent_encoding::percent_decode_str(segment).decode_utf8_lossy().to_lowercase();
        let stands_alone = |(start, _): (usize, &str)| {
            let (before, after) = (&message[..start], &message[start + segment.len()..]);
            !before.ends_with(|c: char| c == '/' || c.is_alphanumeric()) && !after.starts_with(char::is_alphanumeric)
        };
        !segment.is_empty() && message.match_indices(&segment).any(stands_alone)
    };
    // These two name only the kind of object.
    let is_specific = match service {
        ServiceType::Dns => fault.code.as_deref().is_some_and(|code| code.ends_with("_not_found")),
        ServiceType::KeyManager => BARBICAN_LACKS.iter().any(|words| message.contains(words)),
        _ => reply.url.path().split('/').any(is_named),
    };
    is_in_own_format(service, body, reply) && is_specific
}

fn is_in_own_format(service: ServiceType, body: &Value, reply: &Reply) -> bool {
    match service {
        ServiceType::Network => body["NeutronError"]["type"].is_string(),
        ServiceType::Compute | ServiceType::BlockStorage | ServiceType::SharedFileSystem | ServiceType::Database => {
            body["itemNotFound"]["message"].is_string()
        }
        ServiceType::Identity => body["error"]["message"].is_string() && body["error"]["title"].is_string(),
        ServiceType::LoadBalancer | ServiceType::Workflow => body["faultstring"].is_string(),
        ServiceType::Image | ServiceType::ObjectStore => reply.request_id.is_some(),
        ServiceType::Dns => body["type"].is_string(),
        ServiceType::KeyManager => body["title"].is_string() && body["description"].is_string(),
        ServiceType::Orchestration => body["error"]["type"].is_string(),
        ServiceType::ContainerInfra => body["errors"][0]["detail"].is_string(),
    }
}

/// The message and the fault's name.
fn structured(body: &Value) -> Option<(String, Option<String>)> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    // Octavia
    if let Some(message) = text(&body["faultstring"]) {
        return Some((message, None));
    }
    // An OpenID Connect provider (RFC 6749, section 5.2)
    if let Some(code) = text(&body["error"]) {
        let description = text(&body["error_description"]).map(|text| format!(": {text}")).unwrap_or_default();
        return Some((format!("{code}{description}"), Some(code)));
    }
    // Heat
    if let (Some(message), Some(_)) = (text(&body["error"]["message"]), body.get("explanation")) {
        return Some((message, text(&body["error"]["type"])));
    }
    // Magnum
    if let Some(message) = text(&body["errors"][0]["detail"]) {
        return Some((message, None));
    }
    // Designate, which lists what is wrong with an invalid object
    if let (Some(code), true) = (text(&body["type"]), body["code"].is_number()) {
        let details = body["errors"]["errors"].as_array().into_iter().flatten().filter_map(|it| text(&it["message"]));
        let message: Vec<_> =
            [text(&body["message"]).unwrap_or_else(|| code.clone())].into_iter().chain(details).collect();
        return Some((message.join(": "), Some(code)));
    }
    // Glance, and whatever else leaves its errors to WebOb
    if let (Some(message), Some(_)) = (body["message"].as_str(), body.get("title")) {
        return Some((excerpt(message), None));
    }
    // Barbican, and Pecan for a path that Octavia does not route
    if let (Some(title), Some(description)) = (body["title"].as_str(), body["description"].as_str()) {
        return Some((excerpt(&format!("{title} {description}")), None));
    }
    // One wrapper: `error` (Keystone), `NeutronError`, or the fault's name (Nova, Cinder)
    let (wrapper, inner) = body.as_object().filter(|object| object.len() == 1)?.iter().next()?;
    match wrapper.as_str() {
        "NeutronError" => Some((text(&inner["message"]).or_else(|| text(inner))?, text(&inner["type"]))),
        "error" => Some((text(&inner["message"])?, None)),
        name => Some((text(&inner["message"])?, Some(name.to_owned()))),
    }
}
