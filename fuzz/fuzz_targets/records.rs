//! Any bytes, as a record. One that is accepted must go through every report.
#![no_main]

use libfuzzer_sys::fuzz_target;
use mazebench::report::{Saved, compare, csv, markdown, merge, page};

fuzz_target!(|bytes: &[u8]| {
    if let Ok(saved) = Saved::read("fuzzed", bytes) {
        let _ = (saved.record.to_string(), compare(&saved, &saved, Some(0.0)).table.to_string());
        let records = [saved];
        let _ = (markdown(&records), csv(&records).unwrap(), merge(&records));
        assert!(!page(&records).unwrap().contains("<script"));
    }
});
