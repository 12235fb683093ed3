//! Real etcd servers, inspected through their JSON gateway so that no check relies on tetra's client.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::sync::Mutex;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tempfile::TempDir;
use tetra_harness::{Authority, ChildGuard, block_on, free_port, http_client, tool, wait_until};

pub const ROOT_PASSWORD: &str = "root-s3cret";
/// In the server's folder. etcd 3.4 wants the form `host:port` even of a socket.
pub const SOCKET: &str = "localhost:0";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    /// 3.4
    Oldest,
    Current,
}

pub struct Etcd {
    process: Mutex<ChildGuard>,
    command: Command,
    folder: TempDir,
    pub port: u16,
    tls_port: u16,
}

impl Etcd {
    pub fn start(release: Release) -> Self {
        Self::with_flags(release, &[])
    }

    /// `--cert-file` or `--auto-tls` among the flags adds a TLS port.
    pub fn with_flags(release: Release, flags: &[String]) -> Self {
        Self::spawn(release, &[free_port()], 0, flags).ready()
    }

    pub fn with_tls(release: Release, authority: &Authority, wants_certificate: bool) -> Self {
        let identity = authority.server();
        let mut flags = vec![
            format!("--cert-file={}", identity.cert_path.display()),
            format!("--key-file={}", identity.key_path.display()),
        ];
        if wants_certificate {
            flags.extend(["--client-cert-auth".into(), format!("--trusted-ca-file={}", authority.cert_path.display())]);
        }
        Self::with_flags(release, &flags)
    }

    pub fn cluster(release: Release) -> [Self; 3] {
        let peer_ports = [free_port(), free_port(), free_port()];
        [0, 1, 2].map(|index| Self::spawn(release, &peer_ports, index, &[])).map(Self::ready)
    }

    fn spawn(release: Release, peer_ports: &[u16], index: usize, flags: &[String]) -> Self {
        let (folder, port, tls_port) = (TempDir::new().unwrap(), free_port(), free_port());
        let peer = |index: usize| format!("http://127.0.0.1:{}", peer_ports[index]);
        let members: Vec<_> = (0..peer_ports.len()).map(|index| format!("m{index}={}", peer(index))).collect();
        let mut clients = format!("http://127.0.0.1:{port}");
        if flags.iter().any(|flag| flag.starts_with("--cert-file") || flag == "--auto-tls") {
            clients += &format!(",https://127.0.0.1:{tls_port}");
        }
        let advertised = clients.clone();
        if cfg!(unix) {
            clients += &format!(",unix://{SOCKET}");
        }
        let mut command = Command::new(tool(if release == Release::Oldest { "etcd" } else { "etcd-current" }));
        command.env_clear().current_dir(&folder).stderr(fs::File::create(folder.path().join("log")).unwrap());
        command.args(["--name", &format!("m{index}"), "--initial-cluster", &members.join(","), "--bcrypt-cost=4"]);
        command.args(["--listen-peer-urls", &peer(index), "--initial-advertise-peer-urls", &peer(index)]);
        command.args(["--listen-client-urls", &clients, "--advertise-client-urls", &advertised]).args(flags);
        if peer_ports.len() == 1 {
            // A lone member only has to elect itself.
            command.args(["--heartbeat-interval=10", "--election-timeout=100"]);
        }
        Self { process: Mutex::new(ChildGuard::spawn(&mut command)), command, folder, port, tls_port }
    }

    pub fn restart_with(&mut self, flag: &str) {
        self.kill();
        // etcd 3.4 would not bind a socket that is left over.
        fs::remove_file(self.path(SOCKET)).ok();
        self.process = Mutex::new(ChildGuard::spawn(self.command.arg(flag)));
        self.wait_until_ready();
    }

    fn ready(self) -> Self {
        self.wait_until_ready();
        self
    }

    fn wait_until_ready(&self) {
        wait_until("etcd to serve", || {
            let exited = self.process.lock().unwrap().exited();
            assert!(exited.is_none(), "etcd ended: {:?}", fs::read_to_string(self.folder.path().join("log")));
            self.post("kv/range", None, json!({"key": encode("x")})).is_ok()
        });
    }

    pub fn kill(&self) {
        self.process.lock().unwrap().kill();
    }

