//! The command palette: every action with its key, narrowed down by typing.

use super::{Choice, Overlay, Verdict, shortcut};
use crate::config::{Action, Config};
use crate::input::{Key, KeyEvent, NamedKey};
use crate::render::Rect;
use crate::ui::event::{Geometry, Pixel};
use crate::ui::field::{Field, control_letter, is_cancel};
use crate::ui::paint::{Ink, Painter, keep_inside, printable, take_right};

const COLUMNS: usize = 72;
const MOST_ROWS: usize = 12;

struct Command {
    action: Action,
    label: String,
    shortcut: String,
}

pub struct Palette {
    commands: Vec<Command>,
    query: Field,
    /// Indices of the commands that match, best first.
    matches: Vec<usize>,
    /// Indices of `matches`: the chosen one, and the first in sight.
    chosen: usize,
    first: usize,
    /// How many fit in the window.
    rows: usize,
}

impl Palette {
    pub fn new(config: &Config, geometry: &Geometry) -> Self {
        let plain = Action::PLAIN.iter().filter(|action| **action != Action::CommandPalette).cloned();
        let hints = config.hints.patterns.iter().map(|pattern| Action::Hint(pattern.name.clone()));
        let bound = config.keys.iter().map(|(_, action)| action.clone());
        let mut commands: Vec<Command> = Vec::new();
        for action in plain.chain(hints).chain(bound.filter(|action| !Action::PLAIN.contains(action))) {
            if commands.iter().all(|command| command.action != action) {
                commands.push(Command {
                    label: label(&action),
                    shortcut: shortcut(&config.keys, &action),
                    action,
                });
            }
        }
        let fitting = (geometry.window().height - 5 * geometry.gap()) / geometry.line() - 2;
        let (matches, rows) = ((0..commands.len()).collect(), (fitting.max(1) as usize).min(MOST_ROWS));
        Self { commands, query: Field::default(), matches, chosen: 0, first: 0, rows }
    }

    fn filter(&mut self) {
        let query = self.query.text().to_lowercase();
        let costs = self.commands.iter().enumerate().filter_map(|(index, command)| {
            let text = format!("{} {} {}", command.action, command.label, command.shortcut).to_lowercase();
            let cost: Option<usize> = query.split_whitespace().map(|word| cost(word, &text)).sum();
            let is_name = command.action.name().split('_').eq(query.split([' ', '_']));
            Some((!is_name, cost?, index))
        });
        let mut costs: Vec<_> = costs.collect();
        costs.sort_unstable();
        (self.matches, self.chosen, self.first) =
            (costs.into_iter().map(|(.., index)| index).collect(), 0, 0);
    }

    fn step(&mut self, by: isize) {
        self.chosen = self.chosen.saturating_add_signed(by).min(self.matches.len().saturating_sub(1));
        self.first = self.first.clamp((self.chosen + 1).saturating_sub(self.rows), self.chosen);
    }

    /// The panel, the query's place, and the place of each of `matches` that is in sight.
    fn layout(&self, geometry: &Geometry) -> (Rect, Rect, impl Iterator<Item = (usize, Rect)> + use<>) {
        let (window, gap, line) = (geometry.window(), geometry.gap(), geometry.line());
        let shown = self.matches.len().min(self.rows);
        let (width, height) = (geometry.columns(COLUMNS), line * (1 + shown.max(1) as i32) + 2 * gap);
        let panel = Rect::new((window.width - width) / 2, line + 2 * gap, width, height);
        let panel = keep_inside(panel, window.inset(gap, 0));
        let query = Rect::new(panel.x + gap / 2, panel.y + gap / 2, panel.width - gap, line);
        let rows = (self.first..self.first + shown).zip(1..);
        (panel, query, rows.map(move |(index, row)| (index, query.offset(0, gap + row * line))))
    }

    fn verdict(&self) -> Verdict {
        let action = self.matches.get(self.chosen).map(|index| self.commands[*index].action.clone());
        action.map_or(Verdict::Stay, |action| Verdict::Choose(Choice::Run(action)))
    }
}

