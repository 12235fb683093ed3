//! `ovh_cloud_project_rancher` and its data source.

use crate::clients::ovh::Envelope;
use crate::providers::ovh::prelude::*;

const NAME: &str = "ovh_cloud_project_rancher";
const RANCHERS: Flat = Flat::new("v2/publicCloud/project/{project_id}/rancher", "id");

/// A Rancher server that OVHcloud runs.
#[derive(Model)]
#[tf(camel_case)]
pub struct Rancher {
    /// The id of the Public Cloud project.
    #[tf(required, replace, local, non_empty)]
    project_id: Field<String>,
    /// The id that OVHcloud gave the server.
    id: Field<String>,
    /// Has no effect. The server's id is in `id`.
    #[tf(optional, computed, recorded, local, unreadable)]
    rancher_id: Field<String>,
    /// What is asked of the server.
    #[tf(required)]
    target_spec: Field<Spec>,
    /// What the server is like now.
    #[tf(volatile)]
    current_state: Field<State>,
    /// The work that OVHcloud has under way on it, or has failed at.
    #[tf(volatile)]
    current_tasks: Field<Vec<Task>>,
    /// `READY`, `CREATING`, `UPDATING`, `DELETING`, `SUSPENDED` or `ERROR`.
    #[tf(volatile)]
    resource_status: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Spec {
    /// The server's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The offer.
    #[tf(required, one_of = ["OVHCLOUD_EDITION", "STANDARD"])]
    plan: Field<String>,
    /// The version of Rancher. Defaults to the latest.
    #[tf(optional, computed)]
    version: Field<String>,
    /// Whether people may log in with their OVHcloud identity.
    #[tf(optional, computed)]
    iam_auth_enabled: Field<bool>,
    /// The ranges that may reach the server. `[]` lets every address in, and leaving it out changes nothing.
    #[tf(optional, computed)]
    ip_restrictions: Field<Vec<Restriction>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Restriction {
    /// The range, in CIDR notation.
    #[tf(optional, computed, apply = spelling::address)]
    cidr_block: Field<String>,
    /// Whose range it is.
    #[tf(optional, computed)]
    description: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct State {
    #[tf(flatten, computed)]
    spec: Spec,
    /// The first password of the user `admin`. OVHcloud shows it once, so an import lacks it.
    #[tf(sensitive)]
    bootstrap_password: Field<String>,
    /// The server's address.
    url: Field<String>,
    /// Where it runs.
    region: Field<String>,
    /// How it reaches other networks.
    networking: Field<Networking>,
    /// What it is billed for.
    usage: Field<Usage>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Networking {
    /// The ranges from which its requests come, which the clusters that it manages must let in.
    egress_cidr_blocks: Field<Vec<String>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Usage {
    /// When it was measured.
    datetime: Field<String>,
    /// How many vCPUs the clusters that it manages have.
    orchestrated_vcpus: Field<i64>,
}

#[derive(Model)]
struct Task {
    /// The task's id.
    id: Field<String>,
    /// What the task does.
    r#type: Field<String>,
    /// The API route with the task's details.
    link: Field<String>,
    /// `PENDING`, `SCHEDULED`, `RUNNING`, `WAITING_USER_INPUT` or `ERROR`.
    status: Field<String>,
}

impl Managed for Rancher {
    type Client = Api;

    const ABOUT: About = About::resource(
        NAME,
        Upstream::Framework,
        Loses::Data("its users, its settings and what it knows of the clusters that it manages"),
        "CloudProject/Rancher",
    )
    .identity(&["project_id", "id"])
    .timeouts(Timeouts::minutes(60))
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&RANCHERS, Proof::None);

    fn take(&mut self, object: &Json) -> Result<()> {
        let password = self.current_state.get().and_then(|state| state.bootstrap_password.get().cloned());
        self.absorb(object)?;
        if let Some(password) = password {
            if !self.current_state.is_known() {
                self.current_state.set(State::blank());
            }
            self.current_state.get_mut().into_iter().for_each(|state| state.bootstrap_password.set(&password));
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = plan.prior.as_ref().filter(|prior| prior.project_id != self.project_id) {
            let what =
                format!("The server will be replaced. To keep it, set `project_id` to {}.", prior.project_id.text());
            plan.require_acceptance("project_id", what);
        }
        Ok(())
    }

    fn amend_creation(&self, body: &mut Json) {
        if let Some(spec) = body["targetSpec"].as_object_mut() {
            spec.remove("ipRestrictions");
        }
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, live: &Json, _call: &Call) {
        if *body != json!({}) {
            *body = self.whole_spec(live);
        }
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let job = &mut Job::open(self, Purpose::Create, cx).await?;
        let first_sight = job.send_create(self).await?;
        self.current_state.set(State::blank());
        if let Some(state) = self.current_state.get_mut() {
            state.bootstrap_password = first_sight["currentState"]["bootstrapPassword"].as_str().map(Into::into).into();
        }
        let id = job.id(self);
        let mut latest = ready(job, &id).await?;
        // A create does not take them.
        if self.target_spec.get().is_some_and(|spec| !spec.ip_restrictions.items().is_empty()) {
            job.remote.edit(&id, &|live| Ok(Some(self.whole_spec(live)))).await?;
            latest = ready(job, &id).await?;
        }
        job.take(self, &latest)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        self.current_state = Field::from_value(&prior.current_state.to_value());
        let latest = ready(&job, &job.id(self)).await?;
        job.take(self, &latest)
    }
}

impl Rancher {
    /// The body of an update, in which the API demands a version and each range's description.
    fn whole_spec(&self, live: &Json) -> Json {
        let mut body = self.mutable_json();
        let spec = &mut body["targetSpec"];
        if spec["version"].is_null() {
            spec["version"] = live["currentState"]["version"].clone();
        }
        let ranges = spec.get_mut("ipRestrictions").and_then(Json::as_array_mut);
        for range in ranges.into_iter().flatten().filter_map(Json::as_object_mut) {
            range.entry("description").or_insert(json!(""));
        }
        body
    }
}

/// Waits until no task is left, and fails with a task's own message.
async fn ready(job: &Job<'_>, id: &str) -> transport::Result<Json> {
    let poll = || async {
        let server = job.remote.get(id).await?;
        Ok(match Envelope::of(&server)?.progress()? {
            Progress::Done(()) => Progress::Done(server),
            Progress::Pending(seen) => Progress::Pending(seen),
        })
    };
    wait::until("the Rancher server to be ready", poll).await
}

/// Reads a Rancher server that OVHcloud runs.
#[derive(Model)]
pub struct RancherLookup {
    #[tf(flatten, computed, except = ["rancher_id"], with = (["project_id", "id"], Attribute::required))]
    rancher: Rancher,
}

impl Lookup for RancherLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Framework, "CloudProject/getRancher");
    const DIALECT: &'static dyn Dialect = &RANCHERS;
    const KEY: Option<&'static str> = Some("id");
}
