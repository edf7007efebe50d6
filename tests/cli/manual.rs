//! The manual's transcripts are true, and every command shows how it is used.

use crate::shell::Shell;

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn transcripts_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn every_help_has_an_example_and_every_command_is_completed() {
    let shell = Shell::new();
    let (help, completions) = (shell.run("--help").ok(), shell.run("completions bash").ok());
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(commands.len() >= 9 && commands.iter().all(|command| completions.contains(command)));
    assert!(!completions.contains("internal"));
    for command in commands.into_iter().chain(["", "stress stack", "stress queue"]) {
        assert!(shell.run(&format!("{command} --help")).ok().contains("Example"), "{command}");
    }
}

#[test]
fn the_short_help_of_run_fits_a_screen_and_the_long_one_has_the_rest() {
    let shell = Shell::new();
    let (short, long) = (shell.run("run -h").ok(), shell.run("run --help").ok());
    assert!(short.lines().count() <= 24 && short.lines().all(|line| line.len() <= 80), "{short}");
    assert!(short.contains("--solver") && !short.contains("--shard") && long.contains("--shard"));
}
