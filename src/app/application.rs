//! The event loop, and the set of windows.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::platform::startup_notify::EventLoopExtStartupNotify;
use winit::platform::x11::ActiveEventLoopExtX11;
use winit::window::WindowId;

use super::mailbox::Message;
use super::opening::Opening;
use super::services::Services;
use super::wheel::WheelEchoes;
use super::window::{Outcome, Window};
use crate::config::{Loaded, Source};
use crate::control;
use crate::ui::Launch;

/// What the command line asks of the program.
pub struct Options {
    /// Where the settings come from.
    pub source: Source,
    /// What the first window runs.
    pub launch: Launch,
    /// `WM_CLASS` on X11, and the app id on Wayland.
    pub class: String,
    /// The socket and the recording.
    pub scripting: control::Options,
}

/// Opens a window, and runs until the last one has closed. The exit code is that of the first window's program.
pub fn run(options: Options) -> Result<ExitCode> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    ensure!(wayland || is_set("DISPLAY"), "there is no display: neither WAYLAND_DISPLAY nor DISPLAY is set");
    let mut services = Services::new(options.source, options.class, &options.scripting)?;
    let mut first = Opening::new(&mut services, options.launch)?;
    let stopgap = (!wayland).then(|| first.start_gl_for_x11(&services));

    let event_loop = EventLoop::with_user_event().build().map_err(|error| no_display(&error))?;
    drop(stopgap);
    // Or X11 would wake the window for every motion of the mouse, anywhere.
    event_loop.listen_device_events(DeviceEvents::Never);
    services.mailbox.connect(event_loop.create_proxy());
    let mut application = Application {
        windows: Vec::new(),
        first: Some(first),
        first_id: None,
        outcome: Ok(0),
        wheel: WheelEchoes::default(),
        services,
    };
    event_loop.run_app(&mut application).map_err(|_| anyhow!("lost the connection to the display"))?;
    application.services.control.finish(application.outcome?)
}

fn no_display(error: &EventLoopError) -> anyhow::Error {
    let set = |name| Some(format!("{name}={}", std::env::var(name).ok().filter(|value| !value.is_empty())?));
    let display = set("WAYLAND_DISPLAY").or_else(|| set("DISPLAY")).unwrap_or_default();
    // winit begins with the place in its own source.
    let error = error.to_string();
    anyhow!(
        "cannot open the display {display}: {}",
        error.split_once(": ").map_or(&*error, |(_, cause)| cause)
    )
}

struct Application {
    windows: Vec<Window>,
    /// Waits for the event loop to start.
    first: Option<Opening>,
    first_id: Option<WindowId>,
    outcome: Result<u8>,
    wheel: WheelEchoes,
    services: Services,
}

impl Application {
    fn window(&mut self, id: WindowId) -> Option<&mut Window> {
        self.windows.iter_mut().find(|window| window.id() == id)
    }

    /// A load with problems changes nothing but the message.
    fn reconfigure(&mut self, loaded: Loaded) {
        self.services.problems = loaded.problems.iter().map(ToString::to_string).collect();
        if loaded.problems.is_empty() {
            self.services.config = Arc::new(loaded.config);
        }
        self.services.follow_desktop();
        self.windows.iter_mut().for_each(|window| window.reconfigure(&self.services));
    }

    fn carry_out(&mut self, event_loop: &ActiveEventLoop, id: WindowId, outcome: Outcome) {
        match outcome {
            Outcome::NewWindow(launch) => {
                let opening = Opening::new(&mut self.services, launch);
                match opening.and_then(|opening| opening.open(event_loop, &self.services, None)) {
                    Ok(window) => self.windows.push(window),
                    Err(error) => self.window(id).into_iter().for_each(|parent| parent.report(&error)),
                }
            }
            Outcome::ReloadConfig => self.reconfigure(self.services.source.load()),
            Outcome::Closed(result) => {
                self.windows.retain(|window| window.id() != id);
                if self.outcome.is_ok() && (self.first_id == Some(id) || result.is_err()) {
                    self.outcome = result;
                }
            }
        }
    }
}

impl ApplicationHandler<Message> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(first) = self.first.take() else { return };
        match first.open(event_loop, &self.services, event_loop.read_token_from_env()) {
            Ok(window) => {
                self.first_id = Some(window.id());
                self.windows.push(window);
            }
            Err(error) => self.outcome = Err(error),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Wake => {}
            Message::Config(loaded) => self.reconfigure(*loaded),
            Message::Appearance(appearance) => {
                self.services.appearance = appearance;
                self.windows.iter_mut().for_each(|window| window.reconfigure(&self.services));
            }
            Message::Pasted(id, text) => {
                if let Some(window) = self.window(id) {
                    window.pasted(text);
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::MouseWheel { .. }) && event_loop.is_x11() && self.wheel.is_echo() {
            return;
        }
        if let Some(window) = self.windows.iter_mut().find(|window| window.id() == id) {
            window.handle(event, event_loop, &mut self.services);
        }
    }

    /// Only hears of devices that come and go.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, _: DeviceEvent) {
        self.wheel = WheelEchoes::default();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.services.control.serve(&mut self.windows);
        let mut outcomes = Vec::new();
        for window in &mut self.windows {
            let id = window.id();
            outcomes.extend(window.advance(event_loop, &mut self.services).map(|outcome| (id, outcome)));
        }
        for (id, outcome) in outcomes {
            self.carry_out(event_loop, id, outcome);
        }
        if self.windows.is_empty() {
            return event_loop.exit();
        }
        self.services.finish_starting(event_loop);

        let now = Instant::now();
        let next = self.windows.iter().filter_map(|window| window.next_turn(now)).min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
