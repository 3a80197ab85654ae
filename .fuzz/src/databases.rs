//! The checks of the `databases` target, which need the book's export.

use crate::book::Book;
use crate::game::Rule;

/// A refused file adds nothing to a book. What a book has taken, it writes as a readable file.
pub fn check(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let import = |name: &str, bytes: &[u8]| {
        let file = folder.path().join(name).with_extension("db");
        std::fs::write(&file, bytes).expect("the folder can be written");
        let book = Book::open_or_create(file.with_extension("book")).expect("a book can be made");
        let imported = book.import(&file, Rule::Freestyle);
        (book.position_count().expect("the book can be read"), imported, book)
    };
    match import("first", bytes) {
        (positions, Err(error), _) => assert_eq!(positions, 0, "{error}"),
        (_, Ok(_), book) => {
            let Ok(exported) = book.export_all() else { return };
            let (positions, imported, _) = import("second", &exported.bytes);
            imported.expect("our own database can be read");
            assert!(positions >= exported.positions);
        }
    }
}
