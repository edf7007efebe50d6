//! Any bytes, as any format and as queries. A maze that is read must survive being written and read again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use mazebench::formats::{BlankLines, Format, ReadOptions, Reader};

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_last() else { return };
    let mut options = ReadOptions::default();
    options.format = Format::all().nth(usize::from(choice % 16));
    options.blank_lines =
        [BlankLines::Floor, BlankLines::Split].get(usize::from(choice / 16 % 4)).copied();
    options.wall = (choice / 64 == 1).then(|| "X".to_owned());
    options.floor = (choice / 64 == 2).then(|| "0".to_owned());
    if let Ok(mut reader) = Reader::new(bytes, options) {
        let layout = Format::Endpoints.layout().unwrap();
        while let Ok(Some(maze)) = reader.read() {
            let text = layout.text(std::slice::from_ref(&maze));
            let again =
                Reader::new(text.as_bytes(), ReadOptions::default()).unwrap().read().unwrap();
            assert_eq!(again, Some(maze));
        }
    }
    let mut reader = Reader::new(&b"...\n...\n..."[..], ReadOptions::default()).unwrap();
    if choice % 2 == 0 { reader.ask_scenario(bytes, None) } else { reader.ask_queries(bytes) }
        .unwrap();
    while let Ok(Some(_)) = reader.read() {}
});
