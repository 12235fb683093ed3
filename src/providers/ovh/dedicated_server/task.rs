//! The tasks that act on a server once, and `ovh_dedicated_server_reboot_task`.

use super::{OnServer, SERVERS};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

pub const TASKS: Flat = Flat::new("dedicated/server/{service_name}/task", "taskId");

/// OVHcloud forgets old tasks, so one is read when it ends and never again.
#[derive(Model)]
#[tf(camel_case)]
pub struct Task {
    #[tf(flatten)]
    server: OnServer,
    /// The task's id.
    #[tf(local)]
    id: Field<String>,
    /// What OVHcloud says of the task.
    comment: Field<String>,
    /// What the task does, such as `hardReboot`.
    function: Field<String>,
    /// `done`, unless it failed.
    status: Field<String>,
    /// When it started.
    start_date: Field<String>,
    /// When it last made progress.
    last_update: Field<String>,
    /// When it ended.
    done_date: Field<String>,
}

impl Task {
    pub fn server(&self) -> &str {
        self.server.service_name.text()
    }

    pub fn refuse_import() -> Error {
        Error::new("A task does not show what it was asked, so it cannot be imported. Apply would run a new one.")
    }

    /// Asks for the `action` once, and waits for its end.
    pub async fn run(&mut self, action: &str, body: &Json, call: &Call) -> Result<()> {
        let (servers, tasks) = (SERVERS.of(self, call)?.objects, TASKS.of(self, call)?.objects);
        let unsure = "It is not sent again, since it may be under way. Look at the server's tasks before you go on.";
        let started = servers.write(Method::POST, &[self.server(), action], body).await;
        let id =
            tasks.id_of(&started.map_err(|it| if it.is(ErrorKind::ReplyLost) { it.with_hint(unsure) } else { it })?);
        if id.is_empty() {
            return Err(Error::new(format!("The reply to the {action} names no task.\n\n{unsure}")));
        }
        self.id.set(id.as_str());

        let poll = || async {
            // A new task may take minutes to show in every part of the API, so its absence is no end.
            let Some(task) = tasks.read(&[&id], &[]).await.or_absent()? else {
                return Ok(Progress::Pending("it is not listed".to_owned()));
            };
            Ok(match task["status"].as_str().unwrap_or_default() {
                "done" | "cancelled" | "customerError" | "ovhError" => Progress::Done(task),
                status => Progress::Pending(status.to_owned()),
            })
        };
        self.absorb(&wait::until(&format!("the {action}, task {id}, to end"), poll).await?)?;
        match self.status.text() {
            "done" => Ok(()),
            status => {
                let words = self.comment.non_empty().unwrap_or("OVHcloud gives no detail");
                Err(Error::new(format!("The {action}, task {id}, ended in status {status}: {words}")))
            }
        }
    }
}

/// Restarts a dedicated server by cutting its power, when this is created and whenever `keepers` change.
#[derive(Model)]
pub struct Reboot {
    #[tf(flatten)]
    task: Task,
    /// Any values whose change calls for a restart, such as the id of the boot mode.
    #[tf(required, replace, local)]
    keepers: Field<Vec<String>>,
}

impl Managed for Reboot {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dedicated_server_reboot_task",
        Upstream::Sdk,
        Loses::Nothing,
        "Dedicated/ServerRebootTask",
    )
    .import_id("")
    .timeouts(Timeouts { create: Some(60), ..Timeouts::NONE })
    .adds(&["timeouts"]);
    const REST: Rest = Rest::action(&TASKS);

    fn import(&mut self) -> Result<()> {
        Err(Task::refuse_import())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        self.task.run("reboot", &Json::Null, cx).await
    }
}
