//! `ovh_email_domain_account` and its data sources.

use async_trait::async_trait;

use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;

const PATH: &str = "email/domain/{domain}/account";
const ACCOUNTS: Flat = Flat::new(PATH, "accountName");

/// A mailbox of a domain's MX Plan.
#[derive(Model)]
#[tf(camel_case)]
pub struct Mailbox {
    /// The domain and the account's name, joined by `/`.
    id: Field<String>,
    /// The domain, which follows the `@`.
    #[tf(required, replace, local, non_empty)]
    domain: Field<String>,
    /// What precedes the `@`.
    #[tf(required, replace, non_empty, same_as = str::eq_ignore_ascii_case)]
    account_name: Field<String>,
    /// The mailbox's password.
    #[tf(required, secret, unreadable, unsent)]
    password: Field<String>,
    /// What the mailbox is for.
    #[tf(optional, computed)]
    description: Field<String>,
    /// How many bytes it holds at most.
    #[tf(optional, computed)]
    size: Field<i64>,
    /// The whole address.
    email: Field<String>,
    /// Whether OVHcloud has blocked it, as it does for sending spam.
    is_blocked: Field<bool>,
}

impl Managed for Mailbox {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_email_domain_account",
        Upstream::Framework,
        Loses::Data("all the mail in the mailbox"),
        "index/EmailDomainAccount",
    )
    .import_id("DOMAIN/ACCOUNT_NAME")
    .timeouts(Timeouts::minutes(10))
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&Refined(ACCOUNTS, Accounts), Proof::Address("account_name"))
        .keyed_by("account_name")
        .id("{domain}/{account_name}")
        .hooks_apply(&["password"]);

    fn amend_creation(&self, body: &mut Json) {
        body["password"] = self.password.text().into();
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        engine::update(self, prior, cx).await?;
        if self.password != prior.password {
            super::change_password(ACCOUNTS.of(self, cx)?, self.account_name.text(), &self.password).await?;
        }
        Ok(())
    }
}

/// Writes answer with a task that has no status, so the mailbox itself is watched.
#[derive(Clone, Copy)]
struct Accounts;

#[async_trait]
impl Habits for Accounts {
    async fn create(&self, plain: &Opened, body: &Json) -> transport::Result<Json> {
        plain.objects.post(body).await?.json::<Json>()?;
        Ok(json!({ "accountName": body["accountName"] }))
    }

    async fn complete(&self, plain: &Opened, name: &str) -> transport::Result<()> {
        super::appeared(plain, name).await
    }
}

/// Reads a mailbox of a domain's MX Plan.
#[derive(Model)]
pub struct MailboxLookup {
    #[tf(flatten, computed, except = ["id", "password"], with = (["domain", "account_name"], Attribute::required))]
    mailbox: Mailbox,
}

impl Lookup for MailboxLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_email_domain_account", Upstream::Framework, "index/getEmailDomainAccount");
    const DIALECT: &'static dyn Dialect = &Reading::one("email/domain/{domain}/account/{account_name}");
}

/// Lists the mailboxes of a domain's MX Plan.
#[derive(Model)]
pub struct MailboxList {
    /// The domain.
    #[tf(required, local)]
    domain: Field<String>,
    /// Only those with this name.
    #[tf(optional, keep_if_absent, wire = "accountName")]
    account_name: Field<String>,
    /// Only those with this description.
    #[tf(optional, keep_if_absent)]
    description: Field<String>,
    /// The accounts' names.
    #[tf(reads = "items")]
    accounts: Field<Vec<String>>,
}

impl Lookup for MailboxList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_email_domain_accounts", Upstream::Framework, "index/getEmailDomainAccounts");
    const DIALECT: &'static dyn Dialect = &Reading::list(PATH).parameters(&["accountName", "description"]);
}
