//! `ovh_dedicated_server_reinstall_task`.

use super::SERVERS;
use super::task::{TASKS, Task};
use crate::planning::consequences;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

/// Installs an operating system on a dedicated server, which erases its disks. That happens when this is created,
/// and again whenever an argument other than `bootid_on_destroy` changes.
#[derive(Model)]
pub struct Reinstall {
    #[tf(flatten)]
    task: Task,
    /// The installation template, such as `debian12_64`.
    #[tf(required, replace, non_empty, sends = "operatingSystem")]
    os: Field<String>,
    /// A boot mode, such as the rescue system, into which the server is restarted when this is destroyed or replaced.
    #[tf(optional, recorded, local, unreadable)]
    bootid_on_destroy: Field<i64>,
    /// Answers to the template's questions.
    #[tf(block, replace)]
    customizations: Field<Customizations>,
    /// Further settings that are handed to the installer.
    #[tf(optional, replace, omit_empty)]
    properties: Field<Map>,
    /// How each group of disks is laid out. Left out, the template decides.
    #[tf(block, replace)]
    storage: Field<Vec<Storage>>,
}

#[derive(Model)]
#[tf(camel_case, each = |it: Attribute| it.optional().replace().omit_empty())]
struct Customizations {
    /// Metadata for cloud-init's config drive.
    config_drive_metadata: Field<Map>,
    /// User data for cloud-init's config drive.
    #[tf(write_only_twin)]
    config_drive_user_data: Field<String>,
    /// Where the bootloader is in the EFI partition of your own image.
    efi_bootloader_path: Field<String>,
    /// The installed system's host name.
    hostname: Field<String>,
    /// Headers to send when your own image is downloaded, such as `Authorization`.
    #[tf(write_only_twin)]
    http_headers: Field<Map>,
    /// The checksum of your own image.
    image_check_sum: Field<String>,
    /// The kind of that checksum: `md5`, `sha1`, `sha256` or `sha512`.
    image_check_sum_type: Field<String>,
    /// The format of your own image: `qcow2` or `raw`.
    image_type: Field<String>,
    /// Where your own image is downloaded from.
    #[tf(wire = "imageURL")]
    image_url: Field<String>,
    /// The installed system's language, such as `en-us`.
    language: Field<String>,
    /// A script that runs at the first start.
    post_installation_script: Field<String>,
    /// The kind of that script on Windows: `cmd` or `ps1`.
    post_installation_script_extension: Field<String>,
    /// A public key that may log in.
    ssh_key: Field<String>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::replace)]
struct Storage {
    /// The group of disks, as `ovh_dedicated_server_specifications_hardware` numbers them.
    #[tf(optional, omit_empty)]
    disk_group_id: Field<i64>,
    /// The arrays that the RAID controller builds.
    #[tf(block)]
    hardware_raid: Field<Vec<HardwareRaid>>,
    /// The partitions. At most one such block.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    partitioning: Field<Vec<Partitioning>>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::replace)]
struct HardwareRaid {
    /// How many arrays a nested level, such as 10 or 50, is made of.
    #[tf(optional, omit_empty)]
    arrays: Field<i64>,
    /// How many disks take part.
    #[tf(optional, omit_empty)]
    disks: Field<i64>,
    /// 0, 1, 5, 6, 10, 50 or 60.
    #[tf(optional)]
    raid_level: Field<i64>,
    /// How many disks stand by.
    #[tf(optional, omit_empty)]
    spares: Field<i64>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::replace)]
struct Partitioning {
    /// How many of the group's disks are used.
    #[tf(optional, omit_empty)]
    disks: Field<i64>,
    /// One of the template's own layouts, in place of `layout`.
    #[tf(optional, omit_empty)]
    scheme_name: Field<String>,
    /// One partition.
    #[tf(block)]
    layout: Field<Vec<Layout>>,
}

#[derive(Model)]
#[tf(camel_case, each = Attribute::replace)]
struct Layout {
    /// Such as `ext4`, `xfs`, `zfs` or `swap`.
    #[tf(required)]
    file_system: Field<String>,
    /// Where it is mounted.
    #[tf(required)]
    mount_point: Field<String>,
    /// The level of software RAID: 0, 1, 5, 6, 7 or 10.
    #[tf(default = 1)]
    raid_level: Field<i64>,
    /// The size in MiB. One partition may leave it out, and takes what remains.
    #[tf(optional, omit_empty)]
    size: Field<i64>,
    /// Puts it under a volume manager. At most one such block.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    extras: Field<Vec<Extras>>,
}

#[derive(Model)]
#[tf(each = Attribute::replace)]
struct Extras {
    /// Makes it a logical volume of LVM. At most one such block.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    lv: Field<Vec<Volume>>,
    /// Puts it in a pool of ZFS. At most one such block.
    #[tf(block, convert = Conversion::ONLY_ONE)]
    zp: Field<Vec<Volume>>,
}

#[derive(Model)]
struct Volume {
    /// The name of the volume or pool.
    #[tf(optional, replace, omit_empty)]
    name: Field<String>,
}

/// A block that is repeated, though the API has room for one.
fn repeated_block(value: &Value) -> Option<&'static str> {
    let here = ["partitioning", "extras", "lv", "zp"].into_iter().find(|name| value.get(name).items().len() > 1);
    here.or_else(|| value.children().find_map(repeated_block))
}

impl Managed for Reinstall {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dedicated_server_reinstall_task",
        Upstream::Sdk,
        Loses::Nothing,
        "Dedicated/ServerReinstallTask",
    )
    .import_id("")
    .timeouts(Timeouts { create: Some(60), delete: Some(60), ..Timeouts::NONE })
    .adds(&["timeouts.delete"])
    .deleted_first();
    const REST: Rest = Rest::action(&TASKS);

    /// Here the create loses data, and the destroy none.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let planned = self.to_value();
        let cause = match &plan.prior {
            None => "Creating this resource".to_owned(),
            Some(prior) => match consequences::of(Self::schema(), &prior.to_value(), &planned, false).replacing[..] {
                [] if plan.resends_secret => "The new version of a write-only customization".to_owned(),
                [] => return Ok(()),
                ref names => format!("Changing `{}`", names.join("`, `")),
            },
        };
        if let Some(name) = repeated_block(planned.get("storage")) {
            return Err(Error::new(format!("OVHcloud takes only one `{name}` block in each place.")).at("storage"));
        }
        let server = Some(self.task.server()).filter(|it| !it.is_empty()).unwrap_or("the server");
        let detail = format!("{cause} installs a new system on {server}, and all that is on its disks will be lost.");
        plan.loses("", format!("Reinstalling {server} loses data"), detail);
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        Err(Task::refuse_import())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let body = Self::schema().creation_json(self.to_value());
        self.task.run("reinstall", &body, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let Some(boot) = self.bootid_on_destroy.get().filter(|boot| **boot != 0) else { return Ok(()) };
        let change = json!({ "bootId": boot });
        SERVERS.of(self, cx)?.act(Method::PUT, &[self.task.server()], &change).await.at("bootid_on_destroy")?;
        Task::from_value(&self.to_value()).run("reboot", &Json::Null, cx).await
    }
}
