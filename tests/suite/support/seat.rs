//! A Wayland client that is keyboard, pointer, input method and camera to a headless compositor.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::{Axis, AxisSource, ButtonState};
use wayland_client::protocol::{wl_buffer, wl_output, wl_registry, wl_seat, wl_shm, wl_shm_pool};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum, delegate_noop};
use wayland_protocols_misc::zwp_input_method_v2::client::{
    zwp_input_method_manager_v2::ZwpInputMethodManagerV2,
    zwp_input_method_v2::{self, ZwpInputMethodV2},
};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::{
    zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1,
    zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1,
};
use wayland_protocols_wlr::screencopy::v1::client::{
    zwlr_screencopy_frame_v1::{self, ZwlrScreencopyFrameV1},
    zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1,
};
use wayland_protocols_wlr::virtual_pointer::v1::client::{
    zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1,
    zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1,
};

use super::image::Image;
use super::keymap::modifier_bit;
use super::process::wait_until;
use super::server::{Button, Point, SCREEN};

pub struct Seat {
    queue: EventQueue<Heard>,
    heard: Heard,
    started: Instant,
    keyboard: ZwpVirtualKeyboardV1,
    modifiers: u32,
    pointer: ZwlrVirtualPointerV1,
    input_method: ZwpInputMethodV2,
    camera: ZwlrScreencopyManagerV1,
    output: wl_output::WlOutput,
    film: File,
    pool: wl_shm_pool::WlShmPool,
}

/// What the compositor has said.
#[derive(Default)]
struct Heard {
    frame_layout: Option<(wl_shm::Format, i32, i32)>,
    frame_ready: bool,
    input_method_active: bool,
    input_method_serial: u32,
}

impl Seat {
    pub fn new(socket: &Path) -> Self {
        let connection = Connection::from_socket(UnixStream::connect(socket).unwrap()).unwrap();
        let (globals, queue) = registry_queue_init::<Heard>(&connection).unwrap();
        let handle = &queue.handle();
        let seat: wl_seat::WlSeat = globals.bind(handle, 1..=1, ()).unwrap();
        let keyboards: ZwpVirtualKeyboardManagerV1 = globals.bind(handle, 1..=1, ()).unwrap();
        let pointers: ZwlrVirtualPointerManagerV1 = globals.bind(handle, 1..=1, ()).unwrap();
        let input_methods: ZwpInputMethodManagerV2 = globals.bind(handle, 1..=1, ()).unwrap();
        let memory: wl_shm::WlShm = globals.bind(handle, 1..=1, ()).unwrap();
        let (film, film_size) = (tempfile::tempfile().unwrap(), SCREEN.0 * SCREEN.1 * 4);
        film.set_len(film_size as u64).unwrap();
        let mut this = Self {
            heard: Heard::default(),
            started: Instant::now(),
            keyboard: keyboards.create_virtual_keyboard(&seat, handle, ()),
            modifiers: 0,
            pointer: pointers.create_virtual_pointer(Some(&seat), handle, ()),
            input_method: input_methods.get_input_method(&seat, handle, ()),
            camera: globals.bind(handle, 1..=1, ()).unwrap(),
            output: globals.bind(handle, 1..=1, ()).unwrap(),
            pool: memory.create_pool(film.as_fd(), film_size, handle, ()),
            film,
            queue,
        };
        this.set_layout("us");
        // The pointer shows in screenshots.
        this.move_pointer(SCREEN);
        this
    }

