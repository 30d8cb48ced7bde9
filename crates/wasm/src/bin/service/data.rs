//! The weights and books, which the page fetches when a task first needs them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use outflank_board::{Position, Size};
use outflank_book::Book;
use outflank_engine::evaluation::family::Family;
use outflank_engine::{Level, Weights};
use outflank_library::Library;
use outflank_service::requests::library::LibraryRequest;
use outflank_service::{Error, Request, Search};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

thread_local! {
    static PROVIDED: RefCell<BTreeSet<String>> = RefCell::default();
}

/// Takes a file that a task needs. A board that has no book gets no bytes.
#[wasm_bindgen]
pub fn provide(name: String, bytes: Vec<u8>) -> Result<(), JsError> {
    if name.ends_with(".weights") {
        Weights::build_in(&bytes)?;
    } else if !bytes.is_empty() {
        Book::build_in(bytes)?;
    }
    PROVIDED.with_borrow_mut(|provided| provided.insert(name));
    Ok(())
}

fn weights(size: Size) -> String {
    format!("{}.weights", Family::of(size).name())
}

fn book(size: Size) -> String {
    format!("{size}.book")
}

fn missing(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let names = BTreeSet::from_iter(names);
    PROVIDED.with_borrow(|provided| names.difference(provided).cloned().collect())
}

pub fn missing_for_request(request: &Request) -> Result<Vec<String>, Error> {
    Ok(match request {
        Request::Library(LibraryRequest::Explore { line, .. }) => {
            missing([book(line.start()?.size())])
        }
        _ => Vec::new(),
    })
}

pub fn missing_for_search(search: &Search, library: &Library) -> Result<Vec<String>, Error> {
    let size_of = |position: &str| position.parse::<Position>().map(|position| position.size());
    let (sizes, uses_book) = match search {
        Search::Values { position, .. } => (vec![size_of(position)?], false),
        Search::Reply { position, level, .. } => {
            (vec![size_of(position)?], level.to_string().parse::<Level>()? == Level::FULL)
        }
        Search::Review { game } => (vec![game.line.start()?.size()], true),
        Search::Retry { position, .. } => (vec![size_of(position)?], true),
        Search::Opening { size } => (vec![Size::new(*size)?], false),
        Search::Dossier { size, .. } => (vec![Size::new(*size)?], true),
        Search::Examine { .. } => (library.sizes()?, false),
        Search::Counting { .. } => (vec![Size::STANDARD], false),
    };
    let books = sizes.iter().copied().filter(|_| uses_book).map(book);
    Ok(missing(sizes.iter().copied().map(weights).chain(books)))
}
