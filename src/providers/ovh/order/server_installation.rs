//! What `ovh_dedicated_server` installs on a server.

use super::prelude::*;

const DISKS: &str = "all its disks";

/// Its JSON is the body of a reinstallation.
#[derive(Model)]
pub struct Installation {
    /// The operating system, such as `debian12_64`. A change reinstalls the server.
    #[tf(optional, computed, sends = "operatingSystem", erases = DISKS)]
    pub os: Field<String>,
    /// Settings of the installation. A change reinstalls the server.
    #[tf(optional, unreadable, erases = DISKS)]
    customizations: Field<Customizations>,
    /// How each group of disks is laid out. A change reinstalls the server.
    #[tf(optional, unreadable, erases = DISKS)]
    storage: Field<Vec<DiskGroup>>,
    /// Sent with an installation, where it has no effect.
    #[tf(optional, unreadable, recorded, deprecated = "Remove it: OVHcloud no longer reads it.")]
    properties: Field<Map>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::optional)]
struct Customizations {
    /// The server's host name.
    hostname: Field<String>,
    /// The public key that may log in.
    ssh_key: Field<String>,
    /// The system's language, such as `en-us`.
    language: Field<String>,
    /// A script to run at the end, in Base64.
    post_installation_script: Field<String>,
    /// On Windows, whether that script is `cmd` or `ps1`.
    #[tf(one_of = ["cmd", "ps1"])]
    post_installation_script_extension: Field<String>,
    /// The metadata that cloud-init is given.
    config_drive_metadata: Field<Map>,
    /// The user data that cloud-init is given, in Base64.
    config_drive_user_data: Field<String>,
    /// The path of the boot loader in the EFI partition.
    efi_bootloader_path: Field<String>,
    /// Where to download an image of your own.
    #[tf(wire = "imageURL")]
    image_url: Field<String>,
    /// The headers of that download.
    http_headers: Field<Map>,
    /// That image's format: `qcow2` or `raw`.
    #[tf(one_of = ["qcow2", "raw"])]
    image_type: Field<String>,
    /// That image's checksum.
    image_check_sum: Field<String>,
    /// The kind of checksum: `md5`, `sha1`, `sha256` or `sha512`.
    #[tf(one_of = ["md5", "sha1", "sha256", "sha512"])]
    image_check_sum_type: Field<String>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::optional)]
struct DiskGroup {
    /// Which group of disks this is about.
    #[tf(exact)]
    disk_group_id: Field<i64>,
    /// The arrays of its RAID controller.
    hardware_raid: Field<Vec<Raid>>,
    /// Its partitions.
    partitioning: Field<Partitioning>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::optional)]
struct Raid {
    /// How many arrays to make.
    arrays: Field<i64>,
    /// How many disks they use in all.
    disks: Field<i64>,
    /// 0, 1, 5, 6, 10, 50 or 60.
    #[tf(exact)]
    raid_level: Field<i64>,
    /// How many disks stand by.
    spares: Field<i64>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::optional)]
struct Partitioning {
    /// How many of the group's disks to use.
    disks: Field<i64>,
    /// One of the system's own layouts, in place of `layout`.
    scheme_name: Field<String>,
    /// The partitions.
    layout: Field<Vec<Partition>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Partition {
    /// Its file system, such as `ext4`, `xfs`, `zfs` or `swap`.
    #[tf(required)]
    file_system: Field<String>,
    /// Where it is mounted.
    #[tf(required)]
    mount_point: Field<String>,
    /// Its software RAID: 0, 1, 5, 6, 7 or 10.
    #[tf(optional, exact)]
    raid_level: Field<i64>,
    /// Its size in MiB, or 0 for the rest of the disk.
    #[tf(optional)]
    size: Field<i64>,
    /// What lies between the partition and its file system.
    #[tf(optional)]
    extras: Field<Extras>,
}

#[derive(Model)]
#[tf(each = Attribute::optional)]
struct Extras {
    /// A logical volume.
    lv: Field<Named>,
    /// A ZFS pool.
    zp: Field<Named>,
}

#[derive(Model)]
struct Named {
    /// Its name.
    #[tf(optional)]
    name: Field<String>,
}
