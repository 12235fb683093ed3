//! Logs that follow the CLI's own variables. Only tetra's lines are let through: libraries may log headers.

use std::fmt;
use std::fs::OpenOptions;

use serde_json::json;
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
    // The format follows the CLI's own log, whatever TF_LOG_PROVIDER says.
    let is_json = first_set(["TF_LOG", "TF_LOG_CORE"]).is_some_and(|name| name == "json");
    let format = if is_json { Format::Json } else { Format::Text };
    start(format, file.map_or_else(|| BoxMakeWriter::new(std::io::stderr), BoxMakeWriter::new));
}

/// For a plugin: to standard error, which the CLI merges into its own log.
pub(super) fn init_for_plugin() {
    start(Format::LevelFirst, BoxMakeWriter::new(std::io::stderr));
}

fn start(format: Format, writer: BoxMakeWriter) {
    let lines = tracing_subscriber::fmt::layer().event_format(format).with_writer(writer);
    // Fails only if logging has been set up already.
    let _ = tracing_subscriber::registry().with(lines).with(Targets::new().with_target("tetra", level())).try_init();
}

/// As in the CLIs, a name that is no level means trace.
fn level() -> LevelFilter {
    first_set(["TF_LOG_PROVIDER", "TF_LOG"]).map_or(LevelFilter::OFF, |name| name.parse().unwrap_or(LevelFilter::TRACE))
}

fn first_set(variables: [&str; 2]) -> Option<String> {
    let value = variables.into_iter().filter_map(|it| std::env::var(it).ok()).find(|it| !it.is_empty())?;
    Some(value.trim().to_lowercase())
}

enum Format {
    /// go-plugin takes a line's level from a prefix such as `[DEBUG]`, and adds the time.
    LevelFirst,
    /// These two are as the CLI's own lines, among which they stand.
    Text,
    Json,
}

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Format {
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let (level, now, mut message) = (event.metadata().level(), jiff::Timestamp::now(), String::new());
        context.format_fields(Writer::new(&mut message), event)?;
        match self {
            Self::LevelFirst => writeln!(writer, "[{level}] tetra: {message}"),
            Self::Text => writeln!(writer, "{now:.3} [{level}] tetra: {message}"),
            Self::Json => {
                let (level, now) = (level.as_str().to_lowercase(), format!("{now:.6}"));
                let entry = json!({"@level": level, "@message": message, "@module": "tetra", "@timestamp": now});
                writeln!(writer, "{entry}")
            }
        }
    }
}
