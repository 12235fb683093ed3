//! The routes of each product, from OVHcloud's published models.

mod account;
mod cloud_compute;
mod cloud_network;
mod cloud_user;
mod connect;
mod database;
mod dedicated_server;
mod domain;
mod file_storage;
mod iam;
mod ip;
mod key_manager;
mod kubernetes;
mod load_balancer;
mod logs;
mod object_storage;
mod okms;
mod order;
mod private_database;
mod registry;
mod services;
mod vrack;

use crate::table::Table;

pub fn declare(api: &mut Table) {
    services::declare(api);
    account::declare(api);
    cloud_compute::declare(api);
    cloud_network::declare(api);
    cloud_user::declare(api);
    connect::declare(api);
    database::declare(api);
    dedicated_server::declare(api);
    domain::declare(api);
    file_storage::declare(api);
    iam::declare(api);
    ip::declare(api);
    key_manager::declare(api);
    kubernetes::declare(api);
    load_balancer::declare(api);
    logs::declare(api);
    object_storage::declare(api);
    okms::declare(api);
    order::declare(api);
    private_database::declare(api);
    registry::declare(api);
    vrack::declare(api);
}