fn label(action: &Action) -> String {
    let label = match action {
        Action::GotoTab(number) => format!("Go to tab {number}"),
        Action::SendText(text) => format!("Send \"{}\"", text.escape_debug()),
        Action::Hint(name) => format!("Pick a match of \"{name}\" by keyboard"),
        Action::PipeOutput(command) => format!("Give a command's output to `{command}`"),
        _ => action.description().into(),
    };
    printable(&label, 2 * COLUMNS)
}

/// How poorly `word` matches `text`: best at the start of a word, worst with its letters spread over one.
fn cost(word: &str, text: &str) -> Option<usize> {
    let starts_word = |byte: usize| !text[..byte].ends_with(char::is_alphanumeric);
    let whole = text.match_indices(word).map(|(byte, _)| if starts_word(byte) { 0 } else { 1 }).min();
    let is_spread_over = |part: &str| {
        let mut letters = part.chars();
        word.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    whole.or_else(|| text.split(' ').any(is_spread_over).then_some(4))
}

impl Overlay for Palette {
    fn key(&mut self, event: &KeyEvent) -> Verdict {
        match (event.key, control_letter(event)) {
            (Key::Named(NamedKey::Enter), _) => return self.verdict(),
            (Key::Named(NamedKey::Down | NamedKey::Tab), _) | (_, Some('n')) => self.step(1),
            (Key::Named(NamedKey::Up), _) | (_, Some('p')) => self.step(-1),
            (Key::Named(NamedKey::PageDown), _) => self.step(self.rows as isize),
            (Key::Named(NamedKey::PageUp), _) => self.step(-(self.rows as isize)),
            _ if is_cancel(event) => return Verdict::Cancel,
            _ if self.query.edit(event) => self.filter(),
            _ => {}
        }
        Verdict::Stay
    }

    fn insert(&mut self, text: &str) {
        self.query.insert(text);
        self.filter();
    }

    fn hover(&mut self, at: Pixel, geometry: &Geometry) {
        self.chosen =
            self.layout(geometry).2.find(|(_, row)| at.is_in(*row)).map_or(self.chosen, |(index, _)| index);
    }

    fn click(&mut self, at: Pixel, geometry: &Geometry) -> Verdict {
        self.hover(at, geometry);
        let (panel, _, mut rows) = self.layout(geometry);
        match rows.any(|(_, row)| at.is_in(row)) {
            true => self.verdict(),
            false if at.is_in(panel) => Verdict::Stay,
            false => Verdict::Cancel,
        }
    }

    fn scroll(&mut self, rows: i32) {
        let last_first = self.matches.len().saturating_sub(self.rows);
        self.first = self.first.saturating_add_signed(-rows as isize).min(last_first);
        self.chosen = self.chosen.clamp(self.first, self.first + self.rows - 1);
    }

    fn paint(&self, painter: &mut Painter, preedit: &str) -> Option<Rect> {
        let (colors, geometry) = (painter.colors, painter.geometry);
        let ((panel, query, rows), gap) = (self.layout(&geometry), geometry.gap());
        painter.panel(panel);
        let caret = self.query.paint(painter, query.inset(gap, 0), "Type a command", Some(preedit));
        painter.fill(
            Rect::new(panel.x, query.bottom() + gap / 2, panel.width, geometry.hairline()),
            colors.border,
        );
        for (index, row) in rows {
            if index == self.chosen {
                painter.chip(row, colors.raised);
            }
            let (command, mut row) = (&self.commands[self.matches[index]], row.inset(gap, 0));
            if panel.width >= geometry.columns(COLUMNS / 2) {
                let keys = take_right(&mut row, painter.width(&command.shortcut) + gap);
                painter.text(keys, &command.shortcut, Ink::new(colors.muted).right());
            }
            painter.text(row, &command.label, Ink::new(colors.text));
        }
        if self.matches.is_empty() {
            let row = query.offset(0, gap + geometry.line()).inset(gap, 0);
            painter.text(row, "No such command", Ink::new(colors.muted));
        }
        Some(caret)
    }
}
