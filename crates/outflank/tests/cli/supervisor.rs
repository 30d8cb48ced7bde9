//! The supervisor on every system. The bots are Outflank's own commands, so no tool is needed.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use crate::BINARY;
use crate::scratch::{Scratch, eventually};

/// A seat that never answers, and whether it is running: it is a server on a port of its own.
fn hanging() -> (String, impl Fn() -> bool) {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
    let seat = format!("bot=gtp:'{BINARY}' serve --no-open --port {port}");
    (shlex::try_quote(&seat).unwrap().into(), move || {
        TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()
    })
}

#[test]
fn a_hanging_bot_forfeits_and_is_ended() {
    let (scratch, (seat, is_running)) = (Scratch::new(), hanging());
    scratch.output(&format!("match {seat} greedy --games 1 --size 4 --startup-time 3 --out games"));
    assert_eq!(scratch.games("games")[0]["end"], "timeout");
    assert!(!is_running());
}

#[test]
fn a_bot_does_not_outlive_a_host_that_is_killed() {
    let (scratch, (seat, is_running)) = (Scratch::new(), hanging());
    let mut host =
        scratch.spawn(&format!("match {seat} greedy --games 1 --startup-time 500 --out games"));
    eventually(&is_running);
    host.kill().and_then(|()| host.wait()).unwrap();
    eventually(|| !is_running());
}

#[test]
fn a_bot_that_exits_forfeits_with_its_last_words() {
    let scratch = Scratch::new();
    let seat =
        shlex::try_quote(&format!("bot=gtp:'{BINARY}' solve nowhere.obf")).unwrap().into_owned();
    scratch.output(&format!("match {seat} greedy --games 1 --size 4 --out games"));
    let game = scratch.games("games").remove(0);
    assert_eq!(game["end"], "crash");
    assert!(
        game.to_string().contains("status 1") && game.to_string().contains("nowhere.obf"),
        "{game}"
    );
}

#[test]
fn paths_may_have_spaces_and_any_letters() {
    let (scratch, folder) = (Scratch::new(), "mes parties/é 碁");
    scratch.write(&format!("{folder}/début.txt"), "f5d6");
    let copy = format!("{folder}/mon moteur{}", std::env::consts::EXE_SUFFIX);
    fs::copy(BINARY, scratch.0.path().join(&copy)).unwrap();
    let line = format!(
        "match \"gtp:'{copy}' gtp --depth 1\" greedy --openings '{folder}/début.txt' --out '{folder}/out'"
    );
    // The second run resumes the first.
    for games in [2, 4] {
        scratch.output(&format!("{line} --games {games}"));
        let played = scratch.games(&format!("{folder}/out"));
        assert_eq!(played.len(), games);
        assert!(played.iter().all(|game| game["end"] == "finished"), "{played:?}");
    }
}
