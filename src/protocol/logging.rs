//! Logs that follow the CLI's own variables. Only tetra's lines are let through: libraries may log headers.

use std::fmt;
use std::fs::OpenOptions;

use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::writer::BoxMakeWriter;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

/// For tetra's commands: to the file in `TF_LOG_PATH`, else to standard error.
pub fn init() {
    let file = std::env::var_os("TF_LOG_PATH").filter(|_| level() != LevelFilter::OFF);
    let file = file.and_then(|path| OpenOptions::new().create(true).append(true).open(path).ok());
    start(file.map_or_else(|| BoxMakeWriter::new(std::io::stderr), BoxMakeWriter::new));
}

/// For a plugin: to standard error, which the CLI merges into its own log.
pub(super) fn init_for_plugin() {
    start(BoxMakeWriter::new(std::io::stderr));
}

fn start(writer: BoxMakeWriter) {
    let lines = tracing_subscriber::fmt::layer().event_format(LevelFirst).with_writer(writer);
    // Fails only if logging has been set up already.
    let _ = tracing_subscriber::registry().with(lines).with(Targets::new().with_target("tetra", level())).try_init();
}

/// As in the CLIs, a name that is no level means trace.
fn level() -> LevelFilter {
    let name =
        ["TF_LOG_PROVIDER", "TF_LOG"].into_iter().filter_map(|it| std::env::var(it).ok()).find(|it| !it.is_empty());
    name.map_or(LevelFilter::OFF, |name| name.trim().parse().unwrap_or(LevelFilter::TRACE))
}

/// go-plugin takes a line's level from a prefix such as `[DEBUG]`.
struct LevelFirst;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for LevelFirst {
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        write!(writer, "[{}] tetra: ", event.metadata().level())?;
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}
