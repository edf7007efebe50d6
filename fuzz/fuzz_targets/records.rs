//! Any bytes, as a record. One that is accepted must go through every report.
#![no_main]
// These modules are the command's, and only part of each is fuzzed.
#![allow(dead_code, unused_imports)]

#[path = "../../src/bin/mazebench/gate.rs"]
mod gate;
#[path = "../../src/bin/mazebench/pictures/mod.rs"]
mod pictures;
#[path = "../../src/bin/mazebench/report/mod.rs"]
mod report;
#[path = "../../src/bin/mazebench/status.rs"]
mod status;

use libfuzzer_sys::fuzz_target;
use mazebench::race::Record;
use report::{Gate, Saved, compare, csv, markdown, merge, page};

fuzz_target!(|bytes: &[u8]| {
    if let Ok(record) = Record::read(bytes) {
        let saved = Saved { name: "fuzzed".to_owned(), record };
        let gate = Gate { fail_above: Some(0.0), strict: true };
        let _ = (saved.record.to_string(), compare(&saved, &saved, gate).to_string());
        let records = [saved];
        let _ = (markdown(&records), csv(&records).unwrap(), merge(&records));
        assert!(!page(&records).unwrap().contains("<script"));
    }
});
