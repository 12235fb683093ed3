//! Carts, orders, payments and terminations.

mod savings_plans;
mod settings;

use super::services::{CONTRACTS, SERVICES, Service};
use crate::table::prelude::*;

const MAILS: &str = "/me/notification/email/history";
const PAYMENT_METHOD: u64 = 5150;
/// Upstream sends an item's answers with it too, though the models have no such field.
const ITEM: &str = "duration! planCode! pricingMode! quantity! itemId domain configuration";

pub fn declare(api: &mut Table) {
    carts(api);
    orders(api);
    terminations(api);
    savings_plans::declare(api);
    settings::declare(api);
}

fn price(euros: u32) -> Value {
    json!({ "currencyCode": "EUR", "text": format!("{euros}.00 €"), "value": euros })
}

/// A vRack costs nothing.
fn cost(product: &str) -> u32 {
    if product == "vrack" { 0 } else { 12 }
}

fn offer(code: &str, euros: u32) -> Value {
    let pricing = |capacity: &str, duration: &str, euros: u32| {
        json!({
            "capacities": [capacity], "description": format!("{code}: {capacity}"), "duration": duration, "interval": 1,
            "minimumQuantity": 1, "minimumRepeat": 1, "maximumQuantity": null, "maximumRepeat": 1,
            "price": price(euros),
            "priceInUcents": u64::from(euros) * 100_000_000, "pricingMode": "default", "pricingType": "rental",
        })
    };
    let prices = [pricing("installation", "P0D", 0), pricing("renew", "P1M", euros)];
    json!({ "planCode": code, "productName": code, "productType": "cloud_service", "prices": prices })
}

fn sold_as(product: &str) -> Outcome<&'static Service> {
    SERVICES.iter().find(|it| it.products.contains(&product)).ok_or_else(Reply::no_route)
}

fn open_cart<'a>(world: &'a mut World, ask: &Ask) -> Outcome<&'a mut Value> {
    let cart = world.find(&format!("/hidden/cart/{}", ask.wild[0]))?;
    require(cart["order"].is_null(), "This cart has been checked out")?;
    Ok(cart)
}

fn bill(cart: &Value) -> Value {
    let total = price(cost(text(&cart["product"])));
    let prices = json!({ "tax": price(0), "withTax": total, "withoutTax": total });
    json!({ "orderId": cart["order"], "contracts": [], "details": [], "prices": prices })
}

fn add_item(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body(ITEM)?;
    sold_as(&ask.wild[1])?;
    let id = world.next_number();
    let cart = open_cart(world, ask)?;
    if ask.address.ends_with("/options") {
        require(cart["item"] == ask.body["itemId"], "[itemId] The cart has no such item")?;
    } else {
        (cart["item"], cart["product"]) = (id.into(), ask.wild[1].as_str().into());
        (cart["plan"], cart["settings"]) = (ask.body["planCode"].clone(), json!({ "domain": ask.body["domain"] }));
    }
    let settings = json!({ "planCode": ask.body["planCode"], "pricingMode": ask.body["pricingMode"], "quantity": 1 });
    Ok(json!({
        "cartId": ask.wild[0], "itemId": id, "options": [], "prices": [], "productId": ask.wild[1],
        "settings": settings,
    }))
}

