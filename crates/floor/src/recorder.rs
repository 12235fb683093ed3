//! Asking the real provider, and keeping what it says.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use bytes::Bytes;
use h2::client::SendRequest;
use tokio::net::UnixStream;

use crate::answers::{self, Call};

pub struct Recorder {
    /// It ends by itself when this process has.
    _provider: Child,
    connection: SendRequest<Bytes>,
    file: File,
}

impl Recorder {
    pub async fn start(tetra: &Path, answers: &Path) -> anyhow::Result<Self> {
        let name = std::env::args_os().next().context("this process has no name to pass on")?;
        // Without the CLI's certificate it serves in the clear.
        let mut provider =
            Command::new(tetra).arg0(name).env_remove("PLUGIN_CLIENT_CERT").stdout(Stdio::piped()).spawn()?;
        let mut handshake = String::new();
        BufReader::new(provider.stdout.as_mut().context("tetra has no output")?).read_line(&mut handshake)?;
        let address = handshake.split('|').nth(3).context("tetra gave no handshake")?;
        let (connection, driver) = h2::client::handshake(UnixStream::connect(address).await?).await?;
        tokio::spawn(driver);
        Ok(Self { _provider: provider, connection, file: File::options().create(true).append(true).open(answers)? })
    }

    pub async fn ask(&self, call: &Call) -> anyhow::Result<Bytes> {
        let request = http::Request::post(format!("http://localhost{}", call.method))
            .header("content-type", "application/grpc")
            .header("te", "trailers");
        let (reply, mut body) = self.connection.clone().ready().await?.send_request(request.body(())?, false)?;
        body.send_data(call.message.clone(), true)?;
        let answer = answers::collect(reply.await?.into_body()).await?;
        answers::append(&self.file, call, &answer)?;
        Ok(answer)
    }
}
