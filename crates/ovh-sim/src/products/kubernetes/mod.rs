//! Managed Kubernetes and Managed Rancher.

mod rancher;

use crate::table::prelude::*;

const STATUSES: [&str; 5] = ["INSTALLING", "REDEPLOYING", "DELETING", "READY", "ERROR"];
const VERSIONS: [&str; 4] = ["1.31", "1.32", "1.33", "1.34"];
const PLUGINS: [&str; 2] = ["AlwaysPullImages", "NodeRestriction"];
const OIDC_FIELDS: &str = "clientId! issuerUrl! caContent groupsClaim groupsPrefix requiredClaim signingAlgorithms \
                           usernameClaim usernamePrefix";
/// The Logs Data Platform service that every stream is taken to belong to.
const LOGS_SERVICE: &str = "ldp-kb-10001";

pub fn declare(api: &mut Table) {
    clusters(api);
    settings(api);
    node_pools(api);
    log_subscriptions(api);
    rancher::declare(api);
}

fn clusters(api: &mut Table) {
    api.collection("/cloud/project/*/kube", Key::Uuid("id"))
        .takes(
            "region! name version plan updatePolicy kubeProxyMode privateNetworkId nodesSubnetId \
             loadBalancersSubnetId privateNetworkConfiguration customization ipAllocationPolicy",
        )
        .shows(json!({
            "name": "cluster", "version": "1.34", "plan": "free", "updatePolicy": "ALWAYS_UPDATE",
            "kubeProxyMode": "iptables", "privateNetworkId": null, "nodesSubnetId": null, "loadBalancersSubnetId": null,
            "url": "k7x2pq.c1.k8s.example.com", "nodesUrl": "k7x2pq.nodes.c1.k8s.example.com", "isUpToDate": true,
            "controlPlaneIsUpToDate": true, "auditLogsSubscribed": false, "createdAt": "$now", "updatedAt": "$now",
        }))
        .passes("status", STATUSES)
        .on_create(|_, ask, cluster| {
            let version = text(&cluster["version"]).to_owned();
            install(cluster, &version)?;
            cluster["ipAllocationPolicy"] = json!({ "podsIpv4Cidr": "10.2.0.0/16", "servicesIpv4Cidr": "10.3.0.0/16" });
            overlay(&mut cluster["ipAllocationPolicy"], &ask.body["ipAllocationPolicy"]);
            cluster["privateNetworkConfiguration"] = routing(&ask.body["privateNetworkConfiguration"]);
            cluster["customization"] = json!({});
            if cluster["plan"] == "standard" {
                let on = json!({ "enabled": true });
                let hubble = json!({ "enabled": true, "relay": on, "ui": on });
                cluster["customization"]["cilium"] = json!({ "hubble": hubble, "clusterMesh": { "enabled": false } });
            }
            customize(cluster, &json!({ "apiServer": {}, "kubeProxy": {} }));
            customize(cluster, &ask.body["customization"]);
            Ok(())
        });
    api.call("PUT", "/cloud/project/*/kube/*", |world, ask| {
        ask.check_body("name updatePolicy")?;
        world.merge(&ask.address, &ask.body);
        Ok(Value::Null)
    });
    api.call("PUT", "/cloud/project/*/kube/*/updatePolicy", |world, ask| {
        ask.check_body("updatePolicy!")?;
        world.merge(ask.above(1), &ask.body);
        Ok(Value::Null)
    });
    api.call("POST", "/cloud/project/*/kube/*/update", |world, ask| {
        ask.check_body("strategy force")?;
        let cluster = world.find(ask.above(1))?;
        let next = text(&cluster["nextUpgradeVersions"][0]).to_owned();
        install(cluster, &next)?;
        Ok(redeploy(world, ask.above(1)))
    });
    api.call("PUT", "/cloud/project/*/kube/*/updateLoadBalancersSubnetId", |world, ask| {
        ask.check_body("loadBalancersSubnetId")?;
        world.merge(ask.above(1), &ask.body);
        Ok(redeploy(world, ask.above(1)))
    });
    api.call("PUT", "/cloud/project/*/kube/*/privateNetworkConfiguration", |world, ask| {
        ask.check_body("defaultVrackGateway privateNetworkRoutingAsDefault")?;
        world.find(ask.above(1))?["privateNetworkConfiguration"] = routing(&ask.body);
        redeploy(world, ask.above(1));
        Ok(json!({ "message": "Private network configuration updated" }))
    });
    api.call("PUT", "/cloud/project/*/kube/*/customization", |world, ask| {
        ask.check_body("apiServer kubeProxy cilium")?;
        customize(world.find(ask.above(1))?, &ask.body);
        redeploy(world, ask.above(1));
        Ok(json!({ "message": "Customization updated" }))
    });
    api.call("POST", "/cloud/project/*/kube/*/kubeconfig", |world, ask| {
        let cluster = world.find(ask.above(1))?;
        require(!["INSTALLING", "ERROR"].contains(&text(&cluster["status"])), "the cluster is not installed")?;
        let content = format!(
            "apiVersion: v1\nkind: Config\nclusters:\n- name: cluster\n  cluster:\n    server: https://{}\n    \
             certificate-authority-data: YXV0aG9yaXR5\nusers:\n- name: admin\n  user:\n    \
             client-certificate-data: Y2VydGlmaWNhdGU=\n    client-key-data: cHJpdmF0ZSBrZXk=\n",
            text(&cluster["url"])
        );
        Ok(json!({ "content": content }))
    });
}

