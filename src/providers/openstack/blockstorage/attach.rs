//! `openstack_blockstorage_volume_attach_v3`

use crate::clients::openstack::cinder::{Attach, Connection, Connector, Detached, Volumes};
use crate::providers::openstack::shared::prelude::*;

/// Cinder insists on a device name, and only records it.
const ANY_DEVICE: &str = "auto";
/// Back ends name their secrets freely: `auth_password`, `discovery_auth_username`, `keyring`, `dhchap_key` and so on.
const CREDENTIAL_WORDS: [&str; 7] = ["password", "passwd", "username", "secret", "token", "key", "credential"];

/// Opens a volume to a host that Nova does not manage, such as a bare-metal machine, and marks it as attached. The
/// host itself still has to connect, with the details in `data`. For a server, use `openstack_compute_volume_attach_v2`.
#[derive(Model)]
pub struct VolumeAttach {
    #[tf(flatten)]
    base: Base,
    /// The volume to attach.
    #[tf(required, replace, non_empty)]
    volume_id: Field<String>,
    /// The name of the host.
    #[tf(required, replace, non_empty, unreadable)]
    host_name: Field<String>,
    /// The device name to record, such as `/dev/vdc`. It has no effect on the host. Defaults to `auto`.
    #[tf(optional, replace, same_as = same_device)]
    device: Field<String>,
    /// Whether the host may write. Defaults to `rw`.
    #[tf(optional, replace, one_of = ["ro", "rw"], unreadable)]
    attach_mode: Field<String>,
    /// The host's iSCSI qualified name.
    #[tf(optional, replace, unreadable)]
    initiator: Field<String>,
    /// The host's address on the storage network.
    #[tf(optional, replace, unreadable)]
    ip_address: Field<String>,
    /// Asks for every path to the volume.
    #[tf(optional, replace, unreadable)]
    multipath: Field<bool>,
    /// The host's operating system, such as `linux2`.
    #[tf(optional, replace, unreadable)]
    os_type: Field<String>,
    /// The host's architecture, such as `x86_64`.
    #[tf(optional, replace, unreadable)]
    platform: Field<String>,
    /// The host's Fibre Channel port names.
    #[tf(optional, replace, unreadable)]
    wwpn: Field<Vec<String>>,
    /// The host's Fibre Channel node name.
    #[tf(optional, replace, unreadable)]
    wwnn: Field<String>,
    /// Leaves user names, passwords and keys out of `data`, and so out of state.
    #[tf(optional, unreadable, addition)]
    omit_credentials: Field<bool>,
    /// How to reach the volume, such as `target_portal`, `target_iqn` and `target_lun`. Lists are given as JSON.
    #[tf(sensitive, follows = ["host_name", "omit_credentials"])]
    data: Field<Map>,
    /// The storage protocol, such as `iscsi` or `rbd`.
    #[tf(follows = ["host_name"])]
    driver_volume_type: Field<String>,
    /// Where to mount the share, for back ends that are file systems.
    #[tf(follows = ["host_name"], nullable)]
    mount_point_base: Field<String>,
}

fn same_device(a: &str, b: &str) -> bool {
    [a, b].iter().all(|device| device.is_empty() || *device == ANY_DEVICE)
}

