//! A design in Verilog: its games against the rubric's opponents, its size and its speed.

use std::fs;
use std::path::Path;

use outflank_arena::{Forfeit, Player, Seat, TimeLimits, take_turn};
use outflank_board::{Color, Game, Position, Size};
use outflank_fpga::CycleCount;
use outflank_fpga::cost::{Cost, script};
use outflank_fpga::modules::{Sources, top_files};
use outflank_mips::Source;

use super::files::{file_name, is_verilog};
use super::task::{Examined, Standing, Task, Trouble};
use crate::evidence::{Evidence, Example, Picture, Verdict};

/// White's first moves are random, so that a fixed opponent does not repeat one game.
const RANDOM_PLIES: usize = 4;

/// None if the submission has no Verilog.
pub fn examine(task: &Task) -> Option<Examined> {
    let files: Vec<&Source> = task.files.iter().filter(|file| is_verilog(file)).collect();
    let mut tops = top_files(&files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>());
    // Without a top module, the compiler is the one to say which port is missing.
    tops.extend((tops.is_empty() && !files.is_empty()).then_some(0));
    task.best_of(tops.into_iter().map(|top| {
        let mut examined = Examined {
            used: vec![files[top].name.clone()],
            standing: Some(Standing::default()),
            ..Examined::default()
        };
        if let Err(cause) = examine_design(task, files[top], &mut examined) {
            examined.evidence.obstruct(Verdict::doubtful(Example::new(format!(
                "it cannot be simulated here: {cause}"
            ))));
        }
        examined
    }))
}

fn examine_design(task: &Task, top: &Source, examined: &mut Examined) -> Result<(), String> {
    let folder = task.unpack().map_err(|error| error.to_string())?;
    let path = folder.path().join(&top.name);
    let sources = Sources::gather(&path);
    let is_used = |file: &&Source| {
        sources.files.iter().any(|(path, text)| {
            *path == folder.path().join(&file.name)
                || text.contains(&format!("{}\"", file_name(file)))
        })
    };
    examined.used.extend(task.files.iter().filter(is_used).map(|file| file.name.clone()));

    let mut setup = task.setup.clone();
    setup.folder = folder.path().to_owned();
    let seat: Seat = format!("design=verilog:{}", top.name)
        .parse()
        .map_err(|error: outflank_arena::SeatError| error.to_string())?;
    let mut design = seat.player(&setup).map_err(|error| error.to_string())?;
    if let Err(forfeit) = seat.build(&setup) {
        let detail = forfeit.reason.lines().next().unwrap_or_default();
        examined.evidence.obstruct(Verdict::faulty(
            0.0,
            "does not compile",
            Example { log: forfeit.reason.clone(), ..Example::new(detail) },
        ));
        return Ok(());
    }
    let mut standing = play(task, design.as_mut(), &mut examined.evidence)?;
    match synthesize(task, &sources, &path) {
        Ok(cost) => {
            (standing.clbs, standing.critical_path) = (Some(cost.clbs), Some(cost.critical_path));
            judge_cost(task, cost, &standing, &mut examined.evidence);
        }
        Err(Trouble::Missing(log) | Trouble::Failed(log)) => {
            let detail = format!(
                "Yosys could not count it: {}",
                log.lines().next_back().unwrap_or_default()
            );
            examined.evidence.obstruct(Verdict::doubtful(Example { log, ..Example::new(detail) }));
        }
    }
    examined.standing = Some(standing);
    Ok(())
}

/// The error has the side that forfeited.
fn play_game(
    game: &mut Game,
    mut players: [&mut dyn Player; 3],
    seed: u64,
) -> Result<(), (usize, Forfeit)> {
    for (index, player) in players.iter_mut().enumerate() {
        player.new_game(game, TimeLimits::default(), seed).map_err(|forfeit| (index, forfeit))?;
    }
    while !game.position().is_over() {
        let index = match game.position().turn() {
            Color::Black => 0,
            Color::White => 1 + usize::from(game.moves().len() < RANDOM_PLIES),
        };
        take_turn(game, players[index], TimeLimits::default())
            .map_err(|forfeit| (index, forfeit))?;
    }
    Ok(())
}

