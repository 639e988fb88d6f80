//! The stored sequences, the encodings, and what happens to files on disk.

use std::fs;
use std::io::ErrorKind;

use leiserchess_support::hash::Digest;
use leiserchess_support::random::{Random, Reduction, scramble};
use leiserchess_support::text::{self, decode};
use leiserchess_support::{file, fuzz, suggest};

#[test]
fn random_numbers_and_hashes_are_those_that_stored_results_depend_on() {
    let reference = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4];
    let mut random = Random::new(0);
    assert_eq!([random.next_u64(), random.next_u64()], reference);
    assert_eq!([scramble(0), scramble(1)], reference);

    let shuffled = |reduction| {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Random::stream(7, 3, reduction).shuffle(&mut items);
        items
    };
    assert_eq!(shuffled(Reduction::Modulo), [7, 2, 1, 6, 3, 0, 5, 4]);
    assert_eq!(shuffled(Reduction::Multiply), [2, 3, 5, 7, 0, 4, 1, 6]);

    let mut digest = Digest::default();
    digest.add(b"foobar");
    assert_eq!(digest.value(), 0x8594_4171_f739_67e8);
}

#[test]
fn only_a_near_name_is_a_typo() {
    let known = ["depth", "workers"];
    assert_eq!(suggest::typo_of("wrokers", known), Some("workers"));
    assert_eq!(suggest::typo_of("dx", known), None);
    assert_eq!(suggest::nearest_by("DX", known, str::to_lowercase), Some("depth"));
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    let wide = |unit: fn(u16) -> [u8; 2]| "\u{feff}é\r\nb".encode_utf16().flat_map(unit).collect();
    let narrow = ["é\nb".as_bytes(), "\u{feff}é\rb".as_bytes(), b"\xe9\r\nb"].map(Vec::from);
    for bytes in narrow.into_iter().chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]) {
        assert_eq!(decode(&bytes), "é\nb");
    }
}

#[test]
fn every_latin_1_character_reads_as_itself() {
    for character in '\u{a0}'..='\u{ff}' {
        for pattern in ["# _\n", "[White \"Jos_\"]\n", "M_ller,8\n", "_lan\n", "1_234\n", "a__o\n"]
        {
            let text = pattern.replace('_', &character.to_string());
            let bytes: Vec<u8> = text.chars().map(|c| c as u8).collect();
            assert_eq!(decode(&bytes), text);
        }
    }
}

#[test]
fn windows_text_is_never_taken_for_another_script() {
    for text in ["±± ÆØÅ\n", "°°° µs\n", "¿qué?\n", "Šš ••\n", "O’Neil “good” – 5€\n"]
    {
        for text in [text.to_owned(), text.repeat(50)] {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
        }
    }
}

#[test]
fn a_cut_character_does_not_change_the_encoding_of_the_rest() {
    assert_eq!(decode(b"\xc3\xa9\n\xc3"), "é\n\u{fffd}");
}

#[test]
fn reading_refuses_a_long_file_and_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four");
    fs::write(&path, "1234").unwrap();
    assert_eq!(file::read_regular(&path, 4).unwrap(), b"1234");
    let error = file::read(&path, 3).unwrap_err();
    assert!(error.is_bad_input() && error.cause.kind() == ErrorKind::FileTooLarge);
    assert!(error.to_string().starts_with(&format!("cannot read {}: ", path.display())));
    let error = file::read_regular(folder.path(), 4).unwrap_err();
    assert_eq!(error.cause.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_huge_file_is_refused_from_its_size() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // Reading this much would run out of memory.
    file.as_file().set_len(1 << 40).unwrap();
    assert_eq!(file::read(file.path(), 1 << 39).unwrap_err().cause.kind(), ErrorKind::FileTooLarge);
}

#[test]
fn a_file_that_is_not_text_is_refused_by_its_kind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        text::read(file.path()).map_err(|error| error.cause.to_string())
    };
    assert!(read(b"\x1f\x8b\x08\0").unwrap_err().contains("gzip"));
    assert!(read(b"PK\x03\x04\x14\0\x08").unwrap_err().contains("unpack it"));
    assert!(read(b"\x7fELF\x02\0\x01").unwrap_err().contains("binary"));
    assert!(read(b"a\0b\0").unwrap_err().contains("save it as UTF-8"));
    assert_eq!(read(b"\xff\xfea\0b\0").unwrap(), "ab");
    assert_eq!(read(b"ab\0\0").unwrap(), "ab\0\0");
}

#[test]
fn a_seed_fixes_a_mutation_and_most_seeds_change_the_sample() {
    let sample = b"1. e0d0 a4a3 *";
    assert_eq!(fuzz::mutate(sample, 7), fuzz::mutate(sample, 7));
    assert!((0..100).filter(|&seed| fuzz::mutate(sample, seed) != sample).count() > 90);
    assert!((0..100).any(|seed| !fuzz::mutate(b"", seed).is_empty()));
}

#[cfg(unix)]
#[test]
fn replacing_sets_or_keeps_permissions_and_leaves_no_draft() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let mode = || fs::metadata(&path).unwrap().permissions().mode() & 0o777;
    fs::write(&path, "old").unwrap();
    let usual = mode();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).unwrap();
    file::replace_keeping_permissions(&path, b"kept").unwrap();
    assert_eq!(mode(), 0o700);
    file::replace(&path, b"new").unwrap();
    assert_eq!((mode(), fs::read(&path).unwrap()), (usual, b"new".to_vec()));

    fs::create_dir(folder.path().join("folder")).unwrap();
    assert!(file::replace(&folder.path().join("folder"), b"").is_err());
    file::check_replaceable(&path).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_lock_excludes_others_until_it_is_dropped() {
    use std::time::Duration;

    use leiserchess_support::lock;

    let folder = tempfile::tempdir().unwrap();
    let by_file = || lock::try_folder(folder.path(), ".lock").unwrap();
    let by_folder = || lock::wait_for_folder(folder.path(), Duration::from_millis(20));
    let held = (by_file().unwrap(), by_folder().unwrap());
    assert!(by_file().is_none() && by_folder().is_none());
    drop(held);
    assert!(by_file().is_some() && by_folder().is_some());
}

#[cfg(unix)]
#[test]
fn a_write_clears_away_only_the_drafts_of_ended_processes() {
    let folder = tempfile::tempdir().unwrap();
    let draft = |name: &str, contents: &str| {
        let path = folder.path().join(format!(".leiserchess-{name}.draft"));
        fs::write(&path, contents).unwrap();
        (fs::File::options().write(true).open(&path).unwrap(), path)
    };
    let (killed, in_use) = (draft("a", "half"), draft("b", "half"));
    let (just_made, killed_when_empty) = (draft("c", ""), draft("d", ""));
    in_use.0.lock().unwrap();
    killed_when_empty.0.set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::write(folder.path().join("mine.draft"), "text").unwrap();

    file::replace(&folder.path().join("file"), b"new").unwrap();
    let exists = [killed, killed_when_empty, in_use, just_made].map(|(_, path)| path.exists());
    assert_eq!(exists, [false, false, true, true]);
    assert!(folder.path().join("mine.draft").exists());
}
