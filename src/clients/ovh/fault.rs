//! What the API's error replies mean.

use serde_json::Value;

use crate::transport::http::{Fault, Reply};
use crate::transport::{Error, ErrorKind};

/// The gateway answers 404 with these for a project that the account cannot see and for a route that
/// the endpoint lacks. Neither says that the object is gone.
const NOT_ABOUT_THE_OBJECT: [&str; 2] = ["This service does not exist", "Got an invalid (or empty) URL"];

pub(super) fn read(reply: &Reply) -> Option<Fault> {
    let body: Value = reply.json().ok()?;
    let mut message = body["message"].as_str()?.to_owned();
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
    Some(Fault { message, code: body["class"].as_str().map(Into::into), kind, hint: hint.map(Into::into) })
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
