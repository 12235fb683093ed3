use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::checksum::{Verdict, compare};
use super::networks::{Entry, Given, Mistake, mistakes};
use super::root_disk::{UserData, user_data};
use super::spec::{as_written, results_from, same};
use super::{power, security_groups};

/// Network entries as a user may write them, each with the API's spelling.
fn spellings() -> Vec<(Value, Value)> {
    let private = json!({ "id": "b", "subnetId": "s" });
    vec![
        (json!({ "autoAssignPublicIp": true, "ip": "" }), json!({ "autoAssignPublicIp": true })),
        (json!({ "ip": "2001:DB8:0:0::10" }), json!({ "ip": "2001:db8::10" })),
        (json!({ "ip": "2001:0db8::0010" }), json!({ "ip": "2001:db8::10" })),
        (private.clone(), private.clone()),
        (json!({ "id": "b", "subnetId": "s", "autoAssignPublicIp": false }), private),
        (
            json!({ "id": "a", "subnetId": "t", "ip": "fd00:0::1" }),
            json!({ "id": "a", "subnetId": "t", "ip": "fd00::1" }),
        ),
    ]
}

/// A written list, with duplicates, and the same entries as the API gives them, in any order.
fn written_and_echoed() -> impl Strategy<Value = (Vec<Value>, Vec<Value>)> {
    vec(select(spellings()), 0..8).prop_flat_map(|pairs| {
        let (written, echoed): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (Just(written), Just(echoed).prop_shuffle())
    })
}

fn volumes<'a>(ids: impl IntoIterator<Item = &'a u8>) -> Value {
    json!({ "volumes": ids.into_iter().map(|id| json!({ "id": id })).collect::<Value>() })
}

fn entry([network_id, subnet_id, ip, auto_assign_public_ip]: [Given; 4]) -> Entry {
    Entry { network_id, subnet_id, ip, auto_assign_public_ip }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn networks_come_back_as_written_and_reordering_writes_nothing((written, echoed) in written_and_echoed()) {
        let (written, echoed) = (json!({ "networks": written }), json!({ "networks": echoed }));
        prop_assert_eq!(&as_written("", &written, &echoed), &written);
        prop_assert_eq!(compare(&echoed, &written, &echoed), Verdict::Satisfied);
    }

    #[test]
    fn an_entry_added_elsewhere_goes_last((mut written, mut live) in written_and_echoed(), position in 0..8_usize) {
        let before = json!(written);
        live.insert(position.min(live.len()), json!({ "ip": "192.0.2.1" }));
        written.push(json!({ "ip": "192.0.2.1" }));
        prop_assert_eq!(as_written("networks", &before, &live.into()), json!(written));
    }

    #[test]
    fn spelling_never_hides_drift((written, _) in written_and_echoed(), (_, live) in written_and_echoed()) {
        let shown = as_written("networks", &json!(written), &json!(live));
        prop_assert!(same("networks", &shown, &json!(live)));
        prop_assert_eq!(shown.as_array().map(Vec::len), Some(live.len()));
    }

    #[test]
    fn a_list_is_written_exactly_when_no_change_would_be_undone(
        base in btree_set(0..4_u8, 0..4), planned in btree_set(0..4_u8, 0..4), live in btree_set(0..4_u8, 0..4),
    ) {
        let undoes = base.symmetric_difference(&live).any(|id| planned.contains(id) != live.contains(id));
        let expected = match (undoes, planned == live) {
            (true, _) => Verdict::Conflict(vec!["volumes".into()]),
            (false, true) => Verdict::Satisfied,
            (false, false) => Verdict::Write,
        };
        prop_assert_eq!(compare(&volumes(&base), &volumes(&planned), &volumes(live.iter().rev())), expected);
    }

    #[test]
    fn every_overwritten_scalar_is_named(names in [0..3_u8, 0..3, 0..3], sizes in [0..3_u8, 0..3, 0..3]) {
        let [base, planned, live] = [0, 1, 2].map(|n| json!({ "name": names[n], "size": sizes[n] }));
        let lost = [("name", names), ("size", sizes)].into_iter().filter(|(_, [b, p, l])| l != b && l != p);
        let named = match compare(&base, &planned, &live) {
            Verdict::Conflict(fields) => fields,
            _ => Vec::new(),
        };
        prop_assert_eq!(named, lost.map(|(field, _)| field).collect::<Vec<_>>());
    }

    #[test]
    fn an_unknown_value_is_blamed_only_if_no_outcome_is_right(
        given in prop::array::uniform4(select(&[Given::No, Given::Yes, Given::Maybe][..])),
    ) {
        // network_id, subnet_id, ip, auto_assign_public_ip
        let shapes = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 1, 0, 0], [1, 1, 1, 0]];
        let fits = |shape: &[u8; 4]| shape.iter().zip(given).all(|(set, g)| g == Given::Maybe || (*set == 1) == (g == Given::Yes));
        let (passes, can_be_right) = (mistakes(&[entry(given)]).is_empty(), shapes.iter().any(fits));
        prop_assert!(passes == can_be_right || passes && given.contains(&Given::Maybe));
    }

    #[test]
    fn security_groups_settle_and_warn_once(configured in option::of(vec(0..3_u8, 0..3)), prior in option::of(vec(0..3_u8, 0..3))) {
        let (configured, prior) = (configured.as_deref(), prior.as_deref());
        let applied = security_groups::planned(configured, prior).or(Some(&[9]));
        prop_assert!(configured.is_none() || applied == configured);
        prop_assert!(configured.is_some() || prior.is_none() || applied == prior);
        prop_assert_eq!(security_groups::planned(configured, applied), applied);
        prop_assert_eq!(security_groups::stops_inbound_traffic(configured, prior), applied == Some(&[]) && prior != applied);
        prop_assert!(!security_groups::stops_inbound_traffic(configured, applied));
    }

    #[test]
    fn an_import_or_an_unchanged_value_never_reinstalls(value in option::of("[ab]{0,2}"), was_imported: bool) {
        prop_assert_ne!(user_data(None, value.as_deref(), true), UserData::Reinstalls);
        prop_assert_eq!(user_data(value.as_deref(), value.as_deref(), was_imported), UserData::Untouched);
        prop_assert_eq!(user_data(value.as_deref(), None, was_imported), UserData::Untouched);
        prop_assert_eq!(user_data(Some("c"), value.as_deref(), was_imported) == UserData::Reinstalls, value.is_some());
    }

    #[test]
    fn one_stopover_is_enough(from in option::of(select(&power::STATES[..])), to in select(&power::STATES[..])) {
        if let Some(via) = power::stopover(from, to) {
            prop_assert_eq!((power::stopover(from, via), power::stopover(Some(via), to)), (None, None));
        }
    }
}

