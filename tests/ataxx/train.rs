//! `train` loses nothing that its output held.

use std::fs;

use super::{assert_has, refusal, start};

#[test]
fn another_kind_of_file_is_refused_and_an_earlier_network_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert_has(&refusal(folder.path(), &["train", "notes.txt"]), "would be lost");
    assert_eq!(read("notes.txt"), b"mine");

    let earlier = include_bytes!("../../src/ataxx/network.bin");
    fs::write(folder.path().join("net"), earlier).unwrap();
    let training = start(folder.path(), &["train", "net", "--seconds=1", "--nodes=1"]);
    let output = training.wait_with_output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "kept as net.1.bak");
    assert!(output.status.success() && read("net.1.bak") == earlier && read("net") != earlier);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
