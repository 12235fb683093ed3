//! The three forms of `user_data`: as written, as Nova takes it, and as state holds it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha1::{Digest, Sha1};

use crate::model::check::{self, Check};

/// Nova's limit, on the base64 form.
const MOST_BYTES: usize = 65_535;

pub fn hash(text: &str) -> String {
    hex::encode(Sha1::digest(text))
}

/// Text that is base64 already, in lines or not, is taken to be the encoded form.
pub fn encode(text: &str) -> String {
    let joined = text.replace(['\r', '\n'], "");
    if STANDARD.decode(&joined).is_ok() { joined } else { STANDARD.encode(text) }
}

/// The message gives the size, and a value this long is never quoted.
pub fn fits() -> Check {
    check::text(|text| match encode(text).len() {
        ..=MOST_BYTES => Ok(()),
        size => Err(format!("takes {size} bytes in base64, and Nova allows {MOST_BYTES}; try `base64gzip()`")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_encoded_exactly_once() {
        assert_eq!(encode("#cloud-config\n"), "I2Nsb3VkLWNvbmZpZwo=");
        assert_eq!(encode("I2Nsb3VkLWNvbmZpZwo="), "I2Nsb3VkLWNvbmZpZwo=");
        assert_eq!(encode("I2Nsb3VkLWNv\r\nbmZpZwo=\r\n"), "I2Nsb3VkLWNvbmZpZwo=");
    }
}
