//! Notifications and the preference for light or dark, over the session bus. Each has a thread, started
//! when first needed, and a desktop without them is not an error.

use std::collections::HashMap;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use zbus::export::ordered_stream::OrderedStreamExt;
use zbus::{Connection, OwnedVariant, Proxy, Variant};

use super::mailbox::{Mailbox, Message};
use crate::config::Appearance;

/// Notifications beyond this many, waiting for a slow desktop, are dropped.
const NOTIFICATION_BACKLOG: usize = 8;
const CALL_TIMEOUT: Duration = Duration::from_secs(25);
/// The settings portal's namespace and key.
const COLOR_SCHEME: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

#[derive(Default)]
pub struct Notifier(Option<SyncSender<(String, String)>>);

impl Notifier {
    pub fn notify(&mut self, title: String, body: String) {
        let queue = self.0.get_or_insert_with(|| {
            let (sender, queue) = mpsc::sync_channel::<(String, String)>(NOTIFICATION_BACKLOG);
            let _ = thread::Builder::new().name("notifier".into()).spawn(move || {
                for (title, body) in queue {
                    let _ = zbus::block_on(notify(&title, body));
                }
            });
            sender
        });
        let _ = queue.try_send((title, body));
    }
}

/// Posts [`Message::Appearance`] now and at every change, for the life of the process.
pub fn follow_appearance(mailbox: Mailbox) {
    let _ = thread::Builder::new().name("appearance".into()).spawn(move || zbus::block_on(follow(&mailbox)));
}

async fn connect() -> zbus::Result<Connection> {
    zbus::connection::Builder::session().method_timeout(CALL_TIMEOUT).build().await
}

async fn notify(title: &str, mut body: String) -> zbus::Result<()> {
    let name = "org.freedesktop.Notifications";
    let server = Proxy::new(&connect().await?, name, "/org/freedesktop/Notifications", name).await?;
    let capabilities: Vec<String> = server.call("GetCapabilities", &()).await?;
    if capabilities.iter().any(|capability| capability == "body-markup") {
        body = body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    }
    let (program, replaces, actions, default_timeout) = ("quadrat", 0u32, Vec::<&str>::new(), -1i32);
    let hints = HashMap::from([("desktop-entry", Variant::from(program))]);
    let arguments = (program, replaces, program, title, body, actions, hints, default_timeout);
    server.call::<_, _, u32>("Notify", &arguments).await.map(drop)
}

async fn follow(mailbox: &Mailbox) -> zbus::Result<()> {
    let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
    let portal = Proxy::new(&connect().await?, name, path, "org.freedesktop.portal.Settings").await?;
    let report = |scheme: OwnedVariant| {
        // 1 prefers dark and 2 light; GNOME's light style is 0, no preference.
        if let Ok(scheme) = scheme.downcast_ref::<u32>() {
            mailbox.post(Message::Appearance(if scheme == 1 { Appearance::Dark } else { Appearance::Light }));
        }
    };
    // Subscribed before asking, so that no change falls between the two.
    let filter = [(0, COLOR_SCHEME.0), (1, COLOR_SCHEME.1)];
    let mut changes = portal.receive_signal_with_args("SettingChanged", &filter).await?;
    if let Ok(scheme) = portal.call("Read", &COLOR_SCHEME).await {
        report(scheme);
    }
    while let Some(change) = changes.next().await {
        let (_, _, scheme): (String, String, OwnedVariant) = change.body().deserialize()?;
        report(scheme);
    }
    Ok(())
}
