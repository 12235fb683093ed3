//! Hosted Private Cloud, and the organizations and backups of VMware Cloud Director.

use crate::providers::ovh::prelude::*;

/// Reads a Hosted Private Cloud.
#[derive(Model)]
#[tf(camel_case)]
pub struct DedicatedCloud {
    /// The service's name, such as `pcc-192-0-2-10`.
    #[tf(required, non_empty)]
    service_name: Field<String>,
    /// What it is for.
    description: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
    /// `delivered`, once it can be used.
    state: Field<String>,
    /// The site that houses it.
    location: Field<String>,
    /// The range that it was sold in.
    commercial_range: Field<String>,
    /// `EPCC` for Hosted Private Cloud, or `MBM` for Managed Bare Metal.
    product_reference: Field<String>,
    /// `1.0` or `2.0`.
    generation: Field<String>,
    /// The bundle of options that it has.
    service_pack_name: Field<String>,
    /// `monthly` or `demo`.
    billing_type: Field<String>,
    /// Its public bandwidth.
    bandwidth: Field<String>,
    /// Whether it has the advanced security option.
    advanced_security: Field<bool>,
    /// Whether it can be moved to VMware Cloud Director.
    #[tf(reads = "canMigrateToVCD")]
    can_migrate_to_vcd: Field<bool>,
    /// Whether Windows licences can be rented for its machines.
    spla: Field<bool>,
    /// Whether it still accepts SSL 3.
    ssl_v3: Field<bool>,
    /// The software that manages it, such as `vcsa`.
    management_interface: Field<String>,
    /// The version of that software.
    version: Field<Version>,
    /// Where that software is reached.
    web_interface_url: Field<String>,
    /// Where the interface for certified workloads is reached.
    certified_interface_url: Field<String>,
    /// Where its monitoring is reached.
    v_scope_url: Field<String>,
    /// `open`, or `filtered` if only listed addresses may log in.
    user_access_policy: Field<String>,
    /// How many sessions may be open at once.
    user_limit_concurrent_session: Field<i64>,
    /// Which session ends beyond that limit: `first` or `last`.
    user_logout_policy: Field<String>,
    /// After how many seconds a session ends.
    user_session_timeout: Field<i64>,
}

#[derive(Model)]
struct Version {
    /// The release, such as `8.0`.
    major: Field<String>,
    /// The update of that release.
    minor: Field<String>,
    /// The build's number.
    build: Field<String>,
}

impl Lookup for DedicatedCloud {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_cloud", Upstream::Framework, "Dedicated/getCloud");
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicatedCloud/{service_name}");
}

#[derive(Model)]
#[tf(camel_case)]
struct Envelope {
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
    /// `READY`, unless it is being changed or is out of service.
    resource_status: Field<String>,
    /// The work that OVHcloud has under way on it.
    current_tasks: Field<Vec<Task>>,
    /// When it last changed.
    updated_at: Field<String>,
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

/// Reads an organization of VMware Cloud Director.
#[derive(Model)]
#[tf(camel_case)]
pub struct Organization {
    #[tf(flatten)]
    envelope: Envelope,
    /// The organization's id.
    #[tf(required, local, non_empty)]
    organization_id: Field<String>,
    /// What has been asked of it.
    target_spec: Field<OrganizationSpec>,
    /// What it is now.
    current_state: Field<OrganizationState>,
}

#[derive(Model)]
#[tf(camel_case)]
struct OrganizationSpec {
    /// Its name for people.
    full_name: Field<String>,
    /// What it is for.
    description: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct OrganizationState {
    #[tf(flatten)]
    spec: OrganizationSpec,
    /// The name with which its users log in.
    name: Field<String>,
    /// The region that houses it.
    region: Field<String>,
    /// `MONTHLY` or `DEMO`.
    billing_type: Field<String>,
    /// Whether Windows licences can be rented for its machines.
    spla: Field<bool>,
    /// Where Cloud Director's API is reached.
    api_url: Field<String>,
    /// Where Cloud Director's console is reached.
    web_interface_url: Field<String>,
}

impl Lookup for Organization {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_vmware_cloud_director_organization",
        Upstream::Framework,
        "VMware/getCloudDirectorOrganization",
    );
    const DIALECT: &'static dyn Dialect = &Reading::one("v2/vmwareCloudDirector/organization/{organization_id}");
}

/// Reads the backup service of an organization of VMware Cloud Director.
#[derive(Model)]
#[tf(camel_case)]
pub struct Backup {
    #[tf(flatten)]
    envelope: Envelope,
    /// The backup service's id.
    #[tf(required, local, non_empty)]
    backup_id: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// What has been asked of it.
    target_spec: Field<BackupSpec>,
    /// What it is now.
    current_state: Field<BackupState>,
}

#[derive(Model)]
struct BackupSpec {
    /// The offers that were ordered.
    offers: Field<Vec<Offer>>,
}

#[derive(Model)]
struct Offer {
    /// `BRONZE`, `SILVER` or `GOLD`.
    name: Field<String>,
    /// How many TB its backups may take.
    #[tf(reads = "quotaInTB")]
    quota_in_tb: Field<i64>,
}

#[derive(Model)]
#[tf(camel_case)]
struct BackupState {
    /// The availability zone of the machines that it backs up.
    az_name: Field<String>,
    /// The offers that it has.
    offers: Field<Vec<OfferState>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct OfferState {
    #[tf(flatten)]
    offer: Offer,
    /// `READY`, unless it is being changed or is disabled.
    status: Field<String>,
    /// The region that holds the backups.
    protection_primary_region: Field<String>,
    /// The region that holds their copies, if any.
    protection_replicated_region: Field<String>,
    /// How many GB the backups take.
    #[tf(reads = "usedSpaceInGB")]
    used_space_in_gb: Field<f64>,
}

impl Lookup for Backup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_vmware_cloud_director_backup", Upstream::Framework, "VMware/getCloudDirectorBackup");
    const DIALECT: &'static dyn Dialect = &Reading::one("v2/vmwareCloudDirector/backup/{backup_id}");
}
