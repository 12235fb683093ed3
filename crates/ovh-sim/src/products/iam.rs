//! The account's users and groups, and IAM's policies.

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::table::prelude::*;

const POLICY: &str = "name! description identities! resources! permissions! permissionsGroups conditions expiredAt";
const PERMISSIONS: &str = "name! description! permissions!";

pub fn declare(api: &mut Table) {
    declare_identities(api);
    declare_policies(api);
    declare_resources(api);
}

fn declare_identities(api: &mut Table) {
    api.collection("/me/identity/group", Key::Given("name"))
        .takes("name! description role")
        .changes("description role")
        .shows(json!({
            "role": "NONE", "description": null, "defaultGroup": false, "creation": "$now", "lastUpdate": "$now",
            "urn": "urn:v1:eu:identity:group:simulated-ovh/$id",
        }));
    api.collection("/me/identity/user", Key::Given("login"))
        .takes("login! description email group password type")
        .changes("description email group")
        .creates_silently()
        .hides("password")
        .shows(json!({
            "description": "", "email": null, "group": "DEFAULT", "status": "OK", "type": "USER", "creation": "$now",
            "lastUpdate": "$now", "passwordLastUpdate": "$now", "urn": "urn:v1:eu:identity:user:simulated-ovh/$id",
        }))
        .on_read(|_, _, user| {
            user["groups"] = json!([user["group"]]);
            Ok(())
        });
    api.collection("/me/identity/user/*/token", Key::Given("name"))
        .takes("name! description! expiresAt expiresIn")
        .changes("description expiresAt expiresIn")
        .answers_updates()
        .hides("expiresIn")
        .shows_once("token")
        .shows(json!({ "token": "$secret", "creation": "$now", "expiresAt": null, "lastUsed": null }))
        .on_create(set_expiry)
        .on_update(set_expiry);
    api.collection("/me/api/oauth2/client", Key::Uuid("clientId"))
        .takes("name! description! flow! callbackUrls")
        .changes("name description callbackUrls")
        .shows_once("clientSecret")
        .shows(json!({ "clientSecret": "$secret", "createdAt": "$now", "callbackUrls": null, "identity": null }))
        .on_create(|_, _, client| {
            if client["flow"] == "CLIENT_CREDENTIALS" {
                client["identity"] = "urn:v1:eu:identity:credential:simulated-ovh/oauth2-$id".into();
            }
            Ok(())
        })
        .on_read(|_, ask, client| {
            if ask.method == "POST" {
                *client = json!({ "clientId": client["clientId"], "clientSecret": client["clientSecret"] });
            }
            Ok(())
        });
}

/// API v1 shows times as they are in Paris.
fn set_expiry(_: &mut World, ask: &Ask, token: &mut Value) -> Outcome {
    let expiry = match (ask.body["expiresIn"].as_i64(), token["expiresAt"].as_str()) {
        (Some(seconds), _) => Timestamp::now().checked_add(SignedDuration::from_secs(seconds)),
        (None, Some(time)) => time.parse(),
        (None, None) => return Ok(()),
    };
    let expiry = expiry.map_err(|_| Reply::invalid("the expiry is not a valid time"))?;
    token["expiresAt"] = format!("{:.0}", expiry.display_with_offset(Offset::constant(1))).into();
    Ok(())
}

fn declare_policies(api: &mut Table) {
    api.collection("/v2/iam/policy", Key::Uuid("id"))
        .takes(POLICY)
        .changes(POLICY)
        .shows(json!({ "owner": "simulated-ovh", "readOnly": false, "createdAt": "$now" }))
        .on_create(|_, ask, policy| take_policy(ask, policy))
        .on_update(|_, ask, policy| touch(policy).and_then(|()| take_policy(ask, policy)));
    api.collection("/v2/iam/permissionsGroup", Key::Given("urn"))
        .takes(PERMISSIONS)
        .changes(PERMISSIONS)
        .shows(json!({
            "id": "$uuid", "urn": "urn:v1:eu:permissionsGroup:simulated-ovh:$uuid", "owner": "simulated-ovh",
            "createdAt": "$now",
        }))
        .on_update(|_, _, group| touch(group));

    api.document("/v2/iam/reference/resource/type", json!(["account", "publicCloudProject", "vps"]));
    api.collection("/v2/iam/reference/action", Key::Given("action"));
    for (kind, action, category, description) in [
        ("account", "me/get", "READ", "Read the account"),
        ("vps", "get", "READ", "Read the server"),
        ("vps", "reboot", "OPERATE", "Restart the server"),
    ] {
        let action = format!("{kind}:apiovh:{action}");
        let shown = json!({
            "action": action, "categories": [category], "description": description, "resourceType": kind,
            "hasQueryParameters": false,
        });
        api.seed(&format!("/v2/iam/reference/action/{}", escape(&action)), shown);
    }
}

/// A write replaces the whole policy.
fn take_policy(ask: &Ask, policy: &mut Value) -> Outcome {
    for field in ["description", "conditions", "expiredAt"] {
        policy[field] = ask.body[field].clone();
    }
    policy["permissionsGroups"] = items(&ask.body["permissionsGroups"]).into();
    if let Some(expiry) = policy["expiredAt"].as_str() {
        let expiry: Timestamp = expiry.parse().map_err(|_| Reply::invalid("expiredAt is not a valid time"))?;
        policy["expiredAt"] = expiry.to_string().into();
    }
    Ok(())
}

fn touch(object: &mut Value) -> Outcome {
    object["updatedAt"] = now().into();
    Ok(())
}

fn declare_resources(api: &mut Table) {
    api.collection("/v2/iam/resource", Key::Given("urn")).changes("tags").on_update(|_, _, resource| {
        resource["tags"]["ovh:type"] = resource["type"].clone();
        Ok(())
    });
    for (kind, name) in [("publicCloudProject", PROJECT), ("vps", "vps-5d1c.vps.ovh.net")] {
        let urn = format!("urn:v1:eu:resource:{kind}:{name}");
        let shown = json!({
            "id": uuid(), "urn": urn, "name": name, "displayName": name, "type": kind, "owner": "simulated-ovh",
            "tags": { "ovh:type": kind },
        });
        api.seed(&format!("/v2/iam/resource/{urn}"), shown);
    }

    api.collection("/v2/iam/resourceGroup", Key::Uuid("id"))
        .takes("name! resources")
        .changes("name! resources")
        .shows(json!({
            "urn": "urn:v1:eu:resourceGroup:simulated-ovh:$id", "owner": "simulated-ovh", "readOnly": false,
            "createdAt": "$now",
        }))
        .on_update(|_, _, group| touch(group))
        .on_read(|_, ask, group| {
            let member = |member: &Value| {
                let id = crate::catalogue::stable_id(text(&member["urn"]));
                let has_details = ask.parameter("details") == Some("true");
                if has_details { json!({ "id": id, "urn": member["urn"] }) } else { json!({ "id": id }) }
            };
            group["resources"] = items(&group["resources"]).iter().map(member).collect();
            Ok(())
        });
}