fn play(task: &Task, design: &mut dyn Player, evidence: &mut Evidence) -> Result<Standing, String> {
    let seated = |seat: &str| {
        seat.parse::<Seat>()
            .and_then(|seat| seat.player(task.setup))
            .map_err(|error| error.to_string())
    };
    let (mut standing, mut cycles, mut random) =
        (Standing::default(), CycleCount::default(), seated("random")?);
    for name in &task.section.opponents {
        let (mut opponent, mut score) = (seated(name)?, 0.0);
        for _ in 0..task.section.games {
            standing.games += 1;
            let mut game = Game::new(Position::start(Size::STANDARD));
            let outcome = play_game(
                &mut game,
                [&mut *design, opponent.as_mut(), random.as_mut()],
                standing.games as u64,
            );
            cycles.add(design.cycles());
            let forfeit = match outcome {
                Err((1.., forfeit)) => {
                    return Err(format!("the opponent {name} failed: {forfeit}"));
                }
                outcome => outcome.err().map(|(_, forfeit)| forfeit),
            };
            standing.forfeits += usize::from(forfeit.is_some());
            score += if forfeit.is_some() {
                0.0
            } else {
                f64::from(game.position().margin(Color::Black).signum() + 1) / 2.0
            };
            evidence.check("legal_play", "forfeits a game", forfeit.is_none(), || {
                let position = game.position();
                let squares: Vec<u8> = Size::STANDARD
                    .squares()
                    .map(|square| position.disc(square).map_or(0, |color| b"*+"[color as usize]))
                    .collect();
                let detail = format!(
                    "{} (against {name}, after the moves {:?})",
                    forfeit.map(|forfeit| forfeit.reason).unwrap_or_default(),
                    game.transcript()
                );
                Example::new(detail).with_pictures([Picture::new("Black to move", &squares, None)])
            });
        }
        standing.scores.push(score);
    }
    standing.cycles_a_move = cycles.mean();
    let (score, games) = (standing.scores.iter().sum::<f64>(), standing.games);
    let share = (score / games as f64 / task.section.full_score).min(1.0);
    let detail =
        format!("it scored {score} of {games} against {}", task.section.opponents.join(", "));
    evidence.settle(
        "strength",
        if share < 1.0 {
            Verdict::faulty(share, "loses too many games", Example::new(detail))
        } else {
            Verdict::new(1.0, detail)
        },
    );
    Ok(standing)
}

fn synthesize(task: &Task, sources: &Sources, top_file: &Path) -> Result<Cost, Trouble> {
    let failed = |error: std::io::Error| Trouble::Failed(error.to_string());
    let (top, folder) = (sources.top.as_deref().unwrap_or_default(), top_file.with_file_name(""));
    let mut commands = String::new();
    // Numbers for names keep the student's own out of Yosys's script.
    for (number, (path, text)) in sources.files.iter().enumerate() {
        fs::write(folder.join(format!("outflank-{number}.v")), text).map_err(failed)?;
        let dialect =
            if path.extension().is_some_and(|extension| extension == "sv") { "-sv" } else { "" };
        commands += &format!("read_verilog {dialect} outflank-{number}.v; ");
    }
    task.run_tool(&["yosys", "-q", "-p", &(commands + &script(top))].map(String::from), &folder)?;
    Cost::of(&fs::read_to_string(folder.join("netlist.json")).map_err(failed)?, top)
        .map_err(Trouble::Failed)
}

fn judge_cost(task: &Task, cost: Cost, standing: &Standing, evidence: &mut Evidence) {
    let mut within = |criterion, fault, share: f64, detail: String| {
        evidence.settle(
            criterion,
            match share {
                // An empty design is small and fast too.
                _ if standing.forfeits == standing.games => {
                    Verdict::new(0.0, format!("{detail}, but it finished no game"))
                }
                _ if criterion == "size" && !cost.fits_the_sram => Verdict::doubtful(Example::new(
                    format!("{detail}, and memories that are not one 8 KB SRAM with one port"),
                )),
                1.0.. => Verdict::new(1.0, detail),
                _ => Verdict::faulty(share, fault, Example::new(detail)),
            },
        );
    };
    let (most, longest) = (task.section.most_clbs, task.section.longest_path);
    within(
        "size",
        "is too large",
        most as f64 / cost.clbs.max(1) as f64,
        format!("it takes {} CLBs of {most}", cost.clbs),
    );
    within(
        "speed",
        "is too slow",
        longest / cost.critical_path.max(1.0),
        format!(
            "its critical path is an estimated {:.0} ns, where {longest} earns full marks",
            cost.critical_path
        ),
    );
}
