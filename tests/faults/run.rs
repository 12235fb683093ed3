//! One seeded run: create and update under faults, converge without, and destroy under faults.

use std::time::Duration;
use std::{fs, thread};

use tetra_harness::{Cli, Implementation, Outcome, Schedule, State, Workspace, wait_until};

use crate::TETRA;
use crate::audit::{Harm, strays};
use crate::stacks::{SECRET, Servers, Stack, System};

/// Before and after the update. Volumes are as large as the note is long.
pub const NOTES: [&str; 2] = ["old", "newer"];
const LOG: &str = "debug.log";
/// For the CLI's request to stop to reach the provider. A run is valid whichever comes first.
const TIME_TO_STOP: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Report {
    pub faults: usize,
    pub interruptions: usize,
    /// Commands that met faults and no Ctrl-C, and how many of them succeeded.
    pub stormy_commands: usize,
    pub ridden_out: usize,
    /// Objects that were not in state, of which an error warned.
    pub announced: usize,
    pub harms: Vec<Harm>,
    /// Each command with its faults and its output.
    pub story: String,
}

/// Harm ends a run, since what follows would only show the same harm again.
struct Harmed;

struct Run<'a> {
    stack: Box<dyn Stack + 'a>,
    schedule: Schedule,
    workspace: Workspace,
    report: Report,
}

pub fn run(servers: &Servers, seed: u64, implementation: Implementation) -> Report {
    let (system, schedule) = (System::of(seed), Schedule::default());
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &[system.provider()]);
    workspace.switch_to(implementation);
    // A key pair for each start of the plugin would double the cost of a run.
    workspace.set_env("TF_DISABLE_PLUGIN_TLS", "1");
    workspace.set_env("TF_LOG", "debug");
    workspace.set_env("TF_LOG_PATH", workspace.path(LOG));
    let mut run = Run { stack: servers.stack(system, &schedule), schedule, workspace, report: Report::default() };
    let (Ok(()) | Err(Harmed)) = run.play(seed);
    run.look_for_secrets();
    run.report
}

impl Run<'_> {
    fn play(&mut self, seed: u64) -> Result<(), Harmed> {
        let [create, update, destroy] = [0, 1, 2].map(|stage| 3 * seed + stage);
        for (note, storm) in NOTES.into_iter().zip([create, update]) {
            self.workspace.configure(self.stack.config(note));
            self.under_faults("apply", storm)?;
        }
        self.converge()?;
        self.under_faults("destroy", destroy)?;
        if !self.workspace.state().managed().is_empty() {
            self.without_faults(&["destroy", "-auto-approve", "-json"])?;
            let left = self.stack.objects();
            self.require(left.is_empty(), Harm::Dropped, format!("destroy left {left:?}"))?;
        }
        Ok(())
    }

    fn under_faults(&mut self, verb: &str, seed: u64) -> Result<(), Harmed> {
        let (before, gate) = (self.workspace.state(), self.schedule.storm(seed));
        let mut command = self.workspace.spawn(&[verb, "-auto-approve", "-json"]);
        wait_until("the end, or the moment for Ctrl-C", || command.has_ended() || gate.arrived() > 0);
        let is_interrupted = !command.has_ended();
        if is_interrupted {
            command.interrupt();
            wait_until("the CLI to stop", || command.has_ended() || command.stdout().contains("Interrupt received"));
            thread::sleep(TIME_TO_STOP);
        }
        gate.open();
        let (outcome, faults) = (command.wait(), self.schedule.calm());

        let report = &mut self.report;
        report.story += &format!("== {verb} under faults {faults:#?}\n{outcome}");
        report.faults += faults.len();
        if is_interrupted {
            report.interruptions += 1;
        } else if !faults.is_empty() {
            report.stormy_commands += 1;
            report.ridden_out += usize::from(outcome.success());
        }
        self.audit(&before, &outcome)
    }

    /// An object is excused if its resource's error says to import it, and that then works.
    fn audit(&mut self, before: &State, outcome: &Outcome) -> Result<(), Harmed> {
        let (objects, errors) = (self.stack.objects(), outcome.errors());
        for (harm, stray) in strays(&objects, before, &self.workspace.state()) {
            let is_announced = errors.iter().any(|error| error.address == stray.address && error.mentions("import"));
            self.require(harm == Harm::Orphan && is_announced, harm, format!("state lacks {stray:?}"))?;
            self.report.announced += 1;
            self.without_faults(&["import", "-no-color", stray.address, &stray.import_id])?;
        }
        Ok(())
    }

    fn converge(&mut self) -> Result<(), Harmed> {
        let before = self.workspace.state();
        let applied = self.without_faults(&["apply", "-auto-approve", "-json"])?;
        if !applied.actions().is_empty() {
            self.without_faults(&["plan", "-no-color", "-detailed-exitcode"])?;
        }
        let (objects, after) = (self.stack.objects(), self.workspace.state());
        for (harm, stray) in strays(&objects, &before, &after) {
            self.require(false, harm, format!("state lacks {stray:?}"))?;
        }
        let is_reached = objects.len() == after.managed().len() && objects.iter().all(|it| it.note == NOTES[1]);
        self.require(is_reached, Harm::Unconverged, format!("the server has {objects:?}"))
    }

    fn without_faults(&mut self, arguments: &[&str]) -> Result<Outcome, Harmed> {
        let outcome = self.workspace.run(arguments);
        self.report.story += &format!("== {} without faults\n{outcome}", arguments[0]);
        self.require(outcome.success(), Harm::Unconverged, "that should have succeeded".into())?;
        Ok(outcome)
    }

    fn look_for_secrets(&mut self) {
        let log = String::from_utf8_lossy(&fs::read(self.workspace.path(LOG)).unwrap()).into_owned();
        assert!(log.contains("provider.terraform-provider-"), "the provider logged nothing");
        let mut secrets = self.schedule.tokens();
        secrets.extend([SECRET, self.stack.credential()].map(str::to_owned));
        let mut lines = log.lines().chain(self.report.story.lines());
        let leak = lines.find(|line| secrets.iter().any(|secret| line.contains(secret))).map(str::to_owned);
        let (Ok(()) | Err(Harmed)) = self.require(leak.is_none(), Harm::Leak, leak.unwrap_or_default());
    }

    fn require(&mut self, holds: bool, otherwise: Harm, evidence: String) -> Result<(), Harmed> {
        if holds {
            return Ok(());
        }
        self.report.harms.push(otherwise);
        self.report.story += &format!("!! {otherwise:?}: {evidence}\n");
        Err(Harmed)
    }
}
