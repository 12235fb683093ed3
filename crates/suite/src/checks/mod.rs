//! The checks that every type must pass. docs/testing.md says what each demands.

mod arguments;
mod creates;
mod damage;
mod import;
mod lifecycle;
mod refusals;
mod rival;

use anyhow::{Result, ensure};
pub use arguments::{probes, with};
pub use refusals::{denial, foreign_404s, maintenance_page};

use crate::subject::Subject;
use crate::system::System;

type Check = fn(&mut Subject) -> Result<()>;

/// In an order that lets each start from what the one before has left.
const CHECKS: &[(&str, Check)] = &[
    ("import", import::of_the_example),
    ("drift", arguments::drift),
    ("changes", arguments::changes),
    ("refused", lifecycle::refused),
    ("damage", damage::replies),
    ("forbidden", refusals::forbidden),
    ("foreign_404", refusals::foreign_404),
    ("maintenance", refusals::maintenance),
    ("rival", rival::write),
    ("update", lifecycle::update),
    ("deleted", lifecycle::deleted_outside),
    ("spelled", import::spelled_otherwise),
    ("storm", creates::storm),
    ("late_create", creates::late),
    ("together", creates::together),
    ("look_alike", creates::look_alike),
    ("stall", creates::stall),
];
/// What else a fixture may be exempt from.
const OTHERS: [&str; 5] = ["revert", "secrets", "generated", "adopted", "campaign"];

pub fn run(system: &System, kind: &str) -> Result<()> {
    let fixture = system.fixture(kind)?;
    for exempt in fixture.exemptions.keys() {
        let check = exempt.split('.').next().unwrap_or_default();
        ensure!(CHECKS.iter().any(|it| it.0 == check) || OTHERS.contains(&check), "there is no check `{check}`");
    }
    let mut subject = Subject::new(system, &fixture)?;
    match subject.prepare().and_then(|()| lifecycle::create(&mut subject)) {
        Ok(()) => run_checks(&mut subject),
        Err(error) => subject.findings.push(format!("[create] {error:#}")),
    }
    conclude(subject)
}

fn run_checks(subject: &mut Subject) {
    let chosen = std::env::var("CHECKS").unwrap_or_default();
    for &(name, check) in CHECKS {
        let is_chosen = chosen.is_empty() || chosen.split(',').any(|it| it == name);
        if is_chosen
            && !subject.fixture.is_exempt(name)
            && let Err(error) = check(subject)
        {
            subject.flag(name, format!("{error:#}"));
        }
    }
    match subject.user.leak(subject.gateway.schedule.tokens()) {
        Ok(None) => {}
        Ok(Some(line)) => subject.flag("secrets", format!("a secret is in the log or a diagnostic: {line}")),
        Err(error) => subject.flag("secrets", error),
    }
}

/// Cleans up, and fails with all that was found.
pub fn conclude(mut subject: Subject) -> Result<()> {
    if let Err(error) = subject.clean_up() {
        subject.findings.push(format!("[destroy] {error:#}"));
    }
    ensure!(subject.findings.is_empty(), "{}", subject.findings.join("\n"));
    Ok(())
}
