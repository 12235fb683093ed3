//! Every field of every driver: sent under its wire name, changed, read back, imported and cleared.

use serde_json::Value;
use tetra::planning::rancher2::driver_fields::is_blank;
use tetra_harness::Action::{Create, Update};
use tetra_harness::{Apply, Cli, Import, State};
use tetra_rancher_sim::Simulator;

use crate::fields::{CREDENTIALS, Field, MACHINES, Sample, TEMPLATES, config, samples};
use crate::support::{edit, scenario, server, stored};

/// Each field went out under upstream's wire name. A flag that is off may be left out of a creation.
fn assert_sent(server: &Simulator, samples: &[Sample], method: &str, round: usize) {
    let requests = server.take_requests();
    for sample in samples {
        let is_ours = |body: &&Value| {
            body["name"] == sample.name && body[sample.block.wire].is_object()
                || body["metadata"]["generateName"] == format!("nc-{}-", sample.name)
        };
        let body = requests.iter().filter(|it| it.method == method).map(|it| &it.body).rfind(is_ours);
        let sent = sample.within(body.unwrap_or_else(|| panic!("no {method} for {}", sample.address())));
        for field in &sample.fields {
            let (actual, expected) = (&sent[field.wire], field.wire_value(round));
            assert!(*actual == expected || round == 1 && actual.is_null() && expected == false, "{field:?}: {sent}");
        }
    }
}

/// The server has upstream's default in each field that is left out, or at least none of the old value.
fn assert_cleared(server: &Simulator, state: &State, samples: &[Sample]) {
    for sample in samples {
        let object = stored(server, state, &sample.address());
        for field in sample.fields.iter().filter(|it| !sample.needs(it) && !it.is("computed")) {
            let actual = &sample.within(&object)[field.wire];
            match field.default {
                Some(default) => assert_eq!(actual, default, "{field:?}"),
                None if field.ty == "bool" => assert!(is_blank(actual) || actual == "false", "{field:?}: {actual}"),
                None if field.ty == "number" => assert_ne!(*actual, field.value(2).to_string(), "{field:?}"),
                None => assert!(!actual.to_string().contains(&format!("{}-", field.name())), "{field:?}: {actual}"),
            }
        }
    }
}

fn round_trip(owner: &str, cli: Cli) {
    let (server, samples) = (&server(), &samples(owner));
    let addresses = || samples.iter().map(Sample::address);
    let hidden = |sample: &Sample| -> Vec<String> {
        sample.fields.iter().filter(|it| sample.needs(it) && !it.is_readable()).map(|it| sample.path(it)).collect()
    };
    let mut import = Import::of(addresses());
    for sample in samples {
        let (address, hidden) = (sample.address(), hidden(sample));
        let ignored: Vec<_> = hidden.iter().map(String::as_str).chain(["annotations", "resource_version"]).collect();
        import = import.ignoring(&address, &ignored);
        if !hidden.is_empty() {
            import = import.then_updates(&address);
        }
    }
    // Something to read back, for each driver that has any.
    let drifting = |sample: &Sample| sample.fields.iter().copied().find(|it| it.ty == "string" && it.is_readable());
    let drifted = samples.iter().filter(|sample| drifting(sample).is_some()).map(Sample::address);
    let drift = |state: &State| {
        for (sample, field) in samples.iter().filter_map(|sample| Some((sample, drifting(sample)?))) {
            edit(server, state, &sample.address(), |object| {
                let fields = if owner == MACHINES { object } else { &mut object[sample.block.wire] };
                fields[field.wire] = "drifted".into();
            });
        }
    };
    scenario(server)
        .secrets(["secret_key-1", "password-1", "password-2", "simulatedsecret"])
        .step(
            Apply::config(config(samples, 1, |_| true))
                .expect_all(addresses(), Create)
                .check(|_| assert_sent(server, samples, "POST", 1)),
        )
        .step(
            Apply::config(config(samples, 2, |_| true))
                .expect_all(addresses(), Update)
                .check(|_| assert_sent(server, samples, "PUT", 2)),
        )
        .step(Apply::after_drift(drift).expect_all(drifted, Update).nothing_else())
        .step(Apply::config(config(samples, 2, Field::is_readable)))
        .step(import)
        .step(Apply::config(config(samples, 2, |_| false)).check(|state| assert_cleared(server, state, samples)))
        .run(cli);
}

#[test]
fn node_templates() {
    assert_eq!(samples(TEMPLATES).len(), 11);
    round_trip(TEMPLATES, Cli::Tofu);
}

#[test]
fn machine_configs() {
    assert_eq!(samples(MACHINES).len(), 9);
    round_trip(MACHINES, Cli::Terraform);
}

#[test]
fn cloud_credentials() {
    assert_eq!(samples(CREDENTIALS).len(), 9);
    round_trip(CREDENTIALS, Cli::Tofu);
}

#[test]
fn what_the_server_fills_in_is_no_change() {
    let server = &server();
    let mut samples = samples(MACHINES);
    samples.extend(
        crate::fields::samples(TEMPLATES).into_iter().filter(|it| matches!(&*it.name, "openstack" | "vsphere")),
    );
    let filled = [
        "amazonec2_config.0.http_protocol_ipv6",
        "google_config.0.scopes",
        "google_config.0.username",
        "openstack_config.0.volume_size",
    ];
    let ignored =
        [&filled[..], &["vsphere_config.0.graceful_shutdown_timeout", "annotations", "resource_version"]].concat();
    let import = samples.iter().fold(Import::all(), |import, sample| import.ignoring(&sample.address(), &ignored));
    scenario(server).step(Apply::config(config(&samples, 1, |_| false))).step(import).run(Cli::Tofu);
}
