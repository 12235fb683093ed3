//! The first login, users, tokens, and the server's own settings.

mod bootstrap;
mod custom_user_token;
mod feature;
mod principal;
mod setting;
mod token;
mod user;

use crate::clients::rancher2::{Client, Type};
use crate::framework::prelude::*;

static USERS: Type = Type::norman("user", "users", "user");

pub fn register(registry: &mut Registry<Client>) {
    registry
        .resource::<bootstrap::Bootstrap>()
        .resource::<custom_user_token::CustomUserToken>()
        .resource::<feature::Feature>()
        .resource::<setting::Setting>()
        .resource::<token::Token>()
        .resource::<user::User>()
        .data_source::<principal::PrincipalLookup>()
        .data_source::<setting::SettingLookup>()
        .data_source::<user::UserLookup>()
        .ephemeral::<token::TemporaryToken>();
}
