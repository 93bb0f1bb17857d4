//! The example of `docs/scripting.md`, run as it is printed there.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Image, QUADRAT, Sandbox};

#[test]
fn the_documented_example_drives_vim() {
    let (_, rest) = include_str!("../../../docs/scripting.md").split_once("```sh\n").unwrap();
    let (script, _) = rest.split_once("```").unwrap();
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("bin")).unwrap();
    symlink(QUADRAT, sandbox.path("bin/quadrat")).unwrap();

    let output = sandbox.command("sh").args(["-c", script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("  1 Hello from a script\n~\n"));
    assert_eq!(sandbox.read("hello.txt"), "Hello from a script\n");
    assert!(!Image::from_png(&fs::read(sandbox.path("vim.png")).unwrap()).is_blank());
    assert!(!sandbox.path("vim.sock").exists());
}
