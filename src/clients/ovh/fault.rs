//! What the API's error replies mean.

use serde_json::Value;

use crate::transport::http::{Fault, Reply};
use crate::transport::{Error, ErrorKind};

/// The gateway answers 404 with these for a project that the account cannot see and for a route that
/// the endpoint lacks. Neither says that the object is gone.
const NOT_ABOUT_THE_OBJECT: [&str; 2] = ["This service does not exist", "Got an invalid (or empty) URL"];

const NOT_FOUND: &str = "Client::NotFound";

pub(super) fn read(reply: &Reply) -> Option<Fault> {
    let body: Value = reply.json().ok()?;
    let mut message = body["message"].as_str()?.to_owned();
    let class = body["class"].as_str();
    // Other gateways also answer `{"message": …}`. API v1 leaves out the class, but has one sentence for this.
    let is_own_404 = class.map_or(message.starts_with("The requested object ("), |it| it.starts_with(NOT_FOUND));
    if matches!(reply.status.as_u16(), 404 | 410) && !is_own_404 && !NOT_ABOUT_THE_OBJECT.contains(&message.as_str()) {
        return None;
    }
    let is_vague = NOT_ABOUT_THE_OBJECT.iter().any(|words| message.contains(words));
    for (name, detail) in body["details"].as_object().into_iter().flatten() {
        if let Some(detail) = detail.as_str().filter(|detail| !detail.is_empty()) {
            message += &format!("\n{name}: {detail}");
        }
    }
    let (kind, hint) = match reply.status.as_u16() {
        404 if is_vague => {
            let hint =
                "Check `service_name`, and that the endpoint and credentials are those of the project's account.";
            (Some(ErrorKind::Other), Some(hint))
        }
        401 => (None, Some("`tetra doctor` shows which credentials are in use.")),
        403 => (None, Some("Check the credentials with `tetra doctor`, and that their IAM policy allows this call.")),
        _ => (None, None),
    };
    Some(Fault { message, code: class.map(Into::into), kind, hint: hint.map(Into::into) })
}

/// Whether a "not found" is about the kind of object that the route calls `noun`. The classes have the form
/// `Client::NotFound::InstanceDoesNotExist`.
pub(super) fn is_about(error: &Error, noun: &str) -> bool {
    let class = error.code.as_deref().unwrap_or_default().to_lowercase();
    class.strip_suffix("doesnotexist").is_some_and(|kind| kind.ends_with(&noun.to_lowercase()))
}

/// Whether API v1's "The requested object (id = 7) does not exist" is about this id.
pub(super) fn names(error: &Error, id: &str) -> bool {
    error.message.contains(&format!(" = {id}) does not exist"))
}

fn has_class(error: &Error, class: &str) -> bool {
    error.code.as_deref().is_some_and(|code| code.ends_with(class))
}

pub fn is_stale_checksum(error: &Error) -> bool {
    has_class(error, "::ChecksumMismatch")
}

/// The object is in the middle of other work, and will take the call later.
pub fn is_busy(error: &Error) -> bool {
    has_class(error, "::ResourceInInvalidState")
}

pub(super) fn is_already_deleting(error: &Error) -> bool {
    has_class(error, "::ResourceAlreadyBeingDeleted")
}
