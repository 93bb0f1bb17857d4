//! The Debian package, and what is generated for it.

use std::process::Command;

use super::{quadrat, run};
use crate::support::{QUADRAT, Sandbox};

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let (succeeded, output, error) = run(command);
    assert!(succeeded, "{command:?}: {output}{error}");
    output
}

#[test]
fn the_package_holds_a_working_program_and_its_files() {
    let sandbox = Sandbox::new();
    let mut build = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/config/debian/build"));
    build
        .args(["--binary", QUADRAT, "--output"])
        .arg(sandbox.path(""))
        .env("DPKG_DEB_COMPRESSOR_TYPE", "none");
    let package = output_of(&mut build);
    output_of(Command::new("dpkg-deb").args(["--raw-extract", package.trim()]).arg(sandbox.path("root")));

    let control = sandbox.read("root/DEBIAN/control");
    assert!(
        control.contains(concat!("Version: ", env!("CARGO_PKG_VERSION")))
            && control.contains("Depends: libc6")
    );
    for (command, expected) in [
        ("../bin/quadrat --version", env!("CARGO_PKG_VERSION")),
        (
            "desktop-file-validate applications/quadrat.desktop && cat icons/hicolor/*/apps/quadrat.svg",
            "<svg",
        ),
        ("appstreamcli validate --no-net metainfo/*", "successful"),
        ("zcat man/man1/quadrat.1.gz", "quadrat\\-replay"),
        ("zcat man/man5/quadrat.toml.5.gz", "minimum_contrast"),
        ("zcat doc/quadrat/third-party-licenses.gz", "The JetBrains Mono Project Authors"),
        ("ls bash-completion/*/quadrat zsh/*/_quadrat fish/*/quadrat.fish", "fish"),
    ] {
        let output =
            output_of(Command::new("sh").args(["-c", command]).current_dir(sandbox.path("root/usr/share")));
        assert!(output.contains(expected), "{command}");
    }
}

#[test]
fn a_shell_completes_commands() {
    let sandbox = Sandbox::new();
    let script = sandbox.write("quadrat.fish", output_of(&mut quadrat(&["generate", "completions", "fish"])));
    let complete = "source $argv[1]; complete -C 'quadrat config ch'";
    assert!(output_of(sandbox.command("fish").args(["-c", complete]).arg(script)).starts_with("check\t"));
}
