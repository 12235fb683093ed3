//! `ovh_dedicated_server_update`.

use super::prelude::*;
use super::server::{Machine, Server};

/// Settings of a dedicated server that exists. Destroying the resource leaves them as they are.
#[derive(Model)]
#[tf(camel_case, deprecated = "Use `ovh_dedicated_server` with `service_name` and `keep_service_after_destroy`.")]
pub struct Settings {
    #[tf(flatten, only = ["boot_id", "boot_script", "efi_bootloader_path", "monitoring", "state"])]
    machine: Machine,
    /// The same as `service_name`.
    #[tf(reads = "name")]
    id: Field<String>,
    /// The name that OVHcloud gave the server.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed, unsent, reads = "iam.displayName")]
    display_name: Field<String>,
}

impl Settings {
    async fn finish(&mut self, mut job: Job<'_>, prior: Option<&Self>, call: &Call) -> Result<()> {
        let is_new = |name: &&str| prior.is_none_or(|it| it.display_name.text() != *name);
        if let Some(name) = self.display_name.non_empty().filter(is_new) {
            Server::OFFER.services(call)?.rename(self.service_name.text(), name).await.at("display_name")?;
        }
        job.finish(self, Json::Null).await
    }
}

impl Managed for Settings {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_dedicated_server_update", Upstream::Sdk, Loses::Nothing, "Dedicated/ServerUpdate")
            .identity(&["service_name"])
            .optional_upstream(&["boot_script"])
            .timeouts(Timeouts { delete: None, ..Timeouts::minutes(10) })
            .adds(&["timeouts"]);
    const REST: Rest = Rest::singleton(Server::OFFER, "service_name").hooks_apply(&["display_name"]);

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let job = Job::open(self, Purpose::Create, cx).await?;
        job.send_settings(self).await?;
        Server::OFFER.services(cx)?.note_account(cx).await;
        self.finish(job, None, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        Server::OFFER.check_rivals(self, prior, cx).await?;
        let job = Job::open_update(self, prior, cx).await?;
        job.send_update(self, prior).await?;
        self.finish(job, Some(prior), cx).await
    }

    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}
