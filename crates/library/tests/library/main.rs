//! The library, held to plain scans of the games that went into it.

mod dossier;
mod file;
mod games;
mod practice;
mod studies;

use outflank_board::{Game, Move, Position, Size};
use outflank_engine::Monitor;
use outflank_library::{Import, ImportEvent, ImportTotals, Library};
use outflank_records::Record;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

const PLAYERS: [&str; 4] =
    ["Suède Éva", "Tastet Marc", "Tastet Serge", "x'); DROP TABLE games; --"];

fn record(text: &str) -> Record {
    Record::parse(text, Size::STANDARD).unwrap()
}

/// Some stop early, and some have no date.
fn random_games(size: Size, count: usize, seed: u64) -> Vec<Record> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let one = |_| {
        let mut game = Game::new(Position::start(size));
        let length = if random.random_ratio(1, 8) { random.random_range(1..9) } else { usize::MAX };
        while !game.position().is_over() && game.moves().len() < length {
            let square = game.position().legal_moves().choose(random);
            game.play(square.map_or(Move::Pass, Move::Place)).unwrap();
        }
        let mut record = Record::new(game);
        let [black, white] =
            PLAYERS.sample_array(random).unwrap().map(|name| Some(name.to_owned()));
        (record.details.black, record.details.white) = (black, white);
        record.details.date =
            random.random_ratio(7, 8).then(|| random.random_range(2018..2025).to_string());
        record
    };
    (0..count).map(one).collect()
}

/// The totals, and the faults and remarks.
fn import(library: &Library, work: impl FnOnce(&mut Import)) -> (ImportTotals, Vec<String>) {
    let (monitor, mut messages) = (Monitor::new(), Vec::new());
    let mut tell = |event: ImportEvent| {
        if let ImportEvent::Fault(text) | ImportEvent::Remark(text) = event {
            messages.push(text);
        }
    };
    let mut import = Import::new(library, Size::STANDARD, &monitor, &mut tell);
    work(&mut import);
    (import.finish().unwrap(), messages)
}

fn add_all(library: &Library, records: &[Record]) -> usize {
    import(library, |import| import.records("games", records.iter().cloned().map(Ok)).unwrap())
        .0
        .added
}
