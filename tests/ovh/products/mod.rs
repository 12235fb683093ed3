//! What is particular to each product. The suite tests the rest.

mod cloud_compute;
mod cloud_network;
mod cloud_user;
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
mod registry;
mod vrack;