fn install(cluster: &mut Value, version: &str) -> Outcome {
    let position = VERSIONS.iter().position(|known| *known == version);
    let position = position.ok_or_else(|| Reply::invalid(format!("[version] {version:?} is not on offer")))?;
    cluster["version"] = format!("{version}.2-1").into();
    cluster["nextUpgradeVersions"] = VERSIONS.into_iter().skip(position + 1).take(1).collect();
    Ok(())
}

fn routing(given: &Value) -> Value {
    let mut routing = json!({ "defaultVrackGateway": "", "privateNetworkRoutingAsDefault": false });
    overlay(&mut routing, given);
    routing
}

/// A component that is not named keeps its settings.
fn customize(cluster: &mut Value, given: &Value) {
    let settings = &mut cluster["customization"];
    if given["apiServer"].is_object() {
        let disabled = items(&given["apiServer"]["admissionPlugins"]["disabled"]);
        let (disabled, enabled): (Vec<_>, Vec<_>) = PLUGINS.into_iter().partition(|it| disabled.contains(&json!(it)));
        settings["apiServer"] = json!({ "admissionPlugins": { "enabled": enabled, "disabled": disabled } });
    }
    if given["kubeProxy"].is_object() {
        settings["kubeProxy"] = json!({ "iptables": {}, "ipvs": {} });
        let respelled = given["kubeProxy"].to_string().replace("\"PT0S\"", "\"P0D\"");
        overlay(&mut settings["kubeProxy"], &respelled.parse().unwrap_or_default());
    }
    if given["cilium"].is_object() {
        overlay(&mut settings["cilium"], &given["cilium"]);
    }
}

/// Sets what `given` has, at any depth.
fn overlay(target: &mut Value, given: &Value) {
    match given {
        Value::Null => {}
        Value::Object(fields) => fields.iter().for_each(|(name, value)| overlay(&mut target[name], value)),
        value => *target = value.clone(),
    }
}

/// Gives the reply of a call that returns nothing.
fn redeploy(world: &mut World, cluster: &str) -> Value {
    world.merge(cluster, &json!({ "status": "REDEPLOYING" }));
    let cluster = cluster.to_owned();
    world
        .later(move |world, failure| world.merge(&cluster, &json!({ "status": failure.map_or("READY", |_| "ERROR") })));
    Value::Null
}

fn settings(api: &mut Table) {
    api.document("/cloud/project/*/kube/*/ipRestrictions", json!([]));
    api.call("PUT", "/cloud/project/*/kube/*/ipRestrictions", |world, ask| {
        ask.check_body("ips")?;
        let ips = Value::from(items(&ask.body["ips"]));
        world.keep(&ask.address, ips.clone());
        redeploy(world, ask.above(1));
        Ok(ips)
    });

    let oidc = "/cloud/project/*/kube/*/openIdConnect";
    api.call("GET", oidc, |world, ask| world.find(&ask.address).cloned());
    api.call("POST", oidc, |world, ask| {
        ask.check_body(OIDC_FIELDS)?;
        if world.get(&ask.address).is_some() {
            return Err(Reply::conflict("AlreadyExists", "OpenID Connect is already configured"));
        }
        world.add(&ask.address, ask.body.clone());
        redeploy(world, ask.above(1));
        Ok(ask.body.clone())
    });
    api.call("PUT", oidc, |world, ask| {
        ask.check_body(OIDC_FIELDS)?;
        overlay(world.find(&ask.address)?, &ask.body);
        Ok(redeploy(world, ask.above(1)))
    });
    api.call("DELETE", oidc, |world, ask| {
        world.find(&ask.address)?;
        world.remove(&ask.address);
        Ok(redeploy(world, ask.above(1)))
    });
}

