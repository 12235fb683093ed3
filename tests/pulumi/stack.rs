//! One example as a stack with a file backend, in a temporary folder and a scrubbed environment.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;
use tetra_harness::ChildGuard;

pub const TETRA: &str = env!("CARGO_BIN_EXE_tetra");
pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

#[track_caller]
fn existing(path: PathBuf) -> PathBuf {
    assert!(path.exists(), "{} is missing: run `make pulumi pulumi-tools`", path.display());
    path
}

pub fn plugins() -> PathBuf {
    existing(Path::new(TETRA).ancestors().nth(2).unwrap().join("pulumi"))
}

pub fn plugin(package: &str) -> PathBuf {
    plugins().join(format!("pulumi-resource-{package}"))
}

/// Something that `make pulumi-tools` installs.
pub fn tool(path: &str) -> PathBuf {
    let tools = env::var_os("TETRA_TOOLS").map_or_else(|| Path::new(CHECKOUT).join(".tools"), PathBuf::from);
    existing(tools.join("pulumi").join(path))
}

/// A command that finds tetra, Pulumi and the SDKs, and knows nothing else of this machine.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let folders = [Path::new(TETRA).parent().unwrap().into(), tool("cli/bin"), tool("python/bin")];
    let mut command = Command::new(program);
    command.env_clear().env("PATH", env::join_paths(folders.into_iter().chain(["/usr/bin".into()])).unwrap());
    // Pulumi runs `pip list`, which would ask the network for a newer pip.
    command.env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    command
}

pub fn text_of(output: &Output) -> String {
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes)).concat()
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{:?} failed:\n{}", command.get_args(), text_of(&output));
    String::from_utf8(output.stdout).unwrap()
}

pub struct Stack {
    folder: TempDir,
}

