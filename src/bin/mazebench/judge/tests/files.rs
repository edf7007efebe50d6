//! Judges as TOML.

use crate::judge::Judge;

#[test]
fn a_judge_that_contradicts_itself_is_refused() {
    let base = "[answer]\nno_path = \"-1\"\n[input]\n";
    for (rest, cause) in [
        ("", "give the size once"),
        ("header = \"{rows} {colls}\"", "unknown slot"),
        ("header = \"{side} {start_row}\"", "both its row and its column"),
        ("header = \"{side}\"\nwalls = \"x\"", "unknown field"),
        ("header = \"{side}\"\nwall = \".\"", "different"),
        ("header = \"{side}\"\n[promises]\nframed = true", "inner_corners"),
        ("header = \"{side}\"\n[promises]\nsmallest = \"9\"\nlargest = \"5\"", "no size"),
    ] {
        let error = Judge::parse(&format!("{base}{rest}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{rest}: {error}");
    }
}
