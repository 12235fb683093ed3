use std::time::Duration;

use super::*;
use crate::framework::gate;

/// A disk that has been refreshed, behind a closed gate.
async fn refreshed(cli_version: &str) -> Run {
    let mut run = Run::with(json!({"size": 1})).await;
    let settings = gate::with_settings(Sample::schema()).shape(value(json!({"refuse_data_loss": true})));
    run.session.open_journal(&settings, cli_version);
    run.session.gate.configure(&settings, &mut Diagnostics::default());
    run.refresh().await;
    run
}

async fn is_create_refused(run: &Run) -> bool {
    let mut said = Diagnostics::default();
    run.disk().plan(&run.session, Stored::default(), run.config(json!({"size": 2})), &mut said).await;
    said.has_errors()
}

#[tokio::test(start_paused = true)]
async fn an_object_that_is_refreshed_and_never_planned_goes_with_one_create() {
    let run = refreshed("1.11.5").await;
    let (first, second) = tokio::join!(is_create_refused(&run), is_create_refused(&run));
    assert_ne!(first, second);
}

#[tokio::test(start_paused = true)]
async fn an_object_whose_plan_comes_late_is_not_taken_for_tainted() {
    let run = refreshed("1.11.5").await;
    let late_plan = async {
        tokio::time::sleep(Duration::from_secs(2)).await;
        let config = run.config(json!({"size": 1}));
        run.disk().plan(&run.session, run.state.clone(), config, &mut Diagnostics::default()).await
    };
    assert!(!tokio::join!(is_create_refused(&run), late_plan).0);
}

#[tokio::test(start_paused = true)]
async fn nothing_is_taken_for_tainted_under_pulumi() {
    assert!(!is_create_refused(&refreshed("pulumi-terraform-bridge").await).await);
}
