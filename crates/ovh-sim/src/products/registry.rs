//! Managed Private Registry.

use crate::table::prelude::*;

const PLANS: [&str; 3] = ["SMALL", "MEDIUM", "LARGE"];

pub fn declare(api: &mut Table) {
    let region = |name: &str| json!({ "regionName": name, "regionType": "REGION-1-AZ", "plans": plans() });
    api.document("/cloud/project/*/capabilities/containerRegistry", json!([region("GRA"), region("DE")]));
    api.collection("/cloud/project/*/containerRegistry", Key::Uuid("id"))
        .takes("name! region! planID")
        .shows(json!({
            "projectID": "$1", "planID": plans()[0]["id"], "size": 0, "iamEnabled": false, "version": "2.12.2",
            "url": "https://a1b2c3d4.registry.example.com", "createdAt": "$now", "updatedAt": "$now",
        }))
        .hides("planID")
        .listed_whole()
        .passes("status", ["INSTALLING", "UPDATING", "DELETING", "READY", "ERROR"])
        .on_create(|_, _, registry| plan(&registry["planID"]).map(drop));
    api.call("PUT", "/cloud/project/*/containerRegistry/*", |world, ask| {
        ask.check_body("name!")?;
        world.merge(&ask.address, &ask.body);
        Ok(Value::Null)
    });
    api.call("GET", "/cloud/project/*/containerRegistry/*/plan", |world, ask| {
        plan(&world.find(ask.above(1))?["planID"])
    });
    api.call("PUT", "/cloud/project/*/containerRegistry/*/plan", |world, ask| {
        ask.check_body("planID!")?;
        plan(&ask.body["planID"])?;
        let (registry, id) = (ask.above(1).to_owned(), ask.body["planID"].clone());
        world.later(move |world, failure| {
            world.merge(&registry, &failure.map_or(json!({ "planID": id }), |_| json!({ "status": "ERROR" })));
        });
        Ok(Value::Null)
    });
    for list in ["management", "registry"] {
        let pattern = format!("/cloud/project/*/containerRegistry/*/ipRestrictions/{list}");
        api.document(&pattern, json!([]));
        api.call("PUT", &pattern, restrict);
    }
    logins(api);
}

fn plans() -> Vec<Value> {
    let plan = |(rank, name): (u64, &str)| {
        json!({
            "id": format!("9f728ba5-998b-4401-ab0f-00000000000{rank}"), "name": name,
            "code": format!("registry.{}-plan", name.to_lowercase()), "features": { "vulnerability": rank > 1 },
            "registryLimits": { "imageStorage": rank * 200 * (1 << 30), "parallelRequest": rank * 15 },
            "createdAt": "2019-09-13T15:53:33Z", "updatedAt": "2021-03-29T10:09:03Z",
        })
    };
    (1..).zip(PLANS).map(plan).collect()
}

fn plan(id: &Value) -> Outcome<Value> {
    plans().into_iter().find(|plan| plan["id"] == *id).ok_or_else(|| Reply::invalid("[planID] There is no such plan"))
}

fn restrict(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let is_valid = |range: &Value| text(&range["ipBlock"]).parse::<ipnet::IpNet>().is_ok();
    require(ask.body.is_array() && items(&ask.body).iter().all(is_valid), "the body must be a list of IP blocks")?;
    let stored = |range: &Value| {
        let (block, description) = (&range["ipBlock"], text(&range["description"]));
        json!({ "ipBlock": block, "description": description, "createdAt": now(), "updatedAt": now() })
    };
    let ranges: Value = items(&ask.body).iter().map(stored).collect();
    world.keep(&ask.address, ranges.clone());
    Ok(ranges)
}

fn logins(api: &mut Table) {
    api.collection("/cloud/project/*/containerRegistry/*/users", Key::Uuid("id"))
        .takes("email login")
        .hides("login")
        .unique("login")
        .listed_whole()
        .on_read(|_, ask, user| {
            user["user"] = user["login"].clone();
            user["password"] = if ask.method == "POST" { ask.fill(&json!("$secret")) } else { Value::Null };
            Ok(())
        });

    let iam = "/cloud/project/*/containerRegistry/*/iam";
    api.call("POST", iam, |world, ask| {
        ask.check_body("deleteUsers")?;
        give_up_users(world, ask)?;
        world.merge(ask.above(1), &json!({ "iamEnabled": true }));
        Ok(Value::Null)
    });
    api.call("DELETE", iam, |world, ask| {
        world.merge(ask.above(1), &json!({ "iamEnabled": false }));
        Ok(Value::Null)
    });

    let oidc = "/cloud/project/*/containerRegistry/*/openIdConnect";
    api.call("GET", oidc, |world, ask| world.find(&ask.address).cloned());
    api.call("POST", oidc, |world, ask| {
        ask.check_body("provider! deleteUsers")?;
        let (address, mut provider) = (ask.address.clone(), ask.body["provider"].clone());
        for field in ["clientId", "clientSecret", "endpoint", "name", "scope"] {
            require(provider[field].is_string(), format!("[provider.{field}] Property is mandatory"))?;
        }
        give_up_users(world, ask)?;
        provider["verifyCert"] = (provider["verifyCert"] != false).into();
        world.add(&address, provider);
        world.merge(
            &address,
            &json!({ "id": uuid(), "clientSecret": null, "createdAt": now(), "status": "INSTALLING" }),
        );
        world.later(move |world, failure| {
            world.merge(&address, &json!({ "status": failure.map_or("READY", |_| "ERROR") }));
        });
        Ok(Value::Null)
    });
    api.call("DELETE", oidc, |world, ask| {
        world.find(&ask.address)?;
        world.remove(&ask.address);
        Ok(Value::Null)
    });
}

/// Another way of logging in cannot be turned on while the registry has users of its own.
fn give_up_users(world: &mut World, ask: &Ask) -> Outcome {
    let users = format!("{}/users", ask.above(1));
    require(ask.body["deleteUsers"] == true || world.list(&users).is_empty(), "the registry has users")?;
    world.remove(&users);
    Ok(())
}
