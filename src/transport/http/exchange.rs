//! One attempt on the wire: no retries, no redirects, no interpretation.

use std::path::Path;
use std::time::Duration;

use bytes::BytesMut;
use futures_util::TryStreamExt;
use http::header::{CONTENT_LENGTH, HeaderMap};
use http::{Method, StatusCode};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

use super::{Body, MAX_REPLY_MIB, Reply, Request};
use crate::transport::{Error, ErrorKind, Result, operation, tls};

const UPLOAD_CHUNK: usize = 256 << 10;

pub(super) enum Failure {
    /// The server cannot have seen the request.
    NotSent(String),
    /// The server may have acted on it.
    Unanswered(String),
    /// Trying again would not help.
    Final(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Final(error)
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if let Some(failure) = tls::failure(&error) {
            return Self::Final(failure);
        }
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        if error.is_builder() {
            Self::Final(Error::new(ErrorKind::Invalid, cause))
        } else if error.is_connect() {
            Self::NotSent(format!("cannot connect: {cause}"))
        } else {
            Self::Unanswered(format!("the connection broke: {cause}"))
        }
    }
}

pub(super) struct Exchange<'a> {
    pub client: &'a reqwest::Client,
    pub request: &'a Request,
    pub headers: HeaderMap,
    /// How long the server may stay silent, if the user has said.
    pub patience: Option<Duration>,
    /// Where a successful reply's body goes, in place of memory.
    pub download_to: Option<&'a Path>,
}

impl Exchange<'_> {
    pub async fn run(self) -> Result<Reply, Failure> {
        let mut response = self.send().await?;
        let status = response.status();
        let mut body = BytesMut::new();
        match self.download_to {
            Some(path) if status.is_success() => self.save(&mut response, path).await?,
            _ => {
                while let Some(chunk) = self.patiently(response.chunk()).await?? {
                    if body.len() + chunk.len() > MAX_REPLY_MIB << 20 {
                        return Err(self.oversized(status).into());
                    }
                    body.extend_from_slice(&chunk);
                }
            }
        }
        Ok(Reply {
            status,
            headers: std::mem::take(response.headers_mut()),
            body: body.freeze(),
            request_id: None,
            url: self.request.url.clone(),
            subject: self.request.to_string(),
            read_only: self.request.read_only,
        })
    }

    async fn send(&self) -> Result<reqwest::Response, Failure> {
        let Request { method, url, body, .. } = self.request;
        let builder = self.client.request(method.clone(), url.clone()).headers(self.headers.clone());
        let builder = match body {
            Body::File(path) => return self.upload(builder, path).await,
            Body::Bytes(bytes) if !bytes.is_empty() => builder.body(bytes.clone()),
            // Some servers answer 411 to a write that states no length.
            _ if matches!(*method, Method::POST | Method::PUT | Method::PATCH) => builder.header(CONTENT_LENGTH, 0),
            _ => builder,
        };
        Ok(self.patiently(builder.send()).await??)
    }

    async fn upload(&self, builder: reqwest::RequestBuilder, path: &Path) -> Result<reqwest::Response, Failure> {
        let unreadable = |error| Error::new(ErrorKind::Invalid, format!("cannot read {}: {error}", path.display()));
        let file = tokio::fs::File::open(path).await.map_err(unreadable)?;
        let metadata = file.metadata().await.map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(unreadable(std::io::Error::other("it is not a regular file")).into());
        }
        let size = metadata.len();
        let (progress, mut sent) = watch::channel(0);
        let reporter = progress.clone();
        let chunks = ReaderStream::with_capacity(file.take(size), UPLOAD_CHUNK)
            .inspect_ok(move |chunk| reporter.send_modify(|sent| *sent += chunk.len() as u64));
        let response = builder.header(CONTENT_LENGTH, size).body(reqwest::Body::wrap_stream(chunks)).send();
        tokio::pin!(response);
        loop {
            tokio::select! {
                response = &mut response => return Ok(response?),
                moved = self.patiently(sent.changed()) => drop(moved?),
            }
            // Servers discard an incomplete upload, so until its last byte it is safe to give up.
            if *progress.borrow() < size {
                operation::check_stop()?;
            }
        }
    }

    async fn save(&self, response: &mut reqwest::Response, path: &Path) -> Result<(), Failure> {
        let unwritable = |error| Error::new(ErrorKind::Other, format!("cannot write {}: {error}", path.display()));
        let mut file = tokio::fs::File::create(path).await.map_err(unwritable)?;
        while let Some(chunk) = self.patiently(response.chunk()).await?? {
            file.write_all(&chunk).await.map_err(unwritable)?;
        }
        Ok(file.flush().await.map_err(unwritable)?)
    }

    async fn patiently<F: Future>(&self, step: F) -> Result<F::Output, Failure> {
        let Some(patience) = self.patience else { return Ok(step.await) };
        timeout(patience, step)
            .await
            .map_err(|_| Failure::Unanswered(format!("the server was silent for {patience:?}")))
    }

    fn oversized(&self, status: StatusCode) -> Error {
        let kind =
            if self.request.read_only || status.is_client_error() { ErrorKind::Other } else { ErrorKind::ReplyLost };
        Error::new(kind, format!("the reply is larger than the limit of {MAX_REPLY_MIB} MiB"))
    }
}