impl Resource for VolumeAttach {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_blockstorage_volume_attach_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "blockstorage/VolumeAttach",
    )
    .deleted_first()
    .import_id("VOLUME_ID/ATTACHMENT_ID")
    .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) });

    fn import(&mut self) -> Result<()> {
        self.ids().map(drop)
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let volumes = Volumes::new(&self.locate(cx, ServiceType::BlockStorage).await?);
        let attach = Attach {
            connector: self.connector(),
            device: self.device.non_empty().unwrap_or(ANY_DEVICE),
            mode: self.attach_mode.non_empty().unwrap_or("rw"),
        };
        let (attachment, connection) = volumes.attach(self.volume_id.text(), &attach).await?;
        self.base.id.set(format!("{}/{attachment}", self.volume_id.text()));
        self.take(connection);
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let volumes = Volumes::new(&self.locate(cx, ServiceType::BlockStorage).await?);
        let (volume_id, attachment_id) = self.ids()?;
        let volume = volumes.get(&volume_id).await.or_absent()?;
        let Some(attachment) = volume.as_ref().and_then(|volume| volume.attachment(&attachment_id)) else {
            return Ok(Presence::Gone);
        };
        if cx.is_importing() {
            if let Some(server) = &attachment.server_id {
                let advice = "Import it as an openstack_compute_volume_attach_v2.";
                return Err(Error::new(format!("Nova made this attachment, for server {server}.\n\n{advice}")));
            }
            self.volume_id.set(volume_id);
            self.device = attachment.device.clone().filter(|device| device != ANY_DEVICE).into();
        }
        Ok(Presence::Present)
    }

    /// Follows an import, which could not learn the connection, or a change of `omit_credentials`.
    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        if cx.is_imported() || (prior.omit_credentials.is_true() && !self.omit_credentials.is_true()) {
            let volumes = Volumes::new(&self.service(cx, ServiceType::BlockStorage).await?);
            self.take(volumes.connect(self.volume_id.text(), &self.connector()).await?);
        } else {
            self.set_data(prior.data.or_default());
        }
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let volumes = Volumes::new(&self.service(cx, ServiceType::BlockStorage).await?);
        let (volume, attachment) = self.ids()?;
        if volumes.detach(&volume, &attachment, &self.connector()).await? == Detached::ConnectionLeftOpen {
            let detail = match self.host_name.non_empty() {
                Some(host) => format!(
                    "Volume {volume} is detached, but Cinder refuses to close the connection to {host} while the \
                     volume has other attachments. Until the cloud's operator does, that host can still reach it."
                ),
                None => format!("Volume {volume} is detached, but the import never learnt which host to shut out."),
            };
            cx.warn("", "The volume's connection is still open", detail);
        }
        Ok(())
    }
}

impl VolumeAttach {
    fn ids(&self) -> Result<(String, String)> {
        self.base.split_id("VOLUME_ID/ATTACHMENT_ID")
    }

    fn connector(&self) -> Connector<'_> {
        Connector {
            host: self.host_name.text(),
            ip: self.ip_address.non_empty(),
            initiator: self.initiator.non_empty(),
            os_type: self.os_type.non_empty(),
            platform: self.platform.non_empty(),
            multipath: self.multipath.is_true(),
            wwpns: self.wwpn.items().iter().map(String::as_str).collect(),
            wwnns: self.wwnn.non_empty().into_iter().collect(),
        }
    }

    fn take(&mut self, connection: Connection) {
        self.driver_volume_type.set(connection.driver_volume_type.unwrap_or_default());
        self.mount_point_base.set(connection.mount_point_base.unwrap_or_default());
        let as_text = |(name, value): (String, Json)| match value {
            Json::Null => None,
            Json::String(text) => Some((name, text)),
            other => Some((name, other.to_string())),
        };
        self.set_data(connection.data.into_iter().filter_map(as_text).collect());
    }

    fn set_data(&mut self, mut data: Map) {
        if self.omit_credentials.is_true() {
            data.retain(|name, value| !holds_credential(name, value));
        }
        self.data.set(data);
    }
}

/// A nested value counts if any name inside it does.
fn holds_credential(name: &str, value: &str) -> bool {
    let nested = if value.starts_with(['{', '[']) { value } else { "" };
    let text = format!("{name} {nested}").to_lowercase();
    CREDENTIAL_WORDS.iter().any(|word| text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::holds_credential;

    #[test]
    fn credentials_are_told_from_addresses() {
        for name in ["auth_password", "discovery_auth_username", "keyring", "secret_uuid", "serverPassword"] {
            assert!(holds_credential(name, "x"), "{name}");
        }
        assert!(holds_credential("replicas", r#"[{"target": "a", "auth_password": "x"}]"#));
        assert!(!holds_credential("target_iqn", "iqn.2026-01.test.keystore:a"));
        assert!(!holds_credential("target_luns", "[1,2]"));
    }
}
