//! A private, headless Wayland compositor.

use std::cell::RefCell;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::Value;

use super::image::Image;
use super::keymap::{keys_for_character, keys_for_name};
use super::process::{Running, output_of, wait_until};
use super::sandbox::Sandbox;
use super::seat::Seat;
use super::server::{Button, Point, SCREEN, Server, Toplevel};

/// The `nobody` account.
const UNPRIVILEGED: u32 = 65534;

pub struct Sway {
    pub seat: RefCell<Seat>,
    control: PathBuf,
    server: Running,
    _runtime: Sandbox,
}

impl Sway {
    /// Starts the compositor, and points `sandbox` at it.
    pub fn start(sandbox: &mut Sandbox) -> Self {
        let runtime = Sandbox::new();
        let (control, socket) = (runtime.path("control"), runtime.path("wayland-1"));
        let config = format!(
            "output * mode {}x{}\nxwayland disable\nswaybg_command -\nswaynag_command -\n\
             default_border none\ndefault_floating_border none\nfocus_follows_mouse no\nfocus_on_window_activation urgent\n\
             for_window [app_id=\".*\"] floating enable, move position 0 0\n",
            SCREEN.0, SCREEN.1
        );
        let mut command = runtime.command("sway");
        command.arg("--unsupported-gpu").arg("--config").arg(runtime.write("config", config));
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]).env("SWAYSOCK", &control);
        // Sway refuses to run as root.
        if rustix::process::geteuid().is_root() {
            std::os::unix::fs::chown(runtime.path(""), Some(UNPRIVILEGED), Some(UNPRIVILEGED)).unwrap();
            command.uid(UNPRIVILEGED).gid(UNPRIVILEGED);
        }
        let mut server = Running::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until("sway", || {
            assert!(server.is_running(), "sway did not start");
            socket.exists() && control.exists()
        });
        sandbox.set_env("WAYLAND_DISPLAY", &socket);
        Self { seat: RefCell::new(Seat::new(&socket)), control, server, _runtime: runtime }
    }

    /// Runs `swaymsg`.
    pub fn message(&self, arguments: &[&str]) -> Value {
        let reply = output_of(Command::new("swaymsg").arg("-r").arg("-s").arg(&self.control).args(arguments));
        serde_json::from_slice(&reply).unwrap()
    }

    fn tap(&self, chords: impl Iterator<Item = Vec<u32>>) {
        let mut seat = self.seat.borrow_mut();
        for keys in chords {
            keys.iter().for_each(|&key| seat.set_key(key, true));
            keys.iter().rev().for_each(|&key| seat.set_key(key, false));
            seat.sync();
        }
    }
}

fn collect_toplevels(node: &Value, found: &mut Vec<Toplevel>) {
    let number = |value: &Value| value.as_i64().unwrap() as i32;
    if let Some(class) = node["app_id"].as_str() {
        let area = &node["rect"];
        found.push(Toplevel {
            id: number(&node["id"]) as u32,
            pid: number(&node["pid"]) as u32,
            title: node["name"].as_str().unwrap_or_default().into(),
            class: class.into(),
            origin: (number(&area["x"]), number(&area["y"])),
            size: (number(&area["width"]), number(&area["height"])),
            urgent: node["urgent"] == true,
        });
    }
    for child in ["nodes", "floating_nodes"].iter().filter_map(|list| node[list].as_array()).flatten() {
        collect_toplevels(child, found);
    }
}

impl Server for Sway {
    fn toplevels(&self) -> Vec<Toplevel> {
        let mut found = Vec::new();
        collect_toplevels(&self.message(&["-t", "get_tree"]), &mut found);
        found.sort_by_key(|toplevel| toplevel.id);
        found
    }

    fn focus(&self, id: u32) {
        self.message(&[&format!("[con_id={id}] focus")]);
    }

    fn resize(&self, id: u32, (width, height): Point) {
        self.message(&[&format!("[con_id={id}] resize set {width} px {height} px, move position 0 0")]);
    }

    fn close(&self, id: u32) {
        self.message(&[&format!("[con_id={id}] kill")]);
    }

    fn capture(&self, origin: Point, size: Point) -> Image {
        self.seat.borrow_mut().capture(origin, size)
    }

    fn set_key(&self, name: &str, down: bool) {
        let mut seat = self.seat.borrow_mut();
        keys_for_name(name).into_iter().for_each(|key| seat.set_key(key, down));
        seat.sync();
    }

    fn tap_chords(&self, chords: &[&str]) {
        self.tap(chords.iter().map(|chord| chord.split('+').flat_map(keys_for_name).collect()));
    }

    fn type_text(&self, text: &str) {
        self.tap(text.chars().map(keys_for_character));
    }

    fn move_pointer(&self, to: Point) {
        self.seat.borrow_mut().move_pointer(to);
    }

    fn set_button(&self, button: Button, down: bool) {
        self.seat.borrow_mut().set_button(button, down);
    }

    fn turn_wheel(&self, notches: i32) {
        self.seat.borrow_mut().turn_wheel(notches);
    }

    fn kill(&mut self) {
        self.server.signal(Signal::KILL);
    }
}