fn carts(api: &mut Table) {
    api.call("POST", "/order/cart", |world, ask| {
        ask.check_body("ovhSubsidiary! description expire")?;
        let (subsidiary, id) = (text(&ask.body["ovhSubsidiary"]), uuid());
        require(subsidiary == subsidiary.to_uppercase(), "[ovhSubsidiary] Given data does not belong to the enum")?;
        world.keep(&format!("/hidden/cart/{id}"), json!({}));
        let description = ask.body["description"].as_str().unwrap_or("Default cart");
        Ok(json!({
            "cartId": id, "description": description, "expire": ask.body["expire"], "items": [], "readOnly": false,
        }))
    });
    api.call("POST", "/order/cart/*/assign", |world, ask| {
        open_cart(world, ask)?["isAssigned"] = true.into();
        Ok(Value::Null)
    });
    api.call("GET", "/order/cart/*/*", |world, ask| {
        let product = ask.wild[1].as_str();
        sold_as(product).and(open_cart(world, ask))?;
        let code = [("cloud", "project.2018"), ("ipLoadbalancing", "iplb-lb1")].into_iter().find(|it| it.0 == product);
        Ok(json!([offer(code.map_or(product, |it| it.1), cost(product))]))
    });
    api.call("GET", "/order/cart/*/*/options", |world, ask| {
        sold_as(&ask.wild[1]).and(open_cart(world, ask))?;
        require(ask.parameter("planCode").is_some(), "[planCode] Parameter is mandatory")?;
        let option = |code: &str| {
            let mut option = offer(code, 5);
            (option["family"], option["exclusive"], option["mandatory"]) = ("zone".into(), false.into(), true.into());
            option
        };
        Ok(json!([option("iplb-zone-lb1-gra"), option("iplb-zone-lb1-rbx")]))
    });
    api.call("POST", "/order/cart/*/*", add_item);
    api.call("POST", "/order/cart/*/*/options", add_item);
    api.call("POST", "/order/cart/*/item/*/configuration", |world, ask| {
        ask.check_body("label! value!")?;
        open_cart(world, ask)?["settings"][text(&ask.body["label"])] = ask.body["value"].clone();
        Ok(json!({ "id": world.next_number(), "label": ask.body["label"], "value": ask.body["value"] }))
    });
    api.call("GET", "/order/cart/*/checkout", |world, ask| Ok(bill(open_cart(world, ask)?)));
    api.call("POST", "/order/cart/*/checkout", check_out);
}

fn check_out(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body("autoPayWithPreferredPaymentMethod waiveRetractationPeriod")?;
    let (number, line) = (world.next_number(), world.next_number());
    let cart = open_cart(world, ask)?;
    require(cart["isAssigned"] == true && !cart["item"].is_null(), "The cart is empty, or nobody's")?;
    (cart["order"], cart["line"], cart["status"]) = (number.into(), line.into(), "notPaid".into());
    let cart = cart.clone();
    let (address, total) = (format!("/me/order/{number}"), price(cost(text(&cart["product"]))));
    let order = json!({
        "orderId": number, "date": now(), "expirationDate": now(), "password": "", "tax": price(0),
        "priceWithTax": total, "priceWithoutTax": total,
        "url": "https://example.com/order", "pdfUrl": "https://example.com/order.pdf",
    });
    world.keep(&address, order);
    let detail = json!({
        "orderDetailId": line, "description": cart["plan"], "detailType": "DURATION", "domain": "*001", "quantity": "1",
        "cancelled": false, "totalPrice": total, "unitPrice": total,
    });
    world.keep(&format!("{address}/details/{line}"), detail);
    world.keep(&format!("/hidden{address}"), cart.clone());
    Ok(bill(&cart))
}

fn orders(api: &mut Table) {
    api.document("/me/payment/method", json!([PAYMENT_METHOD]));
    api.collection("/me/order", Key::Number("orderId"));
    api.collection("/me/order/*/details", Key::Number("orderDetailId"));
    api.call("GET", "/me/order/*/status", |world, ask| Ok(progress(world, ask)?["status"].clone()));
    api.call("GET", "/me/order/*/details/*/extension", |world, ask| {
        let plan = json!({ "code": progress(world, ask)?["plan"], "product": {} });
        Ok(json!({ "order": { "configurations": [], "plan": plan } }))
    });
    api.call("POST", "/me/order/*/pay", |world, ask| {
        ask.check_body("paymentMethod!")?;
        require(ask.body["paymentMethod"]["id"] == PAYMENT_METHOD, "There is no such payment method")?;
        pay(world, ask)
    });
    api.call("POST", "/me/order/*/payWithRegisteredPaymentMean", |world, ask| {
        ask.check_body("paymentMean! paymentMeanId")?;
        require(cost(text(&progress(world, ask)?["product"])) == 0, "The account has too few points")?;
        pay(world, ask)
    });
}

