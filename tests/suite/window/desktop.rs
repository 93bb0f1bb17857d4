//! The desktop beyond the window: the configuration file, the bell, and the session bus.

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::mpsc::{self, Sender};

use zbus::{Connection, OwnedVariant, Variant};

use crate::support::*;

const PORTAL_PATH: &str = "/org/freedesktop/portal/desktop";

/// Starts a session bus where the sandbox says there is one. It can start no service by itself.
fn start_bus(sandbox: &Sandbox) -> (Running, String) {
    let address = format!("unix:path={}", sandbox.path("bus").display());
    let policy = r#"<policy context="default"><allow own="*"/><allow send_type="*"/><allow receive_type="*"/></policy>"#;
    let config =
        sandbox.write("bus.xml", format!("<busconfig><listen>{address}</listen>{policy}</busconfig>"));
    let mut command = sandbox.command("dbus-daemon");
    command.arg("--print-address").arg("--config-file").arg(config).stderr(Stdio::null());
    let bus = Running::spawn(command.stdout(std::fs::File::create(sandbox.path("bus-ready")).unwrap()));
    sandbox.wait_for_file("bus-ready", |text| text.ends_with('\n'));
    (bus, address)
}

fn serve(address: &str, name: &str, path: &str, service: impl zbus::object_server::Interface) -> Connection {
    zbus::block_on(zbus::connection::Builder::address(address).name(name).serve_at(path, service).build())
        .unwrap()
}

struct Notifications(Sender<(String, String)>);

#[zbus::interface(name = "org.freedesktop.Notifications")]
impl Notifications {
    fn get_capabilities(&self) -> Vec<&str> {
        vec!["body", "body-markup"]
    }

    #[expect(clippy::too_many_arguments, reason = "the specification's")]
    fn notify(
        &self,
        _program: &str,
        _replaces: u32,
        _icon: &str,
        title: String,
        body: String,
        _actions: Vec<String>,
        _hints: HashMap<String, OwnedVariant>,
        _timeout: i32,
    ) -> u32 {
        self.0.send((title, body)).unwrap();
        1
    }
}

/// A desktop that prefers light.
struct Portal;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Portal {
    fn read(&self, namespace: &str, key: &str) -> Variant<'static> {
        assert_eq!((namespace, key), ("org.freedesktop.appearance", "color-scheme"));
        // The real portal wraps the value twice, too.
        Variant::Variant(Box::new(Variant::from(2u32)))
    }
}

#[test]
fn a_notification_reaches_the_desktop_as_text() {
    let desktop = Desktop::x11();
    let (_bus, address) = start_bus(&desktop);
    let (sender, received) = mpsc::channel();
    let _server = serve(
        &address,
        "org.freedesktop.Notifications",
        "/org/freedesktop/Notifications",
        Notifications(sender),
    );
    let _window = desktop.shell(r"printf '\033]777;notify;Done;<b>a & b</b>\007'; exec cat");
    assert_eq!(
        received.recv_timeout(PATIENCE).unwrap(),
        ("Done".into(), "&lt;b&gt;a &amp; b&lt;/b&gt;".into())
    );
}

#[test]
fn a_pair_of_themes_follows_the_desktop() {
    let desktop = Desktop::x11();
    let (_bus, address) = start_bus(&desktop);
    let portal = serve(&address, "org.freedesktop.portal.Desktop", PORTAL_PATH, Portal);
    let light = desktop.write("light.toml", "colors.background = '#00ff00'");
    let dark = desktop.write("dark.toml", "colors.background = '#0000ff'");
    desktop.write_config(&format!("theme = {{ light = {light:?}, dark = {dark:?} }}"));
    let window = desktop.shell("exec cat");
    desktop.wait_for_pixels("the light theme", |image| image.pixel(window.cell(9, 9)) == GREEN);

    let change = ("org.freedesktop.appearance", "color-scheme", Variant::from(1u32));
    let interface = "org.freedesktop.portal.Settings";
    zbus::block_on(portal.emit_signal(None::<&str>, PORTAL_PATH, interface, "SettingChanged", &change))
        .unwrap();
    desktop.wait_for_pixels("the dark theme", |image| image.pixel(window.cell(9, 9)) == BLUE);
}

#[test]
fn the_bell_marks_an_unfocused_window_as_urgent() {
    let desktop = Desktop::x11();
    let _window =
        desktop.shell(r"until [ -e go ]; do sleep 0.01; done; while :; do printf '\a'; sleep 0.1; done");
    let _other = desktop.shell("exec cat");
    assert!(!desktop.toplevels()[0].urgent);
    desktop.write("go", "");
    wait_until("urgency", || desktop.toplevels()[0].urgent);
    desktop.server().focus(desktop.toplevels()[0].id);
    wait_until("urgency to end", || !desktop.toplevels()[0].urgent);
}

#[test]
fn saving_the_configuration_applies_it_and_a_bad_edit_keeps_the_last_good_one() {
    on_both_displays(|desktop| {
        desktop.write_config("colors.background = '#ff0000'");
        let report = "trap 'stty size >size' WINCH; while :; do sleep 0.02; done";
        let window = desktop.open(&["-o", "colors.cursor='#0000ff'", "-e", "sh", "-c", report]);
        desktop.wait_for_pixels("the first colours", |image| image.contains(RED) && image.contains(BLUE));

        desktop.write_config("colors.background = '#00ff00'\ncolors.cursor = '#ffffff'\nfont.size = 24");
        let good = desktop.wait_for_pixels("the new colour and the override", |image| {
            image.pixel(window.cell(1, 40)) == GREEN && image.contains(BLUE)
        });
        desktop.wait_for_file("size", |size| size.ends_with('\n') && size != "24 80\n");

        desktop.write_config("colors.backgrund = '#ff0000'");
        desktop.wait_for_pixels("a message over the last good colours", |image| {
            image.count(GREEN) + 5000 < good.count(GREEN) && image.pixel(window.cell(1, 40)) == GREEN
        });
    });
}

#[test]
fn a_broken_configuration_does_not_keep_the_window_from_opening() {
    let desktop = Desktop::x11();
    desktop.write_config("[font]\nsise = 12\n");
    let _window = desktop.open_recorder(&[], "");
    desktop.type_text("x");
    desktop.expect_file("input", "x");
    assert!(desktop.read("stderr").contains("quadrat.toml:2"), "{}", desktop.read("stderr"));
}
