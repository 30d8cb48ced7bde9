//! The result of a match, from the first player's side.

use indicatif::HumanCount;
use outflank_fpga::CycleCount;
use outflank_host::notes::{distinct_name, warnings};
use outflank_host::rating::{Elo, Hypothesis};
use outflank_host::score::{Results, Score, TimeUse};
use outflank_host::scoreboard::Scoreboard;
use serde_json::{Value, json};

use crate::console;

fn share(score: &Score) -> Option<f64> {
    (score.results.games() > 0).then(|| score.points() / score.results.games() as f64)
}

fn mean_margin(score: &Score) -> Option<f64> {
    (score.finished > 0).then(|| score.discs as f64 / score.finished as f64)
}

fn describe(elo: Elo) -> String {
    match (elo.estimate, elo.lower, elo.upper) {
        (Some(estimate), Some(lower), Some(upper)) => {
            format!("{estimate:+.1} (95%: {lower:+.1} to {upper:+.1})")
        }
        (_, Some(lower), _) => format!("at least {lower:+.1} (95%)"),
        (_, _, Some(upper)) => format!("at most {upper:+.1} (95%)"),
        _ => "not known before a pair is complete".to_owned(),
    }
}

/// None for a player that counts no cycles.
pub fn describe_cycles(cycles: &CycleCount) -> Option<String> {
    let [mean, most] = [cycles.mean()?, cycles.most].map(HumanCount);
    Some(format!("{mean} a move, and at most {most}"))
}

/// None without a time control.
fn describe_time(time: &TimeUse) -> Option<String> {
    Some(format!("{:.3} s a move ({:.0}% of its time)", time.mean()?, 100.0 * time.share()?))
}

pub fn headline(scoreboard: &Scoreboard) -> String {
    let llr =
        scoreboard.event().sprt.map(|sprt| format!(", LLR {:+.2}", sprt.llr(&scoreboard.pairs)));
    format!(
        "{}{}, Elo {}",
        scoreboard.scores[0].results,
        llr.unwrap_or_default(),
        describe(scoreboard.pairs.elo())
    )
}

pub fn text(scoreboard: &Scoreboard) -> String {
    let (first, second) = (&scoreboard.scores[0], &scoreboard.scores[1]);
    let names = [0, 1].map(|player| console::plain(distinct_name(scoreboard, player)));
    let Results { wins, draws, losses } = first.results;
    let percent =
        share(first).map_or_else(String::new, |share| format!(" ({:.1}%)", 100.0 * share));
    let pairs = scoreboard.pairs.0.map(|count| count.to_string()).join(", ");
    let mut lines = vec![
        format!(
            "{} against {}: {} games on {}",
            names[0],
            names[1],
            scoreboard.games,
            scoreboard.event().board_size()
        ),
        format!(
            "Score  {} - {}{percent}: {wins} won, {draws} drawn, {losses} lost",
            first.points(),
            second.points()
        ),
    ];
    lines.extend(
        mean_margin(first).map(|mean| {
            format!("Discs  {mean:+.2} a game, over {} finished games", first.finished)
        }),
    );
    let [black, white] = first.by_colour;
    lines.push(format!("Colour {black} as Black, {white} as White"));
    lines.push(format!("Elo    {}", describe(scoreboard.pairs.elo())));
    lines.push(format!("Pairs  {pairs} with 0, 0.5, 1, 1.5, 2 points"));
    lines.push(format!("CPU    {:.2} s against {:.2} s", first.cpu, second.cpu));
    if let (Some(own), Some(other)) = (describe_time(&first.time), describe_time(&second.time)) {
        lines.push(format!("Time   {own} against {other}"));
    }
    let cycles = scoreboard.scores.iter().filter_map(|score| describe_cycles(&score.cycles));
    lines.extend(cycles.map(|cycles| format!("Cycles {cycles}")));
    if let Some(sprt) = scoreboard.event().sprt {
        let verdict = match scoreboard.accepted {
            Some(Hypothesis::H1) => {
                format!("H1 accepted: a lead of {} fits better than {}", sprt.elo1, sprt.elo0)
            }
            Some(Hypothesis::H0) => {
                format!("H0 accepted: a lead of {} fits better than {}", sprt.elo0, sprt.elo1)
            }
            None => "undecided".to_owned(),
        };
        let (llr, [lower, upper]) = (sprt.llr(&scoreboard.pairs), sprt.bounds());
        lines.push(format!("SPRT   {verdict}; LLR {llr:+.2} in ({lower:+.2}, {upper:+.2})"));
    }
    lines.join("\n")
}

pub fn json(scoreboard: &Scoreboard) -> Value {
    let (event, first, second) = (scoreboard.event(), &scoreboard.scores[0], &scoreboard.scores[1]);
    let cycles = scoreboard
        .scores
        .iter()
        .find_map(|score| Some(json!({ "mean": score.cycles.mean()?, "most": score.cycles.most })));
    let time = [first.time, second.time].map(|time| {
        time.mean().map(|mean| json!({ "mean": mean, "most": time.longest, "share": time.share() }))
    });
    json!({
        "players": [event.players[0].name, event.players[1].name],
        "games": scoreboard.games,
        "distinct": scoreboard.distinct_games(),
        "wins": first.results.wins,
        "draws": first.results.draws,
        "losses": first.results.losses,
        "score": share(first),
        "margin": mean_margin(first),
        "elo": scoreboard.pairs.elo(),
        "pairs": scoreboard.pairs,
        "cpu": [first.cpu, second.cpu],
        "forfeits": [first.forfeits, second.forfeits],
        "sprt": scoreboard.sprt(),
        "cycles": cycles,
        "black": first.by_colour[0],
        "white": first.by_colour[1],
        "time": time,
        "warnings": warnings(scoreboard),
    })
}
