//! The rounds of a Swiss so far: who has met whom, with which colour, and who has had a bye.

/// A round's encounters, each with Black first, and who sits out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub encounters: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// Two players, or a player and [`History::bye`].
pub type Pair = [usize; 2];

#[derive(Clone)]
pub struct History {
    pub players: usize,
    pub rounds: u64,
    met: Vec<Vec<bool>>,
    /// Encounters begun with Black, less those begun with White.
    colour_balance: Vec<i32>,
}

impl History {
    pub fn new(players: usize) -> Self {
        let places = players.next_multiple_of(2);
        let met = vec![vec![false; places]; places];
        Self { players, rounds: 0, met, colour_balance: vec![0; players] }
    }

    /// With an odd number of players, sitting out is meeting this extra one. So nobody does it twice.
    pub const fn bye(&self) -> usize {
        self.players
    }

    /// The players, with the extra one if there is one.
    pub fn places(&self) -> usize {
        self.met.len()
    }

    pub fn have_met(&self, one: usize, other: usize) -> bool {
        self.met[one][other]
    }

    pub fn mark_met(&mut self, pairs: &[Pair]) {
        for &[one, other] in pairs {
            (self.met[one][other], self.met[other][one]) = (true, true);
        }
        self.rounds += 1;
    }

    pub fn add(&mut self, round: &Round) {
        let bye = round.bye.map(|player| [player, self.bye()]);
        self.mark_met(&round.encounters.iter().copied().chain(bye).collect::<Vec<_>>());
        for &[black, white] in &round.encounters {
            self.colour_balance[black] += 1;
            self.colour_balance[white] -= 1;
        }
    }

    /// Gives Black to whoever has had it less, or else to the first of each pair.
    pub fn with_colours(&self, pairs: &[Pair]) -> Round {
        let (byes, games): (Vec<Pair>, Vec<Pair>) =
            pairs.iter().partition(|pair| pair[1] == self.bye());
        let colours =
            |[one, other]: Pair| match self.colour_balance[one] <= self.colour_balance[other] {
                true => [one, other],
                false => [other, one],
            };
        Round {
            encounters: games.into_iter().map(colours).collect(),
            bye: byes.first().map(|pair| pair[0]),
        }
    }
}
