//! The `mips:` seat, whose routine runs in our simulator.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use outflank_board::{Game, Square};
use outflank_mips::call::{Call, Cause, Routine};
use outflank_mips::{Program, Simulated, Source, assemble};

use crate::external::square_numbered;
use crate::kind::{Kind, Seated, Syntax};
use crate::{Forfeit, Offence, Player, Setup, TimeLimits, Turn};

/// For a move with no clock. That is a few seconds' work.
const MOVE_INSTRUCTIONS: u64 = 200_000_000;

pub const SYNTAX: Syntax = Syntax {
    usage: "mips:FILE.s",
    summary: "One MIPS routine, run in our simulator",
    parse: |text| match text.only_argument()? {
        "" => Err("no file follows the colon".to_owned()),
        path => Ok(Arc::new(Assembly(path.into()))),
    },
};

#[derive(Debug)]
struct Assembly(PathBuf);

impl Assembly {
    fn assemble(&self, setup: &Setup) -> Result<Arc<Program>, Forfeit> {
        let program =
            Source::read_all(&[setup.folder.join(&self.0)]).and_then(|sources| assemble(&sources));
        let program =
            program.and_then(|program| match program.defines(Routine::ChooseMove.name()) {
                true => Ok(Arc::new(program)),
                false => Err("there is no label choose_move".to_owned()),
            });
        program
            .map_err(|cause| Forfeit::new(Offence::Crash, format!("it does not assemble: {cause}")))
    }
}

impl Kind for Assembly {
    /// A missing file is the host's trouble, and must not count as a forfeit.
    fn player(&self, setup: &Setup) -> Seated {
        if !setup.folder.join(&self.0).is_file() {
            return Err(format!("{}: no such file", self.0.display()));
        }
        Ok(Box::new(MipsBot {
            program: self.assemble(setup),
            simulated: None,
            setup: setup.clone(),
        }))
    }

    fn source(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn build(&self, setup: &Setup) -> Result<(), Forfeit> {
        self.assemble(setup).map(drop)
    }
}

struct MipsBot {
    program: Result<Arc<Program>, Forfeit>,
    simulated: Option<Simulated>,
    setup: Setup,
}

impl Player for MipsBot {
    fn new_game(&mut self, _: &Game, _: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        self.simulated = Some(Simulated::new(self.program.clone()?, seed));
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let simulated = match &mut self.simulated {
            Some(simulated) => simulated,
            none => none.insert(Simulated::new(self.program.clone()?, 0)),
        };
        let (position, started) = (turn.game.position(), Instant::now());
        let (limit, time) = match turn.limits.longest() {
            Some(time) => (u64::MAX, time.saturating_add(self.setup.margin)),
            None => (MOVE_INSTRUCTIONS, self.setup.timeout),
        };
        let reply =
            simulated.call_within(&Call::choose_move(position), limit, || started.elapsed() < time);

        let is_fatal = |cause| cause >= Cause::LostReturn || self.setup.checks_conventions;
        match (reply.faults.into_iter().rfind(|(cause, _)| is_fatal(*cause)), reply.returned) {
            (Some((Cause::EndlessLoop, detail)), _) => Err(Forfeit::new(Offence::Timeout, detail)),
            (Some((_, detail)), _) => Err(Forfeit::new(Offence::Crash, detail)),
            (None, returned) => square_numbered(
                &returned.map_or(-1, |returned| returned.value).to_string(),
                position.size(),
            ),
        }
    }
}
