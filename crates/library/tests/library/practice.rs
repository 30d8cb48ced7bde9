//! Puzzles against the solver, the schedule, the drills and the weakness report.

use std::collections::HashSet;

use outflank_board::{Color, Game, Move, Size};
use outflank_engine::{Engine, Monitor, Settings};
use outflank_library::practice::{CardKind, CountingDrill, Day, PuzzleQuery};
use outflank_library::{Filter, Library, Query};
use outflank_review::Options;

use crate::{add_all, random_games, record};

fn day(number: u32) -> Day {
    let began = 1_800_000_000 + number * 86_400;
    Day { now: began + 3600, began }
}

#[test]
fn puzzles_agree_with_the_solver_and_the_report_adds_up() {
    let (library, monitor) = (Library::in_memory(), Monitor::new());
    add_all(&library, &random_games(Size::new(6).unwrap(), 14, 3));
    let games = library.search(&Query::default()).unwrap();
    let examine = || library.examine(&games, Options::default(), &monitor, |_, _| ()).unwrap();
    let (examined, puzzles) = (examine(), library.puzzles(&PuzzleQuery::default()).unwrap());
    assert_eq!((examined.games, examined.puzzles, examine().games), (14, puzzles.len(), 0));
    let mut engine = Engine::new(Settings::default()).unwrap();
    let proved: Vec<_> = puzzles.iter().filter(|one| one.position.empties().len() <= 20).collect();
    for puzzle in &proved {
        let moves = engine.solve_all(&puzzle.position, &monitor).moves;
        assert!(
            puzzle.exact && moves[0].1.lower > moves[1].1.lower && puzzle.played != puzzle.best
        );
        assert_eq!((moves[0].0, f64::from(moves[0].1.lower)), (puzzle.best.into(), puzzle.value));
    }
    assert!(
        proved.len() > 20
            && proved.iter().map(|one| one.difficulty).collect::<HashSet<_>>().len() > 2
    );

    // Twenty new ones a day, and then only those that come round again.
    let due = |number| library.due_puzzles(&PuzzleQuery::default(), day(number)).unwrap();
    assert_eq!(due(0).len(), 20);
    let (missed, known) = (due(0)[0].key, due(0)[1].key);
    due(0).iter().for_each(|one| {
        _ = library.answer_card(CardKind::Puzzle, one.key, one.key != missed, day(0)).unwrap()
    });
    assert!(
        due(0).is_empty() && due(1)[0].key == missed && due(1).iter().all(|one| one.key != known)
    );

    let filter = Filter { player: Some("Marc".into()), ..Filter::default() };
    let report = library.weaknesses(&filter, &games).unwrap();
    for heading in ["phase", "colour", "square"] {
        let groups = report.groups.iter().filter(|one| one.theme.heading() == heading);
        let (moves, loss) =
            groups.fold((0, 0.0), |sum, one| (sum.0 + one.losses.moves, sum.1 + one.losses.loss));
        assert!(moves == report.losses.moves && (loss - report.losses.loss).abs() < 0.1);
    }
    assert_eq!(report.trend.iter().map(|one| one.losses.moves).sum::<usize>(), report.losses.moves);
    assert_eq!(report.practise.len(), 3);
    for group in report.practise {
        let query = PuzzleQuery {
            player: Some(report.player.clone()),
            theme: Some(group.theme),
            ..PuzzleQuery::default()
        };
        let own = library.puzzles(&query).unwrap();
        assert!(
            own.len() == group.puzzles
                && own.iter().all(|one| one.player.as_deref() == Some("Tastet Marc"))
        );
    }
}

#[test]
fn intervals_grow_with_success_and_fall_with_a_lapse() {
    let library = Library::in_memory();
    let answer = |is_right, number| {
        library.answer_card(CardKind::Puzzle, 7, is_right, day(number)).unwrap() as u32
    };
    let first = answer(true, 0);
    // Neither a second try on one day nor an early success changes anything.
    assert_eq!([answer(false, 0), answer(true, 1)], [first, first - 1]);
    let second = answer(true, first);
    assert!(second > first && answer(false, first + second) < second);
}

#[test]
fn a_repertoire_is_drilled_in_every_orientation_as_often_as_the_games_play_it() {
    let library = Library::in_memory();
    let mut games = vec![record("f5d6"); 27];
    games.extend(vec![record("d3c3"); 3]);
    add_all(&library, &games);
    let study = record("1. f5 d6 (1... f6 2. e6) 2. c3 (2. c7? f4 3. e3) *");
    library.import_chapter("Black", study).unwrap();
    library.set_repertoire("Black", Color::Black, true).unwrap();
    let due = |number| {
        library
            .repertoires(day(number))
            .unwrap()
            .iter()
            .map(|one| (one.due, one.positions))
            .next()
            .unwrap()
    };
    assert_eq!(due(0), (2, 2));

    let (tiger, mut firsts, mut tigers) =
        (record("f5d6c3").game.position().canonical(), HashSet::new(), Vec::new());
    let play = |seed| {
        let drill = library.drill("Black", Color::Black, day(0), seed).unwrap();
        assert_eq!(
            drill.moves.iter().map(|one| one.card.is_some()).collect::<Vec<_>>(),
            [false, false, true]
        );
        let mut game = Game::new(drill.start);
        drill.moves.iter().for_each(|one| game.place(one.square).unwrap());
        (game.position().canonical() == tiger, drill)
    };
    for (is_tiger, drill) in (0..200).map(play) {
        firsts.insert(drill.moves[0].square);
        tigers.extend(drill.moves[2].card.clone().filter(|_| is_tiger));
    }
    assert!(firsts.len() == 4 && (160..195).contains(&tigers.len()), "{}", tigers.len());
    library.answer_card(CardKind::Repertoire, tigers[0].parse().unwrap(), true, day(0)).unwrap();
    assert!(due(0) == (1, 2) && (0..20).all(|seed| !play(seed).0));
}

#[test]
fn a_line_to_count_fills_the_board() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    for moves in [1, 4, 12] {
        let drill = CountingDrill::new(&mut engine, moves, 5, &Monitor::new()).unwrap();
        let end = drill
            .line
            .iter()
            .fold(drill.position, |position, &played| position.play(played).unwrap());
        assert_eq!(drill.line.iter().filter(|&&played| played != Move::Pass).count(), moves);
        assert_eq!((end.discs(Color::Black).len(), end.empties().len()), (drill.black, 0));
    }
}