#[test]
fn only_frozen_states_need_a_stopover() {
    assert_eq!(power::stopover(Some("PAUSED"), "SHUTOFF"), Some("ACTIVE"));
    assert_eq!(power::stopover(None, "SUSPENDED"), Some("ACTIVE"));
    assert_eq!(power::stopover(Some("SHUTOFF"), "SHELVED"), None);
}

#[test]
fn a_second_automatic_entry_is_the_one_blamed() {
    let automatic = entry([Given::No, Given::No, Given::No, Given::Yes]);
    assert_eq!(mistakes(&[automatic, automatic]), [(1, Mistake::SecondAutomatic)]);
}

#[test]
fn defaults_are_not_drift_but_other_values_and_the_order_of_name_servers_are() {
    let written = json!({ "shares": [{ "id": "a" }, { "id": "b" }], "dnsNameservers": ["::1", "::2"], "volumes": [] });
    let read_only = json!({ "id": "a", "accessLevel": "READ_ONLY" });
    let live =
        json!({ "shares": [read_only, { "id": "b", "accessLevel": "READ_WRITE" }], "dnsNameservers": ["::2", "::1"] });
    assert_eq!(
        as_written("", &written, &live),
        json!({ "shares": [{ "id": "b" }, read_only], "dnsNameservers": ["::2", "::1"], "volumes": [] })
    );
}

#[test]
fn an_object_with_more_than_defaults_added_is_someone_elses() {
    let sent = json!({ "name": "a", "location": { "region": "R" }, "userData": "eA==" });
    let live = json!({ "name": "a", "location": { "region": "R", "availabilityZone": "z" }, "powerState": "ACTIVE" });
    assert!(results_from(&sent, &live));
    assert!(!results_from(&sent, &json!({ "name": "a", "location": { "region": "S" } })));
    assert!(!results_from(&sent, &json!({ "name": "a", "location": { "region": "R" }, "description": "theirs" })));
}
