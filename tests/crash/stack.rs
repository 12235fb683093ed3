//! A root module of networks, whose apply can be killed at a chosen point.

use std::collections::BTreeMap;
use std::path::PathBuf;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tetra_harness::{Cli, Fault, FaultProxy, Gate, Outcome, Rule, Running, Workspace, wait_until};

use crate::openstack_lab::{Project, Service};

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
pub const NETWORK: &str = "openstack_networking_network_v2";
pub const STOPPED: &str = "left objects that are not in state";
pub const APPLY: [&str; 3] = ["apply", "-auto-approve", "-json"];

/// Keeps the CLI busy after it has closed tetra, for as long as the file `hold` exists.
const SLOW_STEP: &str = r#"
    resource "terraform_data" "slow" {
      depends_on = [openstack_networking_network_v2.c]
      provisioner "local-exec" { command = "touch reached; while [ -e hold ]; do sleep 0.1; done" }
    }
"#;

pub struct Stack {
    pub workspace: Workspace,
    pub proxy: FaultProxy,
    pub project: Project,
    /// Whether the CLI runs under `tetra exec`.
    pub is_attached: bool,
}

impl Stack {
    /// The networks `a`, `b` and `c`, each named like its resource, and made in this order.
    pub fn new(cli: Cli) -> Self {
        let project = Project::new();
        let (proxy, provider) = project.member().behind_proxy(Service::Network);
        let mut workspace = Workspace::new(TETRA, cli, &["openstack"]);
        // However slow the machine, state that is stored at intervals is stored only at the end.
        workspace.set_env("TF_STATE_PERSIST_INTERVAL", "3600");
        let network =
            |name, after| format!("resource {NETWORK:?} {name:?} {{\nname = {name:?}\ndepends_on = [{after}]\n}}\n");
        let networks =
            [network("a", String::new()), network("b", format!("{NETWORK}.a")), network("c", format!("{NETWORK}.b"))];
        workspace.configure(format!("{provider}\n{}{SLOW_STEP}", networks.concat()));
        Self { workspace, proxy, project, is_attached: false }
    }

    pub fn start(&self, args: &[&str]) -> Running {
        if !self.is_attached {
            return self.workspace.spawn(args);
        }
        Running::start(self.workspace.command(TETRA).args(["exec", "--"]).arg(self.workspace.cli().path()).args(args))
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.start(args).wait()
    }

    pub fn apply_with(&self, options: &[&str]) -> Outcome {
        self.run(&[&APPLY, options].concat())
    }

    /// An apply in which `a` and `b` are answered, and the create of `c` is held.
    pub fn held_in_the_last_create(&self, hold: fn(Gate) -> Fault) -> (Running, Gate) {
        let gate = Gate::default();
        self.proxy.add(Rule::new("POST", "*/networks", hold(gate.clone())).skip(2));
        let made = self.networks().len();
        let mut apply = self.start(&APPLY);
        apply.wait_until("the last create was sent", |_| gate.arrived() == 1);
        assert!(self.networks().len() >= made + 2);
        (apply, gate)
    }

    /// An apply in which tetra has answered every create.
    pub fn held_after_the_last_answer(&self) -> Running {
        self.workspace.write("hold", "");
        let mut apply = self.start(&APPLY);
        apply.wait_until("the slow step began", |_| self.workspace.path("reached").exists());
        apply
    }

    /// `kill -9` of the CLI alone.
    pub fn kill(&self, apply: Running) {
        kill(Pid::from_raw(apply.id().cast_signed()), Signal::SIGKILL).unwrap();
        self.wait_for_the_end(apply);
    }

    pub fn wait_for_the_end(&self, apply: Running) {
        assert!(!apply.wait().success());
        let _ = std::fs::remove_file(self.workspace.path("hold"));
    }

    pub fn recover(&self, options: &[&str]) -> Outcome {
        Running::start(self.workspace.command(TETRA).arg("recover").args(options)).wait()
    }

    /// Writes what `tetra recover` prints into the module, with the addresses that a user would fill in.
    pub fn write_imports(&self, options: &[&str]) -> String {
        let printed = self.recover(options).assert_success().stdout;
        let address = |entry: &str| entry.replace(".NAME", &format!(".{}", entry.split('"').nth(1).unwrap()));
        self.workspace.write("recovered.tf", printed.split_inclusive("\n\n").map(address).collect::<String>());
        printed
    }

    /// The names of the networks that Neutron has, by id.
    pub fn networks(&self) -> BTreeMap<String, String> {
        let listed =
            self.project.member().api.get(Service::Network, &format!("/v2.0/networks?project_id={}", self.project.id));
        let entry = |it: &serde_json::Value| ["id", "name"].map(|key| it[key].as_str().unwrap().to_owned()).into();
        listed["networks"].as_array().unwrap().iter().map(entry).collect()
    }

    pub fn id_of(&self, name: &str) -> String {
        self.networks().into_iter().find(|(_, found)| found == name).unwrap().0
    }

    /// Each network exists once, and its own resource has it.
    #[track_caller]
    pub fn assert_whole(&self) {
        let state = self.workspace.state();
        let recorded = ["a", "b", "c"].map(|name| (state.id(&format!("{NETWORK}.{name}")), name.to_owned()));
        assert_eq!(self.networks(), BTreeMap::from(recorded));
    }

    /// The files of the crash record, in the default data folder.
    pub fn record(&self) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.workspace.path(".terraform/tetra")).into_iter().flatten().flatten();
        files.map(|file| file.path()).collect()
    }

    #[track_caller]
    pub fn wait_for_an_empty_record(&self) {
        wait_until("the record to be removed", || !self.workspace.path(".terraform/tetra").exists());
    }
}
