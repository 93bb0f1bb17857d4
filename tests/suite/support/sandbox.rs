//! A home directory and an environment that share nothing with the user's.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::process::poll;

/// The program under test.
pub const QUADRAT: &str = env!("CARGO_BIN_EXE_quadrat");

/// A temporary directory that is home, runtime and working directory to the commands made here.
pub struct Sandbox {
    home: TempDir,
    environment: Vec<(String, OsString)>,
}

impl Sandbox {
    pub fn new() -> Self {
        let home = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir().unwrap();
        let mut sandbox = Self { home, environment: Vec::new() };
        let mut path = sandbox.path("bin").into_os_string();
        path.push(":");
        path.push(std::env::var_os("PATH").unwrap_or_default());
        sandbox.set_env("PATH", path);
        for name in ["HOME", "XDG_RUNTIME_DIR", "TMUX_TMPDIR"] {
            sandbox.set_env(name, sandbox.path(""));
        }
        // Shared between tests, so that shaders are compiled and fonts are scanned once.
        sandbox.set_env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        sandbox.set_env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", sandbox.path("bus").display()));
        sandbox.set_env("LANG", "C.UTF-8");
        sandbox.set_env("SHELL", "/bin/sh");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name).components().collect()
    }

    /// Sets a variable for every command made from now on.
    pub fn set_env(&mut self, name: &str, value: impl AsRef<OsStr>) {
        self.environment.push((name.into(), value.as_ref().into()));
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment.iter().cloned());
        command.current_dir(self.home.path()).stdin(Stdio::null());
        command
    }

    /// Writes a file, with its parents, so that it appears whole.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let (path, draft) = (self.path(name), self.path(".draft"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, contents).unwrap();
        fs::rename(draft, &path).unwrap();
        path
    }

    /// Writes the configuration file that quadrat finds by itself.
    pub fn write_config(&self, toml: &str) -> PathBuf {
        self.write(".config/quadrat/quadrat.toml", toml)
    }

    /// Puts a shell script first on `PATH`, for instance in place of `xdg-open`.
    pub fn install_script(&self, name: &str, body: &str) {
        let path = self.write(&format!("bin/{name}"), format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// A file's text; empty if there is no such file yet.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// Waits until a file exists and its text satisfies `condition`, and returns that text.
    #[track_caller]
    pub fn wait_for_file(&self, name: &str, condition: impl Fn(&str) -> bool) -> String {
        let text = poll(|| self.path(name).exists().then(|| self.read(name)).filter(|text| condition(text)));
        let Some(text) = text else { panic!("gave up on {name}, which holds {:.2000?}", self.read(name)) };
        text
    }

    /// Waits until a file is at least as long as `expected`, then asserts that it is exactly that.
    #[track_caller]
    pub fn expect_file(&self, name: &str, expected: &str) {
        poll(|| (self.path(name).exists() && self.read(name).len() >= expected.len()).then_some(()));
        assert!(self.path(name).exists(), "{name} never appeared");
        assert_eq!(self.read(name), expected, "in {name}");
    }
}
