//! `ovh_cloud_gateway`.

use super::prelude::*;

/// A router that joins private subnets to each other and to the internet.
#[derive(Model)]
#[tf(camel_case)]
pub struct Gateway {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    region: Region,
    /// The gateway's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The gateway's side towards the internet.
    #[tf(optional)]
    external_gateway: Field<Uplink>,
    /// The subnets to route for.
    #[tf(apply = spelling::list, unordered, wire = "subnets[].id")]
    subnet_ids: Field<Vec<String>>,
    /// The gateway as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Uplink {
    /// Whether the subnets can reach the internet.
    #[tf(required)]
    enabled: Field<bool>,
    /// The size, which sets bandwidth and price: `S`, `M`, `L`, `XL`, `2XL` or `3XL`.
    #[tf(optional, omit_empty, nullable)]
    model: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// `ACTIVE`, `BUILD`, `DOWN` or `ERROR`.
    status: Field<String>,
    /// The side towards the internet, as it is.
    external_gateway: Field<Uplink>,
    /// The public address that traffic leaves from.
    external_ip: Field<String>,
    /// The subnets being routed for.
    subnets: Field<Vec<Reference>>,
    /// Where the gateway is.
    location: Field<Location>,
}

impl Kind for Gateway {
    const ROUTE: Route = Route::enveloped("gateway");
    const NULL_ZONE: bool = true;
    const ONE: About = source("ovh_cloud_gateway", "index/getCloudGateway");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_gateways", "index/getCloudGateways").adds(&["gateways.subnet_ids"]), "gateways");

    fn first_read(object: &Json) -> Result<Self> {
        let mut found = Self::blank();
        found.take(object)?;
        Ok(found)
    }
}

impl Managed for Gateway {
    type Client = Api;

    const ABOUT: About = Self::ROUTE
        .about("ovh_cloud_gateway", Loses::Nothing, "index/CloudGateway")
        .optional_upstream(&["availability_zone", "subnet_ids"]);
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);

    /// The API would store an empty list, which upstream then reads as a change.
    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        if let Some(fields) = body.as_object_mut().filter(|_| self.subnet_ids.items().is_empty()) {
            fields.remove("subnets");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let earlier = self.external_gateway.get().map(|uplink| uplink.model.clone());
        self.absorb(object)?;
        // The API leaves out the model of an uplink that is off or still being built.
        if let (Some(uplink), Some(earlier)) = (self.external_gateway.get_mut(), earlier)
            && uplink.model.non_empty().is_none()
        {
            uplink.model = earlier;
        }
        if let Some(observed) = self.current_state.get_mut().filter(|observed| observed.external_gateway.is_null()) {
            observed.external_gateway.set(Uplink { enabled: false.into(), model: Field::Null });
        }
        Ok(())
    }
}
