//! Everything that a key, the command palette or a script can ask for.

use std::fmt;
use std::str::FromStr;

use super::problem::unknown;
use super::value::same_word;

macro_rules! actions {
    (
        plain { $($plain:ident $plain_name:literal $plain_text:literal,)* }
        with_argument { $($variant:ident($kind:ty) $name:literal $argument:literal $text:literal,)* }
    ) => {
        /// Something to do. It is written `name`, or `name:argument`.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Action {
            $(#[doc = $plain_text] $plain,)*
            $(#[doc = $text] $variant($kind),)*
        }

        impl Action {
            /// Every action that takes no argument, in the order of the command palette.
            pub const PLAIN: &[Action] = &[$(Action::$plain),*];

            /// The name, argument and description of every action that takes one.
            pub const WITH_ARGUMENT: &[(&str, &str, &str)] = &[$(($name, $argument, $text)),*];

            /// The name, without any argument.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$plain => $plain_name,)*
                    $(Self::$variant(_) => $name,)*
                }
            }

            /// What it does, in a few words.
            pub fn description(&self) -> &'static str {
                match self {
                    $(Self::$plain => $plain_text,)*
                    $(Self::$variant(_) => $text,)*
                }
            }

            fn with_argument(name: &str, argument: &str) -> Option<Self> {
                match name {
                    $($name => argument.parse().ok().map(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for Action {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $(Self::$variant(argument) => write!(f, "{}:{argument}", $name),)*
                    _ => f.write_str(self.name()),
                }
            }
        }
    };
}

actions! {
    plain {
        Copy "copy" "Copy the selection",
        Paste "paste" "Paste the clipboard",
        PastePrimary "paste_primary" "Paste the primary selection",
        SelectAll "select_all" "Select all text",
        Search "search" "Search the history",
        CopyMode "copy_mode" "Move and select with vi keys",
        HintUrls "hint_urls" "Open a link by keyboard",
        HintPaths "hint_paths" "Copy a path by keyboard",
        HintInsertPath "hint_insert_path" "Type a path from the screen by keyboard",
        HintHashes "hint_hashes" "Copy a hash by keyboard",
        CommandPalette "command_palette" "Show the command palette",

        NewWindow "new_window" "Open a window",
        CloseWindow "close_window" "Close the window",
        ToggleFullscreen "toggle_fullscreen" "Enter or leave full screen",
        NewTab "new_tab" "Open a tab",
        CloseTab "close_tab" "Close the tab",
        NextTab "next_tab" "Go to the next tab",
        PreviousTab "previous_tab" "Go to the previous tab",
        LastTab "last_tab" "Go to the last tab",
        MoveTabLeft "move_tab_left" "Move the tab left",
        MoveTabRight "move_tab_right" "Move the tab right",

        SplitRight "split_right" "Split to the right",
        SplitDown "split_down" "Split downwards",
        ClosePane "close_pane" "Close the pane",
        NextPane "next_pane" "Go to the next pane",
        PreviousPane "previous_pane" "Go to the previous pane",
        FocusLeft "focus_left" "Go to the pane on the left",
        FocusRight "focus_right" "Go to the pane on the right",
        FocusUp "focus_up" "Go to the pane above",
        FocusDown "focus_down" "Go to the pane below",
        ResizeLeft "resize_left" "Move the divider left",
        ResizeRight "resize_right" "Move the divider right",
        ResizeUp "resize_up" "Move the divider up",
        ResizeDown "resize_down" "Move the divider down",
        EqualizePanes "equalize_panes" "Give the panes equal room",
        TogglePaneZoom "toggle_pane_zoom" "Fill the tab with the pane, or restore the splits",

        ScrollLineUp "scroll_line_up" "Scroll up a line",
        ScrollLineDown "scroll_line_down" "Scroll down a line",
        ScrollPageUp "scroll_page_up" "Scroll up a page",
        ScrollPageDown "scroll_page_down" "Scroll down a page",
        ScrollHalfPageUp "scroll_half_page_up" "Scroll up half a page",
        ScrollHalfPageDown "scroll_half_page_down" "Scroll down half a page",
        ScrollToTop "scroll_to_top" "Scroll to the top",
        ScrollToBottom "scroll_to_bottom" "Scroll to the bottom",

        PreviousPrompt "previous_prompt" "Jump to the previous prompt",
        NextPrompt "next_prompt" "Jump to the next prompt",
        SelectOutput "select_output" "Select a command's output",
        CopyOutput "copy_output" "Copy a command's output",
        PageOutput "page_output" "Show a command's output in the pager",
        ToggleFold "toggle_fold" "Fold or unfold a command's output",
        FoldAll "fold_all" "Fold the output of every command",
        UnfoldAll "unfold_all" "Unfold the output of every command",
        ToggleTimestamps "toggle_timestamps" "Show or hide when each line arrived",

        IncreaseFontSize "increase_font_size" "Make the text larger",
        DecreaseFontSize "decrease_font_size" "Make the text smaller",
        ResetFontSize "reset_font_size" "Restore the text size",
        ClearHistory "clear_history" "Clear the history",
        Reset "reset" "Reset the terminal",
        ReloadConfig "reload_config" "Reload the configuration",
        ToggleDebugAtlas "toggle_debug_atlas" "Show or hide the glyph atlas and frame statistics",
    }
    with_argument {
        GotoTab(std::num::NonZeroUsize) "goto_tab" "NUMBER" "Go to a tab, counting from 1",
        SendText(String) "send_text" "TEXT" "Send text to the program",
        Hint(String) "hint" "NAME" "Pick a match of one of `hints.patterns` by keyboard",
        PipeOutput(String) "pipe_output" "COMMAND" "Give a command's output to a shell command, as its input",
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, argument) = text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        if let Some(action) = Self::PLAIN.iter().find(|action| same_word(action.name(), name)) {
            return match argument {
                None => Ok(action.clone()),
                Some(_) => Err(format!("`{}` takes no argument", action.name())),
            };
        }
        let Some((name, usage, _)) = Self::WITH_ARGUMENT.iter().find(|(known, ..)| same_word(known, name))
        else {
            let names =
                Self::PLAIN.iter().map(Self::name).chain(Self::WITH_ARGUMENT.iter().map(|entry| entry.0));
            return Err(unknown("action", name, names));
        };
        argument
            .filter(|argument| !argument.is_empty())
            .and_then(|argument| Self::with_argument(name, argument))
            .ok_or_else(|| format!("expected `{name}:{usage}`"))
    }
}
