//! `tetra recover`: the objects that a killed run made and no state holds.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::MAX_STATE_MIB;
use crate::framework::crash::{LocalState, Note, Place, Recorded, Run, Slip};
use crate::framework::import_block;
use crate::transport::file::text_within;

#[derive(clap::Args)]
pub struct Args {
    /// The root module or the Pulumi project
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The state, such as the output of `tofu state pull`, if it is not a plain local file
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Forget the object of this id or name; it is not deleted
    #[arg(long, value_name = "ID|NAME")]
    forget: Vec<String>,
    /// Forget every object; none is deleted
    #[arg(long, conflicts_with = "forget")]
    forget_all: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(args.dir.is_dir(), "{} is not a folder", args.dir.display());
    let (terraform, pulumi) = (Place::of_terraform(&args.dir), Place::of_pulumi(&args.dir));
    let (mut of_terraform, of_pulumi) = (runs_that_are_over(&terraform), runs_that_are_over(&pulumi));
    let is_forgetting = args.forget_all || !args.forget.is_empty();
    let mut state = Recorded::default();
    if !is_forgetting && !of_terraform.is_empty() {
        state = read_state(args, &terraform, &of_terraform)?;
        state.settle(&mut of_terraform);
        state.add_noted(&of_terraform);
    }
    let mut slips: Vec<_> = of_terraform.into_iter().chain(of_pulumi).flat_map(|run| run.slips).collect();
    slips.extract_if(.., |slip| slip.note.is_unsent()).for_each(|slip| drop(slip.try_remove()));
    slips.sort_by_key(|slip| (slip.note.label(), slip.note.id.clone()));

    let outcome = if is_forgetting { forget(args, &slips) } else { print(&slips, &state) };
    [terraform, pulumi].iter().for_each(Run::tidy);
    outcome.map(|()| ExitCode::SUCCESS)
}

fn runs_that_are_over(place: &Place) -> Vec<Run> {
    let (live, over): (Vec<_>, _) =
        Run::all(place).into_iter().filter(|it| !it.slips.is_empty()).partition(Run::is_live);
    if !live.is_empty() {
        eprintln!("A run is still at work in this folder. What it is creating is left out.");
    }
    over
}

/// Without it, we might offer an object that a resource already has to a second one.
fn read_state(args: &Args, place: &Place, runs: &[Run]) -> Result<Recorded> {
    const ADVICE: &str = "give it with `tetra recover --state <(tofu state pull)`";
    let file = match (&args.state, &place.state) {
        (Some(file), _) => file,
        (None, LocalState::File(file)) if file.exists() => file,
        (None, LocalState::File(_)) => return Ok(Recorded::default()),
        (None, LocalState::Elsewhere) => bail!("the state is in a backend: {ADVICE}"),
    };
    let text = File::open(file).map_err(anyhow::Error::from).and_then(|file| Ok(text_within(file, MAX_STATE_MIB)?));
    let text = text.with_context(|| format!("cannot read {}", file.display()))?;
    Recorded::in_state(&text, runs).with_context(|| format!("{} is encrypted or not a state: {ADVICE}", file.display()))
}

fn forget(args: &Args, slips: &[Slip]) -> Result<()> {
    let is_called = |note: &Note, word: &String| {
        note.id.iter().chain(&note.name).chain(note.suspects()).chain([&note.type_name]).any(|it| it == word)
    };
    if let Some(unknown) = args.forget.iter().find(|word| !slips.iter().any(|slip| is_called(&slip.note, word))) {
        bail!("nothing is noted as {unknown:?}; `tetra recover` lists what is");
    }
    for slip in slips.iter().filter(|it| args.forget_all || args.forget.iter().any(|word| is_called(&it.note, word))) {
        slip.try_remove().with_context(|| format!("cannot forget {}", slip.note.label()))?;
        eprintln!("Forgot {}.", slip.note.label());
    }
    Ok(())
}

fn print(slips: &[Slip], state: &Recorded) -> Result<()> {
    let mut output = io::stdout().lock();
    for Slip { note, .. } in slips {
        let place: String = note.within.iter().map(|(name, value)| format!(", {name} {value:?}")).collect();
        writeln!(output, "# {}{place}", note.label())?;
        if let Some(id) = &note.id {
            writeln!(output, "{}\n", import(note, id))?;
            continue;
        }
        let suspects: Vec<_> = note.suspects().filter(|id| !state.has(note, id)).collect();
        if suspects.is_empty() && note.clue.is_some() {
            writeln!(output, "# It may exist. The next apply looks for it, and stops if it does.")?;
        } else if suspects.is_empty() {
            writeln!(output, "# It may exist, but its id is not known. If you find it, import or delete it.")?;
            writeln!(output, "# Then forget it with `tetra recover --forget`.")?;
        } else {
            writeln!(output, "# Nothing proves that the run made this. If it did, take the lines out of the comment.")?;
        }
        for line in suspects.iter().map(|id| import(note, id)).collect::<Vec<_>>().iter().flat_map(|it| it.lines()) {
            writeln!(output, "# {line}")?;
        }
        writeln!(output)?;
    }
    if slips.is_empty() {
        eprintln!("Nothing to recover.");
    } else if slips.iter().any(|slip| slip.note.urn.is_none()) {
        eprintln!("Put these blocks in the root module, write each resource's address after `to`, and apply.");
    }
    Ok(())
}

/// A provider is never told a resource's address, but Pulumi's plugin passes on the URN.
fn import(note: &Note, id: &str) -> String {
    let urn: Vec<_> = note.urn.iter().flat_map(|urn| urn.splitn(4, "::")).collect();
    if let (Some(stack), [_, _, types, name]) = (note.stack(), urn.as_slice()) {
        let words = [stack, types.rsplit('$').next().unwrap_or(types), name, id];
        let [stack, token, name, id] = words.map(|word| format!("'{}'", word.replace('\'', r"'\''")));
        return format!("pulumi import --protect=false --generate-code=false --stack {stack} -- {token} {name} {id}");
    }
    import_block(&note.type_name, "NAME", id)
}
