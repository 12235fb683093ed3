//! From a cart to a delivered service. Neither a checkout nor a payment is repeated when its reply is lost.

use super::prelude::*;
use super::{route, terms};
use crate::clients::ovh::{Collection, id_text};

/// In the place of a service's name, it says that the service has yet to be taken over from the order after it.
pub const AWAITED: &str = "order:";

/// What goes into a cart.
pub struct Basket {
    pub product: &'static str,
    subsidiary: String,
    pub plans: Vec<Json>,
    options: Vec<Json>,
}

enum Payment {
    Method(Json),
    /// For an order that costs nothing, in an account that has no payment method.
    Points,
}

impl Basket {
    pub fn new(product: &'static str, arguments: &impl Model) -> Self {
        let arguments = arguments.shaped();
        Self {
            product,
            subsidiary: arguments.get("ovh_subsidiary").as_id_part(),
            plans: terms::ordered_items(arguments.get("plan")),
            options: terms::ordered_items(arguments.get("plan_option")),
        }
    }

    pub fn plan(&self) -> Result<&Json> {
        match self.plans.as_slice() {
            [plan] if plan["quantity"] == 1 => Ok(plan),
            [] => Err(Error::new("`plan` must say what to order. Import a service that exists already.")),
            _ => Err(Error::new("A resource stands for one service, so `plan` takes one item of quantity 1.")),
        }
    }

    pub fn plan_code(&self) -> Option<&str> {
        self.plans.first()?["planCode"].as_str()
    }

    /// Places the order, notes it in the crash record, and pays. After an error nothing has been charged.
    pub async fn buy(&self, call: &Call) -> Result<Order> {
        let carts = route(&Api::client(call)?, "order/cart")?;
        let filled = async {
            let cart = self.fill(&carts, call).await?;
            let price = async { Ok(carts.read(&[&cart, "checkout"], &[]).await?["prices"]["withoutTax"].take()) };
            let payment = Payment::choose(price, call).await?;
            Ok::<_, Error>((cart, payment))
        };
        let (cart, payment) = filled.await.map_err(|error| harmless(*error.cause))?;

        let checkout = carts.write(Method::POST, &[&cart, "checkout"], &Json::Null).await;
        let number = checkout.and_then(|reply| named(&reply, "orderId")).map_err(|error| match error.kind {
            ErrorKind::ReplyLost => error.with_kind(ErrorKind::Other).with_hint(
                "The checkout is not sent again. If it made an order, that is unpaid and will lapse. Apply again for a \
                 new one, or find its number in the control panel and import `order:NUMBER`.",
            ),
            _ => error,
        })?;
        let order = Order::new(number, call)?;
        call.note_created(order.placeholder()).await;
        match order.pay(payment).await {
            Err(refusal) if matches!(refusal.status, Some(400..500)) => {
                let hint = format!(
                    "Order {} is unpaid and will lapse. Mend the payment method and apply again, or pay in the control \
                     panel and import `{}`.",
                    order.number,
                    order.placeholder()
                );
                Err(refusal.with_hint(hint).into())
            }
            // Whether any other attempt got through shows in the order's status.
            _ => Ok(order),
        }
    }

    async fn fill(&self, carts: &Collection, call: &Call) -> Result<String> {
        let plan = self.plan()?;
        let subsidiary = match self.subsidiary.as_str() {
            "" => named(&route(&Api::client(call)?, "me")?.read(&[], &[]).await?, "ovhSubsidiary")?,
            given => given.to_uppercase(),
        };
        let cart = named(&carts.write(Method::POST, &[], &json!({ "ovhSubsidiary": subsidiary })).await?, "cartId")?;
        carts.write(Method::POST, &[&cart, "assign"], &Json::Null).await?;
        let item = carts.write(Method::POST, &[&cart, self.product], plan).await.at("plan")?;
        let id = named(&item, "itemId")?;
        // As upstream does, this gives an option's answers to the main item.
        for (position, entry) in [plan].into_iter().chain(&self.options).enumerate() {
            if position > 0 {
                let mut option = entry.clone();
                option["itemId"] = item["itemId"].clone();
                carts.write(Method::POST, &[&cart, self.product, "options"], &option).await?;
            }
            for answer in entry["configuration"].as_array().into_iter().flatten() {
                carts.write(Method::POST, &[&cart, "item", &id, "configuration"], answer).await?;
            }
        }
        Ok(cart)
    }
}

/// A cart binds nobody, so a lost reply about one leaves nothing to look for.
pub fn harmless(error: transport::Error) -> transport::Error {
    if error.is(ErrorKind::ReplyLost) {
        error.with_kind(ErrorKind::Other).with_hint("Nothing was ordered, so it is safe to try again.")
    } else {
        error
    }
}

pub fn named(reply: &Json, field: &str) -> transport::Result<String> {
    let lacking = || transport::Error::new(ErrorKind::ReplyLost, format!("the API's reply has no `{field}`"));
    id_text(&reply[field]).ok_or_else(lacking)
}

impl Payment {
    async fn choose(price: impl Future<Output = transport::Result<Json>>, call: &Call) -> Result<Self> {
        let is_default = ("default".to_owned(), "true".to_owned());
        let methods = route(&Api::client(call)?, "me/payment/method")?.list(&[&is_default]).await?;
        match methods.into_iter().next() {
            Some(method) => Ok(Self::Method(method)),
            None if price.await?["value"].as_f64() == Some(0.0) => Ok(Self::Points),
            None => Err(Error::new("The account has no default payment method. Set one in the control panel.")),
        }
    }
}

