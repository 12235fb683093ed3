//! Signing temporary URLs.

use hmac::digest::KeyInit;
use hmac::{Hmac, Mac};
use percent_encoding::percent_decode_str;

use super::Item;
use crate::clients::openstack::Service;
use crate::transport::{Error, ErrorKind, Result, url};

#[derive(Clone, Copy)]
pub enum Digest {
    Sha1,
    Sha256,
    Sha512,
}

pub struct TempUrl<'a> {
    pub container: &'a str,
    pub object: &'a str,
    pub method: &'a str,
    /// In seconds since 1970.
    pub expires: i64,
    /// The signed part of the path starts at this text.
    pub split: &'a str,
    /// `None` stands for the container's key, or else the account's.
    pub key: Option<&'a str>,
    pub digest: Digest,
}

impl TempUrl<'_> {
    pub async fn sign(&self, swift: &Service) -> Result<String> {
        let container = Item::container(swift, self.container)?;
        let key = match self.key {
            Some(key) => key.to_owned(),
            None => stored_key(swift, &container).await?,
        };
        self.signed(container.object(self.object)?.url, &key)
    }

    fn signed(&self, mut object: url::Url, key: &str) -> Result<String> {
        let path = percent_decode_str(object.path()).decode_utf8_lossy();
        let Some((_, rest)) = path.split_once(self.split) else {
            let error = Error::new(ErrorKind::Invalid, format!("the path {path:?} does not contain {:?}", self.split));
            return Err(error.with_hint("Set `split` to the text with which Swift's own part of the path starts."));
        };
        let message = format!("{}\n{}\n{}{rest}", self.method.to_uppercase(), self.expires, self.split);
        let signature = match self.digest {
            Digest::Sha1 => signature::<Hmac<sha1::Sha1>>(key, &message),
            Digest::Sha256 => signature::<Hmac<sha2::Sha256>>(key, &message),
            Digest::Sha512 => signature::<Hmac<sha2::Sha512>>(key, &message),
        }?;
        object.set_query(Some(&format!("temp_url_sig={signature}&temp_url_expires={}", self.expires)));
        Ok(object.into())
    }
}

/// When a temporary URL stops working, in seconds since 1970.
pub fn expiry_of(temp_url: &str) -> Option<i64> {
    url::parse(temp_url).ok()?.query_pairs().find(|(name, _)| name == "temp_url_expires")?.1.parse().ok()
}

fn signature<M: Mac + KeyInit>(key: &str, message: &str) -> Result<String> {
    let mac = <M as KeyInit>::new_from_slice(key.as_bytes());
    let mac = mac.map_err(|_| Error::new(ErrorKind::Invalid, "the key has an unusable length"))?;
    Ok(hex::encode(mac.chain_update(message).finalize().into_bytes()))
}

async fn stored_key(swift: &Service, container: &Item) -> Result<String> {
    for (owner, level) in [(container, "container"), (&Item::account(swift), "account")] {
        let Some(reply) = owner.find().await? else { continue };
        let header = |suffix| reply.header(&format!("x-{level}-meta-temp-url-key{suffix}"));
        if let Some(key) = header("").or(header("-2")) {
            return Ok(key.to_owned());
        }
    }
    let error = Error::new(ErrorKind::Invalid, "neither the container nor the account has a key for temporary URLs");
    Err(error.with_hint("Give the container the metadata `Temp-URL-Key`, or set `key`."))
}
