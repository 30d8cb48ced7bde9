//! A game with variations, as a board asks for it.

use outflank_service::Service;
use serde_json::{Value, json};

fn ask(request: Value) -> Result<Value, String> {
    let reply = Service::default().answer(serde_json::from_value(request).unwrap());
    reply.map(|reply| json!(reply)).map_err(|error| error.to_string())
}

fn board(record: &str, at: usize, edits: Value) -> Value {
    let game = json!({ "start": "8", "moves": [], "record": record });
    ask(json!({ "board": { "game": game, "at": at, "edits": edits } })).unwrap()
}

fn movetext(reply: &Value) -> &str {
    reply["game"]["record"].as_str().unwrap().split_once("\n\n").unwrap().1.trim()
}

const GAME: &str = "1. f5 {note} d6 (1... f6 2. e6 f4) 2. c3 d3 *";

#[test]
fn up_and_down_lead_to_the_same_move_of_another_variation() {
    let reply = board(GAME, 6, Value::Null);
    assert_eq!((&reply["moves"], &reply["mainMoves"]), (&json!(["f5", "f6", "e6"]), &json!(1)));
    assert_eq!(reply["links"]["up"], 3);
    assert_eq!(board(GAME, 3, Value::Null)["links"]["down"], 6);
    assert_eq!(board(GAME, 1, Value::Null)["links"]["down"], Value::Null);
}

#[test]
fn edits_change_only_what_they_name() {
    for (at, edit, text, then) in [
        (1, json!({ "kind": "play", "squares": ["d6"] }), GAME, 2),
        (6, json!({ "kind": "promote" }), "1. f5 {note} f6 (1... d6 2. c3 d3) 2. e6 f4 *", 3),
        (5, json!({ "kind": "delete" }), "1. f5 {note} d6 2. c3 d3 *", 1),
        (4, json!({ "kind": "isolate", "moves": 2 }), "1. f5 {note} d6 (1... f6 2. e6 f4) *", 2),
        (
            1,
            json!({ "kind": "annotate", "comment": "", "glyph": 1 }),
            &GAME.replace(" {note}", "!"),
            1,
        ),
    ] {
        let reply = board(GAME, at, json!([edit]));
        assert_eq!((movetext(&reply), &reply["at"]), (text, &json!(then)), "{edit}");
    }
}

#[test]
fn a_pass_is_listed_and_is_no_stop() {
    let reply = board("d3c3b3b2f5a3a1c1e3", 8, json!([]));
    assert_eq!(
        (&reply["step"]["passed"], &reply["links"]["forward"]),
        (&json!("Black"), &json!(9))
    );
    assert_eq!(reply["rows"][4]["parts"][0], "pass");
    assert_eq!(reply["links"]["earlier"], json!({ "Black": 6, "White": 7 }));
}

#[test]
fn a_typo_on_another_board_is_blamed_on_its_own_move() {
    let error = ask(json!({ "read": { "bytes": b"g6e7d4a1".to_vec() } })).unwrap_err();
    assert_eq!(error, "game 1, line 1: move 4: a1 flips no disc for White");
}
