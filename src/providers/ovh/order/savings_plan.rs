//! `ovh_savings_plan`: a commitment to pay for instances or Rancher for a period, made without a cart.

use super::prelude::*;
use super::route;
use crate::clients::ovh::id_text;
use crate::providers::ovh::project;
use crate::transport::json::text;

const PLANS: Flat = Flat::new("services/{service_id}/savingsPlans/subscribed", "id")
    .created_at("services/{service_id}/savingsPlans/subscribe/execute")
    .sends_changes();
const OFFERS: Flat = Flat::new("services/{service_id}/savingsPlans", "offerId");

const FLAVORS: [&str; 21] = [
    "rancher",
    "rancher_standard",
    "rancher_ovhcloud_edition",
    "b3-8",
    "b3-16",
    "b3-32",
    "b3-64",
    "b3-128",
    "b3-256",
    "c3-4",
    "c3-8",
    "c3-16",
    "c3-32",
    "c3-64",
    "c3-128",
    "r3-16",
    "r3-32",
    "r3-64",
    "r3-128",
    "r3-256",
    "r3-512",
];

const RENEWAL: Conversion = Conversion {
    to_wire: |renews| if renews == true { "REACTIVATE" } else { "TERMINATE" }.into(),
    from_wire: |action| (action == "REACTIVATE").into(),
};

/// A commitment to pay for a number of instances, or of Rancher's vCPUs, for a period. It cannot be cancelled: a
/// destroy only takes it out of state.
#[derive(Model)]
#[tf(camel_case)]
pub struct SavingsPlan {
    #[tf(flatten)]
    base: InProject,
    /// The instance flavor, such as `b3-8`, or `rancher_standard` or `rancher_ovhcloud_edition`.
    #[tf(required, replace, local, unreadable, one_of_any_case = FLAVORS)]
    flavor: Field<String>,
    /// `1AZ` for regions with one zone, or `3AZ` for those with three. It cannot be changed.
    #[tf(default = "1AZ", local, unreadable, recorded, one_of_any_case = ["1AZ", "3AZ"])]
    deployment_type: Field<String>,
    /// How long the commitment lasts, as an ISO 8601 duration such as `P1M` or `P12M`.
    #[tf(required, replace, unsent, non_empty)]
    period: Field<String>,
    /// How many instances or vCPUs it covers.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// The plan's name in the control panel.
    #[tf(required)]
    display_name: Field<String>,
    /// Whether it starts again at the end of each period.
    #[tf(optional, computed, wire = "periodEndAction", convert = RENEWAL)]
    auto_renewal: Field<bool>,
    /// The number by which the billing API knows the project.
    #[tf(local)]
    service_id: Field<i64>,
    /// `PENDING`, `ACTIVE` or `TERMINATED`.
    status: Field<String>,
    /// The day on which it started.
    start_date: Field<String>,
    /// The day on which it ends.
    #[tf(follows = ["auto_renewal"])]
    end_date: Field<String>,
    /// `REACTIVATE` or `TERMINATE`: what happens at the end of the period.
    #[tf(follows = ["auto_renewal"])]
    period_end_action: Field<String>,
    /// The first day of the current period.
    period_start_date: Field<String>,
    /// Its last day.
    period_end_date: Field<String>,
}

impl SavingsPlan {
    fn has_three_zones(&self) -> bool {
        self.deployment_type.text().eq_ignore_ascii_case("3AZ")
    }

    fn product(&self) -> String {
        match self.flavor.text().to_lowercase().replace('_', " ") {
            rancher if rancher == "rancher" => "rancher standard".into(),
            product => product,
        }
    }

    async fn find_billing_id(&mut self, cx: &Context<Api>) -> Result<()> {
        let name = self.base.service_name.or_default();
        let found = route(&Api::client(cx)?, "services")?.list(&[&("resourceName".into(), name.clone())]).await?;
        let missing = || Error::new(format!("The account is not billed for a project {name:?}.")).at(PROJECT);
        self.service_id.set(found.first().and_then(Json::as_i64).ok_or_else(missing)?);
        Ok(())
    }

