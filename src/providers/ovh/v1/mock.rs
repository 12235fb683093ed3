//! Two collections of API v1, after OVHcloud's published `ipLoadbalancing` and `dedicated/nasha` descriptions.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::http::{Method, StatusCode, Uri};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Account {
    /// Those of farm 7 of the load balancer `lb`.
    pub servers: BTreeMap<u64, Value>,
    /// Those of the partition `home` of the NAS `zpool`.
    pub quotas: BTreeMap<u64, Value>,
    /// What the next task fails with.
    pub failure: Option<&'static str>,
    tasks: Vec<Task>,
}

struct Task {
    polls: u32,
    uid: u64,
    /// `None` deletes it.
    quota: Option<Value>,
    failure: Option<&'static str>,
}

type Outcome = Result<Value, (StatusCode, String)>;

fn missing(name: &str, id: &str) -> (StatusCode, String) {
    (StatusCode::NOT_FOUND, format!("The requested object ({name} = {id}) does not exist"))
}

fn find(all: &BTreeMap<u64, Value>, name: &str, id: &str) -> Result<u64, (StatusCode, String)> {
    id.parse().ok().filter(|id| all.contains_key(id)).ok_or_else(|| missing(name, id))
}

impl Account {
    fn answer(&mut self, method: &str, path: &[&str], body: Value) -> Outcome {
        match path {
            ["1.0", "ipLoadbalancing", "lb", "tcp", "farm", "7", "server", rest @ ..] => {
                self.server(method, rest, body)
            }
            ["1.0", "ipLoadbalancing", "lb", "tcp", "farm", farm, ..] => Err(missing("farmId", farm)),
            ["1.0", "dedicated", "nasha", "zpool", "partition", "home", "quota", rest @ ..] => {
                self.quota(method, rest, body)
            }
            ["1.0", "dedicated", "nasha", "zpool", "task", id] => Ok(self.poll(id.parse().unwrap())),
            _ => Err((StatusCode::NOT_FOUND, "This service does not exist".into())),
        }
    }

    fn server(&mut self, method: &str, rest: &[&str], mut body: Value) -> Outcome {
        let [id] = rest else {
            if method == "GET" {
                return Ok(self.servers.keys().copied().collect());
            }
            let id = 100 + self.servers.len() as u64;
            (body["serverId"], body["backendId"]) = (id.into(), 7.into());
            self.servers.insert(id, body.clone());
            return Ok(body);
        };
        let id = find(&self.servers, "serverId", id)?;
        match method {
            "GET" => return Ok(self.servers[&id].clone()),
            "PUT" if body.get("address").is_some() => {
                return Err((StatusCode::BAD_REQUEST, "address is read-only".into()));
            }
            "PUT" => self.servers.get_mut(&id).unwrap().as_object_mut().unwrap().append(body.as_object_mut().unwrap()),
            _ => drop(self.servers.remove(&id)),
        }
        Ok(Value::Null)
    }

    fn quota(&mut self, method: &str, rest: &[&str], body: Value) -> Outcome {
        let (uid, quota) = match (method, rest) {
            ("GET", []) => return Ok(self.quotas.keys().copied().collect()),
            ("GET", [uid]) => return Ok(self.quotas[&find(&self.quotas, "uid", uid)?].clone()),
            ("DELETE", [uid]) => (find(&self.quotas, "uid", uid)?, None),
            _ => (body["uid"].as_u64().unwrap(), Some(body)),
        };
        self.tasks.push(Task { polls: 0, uid, quota, failure: self.failure.take() });
        Ok(self.poll(self.tasks.len()))
    }

    /// The work is done only when the task has been asked for twice more.
    fn poll(&mut self, id: usize) -> Value {
        let task = &mut self.tasks[id - 1];
        task.polls += 1;
        let (status, details) = match (task.polls, task.failure, &task.quota) {
            (1, ..) => ("todo", None),
            (2, ..) => ("doing", None),
            (_, Some(failure), _) => ("customerError", Some(failure)),
            (_, None, quota) => {
                self.quotas.remove(&task.uid);
                self.quotas.extend(quota.clone().map(|quota| (task.uid, quota)));
                ("done", None)
            }
        };
        json!({ "taskId": id, "status": status, "details": details, "partitionName": "home", "storageName": "zpool" })
    }
}

/// Gives the endpoint.
pub async fn serve(account: Arc<Mutex<Account>>) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}/1.0", listener.local_addr().unwrap());
    let answer = move |method: Method, uri: Uri, body: String| async move {
        let (path, body) =
            (uri.path().split('/').skip(1).collect::<Vec<_>>(), serde_json::from_str(&body).unwrap_or_default());
        match account.lock().unwrap().answer(method.as_str(), &path, body) {
            Ok(value) => (StatusCode::OK, axum::Json(value)),
            Err((status, message)) => (status, axum::Json(json!({ "message": message }))),
        }
    };
    tokio::spawn(async { axum::serve(listener, axum::Router::new().fallback(answer)).await });
    endpoint
}
