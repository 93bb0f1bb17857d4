//! Frames and their timing.

use std::time::Duration;

use quadrat::term::Terminal;

use super::{CELL, answers, command, iterm, kitty, rgba, snapshot, terminal, then, view};

/// The view at each of `times`, each with the milliseconds until it changes.
fn played(terminal: &mut Terminal, times: &[u64]) -> String {
    let at = |time: &u64| {
        terminal.set_clock(*time);
        let wait = snapshot(terminal).next_image_frame.as_ref().map(Duration::as_millis);
        view(terminal) + &wait.map(|wait| wait.to_string()).unwrap_or_default()
    };
    times.iter().map(at).collect::<Vec<_>>().join(" ")
}

/// Red for 100 ms, a skipped white, green for the default 40, and blue for 60.
fn three_colours(control: &str) -> Terminal {
    let frames = [
        kitty("a=T,i=1", "R"),
        kitty("a=f,i=1,z=-1", "W"),
        kitty("a=f,i=1", "G"),
        kitty("a=f,i=1,z=60", "B"),
    ];
    terminal(&(frames.concat() + &command(&format!("a=a,i=1,r=1,z=100,{control}"))))
}

#[test]
fn frames_follow_their_gaps() {
    assert_eq!(
        played(&mut three_colours("s=3"), &[0, 99, 100, 150, 200, 2_000_130]),
        "R100 R1 G40 B50 R100 G10"
    );
    assert_eq!(played(&mut three_colours("s=3,v=3"), &[150, 210, 350, 9000]), "B50 R90 B B");
    assert_eq!(played(&mut three_colours("c=3"), &[0, 9000]), "G G");
}

#[test]
fn loading_waits_for_more_frames_and_stopping_holds_one() {
    let mut terminal = three_colours("s=2");
    assert_eq!(played(&mut terminal, &[5000]), "B");
    terminal.feed((kitty("a=f,i=1", "W") + &kitty("a=f,i=1", "K")).as_bytes());
    assert_eq!(played(&mut terminal, &[5010]), "W30");
    terminal.feed(command("a=a,i=1,s=1").as_bytes());
    assert_eq!(played(&mut terminal, &[9000]), "W");
}

#[test]
fn a_hidden_animation_asks_for_no_frames() {
    let mut terminal = three_colours("s=3");
    terminal.feed(b"\n\n\n\n");
    assert_eq!(played(&mut terminal, &[10]), "");
}

#[test]
fn frames_are_built_edited_composed_and_deleted() {
    let mut terminal = terminal(&kitty("a=T,i=1", "RRR"));
    let before = snapshot(&terminal);
    assert_eq!(answers(&mut terminal, &kitty("a=f,i=1,c=1,x=2", "G.")), command("i=1,r=2;OK"));
    for (output, expected) in [
        (command("a=a,i=1,c=2"), "RGR"),
        (kitty("a=f,i=1,r=2,X=1", "."), ".GR"),
        (kitty("a=f,i=1,Y=65535", "W") + &command("a=a,i=1,c=3"), "WBB"),
        (command("a=c,i=1,r=2,c=3,w=4,x=2"), "WBG"),
        (command("a=c,i=1,r=2,c=3,w=4,x=2,C=1"), "W.G"),
        (command("a=d,d=f,i=1,r=3"), ".GR"),
        (command("a=d,d=f,i=1,r=2") + &kitty("a=f,i=1,r=1", "B"), "BRR"),
    ] {
        assert_eq!(then(&mut terminal, &output), expected, "{output:?}");
    }
    assert_eq!(before.images[0].pixels.data()[0], [255, 0, 0, 255]);
    assert_ne!(before.images, snapshot(&terminal).images);
    for (keys, error) in [("r=1,c=2", "ENOENT"), ("r=1,c=1,w=2,x=5", "EINVAL"), ("r=1,c=1,w=2,x=1", "EINVAL")]
    {
        assert!(answers(&mut terminal, &command(&format!("a=c,i=1,{keys}"))).contains(error), "{keys}");
    }
    assert_eq!(then(&mut terminal, &command("a=d,d=F,i=1")), "");
}

#[test]
fn a_gif_plays_with_its_disposals() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut file = Vec::new();
    let mut encoder = gif::Encoder::new(&mut file, 6, 6, &[]).unwrap();
    encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    for (art, left, delay, dispose) in
        [("RRR", 0, 5, Keep), ("G.", 0, 0, Previous), ("B", 2, 3, Background), ("W", 4, 2, Keep)]
    {
        let (mut bytes, width, height) = rgba(art, CELL);
        let frame = gif::Frame::from_rgba(width as u16, height as u16, &mut bytes);
        encoder.write_frame(&gif::Frame { left, delay, dispose, ..frame }).unwrap();
    }
    drop(encoder);
    assert_eq!(
        played(&mut terminal(&iterm("", &file)), &[0, 50, 150, 180, 200]),
        "RRR50 GRR100 RBR30 R.W20 RRR50"
    );
}
