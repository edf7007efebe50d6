//! Any bytes, as any format. A maze that is read must survive being written and read again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use mazebench::formats::{Format, ReadOptions, Reader, Scenario};

fuzz_target!(|bytes: &[u8]| {
    for format in Format::all().map(Some).chain([None]) {
        let mut options = ReadOptions::default();
        options.format = format;
        let Ok(mut reader) = Reader::new(bytes, options) else {
            continue;
        };
        while let Ok(Some((_, maze))) = reader.read() {
            let mut text = Vec::new();
            Format::DEFAULT.write(&maze, &mut text);
            let again = Reader::new(&text[..], ReadOptions::default()).unwrap().read().unwrap();
            assert_eq!(again, Some((1, maze)));
        }
    }
    let mut scenario = Scenario::new(bytes, "... ... ...".parse().unwrap());
    while let Ok(Some(_)) = scenario.read() {}
});
