//! `Record::save` replaces a file whole or not at all.

use std::{
    env,
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use mazebench::race::Record;
use tempfile::TempDir;

fn record() -> Record {
    Record::open("tests/records/format-2.json").unwrap()
}

#[test]
fn a_save_that_fails_halfway_keeps_the_old_file_and_leaves_no_draft() {
    const TARGET: &str = "MAZEBENCH_TEST_SAVES_TO";
    const THIS_TEST: &str = "a_save_that_fails_halfway";
    if let Some(path) = env::var_os(TARGET) {
        return assert!(record().save(path).is_err());
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.json");
    fs::write(&path, "the old record").unwrap();
    // This test runs again in a process whose files may not grow past one block.
    let limited = Command::new("sh")
        .args(["-c", &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {THIS_TEST}")])
        .arg(env::current_exe().unwrap())
        .env(TARGET, &path)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&limited.stdout).contains("ok. 1 passed"), "{limited:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "the old record");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_follows_a_link_and_keeps_the_permissions() {
    let folder = TempDir::new().unwrap();
    let [link, file] = ["link", "run.json"].map(|name| folder.path().join(name));
    fs::write(&file, "the old record").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    symlink("run.json", &link).unwrap();
    record().save(&link).unwrap();
    assert!(link.is_symlink() && Record::open(&file).unwrap() == record());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