impl Stack {
    pub fn new(example: &str, settings: &[(&str, &str)], secrets: &[(&str, &str)]) -> Self {
        let stack = Self { folder: TempDir::new().unwrap() };
        let example = Path::new(CHECKOUT).join("examples/pulumi").join(example);
        for file in ["Pulumi.yaml", "__main__.py"].into_iter().filter(|file| example.join(file).exists()) {
            fs::copy(example.join(file), stack.path(file)).unwrap();
        }
        succeed(stack.tetra("pulumi enable --plugin").arg(plugins().join("tetra-pulumi")));
        succeed(&mut stack.pulumi("stack init test"));
        let mut configure = stack.pulumi("config set-all");
        for (flag, pairs) in [("--plaintext", settings), ("--secret", secrets)] {
            configure.args(pairs.iter().map(|(key, value)| format!("{flag}={key}={value}")));
        }
        succeed(&mut configure);
        stack
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write_program(&self, python: &str) {
        fs::write(self.path("__main__.py"), python).unwrap();
    }

    /// Puts these Python packages ahead of those that are installed.
    pub fn use_packages(&self, folder: &Path) {
        symlink(folder, self.path("site")).unwrap();
    }

    pub fn pulumi(&self, words: &str) -> Command {
        self.command("pulumi", &format!("{words} --non-interactive"))
    }

    pub fn tetra(&self, words: &str) -> Command {
        self.command(TETRA, words)
    }

    /// `words` are split at spaces.
    pub fn command(&self, program: &str, words: &str) -> Command {
        let mut command = command(program);
        command.current_dir(&self.folder).args(words.split_whitespace());
        command.env("HOME", self.folder.path()).env("PYTHONPATH", self.path("site"));
        command.env("PULUMI_BACKEND_URL", format!("file://{}", self.folder.path().display()));
        command.env("PULUMI_CONFIG_PASSPHRASE", "test").env("PULUMI_PYTHON_CMD", tool("python/bin/python"));
        // The last of these allows --event-log.
        let flags = ["SKIP_UPDATE_CHECK", "DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "DEBUG_COMMANDS"];
        command.envs(flags.map(|flag| (format!("PULUMI_{flag}"), "true")));
        command
    }

    pub fn start(&self, words: &str) -> ChildGuard {
        let log = fs::File::create(self.path("log")).unwrap();
        let _ = fs::remove_file(self.path("events"));
        ChildGuard::spawn(self.pulumi(words).arg("--event-log=events").stdout(log.try_clone().unwrap()).stderr(log))
    }

    pub fn finish(&self, mut pulumi: ChildGuard) -> Run {
        let succeeded = pulumi.wait().success();
        let events = fs::read_to_string(self.path("events")).unwrap_or_default();
        let events = events.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Run { succeeded, events, text: fs::read_to_string(self.path("log")).unwrap() }
    }

    pub fn run(&self, words: &str) -> Run {
        self.finish(self.start(words))
    }

    /// `options` are such as `--config size=2`, which lasts.
    pub fn up(&self, options: &str) -> Run {
        self.run(&format!("up --yes --skip-preview {options}"))
    }

    pub fn preview(&self, options: &str) -> Run {
        self.run(&format!("preview {options}"))
    }

    #[track_caller]
    pub fn assert_settled(&self) {
        self.preview("").does(&[]);
    }

    #[track_caller]
    pub fn refresh(&self) {
        self.run("refresh --yes --skip-preview").succeeds();
    }

    #[track_caller]
    pub fn destroy(&self) {
        self.run("destroy --yes --skip-preview").succeeds();
        assert_eq!(self.resources(), BTreeMap::new());
    }

    /// Forgets every resource, then imports each by the id that `import_id` gives for its state. The code that
    /// Pulumi generates is left in `imported.py`.
    #[track_caller]
    pub fn import_afresh(&self, version: &str, import_id: impl Fn(&Value) -> String) {
        let entry = |(name, state): (String, Value)| json!({"type": state["type"], "name": name, "id": import_id(&state), "version": version});
        let entries: Vec<_> = self.resources().into_iter().map(entry).collect();
        fs::write(self.path("import.json"), json!({"resources": entries}).to_string()).unwrap();
        self.store(&[]);
        let imported = self.run("import --yes --skip-preview --file import.json --protect=false --out imported.py");
        assert_eq!(imported.succeeds().steps().len(), entries.len(), "{}", imported.text);
    }

    /// Puts these entries in place of the stack's.
    #[track_caller]
    pub fn store(&self, entries: &[Value]) {
        let mut stored: Value = serde_json::from_str(&self.stored()).unwrap();
        let secrets = stored["checkpoint"]["latest"]["secrets_providers"].take();
        let export = json!({"version": 3, "deployment": {"secrets_providers": secrets, "resources": entries}});
        fs::write(self.path("export.json"), export.to_string()).unwrap();
        succeed(&mut self.pulumi("stack import --file export.json"));
    }

    /// The stack as it is stored, with its secrets encrypted.
    pub fn stored(&self) -> String {
        let project = fs::read_dir(self.path(".pulumi/stacks")).unwrap().next().unwrap().unwrap().path();
        fs::read_to_string(project.join("test.json")).unwrap()
    }

    pub fn entries(&self) -> Vec<Value> {
        let stored: Value = serde_json::from_str(&self.stored()).unwrap();
        stored["checkpoint"]["latest"]["resources"].as_array().cloned().unwrap_or_default()
    }

    /// The state of the program's resources, by name.
    pub fn resources(&self) -> BTreeMap<String, Value> {
        self.entries().into_iter().filter_map(|state| Some((name_of(&state)?.to_owned(), state))).collect()
    }

    pub fn id(&self, name: &str) -> String {
        self.resources()[name]["id"].as_str().unwrap().to_owned()
    }

    pub fn export(&self, name: &str) -> Value {
        self.entries().iter().find(|state| state["type"] == "pulumi:pulumi:Stack").unwrap()["outputs"][name].clone()
    }
}

/// None for the stack itself and for providers.
fn name_of(resource: &Value) -> Option<&str> {
    resource["urn"].as_str()?.rsplit("::").next().filter(|_| !resource["type"].as_str().unwrap().starts_with("pulumi:"))
}

pub struct Run {
    succeeded: bool,
    events: Vec<Value>,
    pub text: String,
}

impl Run {
    /// What changes, in order, as in `update web`.
    pub fn steps(&self) -> Vec<String> {
        let steps = self.events.iter().map(|event| &event["resourcePreEvent"]["metadata"]);
        let changes = steps.filter(|step| step["op"] != "same" && step["op"] != "replace");
        changes.filter_map(|step| Some(format!("{} {}", step["op"].as_str()?, name_of(step)?))).collect()
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert!(self.succeeded && !self.text.contains("is expected to have version"), "{}", self.text);
        self
    }

    /// The steps of one resource are compared in order. Resources are listed by name.
    #[track_caller]
    pub fn does(&self, expected: &[&str]) -> &Self {
        let mut steps = self.succeeds().steps();
        steps.sort_by_key(|step| step.split(' ').nth(1).map(str::to_owned));
        assert_eq!(steps, expected, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn fails_with(&self, text: &str) -> &Self {
        assert!(!self.succeeded && self.text.contains(text), "expected a failure with {text:?}:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn warns_once(&self, text: &str) -> &Self {
        let diagnostics = self.events.iter().map(|event| &event["diagnosticEvent"]);
        let warnings = diagnostics.filter(|it| it["severity"] == "warning").filter_map(|it| it["message"].as_str());
        assert_eq!(warnings.filter(|message| message.contains(text)).count(), 1, "{text:?} in:\n{}", self.text);
        self
    }
}

pub fn id_of(state: &Value) -> String {
    state["id"].as_str().unwrap().to_owned()
}
