//! One page that needs nothing else: no script, no font, no picture from elsewhere.

use html_escape::encode_text;
use outflank_board::Color;

use super::{TOTALS_HEADS, book_note, line, loss, shown, svg, totals_cells, value};
use crate::{Players, Review, ReviewedMove};

/// For each game.
const DIAGRAMS: usize = 4;

/// `rows` are HTML already.
fn table(class: &str, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    // A phone shows each cell under its own heading.
    let cell = |(head, cell): (&&str, String)| format!("<td data-head='{head}'>{cell}");
    let row = |cells| format!("<tr>{}\n", heads.iter().zip(cells).map(cell).collect::<String>());
    let rows: String = rows.map(row).collect();
    let heads: String = heads.iter().map(|head| format!("<th scope=col>{head}")).collect();
    format!(
        "<div class=scroll><table class={class}><thead><tr>{heads}<tbody>\n{rows}</table></div>\n"
    )
}

/// A report on one game or many.
#[derive(Clone, Debug, Default)]
pub struct HtmlReport {
    titles: Vec<(usize, String)>,
    sections: String,
    players: Players,
}

impl HtmlReport {
    /// Adds a game's graph, worst mistakes and moves.
    pub fn add(&mut self, review: &Review) {
        self.titles.push((review.record.number, encode_text(&review.title()).into()));
        self.sections += &section(review, self.titles.len());
        self.players.add(review);
    }

    /// The page. With several games, it starts with the players' totals and a list of the games.
    pub fn finish(self) -> String {
        let (title, overview) = match &self.titles[..] {
            [(_, only)] => (format!("Review of {only}"), String::new()),
            all => (format!("Review of {} games", all.len()), self.overview()),
        };
        format!(
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width, initial-scale=1'>\n\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n<main>\n{overview}{}\
             <footer>Reviewed by Outflank. Values are discs for the side that moved, and ~ marks an \
             estimate. In a graph, dots are mistakes and the large one is the turning point. \
             In a diagram, the cross is the move played and the ring is the best one.\
             </footer>\n</main>\n</html>\n",
            include_str!("report.css"),
            self.sections
        )
    }

    fn overview(&self) -> String {
        let rows = self.players.ranked().into_iter().map(|player| {
            let results = format!("{}-{}-{}", player.wins, player.draws, player.losses);
            let start =
                [encode_text(&shown(&player.name)).into(), player.games.to_string(), results];
            start.into_iter().chain(totals_cells(&player.totals)).collect()
        });
        let players =
            table("totals", &[&["player", "games", "W-D-L"][..], &TOTALS_HEADS].concat(), rows);
        let link = |(id, (number, title)): (usize, &(usize, String))| {
            format!("<li value={number}><a href='#game-{id}'>{title}</a>\n")
        };
        let links: String = (1..).zip(&self.titles).map(link).collect();
        format!(
            "<h1>Review of {} games</h1>\n{players}<nav><ol>\n{links}</ol></nav>\n",
            self.titles.len()
        )
    }
}

impl Review {
    /// An [`HtmlReport`] on this game alone.
    pub fn to_html(&self) -> String {
        let mut report = HtmlReport::default();
        report.add(self);
        report.finish()
    }
}

fn section(review: &Review, id: usize) -> String {
    let totals = [Color::Black, Color::White].into_iter().map(|side| {
        let disc = if side == Color::Black { "black" } else { "white" };
        let name = format!(
            "<i class={disc} title={side}></i>{}",
            encode_text(&shown(review.player(side)))
        );
        [name].into_iter().chain(totals_cells(&review.totals(side))).collect()
    });
    let is_exact = review.moves.iter().all(|one| one.exact);
    let moves = ["move", "side", "played", "value", "loss", "best line"];
    format!(
        "<section id=game-{id}>\n<h2>Game {}: {}</h2>\n<p class=facts>{}</p>\n{}\n<p>{}</p>\n{}\
         <div class=diagrams>{}</div>\n\
         <details><summary>Every move{}</summary>{}</details>\n</section>\n",
        review.record.number,
        encode_text(&review.title()),
        encode_text(&review.circumstances()),
        svg::graph(review),
        review.turning_sentence(),
        table("totals", &[&["player"][..], &TOTALS_HEADS].concat(), totals),
        figures(review),
        if is_exact {
            String::new()
        } else {
            format!(", with estimates at depth {}", review.depth)
        },
        table("moves", &moves, review.moves.iter().map(move_cells)),
    )
}

fn move_cells(one: &ReviewedMove) -> Vec<String> {
    let (lost, better) = match one.loss > 0.0 {
        true => (loss(one), line(one)),
        false => (if one.given { "given" } else { "" }.to_owned(), String::new()),
    };
    let played = format!("{}{}", one.played, one.grade().mark());
    vec![
        one.number.to_string(),
        one.side.to_string(),
        played,
        value(one.value, one.exact) + &book_note(one),
        lost,
        better,
    ]
}

/// The turning point and the greatest losses, in the order of play.
fn figures(review: &Review) -> String {
    let turning_point = review.turning_point();
    let mut worst: Vec<_> =
        review.moves.iter().filter(|&one| one.loss > 0.0 && Some(one) != turning_point).collect();
    worst.sort_by(|one, other| other.loss.total_cmp(&one.loss));
    let mut chosen: Vec<_> = turning_point.into_iter().chain(worst).take(DIAGRAMS).collect();
    chosen.sort_by_key(|one| one.number);
    let figure = |one: &ReviewedMove| {
        let ReviewedMove { number, side, played, .. } = *one;
        format!(
            "<figure>{}<figcaption><b>{number}. {side} {played}{}</b> loses {}{}<br>\
             Best ({}): {}</figcaption></figure>\n",
            svg::diagram(one),
            one.grade().mark(),
            loss(one),
            if Some(one) == turning_point { ": the turning point" } else { "" },
            value(one.best_value, one.exact),
            line(one),
        )
    };
    chosen.into_iter().map(figure).collect()
}
