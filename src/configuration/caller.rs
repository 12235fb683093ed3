//! The CLI that a provider serves. The protocol tells a provider nothing of the configuration before it asks for the
//! schemas, so what the run is about is taken from the CLI's folder and command line.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::modules::{self, Source, Start};
use super::{Names, data_dir, stored};

#[derive(Clone)]
pub enum Caller {
    Process(u32),
    /// The program and its arguments.
    Command(Vec<String>),
    Unknown,
}

impl Caller {
    pub fn parent() -> Self {
        #[cfg(unix)]
        return Self::Process(std::os::unix::process::parent_id());
        #[cfg(not(unix))]
        Self::Unknown
    }

    /// All that this run names, in the current folder.
    pub fn names(&self) -> Names {
        let line = self.command_line();
        let (program, arguments) = line.split_first().map_or(("", &[][..]), |(program, rest)| (program, rest));
        let mut arguments = arguments.iter().map(String::as_str).skip_while(|argument| argument.starts_with('-'));
        let (command, arguments) = (arguments.next(), arguments.collect::<Vec<_>>());
        let files: Vec<_> = arguments.iter().filter_map(|argument| file_in(argument)).collect();

        // A saved plan can be decoded only with the schemas that it was made with, whatever the folder holds by now.
        if matches!(command, Some("apply" | "show" | "graph"))
            && let Some(names) = files.iter().find_map(|file| stored::names_in_plan(file))
        {
            return names;
        }

        let variable = env::var_os("TF_DATA_DIR");
        let (root, data_dir) = (Path::new("."), data_dir(variable.as_deref()));
        let mut names = Names::default();
        let mut roots = vec![Start::at(root.to_owned(), String::new())];
        if matches!(command, Some("test" | "validate") | None) {
            roots.extend(modules::of_tests(root, data_dir));
        }
        modules::walk_from(roots, root, data_dir, &mut |_, _, _| {}, &mut |module| {
            for source in module.sources.iter().filter(|source| is_read_by(program, source)) {
                names.add(source);
            }
        });
        if matches!(command, Some("test") | None) {
            let chosen = arguments.iter().find_map(|it| it.trim_start_matches('-').strip_prefix("test-directory="));
            add_tests(&mut names, [root.to_owned(), chosen.unwrap_or("tests").into()]);
        }

        // These decode stored objects without having the provider bring them up to date.
        if matches!(command, Some("show" | "state" | "console" | "import")) {
            let given = files.iter().any(|file| stored::add_state(&mut names, file));
            let is_read = given || stored::add_local_state(&mut names, data_dir);
            // An import writes state, which must not gain what it does not have. A file that is neither plan nor
            // state to us is an encrypted plan, which was made from this folder.
            if !is_read && command != Some("import") && files.is_empty() {
                names.include_everything();
            }
        }
        names
    }

    /// Whether the run is about some of the state's objects only.
    pub fn is_targeted(&self) -> bool {
        let added = env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("TF_CLI_ARGS"));
        let mut lines = added.map(|(_, line)| line.to_string_lossy().into_owned()).chain(self.command_line());
        lines.any(|line| {
            let mut options = line.split_whitespace().filter_map(|word| word.strip_prefix('-'));
            options.any(|option| ["target", "exclude"].iter().any(|it| option.trim_start_matches('-').starts_with(it)))
        })
    }

    fn command_line(&self) -> Vec<String> {
        match self {
            Self::Command(line) => line.clone(),
            Self::Unknown => Vec::new(),
            Self::Process(id) => {
                let split = |bytes: Vec<u8>, separators: &[char]| {
                    let text = String::from_utf8_lossy(&bytes);
                    text.split(separators).filter(|word| !word.is_empty()).map(str::to_owned).collect()
                };
                let listed = || Command::new("ps").args(["-ww", "-o", "args=", "-p", &id.to_string()]).output();
                fs::read(format!("/proc/{id}/cmdline"))
                    .map(|bytes| split(bytes, &['\0']))
                    .or_else(|_| listed().map(|output| split(output.stdout, &[' ', '\n'])))
                    .unwrap_or_default()
            }
        }
    }
}

/// The file that an argument may be the name of.
fn file_in(argument: &str) -> Option<&Path> {
    let name = match argument.strip_prefix('-').map(|option| option.trim_start_matches('-')) {
        Some(option) => option.strip_prefix("plan=").or_else(|| option.strip_prefix("state="))?,
        None => argument,
    };
    Some(Path::new(name)).filter(|path| path.is_file())
}

/// Terraform ignores `.tofu` files, and OpenTofu a `.tf` file that has a `.tofu` twin.
fn is_read_by(program: &str, source: &Source) -> bool {
    let program = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = source.path.file_name().unwrap_or_default().to_string_lossy();
    let (name, syntax) = name.strip_suffix(".json").map_or((&*name, ""), |name| (name, ".json"));
    match name.strip_suffix(".tf") {
        Some(stem) => {
            !(program.contains("tofu") && source.path.with_file_name(format!("{stem}.tofu{syntax}")).exists())
        }
        None => !program.contains("terraform"),
    }
}

fn add_tests(names: &mut Names, folders: [PathBuf; 2]) {
    let read = |folder: &Path, endings: &[&str]| modules::sources_in(folder, endings).unwrap_or_default();
    for test in
        folders.iter().flat_map(|folder| read(folder, &[".tftest.hcl", ".tftest", ".tofutest.hcl", ".tofutest"]))
    {
        names.add(&test);
        let mocks = test.document.iter().flat_map(|document| document.root.within("mock_provider"));
        for folder in mocks.filter_map(|mock| mock.text_of("source")) {
            read(Path::new(folder), &[".tfmock.hcl", ".tfmock"]).iter().for_each(|mock| names.add(mock));
        }
    }
}
