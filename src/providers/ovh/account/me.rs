//! `ovh_me`.

use crate::providers::ovh::prelude::*;

/// Reads the account that the provider is logged in to.
#[derive(Model)]
#[tf(camel_case)]
pub struct Me {
    /// The same as `nichandle`.
    #[tf(reads = "nichandle")]
    id: Field<String>,
    /// The account's id, such as `ab12345-ovh`.
    nichandle: Field<String>,
    /// The name by which policies refer to the account as a resource.
    urn: Field<String>,
    /// The number that support knows the customer by.
    customer_code: Field<String>,
    /// The brand that the account is with: `ovh`, `kimsufi` or `soyoustart`.
    ovh_company: Field<String>,
    /// The subsidiary that bills the account, such as `FR`. Orders need it.
    ovh_subsidiary: Field<String>,
    /// The currency of its bills.
    #[tf(list)]
    currency: Field<Currency>,
    /// Whether the holder's details are `complete` or `incomplete`.
    state: Field<String>,
    /// The holder's legal form, such as `individual` or `corporation`.
    legalform: Field<String>,
    /// The holder's organisation.
    organisation: Field<String>,
    /// What kind of company that is.
    corporation_type: Field<String>,
    /// The company's number in its country's register.
    company_national_identification_number: Field<String>,
    /// The company's VAT number.
    vat: Field<String>,
    /// The code to which Italian electronic invoices go.
    #[tf(reads = "italianSDI")]
    italian_sdi: Field<String>,
    /// The holder's first name.
    firstname: Field<String>,
    /// The holder's last name.
    name: Field<String>,
    /// The holder's sex.
    sex: Field<String>,
    /// The holder's date of birth.
    birth_day: Field<String>,
    /// The holder's place of birth.
    birth_city: Field<String>,
    /// The holder's national identity number.
    national_identification_number: Field<String>,
    /// The language that OVHcloud writes in, such as `fr_FR`.
    language: Field<String>,
    /// The main email address.
    email: Field<String>,
    /// The email address for when the main one fails.
    spare_email: Field<String>,
    /// The phone number.
    phone: Field<String>,
    /// The code of that number's country.
    phone_country: Field<String>,
    /// The fax number.
    fax: Field<String>,
    /// The street and number of the postal address.
    address: Field<String>,
    /// Its postal code.
    zip: Field<String>,
    /// Its city.
    city: Field<String>,
    /// Its state or province.
    area: Field<String>,
    /// The code of its country.
    country: Field<String>,
}

#[derive(Model)]
struct Currency {
    /// Its ISO code, such as `EUR`.
    code: Field<String>,
    /// Its sign.
    symbol: Field<String>,
}

impl Lookup for Me {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me", Upstream::Sdk, "Me/getMe").pulumi_names(&[("urn", "AccountURN")]);
    const DIALECT: &'static dyn Dialect = &Reading::one("me");

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        let plate = Api::client(cx)?.plate();
        for account in &mut found.objects {
            account["urn"] =
                format!("urn:v1:{plate}:resource:account:{}", account["nichandle"].as_str().unwrap_or_default()).into();
        }
        Ok(found)
    }
}
