//! The life of a service that is paid for.
//!
//! The CLIs taint whatever a failed create leaves in state, and the next apply would then terminate it and pay for
//! another. So once an order may have been paid, its create does not fail. It warns, and the next apply goes on from
//! there: state has `order:NUMBER` in the place of the name of a service that was not delivered in time.

use super::prelude::*;
use super::purchase::{AWAITED, Basket, Order};
use super::terms;
use crate::model::Object;
use crate::planning::consequences;

pub const TIMEOUTS: Timeouts = Timeouts::minutes(30);
/// What the types on the old SDK lack of them.
pub const ADDED_TIMEOUTS: &[&str] = &["timeouts.update", "timeouts.delete"];
/// Private: the delivered service has yet to get its first settings, or its first installation.
pub const UNPREPARED: &str = "unprepared";

/// What is particular to a kind of service. In each hook, `prior` is `None` until the service has been set up.
pub trait Service: Model {
    const ABOUT: About;
    const OFFER: &'static Offer;
    /// The arguments that the hooks apply.
    const HOOKS_APPLY: &'static [&'static str] = &[];

    fn basket(&self) -> Basket {
        Basket::new(Self::OFFER.product, self)
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(object)?)
    }

    fn plan(&mut self, _prior: Option<&Self>, _call: &Call) -> Result<()> {
        Ok(())
    }

    /// Adds to the body of the service's own PUT.
    fn amend_write(&self, _body: &mut Json, _prior: &Self) {}

    fn before_write(&self, _prior: Option<&Self>, _call: &Call) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    fn after_write(&self, _prior: Option<&Self>, _call: &Call) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    fn data_at_risk(&self) -> Option<String> {
        Self::ABOUT.data_at_risk()
    }

    /// Why destroying it fails.
    fn protection(&self) -> Option<&'static str> {
        None
    }

    fn before_removal(&self, _call: &Call) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Whether the service lives on when the resource is destroyed.
    fn is_kept(&self) -> bool {
        false
    }
}

pub struct Ordered<S>(S);

impl<S: Service> Model for Ordered<S> {
    fn schema() -> &'static Object {
        S::schema()
    }

    fn from_value(value: &Value) -> Self {
        Self(S::from_value(value))
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

impl<S: Service> Ordered<S> {
    fn name(&self) -> String {
        self.to_value().get(S::OFFER.key).as_str().unwrap_or_default().to_owned()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Value)) {
        let mut value = self.shaped();
        edit(&mut value);
        *self = Self::from_value(&value);
    }

    fn set_name(&mut self, name: &str) {
        self.edit(|value| ["id", S::OFFER.key].into_iter().for_each(|attribute| value.set(attribute, name)));
    }

    /// The number of the order whose service has yet to be taken over.
    fn awaited(&self) -> Option<String> {
        awaited(&self.name(), &self.to_value())
    }

    /// Waits for the order's service, and names it. False if the order was cancelled.
    async fn receive(&mut self, order: &Order, call: &Call) -> Result<bool> {
        if !order.is_delivered().await? {
            return Ok(false);
        }
        let name = order.service(self.0.basket().plan_code(), &S::OFFER.services(call)?).await?;
        let receipt = json!({ "order": order.receipt().await? });
        if let Some(receipt) = S::schema().find("order").and_then(|it| it.found_in(&receipt)) {
            self.edit(|value| value.set("order", receipt));
        }
        self.set_name(&name);
        call.remember(UNPREPARED, true);
        Ok(true)
    }

    async fn set_up(&mut self, call: &Call) -> Result<()> {
        S::OFFER.services(call)?.note_account(call).await;
        let mut job = Job::open(self, Purpose::Read, call).await?;
        self.0.before_write(None, call).await?;
        job.send_settings(self).await?;
        self.0.after_write(None, call).await?;
        call.forget(UNPREPARED);
        job.finish(self, Json::Null).await
    }

    /// False if the order was cancelled.
    async fn complete(&mut self, order: &Order, call: &Call) -> Result<bool> {
        let is_delivered = self.receive(order, call).await?;
        if is_delivered {
            self.set_up(call).await?;
        }
        Ok(is_delivered)
    }

    async fn resume(&mut self, prior: &Self, call: &Call) -> Result<()> {
        let Some(number) = prior.awaited() else { return self.set_up(call).await };
        let order = Order::new(number, call)?;
        self.set_name(&order.placeholder());
        order.pay_if_due(call).await?;
        if self.complete(&order, call).await? { Ok(()) } else { Err(cancelled(&order)) }
    }

    fn plan_order(&self, call: &Call) -> Result<()> {
        let (basket, noun) = (self.0.basket(), S::OFFER.noun);
        if !call.config().get(S::OFFER.key).is_null() {
            let message = "OVHcloud names what it delivers. Leave this out, or import the service of that name.";
            return if S::OFFER.adopts { Ok(()) } else { Err(Error::new(message).at(S::OFFER.key)) };
        }
        if !call.config().get("plan").contains_unknown() {
            basket.plan().at("plan")?;
        }
        let plan = basket.plan_code().map(|code| format!(" on the plan {code:?}")).unwrap_or_default();
        let detail = format!("It orders one {noun}{plan}. The account's default payment method pays what that costs.");
        call.warn("", format!("This plan places an order for {}", S::ABOUT.name), detail);
        Ok(())
    }
}

