//! Savings plans, which are subscribed to without a cart and never deleted.

use crate::table::prelude::*;

const SUBSCRIPTION: &str = "displayName! offerId! size! startDate";

pub fn declare(api: &mut Table) {
    api.collection("/services/*/savingsPlans/subscribed", Key::Uuid("id"))
        .changes("displayName!")
        .listed_whole()
        .answers_updates();
    api.call("GET", "/services/*/savingsPlans/subscribable", |_, ask| {
        let product = ask.parameter("productCode").unwrap_or_default().trim_matches('"');
        let flavor = product.trim_end_matches(" 3AZ");
        let modes = [("REGION-3-AZ", !flavor.starts_with("rancher")), ("REGION-1-AZ", flavor == product)];
        let offer = |mode, period| json!({ "deploymentMode": mode, "offerId": format!("{flavor}:{mode}:{period}") });
        let offered = modes.into_iter().filter(|(_, is_offered)| *is_offered);
        Ok(offered.flat_map(|(mode, _)| ["P1M", "P12M"].map(|period| offer(mode, period))).collect())
    });
    api.call("POST", "/services/*/savingsPlans/subscribe/simulate", |_, ask| terms(ask));
    api.call("POST", "/services/*/savingsPlans/subscribe/execute", |world, ask| {
        let (mut plan, id) = (terms(ask)?, uuid());
        (plan["id"], plan["plannedChanges"]) = (id.as_str().into(), json!([]));
        world.keep(&format!("{}/subscribed/{id}", ask.above(2)), plan.clone());
        Ok(plan)
    });
    api.call("POST", "/services/*/savingsPlans/subscribed/*/changeSize", |world, ask| change(world, ask, "size!"));
    api.call("POST", "/services/*/savingsPlans/subscribed/*/changePeriodEndAction", |world, ask| {
        change(world, ask, "periodEndAction!")
    });
}

fn terms(ask: &Ask) -> Outcome<Value> {
    ask.check_body(SUBSCRIPTION)?;
    let [flavor, _, period] = text(&ask.body["offerId"]).split(':').collect::<Vec<_>>()[..] else {
        return Err(Reply::invalid("There is no such offer"));
    };
    let (start, end) = ("2026-02-01", if period == "P1M" { "2026-02-28" } else { "2027-01-31" });
    Ok(json!({
        "displayName": ask.body["displayName"], "offerId": ask.body["offerId"], "size": ask.body["size"],
        "flavor": flavor, "period": period, "status": "ACTIVE", "periodEndAction": "TERMINATE",
        "startDate": start, "periodStartDate": start, "endDate": end, "periodEndDate": end,
    }))
}

fn change(world: &mut World, ask: &Ask, field: &str) -> Outcome<Value> {
    ask.check_body(field)?;
    world.merge(ask.above(1), &ask.body);
    world.find(ask.above(1)).cloned()
}
