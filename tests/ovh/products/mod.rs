//! What is particular to each product. The suite tests the rest.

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
mod vrack;
