//! A key's value: bytes to etcd, and text or base64 to Terraform.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::clients::etcd::KeyValue;
use crate::framework::prelude::*;

/// A value as the configuration gives it.
#[derive(Clone, Model)]
pub struct Payload {
    /// The value, as text.
    #[tf(optional, non_empty)]
    value: Field<String>,
    /// The value in base64, for bytes that are not UTF-8 and for the empty value.
    #[tf(optional, addition, exact, check = check::text(decode), same_as = |a, b| decode(a) == decode(b))]
    value_base64: Field<String>,
}

impl Payload {
    /// Shows stored bytes as text where it can, unless the configuration is known to use base64.
    pub fn showing(bytes: &[u8], prior: Option<&Self>) -> Self {
        let may_be_text = !bytes.is_empty() && prior.is_none_or(|prior| prior.value_base64.is_null());
        match str::from_utf8(bytes) {
            Ok(text) if may_be_text => Self { value: text.into(), value_base64: Field::Null },
            _ => Self { value: Field::Null, value_base64: BASE64_STANDARD.encode(bytes).into() },
        }
    }

    /// `None` while unknown.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match self.value.get() {
            Some(text) => Some(text.clone().into_bytes()),
            None => decode(self.value_base64.get()?).ok(),
        }
    }

    pub fn required_bytes(&self) -> Result<Vec<u8>> {
        self.bytes().ok_or_else(|| Error::new("the value is missing"))
    }
}

/// Line breaks are allowed, because the `base64` command wraps its output.
fn decode(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|_| "is not base64".to_owned())
}

/// What etcd holds for a key.
#[derive(Model)]
pub struct Stored {
    /// The value as text; null if it is not UTF-8.
    #[tf(nullable)]
    value: Field<String>,
    /// The value in base64.
    #[tf(nullable, addition)]
    value_base64: Field<String>,
    /// How often the key has been written since it was last created.
    #[tf(nullable)]
    version: Field<i64>,
    /// The cluster's revision when the key was last created.
    #[tf(nullable)]
    create_revision: Field<i64>,
    /// The cluster's revision when the key was last written.
    #[tf(nullable)]
    mod_revision: Field<i64>,
    /// The lease with which the key expires, or 0.
    #[tf(nullable)]
    lease: Field<i64>,
}

impl From<KeyValue> for Stored {
    fn from(entry: KeyValue) -> Self {
        Self {
            value_base64: BASE64_STANDARD.encode(&entry.value).into(),
            value: String::from_utf8(entry.value).ok().into(),
            version: entry.version.into(),
            create_revision: entry.create_revision.into(),
            mod_revision: entry.mod_revision.into(),
            lease: entry.lease.into(),
        }
    }
}
