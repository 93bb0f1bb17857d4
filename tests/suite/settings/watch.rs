//! Saving a file, in each way that editors and dotfile managers do, reloads it.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use quadrat::config::{Loaded, Source, Watcher};

struct Watched {
    _watcher: Watcher,
    loads: Receiver<Loaded>,
}

impl Watched {
    fn new(file: &Path) -> Self {
        let source = Source { file: Some(file.into()), overrides: vec!["window.columns=7".into()] };
        let (sender, loads) = mpsc::channel();
        let _watcher = Watcher::spawn(source.clone(), &source.load(), move |loaded| _ = sender.send(loaded));
        Self { _watcher, loads }
    }

    #[track_caller]
    fn until(&self, wanted: impl Fn(&Loaded) -> bool) {
        while !wanted(&self.loads.recv_timeout(Duration::from_secs(30)).expect("a reload")) {}
    }

    #[track_caller]
    fn until_rows(&self, rows: u16) {
        self.until(|loaded| (loaded.config.window.rows, loaded.config.window.columns) == (rows, 7));
    }
}

fn write_rows(file: &Path, rows: u16) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, format!("window.rows = {rows}")).unwrap();
}

fn rename_rows_over(file: &Path, rows: u16) {
    let temporary = file.with_extension("tmp");
    write_rows(&temporary, rows);
    fs::rename(temporary, file).unwrap();
}

#[test]
fn a_file_that_is_created_saved_broken_and_replaced() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("config/quadrat/quadrat.toml");
    let watched = Watched::new(&file);
    for rows in 1..=2 {
        write_rows(&file, rows);
        watched.until_rows(rows);
    }
    for rows in 3..=4 {
        rename_rows_over(&file, rows);
        watched.until_rows(rows);
    }
    fs::write(&file, "\nwindow.rows = ").unwrap();
    watched.until(|loaded| loaded.problems.first().is_some_and(|problem| problem.line == Some(2)));
    fs::remove_dir_all(directory.path().join("config")).unwrap();
    watched.until(|loaded| loaded.problems.first().is_some_and(|problem| problem.line.is_none()));
    write_rows(&file, 5);
    watched.until_rows(5);
}

#[test]
fn symlinks_to_the_file_and_to_its_directory() {
    let directory = tempfile::tempdir().unwrap();
    let at = |name| directory.path().join(name);
    write_rows(&at("store/one.toml"), 1);
    fs::create_dir(at("dotfiles")).unwrap();
    symlink("../store/one.toml", at("dotfiles/quadrat.toml")).unwrap();
    symlink("dotfiles", at("quadrat")).unwrap();
    let watched = Watched::new(&at("quadrat/quadrat.toml"));
    for rows in 2..=3 {
        rename_rows_over(&at("store/one.toml"), rows);
        watched.until_rows(rows);
    }
    write_rows(&at("other/quadrat.toml"), 4);
    symlink("other", at("link")).unwrap();
    fs::rename(at("link"), at("quadrat")).unwrap();
    watched.until_rows(4);
    write_rows(&at("other/quadrat.toml"), 5);
    watched.until_rows(5);
}

#[test]
fn includes_and_theme_files_that_an_edit_adds() {
    let directory = tempfile::tempdir().unwrap();
    let at = |name| directory.path().join(name);
    write_rows(&at("quadrat.toml"), 1);
    let watched = Watched::new(&at("quadrat.toml"));
    fs::write(at("quadrat.toml"), "include = ['more/a.toml']\ntheme = 'theme.toml'").unwrap();
    watched.until(|loaded| loaded.problems.len() == 2);
    write_rows(&at("more/a.toml"), 2);
    watched.until_rows(2);
    fs::write(at("theme.toml"), "colors.background = '#090000'").unwrap();
    watched.until(|loaded| loaded.config.theme(Default::default()).palette.background.r == 9);
}
