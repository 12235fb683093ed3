//! The users of a Public Cloud project, with their roles and their access to S3.

use crate::table::prelude::*;

const ROLES: [&str; 6] = [
    "administrator",
    "compute_operator",
    "infrastructure_supervisor",
    "network_operator",
    "objectstore_operator",
    "volume_operator",
];

pub fn declare(api: &mut Table) {
    api.document("/cloud/project/*/role", json!({ "roles": roles(|_| true), "services": [] }));
    api.collection("/cloud/project/*/user", Key::Number("id"))
        .takes("description role roles")
        .shows(json!({
            "description": "", "username": "user-$id", "password": "$secret", "openstackId": null, "creationDate": "$now",
        }))
        .hides("role")
        .shows_once("password")
        .listed_whole()
        .passes("status", ["creating", "updating", "deleting", "ok", "disabled"])
        .on_create(|_, ask, user| {
            let is_asked = |name: &Value| ask.body["role"] == *name || items(&ask.body["roles"]).contains(name);
            user["roles"] = roles(|role| is_asked(&role["name"]));
            Ok(())
        });
    api.call("PUT", "/cloud/project/*/user/*/role", |world, ask| {
        ask.check_body("rolesIds!")?;
        let user = world.find(ask.above(1))?;
        user["roles"] = roles(|role| items(&ask.body["rolesIds"]).contains(&role["id"]));
        let mut shown = user.clone();
        shown["password"] = "".into();
        Ok(detail(shown))
    });
    api.call("POST", "/cloud/project/*/user/*/regeneratePassword", |world, ask| {
        let user = world.find(ask.above(1))?;
        user["password"] = ask.fill(&json!("$secret"));
        Ok(detail(user.clone()))
    });
    api.call("GET", "/cloud/project/*/user/*/openrc", |world, ask| {
        let region = ask.parameter("region").ok_or_else(|| Reply::invalid("[region] Property is mandatory"))?;
        let content = format!(
            "#!/bin/bash\nexport OS_AUTH_URL=https://auth.example.com/v3\nexport OS_TENANT_ID={}\n\
             export OS_TENANT_NAME=\"4815162342\"\nexport OS_USERNAME={}\nexport OS_REGION_NAME=\"{region}\"\n",
            ask.wild[0],
            world.find(ask.above(1))?["username"],
        );
        Ok(json!({ "content": content }))
    });

    api.collection("/cloud/project/*/user/*/s3Credentials", Key::Given("access"))
        .takes("")
        .shows(json!({ "secret": "$secret", "tenantId": "$1", "userId": "$2" }))
        .shows_once("secret")
        .listed_whole()
        .on_create(|_, _, keys| {
            keys["access"] = uuid().into();
            Ok(())
        });
    api.call("POST", "/cloud/project/*/user/*/s3Credentials/*/secret", |world, ask| {
        Ok(json!({ "secret": world.find(ask.above(1))?["secret"] }))
    });
    api.document("/cloud/project/*/user/*/policy", json!({ "policy": "" })).changes("POST", "policy!");
}

fn roles(is_held: impl Fn(&Value) -> bool) -> Value {
    let role = |(number, name): (u8, &str)| json!({ "id": format!("{number:032}"), "name": name, "description": name, "permissions": [format!("{name}_all")] });
    (1..).zip(ROLES).map(role).filter(is_held).collect()
}

/// The user with its password, and without the `role` of its creation.
fn detail(mut user: Value) -> Value {
    user.as_object_mut().map(|fields| fields.remove("role"));
    user
}
