//! `ovh_vrack_dedicated_cloud_datacenter`. A datacenter is always in some vRack, and can only be moved.

use super::{PATIENCE, collection};
use crate::engine::Remote;
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const VRACKS: Flat = Flat::new("vrack", "serviceName");
const DATACENTERS: Flat = collection("vrack/{service_name}/dedicatedCloudDatacenter", "datacenter");
/// The status with which the API answers for a service that has expired.
const EXPIRED: u16 = 460;

/// Keeps a datacenter of a Hosted Private Cloud in a vRack, moving it there if need be. Destroying this leaves the
/// datacenter where it is.
#[derive(Model)]
#[tf(camel_case)]
pub struct Datacenter {
    /// The datacenter's name.
    #[tf(local)]
    id: Field<String>,
    /// The vRack's name, such as `pn-10042`. A change moves the datacenter.
    #[tf(required, non_empty, unsent, reads = "vrack")]
    service_name: Field<String>,
    /// The datacenter's name, such as `pcc-192-0-2-10_datacenter1042`.
    #[tf(required, replace, non_empty)]
    datacenter: Field<String>,
    /// The Hosted Private Cloud that it belongs to.
    dedicated_cloud: Field<String>,
    /// The vRack that it is in.
    #[tf(reads = "vrack", follows = ["service_name"])]
    target_service_name: Field<String>,
}

impl Datacenter {
    fn open_in(vrack: &str, call: &Call) -> Result<Opened> {
        let mut place = Self::from_value(&Value::Null);
        place.service_name.set(vrack);
        DATACENTERS.of(&place, call)
    }

    /// The datacenter, as shown by whichever of the account's vRacks has it.
    async fn find(&self, likely_vrack: Option<&str>, call: &Call) -> Result<Option<Json>> {
        let name = self.datacenter.text();
        if let Some(vrack) = likely_vrack
            && let Some(live) = Self::open_in(vrack, call)?.get(name).await.or_absent()?
        {
            return Ok(Some(live));
        }
        let vracks = VRACKS.of(self, call)?.objects;
        for vrack in vracks.list(&[]).await? {
            match Self::open_in(&vracks.id_of(&vrack), call)?.get(name).await {
                Err(error) if error.is(ErrorKind::NotFound) || error.status == Some(EXPIRED) => {}
                found => return Ok(Some(found?)),
            }
        }
        Ok(None)
    }

    async fn place(&mut self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let (name, target) = (self.datacenter.text(), self.service_name.text());
        let missing = || Error::new(format!("No vRack of this account has the datacenter {name}.")).at("datacenter");
        let mut live = self.find(prior.unwrap_or(self).service_name.non_empty(), call).await?.ok_or_else(missing)?;
        if let Some(prior) = prior {
            Job::open_update(self, prior, call).await?.check_rivals(self, prior, &live)?;
        }
        if live["vrack"] != target {
            let source = Self::open_in(live["vrack"].as_str().unwrap_or_default(), call)?;
            let allowed = source.objects.read(&[name, "allowedVrack"], &[]).await?;
            if !allowed.as_array().is_some_and(|vracks| vracks.contains(&target.into())) {
                let problem = format!("The datacenter cannot move to {target}. OVHcloud allows these: {allowed}.");
                return Err(Error::new(problem).at("service_name"));
            }
            source.act(Method::POST, &[name, "move"], &json!({ "targetServiceName": target })).await?;
            live = Self::open_in(target, call)?.get(name).await?;
        }
        self.take(&live)
    }
}

impl Managed for Datacenter {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_vrack_dedicated_cloud_datacenter",
        Upstream::Framework,
        Loses::Nothing,
        "Vrack/DedicatedCloudDatacenter",
    )
    .identity(&["datacenter"])
    // Upstream's `VRACK/DATACENTER/TARGET` moves it. Here an import only reads, and the next apply moves.
    .also_imports(|id| id.split('/').nth(1).map(Into::into))
    .timeouts(Timeouts { delete: None, ..PATIENCE })
    .adds(&["timeouts"]);
    const REST: Rest = Rest::singleton(&DATACENTERS, "datacenter").hooks_apply(&["service_name"]);

    fn take(&mut self, object: &Json) -> Result<()> {
        if self.id.non_empty().is_none() {
            self.id = self.datacenter.clone();
        }
        Ok(self.absorb(object)?)
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        self.place(None, cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let Some(live) = self.find(self.service_name.non_empty(), cx).await? else { return Ok(Presence::Gone) };
        self.take(&live).map(|()| Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        self.place(Some(prior), cx).await
    }

    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}
