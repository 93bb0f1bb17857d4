//! Undoes a fault in winit 0.30: where an X server has the wheel as buttons and not as an axis, as VNC and
//! virtual servers do, it reports each notch at the press and again at the release.

use x11rb::protocol::xinput::{ConnectionExt, Device};

#[derive(Default)]
pub struct WheelEchoes {
    /// Asked at the first notch.
    wheel_is_buttons: Option<bool>,
    pressed: bool,
}

impl WheelEchoes {
    /// To be called for every wheel event on X11.
    pub fn is_echo(&mut self) -> bool {
        let is_buttons =
            *self.wheel_is_buttons.get_or_insert_with(|| has_scroll_axis().is_ok_and(|has| !has));
        self.pressed = is_buttons && !self.pressed;
        is_buttons && !self.pressed
    }
}

fn has_scroll_axis() -> anyhow::Result<bool> {
    let (connection, _) = x11rb::connect(None)?;
    connection.xinput_xi_query_version(2, 1)?.reply()?;
    let devices = connection.xinput_xi_query_device(Device::ALL)?.reply()?.infos;
    Ok(devices.iter().flat_map(|device| &device.classes).any(|class| class.data.as_scroll().is_some()))
}
