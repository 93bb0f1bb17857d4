//! The tables that shape the window and what is in it.

use crate::config::value::choice;

section! {
    /// The window.
    Window {
        /// The width of a new window, in cells.
        #[schemars(range(min = 1, max = 2000))]
        columns: u16 = 100,
        /// The height of a new window, in cells.
        #[schemars(range(min = 1, max = 1000))]
        rows: u16 = 30,
        /// The space around the text, in pixels at scale 1.
        #[schemars(range(min = 0, max = 500))]
        padding: f32 = 4.0,
        /// The opacity of the default background. Less than 1 needs a compositor.
        #[schemars(range(min = 0, max = 1))]
        opacity: f32 = 1.0,
        /// Whether the window has a title bar and borders.
        decorations: bool = true,
        /// How a new window opens.
        startup_mode: StartupMode = StartupMode::Windowed,
        /// When the tab bar shows.
        tab_bar: TabBar = TabBar::Auto,
        /// How far the panes without the focus fade.
        #[schemars(range(min = 0, max = 1))]
        dim_unfocused: f32 = 0.15,
        /// Whether to ask before closing a pane in which a program is running.
        confirm_close: bool = true,
    }
}

choice! {
    /// How a new window opens.
    StartupMode {
        /// At the configured size.
        Windowed = "windowed",
        /// Maximized.
        Maximized = "maximized",
        /// In full screen.
        Fullscreen = "fullscreen",
    }
}

choice! {
    /// When the tab bar shows.
    TabBar {
        /// From the second tab.
        Auto = "auto",
        /// Always.
        Always = "always",
        /// Never.
        Never = "never",
    }
}

section! {
    /// The cursor.
    Cursor {
        /// Its shape.
        shape: CursorShape = CursorShape::Block,
        /// Whether it blinks.
        blink: bool = false,
        /// How long it stays on, and off, in milliseconds.
        #[schemars(range(min = 50, max = 10_000))]
        blink_interval_ms: u64 = 600,
    }
}

choice! {
    /// The cursor's shape.
    CursorShape {
        /// The whole cell.
        Block = "block",
        /// A line at the left of the cell.
        Bar = "bar",
        /// A line under the cell.
        Underline = "underline",
    }
}

section! {
    /// The history.
    Scrollback {
        /// How many rows each pane keeps.
        #[schemars(range(min = 0, max = 1_000_000_000))]
        lines: usize = 100_000,
        /// Whether to show a scrollbar.
        scrollbar: bool = true,
    }
}

section! {
    /// The bell.
    Bell {
        /// Whether the pane flashes.
        visual: bool = true,
        /// Whether a window without the focus asks for attention.
        urgent: bool = true,
    }
}
