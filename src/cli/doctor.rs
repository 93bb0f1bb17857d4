//! `quadrat doctor`: what quadrat finds on this system, for bug reports.

use std::ffi::CStr;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use x11rb::connection::Connection;

use crate::config::{Config, Loaded, Source};
use crate::font::{self, FontStyle, Fonts};
use crate::render::Offscreen;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

/// What a window loads at run time, besides GL.
const WAYLAND_LIBRARIES: &[&CStr] =
    &[c"libwayland-client.so.0", c"libwayland-egl.so.1", c"libxkbcommon.so.0"];
const X11_LIBRARIES: &[&CStr] = &[
    c"libX11.so.6",
    c"libX11-xcb.so.1",
    c"libxcb.so.1",
    c"libXcursor.so.1",
    c"libXi.so.6",
    c"libxkbcommon.so.0",
    c"libxkbcommon-x11.so.0",
];

/// A fact, or a problem.
type Finding = Result<String, String>;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let loaded = args.source.load();
    // Each part is printed before the next is tried, so that a driver that crashes shows where.
    let parts: [(&str, &dyn Fn() -> Vec<Finding>); 5] = [
        ("System", &system),
        ("Display", &display),
        ("OpenGL", &|| vec![opengl(&loaded.config)]),
        ("Fonts", &|| fonts(&loaded.config)),
        ("Configuration", &|| configuration(&loaded)),
    ];
    let (mut out, mut outcome) = (io::stdout(), ExitCode::SUCCESS);
    for (title, examine) in parts {
        writeln!(out, "{title}")?;
        for finding in examine() {
            if finding.is_err() {
                outcome = ExitCode::FAILURE;
            }
            writeln!(out, "  {}", finding.unwrap_or_else(|problem| format!("PROBLEM: {problem}")))?;
        }
    }
    Ok(outcome)
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn system() -> Vec<Finding> {
    let kernel = rustix::system::uname();
    let kernel = [kernel.sysname(), kernel.release(), kernel.machine()].map(CStr::to_string_lossy).join(" ");
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    let distribution = release.lines().find_map(|line| line.strip_prefix("PRETTY_NAME="));
    let distribution = distribution.map(|name| name.trim_matches('"').into());
    let variables = ["XDG_CURRENT_DESKTOP", "LC_ALL", "LANG", "XMODIFIERS", "SHELL"];
    let variables = variables.iter().filter_map(|name| Some(format!("{name}={}", variable(name)?)));
    let version = concat!("quadrat ", env!("CARGO_PKG_VERSION")).into();
    [version, kernel].into_iter().chain(distribution).chain(variables).map(Ok).collect()
}

/// The display that a window would open on: Wayland, if there is one.
fn display() -> Vec<Finding> {
    let (server, libraries) = match (variable("WAYLAND_DISPLAY"), variable("DISPLAY")) {
        (Some(name), _) => (wayland(&name), WAYLAND_LIBRARIES),
        (None, Some(name)) => (x11(&name), X11_LIBRARIES),
        (None, None) => return vec![Err("neither WAYLAND_DISPLAY nor DISPLAY is set".into())],
    };
    let missing = libraries.iter().filter(|name| !can_load(name));
    [server]
        .into_iter()
        .chain(missing.map(|name| Err(format!("{} is missing", name.to_string_lossy()))))
        .collect()
}

fn wayland(name: &str) -> Finding {
    let socket = PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
    UnixStream::connect(&socket).map_err(|error| format!("Wayland, {}: {error}", socket.display()))?;
    Ok(format!("Wayland, {name}"))
}

fn x11(name: &str) -> Finding {
    let (connection, screen) = x11rb::connect(Some(name)).map_err(|error| format!("X11, {name}: {error}"))?;
    let setup = connection.setup();
    let (vendor, screen) = (String::from_utf8_lossy(&setup.vendor), &setup.roots[screen]);
    let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
    Ok(format!("X11, {name}: {vendor} {}, {width}x{height} pixels", setup.release_number))
}

fn can_load(library: &CStr) -> bool {
    // SAFETY: the name is a C string, and these are system libraries that a window loads in the same way.
    !unsafe { libc::dlopen(library.as_ptr(), libc::RTLD_LAZY) }.is_null()
}

fn opengl(config: &Config) -> Finding {
    let description = Offscreen::new(config).and_then(|offscreen| offscreen.description());
    Ok(format!("{}, through EGL with no window", description.map_err(|error| format!("{error:#}"))?))
}

fn fonts(config: &Config) -> Vec<Finding> {
    let mut fonts = Fonts::new(&config.font, 1.0);
    let metrics = fonts.metrics();
    let mut findings = vec![
        Ok(format!(
            "{} points; cells of {}x{} pixels at scale 1",
            config.font.size, metrics.cell_width, metrics.cell_height
        )),
        Ok(format!("{} monospace families installed", font::monospace_families().len())),
    ];
    let (plain, bold) = (FontStyle { bold: false, italic: false }, FontStyle { bold: true, italic: false });
    let italic = FontStyle { bold: false, italic: true };
    for (name, sample, style) in [
        ("text", "a", plain),
        ("bold", "a", bold),
        ("italic", "a", italic),
        ("CJK", "中", plain),
        ("emoji", "🙂", plain),
    ] {
        let mut glyphs = Vec::new();
        fonts.shape_text(sample, style, &mut glyphs);
        findings.extend(glyphs.first().map(|glyph| Ok(format!("{name}: {}", fonts.describe(glyph.key)))));
    }
    findings.extend(fonts.problems().iter().cloned().map(Err));
    findings
}

fn configuration(loaded: &Loaded) -> Vec<Finding> {
    let note =
        |file: &PathBuf| Ok(format!("{}{}", file.display(), if file.exists() { "" } else { " (absent)" }));
    loaded
        .files
        .iter()
        .map(note)
        .chain(loaded.problems.iter().map(|problem| Err(problem.to_string())))
        .collect()
}
