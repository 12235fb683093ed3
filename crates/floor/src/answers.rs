//! The file of answers. Each is the hash of its call, its length and its bytes.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;

use anyhow::ensure;
use bytes::{Buf, Bytes};

pub struct Call {
    pub method: String,
    pub message: Bytes,
}

impl Call {
    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.method, &self.message).hash(&mut hasher);
        hasher.finish()
    }
}

pub struct Answers(HashMap<u64, Bytes>);

impl Answers {
    pub fn load(file: &Path) -> anyhow::Result<Self> {
        let (mut rest, mut answers) = (Bytes::from(std::fs::read(file)?), HashMap::new());
        while !rest.is_empty() {
            let (key, length) = (rest.try_get_u64()?, usize::try_from(rest.try_get_u64()?)?);
            ensure!(length <= rest.len(), "{} is cut short", file.display());
            answers.insert(key, rest.split_to(length));
        }
        Ok(Self(answers))
    }

    pub fn to(&self, call: &Call) -> Option<Bytes> {
        self.0.get(&call.key()).cloned()
    }
}

/// One write, since several processes may be adding to the file.
pub fn append(mut file: &File, call: &Call, answer: &[u8]) -> std::io::Result<()> {
    file.write_all(&[&call.key().to_be_bytes(), &(answer.len() as u64).to_be_bytes(), answer].concat())
}

/// All of a request or a reply.
pub async fn collect(mut stream: h2::RecvStream) -> anyhow::Result<Bytes> {
    let mut whole = Vec::new();
    while let Some(part) = stream.data().await.transpose()? {
        stream.flow_control().release_capacity(part.len())?;
        whole.extend_from_slice(&part);
    }
    Ok(whole.into())
}
