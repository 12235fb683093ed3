//! The data sources for a Public Cloud project's public addresses, other than floating ones.

use crate::providers::ovh::dialect::fill_zeros;
use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
struct Additional {
    /// The address.
    id: Field<String>,
    #[tf(flatten, only = ["checksum", "resource_status"])]
    header: Header,
    /// What OVHcloud observes of the address.
    current_state: Field<AdditionalState>,
    #[tf(flatten)]
    tasks: Tasks,
}

#[derive(Model)]
#[tf(camel_case)]
struct External {
    /// The address.
    id: Field<String>,
    #[tf(flatten, only = ["checksum", "resource_status", "created_at", "updated_at"])]
    header: Header,
    /// What OVHcloud observes of the address.
    current_state: Field<AddressState>,
    #[tf(flatten)]
    tasks: Tasks,
}

#[derive(Model)]
#[tf(camel_case)]
struct AddressState {
    /// The id that OVHcloud keeps the address under.
    id: Field<String>,
    /// The address.
    ip: Field<String>,
    /// What uses the address, if anything does.
    associated_resource: Field<User>,
    /// Where the address can be used.
    location: Field<Location>,
}

#[derive(Model)]
#[tf(camel_case)]
struct AdditionalState {
    #[tf(flatten)]
    address: AddressState,
    /// The block that the address is in.
    ip_block: Field<String>,
}

#[derive(Model)]
struct User {
    /// Its id.
    id: Field<String>,
    /// What kind of object it is.
    r#type: Field<String>,
}

/// Takes the reply, with `""` for each text that it lacks, as upstream has.
fn take_filled<T: Model>(lookup: &mut T, found: Found) -> Result<()> {
    lookup.absorb(&found.only()?)?;
    let mut shown = lookup.to_value();
    fill_zeros(T::schema(), &mut shown, false);
    *lookup = T::from_value(&shown);
    Ok(())
}

/// Reads an Additional IP that is routed to a Public Cloud project.
#[derive(Model)]
pub struct AdditionalLookup {
    /// The address.
    #[tf(required, local, non_empty)]
    id: Field<String>,
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    #[tf(flatten, except = ["id"])]
    address: Additional,
}

impl Lookup for AdditionalLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_additional_ip", "index/getCloudAdditionalIp");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("v2/publicCloud/project/{service_name}/publicIp/additional/{id}");

    fn take(&mut self, found: Found) -> Result<()> {
        take_filled(self, found)
    }
}

/// Lists the Additional IPs that are routed to a Public Cloud project.
#[derive(Model)]
pub struct AdditionalList {
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// The addresses.
    #[tf(reads = "items")]
    additional_ips: Field<Vec<Additional>>,
}

impl Lookup for AdditionalList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_additional_ips", "index/getCloudAdditionalIps");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/publicCloud/project/{service_name}/publicIp/additional");

    fn take(&mut self, found: Found) -> Result<()> {
        take_filled(self, found)
    }
}

/// Reads an address that a Public Cloud project has on Ext-Net, OVHcloud's public network.
#[derive(Model)]
pub struct ExternalLookup {
    /// The address.
    #[tf(required, local, non_empty)]
    id: Field<String>,
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    #[tf(flatten, except = ["id"])]
    address: External,
}

impl Lookup for ExternalLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_ext_net_ip", "index/getCloudExtNetIp");
    const DIALECT: &'static dyn Dialect = &Reading::one("v2/publicCloud/project/{service_name}/publicIp/extNet/{id}");

    fn take(&mut self, found: Found) -> Result<()> {
        take_filled(self, found)
    }
}

/// Lists the addresses that a Public Cloud project has on Ext-Net, OVHcloud's public network.
#[derive(Model)]
pub struct ExternalList {
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// The addresses.
    #[tf(reads = "items")]
    ext_net_ips: Field<Vec<External>>,
}

impl Lookup for ExternalList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_ext_net_ips", "index/getCloudExtNetIps");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/publicCloud/project/{service_name}/publicIp/extNet");

    fn take(&mut self, found: Found) -> Result<()> {
        take_filled(self, found)
    }
}

/// Lists a Public Cloud project's public addresses of every kind.
#[derive(Model)]
pub struct PublicList {
    #[tf(flatten, only = [PROJECT])]
    project: InProject,
    /// The addresses.
    #[tf(reads = "items")]
    public_ips: Field<Vec<Summary>>,
}

#[derive(Model)]
struct Summary {
    /// The address.
    ip: Field<String>,
    /// `ADDITIONAL_IP`, `EXT_NET_IP` or `FLOATING_IP`.
    r#type: Field<String>,
}

impl Lookup for PublicList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_public_ips", "index/getCloudPublicIps");
    const DIALECT: &'static dyn Dialect = &Reading::list("v2/publicCloud/project/{service_name}/publicIp");
}
