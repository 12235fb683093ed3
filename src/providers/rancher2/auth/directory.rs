//! The providers that check passwords against a directory: Active Directory, FreeIPA and OpenLDAP.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::common::Access;
use super::dialect::TEST_LOGIN;
use crate::framework::prelude::*;
use crate::providers::rancher2::dialect::as_stored;

#[derive(Model)]
#[tf(camel_case, each = as_stored)]
struct Directory {
    /// The host names or addresses of the directory's servers.
    #[tf(required)]
    servers: Field<Vec<String>>,
    /// Their port.
    #[tf(default = 389)]
    port: Field<i64>,
    /// Connects over TLS, usually to port 636.
    #[tf(optional, computed)]
    tls: Field<bool>,
    /// Connects in clear and then switches to TLS.
    #[tf(optional, computed, wire = "starttls")]
    start_tls: Field<bool>,
    /// How many milliseconds Rancher waits for a server.
    #[tf(default = 5000)]
    connection_timeout: Field<i64>,
    /// The password of the account with which Rancher searches the directory.
    #[tf(required, secret, unreadable)]
    service_account_password: Field<String>,
    /// The distinguished name under which users are looked for.
    #[tf(required)]
    user_search_base: Field<String>,
    /// The object class of users.
    #[tf(optional, computed)]
    user_object_class: Field<String>,
    /// The attribute that holds what a user logs in as.
    #[tf(optional, computed)]
    user_login_attribute: Field<String>,
    /// The attribute that holds the name to show for a user.
    #[tf(optional, computed)]
    user_name_attribute: Field<String>,
    /// The attributes that a search for users looks at, joined by `|`.
    #[tf(optional, computed)]
    user_search_attribute: Field<String>,
    /// The attribute that tells whether an account is disabled.
    #[tf(optional, computed)]
    user_enabled_attribute: Field<String>,
    /// The distinguished name under which groups are looked for, if not `user_search_base`.
    #[tf(optional, computed)]
    group_search_base: Field<String>,
    /// The object class of groups.
    #[tf(optional, computed)]
    group_object_class: Field<String>,
    /// The attribute that holds the name to show for a group.
    #[tf(optional, computed)]
    group_name_attribute: Field<String>,
    /// The attribute that a search for groups looks at.
    #[tf(optional, computed)]
    group_search_attribute: Field<String>,
    /// The attribute of a group by which its members refer to it.
    #[tf(optional, computed, wire = "groupDNAttribute")]
    group_dn_attribute: Field<String>,
    /// The attribute of a group that lists its members.
    #[tf(optional, computed)]
    group_member_mapping_attribute: Field<String>,
    /// The attribute of a user by which that list names them.
    #[tf(optional, computed)]
    group_member_user_attribute: Field<String>,
    /// Also counts the groups that a user's groups are members of.
    #[tf(optional, computed)]
    nested_group_membership_enabled: Field<bool>,
    #[tf(flatten, under = TEST_LOGIN, each = Attribute::unreadable)]
    test_login: TestLogin,
    #[tf(flatten)]
    access: Access,
}

#[derive(Model)]
struct TestLogin {
    /// A user of the directory, as whom Rancher logs in before it saves an enabled configuration. Rancher then links
    /// this user to the owner of the provider's API key, whose rights they get.
    #[tf(required, wire = "username")]
    test_username: Field<String>,
    /// That user's password.
    #[tf(required, secret, wire = "password")]
    test_password: Field<String>,
}

/// Lets people log in to Rancher with their Active Directory account.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct ActiveDirectory {
    /// The account with which Rancher searches the directory.
    #[tf(required, sensitive)]
    service_account_username: Field<String>,
    /// The NetBIOS domain for logins that name none.
    #[tf(optional)]
    default_login_domain: Field<String>,
    /// The authorities that vouch for the servers, as PEM text.
    #[tf(optional, sensitive)]
    certificate: Field<String>,
    /// The bits of `user_enabled_attribute` that mark an account as disabled.
    #[tf(default = 2)]
    user_disabled_bit_mask: Field<i64>,
    /// An LDAP filter that narrows searches for users.
    #[tf(optional, computed)]
    user_search_filter: Field<String>,
    /// An LDAP filter that narrows searches for groups.
    #[tf(optional, computed)]
    group_search_filter: Field<String>,
    #[tf(flatten)]
    directory: Directory,
}

/// Lets people log in to Rancher with their OpenLDAP account.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct OpenLdap {
    /// The account with which Rancher searches the directory.
    #[tf(required, sensitive)]
    service_account_distinguished_name: Field<String>,
    /// The authorities that vouch for the servers, as PEM text in Base64.
    #[tf(optional, sensitive, apply = in_base64)]
    certificate: Field<String>,
    /// The bits of `user_enabled_attribute` that mark an account as disabled.
    #[tf(optional, computed)]
    user_disabled_bit_mask: Field<i64>,
    /// The attribute of a user that lists their groups.
    #[tf(optional, computed)]
    user_member_attribute: Field<String>,
    /// An LDAP filter that narrows searches for users.
    #[tf(optional)]
    user_search_filter: Field<String>,
    /// An LDAP filter that narrows searches for groups.
    #[tf(optional)]
    group_search_filter: Field<String>,
    #[tf(flatten)]
    directory: Directory,
}

/// Lets people log in to Rancher with their FreeIPA account.
#[derive(Model)]
pub struct FreeIpa {
    // Rancher stores this field for FreeIPA too, but does not show it.
    #[tf(flatten, with = (["nested_group_membership_enabled"], Attribute::unreadable))]
    ldap: OpenLdap,
}

/// Rancher has the text itself, trimmed.
fn in_base64(attribute: Attribute) -> Attribute {
    attribute
        .check(check::text(|encoded| decoded(encoded).ok_or_else(|| "is not text in Base64".to_owned())))
        .same_as(|a, b| decoded(a).zip(decoded(b)).is_some_and(|(a, b)| a.trim() == b.trim()))
        .convert(Conversion {
            to_wire: |encoded| encoded.as_str().and_then(decoded).map_or(encoded, Json::from),
            from_wire: |text| text.as_str().map(|text| BASE64_STANDARD.encode(text)).map_or(text, Json::from),
        })
}

fn decoded(encoded: &str) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(encoded.replace(['\r', '\n'], "")).ok()?;
    String::from_utf8(bytes).ok()
}
