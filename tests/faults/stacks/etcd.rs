//! A role, a user who has it, a key and a prefix, on a real server with authentication.

#[expect(dead_code, reason = "written for the etcd tests")]
#[path = "../../etcd/server.rs"]
mod server;

use std::sync::OnceLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use server::{Etcd, ROOT_PASSWORD, Release, encode};
use tetra_harness::{GrpcFaultProxy, Schedule, wait_until};

use super::{Object, SECRET, Stack, items, run_name};

#[derive(Default)]
pub struct Server(OnceLock<Etcd>);

impl Server {
    pub fn stack(&self, schedule: &Schedule) -> EtcdStack<'_> {
        let etcd = self.0.get_or_init(|| {
            let etcd = Etcd::start(Release::Current);
            etcd.enable_auth();
            etcd
        });
        EtcdStack { etcd, proxy: GrpcFaultProxy::following(schedule, etcd.port), name: run_name() }
    }
}

pub struct EtcdStack<'a> {
    etcd: &'a Etcd,
    proxy: GrpcFaultProxy,
    name: String,
}

impl EtcdStack<'_> {
    /// `None` for "not found". Another run's change to a user can outdate the token, so other refusals are retried.
    fn ask(&self, path: &str, body: Value) -> Option<Value> {
        let mut reply = Err(String::new());
        wait_until(&format!("etcd to answer {path}"), || {
            reply = self.etcd.post(path, self.etcd.login("root", ROOT_PASSWORD).as_deref(), body.clone());
            reply.as_ref().err().is_none_or(|refusal| refusal.contains("name not found"))
        });
        reply.ok()
    }
}

impl Stack for EtcdStack<'_> {
    fn config(&self, note: &str) -> String {
        let (name, address) = (&self.name, self.proxy.address());
        format!(
            r#"
            provider "etcd" {{
              endpoints = "{address}"
              skip_tls  = true
              username  = "root"
              password  = "{ROOT_PASSWORD}"
            }}
            resource "etcd_role" "it" {{
              name = "{name}"
              permissions {{
                permission = "read"
                key        = "{note}"
                range_end  = "~"
              }}
            }}
            resource "etcd_user" "it" {{
              username = "{name}"
              password = "{SECRET}-{note}"
              roles    = [etcd_role.it.name]
            }}
            resource "etcd_key" "it" {{
              key   = "/{name}/key"
              value = "{note}"
            }}
            resource "etcd_key_prefix" "it" {{
              prefix = "/{name}/prefix/"
              keys {{
                key   = "{note}"
                value = "{note}"
              }}
            }}
            "#
        )
    }

    fn objects(&self) -> Vec<Object> {
        let name = &self.name;
        let object = |address, id: &str, note: String| Object::new(address, &id.into(), &note.into());
        let joined = |list: &Value, field: &str| -> String {
            let bytes = items(list).flat_map(|item| BASE64_STANDARD.decode(item[field].as_str().unwrap()).unwrap());
            bytes.map(char::from).collect()
        };
        let mut objects = Vec::new();
        if let Some(role) = self.ask("auth/role/get", json!({"role": name})) {
            objects.push(object("etcd_role.it", name, joined(&role["perm"], "key")));
        }
        if let Some(user) = self.ask("auth/user/get", json!({"name": name})) {
            let logs_in = |note: &&str| self.etcd.login(name, &format!("{SECRET}-{note}")).is_some();
            let note = crate::run::NOTES.into_iter().filter(|_| user["roles"] == json!([name])).find(logs_in);
            objects.push(object("etcd_user.it", name, note.unwrap_or_default().into()));
        }
        for (address, id) in
            [("etcd_key.it", format!("/{name}/key")), ("etcd_key_prefix.it", format!("/{name}/prefix/"))]
        {
            let range =
                self.ask("kv/range", json!({"key": encode(&id), "range_end": encode(format!("{id}~"))})).unwrap();
            objects.extend(range.get("kvs").map(|entries| object(address, &id, joined(entries, "value"))));
        }
        objects
    }

    fn credential(&self) -> &'static str {
        ROOT_PASSWORD
    }
}
