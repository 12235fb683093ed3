//! What a command printed, and what its `-json` output says.

use std::collections::BTreeMap;
use std::fmt;
use std::process::ExitStatus;

use serde_json::Value;

use crate::state::items;

/// What a plan does to one address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    NoOp,
    Create,
    Update,
    Replace,
    Delete,
    /// A data source whose reading is put off until apply.
    Read,
}

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub is_error: bool,
    pub summary: String,
    pub detail: String,
    /// The resource it is about, if any.
    pub address: String,
    /// The line of configuration it points at, if any.
    pub code: String,
}

impl Diagnostic {
    /// Looks in all the fields above, however the text is wrapped.
    pub fn mentions(&self, text: &str) -> bool {
        unwrapped(&self.to_string()).contains(&unwrapped(text))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { is_error, summary, detail, address, code } = self;
        write!(f, "{}: {summary}: {detail}\n  {address} {code}", if *is_error { "Error" } else { "Warning" })
    }
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ")
}

/// A command that has finished.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn success(&self) -> bool {
        self.status.success()
    }

    #[track_caller]
    pub fn assert_success(self) -> Self {
        assert!(self.success(), "the command failed: {self}");
        self
    }

    /// Asserts that the command failed and that an error has this text.
    #[track_caller]
    pub fn assert_error(self, text: &str) -> Self {
        assert!(!self.success(), "expected an error with {text:?}, but the command succeeded: {self}");
        let reported = self.errors().iter().any(|error| error.mentions(text));
        assert!(reported || unwrapped(&self.stderr).contains(&unwrapped(text)), "no error has {text:?}: {self}");
        self
    }

    /// Whether the output has this text anywhere, however it is wrapped.
    pub fn mentions(&self, text: &str) -> bool {
        unwrapped(&self.to_string()).contains(&unwrapped(text))
    }

    /// Standard output as one JSON document, as `show -json` and `providers schema -json` print it.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("the output is not JSON ({error}): {self}"))
    }

    /// The lines of `plan -json` or `apply -json` that have this `type`.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| event["type"] == kind).collect()
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.diagnostics().into_iter().filter(|found| found.is_error).collect()
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.diagnostics().into_iter().filter(|found| !found.is_error).collect()
    }

    /// The planned action for each address that has one.
    pub fn actions(&self) -> BTreeMap<String, Action> {
        let planned = |event: &Value| {
            let action = match event["change"]["action"].as_str()? {
                "create" => Action::Create,
                "update" => Action::Update,
                "replace" => Action::Replace,
                "delete" => Action::Delete,
                "read" => Action::Read,
                _ => return None,
            };
            Some((event["change"]["resource"]["addr"].as_str()?.to_owned(), action))
        };
        self.events("planned_change").iter().filter_map(planned).collect()
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let streamed = self.events("diagnostic");
        let validated: Value = serde_json::from_str(&self.stdout).unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        streamed
            .iter()
            .map(|event| &event["diagnostic"])
            .chain(items(&validated["diagnostics"]))
            // That one is about the harness.
            .filter(|found| found["summary"] != "Provider development overrides are in effect")
            .map(|found| Diagnostic {
                is_error: found["severity"] == "error",
                summary: text(&found["summary"]),
                detail: text(&found["detail"]),
                address: text(&found["address"]),
                code: text(&found["snippet"]["code"]),
            })
            .collect()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.status)?;
        for line in self.stdout.lines() {
            let event: Value = serde_json::from_str(line).unwrap_or_default();
            if event["type"] != "diagnostic" {
                writeln!(f, "{}", event["@message"].as_str().unwrap_or(line))?;
            }
        }
        self.diagnostics().iter().try_for_each(|found| writeln!(f, "{found}"))?;
        f.write_str(&self.stderr)
    }
}