    /// An offer does not show its period. Only a simulated subscription does.
    async fn subscription(&self, cx: &Context<Api>) -> Result<Json> {
        let plans = OFFERS.of(self, cx)?.objects;
        let listed = plans.below(&["subscribable"], "offerId")?;
        let offers_of = async |product: String| listed.list(&[&("productCode".into(), format!("\"{product}\""))]).await;
        let mut offers = offers_of(format!("{} 3AZ", self.product())).await?;
        if !self.has_three_zones() {
            // The search for a flavor also finds its offers for three zones.
            let of_three_zones = std::mem::replace(&mut offers, offers_of(self.product()).await?);
            offers.retain(|offer| !of_three_zones.contains(offer));
        }
        let mut periods = Vec::new();
        for offer in offers.iter().filter_map(|offer| id_text(&offer["offerId"])) {
            let body = json!({ "displayName": self.display_name.text(), "offerId": offer, "size": self.size.get() });
            let simulated = plans.ask_by_post(&["subscribe", "simulate"], &body).await?;
            if simulated["period"] == self.period.text() && simulated["size"] == body["size"] {
                return Ok(body);
            }
            periods.push(text(&simulated["period"]).to_owned());
        }
        let message = format!("No offer of {} has this period and size. Its periods are {periods:?}.", self.product());
        Err(Error::new(message).at("period"))
    }

    /// Renewal and size each have a call of their own.
    async fn change(&self, call: &str, body: Json, cx: &Context<Api>) -> Result<()> {
        Ok(PLANS.of(self, cx)?.act(Method::POST, &[self.base.id.text(), call], &body).await.map(drop)?)
    }

    async fn set_renewal(&self, cx: &Context<Api>) -> Result<()> {
        let action = (RENEWAL.to_wire)(self.auto_renewal.is_true().into());
        self.change("changePeriodEndAction", json!({ "periodEndAction": action }), cx).await
    }
}

impl Managed for SavingsPlan {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_savings_plan", Upstream::Sdk, Loses::Nothing, "SavingsPlan/SavingsPlan")
        .identity(&[PROJECT, "id"]);
    const REST: Rest = Rest::object(&PLANS, Proof::None);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.has_three_zones() && self.product().starts_with("rancher") {
            diagnostics.invalid("deployment_type", "A savings plan for Rancher is always `1AZ`.");
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let mut planned = self.to_value();
        project::plan(&mut planned, &plan.prior.as_ref().map(Self::to_value).unwrap_or_default(), plan)?;
        *self = Self::from_value(&planned);

        let is_same_plan = |prior: &&Self| prior.product() == self.product() && prior.period == self.period;
        let prior = plan.prior.as_ref().filter(|prior| plan.is_imported() || is_same_plan(prior));
        if prior.is_some_and(|prior| prior.has_three_zones() != self.has_three_zones()) && !plan.is_imported() {
            let advice = "A savings plan cannot move to other regions. Declare a second one for those.";
            return Err(Error::new(advice).at("deployment_type"));
        }
        if prior.is_none_or(|prior| self.size.is_unknown() || prior.size.get() < self.size.get()) {
            let detail = "The savings plan is billed until the end of its period, whether or not it is used.";
            plan.warn("size", "This plan commits the account to pay for ovh_savings_plan", detail);
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Context<Api>) {
        let end =
            if self.auto_renewal.is_true() { "until `auto_renewal` is turned off" } else { "until its period ends" };
        let detail = format!("It cannot be cancelled. It only leaves state, and is billed {end}.");
        cx.warn("", format!("The savings plan {} goes on", self.display_name.text()), detail);
    }

    /// Nothing after the subscription may fail, or the replacement of the tainted plan would commit a second time.
    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        cx.note_nothing_sent().await;
        self.find_billing_id(cx).await?;
        let body = self.subscription(cx).await?;
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let mut subscribed = job.send_create_with(self, body).await?;
        let renews = subscribed["periodEndAction"] == "REACTIVATE";
        if self.auto_renewal.get().is_some_and(|wanted| *wanted != renews) {
            match self.set_renewal(cx).await {
                Ok(()) => subscribed["periodEndAction"] = (RENEWAL.to_wire)((!renews).into()),
                Err(error) => {
                    cx.warn("auto_renewal", "Renewal is not set yet", format!("{}\n\nApply again.", error.cause))
                }
            }
        }
        job.take(self, &subscribed)
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        if self.service_id.is_null() {
            self.find_billing_id(cx).await?;
        }
        engine::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let (id, live) = (job.id(self), job.remote.get(&job.id(self)).await?);
        job.check_rivals(self, prior, &live)?;
        if self.display_name != prior.display_name {
            job.remote.update(&id, &live, json!({ "displayName": self.display_name.text() })).await?;
        }
        if self.size != prior.size {
            self.change("changeSize", json!({ "size": self.size.get() }), cx).await?;
        }
        if self.auto_renewal != prior.auto_renewal {
            self.set_renewal(cx).await?;
        }
        job.finish(self, Json::Null).await
    }

    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}
