use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tetra_harness::{ChildGuard, Cli, Outcome, Running, Workspace, free_port, tool, wait_until};

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const LOCK_FILE: &str = ".terraform.lock.hcl";
/// What a CLI says when it has started the provider of [`mirror_upstream`].
pub const UPSTREAM_RAN: &str = "this is upstream";

/// Needs a provider but no server.
pub const OFFLINE_CONFIG: &str = r#"
provider "etcd" {
  endpoints = "127.0.0.1:1"
  skip_tls  = true
}
data "etcd_prefix_range_end" "a" { key = "/a" }
output "end" { value = data.etcd_prefix_range_end.a.range_end }
"#;

/// A workspace that requires upstream's etcd provider, and has no way to get any provider.
pub fn bare_workspace(cli: Cli) -> Workspace {
    let workspace = Workspace::new(TETRA, cli, &["etcd"]);
    fs::write(workspace.cli_config(), "provider_installation {}\n").unwrap();
    workspace
}

/// Makes the root module take etcd from another address.
pub fn require(workspace: &Workspace, source: &str, version: &str) {
    let entry = format!("etcd = {{ source = {source:?}, version = {version:?} }}");
    workspace.write("versions.tf", format!("terraform {{\n required_providers {{\n {entry}\n }}\n}}\n"));
}

/// Adds a version to the workspace's only source of providers. It can be installed and locked, but serves nothing.
#[cfg(unix)]
pub fn mirror_upstream(workspace: &Workspace, version: &str) {
    let arch = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };
    let os = std::env::consts::OS.replace("macos", "darwin");
    for host in ["opentofu.org", "terraform.io"] {
        let folder = format!("~/mirror/registry.{host}/ferlab-ste-justine/etcd/{version}/{os}_{arch}");
        let file = format!("{folder}/terraform-provider-etcd_v{version}");
        // The CLIs may drop the output of a plugin that has already ended, so it waits to be killed.
        workspace.write(&file, format!("#!/bin/sh\necho {UPSTREAM_RAN} {version}\nexec sleep 60\n"));
        fs::set_permissions(workspace.path(&file), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }
    use_only_mirror(workspace, &workspace.path("~/mirror"));
}

pub fn use_only_mirror(workspace: &Workspace, mirror: &Path) {
    let config = format!("provider_installation {{\n filesystem_mirror {{\n path = {mirror:?}\n }}\n}}\n");
    fs::write(workspace.cli_config(), config).unwrap();
}

/// What a plain `init` writes. The folder is left as a fresh checkout without one.
pub fn upstreams_lock_file(workspace: &Workspace) -> String {
    workspace.run(&["init"]).assert_success();
    let text = workspace.read(LOCK_FILE);
    fs::remove_file(workspace.path(LOCK_FILE)).unwrap();
    fs::remove_dir_all(workspace.path(".terraform")).unwrap();
    text
}

/// Lets the workspace's CLI be run by its name.
pub fn put_on_path(workspace: &mut Workspace) {
    let (cli, inherited) = (workspace.cli().path(), std::env::var_os("PATH").unwrap());
    let folders = cli.parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&inherited));
    workspace.set_env("PATH", std::env::join_paths(folders).unwrap());
}

pub fn tetra(workspace: &Workspace, args: &[&str]) -> Outcome {
    Running::start(workspace.command(TETRA).args(args)).wait()
}

/// Runs the workspace's CLI under `tetra exec`.
pub fn exec(workspace: &Workspace, args: &[&str]) -> Outcome {
    Running::start(workspace.command(TETRA).args(["exec", "--"]).arg(workspace.cli().path()).args(args)).wait()
}

/// Runs one of the programs in `tools/` on the binary under test.
pub fn python_tool(command: &str, args: &[&str]) -> Outcome {
    let mut python = Command::new(tool("python3"));
    python.current_dir(checkout().join("tools")).args(["-m", "tetra_tools", command, "--tetra", TETRA]).args(args);
    Running::start(&mut python).wait()
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// One etcd member without TLS.
pub struct Etcd {
    pub endpoint: String,
    _server: ChildGuard,
    _data: TempDir,
}

impl Etcd {
    pub fn start() -> Self {
        let data = TempDir::new().unwrap();
        let [endpoint, peer] = [(); 2].map(|()| format!("http://127.0.0.1:{}", free_port()));
        let mut command = Command::new(tool("etcd"));
        command.env_clear().current_dir(&data).stderr(Stdio::null());
        command.args(["--listen-client-urls", &endpoint, "--advertise-client-urls", &endpoint]);
        command.args(["--listen-peer-urls", &peer]);
        let etcd = Self { endpoint, _server: ChildGuard::spawn(&mut command), _data: data };
        wait_until("etcd to answer", || etcd.control(&["endpoint", "health"]).success());
        etcd
    }

    pub fn get(&self, key: &str) -> String {
        self.control(&["get", "--print-value-only", key]).assert_success().stdout.trim_end().to_owned()
    }

    fn control(&self, args: &[&str]) -> Outcome {
        Running::start(Command::new(tool("etcdctl")).env_clear().args(["--endpoints", &self.endpoint]).args(args))
            .wait()
    }
}
