//! The result of a match, from the first player's side.

use indicatif::HumanCount;
use outflank_fpga::CycleCount;
use outflank_host::rating::{Elo, Hypothesis, Sprt};
use outflank_host::scoreboard::{MAX_DISTINCT, Score, Scoreboard};
use serde_json::{Value, json};

use super::names::display_name;

/// None when there were too many to count.
pub fn distinct_games(scoreboard: &Scoreboard) -> Option<u64> {
    (scoreboard.distinct_games() < MAX_DISTINCT).then_some(scoreboard.distinct_games() as u64)
}

fn share(score: &Score) -> Option<f64> {
    (score.games() > 0).then(|| score.points() / score.games() as f64)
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

pub fn headline(scoreboard: &Scoreboard) -> String {
    let Score { wins, draws, losses, .. } = scoreboard.scores[0];
    let llr =
        scoreboard.event().sprt.map(|sprt| format!(", LLR {:+.2}", sprt.llr(&scoreboard.pairs)));
    format!(
        "+{wins} ={draws} -{losses}{}, Elo {}",
        llr.unwrap_or_default(),
        describe(scoreboard.pairs.elo())
    )
}

pub fn text(scoreboard: &Scoreboard) -> String {
    let (first, second) = (&scoreboard.scores[0], &scoreboard.scores[1]);
    let names = [0, 1].map(|player| display_name(scoreboard, player));
    let Score { wins, draws, losses, .. } = first;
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
    lines.push(format!("Elo    {}", describe(scoreboard.pairs.elo())));
    lines.push(format!("Pairs  {pairs} with 0, 0.5, 1, 1.5, 2 points"));
    lines.push(format!("CPU    {:.2} s against {:.2} s", first.cpu, second.cpu));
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
        lines.push(format!(
            "SPRT   {verdict}; LLR {:+.2} in (-{1:.2}, +{1:.2})",
            sprt.llr(&scoreboard.pairs),
            Sprt::bound()
        ));
    }
    lines.join("\n")
}

pub fn json(scoreboard: &Scoreboard) -> Value {
    let (event, first, second) = (scoreboard.event(), &scoreboard.scores[0], &scoreboard.scores[1]);
    let sprt = event.sprt.map(|sprt| {
        json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.llr(&scoreboard.pairs), "bound": Sprt::bound(), "accepted": scoreboard.accepted })
    });
    let cycles = scoreboard
        .scores
        .iter()
        .find_map(|score| Some(json!({ "mean": score.cycles.mean()?, "most": score.cycles.most })));
    json!({
        "players": [event.players[0].name, event.players[1].name],
        "games": scoreboard.games,
        "distinct": distinct_games(scoreboard),
        "wins": first.wins,
        "draws": first.draws,
        "losses": first.losses,
        "score": share(first),
        "margin": mean_margin(first),
        "elo": scoreboard.pairs.elo(),
        "pairs": scoreboard.pairs,
        "cpu": [first.cpu, second.cpu],
        "forfeits": [first.forfeits, second.forfeits],
        "sprt": sprt,
        "cycles": cycles,
    })
}
