//! Other people's players, and `outflank check`.

use outflank_board::{Color, Game, Move, Position, Size};
use serde_json::Value;

use crate::scratch::{Scratch, faulty, tool};
use crate::{BINARY, output, path};

/// Checks that every game was played out and scored rightly, and counts the passes.
pub fn passes_in_finished(games: &[Value]) -> usize {
    let passes = |record: &Value| {
        let start = Position::start(Size::new(record["size"].as_u64().unwrap() as usize).unwrap());
        let game = Game::from_transcript(start, record["moves"].as_str().unwrap()).unwrap();
        assert!(record["end"] == "finished" && game.position().is_over(), "{record}");
        assert_eq!(record["score"], game.position().margin(Color::Black));
        game.moves().iter().filter(|&&played| played == Move::Pass).count()
    };
    games.iter().map(passes).sum()
}

#[test]
fn our_engine_plays_the_same_games_through_either_protocol_on_every_size() {
    let scratch = Scratch::new();
    for size in [4, 8, 12, 20] {
        let games = |name: &str, seat: &str| {
            scratch.output(&format!(
                "match \"x={seat}\" random --games 4 --size {size} --depth 2 --out {name}{size}"
            ));
            scratch.games(&format!("{name}{size}"))
        };
        let direct = games("direct", "engine:book=off");
        passes_in_finished(&direct);
        assert_eq!(games("gtp", &format!("gtp:'{BINARY}' gtp --depth 2 --no-book")), direct);
        assert_eq!(games("nboard", &format!("nboard,dir=/:'{BINARY}' nboard --no-book")), direct);
    }
}

#[test]
fn clocks_reach_engines_that_would_otherwise_think_for_ever() {
    let scratch = Scratch::new();
    let seats = format!("\"gtp:'{BINARY}' gtp --depth 60\" \"nboard,depth=60:'{BINARY}' nboard\"");
    for (folder, control) in [("a", "--time 0.5 --increment 0.01"), ("b", "--move-time 0.01")] {
        scratch.output(&format!("match {seats} --games 2 {control} --margin 60 --out {folder}"));
        passes_in_finished(&scratch.games(folder));
    }
}

#[test]
fn games_with_passes_against_rhino_finish() {
    let (Some(rhino), scratch) = (tool("gtp-rhino"), Scratch::new()) else { return };
    scratch.output(&format!("match 'gtp:{rhino} -b 0 -l 1' random --games 10 --out a"));
    assert!(passes_in_finished(&scratch.games("a")) > 0);
    scratch.output(&format!(
        "match 'gtp:{rhino} -b 0 -l 1' engine:depth=4 --games 4 --time 600.5 --out b"
    ));
    passes_in_finished(&scratch.games("b"));
}

#[test]
fn a_gtp_seat_plays_the_classic_game_where_white_starts() {
    let seat = format!("gtp:'{BINARY}' gtp --depth 1");
    let text = output(&["classic", "othello", "--white", &seat, "--black", &seat], "6\n");
    assert!(text.contains("+ has: "));
}

#[test]
fn the_starter_bots_pass_the_check_and_the_example_league_runs() {
    let (Some(_), Some(_), scratch) = (tool("cc"), tool("python3"), Scratch::new()) else { return };
    let examples = path("../../examples").display().to_string();
    for seat in [format!("c:{examples}/corners.c"), format!("gtp:python3 '{examples}/gtp_bot.py'")]
    {
        for size in [4, 8, 12] {
            assert!(
                scratch
                    .output(&format!("check \"{seat}\" --size {size}"))
                    .ends_with("is ready to play.\n")
            );
        }
    }
    scratch.output(&format!("tournament '{examples}/league.toml' --move-time 60 --out league"));
    assert_eq!(scratch.games("league").len(), 100);
    passes_in_finished(&scratch.games("league"));
}

#[test]
fn a_c_bot_may_print_keep_a_main_and_rely_on_the_hosts_routines() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    scratch.write("-my bot.c", r#"
        #include <stdio.h>
        #include <string.h>
        #include "outflank.h"
        int choose_move(char *board, int size, char player) {
            int best = 0, most = -1000;
            puts("thinking");
            for (int at = 0; at < size * size; at++) {
                if (!check_move(board, size, at / size, at % size, player)) continue;
                char next[MAX_SIZE * MAX_SIZE];
                memcpy(next, board, size * size);
                next[at] = player;
                int flips = flip_pieces(next, size, at / size, at % size), reply = 0;
                for (int to = 0; to < size * size; to++) {
                    int count = check_move(next, size, to / size, to % size, BLACK + WHITE - player);
                    if (count > reply) reply = count;
                }
                if (flips - reply > most) most = flips - reply, best = at;
            }
            return best;
        }
        int main(void) { return 1; }"#);
    for size in [4, 8, 20] {
        scratch
            .output(&format!("match 'x=c:-my bot.c' random --games 6 --size {size} --out c{size}"));
        scratch.output(&format!("match x=minimax random --games 6 --size {size} --out rust{size}"));
        assert_eq!(scratch.games(&format!("c{size}")), scratch.games(&format!("rust{size}")));
    }
    assert!(scratch.read("c8/logs/1-x.log").starts_with("thinking\nthinking\n"));
}

#[test]
fn the_check_names_the_step_and_the_fault() {
    let (Some(_), Some(_), scratch) = (tool("cc"), tool("python3"), Scratch::new()) else { return };
    let function =
        |body: &str| format!("int choose_move(char *board, int size, char player) {{ {body} }}");
    scratch.write("typo.c", function("return 19"));
    scratch.write("wild.c", function("return -1;"));
    scratch.write("null.c", function("return *(volatile int *)0;"));
    for (seat, step, cause) in [
        ("c:typo.c", "compiles", "typo.c:1:"),
        ("c:wild.c", "plays a whole game as Black", "must return 0 to 63"),
        ("c:null.c", "plays a whole game as Black", "a bad memory access"),
        ("gtp:true", "starts", "exited with status 0"),
        (&faulty("exit"), "plays a whole game as Black", "out of ideas"),
        (&faulty("a1"), "plays a whole game as Black", "a1 flips no disc for Black"),
    ] {
        let run = scratch.run(&format!("check \"{seat}\""));
        assert_eq!(run.status, Some(1));
        assert!(
            run.out.contains(&format!("FAIL  {step}")) && run.out.contains(cause),
            "{}",
            run.out
        );
    }
}
