use super::*;

#[tokio::test]
async fn an_object_with_an_id_reaches_state_on_panic_timeout_and_stop() {
    let run = Run::with(json!({"size": 1, "short_note": "panic"})).await;
    assert!(run.said().contains("tetra panicked: a slip"), "{}", run.said());
    assert_eq!(run.state.value.get("id"), &"d1".into());
    assert!(!run.state.value.contains_unknown());

    let run = Run::with(json!({"size": 1, "short_note": "hang", "timeouts": {"create": "1ms"}})).await;
    assert!(run.said().contains("(last seen: creating): timed out after 1ms"), "{}", run.said());
    assert_eq!(run.state.value.get("id"), &"d1".into());

    let mut run = Run::new().await;
    run.session.stop.cancel();
    run.apply(json!({"size": 1, "short_note": "hang"})).await;
    assert!(run.said().contains("interrupted"), "{}", run.said());
    assert_eq!(run.state.value.get("id"), &"d1".into());
}

#[tokio::test]
async fn a_failed_create_undoes_its_steps_and_records_nothing() {
    let run = Run::with(json!({"size": 1, "short_note": "undo"})).await;
    assert!(run.diagnostics.has_errors() && run.state.value.is_null());
    assert!(run.server().disk.lock().unwrap().is_none());
}

#[tokio::test]
async fn a_failed_update_keeps_the_prior_state() {
    let mut run = Run::with(json!({"size": 1})).await;
    let prior = run.state.value.clone();
    run.apply(json!({"size": 2, "short_note": "fail"})).await;
    assert!(run.diagnostics.has_errors());
    assert_eq!(run.state.value, prior);
}

#[tokio::test]
async fn not_found_ends_a_delete_only_when_the_object_itself_is_gone() {
    let mut run = Run::with(json!({"size": 1})).await;
    run.apply(Json::Null).await;
    assert!(run.diagnostics.has_errors() && !run.state.value.is_null());

    *run.server().disk.lock().unwrap() = None;
    run.apply(Json::Null).await;
    assert!(!run.diagnostics.has_errors() && run.state.value.is_null());
}

#[tokio::test]
async fn a_write_only_secret_is_sent_per_version_and_never_stored() {
    let config = |secret, version| json!({"size": 1, "passphrase_wo": secret, "passphrase_wo_version": version});
    let mut run = Run::with(config("first-secret", 1)).await;
    assert_eq!(run.last_request()["passphrase"], "first-secret");
    // The server returns the passphrase on every read.
    assert!(run.is_settled(config("not-sent", 1)).await);

    run.apply(config("second-secret", 2)).await;
    assert_eq!(run.last_request(), json!({"passphrase": "second-secret"}));
    run.refresh().await;
    assert!(!run.state.value.to_string().contains("secret"));

    run.apply(json!({"size": 1})).await;
    assert_eq!(run.last_request(), json!({"passphrase": ""}));
}

#[tokio::test]
async fn an_import_settles_and_is_never_replaced_for_what_cannot_be_read() {
    let mut run = Run::with(json!({"size": 1, "snapshot": "s1"})).await;
    run.state = run.disk().import_id("d1").unwrap();
    assert!(run.is_settled(json!({"size": 1})).await);
    assert!(run.is_settled(json!({"size": 1, "short_note": ""})).await);

    assert!(run.plan(json!({"size": 1, "snapshot": "s1"})).await.replacing.is_empty());
    assert!(run.said().contains("`snapshot` is recorded, not applied"));
    run.apply(json!({"size": 1, "snapshot": "s1"})).await;
    assert_eq!(run.plan(json!({"size": 1, "snapshot": "s2"})).await.replacing, ["snapshot"]);
}

#[tokio::test]
async fn unknown_settings_keep_state_and_warn() {
    let mut run = Run::with(json!({"size": 1})).await;
    let prior = run.state.value.clone();
    run.session.configure(value(json!({"address": "?"})), &mut Diagnostics::default()).await;
    run.refresh().await;
    assert_eq!(run.state.value, prior);
    assert!(run.said().contains("not refreshed") && !run.diagnostics.has_errors());
}

#[tokio::test]
async fn older_state_is_upgraded_and_newer_state_is_refused() {
    let run = Run::new().await;
    let state = run.disk().upgrade(0, value(json!({"id": "d1", "gigabytes": "3", "dropped": true}))).unwrap();
    assert_eq!(state, run.config(json!({"id": "d1", "size": 3, "tier": "slow"})));
    assert!(run.disk().upgrade(2, state.clone()).unwrap_err().cause.message.contains("Upgrade tetra"));
    assert!(run.disk().upgrade(1, value(json!({"size": []}))).unwrap_err().cause.message.contains("`size`"));
    assert_eq!(run.disk().move_from(Disk::ABOUT.name, 1, state.clone()).unwrap(), state);
    assert!(run.disk().move_from("sample_other", 1, state).is_err());
}

#[test]
fn private_state_keeps_upstreams_entries_and_stays_readable_to_it() {
    let mut private = Private::decode(br#"{"schema_version":"1"}"#);
    private.ours.insert("revision".into(), 7.into());
    let bytes = private.encode();
    assert_eq!(bytes, br#"{"schema_version":"1","tetra":"eyJyZXZpc2lvbiI6N30="}"#);
    assert_eq!(Private::decode(&bytes).ours["revision"], 7);
    assert!(Private::decode(b"null").encode().is_empty());
}