fn progress<'a>(world: &'a mut World, ask: &Ask) -> Outcome<&'a mut Value> {
    world.find(&format!("/hidden/me/order/{}", ask.wild[0]))
}

fn pay(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let order = progress(world, ask)?;
    require(order["status"] == "notPaid", "This order has been paid")?;
    order["status"] = "delivering".into();
    let (order, address) = (order.clone(), ask.above(1).to_owned());
    let service = sold_as(text(&order["product"]))?;
    world.later(move |world, failure| {
        let id = world.next_number();
        let name = (service.name)(id, &order["settings"]);
        let is_delivered = failure.is_none() && world.get(&service.address(&name)).is_none();
        let status = if is_delivered { "delivered" } else { "cancelled" };
        world.merge(&format!("/hidden{address}"), &json!({ "status": status }));
        if is_delivered {
            world.add(&service.address(&name), service.delivered(&name, &order["settings"]));
            world.merge(&format!("{address}/details/{}", order["line"]), &json!({ "domain": name }));
            let (address, contract) = service.contract(id, &name);
            world.keep(&address, contract);
        }
    });
    Ok(Value::Null)
}

/// The billing API's record of the service that a route below `/services/ID` or below the service itself is about.
fn contract(world: &World, ask: &Ask) -> Outcome<Value> {
    let is_meant = |it: &&Value| {
        let below = |service: &str| format!("{}/", ask.address).starts_with(&format!("{service}/"));
        below(text(&it["address"])) || below(&format!("/services/{}", it["id"]))
    };
    world.list(CONTRACTS).into_iter().find(is_meant).cloned().ok_or_else(Reply::no_service)
}

fn terminations(api: &mut Table) {
    api.collection(MAILS, Key::Number("id"));
    api.seed(&format!("{MAILS}/1"), json!({ "id": 1, "date": now(), "subject": "Welcome", "body": "Welcome." }));
    for service in SERVICES.iter().filter(|it| !it.collection.starts_with("/v2/")) {
        api.call("POST", &format!("{}/*/terminate", service.collection), ask_to_terminate);
        api.call("POST", &format!("{}/*/confirmTermination", service.collection), terminate);
    }
    api.call("POST", "/services/*/terminate", |world, ask| Ok(json!({ "message": ask_to_terminate(world, ask)? })));
    api.call("POST", "/services/*/terminate/confirm", |world, ask| Ok(json!({ "message": terminate(world, ask)? })));
    api.call("GET", "/services", |world, ask| {
        let is_named = |it: &&Value| ask.parameter("resourceName").is_none_or(|name| it["name"] == name);
        // A domain and its zone have one name.
        let has_route = |it: &&Value| ask.parameter("routes").is_none() || text(&it["address"]).starts_with("/v2/");
        Ok(world.list(CONTRACTS).into_iter().filter(is_named).filter(has_route).map(|it| it["id"].clone()).collect())
    });
}

fn ask_to_terminate(world: &mut World, ask: &Ask) -> Outcome<Value> {
    let (contract, token) = (contract(world, ask)?, uuid().replace('-', ""));
    world.merge(&format!("{CONTRACTS}/{}", contract["id"]), &json!({ "token": token }));
    world.later(move |world, _| {
        let link =
            format!("https://example.com/manager/#/billing/confirmTerminate?id={}&token={token}", contract["id"]);
        let (id, body) = (world.next_number(), format!("To terminate {}, open\n{link}\n", text(&contract["name"])));
        world
            .keep(&format!("{MAILS}/{id}"), json!({ "id": id, "date": now(), "subject": "Termination", "body": body }));
    });
    Ok("Check your mail".into())
}

fn terminate(world: &mut World, ask: &Ask) -> Outcome<Value> {
    ask.check_body("token! reason commentary futureUse")?;
    let contract = contract(world, ask)?;
    require(contract["token"] == ask.body["token"], "Invalid token")?;
    world.remove(text(&contract["address"]));
    world.remove(&format!("{CONTRACTS}/{}", contract["id"]));
    Ok("The service is terminated".into())
}
