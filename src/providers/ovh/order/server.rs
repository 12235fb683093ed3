//! `ovh_dedicated_server`.

use super::ordered::UNPREPARED;
use super::prelude::*;
use super::purchase::Basket;
use super::server_installation::Installation;
use super::terms::noted;
use crate::planning::consequences;

const SERVERS: Flat = Flat::new("dedicated/server", "name").tasks("dedicated/server/{service_name}/task");
const REINSTALL: &str = "reinstall_only_os";

/// What a server shows of itself.
#[derive(Model)]
#[tf(camel_case)]
pub struct Machine {
    /// The netboot entry that it starts from.
    #[tf(optional, computed)]
    boot_id: Field<i64>,
    /// An iPXE script that it starts from instead.
    #[tf(optional, computed)]
    boot_script: Field<String>,
    /// The path of the boot loader in the EFI partition.
    #[tf(optional, computed)]
    efi_bootloader_path: Field<String>,
    /// The partition that holds the root file system.
    #[tf(optional, computed)]
    root_device: Field<String>,
    /// Whether OVHcloud pings it.
    #[tf(optional, computed)]
    monitoring: Field<bool>,
    /// Whether OVHcloud's technicians leave it alone when it stops answering.
    #[tf(optional, computed)]
    no_intervention: Field<bool>,
    /// Where the login of the rescue system is mailed to.
    #[tf(optional)]
    rescue_mail: Field<String>,
    /// The public key that may log in to the rescue system.
    #[tf(optional)]
    rescue_ssh_key: Field<String>,
    /// `ok`, `error`, `hacked` or `hackedBlocked`.
    #[tf(optional, computed, one_of = ["error", "hacked", "hackedBlocked", "ok"])]
    state: Field<String>,
    /// The same as `service_name`.
    name: Field<String>,
    /// Its number at OVHcloud.
    server_id: Field<i64>,
    /// Its model.
    commercial_range: Field<String>,
    /// The region that it stands in.
    region: Field<String>,
    /// The zone that it stands in.
    availability_zone: Field<String>,
    /// The building that it stands in.
    datacenter: Field<String>,
    /// The rack that it stands in.
    rack: Field<String>,
    /// Its main address.
    ip: Field<String>,
    /// The name that this address resolves to.
    reverse: Field<String>,
    /// The speed of its network link, in Mbit/s.
    link_speed: Field<i64>,
    /// `poweron` or `poweroff`.
    power_state: Field<String>,
    /// Whether its options are ordered through the newer upgrade routes.
    new_upgrade_system: Field<bool>,
    /// Whether it has the option for professional use.
    professional_use: Field<bool>,
    /// `pro`, `gs`, `fastpath` or `critical`.
    support_level: Field<String>,
}

/// Orders a dedicated server, or takes over the one that `service_name` names. Destroying it terminates the server,
/// unless `keep_service_after_destroy` is set.
#[derive(Model)]
pub struct Server {
    #[tf(flatten)]
    terms: Terms,
    #[tf(flatten)]
    machine: Machine,
    #[tf(flatten, each = Attribute::unsent)]
    installation: Installation,
    /// The same as `service_name`.
    id: Field<String>,
    /// The name that OVHcloud gave it. If this is set, nothing is ordered, and another name replaces the server.
    #[tf(optional, computed, unsent, reads = "name", non_empty)]
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, unsent, reads = "iam.displayName")]
    display_name: Field<String>,
    /// The catalogue to order from: `standard`, or `eco` for Kimsufi, So you Start and Rise.
    #[tf(optional, apply = noted, one_of = ["standard", "eco"])]
    range: Field<String>,
    /// Whether creating the resource leaves the disks as they are, though `os` is set.
    #[tf(optional, apply = noted)]
    prevent_install_on_create: Field<bool>,
    /// Whether the first update after an import leaves the disks as they are, though `os` differs.
    #[tf(optional, apply = noted)]
    prevent_install_on_import: Field<bool>,
    /// Whether destroying the resource leaves the server running, and billed.
    #[tf(optional, apply = noted)]
    keep_service_after_destroy: Field<bool>,
    /// What destroying the resource does first, in order: `reinstall_only_os`, which erases the disks, or
    /// `reboot_rescue`.
    #[tf(optional, apply = noted, one_of = [REINSTALL, "reboot_rescue"])]
    run_actions_before_destroy: Field<Vec<String>>,
    /// What access policies know it by.
    #[tf(follows = ["display_name"])]
    iam: Field<Iam>,
}