    /// Takes an XKB name such as `de` or `us(dvorak)`. Keys are still named by their place on a US keyboard.
    pub fn set_layout(&mut self, layout: &str) {
        let keymap = format!(
            "xkb_keymap {{ xkb_keycodes {{ include \"evdev\" }}; xkb_types {{ include \"complete\" }};
             xkb_compat {{ include \"complete\" }}; xkb_symbols {{ include \"pc+{layout}\" }}; }};\0"
        );
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(keymap.as_bytes()).unwrap();
        self.keyboard.keymap(1, file.as_fd(), keymap.len() as u32);
        self.sync();
    }

    pub fn set_key(&mut self, code: u32, down: bool) {
        self.keyboard.key(self.time(), code, down.into());
        let bit = modifier_bit(code);
        if bit != 0 {
            self.modifiers = if down { self.modifiers | bit } else { self.modifiers & !bit };
            self.keyboard.modifiers(self.modifiers, 0, 0, 0);
        }
    }

    pub fn move_pointer(&mut self, (x, y): Point) {
        self.pointer.motion_absolute(self.time(), x as u32, y as u32, SCREEN.0 as u32, SCREEN.1 as u32);
        self.end_pointer_frame();
    }

    pub fn set_button(&mut self, button: Button, down: bool) {
        let code = [0x110, 0x112, 0x111][button as usize];
        self.pointer.button(
            self.time(),
            code,
            if down { ButtonState::Pressed } else { ButtonState::Released },
        );
        self.end_pointer_frame();
    }

    /// Positive is up.
    pub fn turn_wheel(&mut self, notches: i32) {
        self.pointer.axis_discrete(self.time(), Axis::VerticalScroll, f64::from(-15 * notches), -notches);
        self.pointer.axis_source(AxisSource::Wheel);
        self.end_pointer_frame();
    }

    /// Scrolls as a touchpad does; positive is up.
    pub fn swipe(&mut self, pixels: f64) {
        self.pointer.axis(self.time(), Axis::VerticalScroll, -pixels);
        self.pointer.axis_source(AxisSource::Finger);
        self.end_pointer_frame();
    }

    /// As an input method, commits `committed` and then shows `preedit`. Either may be empty.
    pub fn compose(&mut self, committed: &str, preedit: &str) {
        wait_until("the window to ask for an input method", || {
            self.sync();
            self.heard.input_method_active
        });
        if !committed.is_empty() {
            self.input_method.commit_string(committed.into());
        }
        self.input_method.set_preedit_string(preedit.into(), preedit.len() as i32, preedit.len() as i32);
        self.input_method.commit(self.heard.input_method_serial);
        self.sync();
    }

    /// The next frame. The area is in the compositor's units, and the image in pixels.
    pub fn capture(&mut self, (x, y): Point, (width, height): Point) -> Image {
        let handle = &self.queue.handle();
        (self.heard.frame_layout, self.heard.frame_ready) = (None, false);
        let frame = self.camera.capture_output_region(0, &self.output, x, y, width, height, handle, ());
        self.sync();
        let (format, width, height) = self.heard.frame_layout.unwrap();
        let buffer = self.pool.create_buffer(0, width, height, width * 4, format, handle, ());
        frame.copy(&buffer);
        while !self.heard.frame_ready {
            self.queue.blocking_dispatch(&mut self.heard).unwrap();
        }
        frame.destroy();
        buffer.destroy();
        let mut bytes = vec![0; (width * height * 4) as usize];
        self.film.read_exact_at(&mut bytes, 0).unwrap();
        Image::from_bgrx(width as usize, &bytes)
    }

    /// Returns once the compositor has handled all that was asked of it.
    pub fn sync(&mut self) {
        self.queue.roundtrip(&mut self.heard).unwrap();
    }

    fn end_pointer_frame(&mut self) {
        self.pointer.frame();
        self.sync();
    }

    fn time(&self) -> u32 {
        self.started.elapsed().as_millis() as u32
    }
}

impl Dispatch<ZwlrScreencopyFrameV1, ()> for Heard {
    fn event(
        heard: &mut Self,
        _: &ZwlrScreencopyFrameV1,
        event: zwlr_screencopy_frame_v1::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use zwlr_screencopy_frame_v1::Event;
        match event {
            Event::Buffer { format: WEnum::Value(format), width, height, .. } => {
                assert!(matches!(format, wl_shm::Format::Xrgb8888 | wl_shm::Format::Argb8888));
                heard.frame_layout = Some((format, width as i32, height as i32));
            }
            Event::Ready { .. } => heard.frame_ready = true,
            Event::Failed => panic!("the compositor could not copy the screen"),
            _ => {}
        }
    }
}

impl Dispatch<ZwpInputMethodV2, ()> for Heard {
    fn event(
        heard: &mut Self,
        _: &ZwpInputMethodV2,
        event: zwp_input_method_v2::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use zwp_input_method_v2::Event;
        match event {
            Event::Activate => heard.input_method_active = true,
            Event::Deactivate => heard.input_method_active = false,
            Event::Done => heard.input_method_serial += 1,
            _ => {}
        }
    }
}

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for Heard {
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Heard: ignore wl_buffer::WlBuffer);
delegate_noop!(Heard: ignore wl_output::WlOutput);
delegate_noop!(Heard: ignore wl_seat::WlSeat);
delegate_noop!(Heard: ignore wl_shm::WlShm);
delegate_noop!(Heard: wl_shm_pool::WlShmPool);
delegate_noop!(Heard: ZwlrScreencopyManagerV1);
delegate_noop!(Heard: ZwlrVirtualPointerManagerV1);
delegate_noop!(Heard: ZwlrVirtualPointerV1);
delegate_noop!(Heard: ZwpInputMethodManagerV2);
delegate_noop!(Heard: ZwpVirtualKeyboardManagerV1);
delegate_noop!(Heard: ZwpVirtualKeyboardV1);
