//! The other three providers, each killed with a create under way.

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tetra_harness::{Cli, Fault, FaultProxy, Gate, Rule, Running, Workspace};
use {tetra_ovh_sim as ovh, tetra_rancher_sim as rancher};

use crate::etcd_server::{Etcd, Release};
use crate::stack::{APPLY, STOPPED, TETRA};

const SECRET: &str = "never-in-a-note";

/// Kills an apply at `is_time`, sees the next one stop, and gives what `tetra recover` then prints.
fn killed(provider: &str, config: String, is_time: impl Fn(&Workspace) -> bool) -> (Workspace, String) {
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &[provider]);
    workspace.set_env("TF_STATE_PERSIST_INTERVAL", "3600");
    workspace.configure(config);
    let mut apply = workspace.spawn(&APPLY);
    apply.wait_until("the object was made", |_| is_time(&workspace));
    killpg(Pid::from_raw(apply.id().cast_signed()), Signal::SIGKILL).unwrap();
    apply.wait();

    workspace.run(&APPLY).assert_error(STOPPED);
    for file in std::fs::read_dir(workspace.path(".terraform/tetra")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains(SECRET));
    }
    let printed = Running::start(workspace.command(TETRA).arg("recover")).wait().assert_success().stdout;
    (workspace, printed.replace(".NAME", ".it"))
}

fn holding_a_post(origin: &str, path: &str) -> (FaultProxy, Gate) {
    let (proxy, gate) = (FaultProxy::start(origin).rewriting_backend_url(), Gate::default());
    proxy.add(Rule::new("POST", path, Fault::HoldAfter(gate.clone())));
    (proxy, gate)
}

#[test]
fn an_ovh_volume_has_no_mark_and_is_only_a_candidate() {
    let cloud = ovh::Simulator::start(ovh::Options::default()).unwrap();
    let endpoint = cloud.endpoint();
    let origin = endpoint.split('/').take(3).collect::<Vec<_>>().join("/");
    let (proxy, gate) = holding_a_post(&origin, "*/volume");
    let config = format!(
        r#"provider "ovh" {{
          endpoint           = "{}"
          application_key    = "{}"
          application_secret = "{}"
          consumer_key       = "{}"
        }}
        resource "ovh_cloud_storage_block_volume" "it" {{
          service_name = "{}"
          region       = "GRA11"
          name         = "data"
          size         = 10
        }}"#,
        endpoint.replace(&origin, &proxy.url()),
        ovh::APPLICATION_KEY,
        ovh::APPLICATION_SECRET,
        ovh::CONSUMER_KEY,
        ovh::PROJECT,
    );
    let (workspace, printed) = killed("ovh", config, |_| gate.arrived() == 1);
    assert!(printed.lines().all(|line| line.is_empty() || line.starts_with('#')), "{printed}");

    workspace.write("recovered.tf", printed[printed.find("# import").expect(&printed)..].replace("# ", ""));
    workspace.apply().assert_success();
    assert_eq!(cloud.list("/storage/block/volume").len(), 1);
    workspace.destroy().assert_success();
    assert_eq!(cloud.leftovers(), [""; 0]);
}

#[test]
fn a_rancher_credential_is_found_by_its_mark() {
    let server = rancher::Simulator::start(rancher::Options::default()).unwrap();
    let (proxy, gate) = holding_a_post(&server.url(), "/v3/cloud*");
    let config = format!(
        r#"provider "rancher2" {{
          api_url   = "{}/v3"
          token_key = "{}"
        }}
        resource "rancher2_cloud_credential" "it" {{
          name = "cloud"
          digitalocean_credential_config {{ access_token = "{SECRET}" }}
        }}"#,
        proxy.url(),
        rancher::TOKEN,
    );
    let (workspace, printed) = killed("rancher2", config, |_| gate.arrived() == 1);
    workspace.write("recovered.tf", printed);
    workspace.apply().assert_success();
    let credentials = server.objects(rancher::Kind::CloudCredential);
    assert!(credentials.len() == 1 && !credentials[0].to_string().contains("tetra-creating"), "{credentials:?}");
}

#[test]
fn an_etcd_key_is_named_without_its_value() {
    let etcd = Etcd::start(Release::Current);
    let config = format!(
        r#"provider "etcd" {{
          endpoints = "{}"
          skip_tls  = true
        }}
        resource "etcd_key" "it" {{
          key   = "/a \"key\" with $${{signs}}"
          value = "{SECRET}"
          provisioner "local-exec" {{ command = "touch reached; sleep 600" }}
        }}"#,
        etcd.address(),
    );
    let (workspace, printed) = killed("etcd", config, |workspace| workspace.path("reached").exists());
    workspace.write("recovered.tf", printed);
    workspace.apply().assert_success();
    assert_eq!(workspace.state().id("etcd_key.it"), "/a \"key\" with ${signs}");
}
