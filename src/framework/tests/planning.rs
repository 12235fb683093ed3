use proptest::prelude::*;

use super::*;

#[tokio::test]
async fn an_update_forgets_only_the_outputs_that_it_may_change() {
    let mut run = Run::with(json!({"size": 1})).await;
    let unknown =
        |planned: Planned| ["id", "zone", "revision", "bytes"].map(|it| planned.object.value.get(it).is_unknown());
    assert_eq!(unknown(run.plan(json!({"size": 1, "tier": "fast"})).await), [false, false, true, false]);
    assert_eq!(unknown(run.plan(json!({"size": 2})).await), [false, false, true, true]);
    assert_eq!(unknown(run.plan(json!({"size": 1, "timeouts": {"delete": "1h"}})).await), [false; 4]);
}

#[tokio::test]
async fn losing_data_is_announced_with_its_cause() {
    let mut run = Run::with(json!({"size": 1})).await;
    for zone in ["b", "?"] {
        assert_eq!(run.plan(json!({"size": 1, "zone": zone})).await.replacing, ["zone"]);
        assert!(run.said().contains(r#"Changing `zone` replaces sample_disk "d1", and the disk's data will be lost."#));
    }
    assert!(run.plan(json!({"size": 1, "image": "new"})).await.replacing.is_empty());
    assert!(run.said().contains("erases the files"));
    run.plan(Json::Null).await;
    assert!(run.said().contains("destroys"));
    run.plan(json!({"size": 2, "zone": "a"})).await;
    assert_eq!(run.said(), "");
}

#[tokio::test]
async fn other_spellings_and_the_old_sdks_zero_values_are_no_change() {
    let mut run = Run::with(json!({"size": 1, "short_note": "", "host_ids": [], "snapshot": ""})).await;
    assert!(run.is_settled(json!({"size": 1})).await);
    assert!(run.is_settled(json!({"size": 1, "zone": "", "tier": "SLOW"})).await);
}

#[tokio::test]
async fn upstreams_null_for_an_empty_list_is_no_change() {
    let mut run = Run::with(json!({"size": 1})).await;
    run.state.private = Private::default();
    assert!(run.is_settled(json!({"size": 1, "host_ids": []})).await);
    assert!(run.is_settled(json!({"size": 1})).await);
}

#[tokio::test]
async fn drift_and_removal_are_changes() {
    let config = json!({"size": 1, "short_note": "mine", "rule": [{"port": 22}]});
    for (key, outside) in
        [("shortNote", json!("")), ("rule", json!([])), ("tier", json!("fast")), ("hosts", json!([{"id": "h"}]))]
    {
        let mut run = Run::with(config.clone()).await;
        run.server().write(json!({key: outside}));
        assert!(!run.is_settled(config.clone()).await, "{key}");
    }
    let mut run = Run::with(config).await;
    run.apply(json!({"size": 1})).await;
    assert_eq!(run.last_request(), json!({"shortNote": "", "rule": []}));
}

#[tokio::test]
async fn a_partly_unknown_list_is_planned_as_written() {
    let planned = Run::new().await.plan(json!({"size": 1, "host_ids": ["h1", "?", null]})).await;
    assert_eq!(planned.object.value.get("host_ids"), &value(json!(["h1", "?", null])));
}

fn configs() -> impl Strategy<Value = Json> {
    use prop::collection::{btree_map, vec};
    use prop::option::of;
    let rules = btree_map(1..5, of("[xy]"), 0..4);
    (1..3, of("slow|FAST"), of("|a|b"), of(vec("[a-c]", 0..4)), rules).prop_map(|(size, tier, note, hosts, rules)| {
        let rules: Vec<_> = rules.into_iter().map(|(port, label)| json!({"port": port, "label": label})).collect();
        json!({"size": size, "tier": tier, "short_note": note, "host_ids": hosts, "rule": rules})
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_sequence_of_applies_settles(configs in prop::collection::vec(configs(), 1..4)) {
        tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
            let mut run = Run::new().await;
            for config in configs {
                run.apply(config.clone()).await;
                assert!(!run.state.value.contains_unknown() && !run.diagnostics.has_errors());
                let applied = run.state.value.clone();
                assert!(run.is_settled(config).await);
                assert_eq!(run.state.value, applied, "a refresh right after apply shows drift");
            }
        });
    }
}
