//! `ovh_cloud_ssh_key`: the one resource that has no envelope and is made at once.

use super::envelope::post_once;
use super::kind::{self, PROJECT};
use super::prelude::*;

/// A public key that instances in any region of the project can be given.
#[derive(Model)]
#[tf(camel_case)]
pub struct SshKey {
    #[tf(flatten, only = [PROJECT, "created_at", "updated_at"], with = Header::OPTIONAL_PROJECT)]
    header: Header,
    /// The key's name, unique in the project.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// The key as a line of `authorized_keys`. Space around it, such as a file's last line break, does not count.
    #[tf(required, replace, non_empty, same_as = |a, b| a.trim() == b.trim())]
    public_key: Field<String>,
}

impl Kind for SshKey {
    const ONE: About = About::data_source("ovh_cloud_ssh_key", Upstream::Framework, "index/getCloudSshKey");
    const LIST: (About, &'static str) =
        (About::data_source("ovh_cloud_ssh_keys", Upstream::Framework, "index/getCloudSshKeys"), "ssh_keys");
    const ROUTE: &'static str = "sshKey";
    const IDENTITY: &'static [&'static str] = &[PROJECT, "name"];
    const FORM: Form = Form::AsDeclared;
}

impl Resource for SshKey {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_cloud_ssh_key", Upstream::Framework, Loses::Nothing, "index/CloudSSHKey")
        .deleted_first()
        .identity(<Self as Kind>::IDENTITY)
        .immutable();

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if plan.config.header.service_name.is_null() {
            self.header.service_name.set(kind::default_project(self.header.service_name.non_empty())?);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let is_ours = |found: &Json| found["publicKey"].as_str().map(str::trim) == Some(self.public_key.text().trim());
        let created = post_once(self, &self.to_json(), &[], is_ours, cx).await?;
        Ok(self.absorb(&created)?)
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let keys = kind::collection::<Self>(&self.to_value(), &cx.client)?;
        let Some(key) = keys.get(self.name.text()).await.or_absent()? else { return Ok(Presence::Gone) };
        self.absorb(&key)?;
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        Ok(kind::collection::<Self>(&self.to_value(), &cx.client)?.delete(self.name.text()).await?)
    }
}