    /// A file in the server's folder.
    pub fn path(&self, file: &str) -> std::path::PathBuf {
        self.folder.path().join(file)
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn tls_address(&self) -> String {
        format!("127.0.0.1:{}", self.tls_port)
    }

    pub fn post(&self, path: &str, token: Option<&str>, body: Value) -> Result<Value, String> {
        let mut request = http_client().post(format!("http://{}/v3/{path}", self.address())).json(&body);
        if let Some(token) = token {
            request = request.header("authorization", token);
        }
        block_on(async {
            let response = request.send().await.map_err(|error| error.to_string())?;
            let (status, text) = (response.status(), response.text().await.map_err(|error| error.to_string())?);
            if status.is_success() { Ok(serde_json::from_str(&text).unwrap()) } else { Err(text) }
        })
    }

    pub fn login(&self, name: &str, password: &str) -> Option<String> {
        let reply = self.post("auth/authenticate", None, json!({"name": name, "password": password}));
        Some(reply.ok()?["token"].as_str()?.to_owned())
    }

    /// Calls as root if authentication is enabled.
    #[track_caller]
    pub fn call(&self, path: &str, body: Value) -> Value {
        self.post(path, self.login("root", ROOT_PASSWORD).as_deref(), body).unwrap()
    }

    pub fn put(&self, key: &str, value: impl AsRef<[u8]>) {
        self.call("kv/put", json!({"key": encode(key), "value": encode(value)}));
    }

    /// Writes `PREFIX0` to `PREFIX{count - 1}`.
    pub fn fill(&self, prefix: &str, count: usize, value: &str) {
        let put = |index| json!({"request_put": {"key": encode(format!("{prefix}{index}")), "value": encode(value)}});
        for puts in (0..count).map(put).collect::<Vec<_>>().chunks(100) {
            self.call("kv/txn", json!({"success": puts}));
        }
    }

    pub fn delete(&self, key: &str) {
        self.call("kv/deleterange", json!({"key": encode(key)}));
    }

    /// The keys under `prefix`, named without it.
    pub fn entries(&self, prefix: &str) -> BTreeMap<String, Value> {
        let end = [prefix.as_bytes(), &[0xff]].concat();
        let reply = self.call("kv/range", json!({"key": encode(prefix), "range_end": encode(end)}));
        let name = |entry: &Value| text(&entry["key"])[prefix.len()..].to_owned();
        items(&reply["kvs"]).map(|entry| (name(entry), entry.clone())).collect()
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.entries(key).get("").map(|entry| decode(&entry["value"]))
    }

    /// Everything under `prefix`, as in `a=1 b=2`.
    pub fn dump(&self, prefix: &str) -> String {
        let pairs = self.entries(prefix).into_iter().map(|(key, entry)| format!("{key}={}", text(&entry["value"])));
        pairs.collect::<Vec<_>>().join(" ")
    }

    /// How many keys under `prefix` each revision wrote last.
    pub fn commits(&self, prefix: &str) -> Vec<usize> {
        let mut counts = BTreeMap::<i64, usize>::new();
        for entry in self.entries(prefix).values() {
            *counts.entry(entry["mod_revision"].as_str().unwrap().parse().unwrap()).or_default() += 1;
        }
        counts.into_values().collect()
    }

    pub fn add_user(&self, name: &str, password: &str, role: &str) {
        self.call("auth/user/add", json!({"name": name, "password": password}));
        self.call("auth/user/grant", json!({"user": name, "role": role}));
    }

    pub fn grant(&self, role: &str, key: &str, range_end: &str, access: &str) {
        let perm = json!({"permType": access, "key": encode(key), "range_end": encode(range_end)});
        self.call("auth/role/grant", json!({"name": role, "perm": perm}));
    }

    pub fn enable_auth(&self) {
        self.add_user("root", ROOT_PASSWORD, "root");
        self.call("auth/enable", json!({}));
    }

    /// A role's grants in order, as in `READ /a../b`.
    pub fn grants(&self, role: &str) -> Vec<String> {
        let describe = |grant: &Value| {
            let access = grant["permType"].as_str().unwrap_or("READ");
            format!("{access} {}..{}", text(&grant["key"]), text(&grant["range_end"]))
        };
        let mut grants: Vec<_> =
            items(&self.call("auth/role/get", json!({"role": role}))["perm"]).map(describe).collect();
        grants.sort();
        grants
    }

    /// `kind` is `user` or `role`.
    pub fn names(&self, kind: &str) -> Vec<String> {
        let reply = self.call(&format!("auth/{kind}/list"), json!({}));
        items(&reply[format!("{kind}s")]).map(|name| name.as_str().unwrap().to_owned()).collect()
    }
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    STANDARD.encode(bytes)
}

/// The gateway leaves out empty fields.
fn decode(field: &Value) -> Vec<u8> {
    STANDARD.decode(field.as_str().unwrap_or_default()).unwrap()
}

fn text(field: &Value) -> String {
    String::from_utf8_lossy(&decode(field)).into_owned()
}

fn items(field: &Value) -> impl Iterator<Item = &Value> {
    field.as_array().into_iter().flatten()
}
