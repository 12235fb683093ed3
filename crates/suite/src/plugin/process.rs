//! One run of a provider's binary, started and ended as a CLI does it.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use prost::Message;
use tetra_harness::block_on;
use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
/// Only ends a call that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(180);
/// How long a CLI waits for a plugin to exit before it kills it.
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

/// A provider takes its parent for the CLI, so each gets one of its own. It ends when its input is closed.
const PARENT: &str = r#""$0" & exec >&-; read -r _; kill -9 $! 2>/dev/null; wait"#;

pub struct Process {
    pub protocol: u8,
    parent: Mutex<Child>,
    /// Is disconnected when the provider has exited.
    exit: Mutex<mpsc::Receiver<()>>,
    channel: Channel,
}

impl Process {
    /// `set_up` gives the command its folder, its variables and a place for its log.
    pub fn start(program: &Path, set_up: impl FnOnce(&mut Command) -> Result<()>) -> Result<Self> {
        let mut command = Command::new("/bin/sh");
        set_up(command.args(["-c", PARENT]).arg(program).env_clear())?;
        command.env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE).env("PLUGIN_PROTOCOL_VERSIONS", "5,6");
        let mut parent = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut output, mut handshake) = (BufReader::new(parent.stdout.take().context("no output")?), String::new());
        output.read_line(&mut handshake)?;
        let [_, protocol, network, address, ..] = handshake.split('|').collect::<Vec<_>>()[..] else {
            parent.wait()?;
            bail!("{} did not start", program.display());
        };
        let (running, exit) = mpsc::channel();
        thread::spawn(move || drop((io::copy(&mut output, &mut io::sink()), running)));
        let scheme = if network == "unix" { "unix" } else { "http" };
        let endpoint = Endpoint::from_shared(format!("{scheme}://{address}"))?;
        let channel = block_on(async { endpoint.connect_lazy() });
        Ok(Self { protocol: protocol.parse()?, parent: parent.into(), exit: exit.into(), channel })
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
        // Waiting closes its input first.
        let _ = self.parent.lock().unwrap().wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A provider may exit before it answers.
        let _ = self.send::<()>("/plugin.GRPCController/Shutdown".into(), ());
        let _ = self.exit.lock().unwrap().recv_timeout(TIME_TO_EXIT);
        self.kill();
    }
}
