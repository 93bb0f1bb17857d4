//! `quadrat fonts`, and through it, what depends on the machine's fontconfig.

use super::builder::{FontFile, SQUARE};
use crate::support::{QUADRAT, Sandbox};

/// Standard output and standard error.
fn run(sandbox: &Sandbox, args: &[&str]) -> (String, String) {
    let output = sandbox.command(QUADRAT).arg("fonts").args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// A machine whose only fonts are those in `fonts/`, with these rules.
fn machine(rules: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    let (fonts, cache) = (sandbox.path("fonts"), sandbox.path("font-cache"));
    let config = format!(
        "<fontconfig><dir>{}</dir><cachedir>{}</cachedir>{rules}</fontconfig>",
        fonts.display(),
        cache.display()
    );
    let config = sandbox.write("fonts.conf", config);
    sandbox.set_env("FONTCONFIG_FILE", config);
    sandbox
}

#[test]
fn lists_monospace_families() {
    let (listed, _) = run(&Sandbox::new(), &[]);
    let listed: Vec<_> = listed.lines().collect();
    assert_eq!(listed[0], "JetBrains Mono (built in)");
    for family in ["DejaVu Sans Mono", "Terminus", "Noto Sans Mono CJK JP"] {
        assert!(listed.contains(&family), "{listed:?}");
    }
    assert!(!listed.contains(&"DejaVu Sans") && !listed.contains(&"Noto Color Emoji"), "{listed:?}");
}

#[test]
fn names_the_font_of_each_cluster() {
    let (said, _) = run(&Sandbox::new(), &["a 👍🏽─\u{378}\x1b"]);
    let said: Vec<_> = said.lines().collect();
    assert_eq!(said[..2], ["a   U+0061   JetBrains Mono (built in)", "    U+0020   blank"]);
    assert!(said[2].starts_with("👍🏽  U+1F44D U+1F3FD Noto Color Emoji (/"), "{said:?}");
    assert_eq!(
        said[3..],
        ["─   U+2500   drawn to the cell", "\u{378}   U+0378   no font has it", "    U+001B   blank"]
    );
}

#[test]
fn text_and_icons_need_no_installed_font() {
    let (said, _) = run(&machine(""), &["a\u{f07b}漢"]);
    let said: Vec<_> = said.lines().collect();
    assert!(
        said[0].ends_with("JetBrains Mono (built in)") && said[2].ends_with("no font has it"),
        "{said:?}"
    );
    assert!(said[1].contains("Nerd Font") && said[1].ends_with("(built in)"), "{said:?}");
}

#[test]
fn works_when_fontconfig_cannot_be_loaded() {
    let mut sandbox = Sandbox::new();
    sandbox.write("lib/libfontconfig.so.1", "not a library");
    sandbox.set_env("LD_LIBRARY_PATH", sandbox.path("lib"));
    assert_eq!(run(&sandbox, &[]).0, "JetBrains Mono (built in)\n");
    let (said, problems) = run(&sandbox, &["-o", "font.family='DejaVu Sans Mono'", "a漢"]);
    assert!(said.contains("JetBrains Mono") && said.contains("no font has it"), "{said}");
    assert!(problems.contains("fontconfig is not installed"), "{problems}");
}

#[test]
fn follows_the_users_aliases_and_order_of_fallback() {
    let alias = |name, wanted| {
        format!("<alias><family>{name}</family><prefer><family>{wanted}</family></prefer></alias>")
    };
    for (preferred, other) in [("Alpha", "Beta"), ("Beta", "Alpha")] {
        let sandbox = machine(&(alias("monospace", preferred) + &alias("Mine", other)));
        for family in [preferred, other] {
            let font = FontFile::new(family, &[('0', Some(SQUARE)), ('漢', Some(SQUARE))]);
            sandbox.write(&format!("fonts/{family}.ttf"), font.bytes());
        }
        assert!(run(&sandbox, &["漢"]).0.contains(preferred));
        assert!(run(&sandbox, &["-o", "font.family='mine'", "0"]).0.contains(other));
    }
}

#[test]
fn follows_the_subpixel_order_in_fontconfig_unless_configured() {
    let picture = |order: &str, setting: &str| {
        let rule = format!(r#"<match target="font"><edit name="rgba"><const>{order}</const></edit></match>"#);
        let sandbox = machine(&rule);
        let input = sandbox.write("input", "Hill");
        let setting = format!("font.subpixel='{setting}'");
        let args = ["--size", "8x1", "--format", "png", "--output", "out.png", "-o", &setting];
        assert!(sandbox.command(QUADRAT).arg("replay").arg(input).args(args).status().unwrap().success());
        std::fs::read(sandbox.path("out.png")).unwrap()
    };
    let (bgr, grey) = (picture("bgr", "auto"), picture("bgr", "none"));
    assert!(bgr != grey && bgr == picture("rgb", "bgr") && grey == picture("none", "auto"));
}
