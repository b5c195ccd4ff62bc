use std::{fs, thread, time::Duration};

use kagetsu_book::{Access, Book, Entry, Error};

use crate::{key, searched};

#[test]
fn another_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("text"), "h8h9i9\n".repeat(100)).unwrap();
    fs::write(path("byte"), "h").unwrap();
    rusqlite::Connection::open(path("other")).unwrap().execute_batch("CREATE TABLE mine (x)").unwrap();
    Book::open(&path("newer"), Access::Create).unwrap();
    rusqlite::Connection::open(path("newer")).unwrap().pragma_update(None, "user_version", 2).unwrap();
    for (name, message) in [("text", "not a"), ("byte", "not a"), ("other", "not a"), ("newer", "version 2")]
    {
        let before = fs::read(path(name)).unwrap();
        for access in [Access::Read, Access::Create] {
            let error = Book::open(&path(name), access).unwrap_err().to_string();
            assert!(error.contains(message), "{name}: {error}");
        }
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }
    assert!(matches!(Book::open(&path("none"), Access::Read), Err(Error::Missing)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_failed_write_changes_nothing_and_a_reader_cannot_write() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    let book = Book::open(&path, Access::Create).unwrap();
    let entry = Entry::of(searched(1, 1));
    let failed = book.write(|batch| batch.merge(&key("h8"), &entry).and(Err::<(), _>(Error::Stopped)));
    assert!(matches!(failed, Err(Error::Stopped)));
    let reader = Book::open(&path, Access::Read).unwrap();
    assert!(matches!(reader.write(|batch| batch.merge(&key("h8"), &entry)), Err(Error::ReadOnly)));
    assert_eq!(book.count().unwrap(), 0);
}

#[test]
fn writers_that_create_one_book_at_once_lose_no_update() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let book = Book::open(&path, Access::Create).unwrap();
                for _ in 0..25 {
                    book.write(|batch| batch.edit(&key("h8"), |entry| entry.value.nodes += 1)).unwrap();
                }
            });
        }
    });
    assert_eq!(Book::open(&path, Access::Read).unwrap().get(&key("h8")).unwrap().unwrap().value.nodes, 100);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_write_under_way_holds_up_writers_but_no_reader() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Book::open(&folder.path().join("a.book"), Access::Create).unwrap();
    open()
        .write(|batch| {
            batch.edit(&key("h8"), |_| ())?;
            let other = open();
            other.set_patience(Duration::ZERO)?;
            assert!(matches!(other.write(|batch| batch.edit(&key(""), |_| ())), Err(Error::Busy)));
            assert_eq!((other.count()?, batch.count()?), (0, 1));
            Ok::<_, Error>(())
        })
        .unwrap();
}

#[test]
fn a_note_holds_its_last_text() {
    let book = Book::in_memory().unwrap();
    book.write(|batch| batch.set_note("source", "old").and(batch.set_note("source", "new"))).unwrap();
    assert_eq!((book.note("source").unwrap(), book.note("other").unwrap()), (Some("new".into()), None));
}
