//! Makes bash, zsh and fish load `config/shell`, through arguments and variables that the scripts then undo.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::{env, process};

use super::launch::Launch;

/// A file's name and its text.
type Script = (&'static str, &'static str);

const BASH: [Script; 2] = [
    ("start.bash", include_str!("../../config/shell/start.bash")),
    ("quadrat.bash", include_str!("../../config/shell/quadrat.bash")),
];
const ZSH: [Script; 2] = [
    (".zshenv", include_str!("../../config/shell/start.zsh")),
    ("quadrat.zsh", include_str!("../../config/shell/quadrat.zsh")),
];
const FISH: [Script; 1] = [("quadrat.fish", include_str!("../../config/shell/quadrat.fish"))];

/// What zsh reads before it looks at `ZDOTDIR`, by distribution.
const SYSTEM_ZSHENV: [&str; 2] = ["/etc/zshenv", "/etc/zsh/zshenv"];

/// How to start a program.
pub(super) struct Integration {
    /// All of them, the user's included.
    pub arguments: Vec<OsString>,
    /// To be set after all other variables.
    pub environment: Vec<(&'static str, OsString)>,
}

impl Integration {
    /// Anything but an interactive shell that reads its start-up files is started as `launch` says. So is a
    /// shell whose scripts cannot be written: it works without them.
    pub fn prepare(launch: &Launch, program: &OsStr) -> Self {
        let integrated = match Path::new(program).file_name().and_then(OsStr::to_str) {
            _ if !launch.integration => None,
            Some("bash") => bash(launch),
            Some("zsh") => zsh(launch),
            Some("fish") => fish(launch),
            _ => None,
        };
        integrated.unwrap_or_else(|| Self { arguments: launch.arguments.clone(), environment: Vec::new() })
    }
}

fn bash(launch: &Launch) -> Option<Integration> {
    let (flags, rcfile) = match launch.arguments.as_slice() {
        [option, file, flags @ ..] if option == "--rcfile" || option == "--init-file" => (flags, Some(file)),
        flags => (flags, None),
    };
    let login = asks_for_login(flags)? || launch.login;
    // In POSIX mode bash reads other files, and those are the user's business.
    if variable(launch, "POSIXLY_CORRECT").is_some() {
        return None;
    }
    let start = install(&BASH)?.join(BASH[0].0).into_os_string();
    let mut environment = vec![("QUADRAT_START", start.clone())];
    let mut arguments = if login {
        // bash expands ENV, which must not happen to the path itself.
        environment.push(("ENV", "$QUADRAT_START".into()));
        environment.extend(variable(launch, "ENV").map(|value| ("QUADRAT_ENV", value)));
        vec!["--posix".into()]
    } else {
        // `source` would look for a bare name on PATH.
        environment.extend(rcfile.map(|file| ("QUADRAT_RCFILE", Path::new(".").join(file).into())));
        vec!["--rcfile".into(), start]
    };
    arguments.extend_from_slice(flags);
    Some(Integration { arguments, environment })
}

fn zsh(launch: &Launch) -> Option<Integration> {
    asks_for_login(&launch.arguments)?;
    // A system that sets ZDOTDIR only if it is unset would take ours for the user's, and lose theirs.
    let uses_zdotdir = |line: &str| line.split('#').next().is_some_and(|code| code.contains("ZDOTDIR"));
    if SYSTEM_ZSHENV.iter().flat_map(fs::read_to_string).any(|text| text.lines().any(uses_zdotdir)) {
        return None;
    }
    let mut environment = vec![("ZDOTDIR", install(&ZSH)?.into_os_string())];
    environment.extend(variable(launch, "ZDOTDIR").map(|value| ("QUADRAT_ZDOTDIR", value)));
    Some(Integration { arguments: launch.arguments.clone(), environment })
}

fn fish(launch: &Launch) -> Option<Integration> {
    asks_for_login(&launch.arguments)?;
    let mut command = b"--init-command=set -g _quadrat_options ';aid=quadrat'; source '".to_vec();
    for &byte in install(&FISH)?.join(FISH[0].0).as_os_str().as_bytes() {
        command.extend(matches!(byte, b'\'' | b'\\').then_some(b'\\').into_iter().chain([byte]));
    }
    command.push(b'\'');
    let arguments = [&[OsString::from_vec(command)], launch.arguments.as_slice()].concat();
    Some(Integration { arguments, environment: Vec::new() })
}

/// `None` if `flags` hold anything but the requests for a login and for an interactive shell.
fn asks_for_login(flags: &[OsString]) -> Option<bool> {
    flags.iter().try_fold(false, |login, flag| match flag.to_str()? {
        "-i" | "--interactive" => Some(login),
        "-l" | "--login" | "-il" | "-li" => Some(true),
        _ => None,
    })
}

/// The value that the shell would have inherited.
fn variable(launch: &Launch, name: &str) -> Option<OsString> {
    let configured = launch.environment.iter().rfind(|(known, _)| known == name);
    configured.map(|(_, value)| value.clone()).or_else(|| env::var_os(name))
}

/// Returns a directory that holds `scripts`: in the cache or, if that is read-only, in the runtime directory.
fn install(scripts: &[Script]) -> Option<PathBuf> {
    let base = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = base("XDG_CACHE_HOME").or_else(|| Some(base("HOME")?.join(".cache")));
    let directories = [cache, base("XDG_RUNTIME_DIR")].into_iter().flatten();
    directories
        .map(|base| base.join("quadrat/shell"))
        .find(|directory| is_own(directory) && scripts.iter().all(|script| write(directory, *script).is_ok()))
}

/// Under `sudo` the variables may name another user's directories, whose files are not ours to write or run.
fn is_own(directory: &Path) -> bool {
    let nearest = directory.ancestors().find_map(|path| path.metadata().ok());
    nearest.is_some_and(|metadata| metadata.uid() == rustix::process::geteuid().as_raw())
}

fn write(directory: &Path, (name, text): Script) -> io::Result<()> {
    let path = directory.join(name);
    if fs::read(&path).is_ok_and(|present| present == text.as_bytes()) {
        return Ok(());
    }
    DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
    // Renamed into place, since another shell may be starting.
    let draft = directory.join(format!("{name}.{}", process::id()));
    let mut file = fs::File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}
