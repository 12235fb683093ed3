//! `ovh_order_cart`, and the offers that can go into a cart.

use std::time::Duration;

use jiff::Timestamp;

use super::prelude::*;
use super::purchase::{harmless, named};
use super::route;

const LIFETIME: Duration = Duration::from_mins(30);
const PLANS: Reading = Reading::list("order/cart/{cart_id}/{product}").parameters(&["catalogName"]);
const OPTIONS: Reading = Reading::list("order/cart/{cart_id}/{product}/options").parameters(&["planCode"]);

/// Makes a temporary cart, in which offers can be looked up. It orders nothing, and each read makes another.
#[derive(Model)]
#[tf(camel_case)]
pub struct Cart {
    /// The cart's id.
    #[tf(reads = "cartId")]
    id: Field<String>,
    /// The OVHcloud company whose catalogue and prices apply, such as `FR`.
    #[tf(required, non_empty, unreadable, convert = Conversion::UPPER_CASE)]
    ovh_subsidiary: Field<String>,
    /// What the cart is for.
    #[tf(optional, omit_empty, unreadable)]
    description: Field<String>,
    /// When the cart lapses, in RFC 3339 form. Defaults to half an hour from now.
    #[tf(optional, computed)]
    expire: Field<String>,
    /// Whether to tie the cart to the account, which some catalogues need.
    #[tf(default = false, local)]
    assign: Field<bool>,
    /// The cart's id.
    cart_id: Field<String>,
    /// The ids of what is in it.
    items: Field<Vec<i64>>,
    /// Whether it has been checked out.
    read_only: Field<bool>,
}

impl DataSource for Cart {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_order_cart", Upstream::Sdk, "Order/getCart");

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        if self.expire.non_empty().is_none() {
            self.expire.set(format!("{:.0}", Timestamp::now().saturating_add(LIFETIME).unwrap_or(Timestamp::MAX)));
        }
        let carts = route(&Api::client(cx)?, "order/cart")?;
        let cart = carts.write(Method::POST, &[], &self.to_json()).await.map_err(harmless)?;
        let id = named(&cart, "cartId")?;
        if self.assign.is_true() {
            carts.write(Method::POST, &[&id, "assign"], &Json::Null).await.map_err(harmless)?;
        }
        Ok(self.absorb(&cart)?)
    }
}

