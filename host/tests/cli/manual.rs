//! The manual's `console` blocks, run as they stand so that they cannot go stale.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// In an example's output, this line stands for any number of lines.
const ELISION: &str = "...";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| root().join(name)));
    let pages = all.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Standard output and standard error, mingled as on a terminal.
fn run(command: &str) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_day21")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(root()).env("PATH", path);
    String::from_utf8(shell.stdin(Stdio::null()).output().unwrap().stdout).unwrap()
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([ELISION, rest @ ..], _) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([line, shown @ ..], [same, printed @ ..]) => line == same && fits(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let (mut examples, mut stale) = (0, Vec::new());
    for (path, page) in pages() {
        let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = run(command);
            examples += 1;
            if !fits(&lines(shown), &lines(&printed)) {
                stale.push(format!("{}: `{command}` now prints\n{printed}", path.display()));
            }
        }
    }
    assert!(examples >= 20, "only {examples} examples were found");
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(path.with_file_name(link).exists(), "{}: {link}", path.display());
        }
    }
}