pub struct Order {
    orders: Collection,
    pub number: String,
}

impl Order {
    pub fn new(number: String, call: &Call) -> Result<Self> {
        Ok(Self { orders: route(&Api::client(call)?, "me/order")?, number })
    }

    pub fn placeholder(&self) -> String {
        format!("{AWAITED}{}", self.number)
    }

    async fn read(&self, below: &[&str]) -> transport::Result<Json> {
        self.orders.read(&[&[self.number.as_str()], below].concat(), &[]).await
    }

    async fn ids(&self, below: &[&str]) -> transport::Result<Vec<String>> {
        Ok(self.read(below).await?.as_array().into_iter().flatten().filter_map(id_text).collect())
    }

    pub async fn status(&self) -> transport::Result<String> {
        // An order that this login cannot see may be another account's.
        let unseen = |error: transport::Error| match error.kind {
            ErrorKind::NotFound => error.with_kind(ErrorKind::Other),
            _ => error,
        };
        Ok(self.read(&["status"]).await.map_err(unseen)?.as_str().unwrap_or("unknown").to_owned())
    }

    async fn pay(&self, payment: Payment) -> transport::Result<Json> {
        let (action, body) = match payment {
            Payment::Method(id) => ("pay", json!({ "paymentMethod": { "id": id } })),
            Payment::Points => ("payWithRegisteredPaymentMean", json!({ "paymentMean": "fidelityAccount" })),
        };
        self.orders.write(Method::POST, &[&self.number, action], &body).await
    }

    /// For the order of an earlier run, which may have ended before its payment.
    pub async fn pay_if_due(&self, call: &Call) -> Result<()> {
        if self.status().await? == "notPaid" {
            let price = async { Ok(self.read(&[]).await?["priceWithoutTax"].take()) };
            self.pay(Payment::choose(price, call).await?).await?;
        }
        Ok(())
    }

    /// Waits for the order's end. False if it was cancelled.
    pub async fn is_delivered(&self) -> transport::Result<bool> {
        let poll = || async {
            Ok(match self.status().await?.as_str() {
                "delivered" => Progress::Done(true),
                "cancelled" => Progress::Done(false),
                "documentsRequested" => {
                    let message = "OVHcloud asks for documents before it delivers. See the order in the control panel";
                    return Err(transport::Error::new(ErrorKind::Other, message));
                }
                status => Progress::Pending(status.to_owned()),
            })
        };
        wait::until(&format!("order {} to be delivered", self.number), poll).await
    }

    /// The order, with its lines under `details`.
    pub async fn receipt(&self) -> transport::Result<Json> {
        let (order, mut lines) = (self.read(&[]).await?, Vec::new());
        for line in self.ids(&["details"]).await? {
            lines.push(self.read(&["details", &line]).await?);
        }
        Ok(json!({
            "orderId": order["orderId"], "date": order["date"], "expirationDate": order["expirationDate"],
            "details": lines,
        }))
    }

    /// Waits until the delivered order names a service that the API shows, and gives that name.
    pub async fn service(&self, plan_code: Option<&str>, services: &Subscription) -> transport::Result<String> {
        let poll = || async {
            let mut seen = "it names none".to_owned();
            for name in self.names(plan_code).await? {
                // The line of a load balancer may be that of its zone.
                let name =
                    name.split_once("-zone-").filter(|_| name.starts_with("loadbalancer-")).map_or(&*name, |it| it.0);
                match services.show(name).await {
                    Ok(_) => return Ok(Progress::Done(name.to_owned())),
                    Err(error) if matches!(error.status, Some(400 | 403 | 404)) => seen = error.message,
                    Err(error) => return Err(error),
                }
            }
            Ok(Progress::Pending(seen))
        };
        wait::until(&format!("the service of order {} to appear", self.number), poll).await
    }

    /// What the lines of the plan call their service, or all lines if none is known to be the plan's.
    async fn names(&self, plan_code: Option<&str>) -> transport::Result<Vec<String>> {
        let (lines, mut of_plan) = (self.ids(&["details"]).await?, Vec::new());
        for line in lines.iter().filter(|_| plan_code.is_some()) {
            let extension = self.read(&["details", line, "extension"]).await;
            if absent_if_unserved(extension)?["order"]["plan"]["code"].as_str() == plan_code {
                of_plan.push(line.clone());
            }
        }
        let mut names = Vec::new();
        for line in if of_plan.is_empty() { &lines } else { &of_plan } {
            names.extend(id_text(&self.read(&["details", line]).await?["domain"]).filter(|it| !it.contains('*')));
            // In the United States only a line's operations name the service, and elsewhere there are none.
            let operations = absent_if_unserved(self.read(&["details", line, "operations"]).await)?;
            for id in operations.as_array().into_iter().flatten().filter_map(id_text) {
                names.extend(id_text(&self.read(&["details", line, "operations", &id]).await?["resource"]["name"]));
            }
        }
        Ok(names)
    }
}

fn absent_if_unserved(reply: transport::Result<Json>) -> transport::Result<Json> {
    reply.or_else(|error| if matches!(error.status, Some(403 | 404)) { Ok(Json::Null) } else { Err(error) })
}
