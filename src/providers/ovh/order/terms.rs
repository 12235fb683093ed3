//! The arguments that say what to order, in both of upstream's spellings, and what a change to them does.

use super::prelude::*;

/// The API never shows these, and only [`weigh`] may replace a service because of them.
pub fn noted(attribute: Attribute) -> Attribute {
    attribute.unsent().unreadable().recorded()
}

/// As the types on the old SDK have them.
#[derive(Model)]
pub struct BlockTerms {
    /// The OVHcloud company that bills the order, such as `FR`. Defaults to the account's. Another one replaces a
    /// service that has a `plan`.
    #[tf(optional, computed, apply = noted, same_as = str::eq_ignore_ascii_case)]
    ovh_subsidiary: Field<String>,
    /// Has no effect.
    #[tf(optional, apply = noted, deprecated = "Remove it: orders are paid with the account's default method.")]
    #[tf(one_of_any_case = ["default-payment-mean", "fidelity", "ovh-account"])]
    payment_mean: Field<String>,
    /// What to order. A later change is only written to state.
    #[tf(block, computed, apply = noted)]
    plan: Field<BlockItem>,
    /// The options to order with it. Adding or removing one replaces the service.
    #[tf(block, apply = noted)]
    plan_option: Field<Vec<BlockItem>>,
    /// The order that bought the service. An imported service has none.
    #[tf(block, computed, apply = noted, reads = "order", keep_if_absent, convert = Conversion::ONLY_ONE)]
    order: Field<Vec<Receipt>>,
}

impl BlockTerms {
    pub const NAMES: [&str; 5] = ["ovh_subsidiary", "payment_mean", "plan", "plan_option", "order"];
}

#[derive(Model)]
pub struct Terms {
    /// The OVHcloud company that bills the order, such as `FR`. Defaults to the account's. Another one replaces a
    /// service that has a `plan`.
    #[tf(optional, apply = noted, same_as = str::eq_ignore_ascii_case)]
    ovh_subsidiary: Field<String>,
    /// What to order, as a list of one. Another plan replaces the service.
    #[tf(optional, apply = noted)]
    plan: Field<Vec<MainItem>>,
    /// The options to order with it. A later change is only written to state.
    #[tf(optional, apply = noted)]
    plan_option: Field<Vec<OptionItem>>,
    /// The order that bought the service. An imported service has none.
    #[tf(apply = noted, reads = "order", keep_if_absent)]
    order: Field<TypedReceipt>,
}

impl Terms {
    pub const NAMES: [&str; 4] = ["ovh_subsidiary", "plan", "plan_option", "order"];
}

#[derive(Model)]
struct Item {
    /// The offer's code in the catalogue.
    #[tf(required)]
    plan_code: Field<String>,
    /// The period that is paid for, such as `P1M`.
    #[tf(required)]
    duration: Field<String>,
    /// Which of the offer's prices applies, such as `default`.
    #[tf(required)]
    pricing_mode: Field<String>,
    /// The answers that the offer asks for, such as its region.
    #[tf(optional)]
    configuration: Field<Vec<Answer>>,
}

#[derive(Model)]
struct BlockItem {
    #[tf(flatten, with = (["configuration"], Attribute::block))]
    item: Item,
    /// Has no effect: an order names no catalogue.
    #[tf(optional)]
    catalog_name: Field<String>,
}

#[derive(Model)]
struct MainItem {
    #[tf(flatten, with = (["configuration"], Attribute::computed))]
    item: Item,
    /// Has no effect: each order has a cart of its own.
    #[tf(optional)]
    item_id: Field<i64>,
    /// Can only be 1, since a resource stands for one service.
    #[tf(optional)]
    quantity: Field<i64>,
}

#[derive(Model)]
struct OptionItem {
    #[tf(flatten)]
    item: Item,
    /// How many to order.
    #[tf(required)]
    quantity: Field<i64>,
}

#[derive(Model)]
struct Answer {
    /// The name of the setting.
    #[tf(required)]
    label: Field<String>,
    /// Its value.
    #[tf(required)]
    value: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Receipt {
    /// The order's number.
    order_id: Field<i64>,
    /// When it was placed.
    date: Field<String>,
    /// When it lapses unless it is paid.
    expiration_date: Field<String>,
    /// Its lines.
    details: Field<Vec<Line>>,
}

#[derive(Model)]
struct TypedReceipt {
    #[tf(flatten, except = ["details"])]
    receipt: Receipt,
    /// Its lines.
    details: Field<Vec<TypedLine>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Line {
    /// The line's number.
    order_detail_id: Field<i64>,
    /// What it bills.
    description: Field<String>,
    /// The service that it is for.
    domain: Field<String>,
    /// How many were ordered.
    quantity: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct TypedLine {
    #[tf(flatten)]
    line: Line,
    /// The kind of charge, such as `DURATION` or `INSTALLATION`.
    detail_type: Field<String>,
}

/// The terms whose change replaces the service. Any other that has changed gets a warning.
///
/// A service is replaced only where upstream replaces it, and only if there is a `plan` both before and after. Nor is
/// it for a term that is unknown.
pub fn weigh(upstream: Upstream, prior: &Value, planned: &Value, call: &Call) -> Vec<&'static str> {
    let is_in_both = |name| !prior.get(name).is_empty() && !planned.get(name).is_empty();
    let has_other_items = |name| ordered_items(prior.get(name)) != ordered_items(planned.get(name));
    let options = |terms: &Value| terms.get("plan_option").items().len();
    let is_moved = is_in_both("ovh_subsidiary") && prior.get("ovh_subsidiary") != planned.get("ovh_subsidiary");
    let mut replacing = Vec::new();
    for (name, is_changed, replaces) in [
        ("ovh_subsidiary", is_moved, is_in_both("plan")),
        ("plan", is_in_both("plan") && has_other_items("plan"), upstream == Upstream::Framework),
        (
            "plan_option",
            is_in_both("plan") && has_other_items("plan_option"),
            upstream == Upstream::Sdk && options(prior) != options(planned),
        ),
    ] {
        if !is_changed || planned.get(name).contains_unknown() {
            continue;
        }
        if replaces {
            replacing.push(name);
        } else {
            let detail = "It only says what to order, so the service stays as it was delivered. Change it in the \
                          control panel, or terminate it and order another with `-replace`.";
            call.warn(name, format!("`{name}` is recorded, not applied"), detail);
        }
    }
    replacing
}

/// What a cart would be given for each of these items.
pub fn ordered_items(items: &Value) -> Vec<Json> {
    let answer = |it: &Value| json!({ "label": it.get("label").as_str(), "value": it.get("value").as_str() });
    let item = |it: &Value| {
        json!({
            "planCode": it.get("plan_code").as_str(),
            "duration": it.get("duration").as_str(),
            "pricingMode": it.get("pricing_mode").as_str(),
            "quantity": it.get("quantity").as_integer().unwrap_or(1).max(1),
            "configuration": it.get("configuration").items().iter().map(answer).collect::<Json>(),
        })
    };
    items.items().iter().map(item).collect()
}
