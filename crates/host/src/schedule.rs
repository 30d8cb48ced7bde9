//! Who plays whom, with which colour, from which opening.

use crate::event::{Event, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub game: u64,
    /// Black and White.
    pub players: [usize; 2],
    pub opening: u64,
    /// Its place, from 0, among the games of its encounter and of earlier rounds.
    pub place: u64,
}

/// The encounters of a system that needs no results. The first of each two has Black first, which
/// is shared out evenly for events with an odd number of games an encounter.
pub fn fixed_encounters(event: &Event) -> Vec<[usize; 2]> {
    let players = event.players.len();
    let hosts = if event.system == System::Gauntlet { 1 } else { players };
    let pairs = (0..hosts).flat_map(|one| (one + 1..players).map(move |other| (one, other)));
    pairs
        .map(|(one, other)| if (one + other) % 2 == 1 { [one, other] } else { [other, one] })
        .collect()
}

/// The games of a round, counted from 0. Each opening is played twice, with the colours
/// swapped, and every encounter of a round gets the same openings.
pub fn pairings(
    event: &Event,
    round: u64,
    encounters: Vec<[usize; 2]>,
) -> impl Iterator<Item = Pairing> {
    let (games, first_encounter) = (event.games, round * event.encounters());
    (first_encounter..).zip(encounters).flat_map(move |(encounter, [one, other])| {
        (0..games).map(move |index| Pairing {
            game: encounter * games + index + 1,
            players: if index % 2 == 0 { [one, other] } else { [other, one] },
            opening: round * games.div_ceil(2) + index / 2,
            place: round * games + index,
        })
    })
}
