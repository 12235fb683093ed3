//! The account, its means of payment, and what limits its projects' spending.

use crate::catalogue::REGIONS;
use crate::table::prelude::*;

const QUOTA: &str = "/v2/publicCloud/project/*/quota";
/// Each with how many it allows of everything that is counted.
const PROFILES: [(&str, u32); 3] = [("default", 20), ("50vms", 50), ("100vms", 100)];
/// What each service limits in a profile, and what it shows besides in a region.
const LIMITS: [(&str, &str, &str); 7] = [
    ("compute", "cores instances memory", ""),
    ("keypair", "keypairs", ""),
    ("volume", "volumes sizeTotal snapshots backups backupSizeTotal", "perVolumeSize"),
    ("share", "shares sizeTotal snapshots backups backupSizeTotal", "snapshotSizeTotal shareNetworks perShareSize"),
    ("network", "networks subnets gateways floatingIps securityGroups securityGroupRules", ""),
    ("loadbalancer", "loadbalancers listeners pools members healthMonitors l7Policies l7Rules", ""),
    ("keyManager", "secrets containers", ""),
];

pub fn declare(api: &mut Table) {
    let account = json!({
        "nichandle": "simulated-ovh", "customerCode": "1000-2000-30", "ovhCompany": "ovh", "ovhSubsidiary": "FR",
        "currency": { "code": "EUR", "symbol": "EURO" }, "state": "complete", "legalform": "corporation",
        "organisation": "Example", "email": "billing@example.com", "country": "FR", "language": "fr_FR",
        "italianSDI": null,
    });
    api.document("/me", account);
    declare_payment(api);

    api.collection("/v2/location", Key::Given("name"));
    let paris = json!({
        "name": "eu-west-par", "code": "par", "location": "Europe (France - Paris)", "type": "REGION-3-AZ",
        "specificType": "STANDARD", "availabilityZones": ["eu-west-par-a", "eu-west-par-b", "eu-west-par-c"],
        "openingYear": 2023, "geographyName": "Europe", "geographyCode": "eu", "cardinalPoint": "WEST",
        "countryName": "France", "countryCode": "FR", "cityName": "Paris", "cityCode": "par", "cityLatitude": 48.75,
        "cityLongitude": 2.25,
    });
    api.seed("/v2/location/eu-west-par", paris);

    api.collection("/cloud/project/*/alerting", Key::Uuid("id"))
        .takes("delay! monthlyThreshold! email emails name service")
        .changes("delay monthlyThreshold email emails name service status")
        .hides("email")
        .shows(json!({ "creationDate": "$now", "name": "", "service": "all", "status": "ok" }))
        .on_read(|_, _, alert| {
            let amount = alert["monthlyThreshold"].as_f64().unwrap_or_default();
            alert["formattedMonthlyThreshold"] =
                json!({ "currencyCode": "EUR", "value": amount, "text": format!("{amount:.2} €") });
            alert["emails"] = json!([alert["email"]]);
            Ok(())
        });

    api.call("GET", QUOTA, |world, ask| Ok(show_quota(quota(world, ask)?, ask.parameter("region"))));
    api.call("PUT", QUOTA, change_quota);
}

fn declare_payment(api: &mut Table) {
    api.collection("/me/paymentMean/bankAccount", Key::Number("id"));
    api.collection("/me/paymentMean/creditCard", Key::Number("id"));
    for (id, description, year) in [(1, "Operations", 2021), (2, "Reserve", 2019)] {
        let account = json!({
            "id": id, "description": description, "defaultPaymentMean": id == 1, "state": "valid",
            "creationDate": format!("{year}-03-01"), "bic": "EXAMFRPP", "iban": "FR00XXXXXXXXXXXXXXXXXXXXXXX",
            "ownerName": "Example", "ownerAddress": "Paris", "uniqueReference": format!("mandate-{id}"),
        });
        api.seed(&format!("/me/paymentMean/bankAccount/{id}"), account);
        let card = json!({
            "id": id, "description": description, "defaultPaymentMean": false, "state": "valid", "type": "VISA",
            "expirationDate": format!("{}-03-31", year + 20), "number": "XXXXXXXXXXXX0000", "threeDsValidated": true,
        });
        api.seed(&format!("/me/paymentMean/creditCard/{id}"), card);
    }
}

