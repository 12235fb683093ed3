use std::time::Duration;

use super::*;

async fn mistakes(config: Json) -> String {
    let mut run = Run::new().await;
    let mut diagnostics = Diagnostics::default();
    run.disk().validate(&run.config(config), true, &mut diagnostics);
    run.diagnostics = diagnostics;
    run.said()
}

#[tokio::test]
async fn every_mistake_is_reported_at_once_and_at_its_place() {
    let said = mistakes(json!({
        "size": 0, "tier": "warm", "image": "i", "snapshot": "s", "rule": [{"port": 1.5}],
        "passphrase": "plain", "passphrase_wo": "hidden", "timeouts": {"create": "soon"},
    }))
    .await;
    for expected in [
        "size: Invalid `size`: The value 0 must be at least 1.",
        r#"The value "warm" must be one of "slow", "fast"."#,
        "Only one of `image`, `snapshot` can be set.",
        "rule.port: Invalid `rule.port`: The value 1.5 must be a whole number",
        "`passphrase` cannot be set together with `passphrase_wo`.",
        "`passphrase_wo` needs `passphrase_wo_version`",
        r#"timeouts.create: Invalid `timeouts.create`: The value "soon" is not a duration"#,
    ] {
        assert!(said.contains(expected), "no {expected:?} in:\n{said}");
    }
}

#[tokio::test]
async fn unknown_and_empty_values_conflict_with_nothing() {
    assert_eq!(mistakes(json!({"size": "?", "image": "", "snapshot": "s", "rule": "?"})).await, "");
    assert_eq!(mistakes(json!({"size": 1, "image": "?", "snapshot": "s"})).await, "");
}

#[test]
fn durations_are_read_as_go_writes_them() {
    for (text, millis) in
        [("0", 0), ("100ms", 100), (" 10s ", 10_000), ("1.5m", 90_000), ("1h30m", 5_400_000), ("2000us", 2)]
    {
        assert_eq!(check::parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
    }
    for text in ["", "10", "-1s", "ten seconds"] {
        assert!(check::parse_duration(text).is_err(), "{text}");
    }
}
