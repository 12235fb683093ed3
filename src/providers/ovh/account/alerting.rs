//! `ovh_cloud_project_alerting`.

use crate::providers::ovh::prelude::*;

const ALERTS: Flat = Flat::new("cloud/project/{service_name}/alerting", "id");
const DELAYS: [i64; 8] = [3600, 10_800, 21_600, 43_200, 86_400, 172_800, 259_200, 604_800];

/// Sends an email when a project's bill for the month is set to pass a threshold.
#[derive(Model)]
#[tf(camel_case)]
pub struct Alerting {
    #[tf(flatten)]
    project: InProject,
    /// The threshold, in the account's currency.
    #[tf(required)]
    monthly_threshold: Field<i64>,
    /// Where the alerts go.
    #[tf(required, non_empty)]
    email: Field<String>,
    /// The seconds between two alerts: 3600, 10800, 21600, 43200, 86400, 172800, 259200 or 604800.
    #[tf(required, check = check::Check::new(offered_delay))]
    delay: Field<i64>,
    /// The threshold as a price.
    #[tf(follows = ["monthly_threshold"])]
    formatted_monthly_threshold: Field<Price>,
    /// When it was created.
    creation_date: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Price {
    /// The amount.
    value: Field<f64>,
    /// Its currency, such as `EUR`.
    currency_code: Field<String>,
    /// Both, for people to read.
    text: Field<String>,
}

fn offered_delay(delay: &Value) -> Result<(), String> {
    let is_offered = delay.as_integer().is_some_and(|seconds| DELAYS.contains(&seconds));
    if is_offered { Ok(()) } else { Err(format!("must be one of {DELAYS:?}")) }
}

impl Managed for Alerting {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_cloud_project_alerting", Upstream::Framework, Loses::Nothing, "CloudProject/Alerting")
            .identity(&[PROJECT, "id"]);
    const REST: Rest = Rest::object(&ALERTS, Proof::None);

    /// The API takes `email`, and may show it only among `emails`.
    fn take(&mut self, object: &Json) -> Result<()> {
        let known = self.email.clone();
        self.absorb(object)?;
        let listed = object["emails"].as_array().into_iter().flatten().filter_map(Json::as_str);
        if self.email.non_empty().is_none() {
            match listed.min_by_key(|address| *address != known.text()) {
                Some(address) => self.email.set(address),
                None => self.email = known,
            }
        }
        Ok(())
    }
}