fn node_pools(api: &mut Table) {
    api.collection("/cloud/project/*/kube/*/nodepool", Key::Uuid("id"))
        .takes(
            "flavorName! name antiAffinity monthlyBilled availabilityZones attachFloatingIps autoscale autoscaling \
             desiredNodes minNodes maxNodes template",
        )
        .changes("attachFloatingIps autoscale autoscaling desiredNodes minNodes maxNodes nodesToRemove template")
        .shows(json!({
            "name": "nodepool-$id", "projectId": "$1", "antiAffinity": false, "monthlyBilled": false, "autoscale": false,
            "desiredNodes": 1, "minNodes": 0, "maxNodes": 100, "sizeStatus": "CAPACITY_OK", "availabilityZones": [],
            "attachFloatingIps": { "enabled": false }, "createdAt": "$now", "updatedAt": "$now",
            "template": {
                "metadata": { "annotations": {}, "finalizers": [], "labels": {} },
                "spec": { "taints": [], "unschedulable": false },
            },
        }))
        .hides("flavorName")
        .listed_whole()
        .passes("status", STATUSES)
        .on_create(|_, _, pool| size(pool))
        .on_update(|_, _, pool| size(pool));
    api.call("GET", "/cloud/project/*/kube/*/nodepool/*/nodes", |world, ask| {
        Ok(nodes(world.find(ask.above(1))?).collect())
    });
    api.call("GET", "/cloud/project/*/kube/*/node", |world, ask| {
        Ok(world.list(&format!("{}/nodepool", ask.above(1))).into_iter().flat_map(nodes).collect())
    });
}

fn size(pool: &mut Value) -> Outcome {
    let sizes = ["minNodes", "desiredNodes", "maxNodes"].map(|field| pool[field].as_u64());
    require(sizes.is_sorted(), "desiredNodes must be between minNodes and maxNodes")?;
    for field in ["availableNodes", "currentNodes", "upToDateNodes"] {
        pool[field] = pool["desiredNodes"].clone();
    }
    let mut autoscaling = json!({
        "scaleDownUnneededTimeSeconds": 600, "scaleDownUnreadyTimeSeconds": 1200, "scaleDownUtilizationThreshold": 0.5,
    });
    overlay(&mut autoscaling, &pool["autoscaling"]);
    (pool["autoscaling"], pool["flavor"]) = (autoscaling, pool["flavorName"].clone());
    Ok(())
}

fn nodes(pool: &Value) -> impl Iterator<Item = Value> {
    (0..pool["currentNodes"].as_u64().unwrap_or_default()).map(|number| {
        let id = format!("{}{number:04}", &text(&pool["id"])[..32]);
        json!({
            "id": id, "instanceId": id, "name": format!("{}-node-{number}", text(&pool["name"])),
            "nodePoolId": pool["id"], "projectId": pool["projectId"], "flavor": pool["flavor"], "version": "1.34.2",
            "isUpToDate": true, "status": "READY", "createdAt": pool["createdAt"], "deployedAt": pool["createdAt"],
            "updatedAt": pool["updatedAt"],
        })
    })
}

fn log_subscriptions(api: &mut Table) {
    api.collection(&format!("/dbaas/logs/{LOGS_SERVICE}/operation"), Key::Uuid("operationId"));
    api.collection("/cloud/project/*/kube/*/log/subscription", Key::Uuid("subscriptionId"));
    api.call("POST", "/cloud/project/*/kube/*/log/subscription", |world, ask| {
        ask.check_body("kind! streamId!")?;
        let id = uuid();
        let subscription = json!({
            "subscriptionId": id, "kind": ask.body["kind"], "streamId": ask.body["streamId"], "createdAt": now(),
            "updatedAt": now(), "serviceName": LOGS_SERVICE, "resource": { "name": ask.wild[1], "type": "kubernetes" },
        });
        let address = format!("{}/{id}", ask.address);
        Ok(operate(world, id, move |world| world.add(&address, subscription)))
    });
    api.call("DELETE", "/cloud/project/*/kube/*/log/subscription/*", |world, ask| {
        let address = ask.address.clone();
        Ok(operate(world, ask.wild[2].clone(), move |world| world.remove(&address)))
    });
}

/// Starts an operation of Logs Data Platform.
fn operate(world: &mut World, subscription: String, work: impl FnOnce(&mut World) + Send + 'static) -> Value {
    let id = uuid();
    let address = format!("/dbaas/logs/{LOGS_SERVICE}/operation/{id}");
    let reply = json!({ "operationId": id, "serviceName": LOGS_SERVICE });
    world.keep(&address, reply.clone());
    world.merge(&address, &json!({ "state": "RUNNING", "createdAt": now() }));
    world.later(move |world, failure| {
        if failure.is_some() {
            return world.merge(&address, &json!({ "state": "FAILURE" }));
        }
        work(world);
        world.merge(&address, &json!({ "state": "SUCCESS", "subscriptionId": subscription }));
    });
    reply
}
