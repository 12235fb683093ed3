//! A real kube-apiserver with Rancher's definitions, to put behind the simulator's Steve. See `make kubernetes`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;
use tempfile::TempDir;
use tetra_harness::{Authority, ChildGuard, block_on, free_port, http_client, tool, wait_until};
use tetra_rancher_sim::Simulator;

const TOKEN: &str = "administrator-token";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

pub struct Kubernetes {
    api: Api,
    _processes: [ChildGuard; 2],
    _files: (TempDir, Authority),
}

#[derive(Clone)]
struct Api {
    url: String,
    client: reqwest::Client,
    strict_writes: Arc<AtomicUsize>,
}

impl Kubernetes {
    /// `definitions` is a folder of YAML files.
    pub fn behind(simulator: &Simulator, definitions: &Path) -> Self {
        let kubernetes = Self::start();
        kubernetes.api.define(definitions);
        let api = kubernetes.api.clone();
        let kept = simulator.store_in(Box::new(move |method, path, body| {
            api.send(method, path, "application/json", if body.is_null() { String::new() } else { body.to_string() })
        }));
        for needed in ["catalog.cattle.io.clusterrepo", "provisioning.cattle.io.cluster"] {
            assert!(kept.iter().any(|it| it == needed), "{} does not define {needed}", definitions.display());
        }
        kubernetes
    }

    fn start() -> Self {
        let (folder, authority) = (TempDir::new().unwrap(), Authority::generate());
        let (identity, port) = (authority.server(), free_port());
        let [store, peers] = [free_port(), free_port()].map(|port| format!("http://127.0.0.1:{port}"));
        let command = |program: &str| {
            let mut command = Command::new(tool(program));
            command.env_clear().current_dir(&folder).stderr(fs::File::create(folder.path().join(program)).unwrap());
            command
        };
        let mut etcd = command("etcd-current");
        etcd.args(["--listen-client-urls", &store, "--advertise-client-urls", &store, "--listen-peer-urls", &peers]);

        fs::write(folder.path().join("tokens"), format!("{TOKEN},admin,admin,system:masters\n")).unwrap();
        let mut server = command("kube-apiserver");
        server.args(["--etcd-servers", &store, "--secure-port", &port.to_string(), "--token-auth-file=tokens"]);
        server.args(["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"]);
        server.args(["--service-account-issuer=https://localhost", "--service-cluster-ip-range=10.43.0.0/24"]);
        server.arg("--tls-cert-file").arg(&identity.cert_path).arg("--tls-private-key-file").arg(&identity.key_path);
        server.arg("--service-account-key-file").arg(&identity.cert_path);
        server.arg("--service-account-signing-key-file").arg(&identity.key_path);
        let mut processes = [etcd, server].map(|mut command| ChildGuard::spawn(&mut command));

        // It installs the cryptography that any client needs.
        drop(http_client());
        let trusted = reqwest::Certificate::from_pem(authority.cert_pem.as_bytes()).unwrap();
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([trusted]).build().unwrap();
        let api = Api { url: format!("https://127.0.0.1:{port}"), client, strict_writes: Arc::default() };
        wait_until("kube-apiserver to be ready", || {
            for (process, log) in processes.iter_mut().zip(["etcd-current", "kube-apiserver"]) {
                assert!(process.exited().is_none(), "{log} ended: {:?}", fs::read_to_string(folder.path().join(log)));
            }
            api.get("/readyz").0 == 200
        });
        Self { api, _processes: processes, _files: (folder, authority) }
    }
}

impl Drop for Kubernetes {
    fn drop(&mut self) {
        let count = self.api.strict_writes.load(Ordering::Relaxed);
        println!("kube-apiserver judged {count} writes strictly");
        assert!(count > 0 || std::thread::panicking(), "this fixture has no object that Kubernetes keeps");
    }
}

impl Api {
    fn define(&self, folder: &Path) {
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "yaml")) {
            let (status, reply) =
                self.send("POST", DEFINITIONS, "application/yaml", fs::read_to_string(&file).unwrap());
            assert_eq!(status, 201, "{}: {}", file.display(), reply["message"]);
            let spec = &reply["spec"];
            let offer =
                format!("/apis/{}/{}", spec["group"].as_str().unwrap(), spec["versions"][0]["name"].as_str().unwrap());
            wait_until("a definition to be served", || {
                let (_, offer) = self.get(&offer);
                offer["resources"].as_array().into_iter().flatten().any(|it| it["name"] == spec["names"]["plural"])
            });
        }
    }

    fn get(&self, path: &str) -> (u16, Value) {
        self.send("GET", path, "application/json", String::new())
    }

    /// 502 stands for no reply.
    fn send(&self, method: &str, path: &str, content_type: &str, body: String) -> (u16, Value) {
        self.strict_writes.fetch_add(usize::from(path.contains("fieldValidation=Strict")), Ordering::Relaxed);
        let request = self.client.request(method.parse().unwrap(), format!("{}{path}", self.url));
        let exchange = async {
            let reply = request.bearer_auth(TOKEN).header("content-type", content_type).body(body).send().await.ok()?;
            Some((reply.status().as_u16(), reply.json().await.unwrap_or_default()))
        };
        // The simulator calls this from within a runtime of its own.
        std::thread::scope(|scope| scope.spawn(|| block_on(exchange)).join().unwrap()).unwrap_or((502, Value::Null))
    }
}
