//! The fault campaign: many seeded runs, each on the stack of one fixture. docs/reliability.md describes the method.

mod audit;
mod command;
mod run;
mod storm;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock};
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use run::{Harm, Report};
use storm::Event;

use crate::system::System;

/// Whose turn it is, by a seed's last digit.
const TURNS: [&str; 10] =
    ["etcd", "etcd", "ovh", "ovh", "ovh", "rancher2", "rancher2", "rancher2", "openstack", "openstack"];
const HARMS: [Harm; 7] = [
    Harm::Orphan,
    Harm::Duplicate,
    Harm::WrongAdoption,
    Harm::FalseDeletion,
    Harm::NeedlessTaint,
    Harm::Unconverged,
    Harm::Leak,
];

struct Game<'a> {
    seed: u64,
    system: &'a System,
    kind: &'a str,
}

/// Each game that was played, with its report or why it could not be judged.
type Results<'a> = Vec<(Game<'a>, Result<Report>)>;

pub fn sample(systems: &[System]) -> Result<()> {
    let results = play(games(systems, 0..20), 4, "tetra", |game| Some(game.play(Some(game.seed), false)))?;
    ensure!(results.iter().flat_map(|it| &it.1).any(|report| report.faults > 0), "no run met a fault");
    assert_harmless(&results)
}

pub fn of_tetra(systems: &[System]) -> Result<()> {
    assert_harmless(&play(chosen(systems)?, setting("JOBS")?, "tetra", |game| Some(game.play(Some(game.seed), false)))?)
}

/// A stack that upstream does not get through without faults is left out.
pub fn of_upstream(systems: &[System]) -> Result<()> {
    let controls: BTreeMap<_, _> =
        systems.iter().flat_map(|it| it.types.keys()).map(|it| (it.as_str(), OnceLock::new())).collect();
    play(chosen(systems)?, setting("JOBS")?, "upstream", |game| {
        let control = || game.play(None, true).is_ok_and(|report| report.harms.iter().all(|harm| *harm == Harm::Leak));
        controls[game.kind].get_or_init(control).then(|| game.play(Some(game.seed), true))
    })?;
    let left_out: Vec<_> = controls.iter().filter(|(_, works)| works.get() == Some(&false)).map(|it| it.0).collect();
    println!("Left out, because upstream fails on them without faults: {left_out:?}");
    Ok(())
}

fn chosen(systems: &[System]) -> Result<Vec<Game<'_>>> {
    let (first, runs): (u64, u64) = (setting("FIRST")?, setting("RUNS")?);
    let (mut games, only) = (games(systems, first..first + runs), env::var("TETRA_FAULTS_ONLY").unwrap_or_default());
    games.retain(|game| game.kind.starts_with(&only));
    ensure!(!games.is_empty(), "FIRST, RUNS and ONLY leave no seed");
    Ok(games)
}

fn setting<T: std::str::FromStr>(name: &str) -> Result<T> {
    let value = env::var(format!("TETRA_FAULTS_{name}")).context("run this test through `make faults`")?;
    value.trim().parse().map_err(|_| anyhow!("{name} must be a whole number, not {value:?}"))
}

/// A system's types take turns too.
fn games(systems: &[System], seeds: std::ops::Range<u64>) -> Vec<Game<'_>> {
    let game = |seed: u64| {
        let (round, turn) = ((seed / 10) as usize, (seed % 10) as usize);
        let system = systems.iter().find(|system| system.provider == TURNS[turn])?;
        let count = |turns: &[&str]| turns.iter().filter(|name| **name == system.provider).count();
        let kind = system.types.keys().nth((round * count(&TURNS) + count(&TURNS[..turn])) % system.types.len())?;
        // A type without a fixture fails its own test.
        system.fixture(kind).ok().filter(|it| !it.is_exempt("campaign")).map(|_| Game { seed, system, kind })
    };
    seeds.filter_map(game).collect()
}

impl Game<'_> {
    /// A server that fails must not cost the other runs' counts.
    fn play(&self, seed: Option<u64>, is_upstream: bool) -> Result<Report> {
        let run = AssertUnwindSafe(|| run::run(self.system, self.kind, seed, is_upstream));
        catch_unwind(run).unwrap_or_else(|_| Err(anyhow!("the run panicked")))
    }
}

/// Prints a line for each run and then the counts, and keeps each run's story in a file.
fn play<'a>(
    games: Vec<Game<'a>>,
    jobs: usize,
    label: &str,
    play: impl Fn(&Game) -> Option<Result<Report>> + Sync,
) -> Result<Results<'a>> {
    let folder = games.first().context("no type has a fixture")?.system.checkout.join("target/tmp/faults");
    fs::create_dir_all(&folder)?;
    let (queue, results) = (Mutex::new(games.into_iter()), Mutex::new(Results::new()));
    let next = || queue.lock().unwrap().next();
    let work = || {
        while let Some(game) = next() {
            let Some(result) = play(&game) else { continue };
            let (line, story) = match &result {
                Ok(report) => (row(game.kind, &[report]), report.story.clone()),
                Err(error) => (format!("| {} | could not be judged |", game.kind), format!("{error:#}")),
            };
            println!("{label} seed {} {line}", game.seed);
            fs::write(folder.join(format!("{label}-{}.txt", game.seed)), story).unwrap();
            results.lock().unwrap().push((game, result));
        }
    };
    thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));

    let results = results.into_inner().unwrap();
    let harms = HARMS.map(|harm| format!("{harm:?}")).join(" | ");
    println!("\n| {label} | Runs | Faults | Ctrl-C | Kills | Rivals | Ridden out | Announced | Cut short | {harms} |");
    for provider in results.iter().map(|(game, _)| game.system.provider).collect::<BTreeSet<_>>() {
        let own = results.iter().filter(|(game, _)| game.system.provider == provider);
        println!("{}", row(provider, &own.flat_map(|(_, result)| result).collect::<Vec<_>>()));
    }
    let unjudged = results.iter().filter(|(_, result)| result.is_err()).count();
    println!("\n{unjudged} could not be judged. Each run is told in {}", folder.display());
    Ok(results)
}

fn row(name: &str, runs: &[&Report]) -> String {
    let sum = |count: &dyn Fn(&Report) -> usize| runs.iter().copied().map(count).sum::<usize>().to_string();
    let mut cells = vec![name.to_owned(), runs.len().to_string(), sum(&|run| run.faults)];
    cells.extend(
        [Event::CtrlC, Event::Kill, Event::Rival]
            .map(|event| sum(&|run| run.events.iter().filter(|it| **it == event).count())),
    );
    cells.push(format!("{} of {}", sum(&|run| run.ridden_out), sum(&|run| run.stormy_commands)));
    cells.push(sum(&|run| run.announced));
    cells.push(sum(&|run| usize::from(run.is_handed_over)));
    cells.extend(HARMS.map(|harm| sum(&|run| usize::from(run.harms.contains(&harm)))));
    format!("| {} |", cells.join(" | "))
}

fn assert_harmless(results: &Results) -> Result<()> {
    let failure = |(game, result): &(Game, Result<Report>)| match result {
        Ok(report) => (!report.harms.is_empty()).then(|| (game.seed, report.story.clone())),
        Err(error) => Some((game.seed, format!("{error:#}"))),
    };
    let failures: BTreeMap<_, _> = results.iter().filter_map(failure).collect();
    failures.first_key_value().map_or(Ok(()), |(seed, story)| {
        Err(anyhow!("seeds {:?} failed. `make faults FIRST={seed} RUNS=1` replays this one:\n{story}", failures.keys()))
    })
}
