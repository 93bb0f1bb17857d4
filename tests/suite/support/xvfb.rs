//! A private X server.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use rustix::process::Signal;
use x11rb::connection::Connection;
use x11rb::properties::{WmClass, WmHints};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat, InputFocus,
    MapState, StackMode,
};
use x11rb::rust_connection::RustConnection;

use super::image::Image;
use super::process::{Running, output_of, wait_until};
use super::sandbox::Sandbox;
use super::server::{Button, Point, SCREEN, Server, Toplevel};

/// No frames and no bindings, so that windows sit at the origin and get every key and click.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application class="*"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application>
</applications><keyboard/><mouse/></openbox_config>"#;

pub struct Xvfb {
    pub connection: RustConnection,
    pub root: u32,
    name: String,
    window_manager: Option<Running>,
    server: Running,
}

impl Xvfb {
    /// Starts the server, and points `sandbox` at it.
    pub fn start(sandbox: &mut Sandbox) -> Self {
        let screen = format!("{}x{}x24", SCREEN.0, SCREEN.1);
        let mut command = sandbox.command("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &screen,
        ]);
        let mut server = Running::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let name = format!(":{}", number.trim());
        sandbox.set_env("DISPLAY", &name);
        sandbox.set_env("WINIT_X11_SCALE_FACTOR", "1");
        let (connection, screen) = RustConnection::connect(Some(&name)).unwrap();
        let root = connection.setup().roots[screen].root;
        Self { connection, root, name, window_manager: None, server }
    }

    pub fn start_window_manager(&mut self, sandbox: &Sandbox) {
        let mut command = sandbox.command("openbox");
        command.arg("--config-file").arg(sandbox.write("openbox.xml", OPENBOX_CONFIG));
        command.args(["--startup", "touch openbox-ready"]).stdout(Stdio::null()).stderr(Stdio::null());
        self.window_manager = Some(Running::spawn(&mut command));
        wait_until("openbox", || sandbox.path("openbox-ready").exists());
    }

    pub fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn property(&self, window: u32, name: &str) -> Option<Vec<u8>> {
        let request = self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 4096);
        Some(request.ok()?.reply().ok()?.value)
    }

    /// `None` for a window that is hidden, has just gone, or is not a client's.
    fn describe(&self, id: u32) -> Option<Toplevel> {
        let x11 = &self.connection;
        let pid = u32::from_ne_bytes(self.property(id, "_NET_WM_PID")?.try_into().ok()?);
        let visible = x11.get_window_attributes(id).ok()?.reply().ok()?.map_state == MapState::VIEWABLE;
        let geometry = x11.get_geometry(id).ok()?.reply().ok()?;
        let origin = x11.translate_coordinates(id, self.root, 0, 0).ok()?.reply().ok()?;
        let class = WmClass::get(x11, id).ok()?.reply().ok()??;
        visible.then_some(Toplevel {
            id,
            pid,
            title: String::from_utf8_lossy(&self.property(id, "_NET_WM_NAME")?).into_owned(),
            class: String::from_utf8_lossy(class.class()).into_owned(),
            origin: (origin.dst_x.into(), origin.dst_y.into()),
            size: (geometry.width.into(), geometry.height.into()),
            urgent: WmHints::get(x11, id).ok()?.reply().ok()?.is_some_and(|hints| hints.urgent),
        })
    }

    fn children(&self, id: u32) -> Vec<u32> {
        self.connection.query_tree(id).unwrap().reply().map(|tree| tree.children).unwrap_or_default()
    }

    fn xdotool(&self, arguments: &[&str]) {
        output_of(
            Command::new("xdotool").env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8").args(arguments),
        );
    }
}

impl Server for Xvfb {
    fn toplevels(&self) -> Vec<Toplevel> {
        // A window manager puts each client inside a frame.
        let mut ids = self.children(self.root);
        if self.window_manager.is_some() {
            ids = ids.into_iter().flat_map(|frame| self.children(frame)).collect();
        }
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| self.describe(id)).collect()
    }

    fn focus(&self, id: u32) {
        self.connection
            .configure_window(id, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))
            .unwrap();
        // Fails if the window has closed already.
        let _ = self.connection.set_input_focus(InputFocus::PARENT, id, x11rb::CURRENT_TIME).unwrap().check();
    }

    fn resize(&self, id: u32, (width, height): Point) {
        let size = ConfigureWindowAux::new().width(width as u32).height(height as u32);
        self.connection.configure_window(id, &size).unwrap().check().unwrap();
    }

    fn close(&self, id: u32) {
        let data = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, id, self.atom("WM_PROTOCOLS"), data);
        self.connection.send_event(false, id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    fn capture(&self, (x, y): Point, (width, height): Point) -> Image {
        let (x, y, width, height) = (x as i16, y as i16, width as u16, height as u16);
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0);
        Image::from_bgrx(width.into(), &request.unwrap().reply().unwrap().data)
    }

    fn set_key(&self, name: &str, down: bool) {
        self.xdotool(&[if down { "keydown" } else { "keyup" }, "--delay", "0", name]);
    }

    fn tap_chords(&self, chords: &[&str]) {
        self.xdotool(&[&["key", "--delay", "0"], chords].concat());
    }

    fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "0", "--", &text.replace('\n', "\r")]);
    }

    fn move_pointer(&self, (x, y): Point) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    fn set_button(&self, button: Button, down: bool) {
        self.xdotool(&[if down { "mousedown" } else { "mouseup" }, &(button as u8 + 1).to_string()]);
    }

    fn turn_wheel(&self, notches: i32) {
        let button = if notches > 0 { "4" } else { "5" };
        self.xdotool(&["click", "--delay", "0", "--repeat", &notches.abs().to_string(), button]);
    }

    fn kill(&mut self) {
        // The server tells its clients nothing either way, and this way it removes its socket.
        self.server.signal(Signal::TERM);
    }
}