impl<S: Service> Managed for Ordered<S> {
    type Client = Api;

    const ABOUT: About = S::ABOUT;
    const REST: Rest = Rest::object(S::OFFER, Proof::None).keyed_by(S::OFFER.key).hooks_apply(S::HOOKS_APPLY);

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        self.0.amend_write(body, &prior.0);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let name = self.name();
        self.0.take(object)?;
        self.set_name(&name);
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else {
            self.plan_order(plan)?;
            return self.0.plan(None, plan);
        };
        let (stored, planned, key) = (prior.shaped(), self.shaped(), S::OFFER.key);
        let mut replacing = terms::weigh(S::ABOUT.upstream, &stored, &planned, plan);
        if planned.get(key) != stored.get(key) && !planned.get(key).is_unknown() {
            if !S::OFFER.adopts || prior.awaited().is_some() {
                let message = "This names another service. Remove this one with `state rm`, and import that.";
                return Err(Error::new(message).at(key));
            }
            replacing.push(key);
        }
        replacing.iter().for_each(|name| plan.replace(name));
        let declared = consequences::of(S::schema(), &stored, &planned, plan.is_imported()).replacing;
        if !replacing.is_empty() || !declared.is_empty() {
            self.plan_order(plan)?;
            return self.0.plan(None, plan);
        }
        if prior.awaited().is_none() && !is_unprepared(plan) {
            return self.0.plan(Some(&prior.0), plan);
        }
        let detail = match prior.awaited() {
            Some(number) => format!("It pays order {number} if that is still unpaid, and sets up what is delivered."),
            None => format!("It sets up {}, which was delivered.", prior.name()),
        };
        plan.warn("", format!("This plan goes on with an earlier order for {}", S::ABOUT.name), detail);
        let naming = ["id", key, "order"];
        let is_open = |it: &&Attribute| match naming.contains(&it.name.as_str()) {
            true => prior.awaited().is_some() && !it.is_block,
            false => it.is_computed() && it.read_at.is_some() && plan.config().get(&it.name).is_null(),
        };
        self.edit(|value| {
            S::schema().attributes.iter().filter(is_open).for_each(|it| value.set(&it.name, Value::Unknown))
        });
        self.0.plan(None, plan)
    }

    fn data_at_risk(&self) -> Option<String> {
        self.0.data_at_risk()
    }

    async fn plan_removal(&self, cx: &Context<Api>) {
        let (name, noun) = (self.name(), S::OFFER.noun);
        if let Some(protection) = self.0.protection() {
            cx.warn("", format!("The {noun} {name} cannot be terminated"), protection);
        } else if !self.0.is_kept() {
            let detail = format!("It ends the contract for the {noun} {name}, and confirms that by itself.");
            cx.warn("", format!("This plan terminates the service of {}", S::ABOUT.name), detail);
        }
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        cx.note_nothing_sent().await;
        if !self.name().is_empty() {
            // Nothing was paid, so a failure leaves nothing in state that a replacement could terminate.
            let adopted = self.set_up(cx).await;
            self.edit(|value| {
                value.replace_unknowns_with_null();
                if adopted.is_err() {
                    value.set("id", Value::Null);
                }
            });
            return adopted;
        }
        let order = self.0.basket().buy(cx).await?;
        self.set_name(&order.placeholder());
        match self.complete(&order, cx).await {
            Ok(true) => {}
            Ok(false) => {
                self.set_name("");
                return Err(cancelled(&order));
            }
            Err(error) => cx.warn(
                "",
                format!("Order {} for {} is not complete", order.number, S::ABOUT.name),
                format!("{}\n\nThe order is in state. Apply again to go on with it.", error.cause),
            ),
        }
        // Anything unknown would be read again, and a failure of that would taint the service.
        self.edit(Value::replace_unknowns_with_null);
        Ok(())
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        if let Some(number) = self.awaited() {
            let is_cancelled = Order::new(number, cx)?.status().await? == "cancelled";
            return Ok(if is_cancelled { Presence::Gone } else { Presence::Present });
        }
        if self.name().is_empty() {
            Managed::import(self)?;
        }
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            S::OFFER.services(cx)?.note_account(cx).await;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        if prior.awaited().is_some() || is_unprepared(cx) {
            let resumed = self.resume(prior, cx).await;
            cx.record_progress(self);
            return resumed;
        }
        let mut job = Job::open_update(self, prior, cx).await?;
        S::OFFER.check_rivals(self, prior, cx).await?;
        self.0.before_write(Some(&prior.0), cx).await?;
        job.send_update(self, prior).await?;
        self.0.after_write(Some(&prior.0), cx).await?;
        job.finish(self, Json::Null).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        self.0.protection().map_or(Ok(()), |protection| Err(Error::new(protection)))?;
        let services = S::OFFER.services(cx)?;
        let name = match self.awaited() {
            None => self.0.before_removal(cx).await.map(|()| self.name())?,
            Some(_) if self.0.is_kept() => return Ok(()),
            Some(number) => {
                let order = Order::new(number, cx)?;
                match order.status().await?.as_str() {
                    "cancelled" => return Ok(()),
                    "delivered" => order.service(self.0.basket().plan_code(), &services).await?,
                    status => return Err(undelivered(&order, status)),
                }
            }
        };
        if self.0.is_kept() { Ok(()) } else { Ok(services.terminate(&name).await?) }
    }

    fn import(&mut self) -> Result<()> {
        let id = self.to_value().get("id").as_id_part();
        self.set_name(&id);
        Ok(())
    }
}

fn is_unprepared(call: &Call) -> bool {
    call.recall(UNPREPARED).unwrap_or_default()
}

fn awaited(name: &str, stored: &Value) -> Option<String> {
    if !name.is_empty() {
        return name.strip_prefix(AWAITED).map(str::to_owned);
    }
    // Where upstream gave up on an order, it left the number in one of these.
    let number = if stored.get("id").is_empty() { stored.get("order").get("order_id") } else { stored.get("id") };
    Some(number.as_id_part()).filter(|number| number.parse::<u64>().is_ok())
}

fn cancelled(order: &Order) -> Error {
    Error::new(format!("OVHcloud has cancelled order {}. The control panel says why.", order.number))
}

fn undelivered(order: &Order, status: &str) -> Error {
    Error::new(format!(
        "Order {} is in status {status}, so there is no service to terminate yet. Destroy it once it is delivered or \
         cancelled, or leave the order to itself with `state rm`.",
        order.number
    ))
}