#[derive(Model)]
struct Catalogue {
    /// The id of an `ovh_order_cart`.
    #[tf(required, local, non_empty)]
    cart_id: Field<String>,
    /// The kind of service, such as `cloud`, `dns`, `vps` or `vrack`.
    #[tf(required, local, non_empty)]
    product: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Product {
    /// The code by which it is ordered.
    plan_code: Field<String>,
    /// Its name in the catalogue.
    product_name: Field<String>,
    /// Its kind, such as `cloud_service` or `delivery`.
    product_type: Field<String>,
    /// Each way to pay for it.
    prices: Field<Vec<Pricing>>,
}

#[derive(Model)]
struct Addition {
    #[tf(flatten)]
    product: Product,
    /// The group of options that it belongs to.
    family: Field<String>,
    /// Whether it rules out the others of its family.
    exclusive: Field<bool>,
    /// Whether an order needs an option of its family.
    mandatory: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Pricing {
    /// What the price is for, such as `installation` or `renew`.
    capacities: Field<Vec<String>>,
    /// The price in words.
    description: Field<String>,
    /// The period that it pays for, such as `P1M`.
    duration: Field<String>,
    /// How many units of time lie between two renewals.
    interval: Field<i64>,
    /// The most that one order may have.
    maximum_quantity: Field<i64>,
    /// The most periods that can be paid at once.
    maximum_repeat: Field<i64>,
    /// The least that one order may have.
    minimum_quantity: Field<i64>,
    /// The fewest periods that can be paid at once.
    minimum_repeat: Field<i64>,
    /// The amount.
    #[tf(list)]
    price: Field<Amount>,
    /// The amount in millionths of a cent.
    price_in_ucents: Field<i64>,
    /// The name by which an order chooses this price.
    pricing_mode: Field<String>,
    /// `consumption`, `purchase` or `rental`.
    pricing_type: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Amount {
    /// The currency, such as `EUR`.
    currency_code: Field<String>,
    /// The amount as a bill shows it.
    text: Field<String>,
    /// The amount as a number.
    value: Field<f64>,
}

#[derive(Model)]
struct Choice {
    /// The code that was asked for.
    #[tf(reads = "planCode")]
    id: Field<String>,
    /// What the price must be for, such as `installation` or `renew`.
    #[tf(required, local)]
    price_capacity: Field<String>,
    /// The last of `prices` that has this capacity.
    #[tf(list)]
    selected_price: Field<Pricing>,
}

impl Choice {
    /// The offer with this code, and its price under `selected_price`.
    fn among(&self, found: Found, code: &str) -> Result<Json> {
        let (listed, capacity) = (found.only()?, self.price_capacity.text());
        let offers = listed["items"].as_array().map_or(&[][..], Vec::as_slice);
        let Some(offer) = offers.iter().find(|it| it["planCode"] == code) else {
            let codes: Vec<_> = offers.iter().filter_map(|it| it["planCode"].as_str()).collect();
            return Err(Error::new(format!("The catalogue has no plan {code:?}. It has: {}.", codes.join(", "))));
        };
        let fits =
            |price: &&Json| price["capacities"].as_array().is_some_and(|all| all.iter().any(|it| it == capacity));
        let lacking =
            || Error::new(format!("No price of {code:?} has the capacity {capacity:?}.")).at("price_capacity");
        let mut chosen = offer.clone();
        chosen["selected_price"] =
            offer["prices"].as_array().and_then(|all| all.iter().rfind(fits)).ok_or_else(lacking)?.clone();
        Ok(chosen)
    }
}

/// Lists the plans on which a kind of service can be ordered.
#[derive(Model)]
pub struct Plans {
    #[tf(flatten)]
    catalogue: Catalogue,
    /// A checksum of the plans' codes.
    id: Field<String>,
    /// The plans.
    #[tf(reads = "items")]
    result: Field<Vec<Product>>,
}

impl Lookup for Plans {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_order_cart_product", Upstream::Sdk, "Order/getCartProduct");
    const DIALECT: &'static dyn Dialect = &PLANS.checksum_id("planCode");
}

/// Reads one plan, and chooses among its prices.
#[derive(Model)]
#[tf(camel_case)]
pub struct PlanLookup {
    #[tf(flatten)]
    catalogue: Catalogue,
    #[tf(flatten)]
    choice: Choice,
    #[tf(flatten, with = (["plan_code"], Attribute::required))]
    plan: Product,
    /// A catalogue other than the public one.
    #[tf(optional, unreadable)]
    catalog_name: Field<String>,
}

impl Lookup for PlanLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_order_cart_product_plan", Upstream::Sdk, "Order/getCartProductPlan");
    const DIALECT: &'static dyn Dialect = &PLANS;

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&self.choice.among(found, self.plan.plan_code.text())?)?)
    }
}

#[derive(Model)]
struct OfPlan {
    #[tf(flatten)]
    catalogue: Catalogue,
    /// The plan whose options are wanted.
    #[tf(required, sends = "planCode", unreadable)]
    plan_code: Field<String>,
    /// Has no effect: the API has one list of options for each plan.
    #[tf(optional, local)]
    catalog_name: Field<String>,
}

/// Lists the options that can be ordered with a plan.
#[derive(Model)]
pub struct Options {
    #[tf(flatten)]
    plan: OfPlan,
    /// A checksum of the options' codes.
    id: Field<String>,
    /// The options.
    #[tf(reads = "items")]
    result: Field<Vec<Addition>>,
}

impl Lookup for Options {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_order_cart_product_options", Upstream::Sdk, "Order/getCartProductOptions");
    const DIALECT: &'static dyn Dialect = &OPTIONS.checksum_id("planCode");
}

/// Reads one option of a plan, and chooses among its prices.
#[derive(Model)]
pub struct OptionLookup {
    #[tf(flatten, except = ["plan_code"])]
    plan: OfPlan,
    #[tf(flatten)]
    choice: Choice,
    #[tf(flatten, except = ["plan_code"])]
    option: Addition,
    /// The plan whose option is wanted. As with upstream, the result has the option's code here.
    #[tf(required, wire = "planCode")]
    plan_code: Field<String>,
    /// The option's code.
    #[tf(required, local)]
    options_plan_code: Field<String>,
}

impl Lookup for OptionLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_order_cart_product_options_plan", Upstream::Sdk, "Order/getCartProductOptionsPlan");
    const DIALECT: &'static dyn Dialect = &OPTIONS;

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&self.choice.among(found, self.options_plan_code.text())?)?)
    }
}
