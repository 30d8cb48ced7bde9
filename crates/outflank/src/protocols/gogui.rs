//! GoGui's `gogui-rules_` commands, through which it shows a game that is not Go.

use outflank_board::{Color, Position, Square};

pub const COMMANDS: [&str; 7] = [
    "gogui-analyze_commands",
    "gogui-rules_game_id",
    "gogui-rules_board_size",
    "gogui-rules_board",
    "gogui-rules_side_to_move",
    "gogui-rules_legal_moves",
    "gogui-rules_final_result",
];

/// The entries of GoGui's Analyze menu, each as TYPE/LABEL/COMMAND.
const ANALYZE_MENU: &str = "\
string/Last move/gomill-explain_last_move
plist/Legal moves/gogui-rules_legal_moves
string/Result/gogui-rules_final_result";

/// None if `command` is not one of [`COMMANDS`].
pub fn answer(command: &str, position: &Position) -> Option<String> {
    let side = position.size().side();
    Some(match command {
        "gogui-analyze_commands" => ANALYZE_MENU.to_owned(),
        "gogui-rules_game_id" => "Othello".to_owned(),
        "gogui-rules_board_size" => side.to_string(),
        "gogui-rules_board" => {
            let disc = |row, column| match Square::new(row, column).and_then(|at| position.disc(at))
            {
                Some(Color::Black) => 'X',
                Some(Color::White) => 'O',
                None => '.',
            };
            // GoGui has row 1 at the bottom.
            let rows =
                (0..side).rev().map(|row| (0..side).map(|column| disc(row, column)).collect());
            rows.collect::<Vec<String>>().join("\n")
        }
        "gogui-rules_side_to_move" => position.turn().to_string().to_lowercase(),
        "gogui-rules_legal_moves" if position.must_pass() => "pass".to_owned(),
        "gogui-rules_legal_moves" => {
            position.legal_moves().map(|at| at.to_string()).collect::<Vec<_>>().join(" ")
        }
        "gogui-rules_final_result" => match position.margin(Color::Black) {
            _ if !position.is_over() => "The game is not over.".to_owned(),
            0 => "The game is a draw.".to_owned(),
            margin @ 1.. => format!("Black wins by {margin}."),
            margin => format!("White wins by {}.", -margin),
        },
        _ => return None,
    })
}
