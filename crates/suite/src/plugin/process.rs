//! One run of a provider's binary, started and ended as a CLI does it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use prost::Message;
use tetra_harness::block_on;
use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
/// Only ends a call that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long a CLI waits for a plugin to exit before it kills it.
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

pub struct Process {
    pub protocol: u8,
    child: Mutex<Child>,
    channel: Channel,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE).env("PLUGIN_PROTOCOL_VERSIONS", "5,6");
        // There is no configuration in which tetra could see which additions are in use.
        command.env("TETRA_SCHEMA", "full");
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let mut handshake = String::new();
        BufReader::new(child.stdout.as_mut().context("no standard output")?).read_line(&mut handshake)?;
        let [_, protocol, network, address, ..] = handshake.split('|').collect::<Vec<_>>()[..] else {
            child.kill()?;
            bail!("the provider did not start: {}", child.wait()?);
        };
        let scheme = if network == "unix" { "unix" } else { "http" };
        let endpoint = Endpoint::from_shared(format!("{scheme}://{address}"))?;
        let channel = block_on(async { endpoint.connect_lazy() });
        Ok(Self { protocol: protocol.parse()?, child: Mutex::new(child), channel })
    }

    /// `method` has its name in protocol 6.
    pub fn call<Reply: Message + Default + 'static>(
        &self,
        method: &str,
        request: impl Message + 'static,
    ) -> Result<Reply> {
        let method = match (self.protocol, method) {
            (5, "GetProviderSchema") => "GetSchema",
            (5, "ConfigureProvider") => "Configure",
            (5, "StopProvider") => "Stop",
            (5, "ValidateResourceConfig") => "ValidateResourceTypeConfig",
            _ => method,
        };
        self.send(format!("/tfplugin{}.Provider/{method}", self.protocol), request).context(method.to_owned())
    }

    fn send<Reply: Message + Default + 'static>(&self, path: String, request: impl Message + 'static) -> Result<Reply> {
        block_on(async {
            let mut client = Grpc::new(self.channel.clone()).max_decoding_message_size(usize::MAX);
            client.ready().await?;
            let call = client.unary(tonic::Request::new(request), path.parse()?, tonic_prost::ProstCodec::default());
            Ok(tokio::time::timeout(PATIENCE, call).await.context("the provider never answered")??.into_inner())
        })
    }

    /// As `kill -9` does.
    pub fn kill(&self) {
        let mut child = self.child.lock().unwrap();
        // Both fail only when it is gone already.
        let _ = child.kill();
        let _ = child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A provider may exit before it answers.
        let _ = self.send::<()>("/plugin.GRPCController/Shutdown".into(), ());
        let asked = Instant::now();
        while asked.elapsed() < TIME_TO_EXIT && matches!(self.child.lock().unwrap().try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.kill();
    }
}
