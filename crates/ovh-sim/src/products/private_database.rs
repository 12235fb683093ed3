//! What lives in a Web Cloud Databases service.

use crate::table::prelude::*;

static TASKS: Tasks = Tasks {
    pattern: "/hosting/privateDatabase/*/tasks",
    key: Key::Number("id"),
    status: ("status", ["doing", "done", "error"]),
    message: None,
    vanishes: true,
    shows: || json!({ "function": "configuration/update", "startDate": "$now" }),
};

pub fn declare(api: &mut Table) {
    api.tasks(&TASKS);
    api.collection("/hosting/privateDatabase/*/database", Key::Given("databaseName"))
        .takes("databaseName!")
        .with_tasks(&TASKS)
        .shows(json!({ "backupTime": "03:00:00", "creationDate": "$now", "quotaUsed": { "unit": "MB", "value": 8 } }))
        .on_read(|world, ask, database| {
            let grantee = |user: &Value| {
                let (user, database) = (text(&user["userName"]), text(&database["databaseName"]));
                let grant = world.get(&format!("{}/user/{}/grant/{}", ask.above(2), escape(user), escape(database)))?;
                Some(json!({ "userName": user, "grantId": 1, "grantType": grant["grant"] }))
            };
            let users = world.list(&format!("{}/user", ask.above(2))).into_iter().filter_map(grantee).collect();
            database["users"] = users;
            Ok(())
        });

    api.collection("/hosting/privateDatabase/*/user", Key::Given("userName"))
        .takes("userName! password!")
        .hides("password")
        .with_tasks(&TASKS)
        .shows(json!({ "creationDate": "$now" }))
        .on_read(|world, ask, user| {
            let granted =
                |it: &Value| json!({ "databaseName": it["databaseName"], "grantId": 1, "grantType": it["grant"] });
            user["databases"] = world.list(&format!("{}/grant", ask.address)).into_iter().map(granted).collect();
            Ok(())
        });
    api.call("POST", "/hosting/privateDatabase/*/user/*/changePassword", |world, ask| {
        ask.check_body("password!")?;
        let (user, change) = (ask.above(1).to_owned(), ask.body.clone());
        Ok(world.start(&TASKS, ask, move |world| json!(world.merge(&user, &change))))
    });
    api.collection("/hosting/privateDatabase/*/user/*/grant", Key::Given("databaseName"))
        .takes("databaseName! grant!")
        .with_tasks(&TASKS)
        .shows(json!({ "creationDate": "$now" }))
        .on_create(|world, ask, grant| {
            world.find(&format!("{}/database/{}", ask.above(3), escape(text(&grant["databaseName"])))).map(drop)
        });

    api.collection("/hosting/privateDatabase/*/whitelist", Key::Given("ip"))
        .takes("ip! name service sftp")
        .with_tasks(&TASKS)
        .shows(json!({
            "creationDate": "$now", "lastUpdate": "$now", "name": null, "service": false, "sftp": false,
            "status": "created",
        }))
        .on_create(|_, _, entry| {
            if !text(&entry["ip"]).contains('/') {
                entry["ip"] = format!("{}/32", text(&entry["ip"])).into();
            }
            Ok(())
        });
    // The one write that is answered with no task.
    api.call("PUT", "/hosting/privateDatabase/*/whitelist/*", |world, ask| {
        ask.check_body("name service sftp")?;
        world.merge(&ask.address, &ask.body);
        Ok(Value::Null)
    });
}
