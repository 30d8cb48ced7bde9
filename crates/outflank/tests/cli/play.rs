//! `outflank play`.

use crate::output;

const TWO_PEOPLE: [&str; 3] = ["play", "--white", "human"];

#[test]
fn with_no_command_the_engine_answers_a_move() {
    let text = output(&[], "f5\nquit\n");
    assert!(text.contains(" 4  . . * O X . . .\n"), "{text}");
    assert!(text.contains("White plays ") && text.contains("Transcript: f5"), "{text}");
}

#[test]
fn a_wrong_answer_is_explained_and_asked_again() {
    let text = output(&TWO_PEOPLE, "a1\nz\x1b9\nundo\n F5 \n");
    assert!(text.contains("a1 flips no disc for Black. Legal moves: d3 c4 f5 e6."));
    assert!(text.contains("\"z\\u{1b}9\" is not a square"));
    assert!(text.contains("There is no move to take back."));
    assert!(text.ends_with("Transcript: f5\n"));
}

#[test]
fn a_pass_is_announced_and_undo_goes_back_over_it() {
    let text = output(&TWO_PEOPLE, "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\nundo\n");
    assert!(text.contains("Black has no move and passes."));
    assert!(text.ends_with("Transcript: d3c3b3b2f5a3a1\n"));
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    assert!(
        output(&["play", "--white", "greedy"], "f5\nundo\nd3\n").ends_with("Transcript: d3c3\n")
    );
}

#[test]
fn a_wipe_out_ends_the_game() {
    let text = output(&TWO_PEOPLE, "d3\nc3\nb3\nd2\ne1\nd6\nd7\ne3\nf4\n");
    assert!(text.contains("Black 13, White 0.\nBlack wins by 64, counting the empty squares."));
    assert!(!text.contains("passes"));
}

#[test]
fn a_hint_names_a_move_and_its_worth() {
    assert!(output(&["play", "--size", "4"], "hint\n").contains(" -10."));
}

#[test]
fn a_seed_repeats_a_game_on_any_size() {
    for (size, white) in [("4", "engine"), ("12", "random"), ("20", "minimax")] {
        let game = |seed| {
            output(
                &["play", "--size", size, "--black", "random", "--white", white, "--seed", seed],
                "",
            )
        };
        assert_eq!(game("1"), game("1"));
        assert_ne!(game("1"), game("2"));
    }
}

#[test]
fn a_game_begins_after_a_named_or_an_even_opening() {
    let transcript = |options: &[&str]| {
        let said = output(&[&["play", "--white", "human"], options].concat(), "");
        said.rsplit_once("Transcript: ").unwrap().1.to_owned()
    };
    assert_eq!(transcript(&["--opening", "tiger"]), "f5d6c3d3c4\n");
    let listed = output(&["book", "openings", "--size", "6", "--count", "1", "--seed", "4"], "");
    assert_eq!(transcript(&["--opening", "even", "--size", "6", "--seed", "4"]), listed);
}