impl Server {
    fn needs_installing(&self, prior: Option<&Self>, call: &Call) -> bool {
        let Some(prior) = prior else {
            return !self.prevent_install_on_create.is_true() && !call.config().get("os").is_empty();
        };
        // What upstream imported has no mark of ours, but its first update is the one that brings this argument.
        let follows_import = call.is_imported() || call.is_inherited() && !prior.prevent_install_on_import.is_true();
        let [stored, planned] = [prior, self].map(|it| it.installation.shaped());
        // The very rule by which the plan warns.
        let changes = consequences::of(Installation::schema(), &stored, &planned, call.is_imported());
        !(changes.erasing.is_empty() || follows_import && self.prevent_install_on_import.is_true())
    }

    async fn act(&self, action: &str, body: &Json, call: &Call) -> Result<()> {
        SERVERS.of(self, call)?.act(Method::POST, &[self.service_name.text(), action], body).await?;
        Ok(())
    }

    async fn reboot_into_rescue(&self, call: &Call) -> Result<()> {
        let (servers, name) = (Self::OFFER.services(call)?.objects, self.service_name.text());
        let boots = servers.read(&[name, "boot"], &[&("bootType".to_owned(), "rescue".to_owned())]).await?;
        let boot = boots[0].as_i64().ok_or_else(|| Error::new("The server has no rescue system to boot."))?;
        servers.write(Method::PUT, &[name], &json!({ "bootId": boot })).await?;
        self.act("reboot", &Json::Null, call).await
    }
}

impl Service for Server {
    const ABOUT: About = About::resource(
        "ovh_dedicated_server",
        Upstream::Framework,
        Loses::Data("all that is on its disks"),
        "Dedicated/Server",
    )
    .timeouts(Timeouts::minutes(180))
    .adds(&["timeouts"]);
    const OFFER: &'static Offer = &Offer {
        adopts: true,
        ..Offer::new("dedicated server", "baremetalServers", "dedicated/server", "service_name")
    };
    const HOOKS_APPLY: &'static [&'static str] = &["service_name", "display_name", "os", "customizations", "storage"];

    fn basket(&self) -> Basket {
        Basket::new(if self.range.text() == "eco" { "eco" } else { Self::OFFER.product }, self)
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let before = self.display_name.clone();
        self.absorb(object)?;
        // A server without a display name shows its own name.
        if self.display_name == self.machine.name && self.display_name != before {
            self.display_name = Field::Null;
        }
        Ok(())
    }

    fn plan(&mut self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let exists = !call.config().get("service_name").is_null() || call.recall(UNPREPARED).unwrap_or_default();
        if prior.is_none() && exists && self.needs_installing(None, call) {
            let detail = "All that is on its disks will be lost. To keep that, set `prevent_install_on_create`.";
            call.loses("os", "This plan reinstalls a server that exists", detail);
        }
        Ok(())
    }

    fn amend_write(&self, body: &mut Json, prior: &Self) {
        let (ours, theirs) = (&self.machine, &prior.machine);
        for (field, planned, stored) in [
            ("bootScript", &ours.boot_script, &theirs.boot_script),
            ("efiBootloaderPath", &ours.efi_bootloader_path, &theirs.efi_bootloader_path),
            ("rootDevice", &ours.root_device, &theirs.root_device),
        ] {
            if planned.get().is_some_and(String::is_empty) && stored.non_empty().is_some() {
                body[field] = "".into();
            }
        }
    }

    async fn before_write(&self, prior: Option<&Self>, call: &Call) -> Result<()> {
        if self.needs_installing(prior, call) {
            self.act("reinstall", &self.installation.to_json(), call).await.at("os")?;
            // Whatever fails from here on, the next apply must not install it again.
            call.forget(UNPREPARED);
            call.record_progress(self);
        }
        Ok(())
    }

    async fn after_write(&self, prior: Option<&Self>, call: &Call) -> Result<()> {
        if self.display_name.text() == prior.map_or("", |it| it.display_name.text()) {
            return Ok(());
        }
        Self::OFFER.services(call)?.rename(self.service_name.text(), self.display_name.text()).await.at("display_name")
    }

    fn data_at_risk(&self) -> Option<String> {
        let is_erased = self.run_actions_before_destroy.items().iter().any(|action| action == REINSTALL);
        Self::ABOUT.data_at_risk().filter(|_| is_erased || !self.is_kept())
    }

    async fn before_removal(&self, call: &Call) -> Result<()> {
        for action in self.run_actions_before_destroy.items() {
            let done = match action.as_str() {
                REINSTALL => {
                    self.act("reinstall", &json!({ "operatingSystem": self.installation.os.text() }), call).await
                }
                _ => self.reboot_into_rescue(call).await,
            };
            done.at("run_actions_before_destroy")?;
        }
        Ok(())
    }

    fn is_kept(&self) -> bool {
        self.keep_service_after_destroy.is_true()
    }
}
