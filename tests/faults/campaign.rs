//! Many runs at once, and their counts.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs, thread};

use tetra_harness::Implementation;

use crate::audit::Harm;
use crate::run::{Report, run};
use crate::stacks::{Servers, System};

/// Three seeds for each system.
const SAMPLE: [u64; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 19, 29];

type Reports = BTreeMap<u64, Report>;

#[test]
fn a_sample_of_seeds_does_no_harm() {
    let reports = play(&SAMPLE, SAMPLE.len(), "tetra", |_| Implementation::Tetra);
    assert_harmless(&reports, &SAMPLE);
    for (system, runs) in by_system(&reports) {
        assert!(runs.iter().any(|run| run.faults > 0), "no fault reached {system:?}");
    }
}

#[test]
#[ignore = "long: run `make faults`"]
fn campaign_of_tetra() {
    let seeds = seeds();
    assert_harmless(&play(&seeds, setting("JOBS") as usize, "tetra", |_| Implementation::Tetra), &seeds);
}

#[test]
#[ignore = "long: run `make faults PEERS=DIR`"]
fn campaign_of_upstream() {
    let seeds = seeds();
    let reports = play(&seeds, setting("JOBS") as usize, "upstream", System::upstream);
    assert_eq!(reports.len(), seeds.len(), "some runs could not be judged");
}

fn seeds() -> Vec<u64> {
    let only = env::var("TETRA_FAULTS_ONLY").unwrap_or_default();
    let is_chosen = |seed: &u64| only.is_empty() || System::of(*seed).provider() == only;
    let seeds: Vec<_> = (setting("FIRST")..).take(setting("RUNS") as usize).filter(is_chosen).collect();
    assert!(!seeds.is_empty(), "FIRST, RUNS and ONLY leave no seed");
    seeds
}

fn setting(name: &str) -> u64 {
    let value = env::var(format!("TETRA_FAULTS_{name}")).expect("run this test through `make faults`");
    value.trim().parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {value:?}"))
}

/// Prints a line for each run and then the counts, and keeps each run's story in a file.
fn play(seeds: &[u64], jobs: usize, label: &str, implementation: fn(System) -> Implementation) -> Reports {
    let (servers, queue, reports) = (Servers::default(), Mutex::new(seeds.iter()), Mutex::new(Reports::new()));
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("faults");
    fs::create_dir_all(&folder).unwrap();
    let next = || queue.lock().unwrap().next().copied();
    let work = || {
        while let Some(seed) = next() {
            let system = System::of(seed);
            // A command that hangs must not cost the other runs' counts.
            let Ok(report) = catch_unwind(AssertUnwindSafe(|| run(&servers, seed, implementation(system)))) else {
                println!("{label} seed {seed} could not be judged");
                continue;
            };
            println!("{label} seed {seed} {}", row(system, &[&report]));
            fs::write(folder.join(format!("{label}-{seed}.txt")), &report.story).unwrap();
            reports.lock().unwrap().insert(seed, report);
        }
    };
    thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));

    let reports = reports.into_inner().unwrap();
    let harms = Harm::ALL.map(|harm| format!("{harm:?}")).join(" | ");
    println!("\n| {label} | Runs | Faults | Ctrl-C | Ridden out | Announced | {harms} |\n{}|", "| --- ".repeat(11));
    by_system(&reports).iter().for_each(|(system, runs)| println!("{}", row(*system, runs)));
    println!("\nEach run is told in {}", folder.display());
    reports
}

fn by_system(reports: &Reports) -> BTreeMap<System, Vec<&Report>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    reports.iter().for_each(|(seed, report)| groups.entry(System::of(*seed)).or_default().push(report));
    groups
}

fn row(system: System, runs: &[&Report]) -> String {
    let sum = |count: fn(&Report) -> usize| runs.iter().copied().map(count).sum::<usize>();
    let harms = Harm::ALL.map(|harm| runs.iter().filter(|run| run.harms.contains(&harm)).count().to_string());
    format!(
        "| {} | {} | {} | {} | {} of {} | {} | {} |",
        system.provider(),
        runs.len(),
        sum(|run| run.faults),
        sum(|run| run.interruptions),
        sum(|run| run.ridden_out),
        sum(|run| run.stormy_commands),
        sum(|run| run.announced),
        harms.join(" | ")
    )
}

fn assert_harmless(reports: &Reports, seeds: &[u64]) {
    let harmed: Vec<_> = reports.iter().filter(|(_, report)| !report.harms.is_empty()).collect();
    if let Some((seed, report)) = harmed.first() {
        let all: Vec<_> = harmed.iter().map(|(seed, report)| (seed, &report.harms)).collect();
        panic!("harm in {all:?}. `make faults FIRST={seed} RUNS=1` replays this one:\n{}", report.story);
    }
    assert_eq!(reports.len(), seeds.len(), "some runs could not be judged");
}
