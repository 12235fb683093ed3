//! `ovh_me_paymentmean_bankaccount` and `ovh_me_paymentmean_creditcard`.

use regex_lite::Regex;

use crate::providers::ovh::prelude::*;

const ADVICE: &str = "Orders are paid with the account's default payment method, so nothing needs this data source.";

#[derive(Model)]
struct Means {
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// A regular expression that its description must match.
    #[tf(default = ".*", local, check = check::regex())]
    description_regexp: Field<String>,
    /// Whether it must be the account's default.
    #[tf(default = false, local)]
    use_default: Field<bool>,
    /// What the account calls it.
    description: Field<String>,
    /// Whether it is the account's default.
    #[tf(reads = "defaultPaymentMean")]
    default: Field<bool>,
}

impl Means {
    fn matches(&self, object: &Json) -> bool {
        let description = object["description"].as_str().unwrap_or_default();
        Regex::new(self.description_regexp.text()).is_ok_and(|pattern| pattern.is_match(description))
            && (!self.use_default.is_true() || object["defaultPaymentMean"] == true)
    }
}

/// Finds a bank account that OVHcloud may debit.
#[derive(Model)]
#[tf(deprecated = ADVICE)]
pub struct BankAccount {
    #[tf(flatten)]
    means: Means,
    /// Its state, such as `valid` or `pendingValidation`.
    #[tf(optional, computed)]
    state: Field<String>,
    /// Takes the oldest, if several match.
    #[tf(default = false, local)]
    use_oldest: Field<bool>,
}

impl Lookup for BankAccount {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_me_paymentmean_bankaccount", Upstream::Sdk, "Me/getPaymentmeanBankAccount");
    const DIALECT: &'static dyn Dialect = &Flat::new("me/paymentMean/bankAccount", "id").parameters(&["state"]);

    fn matches(&self, object: &Json) -> bool {
        self.means.matches(object)
    }

    fn take(&mut self, mut found: Found) -> Result<()> {
        if self.use_oldest.is_true() {
            found.objects.sort_by(|one, other| one["creationDate"].as_str().cmp(&other["creationDate"].as_str()));
            found.objects.truncate(1);
        }
        Ok(self.absorb(&found.only()?)?)
    }
}

/// Finds a credit card that OVHcloud may charge.
#[derive(Model)]
#[tf(deprecated = ADVICE)]
pub struct CreditCard {
    #[tf(flatten)]
    means: Means,
    /// The states of which it must be in one.
    #[tf(optional, set, local)]
    states: Field<Vec<String>>,
    /// Takes the one that expires last, if several match.
    #[tf(default = false, local)]
    use_last_to_expire: Field<bool>,
    /// `valid`, `expired` or `tooManyFailures`.
    state: Field<String>,
}

impl Lookup for CreditCard {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_me_paymentmean_creditcard", Upstream::Sdk, "Me/getPaymentmeanCreditCard");
    const DIALECT: &'static dyn Dialect = &Flat::new("me/paymentMean/creditCard", "id");

    fn matches(&self, object: &Json) -> bool {
        let states = self.states.items();
        self.means.matches(object) && (states.is_empty() || states.iter().any(|state| object["state"] == *state))
    }

    fn take(&mut self, mut found: Found) -> Result<()> {
        if self.use_last_to_expire.is_true() {
            found.keep_greatest("expirationDate");
        }
        Ok(self.absorb(&found.only()?)?)
    }
}
