//! Passes what vte parses on to a [`Handler`].

use super::{Handler, Sequence, StringKind};

pub(super) struct Adapter<'a, H> {
    pub handler: &'a mut H,
    /// A well-formed DCS header has been passed on.
    pub hooked: bool,
}

impl<H: Handler> vte::Perform for Adapter<'_, H> {
    fn execute(&mut self, byte: u8) {
        self.handler.control(byte);
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, collected: &[u8], overflowed: bool, last: char) {
        if let Some(sequence) = Sequence::from_vte(parameters, collected, last).filter(|_| !overflowed) {
            self.handler.csi(&sequence);
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _overflowed: bool, last: u8) {
        match *intermediates {
            [] => self.handler.escape(0, last),
            [intermediate] => self.handler.escape(intermediate, last),
            _ => {}
        }
    }

    fn hook(&mut self, parameters: &vte::Params, collected: &[u8], overflowed: bool, last: char) {
        if let Some(header) = Sequence::from_vte(parameters, collected, last).filter(|_| !overflowed) {
            self.handler.string_start(StringKind::Dcs(&header));
            self.hooked = true;
        }
    }
}
