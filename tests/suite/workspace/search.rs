//! The search bar.

use quadrat::ui::Input;

use super::rig::Rig;

#[test]
fn matches_are_marked_counted_and_visited() {
    let mut rig = Rig::with("window.columns = 60");
    rig.print_lines(200);
    rig.keys("ctrl+shift+f");
    rig.type_text("line 19");
    assert!(rig.shows("1/11"));
    assert_eq!(rig.highlighted(), ["line 19"; 9]);
    let (current, others) = rig.pane().highlighted.split_last().unwrap();
    assert!(others.iter().all(|other| other.0 != current.0));
    rig.keys("shift+enter");
    assert!(rig.shows("11/11") && rig.pane().rows.contains(&"line 19".into()));
    rig.print("line 1900\n");
    assert!(rig.shows("12/12"));
    rig.keys("enter enter escape");
    assert_eq!(rig.pane().rows[rig.pane().highlights[0].row], "line 199");
    assert_eq!((rig.copy().as_deref(), rig.input()), (Some("line 19"), String::new()));
}

#[test]
fn a_query_is_literal_until_it_is_made_a_regex() {
    let mut rig = Rig::with("window.columns = 60");
    rig.print(&format!("\n\n\n{}error 404", " ".repeat(57)));
    rig.keys("ctrl+shift+f");
    rig.send(Input::Paste("error (\\d+\nignored".into()));
    assert!(rig.shows("no matches"));
    rig.click(rig.label(".*"));
    assert!(rig.shows("invalid pattern"));
    rig.type_text(")");
    assert_eq!(rig.highlighted(), ["err", "or 404"]);
    rig.keys("ctrl+w ctrl+r backspace home delete");
    assert_eq!(rig.highlighted(), ["rr", "or"]);
}

#[test]
fn the_bar_gives_way_to_a_match_and_to_a_click() {
    let mut rig = Rig::new();
    rig.print("\n   needle");
    rig.keys("ctrl+shift+f");
    let (_, top) = rig.label("Search");
    rig.type_text("needle");
    assert!(rig.label("1/1").1 > top + 100);
    rig.click(rig.cell(4, 4));
    rig.type_text("ls");
    assert_eq!((rig.input(), rig.highlighted()), ("ls".into(), vec!["needle"]));
}