fn quota<'a>(world: &'a mut World, ask: &Ask) -> Outcome<&'a mut Value> {
    world.get(&format!("/cloud/project/{}", ask.wild[0])).ok_or_else(Reply::no_service)?;
    if world.get(&ask.address).is_none() {
        let regions = REGIONS.map(|(region, _)| json!({ "location": { "region": region }, "profile": "default" }));
        let initial = json!({
            "id": "$1", "checksum": "$uuid", "createdAt": "$now", "updatedAt": "$now", "resourceStatus": "READY",
            "currentTasks": [], "targetSpec": { "preventAutomaticQuotaUpgrade": false, "regions": regions },
        });
        world.keep(&ask.address, ask.fill(&initial));
    }
    world.find(&ask.address)
}

/// A region that the request leaves out keeps its profile.
fn change_quota(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body("checksum targetSpec!")?;
    let (mut changed, wanted) = (quota(world, ask)?.clone(), &ask.body["targetSpec"]);
    if ask.body["checksum"] != changed["checksum"] {
        return Err(crate::faults::reply_with(409));
    }
    let spec = &mut changed["targetSpec"];
    spec["preventAutomaticQuotaUpgrade"] = wanted["preventAutomaticQuotaUpgrade"].clone();
    for region in items(&wanted["regions"]) {
        require(PROFILES.iter().any(|(name, _)| region["profile"] == *name), "no such profile")?;
        let known =
            spec["regions"].as_array_mut().into_iter().flatten().find(|it| it["location"] == region["location"]);
        *known.ok_or_else(|| Reply::invalid("the project does not have this region"))? = region.clone();
    }
    world.merge(&ask.address, &json!({ "targetSpec": spec, "checksum": uuid(), "resourceStatus": "UPDATING" }));
    let address = ask.address.clone();
    world.later(move |world, failure| {
        world.merge(&address, &json!({ "resourceStatus": failure.map_or("READY", |_| "ERROR"), "updatedAt": now() }));
    });
    Ok(show_quota(world.find(&ask.address)?, None))
}

/// With how much of it a profile allows for each instance.
fn unit_of(limit: &str) -> (&'static str, u32) {
    match limit {
        "memory" => ("MB", 8000),
        _ if limit.to_lowercase().contains("size") => ("GB", 500),
        _ => ("count", 1),
    }
}

fn show_quota(quota: &Value, only: Option<&str>) -> Value {
    let mut shown = quota.clone();
    let mut regions = items(&quota["targetSpec"]["regions"]).to_vec();
    regions.retain(|region| only.is_none_or(|only| region["location"]["region"] == only));
    shown["targetSpec"]["regions"] = regions.clone().into();
    for region in &mut regions {
        let limit = PROFILES.iter().find(|(name, _)| region["profile"] == *name).map_or(0, |(_, limit)| *limit);
        for (service, names, further) in LIMITS {
            for name in names.split_whitespace().chain(further.split_whitespace()) {
                let (unit, scale) = unit_of(name);
                region["usage"][service][name] = json!({ "limit": limit * scale, "used": 0, "unit": unit });
            }
        }
    }
    let profiles = PROFILES.map(|(name, limit)| {
        let mut profile = json!({ "name": name });
        for (service, names, _) in LIMITS {
            profile[service] = names.split(' ').map(|name| (name, limit * unit_of(name).1)).collect();
        }
        profile
    });
    let prevents = &quota["targetSpec"]["preventAutomaticQuotaUpgrade"];
    shown["currentState"] =
        json!({ "preventAutomaticQuotaUpgrade": prevents, "availableProfiles": profiles, "regions": regions });
    shown
}
