//! GGF as the NBoard protocol uses it.

use std::time::Duration;

use outflank_board::{Game, Position, Size};
use outflank_records::ggf::Ggf;

const BOARD: &str = "BO[4 ---- -O*- -*O- ---- *]";

fn read(properties: &str) -> Result<Ggf, String> {
    format!("(;GM[Othello]{properties};)").parse::<Ggf>().map_err(|error| error.to_string())
}

#[test]
fn whole_games_and_their_clocks_survive_being_written() {
    for size in Size::all() {
        let mut game = Game::new(Position::start(size));
        while !game.position().is_over() {
            let first = game.position().legal_moves().next();
            game.play(first.map_or(outflank_board::Move::Pass, Into::into)).unwrap();
        }
        let mut ggf = Ggf::new(game);
        assert_eq!(ggf.to_string().parse::<Ggf>().unwrap(), ggf);
        ggf.clocks = [250, 61_500].map(|milliseconds| Some(Duration::from_millis(milliseconds)));
        assert!(ggf.to_string().contains("TI[62/0/0]"));
        assert_eq!(ggf.to_string().parse::<Ggf>().unwrap(), ggf);
    }
}

#[test]
fn moves_are_charged_to_the_clocks() {
    let ggf = read(&format!("TI[1:00/2/2:00] {BOARD} B[b1/1.00/10.5] W[A1]")).unwrap();
    assert_eq!(ggf.clocks, [51.5, 62.0].map(|seconds| Some(Duration::from_secs_f64(seconds))));
    assert_eq!(read(&format!("TI[0]{BOARD}")).unwrap().clocks, [None; 2]);
}

#[test]
fn faults_are_named() {
    assert_eq!(
        read(&format!("{BOARD}B[a1]")).unwrap_err(),
        "bad GGF: B[a1]: a1 flips no disc for Black"
    );
    assert!(read("TY[8]").unwrap_err().contains("there is no BO"));
    assert!(read(&format!("TY[4a]{BOARD}")).unwrap_err().contains("anti-Othello"));
    assert!(read(&BOARD.replace('4', "6")).unwrap_err().contains("BO gives size \"6\""));
}
